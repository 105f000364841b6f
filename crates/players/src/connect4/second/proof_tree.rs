//! Connect Four as the finisher sees it, with O as the attacker.

use boardbox_rom::{Table, table};
use boardbox_rules::Connect4;

use super::follow_up::Following;
use crate::{
    connect4::{
        lines::{count, half_built},
        rack::{COLUMN_BITS, Cells, FULL_ROW, Options, ROWS, Rack, SideCells},
    },
    strategy::{Aim, Outlook, ProofTree},
};

/// The merit of a disc in each cell, from the bottom row up.
#[rustfmt::skip]
const CELL_MERITS: Table<42> = table!([
    23, 41,  0,  7,  0, 41, 23,
     7,  4, 19, 51, 19,  4,  7,
    35, 69, 23, 34, 23, 69, 35,
    18, 22, 23, 26, 23, 22, 18,
    23, 18,  9, 42,  9, 18, 23,
    22,  9,  9, 17,  9,  9, 22,
]);

pub(crate) struct SecondRack {
    rack: Rack,
    aim: Aim,
}

impl ProofTree for SecondRack {
    type Position = Connect4;
    type Moves = u8;
    type Undo = Cells;

    const BLANK: Self = Self {
        rack: Rack::EMPTY,
        aim: Aim::Win,
    };
    const BLANK_PLY: (u8, Cells) = Rack::BLANK_PLY;

    /// With more, the book is smaller, but the Mega's ordinary search has too little time left.
    const BUDGET: u16 = 8_000;
    const PLAY_WORK: u8 = Rack::PLAY_WORK;

    fn set_up(&mut self, position: &Connect4) {
        self.rack.set_up(position);
    }

    fn aim_at(&mut self, aim: Aim) {
        self.aim = aim;
    }

    fn moves(&self) -> u8 {
        self.rack.moves()
    }

    fn take_first(moves: &mut u8) -> Option<u8> {
        Rack::take_first(moves)
    }

    fn glance(&mut self, column: u8) -> (Outlook, u8) {
        let (cell, threats) = (self.rack.next_cell(column), self.rack.movers_threats());
        self.rack.drop(1, column);
        let judged = self.judge(cell, COLUMN_BITS.get(column.into()));
        self.rack.lift(column, threats);
        judged
    }

    fn play(&mut self, column: u8, threats: &mut Cells) {
        self.rack.play(column, threats);
    }

    fn undo(&mut self, column: u8, threats: &Cells) {
        self.rack.undo(column, threats);
    }
}

impl SecondRack {
    /// O has just taken `cell`, in the column with this `bit`.
    fn judge(&self, cell: u8, bit: u8) -> (Outlook, u8) {
        let options = self.rack.options();
        if self.rack.won || options.legal != 0 && options.safe() == 0 {
            return (Outlook::Won, 3);
        }
        let following = self.rack.following();
        if following.lines_for_x == 0 && (following.gives_o_a_line || self.aim == Aim::Draw) {
            return (Outlook::Won, 5);
        }
        if options.legal == 0 {
            return (Outlook::NotWon, 5);
        }
        let merit = i16::from(CELL_MERITS.get(cell.into())) + self.merit(&options, &following, bit);
        (Outlook::Open { merit }, 9)
    }

    /// How quick the proof is likely to be. The weights were found by trial.
    fn merit(&self, options: &Options, following: &Following, bit: u8) -> i16 {
        let (rack, size) = (&self.rack, |columns| i16::from(count(columns)));
        let [x, o] = &rack.sides;
        let ((x_odd, x_even), (o_odd, o_even)) = (self.threats(x, o), self.threats(o, x));
        let odd_heights = (0..ROWS).fold(0, |odd, row| odd ^ rack.filled[row]);

        let mut merit = -13 * i16::from(options.blocks != 0) - 23 * size(options.safe());
        merit += 38 * size(options.traps & bit) + 20 * size(options.traps & !bit);
        merit += 18 * i16::from(half_built(&o.discs, &x.discs));
        merit -= 10 * i16::from(half_built(&x.discs, &o.discs));
        merit += 38 * i16::from(following.gives_o_a_line) - 28 * i16::from(following.lines_for_x);
        merit += 60 * size(o_odd) + 42 * size(o_even) - 13 * size(x_odd) + 4 * size(x_even);
        merit - 6 * size(odd_heights)
    }

    /// The columns in which a side has a threat for later in row 3 or 5, and in row 2, 4 or 6.
    /// One just above a threat of the other side's does not count.
    #[inline(never)]
    fn threats(&self, own: &SideCells, other: &SideCells) -> (u8, u8) {
        let above = |row: usize| {
            own.threats[row + 1] & !(self.rack.filled[row] | other.threats[row]) & FULL_ROW
        };
        (above(1) | above(3), above(0) | above(2) | above(4))
    }
}

#[cfg(test)]
mod tests {
    use boardbox_rules::{Outcome, Side};

    use super::*;
    use crate::connect4::glance_check::long_games_from_a_glance;

    #[test]
    fn a_win_at_a_glance_stays_one_after_every_reply() {
        let is_met = |outcome| outcome == Outcome::Win(Side::O);
        let long_games = long_games_from_a_glance::<SecondRack>(Side::O, Aim::Win, is_met);
        assert!(long_games > 1000, "{long_games}");
    }

    #[test]
    fn a_draw_at_a_glance_stays_one_after_every_reply() {
        let is_met = |outcome| outcome != Outcome::Win(Side::X);
        let long_games = long_games_from_a_glance::<SecondRack>(Side::O, Aim::Draw, is_met);
        assert!(long_games > 1000, "{long_games}");
    }
}
