//! The HD44780 controller, from its strobed nibbles on.

use super::memory::Memory;
use crate::bench::Wires;
use crate::time::{MICRO, MILLI, Nanos};

const POWER_UP: Nanos = 40 * MILLI;
/// The datasheet's times, which are for the usual clock.
const INSTRUCTION: Nanos = 37 * MICRO;
const CLEAR_OR_HOME: Nanos = 1520 * MICRO;
const USUAL_KILOHERTZ: u64 = 270;
const SLOWEST_KILOHERTZ: u64 = 190;
/// The waits after the first two steps of "initializing by instruction".
const FIRST_WAITS: [Nanos; 2] = [4100 * MICRO, 100 * MICRO];
const BUSY_FLAG: u8 = 0x80;

pub struct Hd44780 {
    memory: Memory,
    /// What a read of data gives. Setting the address loads it, and a write does not
    /// (HD44780U, "Read Data from CG or DDRAM").
    data_register: u8,
    advances_right: bool,
    /// Each character shifts the text, so that the cursor seems to stand still.
    scrolls: bool,
    display_on: bool,
    four_bits: bool,
    /// In four-bit mode, the high nibble that waits for its other half.
    first_nibble: Option<u8>,
    busy_until: Nanos,
    /// The same for the slowest part. The busy flag follows this.
    slowest_busy_until: Nanos,
    /// How many instructions it has taken since power-up, as far as that matters.
    taken: usize,
}

impl Hd44780 {
    pub fn powered_at(now: Nanos) -> Self {
        Self {
            memory: Memory::blank(),
            data_register: b' ',
            advances_right: true,
            scrolls: false,
            display_on: false,
            four_bits: false,
            first_nibble: None,
            busy_until: now + POWER_UP,
            slowest_busy_until: now + POWER_UP,
            taken: 0,
        }
    }

    pub fn rows(&self) -> Vec<String> {
        // The usual character set has other signs in place of backslash and tilde.
        let character = |byte: u8| match byte {
            _ if !self.display_on => ' ',
            b' '..=b'}' if byte != b'\\' => char::from(byte),
            _ => '?',
        };
        let text = |row| self.memory.row(row).into_iter().map(character).collect();
        vec![text(0), text(1)]
    }

    /// What it puts on the top four data lines while RW and E are high.
    pub fn read(&self, is_data: bool, now: Nanos) -> u8 {
        let byte = match is_data {
            true => self.data_register,
            false if now < self.slowest_busy_until => BUSY_FLAG | self.memory.address,
            false => self.memory.address,
        };
        match self.first_nibble {
            None => byte & 0xF0,
            Some(_) => byte << 4,
        }
    }

    /// E has fallen with RW high. In four-bit mode a read, too, counts as a nibble.
    pub fn read_strobe(&mut self, is_data: bool, now: Nanos) {
        if self.four_bits {
            self.first_nibble = self.first_nibble.xor(Some(0));
        }
        if is_data && self.first_nibble.is_none() && now >= self.busy_until {
            self.memory.move_cursor(self.advances_right);
            self.load_data_register();
        }
    }

    /// E has fallen with RW low, and `nibble` on the top four data lines.
    pub fn write_strobe(&mut self, nibble: u8, is_data: bool, wires: &mut Wires) {
        if wires.now() < self.busy_until {
            return wires.violation(match self.taken {
                0 => "the LCD is written to within 40 ms of power-up",
                _ => "the LCD is written to while it is busy",
            });
        }
        if wires.now() < self.slowest_busy_until {
            wires.warning(
                "the LCD is written to so soon that a slow one would lose characters. \
                 The usual cause is a wait of less than 3 ms after clear() or home()",
            );
        }
        let byte = match (self.four_bits, self.first_nibble.take()) {
            // The four lines that are not wired are pulled up inside.
            (false, _) => nibble | 0x0F,
            (true, Some(first)) => first | nibble >> 4,
            (true, None) => return self.first_nibble = Some(nibble),
        };
        let time = match is_data {
            true => self.write(byte, wires),
            false => self.obey(byte, wires),
        };
        let at_least = *FIRST_WAITS.get(self.taken).unwrap_or(&0);
        let slowest = time * USUAL_KILOHERTZ / SLOWEST_KILOHERTZ;
        self.busy_until = wires.now() + time.max(at_least);
        self.slowest_busy_until = wires.now() + slowest.max(at_least);
        self.taken += 1;
    }

    fn write(&mut self, byte: u8, wires: &mut Wires) -> Nanos {
        let address = self.memory.address;
        match self.memory.byte() {
            Some(place) => *place = byte,
            None => wires.violation(format!("the LCD has no address {address:#04x}")),
        }
        self.data_register = byte;
        self.memory.move_cursor(self.advances_right);
        if !self.memory.in_patterns {
            wires.trace(|| format!("LCD: {:?} at {address:#04x}", char::from(byte)));
            if self.scrolls {
                self.memory.shift_text(!self.advances_right);
            }
        }
        INSTRUCTION
    }

    fn load_data_register(&mut self) {
        self.data_register = self.memory.byte().map_or(b' ', |byte| *byte);
    }

    fn set_address(&mut self, address: u8, in_patterns: bool) {
        (self.memory.address, self.memory.in_patterns) = (address, in_patterns);
        self.load_data_register();
    }

    /// Returns the time that the instruction takes.
    fn obey(&mut self, instruction: u8, wires: &mut Wires) -> Nanos {
        wires.trace(|| format!("LCD: instruction {instruction:#04x}"));
        let has = |bit: u8| instruction >> bit & 1 == 1;
        match instruction {
            0x80.. => self.set_address(instruction - 0x80, false),
            0x40.. => self.set_address(instruction - 0x40, true),
            0x20.. => (self.four_bits, self.memory.two_lines) = (!has(4), has(3)),
            0x18.. => self.memory.shift_text(has(2)),
            0x10.. => {
                self.memory.move_cursor(has(2));
                self.load_data_register();
            }
            0x08.. => self.display_on = has(2),
            0x04.. => (self.advances_right, self.scrolls) = (has(1), has(0)),
            0x00 => {}
            _ => {
                if instruction == 0x01 {
                    self.memory.clear();
                    self.advances_right = true;
                }
                self.memory.go_home();
                return CLEAR_OR_HOME;
            }
        }
        INSTRUCTION
    }
}
