//! Exact solvers for tic-tac-toe, Connect Four and Othello.
//!
//! ```
//! use std::ops::ControlFlow;
//!
//! use boardbox_rules::{Game, parse_position};
//! use boardbox_solver::{Goal, Solver};
//!
//! let position = parse_position(Game::Connect4, b"4455")?;
//! let mut solver = Solver::new().memory(16 << 20);
//! let score = solver.solve(&position, Goal::Score, |_| ControlFlow::Continue(()))?;
//! assert_eq!(score, 18); // The first player wins with its fourth disc.
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! With one thread, the default, the solver uses no clock and starts no
//! thread, so it also runs in a browser as WebAssembly.
//!
//! # The `#[inline(always)]` attributes
//!
//! They never change a score, so read past them. A search is compiled once for each
//! instruction set (see `cpu.rs`), and a function that it calls gets the faster
//! instructions only if it is inlined. So nearly all of the search's functions are.

#![deny(unsafe_code)]

#[doc(hidden)]
pub mod book;
mod connect4;
#[allow(unsafe_code)]
mod cpu;
mod network;
mod othello;
mod search;
mod solver;
#[cfg(test)]
mod tests;
mod tictactoe;

use boardbox_rules::{AnyPosition, Game, Position};

pub use solver::{Error, Goal, Progress, Solver};

/// Trains the network that orders `game`'s moves, if it has one, for the `train` example.
#[doc(hidden)]
pub fn train_network(game: Game, games: u32, seed: u64) -> Option<Vec<u8>> {
    let start = AnyPosition::start(game);
    match game {
        Game::TicTacToe | Game::Connect4 => None,
        Game::Othello6 => Some(othello::train::<6>(&start, games, seed)),
        Game::Othello8 => Some(othello::train::<8>(&start, games, seed)),
    }
}
