//! One move of a game, and the search for a better one.

use std::{cmp::Reverse, ops::ControlFlow};

use boardbox_rules::{AnyPosition, Game, Move, Position};
use boardbox_solver::{Error, Goal, Progress, Solver};

/// An estimate looks this many moves beyond the one that it scores.
const ESTIMATE_DEPTH: u8 = 5;

/// Scores are for the side that moves.
#[derive(Clone, Copy)]
pub(crate) enum Known {
    Nothing,
    /// `other` is the best move apart from the one played.
    Estimates {
        played: i8,
        other: Option<(Move, i8)>,
    },
    Scores {
        played: i8,
        best: (Move, i8),
    },
}

pub(crate) struct Turn {
    pub(crate) before: AnyPosition,
    pub(crate) played: Move,
    pub(crate) known: Known,
    /// What a solve has found, in case it is cut short.
    played_score: Option<i8>,
    best_score: Option<i8>,
    ruled_out: usize,
}

impl Turn {
    pub(crate) fn new(before: AnyPosition, played: Move) -> Self {
        Self {
            before,
            played,
            known: Known::Nothing,
            played_score: None,
            best_score: None,
            ruled_out: 0,
        }
    }

    pub(crate) fn estimate(&mut self, solver: &Solver) {
        let estimate = |mv| self.estimate_move(solver, mv, ESTIMATE_DEPTH);
        let others = self.other_moves().map(|mv| (mv, estimate(mv)));
        self.known = Known::Estimates {
            played: estimate(self.played),
            other: others.max_by_key(|&(_, score)| score),
        };
    }

    pub(crate) fn solve(
        &mut self,
        solver: &mut Solver,
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let before = &self.before;
        let played = remembered(&mut self.played_score, || {
            solver.score_move(before, self.played, Goal::Score, &mut progress)
        })?;
        let best_score = remembered(&mut self.best_score, || {
            solver.solve(before, Goal::Score, &mut progress)
        })?;
        let best = if played == best_score {
            self.played
        } else {
            self.find_move_that_scores(best_score, solver, progress)?
        };
        let best = (best, best_score);
        self.known = Known::Scores { played, best };
        Ok(())
    }

    fn find_move_that_scores(
        &mut self,
        best_score: i8,
        solver: &mut Solver,
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Move, Error> {
        let mut candidates: Vec<Move> = self.other_moves().collect();
        candidates.sort_by_cached_key(|&mv| Reverse(self.promise(solver, mv)));
        // If all the others fall short, the last needs no search.
        while let [mv, _, ..] = candidates[self.ruled_out..] {
            // How far it falls short does not matter.
            let mut falls_short = false;
            let score = solver.score_move(&self.before, mv, Goal::Score, |so_far| {
                falls_short = so_far.at_most < best_score;
                match falls_short {
                    true => ControlFlow::Break(()),
                    false => progress(so_far),
                }
            });
            if !falls_short && score? == best_score {
                break;
            }
            self.ruled_out += 1;
        }
        Ok(candidates[self.ruled_out])
    }

    fn other_moves(&self) -> impl Iterator<Item = Move> {
        self.before.legal_moves().filter(|&mv| mv != self.played)
    }

    /// Of equally good moves, the most promising is the one to suggest.
    fn promise(&self, solver: &Solver, mv: Move) -> i8 {
        match self.before.game() {
            Game::TicTacToe => [1, 0, 1, 0, 2, 0, 1, 0, 1][usize::from(mv.index())],
            Game::Connect4 => -(mv.index().abs_diff(3) as i8),
            Game::Othello6 | Game::Othello8 => self.estimate_move(solver, mv, 2),
        }
    }

    fn estimate_move(&self, solver: &Solver, mv: Move, depth: u8) -> i8 {
        let mut after = self.before;
        after.play(mv).expect("the move is legal");
        -solver.estimate(&after, depth).expect("it is Othello")
    }
}

fn remembered(
    memory: &mut Option<i8>,
    find: impl FnOnce() -> Result<i8, Error>,
) -> Result<i8, Error> {
    Ok(*memory.insert(memory.map_or_else(find, Ok)?))
}
