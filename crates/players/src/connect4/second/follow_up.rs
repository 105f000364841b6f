//! A draw or a win for O that needs no search (Victor Allis's "claimeven").
//!
//! With X to move, O can answer every disc on top of it, and so claim rows 2, 4 and 6.
//! A column whose lowest free cell is in such a row has it left over. The number of
//! those is even, so when X takes one, O takes another.
//!
//! If all the other cells together give X no line, O cannot lose.
//! If the claimed cells also give O a line, it wins.

use crate::connect4::{
    lines::{count, rising, upright},
    rack::{Cells, FULL_ROW, ROWS, Rack},
};

/// What can come of O's following X to the end of the game.
#[derive(Default)]
pub(super) struct Following {
    /// How many lines X may complete before O has one.
    pub(super) lines_for_x: u8,
    pub(super) gives_o_a_line: bool,
}

impl Rack {
    #[inline(never)]
    pub(super) fn following(&self) -> Following {
        let [x, o] = &self.sides;
        let (mut for_x, mut for_o): (Cells, Cells) = ([0; _], [0; _]);
        self.share_out(o, x, 0, |row, left, claimed| {
            (for_x[row], for_o[row]) = (left, o.discs[row] | claimed & FULL_ROW);
        });
        let mut following = Following {
            lines_for_x: count(upright(&for_x)),
            gives_o_a_line: false,
        };
        following.add(&for_x, &for_o, ROWS, |cells, row| [cells[row]; 4]);
        following.add(&for_x, &for_o, ROWS - 3, rising);
        following.add(&for_x, &for_o, ROWS - 3, |cells, row| {
            let [a, b, c, d] = rising(cells, row);
            [d, c, b, a]
        });
        following
    }
}

impl Following {
    /// Adds the lines of one direction. `slope` gives the rows of their cells, from left to right.
    #[inline(always)]
    fn add(
        &mut self,
        for_x: &Cells,
        for_o: &Cells,
        rows: usize,
        slope: impl Fn(&Cells, usize) -> [u8; 4],
    ) {
        // Shifted against each other, the four cells of a line share one bit.
        let lines = |[a, b, c, d]: [u8; 4]| a & (b & (c & d >> 1) >> 1) >> 1;
        let mut os_lines = 0;
        for row in 0..rows {
            // A line of X's comes too late if O has one straight below it.
            self.lines_for_x += count(lines(slope(for_x, row)) & !os_lines);
            os_lines |= lines(slope(for_o, row));
        }
        self.gives_o_a_line |= os_lines != 0;
    }
}
