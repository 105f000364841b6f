//! A position together with its mirror images, which share one entry in a book.

use boardbox_players::proving::othello_book;
use boardbox_rules::{AnyPosition, Game, Move, Position};

use crate::games::after;

/// The canonical key: the same for all images of a position, and different for any other.
pub(crate) type Key = u128;

#[derive(Clone)]
pub(crate) struct Symmetries(Vec<AnyPosition>);

impl Symmetries {
    pub(crate) fn start(game: Game) -> Self {
        let count = match game {
            Game::Connect4 => 2,
            _ => othello_book::IMAGES,
        };
        Self(vec![AnyPosition::start(game); count.into()])
    }

    /// The image in which moves are named.
    pub(crate) fn first(&self) -> &AnyPosition {
        &self.0[0]
    }

    pub(crate) fn all(&self) -> &[AnyPosition] {
        &self.0
    }

    /// What `mv` is in another image.
    pub(crate) fn move_in(&self, image: u8, mv: Move) -> Move {
        Move::from_index(match self.first().game() {
            Game::Connect4 if image == 1 => 6 - mv.index(),
            Game::Othello6 if mv != Move::PASS => othello_book::image_of(mv.index(), image),
            _ => mv.index(),
        })
    }

    pub(crate) fn after(&self, mv: Move) -> Self {
        let play = |(image, position)| after(position, self.move_in(image, mv));
        Self((0..).zip(&self.0).map(play).collect())
    }

    /// The unfinished games after each legal move.
    pub(crate) fn successors(&self) -> impl Iterator<Item = (Move, Self)> {
        let all = self.first().legal_moves().map(|mv| (mv, self.after(mv)));
        all.filter(|(_, next)| next.first().outcome().is_none())
    }

    pub(crate) fn key(&self) -> Key {
        let key = |position: &AnyPosition| {
            let game = position.game();
            let mut key = position.side_to_move() as Key;
            for row in 0..game.rows() {
                for column in 0..game.columns() {
                    key = 3 * key + position.at(column, row).map_or(0, |side| 1 + side as Key);
                }
            }
            key
        };
        self.0.iter().map(key).min().unwrap_or_default()
    }
}
