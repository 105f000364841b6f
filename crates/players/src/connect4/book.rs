//! X's book: a tree of O's replies, each with X's answer, in one byte.
//!
//! ```text
//! bits 7 to 5   the column of O's reply; 7 for the first byte, which has none
//! bits 4 to 2   the column of X's answer
//! bit 1         the next byte goes on from here
//! bit 0         another reply follows, after everything that goes on from here
//! ```
//!
//! A position that several lines reach is stored once, and so is a position and
//! its mirror image. No position is written out: the reader plays through the
//! tree, along the moves whose discs it finds on the rack.

use boardbox_rom::{FarTable, far_table};
use boardbox_rules::{Connect4, Move, Position, Side};

use super::{rack::CELLS, replay::Replay};
use crate::strategy::Lookup;

const BOOK: FarTable = far_table!("books/connect4.bin");

pub const NO_REPLY: u8 = 7;
const GOES_ON: u8 = 2;
const HAS_SIBLING: u8 = 1;

const BYTES_PER_STEP: u8 = 16;

/// One byte of the book.
#[cfg(not(target_pointer_width = "16"))]
pub fn entry(reply: u8, answer: u8, goes_on: bool, has_sibling: bool) -> u8 {
    reply << 5 | answer << 2 | (GOES_ON * u8::from(goes_on)) | (HAS_SIBLING * u8::from(has_sibling))
}

/// Reads the book twice, the second time in a mirror.
pub(crate) struct Reader {
    next: u16,
    /// The entries that lead to the next one.
    line: [u8; CELLS as usize / 2],
    depth: u8,
    /// How many of them fit the rack.
    fitting: u8,
    replay: Replay,
}

impl Lookup<Connect4> for Reader {
    const START: Self = Self {
        next: 0,
        line: [0; _],
        depth: 0,
        fitting: 0,
        replay: Replay::EMPTY,
    };

    fn step(&mut self, position: &Connect4) -> Option<Option<Move>> {
        for _ in 0..BYTES_PER_STEP {
            let entry = BOOK.get(self.next.into());
            self.next += 1;
            if self.fitting == self.depth {
                let (reply, answer) = (entry >> 5, entry >> 2 & 7);
                let reply_fits = self.replay.drop(position, reply, Side::O) || reply == NO_REPLY;
                if reply_fits && self.depth == position.count(Side::X) {
                    return Some(Some(Move::from_index(self.replay.column(answer))));
                }
                if self.replay.drop(position, answer, Side::X) && reply_fits {
                    self.fitting += 1;
                } else {
                    self.replay.lift(entry);
                }
            }
            if !self.go_past(entry) {
                if self.replay.mirrored {
                    return Some(None);
                }
                (self.next, self.replay.mirrored) = (0, true);
            }
        }
        None
    }
}

impl Reader {
    /// Makes `line` lead to the entry after this one. Returns whether there is one.
    fn go_past(&mut self, mut entry: u8) -> bool {
        if let Some(last) = self.line.get_mut(usize::from(self.depth))
            && entry & GOES_ON != 0
        {
            (*last, self.depth) = (entry, self.depth + 1);
            return true;
        }
        loop {
            if self.fitting > self.depth {
                self.fitting -= 1;
                self.replay.lift(entry);
            }
            if entry & HAS_SIBLING != 0 {
                return true;
            }
            let Some(&parent) = self.line.get(usize::from(self.depth.wrapping_sub(1))) else {
                return false;
            };
            (entry, self.depth) = (parent, self.depth - 1);
        }
    }
}
