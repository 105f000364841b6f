//! `best`, `solve`, `review`, `perft` and `play`, run as a user runs them.

mod review;

use std::{
    io::{BufRead, BufReader, Write},
    process::{self, Stdio},
};

use assert_cmd::Command;

const PROGRAM: &str = env!("CARGO_BIN_EXE_boardbox");

/// The exit status, standard output and standard error.
fn run(arguments: &str, input: impl Into<Vec<u8>>) -> (i32, String, String) {
    let mut command = Command::new(PROGRAM);
    let output = (command
        .args(arguments.split(' '))
        .write_stdin(input)
        .output())
    .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (
        output.status.code().unwrap(),
        text(output.stdout),
        text(output.stderr),
    )
}

#[test]
fn perft_prints_only_the_count() {
    assert_eq!(run("perft othello6 5", ""), (0, "1364\n".into(), "".into()));
    assert_eq!(run("perft TicTacToe 0", "").1, "1\n");
}

#[test]
fn usage_errors_exit_with_2_and_name_the_remedy() {
    for (arguments, remedy) in [
        ("perft connect4 99", "at most 15"),
        ("perft chess 1", "othello8"),
        ("solve connect4 --threads 0", "1..=1024"),
        ("best othello6 --board uno", "mega or esp32c3"),
        ("play connect4 --level silly", "medium"),
        ("best connect4 --level 11", "9, 10"),
    ] {
        let (status, _, errors) = run(arguments, "");
        assert_eq!(status, 2);
        assert!(errors.contains(remedy), "{errors}");
    }
}

#[test]
fn files_read_the_same_however_they_were_saved() {
    let clean = run("best othello6", "c2b4c5\n-\n");
    assert_eq!((clean.0, clean.1.lines().count()), (0, 2));
    let powershell = "\u{feff}c2b4c5\r\n-\r\n".encode_utf16();
    for saved in [
        "\u{feff}# openings\r\n\r\n  C2,B4,C5\t-4 good\r\n-".into(),
        powershell.flat_map(u16::to_le_bytes).collect::<Vec<u8>>(),
    ] {
        assert_eq!(run("best othello6", saved), clean);
    }
}

#[test]
fn a_board_is_echoed_with_its_side_to_move() {
    let board = format!("ox{}", "-".repeat(34));
    let answers = run("best othello6", format!("{board} o; C1:+36;\n{board} x\n")).1;
    let board = board.to_uppercase();
    assert_eq!(answers, format!("{board} O c1\n{board} X xx\n"));
}

#[test]
fn bad_lines_are_named_and_the_rest_go_on() {
    let long = "4".repeat(100_000);
    let input = format!("4444444\n121212\n4 4\n1212121\n4é\n{long}\n12121 0\n");
    let (status, answers, errors) = run("best connect4", input);
    assert_eq!((status, &*answers), (1, "121212 1\n12121 1\n"));
    let expected = [
        "error: line 1: move 7 (\"4\"): that column is full",
        "error: line 3: 4 4 could be two moves, or one and its score; \
         write moves without spaces (44), or the position alone (4)",
        "error: line 4: the game is over",
        "error: line 5: move 2 (\"é\"): that is not a move",
        "error: line 6: longer than the limit of 65536 bytes",
    ];
    assert_eq!(errors.lines().collect::<Vec<_>>(), expected);

    let (status, _, errors) = run("best connect4 no-such-file", "");
    assert!(status == 1 && errors.contains("cannot read no-such-file"));
}

