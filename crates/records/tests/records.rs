//! GGF and PGN records, whole and damaged.

use boardbox_records::Reader;
use boardbox_rules::Game::{self, *};

const BOARD: &str =
    "BO[8 -------- -------- -------- ---O*--- ---*O--- -------- -------- -------- *]";
/// Perfect play on 6x6, with a pass before the last two moves.
const WITH_A_PASS: &str = "c2b4c5d2e4e3d1c1b1d5d6f4b3b2f3f2e2b6a4c6a6a2b5a5e6e5a3a1f5f6e1f1";

/// For each game its line, the moves that could be read, and any damage.
fn read(game: Game, text: &str) -> Vec<String> {
    let reader = Reader::of_text(game, text);
    let (mut reader, mut games) = (reader.joining_numbered_lines(), Vec::new());
    while let Some(entry) = reader.next_entry().unwrap() {
        games.extend(entry.transcript.map(|read| match read {
            Ok(whole) => format!("{}: {whole}", entry.line),
            Err(damage) => {
                let so_far = damage.so_far.map_or("nothing".into(), |it| it.to_string());
                format!("{}: {so_far}, then {}", entry.line, damage.cause)
            }
        }));
    }
    games
}

#[track_caller]
fn starts_so(game: Game, text: &str, expected: &[&str]) {
    let found = read(game, text);
    let is_alike = |(found, expected): (&String, &&str)| found.starts_with(expected);
    let are_alike = found.len() == expected.len() && found.iter().zip(expected).all(is_alike);
    assert!(are_alike, "{text}\ngave {found:#?}");
}

#[test]
fn ggf_is_read_on_one_line_or_many_and_two_to_a_line() {
    let game = format!("(;GM[Othello]PB[B]TY[8]RE[?]{BOARD}B[F5//0.1]W[d6/-1.5/2]B[c3];)");
    assert_eq!(read(Othello8, &game), ["1: f5d6c3"]);
    assert_eq!(
        read(Othello8, &format!("2 {game}{game}\nf5")),
        ["1: f5d6c3", "1: f5d6c3", "2: f5"]
    );
    let wrapped = game.replace("W[", "\r\nW[").replace("- ---O", "-\r\n---O");
    assert_eq!(read(Othello8, &wrapped), ["3: f5d6c3"]);
}

#[test]
fn a_pass_in_ggf_may_be_written_or_left_out() {
    let moves = WITH_A_PASS
        .as_bytes()
        .chunks(2)
        .map(|it| str::from_utf8(it).unwrap());
    let sides = "BW".repeat(15) + "WB";
    let each = sides
        .chars()
        .zip(moves)
        .map(|(side, mv)| format!("{side}[{mv}]"));
    let game = format!("(;GM[Othello]{};)", each.collect::<String>());
    for game in [game.replace("W[e1]", "B[PA//1]W[e1]"), game] {
        assert_eq!(read(Othello6, &game), [format!("1: {WITH_A_PASS}")]);
    }
}

#[test]
fn a_record_may_start_from_its_own_board() {
    let after = read(
        Othello8,
        "---------------------------OX------OXX-----O-------------------- X",
    );
    let board = BOARD.replace("---*O---", "---***--").replace(" *]", " O]");
    assert_eq!(
        read(Othello8, &format!("(;GM[Othello]{board}W[d6];)")),
        after
    );
    assert_eq!(
        read(
            Othello8,
            "[FEN \"8/8/8/3ppp2/3Pp3/8/8/8 w - - 0 1\"] 1... d6 *"
        ),
        after
    );
}

#[test]
fn pgn_is_read_without_its_comments_and_other_lines() {
    let first = "[Event \"A {club} evening\"]\n[Result \"34-30\"]\n1. F5 D6\n2. C3 D3\n";
    let second =
        "[Event \"?\"]\n\n1.f5! {the usual,\n\nor 2. e6} f6 (1... d6 (f4) 2. c3) $1\n2. e6 *\n";
    let games = ["4: f5d6c3d3", "11: f5f6e6", "15: f5d6c3d3"];
    assert_eq!(
        read(Othello8, &[first, "\n", second, first].concat()),
        games
    );
    assert_eq!(
        read(Connect4, "[Event \"?\"]\n1. 4 4\n2. 5 3 1-0\n"),
        ["3: 4453"]
    );
}

