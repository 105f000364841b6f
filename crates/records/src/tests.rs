//! Each way of writing a game, with the position that it must give.

use std::io::Cursor;

use boardbox_rules::{
    Game::{self, *},
    Move, Position, parse_position,
};

use crate::Reader;

/// A line for each position, note and error.
fn read(game: Game, name: &str, text: &str) -> String {
    let mut reader = Reader::new(game, name, Box::new(Cursor::new(text.to_owned()))).unwrap();
    let mut lines = Vec::new();
    while let Some(entry) = reader.next_entry().unwrap() {
        match entry.transcript {
            Some(Ok(transcript)) => {
                // What is echoed is what was read, in a form that a machine's console takes.
                let echo = transcript.to_string();
                assert_eq!(
                    parse_position(game, echo.as_bytes()),
                    Ok(transcript.position())
                );
                lines.push(echo);
            }
            Some(Err(cause)) => lines.push(format!("error: {cause}")),
            None => {}
        }
        lines.extend(entry.notes.iter().map(|note| format!("note: {note}")));
    }
    lines.join("\n")
}

#[track_caller]
fn all_read_as(game: Game, name: &str, expected: &str, texts: &[&str]) {
    let found: Vec<_> = texts
        .iter()
        .map(|text| (text, read(game, name, text)))
        .collect();
    let wrong: Vec<_> = found
        .iter()
        .filter(|(_, found)| found != expected)
        .collect();
    assert!(wrong.is_empty(), "not {expected}: {wrong:#?}");
}

#[test]
fn a_game_is_read_whole_however_it_is_grouped_or_numbered() {
    all_read_as(
        Connect4,
        "a.txt",
        "445321",
        &[
            "44 53 21",
            "4 4 5 3 2 1",
            "445 321",
            "4453 21",
            "4, 4, 5, 3, 2, 1",
            "44,53,21",
            "44\t53\t21",
            "1. 4 4 2. 5 3 3. 2 1",
            "1.44 2.53 3.21",
            "1) 44 2) 53 3) 21",
            "12. 445321",
            "[4, 4, 5, 3, 2, 1]",
            "4-4-5-3-2-1",
            "44;53;21",
            "4 - 4 - 5 - 3 - 2 - 1",
            "44 53 21 -2",
            "44 53 21 # 4 next",
            "44 53 21 1-0",
            "\"445321\"",
        ],
    );
    all_read_as(
        TicTacToe,
        "a.txt",
        "1597",
        &["15 97", "1 5 9 7", "1. 1 5 2. 9 7"],
    );
    all_read_as(
        Othello8,
        "a.txt",
        "f5d6c3d3c4f4",
        &[
            "f5d6 c3d3 c4f4",
            "F5 d6 C3 d3 C4 f4",
            "f5 d6c3 d3c4 f4",
            "1. f5 d6 2. c3 d3 3. c4 f4 33-31",
            "1.f5 2.d6 3.c3 4.d3 5.c4! 6.f4?",
            "1 f5 d6 2 c3 d3 3 c4 f4",
            "f5-d6-c3-d3-c4-f4",
            "+f5-d6+c3-d3+c4-f4: +12",
            "f5 -> d6 -> c3 -> d3 -> c4 -> f4",
            "['f5', 'd6', 'c3', 'd3', 'c4', 'f4']",
        ],
    );
}

#[test]
fn scores_and_comments_after_a_position_are_ignored() {
    all_read_as(
        Connect4,
        "a.txt",
        "4453",
        &[
            "4453 -2",
            "4453 0",
            "4453 18",
            "4453,-2",
            "4453;0",
            "4453 good",
            "4453 0.5",
            "4453 # 21",
            "4453 3 -12 3 x -13 3 3",
            "4453 2 1:-3 2:2",
            "4453 -2 12345 678",
        ],
    );
    all_read_as(
        Othello6,
        "a.txt",
        "c2b4",
        &["c2b4 4", "c2b4,-4", "c2b4 c5:6 d5:-4"],
    );
    // A later line shows that the first one ends in a score.
    assert_eq!(
        read(Connect4, "a.txt", "4453 11\n44 -1\n7 2"),
        "4453\n44\n7"
    );
}

#[test]
fn a_second_fair_reading_is_named() {
    for (game, name, text, position, other) in [
        (Connect4, "a.txt", "4453 2", "4453", "write 44532"),
        (Connect4, "a.txt", "44 12", "44", "write 4412"),
        (Connect4, "a.txt", "4453 1 2 3", "4453", "write 4453123"),
        (Connect4, "a.txt", "4453,1", "44531", "the position is 4453"),
        (Connect4, "a.txt", "44 53 2", "44532", "write 4453"),
        (Connect4, "a.txt", "33 40", "33", "counts from 0"),
        (Connect4, "a.txt", "1 4453", "14453", "header row"),
        (Connect4, "a.txt", "- 4453", "-", "remove the -"),
        (Connect4, "a.txt", "44 5e", "44", "ignored from \"5e\""),
        (Connect4, "a.csv", "1,4453,2", "1", "not \"4453\""),
        (TicTacToe, "a.txt", "1425 7", "1425", "write 14257"),
        (Othello8, "a.txt", "f5d6 c3", "f5d6", "write f5d6c3"),
        (
            Othello8,
            "a.txt",
            "f5d6 then c3d3",
            "f5d6",
            "ignored from \"then\"",
        ),
        (Othello8, "a.txt", "f5 d6 c", "f5d6", "ignored from \"c\""),
    ] {
        let found = read(game, name, text);
        let is_right = found.starts_with(&format!("{position}\nnote: ")) && found.contains(other);
        assert!(is_right, "{text}: {found}");
    }
}

