//! A search to step through. `algorithms.rs` is the place to start reading.
//!
//! No steps are stored. Each question runs the search again from its start, and stops it at the
//! step that is asked for. So going back is as easy as going on, and the full tree needs no memory.

mod algorithms;
mod board;
mod listing;
mod order;
mod recorder;
mod scores;
mod tree;

use boardbox_rules::{Game, Move, Position, move_name};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::game::{read_record, transcript};
use crate::link::one_of;
use board::Search;
use listing::Listing;
use order::Order;
use recorder::{Event, Recorder, Stop};
use tree::Tree;

/// A tree of up to this many positions is shown whole.
const WHOLE_TREE_POSITIONS: u32 = 45;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Request {
    game: String,
    position: String,
    pruning: bool,
    order: String,
    /// Without it, tic-tac-toe is searched to the end and the other games three plies deep.
    depth: Option<u32>,
    /// The step to show. Any number beyond the last means the last.
    step: Option<u32>,
    /// In place of `step`: the step that settles the position after these moves.
    settle: Option<Vec<String>>,
}

/// What a whole search comes to.
#[derive(Clone, Copy)]
struct Totals {
    positions: u32,
    last_step: u32,
    plies: usize,
    widest: usize,
}

/// Remembers the totals of the last few searches, which are the slow part of an answer.
#[derive(Default)]
pub struct Stepper {
    known: Vec<(Search, Totals)>,
}

impl Stepper {
    pub fn answer(&mut self, request: Request) -> Result<Value, String> {
        let game = one_of("game", &request.game, &Game::ALL, Game::name)?;
        let record = read_record(game, &request.position)?;
        let search = Search {
            position: *record.position(),
            pruning: request.pruning,
            order: one_of("move order", &request.order, &Order::ALL, Order::name)?,
            depth: read_depth(game, request.depth)?,
        };
        let stop = match (request.step, request.settle) {
            (Some(_), Some(_)) => return Err("give `step` or `settle`, not both".into()),
            (_, Some(moves)) => Stop::WhenSettled(read_line(&search, &moves)?),
            (step, None) => Stop::AtStep(step.unwrap_or(0)),
        };

        let totals = self.totals(search);
        let unpruned = self.totals(Search {
            pruning: false,
            ..search
        });
        let is_whole = unpruned.positions <= WHOLE_TREE_POSITIONS;
        let recorder = search.run(Recorder::new(stop, is_whole));
        let listing = Listing::of(search.function());
        let mut answer = json!({
            "type": "search",
            "position": transcript(&record),
            "depth": search.depth,
            "deepest": deepest(game),
            "positions": totals.positions,
            "unpruned": unpruned.positions,
            "last_step": totals.last_step,
            "whole": is_whole,
            "plies": unpruned.plies,
            "widest": unpruned.widest,
            "code": listing.lines(),
            "step": recorder.step.number,
            "event": name_of(recorder.step.event),
            "code_line": listing.index_of(&recorder.step),
            "visited": recorder.positions,
        });
        answer["tree"] = Tree { search, is_whole }.describe(&recorder.line);
        Ok(answer)
    }

    fn totals(&mut self, mut search: Search) -> Totals {
        if !search.pruning {
            // Every order then gives the same totals.
            search.order = Order::Plain;
        }
        if let Some(&(_, totals)) = self.known.iter().find(|(known, _)| *known == search) {
            return totals;
        }
        let recorder = search.run(Recorder::new(Stop::AtStep(u32::MAX), false));
        let totals = Totals {
            positions: recorder.positions,
            last_step: recorder.step.number,
            plies: recorder.plies,
            widest: recorder.widest,
        };
        self.known.insert(0, (search, totals));
        self.known.truncate(16);
        totals
    }
}

/// These keep a search within about the size of tic-tac-toe's.
fn deepest(game: Game) -> u8 {
    match game {
        Game::TicTacToe => 9,
        Game::Connect4 => 6,
        Game::Othello6 | Game::Othello8 => 4,
    }
}

fn read_depth(game: Game, wanted: Option<u32>) -> Result<u8, String> {
    let deepest = deepest(game);
    match wanted {
        None if game == Game::TicTacToe => Ok(deepest),
        None => Ok(3),
        Some(depth) if (1..=deepest.into()).contains(&depth) => Ok(depth as u8),
        Some(depth) => Err(format!("depth {depth}: choose 1 to {deepest}")),
    }
}

/// Moves that lead to a position of the search's tree.
fn read_line(search: &Search, names: &[String]) -> Result<Vec<Move>, String> {
    if names.len() > search.depth.into() {
        return Err(format!("the search stops at depth {}", search.depth));
    }
    let (mut position, game) = (search.position, search.position.game());
    let mut line = Vec::new();
    for name in names {
        let is_named = |&(mv, _): &(Move, _)| move_name(game, mv).as_bytes() == name.as_bytes();
        let found = search.order.moves(position).find(is_named);
        let (mv, next) = found.ok_or_else(|| format!("`{name}` is not a legal move there"))?;
        line.push(mv);
        position = next;
    }
    Ok(line)
}

fn name_of(event: Event) -> &'static str {
    match event {
        Event::Start => "start",
        Event::Try => "try",
        Event::Over(_) => "over",
        Event::Estimate(_) => "estimate",
        Event::Compare(_) => "compare",
        Event::Narrow(_) => "narrow",
        Event::Prune => "prune",
        Event::Return => "return",
    }
}