#[test]
fn each_line_is_answered_as_it_arrives_and_a_closed_pipe_ends_quietly() {
    let mut child = process::Command::new(PROGRAM)
        .args(["best", "tictactoe"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut input = child.stdin.take().unwrap();
    writeln!(input, "1425").unwrap();
    let answer = BufReader::new(child.stdout.take().unwrap()).lines().next();
    assert_eq!(answer.unwrap().unwrap(), "1425 3");

    // One more line may not be enough: a program that another test is starting can hold the pipe open for a moment.
    while writeln!(input, "1425").is_ok() {}
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn a_level_is_a_name_or_a_number() {
    let best = |level| run(&format!("best connect4 --level {level}"), "-\n44\n4453\n");
    assert_eq!(best("6"), best("medium"));
    assert_ne!(best("6"), best("1"));
    let screen = run("play connect4 --level 3", "level 8\nlevel 11\n").1;
    for expected in ["level 3.", "The level is hard.", "the levels are 1 to 10"] {
        assert!(screen.contains(expected), "{screen}");
    }
}

#[test]
fn a_game_can_be_hinted_undone_lost_and_left() {
    let (status, screen, _) = run(
        "play tictactoe --level best",
        "undo\n1\n5\nhuh\n2\nundo\n2\nhint\n4\n",
    );
    assert_eq!(status, 0);
    let mut rest = &*screen;
    for expected in [
        "no move of yours to undo",
        "The computer plays 5.",
        "that cell is taken",
        "that is not a move; try help",
        " X | X |(O)",
        " X | 2 | 3 ",
        "Try 7.",
        "[O]| 8 | 9 ",
        "The computer wins. The game was 152347.",
    ] {
        rest = rest
            .split_once(expected)
            .unwrap_or_else(|| panic!("no {expected} in {screen}"))
            .1;
    }
}

#[test]
fn othello_is_played_to_its_end() {
    let squares: String = ('1'..='6')
        .flat_map(|row| ('a'..='f').map(move |column| format!("{column}{row}\n")))
        .collect();
    let screen = run("play othello6 --second --seed 1", squares.repeat(32)).1;
    assert!(screen.contains("The game was"), "{screen}");
}

#[test]
fn solve_answers_each_line_and_reports_the_bad_ones() {
    let (status, answers, errors) =
        run("solve connect4 --no-book", "4455 note\n1212121\n9\n44553\n");
    assert_eq!((status, answers.as_str()), (1, "4455 18\n44553 -18\n"));
    assert!(errors.contains("line 2: the game is over"), "{errors}");
    assert!(errors.contains("line 3: move 1"), "{errors}");
}

#[test]
fn solve_scores_every_move() {
    let (_, answers, _) = run("solve tictactoe --moves --threads 2 --memory 1", "1425\n");
    assert_eq!(answers, "1425 5 3:5 6:0 7:-4 8:-4 9:-4\n");

    // X must pass; O then takes the only X, and so the whole board.
    let board = format!("OX{} X", "-".repeat(34));
    let (_, answers, _) = run("solve othello6 --moves", board.as_str());
    assert_eq!(answers, format!("{board} -36 xx:-36\n"));
}

#[test]
fn one_move_and_a_number_are_read_only_in_a_file_of_scores() {
    let (status, answers, _) = run("best connect4 --level easy", "4453 -2\n7 2\n");
    assert!(status == 0 && answers.contains("\n7 "), "{answers}");
    for unclear in ["7 2\n", "4453\n7 2\n"] {
        let (status, _, errors) = run("best connect4 --level easy", unclear);
        assert!(status == 1 && errors.contains("without spaces"), "{errors}");
    }
}

#[test]
fn a_score_in_a_column_is_never_played_in_silence() {
    let position = "7422341735647741166133573473242566";
    let row = format!("{position},1\n");
    let (status, answers, notes) = run("solve connect4 --memory 1", row.as_str());
    assert_eq!((status, answers), (0, format!("{position}1 3\n")));
    assert!(
        notes.starts_with("note: line 1: ") && notes.contains("header row"),
        "{notes}"
    );

    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("scores.csv"), row).unwrap();
    Command::new(PROGRAM)
        .current_dir(&folder)
        .args(["solve", "connect4", "--memory", "1", "scores.csv"])
        .assert()
        .success()
        .stdout(format!("{position} 1\n"))
        .stderr("");

    let (status, _, notes) = run("solve connect4 -", "position,score\n");
    assert_eq!((status, &*notes), (0, "note: the file holds no position\n"));
}
