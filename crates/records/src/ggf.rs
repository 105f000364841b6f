//! Othello games in the Generic Game Format of the Internet Othello server, NBoard and Edax:
//! `(;GM[Othello]TY[8]BO[8 ... *]B[f5//0.01]W[d6/-1.5/2];)`.

use boardbox_rules::{AnyPosition, Game, Move, Position, Side};

use crate::{Entry, board, words};

const OPEN: &str = "(;";
const CLOSE: &str = ";)";

/// As `NAME[value]`.
struct Property<'a> {
    line: usize,
    name: &'a str,
    value: &'a str,
}

/// In the server's archives, a line starts with the number of games on it.
pub(crate) fn starts_record(line: &str) -> bool {
    let is_count = |letter: char| letter.is_ascii_digit() || letter.is_whitespace();
    line.trim_start_matches(is_count).starts_with(OPEN)
}

pub(crate) fn goes_on(record: &str, next: Option<&str>) -> bool {
    let last_game = record.rsplit(OPEN).next().unwrap_or_default();
    let is_closed = last_game.contains(CLOSE) || last_game.trim_end().ends_with("])");
    !is_closed && !next.is_some_and(starts_record)
}

/// Every game in `text`, which starts on `line`.
pub(crate) fn read(game: Game, text: &str, mut line: usize) -> Vec<Entry> {
    let read_next = |text: &str| {
        let entry = read_game(game, text, line);
        line += text.matches('\n').count();
        entry
    };
    text.split(OPEN).skip(1).map(read_next).collect()
}

fn read_game(game: Game, text: &str, line: usize) -> Entry {
    let properties = properties(text, line);
    let start = match start_of(game, &properties) {
        Ok(start) => start,
        Err(cause) => return Entry::of_game(line, Err(cause.into())),
    };
    let (mut moves, mut sides) = (Vec::new(), Vec::new());
    for Property { line, name, value } in properties {
        let Some(side) = matches!(name, "B" | "W").then(|| board::side_named(name)) else {
            continue;
        };
        // A score and a time may follow the move.
        let written = value.split('/').next().unwrap_or_default().trim();
        if words::moves(game, written) != ["xx"] {
            moves.push((line, written));
            sides.extend(side);
        }
    }

    let entry = Entry::of_moves(start, &moves, line);
    if let Some(index) = first_out_of_turn(&entry, &sides) {
        let (line, written) = moves[index];
        let cause = format!("{written:?} is played out of turn, so a move is missing");
        return Entry::of_moves(start, &moves[..index], line).damaged(line, &cause);
    }
    if goes_on(text, None) {
        let last_line = line + text.trim_end().matches('\n').count();
        return entry.damaged(
            last_line,
            "the record is cut off, as it has no ;) at its end",
        );
    }
    entry
}

fn properties(text: &str, mut line: usize) -> Vec<Property<'_>> {
    let mut properties = Vec::new();
    for piece in text.split_inclusive(']') {
        line += piece.matches('\n').count();
        if let Some((name, value)) = piece.strip_suffix(']').and_then(|it| it.split_once('[')) {
            let name = name.trim_matches(|letter: char| !letter.is_ascii_alphabetic());
            properties.push(Property { line, name, value });
        }
    }
    properties
}

fn start_of(game: Game, properties: &[Property]) -> Result<AnyPosition, String> {
    let value = |name| Some(properties.iter().find(|it| it.name == name)?.value.trim());
    if value("FF").is_some() {
        return Err("SGF files are not read; export the game as GGF, PGN or plain moves".into());
    }
    let named = value("GM").unwrap_or("Othello");
    if !game.is_othello() || !["othello", "reversi"].contains(&&*named.to_lowercase()) {
        return Err(format!("this is a record of {named:?}, not of {game}"));
    }
    if value("TY").is_some_and(|rules| rules.contains('a')) {
        return Err("this is anti-Othello, in which the fewest discs win".into());
    }
    let Some(written) = value("BO") else {
        return Ok(AnyPosition::start(game));
    };
    let (size, squares) = written
        .split_once(char::is_whitespace)
        .unwrap_or((written, ""));
    match size.parse::<u8>() {
        Ok(size) if size == game.rows() => {}
        Ok(size @ (6 | 8)) => return Err(format!("for this board, the game is othello{size}")),
        _ => {
            return Err(format!(
                "the board's size is {size:?}, and only 6 and 8 are read"
            ));
        }
    }
    let board = board::read(game, squares).ok_or("BO[...] does not hold a board")?;
    Ok(board?.first_position())
}

/// The index of the first move whose side is not the one that the rules give the turn to.
fn first_out_of_turn(entry: &Entry, sides: &[Side]) -> Option<usize> {
    let transcript = entry.so_far()?;
    let (mut side, mut turns) = (transcript.first_position().side_to_move(), Vec::new());
    for &mv in transcript.moves() {
        turns.extend((mv != Move::PASS).then_some(side));
        side = side.other();
    }
    // The move that could not be played may be the one out of turn.
    turns.extend(transcript.position().outcome().is_none().then_some(side));
    turns
        .iter()
        .zip(sides)
        .position(|(turn, side)| turn != side)
}
