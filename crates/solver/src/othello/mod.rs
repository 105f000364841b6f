//! The Othello solver, for a board of `N` by `N` squares.

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2;
mod board;
mod flips;
mod guess;
mod last_moves;
mod learning;
mod moves;
mod ordering;
mod search;
mod stability;
mod symmetry;
#[cfg(test)]
mod tests;

use boardbox_rules::{AnyPosition, Position};

use crate::{
    Goal,
    cpu::{AnyCpu, with_cpu},
    network,
    search::{Driver, indices},
};
use board::Board;

pub(crate) fn solve<const N: usize>(
    position: &AnyPosition,
    goal: Goal,
    driver: &mut Driver,
) -> Option<i32> {
    let board = Board::<N>::of(position);
    let guess = with_cpu!(driver.cpu, cpu => board.likely_score(cpu));
    driver.solve(&board, goal, guess)
}

/// The network's guess of the score, `depth` moves ahead.
pub(crate) fn estimate<const N: usize>(position: &AnyPosition, depth: u32, cpu: AnyCpu) -> i32 {
    let board = Board::<N>::of(position);
    if position.outcome().is_some() {
        return board.final_score();
    }
    with_cpu!(cpu, cpu => board.estimate(cpu, depth))
}

/// A 6x6 board as a number in base 3, in the orientation that makes it least.
pub(crate) fn book_key(position: &AnyPosition) -> u64 {
    let number = |board: Board<6>| {
        let digit = |square| (board.own >> square & 1) + 2 * (board.other >> square & 1);
        indices(Board::<6>::ALL).fold(0, |number, square| 3 * number + digit(square))
    };
    let numbers = Board::<6>::of(position).symmetries().map(number);
    numbers.into_iter().fold(u64::MAX, Ord::min)
}

pub(crate) fn train<const N: usize>(start: &AnyPosition, games: u32, seed: u64) -> Vec<u8> {
    network::train::train(&Board::<N>::of(start).symmetries(), games, seed)
}
