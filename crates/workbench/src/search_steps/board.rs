//! A position as the two searches see it, and the running of a search.

use std::cell::RefCell;
use std::ops::ControlFlow;

use boardbox_rules::{AnyPosition, Move, Position, Side};

use super::algorithms::{alpha_beta, minimax};
use super::order::Order;
use super::recorder::{Event, Recorder};
use super::scores::{self, INFINITY, Score};

/// A position, and the setting of the three switches.
#[derive(Clone, Copy, PartialEq)]
pub struct Search {
    pub position: AnyPosition,
    pub pruning: bool,
    pub order: Order,
    pub depth: u8,
}

impl Search {
    /// Searches from the start, until the recorder has seen what it waits for.
    pub fn run(&self, recorder: Recorder) -> Recorder {
        let recorder = RefCell::new(recorder);
        let game = Board {
            position: self.position,
            last_move: None,
            order: self.order,
            recorder: &recorder,
        };
        if game.report(0, Event::Start).is_continue() {
            match self.pruning {
                true => alpha_beta(game, self.depth, -INFINITY, INFINITY),
                false => minimax(game, self.depth),
            };
        }
        recorder.into_inner()
    }

    /// The name of the function that `run` calls.
    pub fn function(&self) -> &'static str {
        match self.pruning {
            true => "alpha_beta",
            false => "minimax",
        }
    }
}

#[derive(Clone, Copy)]
pub struct Board<'search> {
    position: AnyPosition,
    last_move: Option<Move>,
    order: Order,
    recorder: &'search RefCell<Recorder>,
}

impl Board<'_> {
    pub fn is_over(&self) -> bool {
        self.position.outcome().is_some()
    }

    pub fn x_to_move(&self) -> bool {
        self.position.side_to_move() == Side::X
    }

    pub fn final_score(&self) -> Score {
        self.position.outcome().map_or(0, scores::final_score)
    }

    pub fn estimate(&self) -> Score {
        scores::estimate(&self.position)
    }

    /// For the side to move, so that any real move is better.
    pub fn worst_score(&self) -> Score {
        if self.x_to_move() {
            -INFINITY
        } else {
            INFINITY
        }
    }

    pub fn next_positions(self) -> impl Iterator<Item = Self> {
        (self.order.moves(self.position)).map(move |(mv, position)| Self {
            position,
            last_move: Some(mv),
            ..self
        })
    }

    pub fn report(&self, source_line: u32, event: Event) -> ControlFlow<()> {
        let mut recorder = self.recorder.borrow_mut();
        recorder.note(source_line, event, &self.position, self.last_move)
    }
}
