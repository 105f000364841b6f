//! `boardbox review`, run as a user runs it.

use assert_cmd::Command;
use serde_json::{Value, json};

/// The exit status, standard output and standard error.
fn review(arguments: &str, input: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_boardbox"));
    command.arg("review").args(arguments.split(' '));
    let output = command.write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (
        output.status.code().unwrap(),
        text(output.stdout),
        text(output.stderr),
    )
}

#[test]
fn the_manuals_example_is_what_it_prints() {
    let (status, printed, errors) = review("tictactoe", "5213794\n");
    assert_eq!((status, &*errors), (0, ""));
    assert!(
        include_str!("../docs/review.md").contains(printed.trim_end()),
        "{printed}"
    );
}

#[test]
fn json_has_an_object_for_each_game() {
    let (_, printed, _) = review("connect4 --json", "1424647744\n4455667\n");
    let games: Vec<Value> = printed.lines().map(|line| line.parse().unwrap()).collect();
    let first = json!({
        "move": "1", "side": "x", "score": -2, "best": "4", "best_score": 1,
        "exact": true, "mistake": "blunder",
    });
    assert_eq!(games[0]["moves"][0], first);
    assert_eq!(
        (&games[0]["result"], &games[1]["result"]),
        (&json!("o"), &json!("x"))
    );
    assert!(games[0]["lost_at"].is_u64() && games[1]["lost_at"].is_null());
}

#[test]
fn a_damaged_or_unfinished_game_is_reviewed_as_far_as_it_goes() {
    let (status, printed, errors) = review("tictactoe --json", "52\n\n5215\n55\nx\n");
    let games: Vec<Value> = printed.lines().map(|line| line.parse().unwrap()).collect();
    let lengths = games
        .iter()
        .map(|game| game["moves"].as_array().unwrap().len());
    assert_eq!((status, lengths.collect::<Vec<_>>()), (1, vec![2, 3, 1]));
    let starts = [
        "note: line 1: the game is unfinished: it stops after move 2",
        "error: line 3: move 4 (\"5\")",
        "error: line 4: move 2 (\"5\")",
        "error: line 5: move 1 (\"x\")",
    ];
    assert_eq!(errors.lines().count(), starts.len());
    assert!(
        errors
            .lines()
            .zip(starts)
            .all(|(line, start)| line.starts_with(start))
    );
    assert_eq!(review("tictactoe", "52\n").0, 0);
}

#[test]
fn an_othello_record_gets_estimates_that_say_so() {
    let (status, printed, _) = review("othello8", "[Event \"?\"]\n1. F5 D6\n2. C3\n");
    assert_eq!(status, 0);
    assert!(
        printed.contains("3. X c3     about ")
            && printed.contains("Up to move 3 the scores are estimates")
    );
    let (_, printed, _) = review("othello8 --json", "(;GM[Othello]B[f5//1]W[d6];)");
    assert_eq!(printed.matches("\"exact\":false").count(), 2);
}

#[test]
fn the_book_changes_no_score() {
    let game = "4455667\n";
    assert!(
        review("connect4", game)
            .1
            .contains("1. X 4      wins in 21")
    );
    let solve = |flags: &[&str]| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_boardbox"));
        command.args(["solve", "connect4", "--moves"]).args(flags);
        command.write_stdin("44444326\n").output().unwrap().stdout
    };
    assert!(solve(&[]).starts_with(b"44444326 ") && solve(&[]) == solve(&["--no-book"]));
}
