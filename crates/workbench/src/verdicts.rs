//! Win, draw or loss for every legal move, and then its score, worked out a slice at a time.

use std::collections::VecDeque;
use std::ops::ControlFlow;

use boardbox_review::score_in_words;
use boardbox_rules::{AnyPosition, Game, Move, Position, Side, move_name};
use boardbox_solver::{Goal, Progress, Solver};
use serde_json::{Map, Value, json};

use crate::game::read_position;
use crate::link::one_of;

const MEMORY: usize = 32 << 20;
/// Slices start small, so that the easy moves come first, and double with each round.
const FIRST_SLICE_NODES: u64 = 50_000;
const LONGEST_SLICE_NODES: u64 = 1_500_000;
/// Each further empty square doubles or triples the work.
const MOST_EMPTY_SQUARES_8X8: u8 = 26;

pub struct Verdicts {
    pub solver: Solver,
    position: Option<AnyPosition>,
    /// Each unsolved move, with what to find out next and the size of its next slice.
    unsolved: VecDeque<(Move, Goal, u64)>,
    solved: Map<String, Value>,
    nodes_before: u64,
}

impl Default for Verdicts {
    fn default() -> Self {
        Self {
            solver: Solver::new().memory(MEMORY),
            position: None,
            unsolved: VecDeque::new(),
            solved: Map::new(),
            nodes_before: 0,
        }
    }
}

impl Verdicts {
    /// Does one slice, and tells all that is known. To cancel is to stop asking.
    pub fn work_on(&mut self, game: &str, position: &str) -> Result<Value, String> {
        let game = one_of("game", game, &Game::ALL, Game::name)?;
        self.work_on_position(read_position(game, position)?)
    }

    pub fn work_on_position(&mut self, position: AnyPosition) -> Result<Value, String> {
        let discs = position.count(Side::X) + position.count(Side::O);
        if position.game() == Game::Othello8 && 64 - discs > MOST_EMPTY_SQUARES_8X8 {
            return Err(format!(
                "{} empty squares: the solver starts at {MOST_EMPTY_SQUARES_8X8}",
                64 - discs
            ));
        }
        if self.position.replace(position) != Some(position) {
            let moves = position.legal_moves();
            self.unsolved = moves
                .map(|legal| (legal, Goal::Outcome, FIRST_SLICE_NODES))
                .collect();
            self.solved.clear();
            self.nodes_before = self.solver.nodes();
        }
        if let Some((legal, goal, slice)) = self.unsolved.pop_front() {
            self.try_move(&position, legal, goal, slice);
        }
        Ok(json!({
            "type": "verdicts",
            "verdicts": self.solved,
            "unsolved": self.unsolved.len(),
            "nodes": self.solver.nodes() - self.nodes_before,
        }))
    }

    fn try_move(&mut self, position: &AnyPosition, legal: Move, goal: Goal, slice: u64) {
        let Ok(score) = (self.solver).score_move(position, legal, goal, within(slice)) else {
            // Staying with one long solve keeps its part of the table.
            return match slice >= LONGEST_SLICE_NODES {
                true => self.unsolved.push_front((legal, goal, slice)),
                false => self.unsolved.push_back((legal, goal, 2 * slice)),
            };
        };
        let label = if goal == Goal::Score || score == 0 {
            score_in_words(position, score)
        } else {
            (self.unsolved).push_back((legal, Goal::Score, FIRST_SLICE_NODES));
            (if score > 0 { "wins" } else { "loses" }).into()
        };
        let name = move_name(position.game(), legal).to_string();
        self.solved.insert(name, verdict(score, &label));
    }
}

/// What the page writes on a move, and what colours it.
pub fn verdict(score: i8, label: &str) -> Value {
    let result = match score {
        1.. => "win",
        0 => "draw",
        ..0 => "loss",
    };
    json!({ "result": result, "label": label })
}

/// Cuts a solve short after so many nodes.
pub fn within(nodes: u64) -> impl Fn(Progress) -> ControlFlow<()> {
    move |progress| match progress.nodes < nodes {
        true => ControlFlow::Continue(()),
        false => ControlFlow::Break(()),
    }
}
