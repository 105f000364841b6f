//! The public face of the solvers.

use std::{fmt, ops::ControlFlow};

use boardbox_rules::{AnyPosition, Game, Illegal, Move, Position};

use crate::{
    book, connect4,
    cpu::AnyCpu,
    othello,
    search::{Bounds, Driver, TableMemory},
    tictactoe,
};

/// How much to find out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// The exact score.
    Score,
    /// Only 1 for a win, 0 for a draw or -1 for a loss, which is faster.
    Outcome,
}

/// How far a solve has come. It is reported every thousand nodes or sooner.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// Positions searched in this call.
    pub nodes: u64,
    /// The move being scored, if it is not the position itself.
    pub scoring: Option<Move>,
    /// The least that the score can still be.
    pub at_least: i8,
    /// The most that the score can still be.
    pub at_most: i8,
}

/// Why there is no score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    GameOver,
    Illegal(Illegal),
    /// The progress callback said to stop.
    Cancelled,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::GameOver => f.write_str("the game is over"),
            Self::Illegal(cause) => cause.fmt(f),
            Self::Cancelled => f.write_str("the solve was cancelled"),
        }
    }
}

impl std::error::Error for Error {}

/// Solves positions exactly. Scores are for the side to move:
///
/// | Game | Score |
/// |---|---|
/// | Tic-tac-toe | 0 for a draw; for a win, 1 more than the cells left empty |
/// | Connect Four | 0 for a draw; for a win, 22 minus the winner's discs at the end |
/// | Othello | The final disc difference, empty squares going to the winner |
///
/// A loss is the negative of the other side's win.
///
/// The openings of Connect Four and 6x6 Othello are looked up in books.
///
/// The solver remembers what it has proved. Related positions are faster after
/// the first, and a cancelled call, made again, goes on close to where it stopped.
pub struct Solver {
    pub(crate) cpu: AnyCpu,
    memory: usize,
    threads: usize,
    uses_book: bool,
    starts_with_whole_table: bool,
    /// The position asked about last, and the table for its game.
    latest: Option<(AnyPosition, TableMemory)>,
    /// Spent on the latest position; the table grows in step with it.
    effort: u64,
    nodes: u64,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver {
    /// The default cap on memory, in bytes.
    pub const DEFAULT_MEMORY: usize = 512_000_000;

    /// A solver with one thread and [`Self::DEFAULT_MEMORY`].
    pub fn new() -> Self {
        Self {
            cpu: AnyCpu::fastest(),
            memory: Self::DEFAULT_MEMORY,
            threads: 1,
            uses_book: true,
            starts_with_whole_table: false,
            latest: None,
            effort: 0,
            nodes: 0,
        }
    }

    /// Caps the memory at `bytes`. Easy solves use far less.
    #[must_use]
    pub fn memory(mut self, bytes: usize) -> Self {
        (self.memory, self.latest) = (bytes, None);
        self
    }

    /// Lets long solves use this many threads. Scores do not depend on it.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        (self.threads, self.latest) = (threads.max(1), None);
        self
    }

    /// Searches every position, also those in the opening books. Scores do not depend on it.
    #[must_use]
    pub fn without_book(mut self) -> Self {
        self.uses_book = false;
        self
    }

    /// For very many solves of related positions, none of which would make the table grow.
    #[doc(hidden)]
    #[must_use]
    pub fn with_whole_table(mut self) -> Self {
        (self.starts_with_whole_table, self.latest) = (true, None);
        self
    }

    /// A guess at an Othello position's score, from a search `depth` moves deep that
    /// ends in a neural network. `None` in the other games, which are quick to solve.
    pub fn estimate(&self, position: &AnyPosition, depth: u8) -> Option<i8> {
        let score = match position.game() {
            Game::TicTacToe | Game::Connect4 => return None,
            Game::Othello6 => othello::estimate::<6>(position, depth.into(), self.cpu),
            Game::Othello8 => othello::estimate::<8>(position, depth.into(), self.cpu),
        };
        Some(score as i8)
    }

    /// How many positions this solver has searched in all.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The score of `position` under perfect play. `progress` can cancel the solve.
    pub fn solve(
        &mut self,
        position: &AnyPosition,
        goal: Goal,
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<i8, Error> {
        let start = self.nodes;
        self.score(position, None, goal, start, &mut progress)
    }

    /// The score that the side to move gets by playing `mv`.
    pub fn score_move(
        &mut self,
        position: &AnyPosition,
        mv: Move,
        goal: Goal,
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<i8, Error> {
        let start = self.nodes;
        self.score(position, Some(mv), goal, start, &mut progress)
    }

    /// [`Self::score_move`] for every legal move, in ascending order of the moves.
    pub fn score_moves(
        &mut self,
        position: &AnyPosition,
        goal: Goal,
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Vec<(Move, i8)>, Error> {
        if position.outcome().is_some() {
            return Err(Error::GameOver);
        }
        let start = self.nodes;
        let scored = |mv| {
            Ok((
                mv,
                self.score(position, Some(mv), goal, start, &mut progress)?,
            ))
        };
        position.legal_moves().map(scored).collect()
    }

    /// Scores `position` or a move in it. Progress counts the nodes past `start`.
    fn score(
        &mut self,
        position: &AnyPosition,
        scoring: Option<Move>,
        goal: Goal,
        start: u64,
        progress: &mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<i8, Error> {
        if position.outcome().is_some() {
            return Err(Error::GameOver);
        }
        let mut root = *position;
        if let Some(mv) = scoring {
            root.play(mv).map_err(Error::Illegal)?;
        }
        // After a move the search sees the game from the other side.
        let sign = if scoring.is_some() { -1 } else { 1 };
        if self.uses_book
            && let Some(score) = book::score(&root)
        {
            return Ok(match goal {
                Goal::Score => sign as i8 * score,
                Goal::Outcome => sign as i8 * score.signum(),
            });
        }

        let mut store = self.store_for(position);
        let (nodes_before, effort_before) = (self.nodes, self.effort);
        let mut report = |effort, bounds: Bounds| {
            let bounds = if sign < 0 { bounds.negated() } else { bounds };
            let so_far = Progress {
                nodes: nodes_before - start + effort - effort_before,
                scoring,
                at_least: bounds.lower as i8,
                at_most: bounds.upper as i8,
            };
            progress(so_far).is_continue()
        };
        let mut driver = Driver {
            cpu: self.cpu,
            store: &mut store,
            nodes: &mut self.effort,
            report: &mut report,
        };
        let score = match root.game() {
            Game::TicTacToe => Some(tictactoe::solve(&root, goal, driver.nodes)),
            Game::Connect4 => connect4::solve(&root, goal, &mut driver),
            Game::Othello6 => othello::solve::<6>(&root, goal, &mut driver),
            Game::Othello8 => othello::solve::<8>(&root, goal, &mut driver),
        };
        self.nodes += self.effort - effort_before;
        self.latest = Some((*position, store));
        score.map(|s| (sign * s) as i8).ok_or(Error::Cancelled)
    }

    /// Takes the table out: as it is for the same position, aged for another, new for another game.
    fn store_for(&mut self, position: &AnyPosition) -> TableMemory {
        let same_game = |(latest, _): &(AnyPosition, _)| latest.game() == position.game();
        let Some((latest, mut store)) = self.latest.take().filter(same_game) else {
            self.effort = 0;
            let mut store = TableMemory::new(self.memory, self.threads);
            if self.starts_with_whole_table {
                store.grow_fully();
            }
            return store;
        };
        if latest != *position {
            self.effort = 0;
            store.age();
        }
        store
    }
}
