//! Finds the mistakes in a game, for `boardbox review` and the page.
//!
//! A [`Review`] works from the end of the game back. Each position leads to the one that was
//! solved just before it, so much of what the solver needs is in its table already.

#![forbid(unsafe_code)]
// It serves the program and the page, and may change with them.
#![doc(hidden)]

mod report;
mod turn;
mod words;

use std::{collections::VecDeque, ops::ControlFlow};

use boardbox_rules::{AnyPosition, Game, Move, Position, Side};
use boardbox_solver::{Progress, Solver, book};

pub use report::{Judged, Mistake, Report};
use turn::Turn;
pub use words::score_in_words;

/// 8x8 Othello is solved from so many empty squares on. Each one more doubles or triples the time.
pub const USUAL_EMPTIES: u8 = 20;
/// With more empty squares than this, an estimate is much quicker than a solve.
const QUICK_EMPTIES: u8 = 14;

enum Job {
    Estimate,
    Solve,
}

/// One game, and what has been found out about it.
pub struct Review {
    /// A pass is no choice, and has no turn here.
    turns: Vec<Turn>,
    end: AnyPosition,
    /// With the index of their turn.
    jobs: VecDeque<(Job, usize)>,
}

impl Review {
    /// `moves` must be legal, and have their passes. 8x8 Othello gets
    /// estimates until only `empties` squares are left; all else is solved.
    pub fn new(start: AnyPosition, moves: &[Move], empties: u8) -> Self {
        let (mut end, mut turns) = (start, Vec::new());
        for &played in moves {
            turns.extend((played != Move::PASS).then(|| Turn::new(end, played)));
            end.play(played).expect("the moves are legal");
        }
        let job = |(index, turn): (usize, &Turn)| {
            let is_too_early =
                start.game() == Game::Othello8 && empty_cells(&turn.before) > empties;
            (
                if is_too_early {
                    Job::Estimate
                } else {
                    Job::Solve
                },
                index,
            )
        };
        let jobs = turns.iter().enumerate().rev().map(job).collect();
        Self { turns, end, jobs }
    }

    /// For someone who is watching: first all that is quick, with estimates for the rest.
    #[must_use]
    pub fn quick_answers_first(mut self) -> Self {
        let game = self.end.game();
        let (mut first, mut later) = (VecDeque::new(), Vec::new());
        for (job, index) in self.jobs {
            let before = &self.turns[index].before;
            if book::most_discs(game).is_some_and(|most| discs(before) < most) {
                first.push_front((job, index));
            } else if matches!(job, Job::Solve)
                && game.is_othello()
                && empty_cells(before) > QUICK_EMPTIES
            {
                first.push_back((Job::Estimate, index));
                later.push((job, index));
            } else {
                first.push_back((job, index));
            }
        }
        first.extend(later);
        self.jobs = first;
        self
    }

    pub fn is_done(&self) -> bool {
        self.jobs.is_empty()
    }

    /// Works on one move. If `progress` cuts that short, the next call goes on with it.
    pub fn advance(
        &mut self,
        solver: &mut Solver,
        progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) {
        let Some((job, index)) = self.jobs.front() else {
            return;
        };
        let turn = &mut self.turns[*index];
        match job {
            Job::Estimate => turn.estimate(solver),
            Job::Solve if turn.solve(solver, progress).is_err() => return,
            Job::Solve => {}
        }
        self.jobs.pop_front();
    }

    /// What is known so far.
    pub fn report(&self) -> Report {
        Report::new(&self.turns, self.end)
    }
}

fn discs(position: &AnyPosition) -> u8 {
    position.count(Side::X) + position.count(Side::O)
}

fn empty_cells(position: &AnyPosition) -> u8 {
    position.game().rows() * position.game().columns() - discs(position)
}
