//! Tells from an image's contents which board and machine it was made for.

use std::fs::File;
use std::io::{Read, Write};
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use boardbox_avr::Flash;
use boardbox_boards::{BoardSpec, Mcu, Storage};
use boardbox_sim::circuit::{Build, Circuit};
use boardbox_sim::circuits;
use tempfile::NamedTempFile;

use super::{binary, hex};

/// The largest flash of any board.
const LARGEST: usize = 4 << 20;

pub(super) struct Image {
    path: PathBuf,
    chip: Mcu,
    /// As they will lie in the flash.
    bytes: Vec<u8>,
    /// The text of a `.hex` that avrdude would misread as it was saved: it passes over
    /// a line that starts with a byte-order mark, for one.
    tidied: Option<String>,
}

impl Image {
    pub fn read(path: &Path) -> Result<Self> {
        let mut file = Vec::new();
        File::open(path)
            .and_then(|opened| opened.take(LARGEST as u64 + 1).read_to_end(&mut file))
            .with_context(|| format!("cannot read {}", path.display()))?;
        Self::identify(path, file).with_context(|| format!("cannot flash {}", path.display()))
    }

    fn identify(path: &Path, file: Vec<u8>) -> Result<Self> {
        ensure!(file.len() <= LARGEST, "it is larger than any board's flash");
        let text = hex::plain_text(&file);
        let is_as_saved =
            |text: &String| (file.iter().filter(|&&it| it != b'\r')).eq(text.as_bytes());
        let tidied = text.clone().filter(|text| !is_as_saved(text));
        let (chip, bytes) = match (text, &file[..]) {
            (Some(text), _) => {
                let flash = Flash::read(&text)?;
                flash.check_whole(circuits::ALL.iter().any(|it| names(&flash.bytes, it)))?;
                (flash.chip(), flash.bytes)
            }
            (None, [0x7F, b'E', b'L', b'F', ..]) => {
                bail!("it is an ELF file; use the .hex or .bin beside it")
            }
            (None, [binary::ESP_MAGIC, ..]) => (Some(binary::esp_chip(&file)?), file),
            (None, _) => (binary::arm_chip(&file)?, file),
        };
        Ok(Self {
            path: path.into(),
            chip: chip.context("it is not an image for any of the boards")?,
            bytes,
            tidied,
        })
    }

    pub fn needs_tidying(&self) -> bool {
        self.tidied.is_some()
    }

    /// A path for the uploader, and the tidy copy that it leads to, if one is needed.
    pub fn file(&self) -> Result<(PathBuf, Option<NamedTempFile>)> {
        let Some(text) = &self.tidied else {
            return Ok((path::absolute(&self.path)?, None));
        };
        let mut copy = NamedTempFile::with_suffix(".hex")?;
        copy.write_all(text.as_bytes())?;
        Ok((copy.path().into(), Some(copy)))
    }

    pub fn len(&self) -> usize {
        self.bytes.len()
    }

    /// Whether it is so long that it runs over the flash in which a machine saves.
    pub fn reaches_the_settings(&self, board: &BoardSpec) -> bool {
        let end = board.upload.offset() + self.len();
        matches!(board.chip.storage(), Storage::Flash { address, .. } if end > address)
    }

    /// Whether it was made for this board's chip.
    pub fn runs_on(&self, board: &BoardSpec) -> bool {
        board.chip == self.chip
    }

    /// Refuses an image for another board or machine.
    pub fn check(&self, build: &Build) -> Result<()> {
        let (path, circuit, board) = (self.path.display(), build.circuit, build.board);
        if !self.runs_on(board) {
            let mut boards = boardbox_boards::ALL.iter().filter(|it| self.runs_on(it));
            let made_for = boards.next().map_or("", |it| it.runs_images_of);
            bail!("{path} was made for the {made_for}, not the {board}");
        }
        if !names(&self.bytes, circuit)
            && let Some(other) = circuits::ALL.iter().find(|it| names(&self.bytes, it))
        {
            let (made_for, machine) = (other.machine, circuit.machine);
            bail!("{path} was made for {made_for}, whose wiring is not that of {machine}");
        }
        let (size, room) = (self.len(), board.room);
        ensure!(
            size <= room,
            "{path} has {size} bytes, and the {board} has room for {room}"
        );
        Ok(())
    }
}

/// Each of our images has its machine's name in it, for `version`.
fn names(image: &[u8], circuit: &Circuit) -> bool {
    contains(image, circuit.machine.as_bytes())
}

fn contains(bytes: &[u8], wanted: &[u8]) -> bool {
    bytes.windows(wanted.len()).any(|window| window == wanted)
}