#[test]
fn numbered_lines_need_no_tags_but_a_numbered_list_stays_a_list() {
    let games = "1. f5 d6\n2. c3 d3\n1. f5 f6\nf5f4\n";
    assert_eq!(read(Othello8, games), ["2: f5d6c3d3", "3: f5f6", "4: f5f4"]);
    assert_eq!(read(Othello8, "1. f5d6\n2. f5f6\n"), ["1: f5d6", "2: f5f6"]);
}

#[test]
fn damage_names_its_line_and_move_and_keeps_what_came_before() {
    for (text, expected) in [
        (
            "[Event \"?\"]\n1. f5 d6\n2. c3 a1\n3. c4 f4",
            "3: f5d6c3, then move 4 (\"a1\")",
        ),
        (
            "[Event \"?\"]\n1. f5 d6\n2. c",
            "3: f5d6, then move 3 (\"c\")",
        ),
        (
            "[Event \"?\"]\n1. f5 d6 {oh\n2. c3",
            "2: f5d6, then move 3: a { or (",
        ),
        (
            "(;GM[Othello]B[f5]\nW[d6]\nB[z9]W[d3];)",
            "3: f5d6, then move 3 (\"z9\")",
        ),
        (
            "(;GM[Othello]B[f5]W[d6]W[c3];)",
            "1: f5d6, then move 3: \"c3\" is played out of turn",
        ),
        (
            "(;GM[Othello]B[f5]W[d6]B[c",
            "1: f5d6, then move 3: the record is cut off",
        ),
        ("f5 d6 oops d3", "1: f5d6, then move 3: \"oops\""),
        ("f5d6a1d3", "1: f5d6, then move 3 (\"a1\")"),
    ] {
        starts_so(Othello8, text, &[expected]);
    }
}

#[test]
fn a_damaged_record_leaves_the_next_one_whole() {
    let games = "(;GM[Othello]B[f5]W[\n(;GM[Othello]B[e6];)";
    starts_so(Othello8, games, &["1: f5, then move 2", "2: e6"]);
    let games = "[Event \"?\"]\n1. f5 {\n[Event \"?\"]\n1. e6";
    starts_so(Othello8, games, &["2: f5, then move 2", "4: e6"]);
}

#[test]
fn a_record_of_another_game_is_refused() {
    for (game, text, cause) in [
        (Othello6, BOARD, "for this board, the game is othello8"),
        (Othello8, "BO[10 - *]", "the board's size is \"10\""),
        (Othello8, "TY[8a]", "this is anti-Othello"),
        (Othello8, "GM[Amazons]", "this is a record of \"Amazons\""),
        (
            Connect4,
            "GM[Othello]",
            "this is a record of \"Othello\", not of connect4",
        ),
    ] {
        starts_so(
            game,
            &format!("(;{text};)"),
            &[&format!("1: nothing, then {cause}")],
        );
    }
}

#[test]
fn a_record_that_is_cut_anywhere_gives_a_start_of_its_game() {
    let ggf = format!("(;GM[Othello]PB[é]{BOARD}\nB[F5//0.1]W[d6]\nB[c3];)");
    let pgn = "[Black \"é\"]\n\n1. F5 {é} D6 (1... f6)\n2. C3 *";
    for record in [&ggf, pgn] {
        for (end, _) in record.char_indices().skip(2) {
            let games = read(Othello8, &record[..end]);
            let moves = games[0].split([' ', ',']).nth(1).unwrap();
            let is_a_start = ["nothing", "-"].contains(&moves) || "f5d6c3".starts_with(moves);
            assert!(games.len() == 1 && is_a_start, "{games:?}");
        }
    }
}
