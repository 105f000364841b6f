//! Connect Four as the finisher sees it, with X as the attacker.

use boardbox_rom::{Table, table};
use boardbox_rules::Connect4;

use super::{
    lines::{count, half_built},
    rack::{COLUMN_BITS, Cells, Rack, for_each_disc},
};
use crate::strategy::{Outlook, ProofTree};

const MIDDLE_FIRST: Table<7> = table!([3, 2, 4, 1, 5, 0, 6]);

/// The merit of a disc in each cell, from the bottom row up.
#[rustfmt::skip]
const CELL_MERITS: Table<42> = table!([
    14, 12, 19, 14, 19, 12, 14,
    12, 11, 10,  7, 10, 11, 12,
    16, 13, 18, 15, 18, 13, 16,
    12, 13,  0, 19,  0, 13, 12,
    14, 12, 17, 20, 17, 12, 14,
    16, 12, 13, 12, 13, 12, 16,
]);

impl ProofTree for Rack {
    type Position = Connect4;
    /// Bit 0 is the leftmost column.
    type Moves = u8;
    type Undo = Cells;

    const BLANK: Self = Self::EMPTY;
    const BLANK_PLY: (u8, Cells) = (0, [0; _]);

    const BUDGET: u16 = 28_000;
    const PLAY_WORK: u8 = 3;

    #[inline(never)]
    #[cfg_attr(target_arch = "avr", optimize(size))]
    fn set_up(&mut self, position: &Connect4) {
        for_each_disc(position, |side, column| self.drop(side, column));
    }

    fn moves(&self) -> u8 {
        let options = self.options();
        match options.wins {
            0 => options.safe(),
            wins => wins,
        }
    }

    fn take_first(moves: &mut u8) -> Option<u8> {
        for place in 0..7 {
            let column = MIDDLE_FIRST.get(place);
            let bit = COLUMN_BITS.get(column.into());
            if *moves & bit != 0 {
                *moves ^= bit;
                return Some(column);
            }
        }
        None
    }

    fn glance(&mut self, column: u8) -> (Outlook, u8) {
        let (cell, threats) = (self.next_cell(column), self.movers_threats());
        self.drop(0, column);
        let judged = self.judge(cell, COLUMN_BITS.get(column.into()));
        self.lift(column, threats);
        judged
    }

    fn play(&mut self, column: u8, threats: &mut Cells) {
        *threats = self.movers_threats();
        self.drop(self.mover(), column);
    }

    fn undo(&mut self, column: u8, threats: &Cells) {
        self.lift(column, *threats);
    }
}

impl Rack {
    /// X has just taken `cell`, in the column with this `bit`.
    fn judge(&self, cell: u8, bit: u8) -> (Outlook, u8) {
        let (options, mut work) = (self.options(), 3);
        if self.won || options.safe() == 0 {
            return (Outlook::Won, work);
        }
        // A high merit means that the win is likely to be quick to prove, and not that
        // the position is good. The weights were found by trial.
        let mut merit = i16::from(CELL_MERITS.get(cell.into()));
        let mut columns = self.odd_threats();
        while columns != 0 {
            (merit, work) = (merit + 28, work + 2);
            if self.wins_by_following(columns & columns.wrapping_neg()) {
                return (Outlook::Won, work);
            }
            columns &= columns - 1;
        }
        let [x, o] = &self.sides;
        merit += 19 * i16::from(options.blocks != 0) - 4 * i16::from(count(options.safe()));
        merit += 12 * i16::from(count(options.traps & !bit));
        merit += 7 * i16::from(half_built(&x.discs, &o.discs));
        merit -= 4 * i16::from(half_built(&o.discs, &x.discs));
        (Outlook::Open { merit }, work + 3)
    }
}

#[cfg(test)]
mod tests {
    use boardbox_rules::{Outcome, Side};

    use super::*;
    use crate::{connect4::glance_check::long_games_from_a_glance, strategy::Aim};

    #[test]
    fn a_win_at_a_glance_stays_one_after_every_reply() {
        let is_met = |outcome| outcome == Outcome::Win(Side::X);
        let long_games = long_games_from_a_glance::<Rack>(Side::X, Aim::Win, is_met);
        assert!(long_games > 1000, "{long_games}");
    }
}
