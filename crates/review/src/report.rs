//! What the scores say about a game: its mistakes, and the move that lost.

use boardbox_rules::{AnyPosition, Game, Move, Position, Side};

use crate::turn::{Known, Turn};

/// Estimates that differ by fewer discs than this tell nothing.
const ESTIMATE_NOISE: i16 = 6;

/// A move with its score, and the best move with its own. Both are for the side that moved.
#[derive(Clone, Copy)]
pub struct Judged {
    pub before: AnyPosition,
    pub played: Move,
    pub score: i8,
    pub best: Move,
    pub best_score: i8,
    /// False for estimates.
    pub exact: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mistake {
    /// It turned a win or a draw into a loss.
    Blunder,
    /// It turned a win into a draw.
    MissedWin,
    /// It kept the result, but gave much away.
    Slip,
}

pub struct Report {
    /// One for each move but the passes; `None` until it has been looked at.
    pub moves: Vec<Option<Judged>>,
    pub end: AnyPosition,
}

impl Report {
    pub(crate) fn new(turns: &[Turn], end: AnyPosition) -> Self {
        let mut moves: Vec<Option<Judged>> = Vec::new();
        for turn in turns.iter().rev() {
            moves.push(Judged::new(turn, moves.last().copied().flatten()));
        }
        moves.reverse();
        Self { moves, end }
    }

    /// The side that has lost or, if the game is unfinished, would lose with best play.
    pub fn loser(&self) -> Option<Side> {
        let last = (*self.moves.last()?)?;
        let side = last.side();
        (last.score != 0).then(|| if last.score < 0 { side } else { side.other() })
    }

    /// The index of the loser's last move from a position that was not lost.
    pub fn losing_move(&self) -> Option<usize> {
        let loser = self.loser()?;
        // It is not known until all later moves are.
        let mut from_the_end = self.moves.iter().rev().map_while(|judged| *judged);
        let later = from_the_end.position(|it| it.side() == loser && it.best_score >= 0)?;
        Some(self.moves.len() - 1 - later)
    }

    pub fn mistake(&self, index: usize) -> Option<Mistake> {
        if self.losing_move() == Some(index) {
            return Some(Mistake::Blunder);
        }
        let judged = self.moves[index]?;
        let given_away = i16::from(judged.best_score) - i16::from(judged.score);
        let much = match judged.before.game() {
            Game::TicTacToe => 2,
            Game::Connect4 => 5,
            Game::Othello6 | Game::Othello8 => 10,
        };
        match (judged.best_score, judged.score) {
            _ if !judged.exact && given_away < ESTIMATE_NOISE => None,
            (0.., ..0) => Some(Mistake::Blunder),
            (1.., 0) => Some(Mistake::MissedWin),
            _ => (given_away >= much).then_some(Mistake::Slip),
        }
    }
}

impl Judged {
    fn new(turn: &Turn, next: Option<Judged>) -> Option<Self> {
        let side = turn.before.side_to_move();
        let (score, (best, best_score), exact) = match turn.known {
            Known::Nothing => return None,
            Known::Scores { played, best } => (played, best, true),
            Known::Estimates { played, other } => {
                // What the game went on to show is a better guess than any made before the move.
                let score = next.map_or(played, |next| next.best_score_for(side));
                let better = other.filter(|&(_, other_score)| other_score > score);
                (score, better.unwrap_or((turn.played, score)), false)
            }
        };
        Some(Self {
            before: turn.before,
            played: turn.played,
            score,
            best,
            best_score,
            exact,
        })
    }

    pub fn side(&self) -> Side {
        self.before.side_to_move()
    }

    /// What the position before this move is worth to `side`.
    pub fn best_score_for(&self, side: Side) -> i8 {
        if side == self.side() {
            self.best_score
        } else {
            -self.best_score
        }
    }
}
