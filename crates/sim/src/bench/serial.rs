//! The serial line, and the terminal at its other end.

use std::collections::VecDeque;

use super::Bench;
use crate::lines::LONGEST_LINE;
use crate::time::{Nanos, SECOND};

/// A UART samples each bit in its middle, which allows the two clocks about this much.
const BAUD_TOLERANCE_PERCENT: u32 = 3;

pub struct SerialLine {
    baud: u32,
    /// Typed bytes, each with the time at which its stop bit reaches the chip.
    incoming: VecDeque<(Nanos, u8)>,
    transcript: String,
    /// The line that the machine is printing.
    line: String,
    /// The first bytes of a letter in UTF-8.
    unfinished_letter: Vec<u8>,
    printed_at: Option<Nanos>,
}

impl SerialLine {
    pub(super) fn new(baud: u32) -> Self {
        Self {
            baud,
            incoming: VecDeque::new(),
            transcript: String::new(),
            line: String::new(),
            unfinished_letter: Vec::new(),
            printed_at: None,
        }
    }

    pub fn baud(&self) -> u32 {
        self.baud
    }

    /// For a terminal that changes its speed, as an uploader does.
    #[doc(hidden)]
    pub fn set_baud(&mut self, baud: u32) {
        self.baud = baud;
    }

    /// The time for a start bit, eight data bits and a stop bit.
    pub fn byte_time(&self) -> Nanos {
        10 * SECOND / Nanos::from(self.baud)
    }

    /// When the next typed byte reaches the chip.
    pub fn next_arrival(&self) -> Option<Nanos> {
        self.incoming.front().map(|&(time, _)| time)
    }

    /// How many typed bytes the chip has not taken yet.
    pub fn bytes_on_the_way(&self) -> usize {
        self.incoming.len()
    }

    /// When the last byte came from the chip.
    pub fn printed_at(&self) -> Option<Nanos> {
        self.printed_at
    }

    /// All that the machine has printed, without carriage returns.
    pub fn transcript(&self) -> &str {
        &self.transcript
    }

    /// Takes the transcript, so that a long run does not fill the memory.
    pub fn take_transcript(&mut self) -> String {
        std::mem::take(&mut self.transcript)
    }
}

impl Bench {
    /// Sends bytes to the chip, back to back, after any that are still on their way.
    pub fn type_bytes(&mut self, bytes: &[u8]) {
        let last = self.serial.incoming.back().map_or(0, |&(time, _)| time);
        let mut time = last.max(self.now());
        for &byte in bytes {
            time += self.serial.byte_time();
            self.serial.incoming.push_back((time, byte));
        }
        self.each_part(|part, _| part.typed(bytes));
    }

    /// The next typed byte, once it has arrived. Keeping or losing it is up to the chip.
    pub fn serial_receive(&mut self) -> Option<u8> {
        let now = self.now();
        self.serial
            .incoming
            .pop_front_if(|&mut (time, _)| time <= now)
            .map(|(_, byte)| byte)
    }

    /// A byte from the chip, at the speed that its UART really runs at. USB has none.
    pub fn serial_transmit(&mut self, byte: u8, baud: Option<u32>) {
        let expected = self.serial.baud;
        if let Some(baud) = baud
            && baud.abs_diff(expected) * 100 > expected * BAUD_TOLERANCE_PERCENT
        {
            return self
                .wires
                .violation(format!("serial runs at {baud} baud, not {expected}"));
        }
        self.serial.printed_at = Some(self.now());
        let mut bytes = std::mem::take(&mut self.serial.unfinished_letter);
        bytes.push(byte);
        let needs_more = str::from_utf8(&bytes).is_err_and(|error| error.error_len().is_none());
        if !needs_more {
            (String::from_utf8_lossy(&bytes).chars()).for_each(|letter| self.print(letter));
            bytes.clear();
        }
        self.serial.unfinished_letter = bytes;
    }

    fn print(&mut self, letter: char) {
        if letter == '\r' {
            return;
        }
        self.serial.transcript.push(letter);
        if letter == '\n' {
            let line = std::mem::take(&mut self.serial.line);
            self.each_part(|part, wires| part.printed(&line, wires));
        } else if self.serial.line.len() < LONGEST_LINE {
            self.serial.line.push(letter);
        }
    }
}
