//! The Connect Four solver.

mod board;
mod book_key;
mod follow_up;
mod lines;
mod ordering;
mod search;
#[cfg(test)]
mod tests;

use boardbox_rules::{AnyPosition, Outcome, Position};

use crate::{Goal, search::Driver};
use board::{Board, win_score};
pub(crate) use book_key::book_key;

pub(crate) fn solve(position: &AnyPosition, goal: Goal, driver: &mut Driver) -> Option<i32> {
    let board = Board::of(position);
    match (position.outcome(), goal) {
        (None, _) => driver.solve(&board, goal, 0),
        (Some(Outcome::Draw), _) => Some(0),
        (Some(Outcome::Win(_)), Goal::Score) => Some(-win_score(board.discs)),
        (Some(Outcome::Win(_)), Goal::Outcome) => Some(-1),
    }
}
