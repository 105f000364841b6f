//! The HD44780's two memories, the address counter that they share, and the window on the text.

const TEXT_LENGTH: usize = 80;
const PATTERNS_LENGTH: u8 = 64;
const ROW_LENGTH: u8 = 40;
const SECOND_ROW: u8 = 0x40;
const COLUMNS: usize = 16;

pub struct Memory {
    /// The datasheet's DDRAM: one line of 80 characters, or two of 40.
    text: [u8; TEXT_LENGTH],
    /// Its CGRAM: the dots of eight custom characters.
    patterns: [u8; PATTERNS_LENGTH as usize],
    pub address: u8,
    /// The address points into the patterns.
    pub in_patterns: bool,
    pub two_lines: bool,
    /// How far the text is shifted to the left.
    shift: usize,
}

impl Memory {
    pub fn blank() -> Self {
        Self {
            text: [b' '; _],
            patterns: [0; _],
            address: 0,
            in_patterns: false,
            two_lines: false,
            shift: 0,
        }
    }

    pub fn clear(&mut self) {
        self.text.fill(b' ');
    }

    pub fn go_home(&mut self) {
        (self.address, self.in_patterns, self.shift) = (0, false, 0);
    }

    /// The byte at the address. There is none between two lines, or past the last.
    pub fn byte(&mut self) -> Option<&mut u8> {
        if self.in_patterns {
            return self.patterns.get_mut(usize::from(self.address));
        }
        let (row, column) = (self.address / SECOND_ROW, self.address % SECOND_ROW);
        let index = match self.two_lines {
            true => (column < ROW_LENGTH).then_some(row * ROW_LENGTH + column)?,
            false => self.address,
        };
        self.text.get_mut(usize::from(index))
    }

    pub fn move_cursor(&mut self, right: bool) {
        let last = match (self.in_patterns, self.two_lines) {
            (true, _) => PATTERNS_LENGTH - 1,
            (false, true) => SECOND_ROW + ROW_LENGTH - 1,
            (false, false) => TEXT_LENGTH as u8 - 1,
        };
        let has_gap = self.two_lines && !self.in_patterns;
        self.address = match (self.address, right) {
            (address, true) if has_gap && address == ROW_LENGTH - 1 => SECOND_ROW,
            (SECOND_ROW, false) if has_gap => ROW_LENGTH - 1,
            (address, true) if address == last => 0,
            (0, false) => last,
            (address, true) => (address + 1) % 0x80,
            (address, false) => address - 1,
        };
    }

    /// Both lines move together, each in a ring of its own (HD44780U, "Cursor or Display Shift").
    pub fn shift_text(&mut self, right: bool) {
        self.shift = (self.shift + if right { TEXT_LENGTH - 1 } else { 1 }) % TEXT_LENGTH;
    }

    /// The characters behind one row of the glass.
    pub fn row(&self, row: usize) -> [u8; COLUMNS] {
        let length = TEXT_LENGTH / if self.two_lines { 2 } else { 1 };
        match self.text.chunks(length).nth(row) {
            Some(line) => std::array::from_fn(|column| line[(column + self.shift) % length]),
            None => [b' '; _],
        }
    }
}
