//! Reads an AVR's image from Intel HEX, and sees that none of it is missing.

use std::ops::Range;

use anyhow::{Context, Result, bail, ensure};
use boardbox_boards::Mcu;
use ihex::Record;

use super::startup::Listing;
use super::{BLANK, LARGEST_FLASH, chip_with_ram_end};

/// The bytes on a full line, in our files and in the Arduino IDE's.
const LINE: usize = 16;

/// The flash as the file fills it.
pub struct Flash {
    pub bytes: Vec<u8>,
    /// What the file passes over.
    holes: Vec<Range<usize>>,
}

impl Flash {
    pub fn read(text: &str) -> Result<Self> {
        let (mut cells, mut base) = (Vec::new(), 0);
        let lines = text.split(['\r', '\n']);
        let lines = lines.map(|line| line.trim_start_matches('\u{feff}').trim());
        let mut records = lines.filter(|line| !line.is_empty()).peekable();
        let first = records.peek().context("it is empty")?;
        ensure!(
            first.starts_with(':'),
            "it is neither a .hex nor an .elf file. In the Arduino IDE, \
             \"Export compiled binary\" makes a .hex of a sketch"
        );
        for (number, record) in (1..).zip(records.map(Record::from_record_string)) {
            match record.with_context(|| format!("record {number} is damaged"))? {
                Record::Data { offset, value } => {
                    let start = base + usize::from(offset);
                    ensure!(
                        start < LARGEST_FLASH,
                        "it has data at {start:#x}, outside any flash"
                    );
                    cells.resize(cells.len().max(start + value.len()), None);
                    for (cell, byte) in cells[start..].iter_mut().zip(value) {
                        let is_new = cell.replace(byte).is_none_or(|old| old == byte);
                        ensure!(is_new, "record {number} is damaged: it overwrites another");
                    }
                }
                Record::ExtendedSegmentAddress(segment) => base = usize::from(segment) << 4,
                Record::ExtendedLinearAddress(upper) => base = usize::from(upper) << 16,
                Record::EndOfFile => return Ok(Self::of(&cells)),
                _ => {}
            }
        }
        bail!("its end is missing; fetch or build it again")
    }

    fn of(cells: &[Option<u8>]) -> Self {
        let (mut bytes, mut holes) = (Vec::new(), Vec::new());
        for run in cells.chunk_by(|one, next| one.is_some() == next.is_some()) {
            if run[0].is_none() {
                holes.push(bytes.len()..bytes.len() + run.len());
            }
            bytes.extend(run.iter().map(|cell| cell.unwrap_or(BLANK)));
        }
        Self { bytes, holes }
    }

    /// Our images have no holes. Another's may, so there only whole lines count as lost.
    pub fn check_whole(&self, is_ours: bool) -> Result<()> {
        let is_lost =
            |hole: &&Range<usize>| is_ours || (hole.start | hole.end).is_multiple_of(LINE);
        let tail = self.bytes.len()..Listing::of(&self.bytes).end_of_data().unwrap_or(0);
        let holes = self.holes.iter().filter(is_lost).cloned();
        match holes.chain([tail]).find(|it| !it.is_empty()) {
            Some(lost) => bail!(
                "it is damaged: {} bytes are missing at {:#x}; fetch or build it again",
                lost.len(),
                lost.start
            ),
            None => Ok(()),
        }
    }

    /// The chip that its start-up code was built for.
    pub fn chip(&self) -> Option<Mcu> {
        chip_with_ram_end(Listing::of(&self.bytes).ram_end()?)
    }

    /// The Arduino IDE exports a second file, with the bootloader behind the sketch and a gap.
    pub(super) fn leave_out_bootloader(&mut self) {
        let chip = self.chip();
        let boards = boardbox_boards::ALL
            .iter()
            .filter(|it| Some(it.chip) == chip);
        for start in boards.map(|board| board.room) {
            let is_blank = |range| {
                let bytes: &[u8] = self.bytes.get(range).unwrap_or_default();
                bytes.iter().all(|&byte| byte == BLANK)
            };
            if is_blank(start - 4 * LINE..start) && !is_blank(start..start + 2) {
                let hole = self.holes.iter().find(|hole| hole.end == start);
                let end = hole.map_or(start, |hole| hole.start);
                self.bytes.truncate(end);
                self.holes.retain(|hole| hole.start < end);
            }
        }
    }
}
