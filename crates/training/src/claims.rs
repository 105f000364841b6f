//! What level `best` is sure of, which `prove` shows.

use std::{collections::HashSet, fmt};

use anyhow::{Result, ensure};
use boardbox_players::{
    Board,
    proving::{Aim, book_move, plays_for_a_draw, second_book},
};
use boardbox_rules::{Game, Move, Outcome, Position, Side};

use crate::{
    games::{Line, boards},
    symmetries::Symmetries,
};

/// What O gets after each Connect Four opening but the middle one. Columns count from 1.
pub(crate) const SECOND_PLAYERS_AIMS: [(u8, Aim); 6] = [
    (1, Aim::Win),
    (2, Aim::Win),
    (3, Aim::Draw),
    (5, Aim::Draw),
    (6, Aim::Win),
    (7, Aim::Win),
];

pub(crate) struct Claim {
    pub(crate) side: Side,
    pub(crate) aim: Aim,
    pub(crate) boards: Vec<Board>,
    pub(crate) openings: Vec<Line>,
}

impl Claim {
    pub(crate) fn all_for(game: Game) -> Vec<Self> {
        let from_the_start = |side| Self {
            side,
            aim: Aim::Win,
            boards: boards(game).collect(),
            openings: vec![Line::start(game)],
        };
        let as_second = |aim| Self {
            side: Side::O,
            aim,
            boards: vec![Board::Mega, Board::Esp32c3],
            openings: (SECOND_PLAYERS_AIMS.iter().filter(|it| it.1 == aim))
                .map(|(column, _)| Line::start(game).then(Move::from_index(column - 1)))
                .collect(),
        };
        match game {
            Game::Connect4 => vec![
                from_the_start(Side::X),
                as_second(Aim::Win),
                as_second(Aim::Draw),
            ],
            _ => vec![from_the_start(Side::O)],
        }
    }

    pub(crate) fn is_machines_turn(&self, line: &Line) -> bool {
        !line.is_over() && line.position.side_to_move() == self.side
    }

    /// Fails if the machine has fallen short in this finished game.
    pub(crate) fn ensure_met(&self, line: &Line) -> Result<()> {
        let is_won_by = |side| line.position.outcome() == Some(Outcome::Win(side));
        match self.aim {
            Aim::Win => ensure!(is_won_by(self.side), "{line}: the machine has not won"),
            Aim::Draw => ensure!(
                !is_won_by(self.side.other()),
                "{line}: the machine has lost"
            ),
        }
        Ok(())
    }

    /// The book comes before the finisher's draw. So a game that was cut as a draw may
    /// go on from any entry that such a game can reach, and all of those need a proof too.
    pub(crate) fn first_lines(&self) -> Result<Vec<Line>> {
        let mut lines = self.openings.clone();
        if self.aim == Aim::Draw {
            let entries = second_players_book()?.into_iter();
            lines.extend(entries.filter(|line| plays_for_a_draw(&line.position)));
        }
        Ok(lines)
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let game = self.openings[0].position.game();
        let verb = match self.aim {
            Aim::Win => "wins",
            Aim::Draw => "draws or wins",
        };
        write!(f, "{game}: {:?} {verb} every line", self.side)?;
        let openings = Vec::from_iter(self.openings.iter().map(|line| &*line.transcript));
        if openings != [""] {
            write!(f, " after {}", openings.join(", "))?;
        }
        let boards = Vec::from_iter(self.boards.iter().map(|board| board.id()));
        write!(f, " on the {}", boards.join(", "))
    }
}

/// A line to every position in O's Connect Four book.
fn second_players_book() -> Result<Vec<Line>> {
    let (mut entries, mut seen, mut keys) = (Vec::new(), HashSet::new(), HashSet::new());
    let game = Game::Connect4;
    let mut answered = vec![(Line::start(game), Symmetries::start(game))];
    while let Some((line, symmetries)) = answered.pop() {
        for (reply, next) in symmetries.successors() {
            if seen.insert(*next.first())
                && let Some(answer) = book_move(next.first())
            {
                let line = line.then(reply);
                answered.push((line.then(answer), next.after(answer)));
                entries.push(line);
                keys.insert(next.key());
            }
        }
    }
    ensure!(
        keys.len() == second_book::entry_count(),
        "O's book has entries that its own moves do not lead to"
    );
    Ok(entries)
}
