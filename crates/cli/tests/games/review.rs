//! `boardbox review`, run as a user runs it.

use serde_json::{Value, json};

use crate::run;

#[test]
fn the_manuals_example_is_what_it_prints() {
    let (status, printed, errors) = run("review tictactoe", "5213794\n");
    assert_eq!((status, &*errors), (0, ""));
    assert!(
        include_str!("../../../../docs/review.md").contains(printed.trim_end()),
        "{printed}"
    );
}

#[test]
fn json_has_an_object_for_each_game() {
    let (_, printed, _) = run("review connect4 --json", "14246474\n4141414\n");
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
    assert!(games[0]["lost_at"] == 1 && games[1]["lost_at"].is_null());
}

#[test]
fn a_damaged_or_unfinished_game_is_reviewed_as_far_as_it_goes() {
    let (status, printed, errors) = run("review tictactoe --json", "52\n\n5215\n55\nx\n");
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
    assert_eq!(run("review tictactoe", "52\n").0, 0);
}

#[test]
fn an_othello_record_gets_estimates_that_say_so() {
    let (status, printed, _) = run("review othello8", "[Event \"?\"]\n1. F5 D6\n2. C3\n");
    assert_eq!(status, 0);
    assert!(
        printed.contains("3. X c3     about ")
            && printed.contains("Up to move 3 the scores are estimates")
    );
    let (_, printed, _) = run("review othello8 --json", "(;GM[Othello]B[f5//1]W[d6];)");
    assert_eq!(printed.matches("\"exact\":false").count(), 2);
}