#[test]
fn a_refusal_names_its_cause() {
    let (short, large) = (
        format!("{} X", "-".repeat(35)),
        format!("{} X", "-".repeat(64)),
    );
    for (game, text, cause) in [
        (
            Connect4,
            "44 58 21",
            "move 4 (\"8\"): that is off the board",
        ),
        (Connect4, "44 53 q 21", "\"q\" is not a move"),
        (Connect4, "3. 4 4 4. 5 3", "do not start at 1"),
        (Connect4, "3302", "counts from 0"),
        (Connect4, "3 3 0", "counts from 0"),
        (Connect4, "3,0", "counts from 0"),
        (TicTacToe, "408", "cells count from 1 to 9"),
        (Connect4, "ddec", "not a to g"),
        (Connect4, "7.42234E+33", "spreadsheet"),
        (Connect4, "4453.0", "spreadsheet"),
        (Connect4, "742234173564774000000", "spreadsheet"),
        (
            Connect4,
            "moves,score\n4,4,5,2",
            "4 cells under a header of 2",
        ),
        (Connect4, "moves,score\n,2", "no position"),
        (Connect4, "moves,name\n44,\"open\n53,b", "never closed"),
        (Othello6, "d3c5d6", "b2 to g7"),
        (Othello8, "c2b4c5", "fit othello6"),
        (Othello8, "f4d5c2", "count from 0"),
        (Othello8, "f4d3c6", "mirrored"),
        (Othello8, "f5pa", "no need to pass"),
        (Othello8, "(;FF[4]GM[2]B[fe])", "SGF"),
        (Othello6, &short, "35, not 36"),
        (Othello6, &large, "the game is othello8"),
        (Othello6, &"-".repeat(36), "X or O must follow"),
    ] {
        let found = read(game, "a.txt", text);
        assert!(
            found.starts_with("error: ") && found.contains(cause),
            "{text}: {found}"
        );
    }
}

#[test]
fn a_header_or_the_files_name_means_columns() {
    let with_header = [
        "position,score\n4453,1\n44,2",
        "Score;Moves\n1,5;4453\n2;44",
        "id\tmoves\tscore\n1\t44 53\t1\n2\t4 4\t2",
        "#,Game,Position\n1,a,\"4,4,5,3\"\n,,\n2,b,44",
        "moves score\n4453 1\n44 2",
        "moves\n4,4,5,3\n44",
        "name,moves\n\"two\nlines\",4453\nname,moves\n5\" disc,44",
    ];
    all_read_as(Connect4, "a.txt", "4453\n44", &with_header);
    all_read_as(Connect4, "a.csv", "4453\n44", &with_header);
    all_read_as(
        Connect4,
        "A.CSV",
        "4453\n44",
        &["4453,1\n44,2", "4453;1\n44;2", "4,4,5,3\n44,,,"],
    );
    all_read_as(Connect4, "a.tsv", "4453\n44", &["4,4,5,3\t1\n44\t12"]);
    let titled = read(Connect4, "a.csv", "Openings,\nStellung,Wert\n4453,1");
    assert!(
        titled.starts_with("note: passed over") && titled.ends_with("\n4453"),
        "{titled}"
    );
}

#[test]
fn passes_and_boards_are_read_in_the_usual_spellings() {
    let passes = ["pa", "PA", "ps", "pass", " Pass ", "--", "@@", "xx"];
    let games = passes.map(|pass| format!("d5c5b5c6b3a5b6a6{pass}e5"));
    all_read_as(
        Othello6,
        "a.txt",
        "d5c5b5c6b3a5b6a6xxe5",
        &games.each_ref().map(String::as_str),
    );

    let rows = ["------", "--X---", "--XX--", "--XO--", "------", "------"];
    let board = rows.concat();
    let spaced: String = board.chars().flat_map(|square| [square, ' ']).collect();
    let expected = format!("{board} O");
    all_read_as(
        Othello6,
        "a.txt",
        &expected,
        &[
            &format!("{} O", board.replace('X', "*")),
            &format!(
                "{} white",
                board.replace('X', "b").replace('O', "w").replace('-', ".")
            ),
            &format!("{board}O; B4:+4;"),
            &format!("{} o", rows.join(" ")),
            &format!("{} W", rows.join("/")),
            &format!("{spaced}O"),
            &format!("turn,board\nO,{board}"),
            &format!("name,board,side\nopening,{board},O"),
        ],
    );
    all_read_as(Othello6, "a.csv", &expected, &[&format!("{board},O,4")]);
}

#[test]
fn the_list_of_moves_has_the_passes_that_the_line_left_out() {
    let transcript = super::Transcript::play(Othello6, &["d5c5b5c6b3a5b6a6e5"]).unwrap();
    assert_eq!(transcript.moves()[8], Move::PASS);
    assert_eq!(transcript.moves().len(), 10);
    assert_eq!(transcript.first_position(), Position::start(Othello6));
}
