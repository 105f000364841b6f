//! A game as the page shows it, worked out from a `state` line.

use boardbox_rules::{
    AnyPosition, Game, Move, Outcome, Position, Record, Side, move_name, parse_move, parse_position,
};
use boardbox_sim::console::{Cause, Mode, State};
use boardbox_sim::host::Thought;
use serde_json::{Value, json};

use crate::link::one_of;

pub fn read_position(game: Game, text: &str) -> Result<AnyPosition, String> {
    parse_position(game, text.as_bytes()).map_err(|error| format!("position `{text}`: {error}"))
}

/// The moves of a transcript, with every pass that they force.
pub fn read_record(game: Game, text: &str) -> Result<Record<AnyPosition>, String> {
    let position = read_position(game, text.trim())?;
    let letters: Vec<u8> = text.bytes().filter(u8::is_ascii_alphanumeric).collect();
    let names = letters.chunks(if game.is_othello() { 2 } else { 1 });
    let mut record = Record::<AnyPosition>::new(game);
    for played in names.filter_map(|name| parse_move(game, name).ok()) {
        if played != Move::PASS && record.play(played).is_ok() {
            // It is refused unless the side has to pass.
            let _ = record.play(Move::PASS);
        }
    }
    if *record.position() != position {
        return Err("a machine has to play its way to a position: give the moves alone".into());
    }
    Ok(record)
}

/// The names of the moves without the passes, which a machine makes by itself.
pub fn names_of_moves(record: &Record<AnyPosition>) -> Vec<String> {
    let game = record.position().game();
    let moves = record.moves().iter().filter(|&&it| it != Move::PASS);
    moves.map(|&it| move_name(game, it).to_string()).collect()
}

pub fn transcript(record: &Record<AnyPosition>) -> String {
    match record.moves() {
        [] => "-".into(),
        _ => names_of_moves(record).concat(),
    }
}

/// The rows from the top, as the simulator gives what the parts show.
pub fn cells(position: &AnyPosition) -> Vec<String> {
    let game = position.game();
    let row = |row| {
        let marks = (0..game.columns()).map(|column| position.at(column, row).map_or('.', letter));
        marks.collect()
    };
    (0..game.rows()).map(row).collect()
}

/// `record` has the moves of `state`.
pub fn describe(state: &State, record: &Record<AnyPosition>) -> Value {
    let computer: &[char] = match state.mode {
        Mode::PersonFirst => &['o'],
        Mode::ComputerFirst => &['x'],
        Mode::SelfPlay => &['x', 'o'],
        Mode::TwoPlayers => &[],
    };
    let mut game = describe_board(record.position(), record.moves());
    game["position"] = transcript(record).into();
    game["mode"] = state.mode.word().into();
    game["level"] = state.level.number().into();
    game["auto"] = state.auto.into();
    game["waiting"] = state.waiting.word().into();
    game["disc"] = state.disc.into();
    game["cause"] = state.cause.map(Cause::word).into();
    game["computer"] = json!(computer);
    game
}

/// A sketch tells of no game. The drawings still need a board, on which nothing can be played.
pub fn describe_unknown(game: Game) -> Value {
    let mut game = describe_board(Record::<AnyPosition>::new(game).position(), &[]);
    game["legal"] = json!([]);
    game["waiting"] = "unknown".into();
    game
}

/// Answers `board`: the game after the moves in `position`, with no machine involved.
pub fn board_after(game: &str, position: &str) -> Result<Value, String> {
    let record = read_record(one_of("game", game, &Game::ALL, Game::name)?, position)?;
    let board = describe_board(record.position(), record.moves());
    Ok(json!({ "type": "board", "board": board, "position": transcript(&record) }))
}

/// What the large board needs to show `position`, which `moves` have led to.
pub fn describe_board(position: &AnyPosition, moves: &[Move]) -> Value {
    let game = position.game();
    let name = |&played: &Move| move_name(game, played).to_string();
    let legal = position.legal_moves().filter_map(|legal| {
        let mut after = *position;
        after.play(legal).ok()?;
        let (column, row) = after.cell_of(legal)?;
        Some(json!({ "name": name(&legal), "column": column, "row": row }))
    });
    let result = position.outcome().map(|outcome| match outcome {
        Outcome::Win(side) => letter(side).to_string(),
        Outcome::Draw => "draw".into(),
    });
    let last = (moves.iter().rev()).find_map(|&played| position.cell_of(played));
    json!({
        "name": game.name(),
        "moves": moves.iter().map(name).collect::<Value>(),
        "cells": cells(position),
        "turn": letter(position.side_to_move()),
        "legal": legal.collect::<Value>(),
        "last": last.map(describe_cell),
        "lines": last.map(|last| winning_lines(position, last)).unwrap_or_default(),
        "result": result,
    })
}

/// The two ends of each line that the last move has made.
fn winning_lines(position: &AnyPosition, last: (u8, u8)) -> Vec<[Value; 2]> {
    let side = position.at(last.0, last.1);
    let end = |right: i8, down: i8| {
        let next = |&(column, row): &(u8, u8)| {
            let cell = (
                column.checked_add_signed(right)?,
                row.checked_add_signed(down)?,
            );
            (position.at(cell.0, cell.1) == side).then_some(cell)
        };
        std::iter::successors(Some(last), next)
            .last()
            .unwrap_or(last)
    };
    let length = if position.game() == Game::Connect4 {
        4
    } else {
        3
    };
    let wins = |[from, to]: &[(u8, u8); 2]| {
        let count = 1 + from.0.abs_diff(to.0).max(from.1.abs_diff(to.1));
        count >= length && position.in_winning_line(last.0, last.1)
    };
    let lines = [(1, 0), (0, 1), (1, 1), (1, -1)].map(|(x, y)| [end(-x, -y), end(x, y)]);
    let lines = lines.into_iter().filter(wins);
    lines.map(|ends| ends.map(describe_cell)).collect()
}

fn describe_cell((column, row): (u8, u8)) -> Value {
    json!({ "column": column, "row": row })
}

pub fn describe_thought(game: Game, thought: &Thought) -> Value {
    let decision = thought.decision;
    json!({
        "move": move_name(game, decision.mv).to_string(),
        "depth": decision.depth,
        "nodes": decision.nodes,
        "score": decision.score,
        "exact": decision.exact,
        "rule": decision.reason.map(|rule| rule.to_string()),
        "time_ms": thought.time as f64 / 1e6,
    })
}

fn letter(side: Side) -> char {
    if side == Side::X { 'x' } else { 'o' }
}
