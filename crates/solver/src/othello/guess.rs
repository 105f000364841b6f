//! Guesses a score with the network, looking a few moves ahead if asked.

use super::board::Board;
use crate::{
    cpu::Cpu,
    network::{Inputs, Network},
    search::{Queue, indices},
};

static SMALL_BOARD: Network = Network::from_bytes(include_bytes!("../../weights/othello6.bin"));
static LARGE_BOARD: Network = Network::from_bytes(include_bytes!("../../weights/othello8.bin"));

/// The lead that the network's output of 1 stands for.
pub(super) const DISCS_PER_OUTPUT: i32 = 16;
/// A lead of one disc, as a guess.
pub(super) const DISC: i32 = Network::UNIT / DISCS_PER_OUTPUT;
const BEYOND_ANY_GUESS: i32 = 200 * DISC;

impl<const N: usize> Board<N> {
    #[inline(always)]
    pub(super) fn inputs_with(self, cpu: impl Cpu, moves: u64) -> Inputs {
        Inputs {
            planes: [self.own, self.other, moves, self.after_pass().moves(cpu)],
            stage: self.empty().count_ones(),
        }
    }

    /// The network's guess. `moves` are the legal moves.
    #[inline(always)]
    pub(super) fn guess(self, cpu: impl Cpu, moves: u64) -> i32 {
        let network = if N == 6 { &SMALL_BOARD } else { &LARGE_BOARD };
        network.guess(&self.inputs_with(cpu, moves))
    }

    /// A possible score near the true one, at a small part of the cost of a solve.
    pub(super) fn likely_score(self, cpu: impl Cpu) -> i32 {
        let depth = (self.empty().count_ones().saturating_sub(10) / 2).min(10);
        self.estimate(cpu, depth)
    }

    /// The possible score that is nearest to the guess `depth` moves ahead.
    pub(super) fn estimate(self, cpu: impl Cpu, depth: u32) -> i32 {
        let guess = self.look_ahead(cpu, depth, -BEYOND_ANY_GUESS, BEYOND_ANY_GUESS);
        (2 * (guess + DISC).div_euclid(2 * DISC)).clamp(-Self::SQUARES, Self::SQUARES)
    }

    /// Alpha-beta over guesses, `depth` moves deep.
    pub(super) fn look_ahead(self, cpu: impl Cpu, depth: u32, alpha: i32, beta: i32) -> i32 {
        cpu.run(
            #[inline(always)]
            move || {
                let moves = self.moves(cpu);
                if depth == 0 || moves == 0 {
                    return self.guess(cpu, moves);
                }
                let child = |square| self.after(square, self.flips(square));
                let mut best = -BEYOND_ANY_GUESS;
                let mut queue = Queue::<64>::new();
                for square in indices(moves) {
                    let child = child(square);
                    let guess = -child.guess(cpu, child.moves(cpu));
                    if depth > 1 {
                        queue.push(square, guess);
                    } else if guess >= beta {
                        return guess;
                    } else {
                        best = best.max(guess);
                    }
                }
                while best < beta
                    && let Some(square) = queue.pop()
                {
                    let reply = child(square).look_ahead(cpu, depth - 1, -beta, -alpha.max(best));
                    best = best.max(-reply);
                }
                best
            },
        )
    }
}
