//! Plays a book's moves beside a position, to see whether they can lead to it.

use boardbox_rules::{Connect4, Position, Side};

use super::rack::{COLUMNS, ROWS};

pub(super) struct Replay {
    pub(super) mirrored: bool,
    /// How many discs the moves have put in each of the book's columns.
    heights: [u8; 8],
}

impl Replay {
    pub(super) const EMPTY: Self = Self {
        mirrored: false,
        heights: [0; _],
    };

    /// Where a column of the book is on the rack.
    pub(super) fn column(&self, column: u8) -> u8 {
        match self.mirrored {
            true => (COLUMNS - 1).wrapping_sub(column),
            false => column,
        }
    }

    /// Adds a disc to a column of the book. Returns whether the rack has that disc.
    #[inline(never)]
    pub(super) fn drop(&mut self, position: &Connect4, column: u8, side: Side) -> bool {
        let height = &mut self.heights[usize::from(column & 7)];
        *height += 1;
        let row = (ROWS as u8).wrapping_sub(*height);
        position.at(self.column(column), row) == Some(side)
    }

    /// Takes both of an entry's moves back.
    #[inline(never)]
    pub(super) fn lift(&mut self, entry: u8) {
        self.heights[usize::from(entry >> 5)] -= 1;
        self.heights[usize::from(entry >> 2 & 7)] -= 1;
    }
}
