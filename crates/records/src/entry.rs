//! One game of a file, with its place there.

use boardbox_rules::{AnyPosition, Position};

use crate::{Damage, Transcript};

/// What one line of a file gave, or one record of several lines.
pub struct Entry {
    /// Counted from 1. In a record, that of the damage, or else of the last move.
    pub line: usize,
    /// The game, or why there is none. `None` for a line that is not meant to hold one.
    pub transcript: Option<Result<Transcript, Damage>>,
    /// Doubts that the person should hear of.
    pub notes: Vec<String>,
}

impl Entry {
    /// Plays a record's moves, each of which comes with its line. `line` is the record's first.
    pub(crate) fn of_moves(start: AnyPosition, moves: &[(usize, &str)], line: usize) -> Self {
        let written: Vec<&str> = moves.iter().map(|&(_, text)| text).collect();
        let transcript = Transcript::play_from(start, &written);
        let is_damaged = |count: &usize| Transcript::play_from(start, &written[..*count]).is_err();
        let count = (1..moves.len()).find(is_damaged).unwrap_or(moves.len());
        Self::of_game(
            moves[..count].last().map_or(line, |last| last.0),
            transcript,
        )
    }

    /// Says so if the game stops before its end.
    pub fn unfinished(&self) -> Option<String> {
        let whole = self.transcript.as_ref()?.as_ref().ok()?;
        let count = whole.move_count();
        let goes_on = count > 0 && whole.position().outcome().is_none();
        goes_on.then(|| format!("the game is unfinished: it stops after move {count}"))
    }

    /// The game, as far as it could be read.
    pub fn so_far(&self) -> Option<&Transcript> {
        match self.transcript.as_ref()? {
            Ok(whole) => Some(whole),
            Err(damage) => damage.so_far.as_deref(),
        }
    }

    pub fn damage(&self) -> Option<&Damage> {
        self.transcript.as_ref()?.as_ref().err()
    }

    pub(crate) fn of_game(line: usize, transcript: Result<Transcript, Damage>) -> Self {
        Self {
            line,
            transcript: Some(transcript),
            notes: Vec::new(),
        }
    }

    /// Marks a game whose moves are all legal, but whose record is not in order after them.
    pub(crate) fn damaged(self, line: usize, cause: &str) -> Self {
        let Some(Ok(so_far)) = self.transcript else {
            return self;
        };
        let cause = format!("move {}: {cause}", so_far.move_count() + 1);
        Self::of_game(line, Err(Damage::after(so_far, cause)))
    }
}
