//! A program for an AVR, read from a `.hex` or `.elf` file.

mod elf;
mod hex;
mod startup;

use anyhow::{Result, ensure};
use boardbox_boards::{BoardSpec, Mcu};

pub use hex::Flash;
use startup::Listing;
pub(crate) use startup::{Announcement, jump_target};

/// In bytes. Most of a large ELF file is for a debugger.
pub const LARGEST_FILE: usize = 8 << 20;
/// Of any board, AVR or not.
const LARGEST_FLASH: usize = 4 << 20;
const BLANK: u8 = 0xFF;
const NOT_FOR_AVR: &str = "it was built for another kind of chip than an Uno's, Nano's or Mega's";

/// Errors start with "it", for the caller to put the file's name in front.
#[derive(Clone)]
pub struct Image {
    bytes: Vec<u8>,
    chip: Option<Mcu>,
    end_of_statics: Option<u16>,
    announcement: Option<Announcement>,
    pub(crate) panic_handler: Option<u32>,
}

impl Image {
    /// Reads an ELF file, or Intel HEX in UTF-8.
    pub fn parse(file: &[u8]) -> Result<Self, String> {
        if !file.starts_with(elf::MAGIC) {
            return Self::from_hex(&String::from_utf8_lossy(file));
        }
        in_words(check_size(file).and_then(|()| {
            let (flash, panic_handler) = elf::read(file)?;
            Self::of(flash, panic_handler)
        }))
    }

    pub fn from_hex(text: &str) -> Result<Self, String> {
        in_words(check_size(text.as_bytes()).and_then(|()| {
            let mut flash = Flash::read(text)?;
            ensure!(!is_for_arm(&flash.bytes), NOT_FOR_AVR);
            flash.leave_out_bootloader();
            flash.check_whole(Listing::of(&flash.bytes).announcement().is_some())?;
            Self::of(flash.bytes, None)
        }))
    }

    fn of(mut bytes: Vec<u8>, panic_handler: Option<u32>) -> Result<Self> {
        let listing = Listing::of(&bytes);
        let used = bytes.iter().rposition(|&byte| byte != BLANK);
        let last = used.ok_or_else(|| anyhow::anyhow!("it holds no program"))?;
        bytes.truncate(last + 1);
        ensure!(
            listing.starts_with_an_instruction(),
            "it has no AVR program at address 0. It may be a bootloader, or for another chip"
        );
        let chip = listing.ram_end().map(chip_with_ram_end);
        ensure!(
            chip != Some(None),
            "it was built for another AVR, such as a Leonardo's. Choose an Uno, Nano or Mega 2560"
        );
        Ok(Self {
            bytes,
            chip: chip.flatten(),
            end_of_statics: listing.end_of_statics(),
            announcement: listing.announcement(),
            panic_handler,
        })
    }

    /// As they lie in the flash.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    #[expect(clippy::len_without_is_empty, reason = "no image is empty")]
    pub fn len(&self) -> usize {
        self.bytes.len()
    }

    /// The chip that it was built for. A program without the usual start-up code does not say.
    pub fn chip(&self) -> Option<Mcu> {
        self.chip
    }

    /// Whether it is our own firmware, and no sketch.
    pub fn is_boardbox(&self) -> bool {
        self.announcement.is_some()
    }

    /// The first free address in RAM behind its variables.
    pub fn end_of_statics(&self) -> Option<u16> {
        self.end_of_statics
    }

    pub(crate) fn announcement(&self) -> Option<Announcement> {
        self.announcement
    }

    pub fn check_fits(&self, board: &BoardSpec) -> Result<(), String> {
        let (title, own) = (board.title, board.chip.title());
        if board.chip.avr().is_none() {
            return Err(format!(
                "images run only on an Uno, Nano or Mega, and the {title} has no AVR"
            ));
        }
        if let Some(chip) = self.chip.filter(|&chip| chip != board.chip) {
            let chip = chip.title();
            return Err(format!(
                "the image was built for an {chip}, but the {title} has an {own}"
            ));
        }
        let (size, room) = (self.len(), board.room);
        if size > room {
            return Err(format!(
                "the image is too large: it has {size} bytes, and the {title} has room for {room}"
            ));
        }
        Ok(())
    }
}

fn in_words(image: Result<Image>) -> Result<Image, String> {
    image.map_err(|error| format!("{error:#}"))
}

fn check_size(file: &[u8]) -> Result<()> {
    let limit = LARGEST_FILE >> 20;
    ensure!(
        file.len() <= LARGEST_FILE,
        "it is too large: the limit is {limit} MiB"
    );
    Ok(())
}

fn chip_with_ram_end(ram_end: u16) -> Option<Mcu> {
    let mut chips = boardbox_boards::ALL.iter().map(|board| board.chip);
    chips.find(|chip| chip.avr().is_some_and(|avr| avr.ram_end == ram_end))
}

/// A Cortex-M's image starts with an address in its RAM, and then an odd one in its flash.
fn is_for_arm(flash: &[u8]) -> bool {
    matches!(*flash, [_, _, 0..0x10, 0x20, reset, _, _, 0, ..] if reset % 2 == 1)
}
