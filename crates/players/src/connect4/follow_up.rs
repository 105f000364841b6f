//! A win for X that needs no search (after Victor Allis's "claimeven").
//!
//! Count the rows from 1 at the bottom, and let O be to move. X can answer every
//! disc on top of it, and so claim every second cell: rows 3 and 5 in one column
//! where it has a threat there, and rows 2, 4 and 6 in the others. A column whose
//! lowest free cell is such a cell has it left over. The number of those is
//! even, so when O takes one, X takes another.
//!
//! If all the other cells together give O no line, O must in the end play under the threat.

use super::{
    lines::{half_built, upright},
    rack::{Cells, FULL_ROW, ROWS, Rack, SideCells},
};

impl Rack {
    /// The columns in which X has a threat in row 3 or 5, with a free cell under it.
    pub(super) fn odd_threats(&self) -> u8 {
        let [x, o] = &self.sides;
        // One straight above a threat of O's is never reached.
        let in_row = |row: usize| x.threats[row] & !(self.filled[row - 1] | o.threats[row - 1]);
        // A line that runs off the right edge leaves a threat there.
        (in_row(2) | in_row(4)) & FULL_ROW
    }

    /// Whether X wins by following O, with the odd threat in the column that has this bit.
    #[inline(never)]
    pub(super) fn wins_by_following(&self, odd_column: u8) -> bool {
        let [x, o] = &self.sides;
        let (mut for_o, mut not_for_o): (Cells, Cells) = ([0; _], [0; _]);
        self.share_out(x, o, odd_column, |row, left, _| {
            (for_o[row], not_for_o[row]) = (left, !left);
        });
        upright(&for_o) == 0 && half_built(&for_o, &not_for_o) == 0
    }

    /// Calls `visit` with each row, all that the leader can come to have there, and the cells that
    /// the follower claims. Those are in the odd rows of `odd_column`, and in the even rows elsewhere.
    #[inline(always)]
    pub(super) fn share_out(
        &self,
        follower: &SideCells,
        leader: &SideCells,
        odd_column: u8,
        mut visit: impl FnMut(usize, u8, u8),
    ) {
        let (mut claimable, mut covered, mut open) = (odd_column, 0, FULL_ROW);
        for row in 0..ROWS {
            let (free, claimed) = (!self.filled[row], claimable & covered);
            // A claimed threat ends the game, so nothing above it is ever played.
            open &= !(claimed & follower.threats[row]);
            visit(row, leader.discs[row] | free & open & !claimed, claimed);
            (claimable, covered) = (!claimable, free);
        }
    }
}
