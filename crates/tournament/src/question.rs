//! What an opponent's code is told of a game. `entry.py`, in the page's folder, reads it as JSON.

use boardbox_rules::{AnyPosition, Position, Side};
use serde::Serialize;

#[derive(Serialize)]
pub struct Question {
    game: &'static str,
    /// The rows from the top.
    cells: Vec<String>,
    side: char,
    /// For the code's random numbers in this move.
    seed: u32,
}

impl Question {
    pub fn new(position: &AnyPosition, seed: u32) -> Self {
        let game = position.game();
        let letter = |side| if side == Side::X { 'x' } else { 'o' };
        let mark = |column, row| position.at(column, row).map_or('.', letter);
        let row = |row| (0..game.columns()).map(|it| mark(it, row)).collect();
        Self {
            game: game.name(),
            cells: (0..game.rows()).map(row).collect(),
            side: letter(position.side_to_move()),
            seed,
        }
    }
}
