//! The opening books: scores that the search found once, and that would take it too long again.
//!
//! The example `openings` makes them.

mod file;

use std::sync::LazyLock;

use boardbox_rules::{AnyPosition, Game, Position};

use crate::{connect4, othello};
pub use file::encode;

/// A position's key and its score for the side to move.
pub type Entry = (u64, i8);

static CONNECT4: LazyLock<Vec<Entry>> =
    LazyLock::new(|| file::decode(Game::Connect4, include_bytes!("../../books/connect4.bin")));
static OTHELLO6: LazyLock<Vec<Entry>> =
    LazyLock::new(|| file::decode(Game::Othello6, include_bytes!("../../books/othello6.bin")));

/// The most discs that a position in the game's book has; `None` if there is no book.
pub const fn most_discs(game: Game) -> Option<u8> {
    match game {
        Game::Connect4 => Some(9),
        Game::Othello6 => Some(9),
        Game::TicTacToe | Game::Othello8 => None,
    }
}

/// The same number for a position and its mirror images, and another for every other position.
/// `None` beyond the book.
pub fn key(position: &AnyPosition) -> Option<u64> {
    let side = position.side_to_move();
    let discs = position.count(side) + position.count(side.other());
    if discs > most_discs(position.game())? || position.outcome().is_some() {
        return None;
    }
    Some(match position.game() {
        Game::Connect4 => connect4::book_key(position),
        _ => othello::book_key(position),
    })
}

pub(crate) fn score(position: &AnyPosition) -> Option<i8> {
    let key = key(position)?;
    let book = match position.game() {
        Game::Connect4 => &CONNECT4,
        _ => &OTHELLO6,
    };
    let index = book.binary_search_by_key(&key, |&(key, _)| key).ok()?;
    Some(book[index].1)
}
