//! The person at the table. When they confirm something that the robot asked
//! for, they have really done it: slid the free carriage to column 1 before
//! `home` or `ok`, and emptied the rack before a new game.
//!
//! Those words may mean anything to another sketch, so then they keep their hands off.

use crate::console::Line;

#[derive(Default)]
pub struct Attendant {
    /// They confirm without doing anything.
    pub careless: bool,
    /// There is an end stop, so they leave the carriage alone unless they type `home`.
    pub trusts_end_stop: bool,
    /// The robot has greeted them as our firmware does.
    knows_the_robot: bool,
    /// The start of the line that is being typed.
    typing: Vec<u8>,
    /// `home` or `ok` was typed, and the robot has not yet taken hold of the carriage.
    vouches_for_carriage: bool,
    /// `ok` was typed, so a new game starts with their word that the rack is empty.
    said_ok: bool,
    /// A game began without that word, as after a reset. They empty the rack before `home`.
    owes_empty_rack: bool,
}

impl Attendant {
    pub fn hear_typing(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            match byte {
                b'\r' | b'\n' => self.typing.clear(),
                b' ' | b'\t' => {}
                0x08 | 0x7F => drop(self.typing.pop()),
                _ if self.typing.len() < 256 => self.typing.push(byte.to_ascii_lowercase()),
                _ => {}
            }
            // Without a line ending, the word is simply the last thing typed.
            let typed = |word: &[u8]| self.typing.ends_with(word);
            self.said_ok |= typed(b"ok");
            self.vouches_for_carriage |= typed(b"home") || typed(b"ok") && !self.trusts_end_stop;
            // A jog takes hold of the carriage wherever it is.
            self.vouches_for_carriage &= !typed(b"jog");
        }
    }

    /// The button *drop* stands for `ok` and for `home`.
    pub fn press_drop(&mut self) {
        self.said_ok = true;
        self.vouches_for_carriage |= !self.trusts_end_stop;
    }

    /// Whether the carriage is at column 1 by their hand as the coils take hold.
    pub fn takes_carriage_home(&mut self) -> bool {
        std::mem::take(&mut self.vouches_for_carriage) && self.helps()
    }

    /// Reads a line from the robot. True if it shows that they have emptied the rack.
    pub fn empties_rack_on(&mut self, line: &str) -> bool {
        let has_emptied = match Line::parse(line) {
            Some(Line::Greeting { .. }) => {
                self.knows_the_robot = true;
                false
            }
            Some(Line::New(_)) => {
                let said_ok = std::mem::take(&mut self.said_ok);
                self.owes_empty_rack = !said_ok;
                said_ok
            }
            Some(Line::Ready) => std::mem::take(&mut self.owes_empty_rack),
            Some(Line::Move(..)) => {
                (self.said_ok, self.owes_empty_rack) = (false, false);
                false
            }
            _ => false,
        };
        has_emptied && self.helps()
    }

    fn helps(&self) -> bool {
        self.knows_the_robot && !self.careless
    }
}
