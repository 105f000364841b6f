//! O's book: a tree of X's moves, each with O's answer.
//!
//! An entry begins with one byte:
//!
//! ```text
//! bits 7 to 5   the column of X's move
//! bits 4 to 2   the column of O's answer
//! bit 1         the answer does not lose
//! bit 0         the answer wins
//! ```
//!
//! Then comes the size of all the entries that go on from it, and then those. The size has
//! seven bits a byte, the highest first, and the top bit says that another byte follows.
//! The book is too large to be read whole, as X's is, and the sizes let the reader skip branches.
//!
//! A position is stored once, as in X's book, and the reader finds it in the same way.

use boardbox_rom::{FarTable, far_table};
use boardbox_rules::{Connect4, Move, Position, Side};

use crate::{
    connect4::{rack::CELLS, replay::Replay},
    search::WIN,
    strategy::Lookup,
};

const BOOK: FarTable = far_table!("books/connect4-second.bin");

const DOES_NOT_LOSE: u8 = 2;
const WINS: u8 = 1;
const MORE_FOLLOWS: u8 = 0x80;

const ENTRIES_PER_STEP: u8 = 4;

/// The bytes that an entry begins with. The `result` is 1, 0 or -1.
#[cfg(not(target_pointer_width = "16"))]
pub fn entry(reply: u8, answer: u8, result: i8, size: u32) -> impl Iterator<Item = u8> {
    let result = (DOES_NOT_LOSE * u8::from(result >= 0)) | (WINS * u8::from(result > 0));
    let higher = [size >> 14, size >> 7].into_iter().filter(|&it| it != 0);
    [reply << 5 | answer << 2 | result]
        .into_iter()
        .chain(higher.map(|bits| bits as u8 | MORE_FOLLOWS))
        .chain([size as u8 & !MORE_FOLLOWS])
}

/// How many entries the book has.
#[cfg(not(target_pointer_width = "16"))]
pub fn entry_count() -> usize {
    let mut reader = Reader::START;
    core::iter::from_fn(|| (reader.next < BOOK.len()).then(|| reader.read_entry())).count()
}

/// An entry that fits the rack, and where the entries that go on from it end.
#[derive(Clone, Copy)]
struct Branch {
    entry: u8,
    end: u32,
}

/// Reads the book twice, the second time in a mirror.
pub(crate) struct Reader {
    next: u32,
    /// The entries that lead to the next one.
    line: [Branch; CELLS as usize / 2],
    depth: u8,
    replay: Replay,
    found: u8,
}

impl Lookup<Connect4> for Reader {
    const START: Self = Self {
        next: 0,
        line: [Branch { entry: 0, end: 0 }; _],
        depth: 0,
        replay: Replay::EMPTY,
        found: 0,
    };

    fn step(&mut self, position: &Connect4) -> Option<Option<Move>> {
        for _ in 0..ENTRIES_PER_STEP {
            if self.next == BOOK.len() {
                if self.replay.mirrored {
                    return Some(None);
                }
                (*self, self.replay.mirrored) = (Self::START, true);
                continue;
            }
            self.leave_finished_branches();
            let branch @ Branch { entry, end } = self.read_entry();
            let (reply, answer) = (entry >> 5, entry >> 2 & 7);
            let reply_fits = self.replay.drop(position, reply, Side::X);
            if reply_fits && self.depth == position.count(Side::O) {
                self.found = entry;
                return Some(Some(Move::from_index(self.replay.column(answer))));
            }
            if self.replay.drop(position, answer, Side::O)
                && reply_fits
                && let Some(last) = self.line.get_mut(usize::from(self.depth))
            {
                (*last, self.depth) = (branch, self.depth + 1);
            } else {
                self.replay.lift(entry);
                self.next = end;
            }
        }
        None
    }

    fn score(&self) -> i16 {
        match (self.found & WINS, self.found & DOES_NOT_LOSE) {
            (0, 0) => -WIN,
            (0, _) => 0,
            _ => WIN,
        }
    }
}

impl Reader {
    fn read_byte(&mut self) -> u8 {
        self.next += 1;
        BOOK.get(self.next - 1)
    }

    fn read_entry(&mut self) -> Branch {
        let (entry, mut size) = (self.read_byte(), 0);
        loop {
            let byte = self.read_byte();
            size = size << 7 | u32::from(byte & !MORE_FOLLOWS);
            if byte & MORE_FOLLOWS == 0 {
                let end = self.next + size;
                return Branch { entry, end };
            }
        }
    }

    fn leave_finished_branches(&mut self) {
        while let Some(&last) = self.line.get(usize::from(self.depth.wrapping_sub(1)))
            && last.end == self.next
        {
            self.replay.lift(last.entry);
            self.depth -= 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use boardbox_rules::Game;

    use super::*;
    use crate::{connect4::glance_check::random_move, random::Random};

    /// The fuller the rack, the more branches fit it.
    #[test]
    fn a_look_up_reads_little_of_the_book() {
        let mut most_steps = 0;
        for seed in 0..5_000 {
            let (mut position, mut random) = (Connect4::start(Game::Connect4), Random(seed));
            position.play(Move::from_index(3)).unwrap();
            while position.outcome().is_none() {
                let mut reader = Reader::START;
                let steps = (1..).find(|_| reader.step(&position).is_some());
                most_steps = most_steps.max(steps.unwrap());
                position.play(random_move(&position, &mut random)).unwrap();
            }
        }
        assert!((50..500).contains(&most_steps), "{most_steps}");
    }
}
