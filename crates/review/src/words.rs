//! Scores and mistakes, as people say them.

use boardbox_rules::{AnyPosition, Game, Move, Position, Side, move_name};

use crate::{Judged, Mistake, Report, discs};

/// What a move with this score does for the side that makes it in `before`: `wins in 7`, `draws`
/// or, in Othello, `+4`. The 7 counts the winner's moves, this one included.
pub fn score_in_words(before: &AnyPosition, score: i8) -> String {
    let (side, size) = (before.side_to_move(), score.unsigned_abs());
    let winner = if score > 0 { side } else { side.other() };
    let moves_left = match before.game() {
        Game::Othello6 | Game::Othello8 if score == 0 => return "0".into(),
        Game::Othello6 | Game::Othello8 => return format!("{score:+}"),
        _ if score == 0 => return "draws".into(),
        Game::TicTacToe => (10 - size - discs(before)).div_ceil(2),
        Game::Connect4 => 22 - size - before.count(winner),
    };
    match (score > 0, moves_left) {
        (true, 1) => "wins".into(),
        (true, _) => format!("wins in {moves_left}"),
        (false, _) => format!("loses in {moves_left}"),
    }
}

impl Mistake {
    pub fn name(self) -> &'static str {
        match self {
            Self::Blunder => "blunder",
            Self::MissedWin => "missed win",
            Self::Slip => "slip",
        }
    }

    /// As in chess.
    pub fn mark(self) -> &'static str {
        match self {
            Self::Blunder => "??",
            Self::MissedWin => "?",
            Self::Slip => "?!",
        }
    }
}

impl Judged {
    /// As [`score_in_words`], and an estimate says that it is one.
    pub fn in_words(&self, score: i8) -> String {
        let about = if self.exact { "" } else { "about " };
        format!("{about}{}", score_in_words(&self.before, score))
    }

    /// As `column 4 wins in 7`.
    pub fn describe(&self, mv: Move, score: i8) -> String {
        let game = self.before.game();
        let (name, words) = (move_name(game, mv), self.in_words(score));
        match game {
            Game::TicTacToe => format!("cell {name} {words}"),
            Game::Connect4 => format!("column {name} {words}"),
            Game::Othello6 | Game::Othello8 => format!("{name} gives {words}"),
        }
    }

    /// The move, and a better one if there is any.
    pub fn comparison(&self) -> String {
        let played = self.describe(self.played, self.score);
        if self.best == self.played {
            return played;
        }
        format!(
            "{played}, but {}",
            self.describe(self.best, self.best_score)
        )
    }
}

impl Report {
    /// Where the game was lost, in a sentence; `None` while that is not known.
    pub fn verdict(&self, name_of: impl Fn(Side) -> String) -> Option<String> {
        if let Some(index) = self.losing_move() {
            let judged = self.moves[index]?;
            let (name, number) = (name_of(judged.side()), index + 1);
            let lost = self.end.outcome().map_or("went wrong", |_| "lost the game");
            let (doubt, why) = (doubt(judged.exact), judged.comparison());
            return Some(format!("{name} {doubt}{lost} at move {number}: {why}."));
        }
        let moves: Vec<Judged> = self.moves.iter().copied().collect::<Option<_>>()?;
        let any_doubt = doubt(moves.iter().all(|judged| judged.exact));
        let misses_a_win = |&at: &usize| moves[at].best_score > 0 && self.mistake(at).is_some();
        Some(match (self.loser(), (0..moves.len()).rfind(misses_a_win)) {
            _ if moves.is_empty() => "There are no moves to review.".into(),
            (Some(loser), _) => {
                format!(
                    "{} {any_doubt}never had a move that would save the game.",
                    name_of(loser)
                )
            }
            (None, Some(index)) => {
                let (judged, number) = (moves[index], index + 1);
                let (name, doubt) = (name_of(judged.side()), doubt(judged.exact));
                format!(
                    "{name} {doubt}missed a win at move {number}: {}.",
                    judged.comparison()
                )
            }
            (None, None) => format!("There was {any_doubt}no win for either side."),
        })
    }
}

fn doubt(is_exact: bool) -> &'static str {
    if is_exact { "" } else { "probably " }
}
