//! Games of middling quality, from which positions are drawn.

use std::{fmt, ops::ControlFlow};

use boardbox_players::{Board, proving::Aim};
use boardbox_rules::{AnyPosition, Game, Move, Outcome, Position, Side, move_name};
use boardbox_solver::{Goal, Solver};
use fastrand::Rng;

/// A game so far, with its moves as text.
#[derive(Clone)]
pub(crate) struct Line {
    pub(crate) position: AnyPosition,
    pub(crate) transcript: String,
}

impl Line {
    pub(crate) fn start(game: Game) -> Self {
        Self {
            position: AnyPosition::start(game),
            transcript: String::new(),
        }
    }

    /// Plays `mv`, and the other side's pass if that is forced.
    pub(crate) fn then(&self, mv: Move) -> Self {
        let mut position = after(&self.position, mv);
        if position.must_pass() {
            position = after(&position, Move::PASS);
        }
        Self {
            position,
            transcript: format!("{}{}", self.transcript, move_name(position.game(), mv)),
        }
    }

    pub(crate) fn is_over(&self) -> bool {
        self.position.outcome().is_some()
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let moves = if self.transcript.is_empty() {
            "-"
        } else {
            &self.transcript
        };
        write!(f, "{} {moves}", self.position.game())
    }
}

pub(crate) fn boards(game: Game) -> impl Iterator<Item = Board> {
    (Board::ALL.into_iter()).filter(move |board| board.plays(game))
}

pub(crate) fn after(position: &AnyPosition, mv: Move) -> AnyPosition {
    let mut next = *position;
    next.play(mv).expect("the move comes from legal_moves");
    next
}

pub(crate) fn discs(position: &AnyPosition) -> u8 {
    position.count(Side::X) + position.count(Side::O)
}

pub(crate) fn empties(position: &AnyPosition) -> u8 {
    position.game().rows() * position.game().columns() - discs(position)
}

/// Whether `mv` ends the game with a win for the side that plays it.
pub(crate) fn is_win(position: &AnyPosition, mv: Move) -> bool {
    after(position, mv).outcome() == Some(Outcome::Win(position.side_to_move()))
}

pub(crate) fn wins_at_once(position: &AnyPosition) -> bool {
    position.legal_moves().any(|mv| is_win(position, mv))
}

pub(crate) fn is_corner(game: Game, mv: Move) -> bool {
    let last = game.rows() - 1;
    [mv.index() & 7, mv.index() >> 3]
        .iter()
        .all(|&at| at == 0 || at == last)
}

/// Whether the move neither ends the game nor loses at once.
pub(crate) fn is_quiet(position: &AnyPosition, mv: Move) -> bool {
    let next = after(position, mv);
    next.outcome().is_none() && !wins_at_once(&next)
}

/// In random order.
pub(crate) fn quiet_moves(position: &AnyPosition, rng: &mut Rng) -> Vec<Move> {
    let mut moves: Vec<_> = (position.legal_moves())
        .filter(|&mv| is_quiet(position, mv))
        .collect();
    rng.shuffle(&mut moves);
    moves
}

/// The more central of two quiet Connect Four moves.
pub(crate) fn central_move(position: &AnyPosition, rng: &mut Rng) -> Option<Move> {
    let two = quiet_moves(position, rng).into_iter().take(2);
    two.min_by_key(|mv| mv.index().abs_diff(3))
}

/// With chance `care`, the Othello move that leaves the fewest replies, with a
/// liking for corners. Otherwise any move.
pub(crate) fn othello_move(position: &AnyPosition, care: f32, rng: &mut Rng) -> Move {
    let worth = |mv: Move| if is_corner(position.game(), mv) { 4 } else { 1 };
    let mut moves: Vec<_> = position.legal_moves().collect();
    rng.shuffle(&mut moves);
    if rng.f32() < care {
        let replies = |mv| after(position, mv).legal_moves().map(worth).sum::<i32>();
        moves.sort_by_cached_key(|&mv| replies(mv) - worth(mv));
    }
    moves[0]
}

/// As the solver gives it with [`Goal::Outcome`].
pub(crate) fn result_of(aim: Aim) -> i8 {
    (aim == Aim::Win).into()
}

/// The solver, with its errors ruled out by the callers.
pub(crate) struct Oracle(pub(crate) Solver);

impl Oracle {
    pub(crate) fn new() -> Self {
        Self(Solver::new().memory(128 << 20))
    }

    pub(crate) fn score(&mut self, position: &AnyPosition, goal: Goal) -> i8 {
        (self.0.solve(position, goal, |_| ControlFlow::Continue(()))).expect("the game goes on")
    }

    pub(crate) fn score_move(&mut self, position: &AnyPosition, mv: Move, goal: Goal) -> i8 {
        let score = (self.0).score_move(position, mv, goal, |_| ControlFlow::Continue(()));
        score.expect("the move is legal")
    }

    pub(crate) fn reaches(&mut self, position: &AnyPosition, mv: Move, aim: Aim) -> bool {
        self.score_move(position, mv, Goal::Outcome) >= result_of(aim)
    }

    pub(crate) fn scores(&mut self, position: &AnyPosition, goal: Goal) -> Vec<(Move, i8)> {
        let scores = self
            .0
            .score_moves(position, goal, |_| ControlFlow::Continue(()));
        scores.expect("the game goes on")
    }
}
