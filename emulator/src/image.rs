//! A firmware image, read from its ELF file.

use std::collections::HashMap;
use std::error::Error;
use std::path::{Path, PathBuf};

use boardbox_sim::circuit::Build;
use elf::abi::PT_LOAD;
use elf::{ElfBytes, endian::LittleEndian};

pub struct Image {
    pub entry: u32,
    pub segments: Vec<Segment>,
    symbols: HashMap<String, u32>,
    file: Vec<u8>,
}

/// Bytes that an uploader writes to the chip.
pub struct Segment {
    /// Where they are stored.
    pub load_address: u32,
    /// Where the program uses them. Start-up code copies the two apart.
    pub run_address: u32,
    pub bytes: Vec<u8>,
}

impl Image {
    /// Where `cargo xtask firmware` leaves the ELF file.
    pub fn path(build: &Build) -> PathBuf {
        crate::checkout().join(format!("target/firmware/{}.elf", build.image_name()))
    }

    pub fn read(path: &Path) -> Result<Self, String> {
        let shown = path.display();
        let file = std::fs::read(path).map_err(|error| {
            format!("cannot read {shown}: {error}; `cargo xtask firmware` builds it")
        })?;
        Self::parse(&file).map_err(|error| format!("{shown} is not an image: {error}"))
    }

    fn parse(file: &[u8]) -> Result<Self, Box<dyn Error>> {
        let elf = ElfBytes::<LittleEndian>::minimal_parse(file)?;
        let mut segments = Vec::new();
        for header in elf.segments().ok_or("it has no segments")? {
            if header.p_type == PT_LOAD && header.p_filesz > 0 {
                segments.push(Segment {
                    load_address: header.p_paddr.try_into()?,
                    run_address: header.p_vaddr.try_into()?,
                    bytes: elf.segment_data(&header)?.to_vec(),
                });
            }
        }
        let (table, names) = elf.symbol_table()?.ok_or("it has no symbols")?;
        let mut symbols = HashMap::new();
        for symbol in table.iter().filter(|symbol| !symbol.is_undefined()) {
            let name = names.get(symbol.st_name as usize)?;
            symbols.insert(name.to_owned(), symbol.st_value as u32);
        }
        Ok(Self {
            entry: elf.ehdr.e_entry.try_into()?,
            segments,
            symbols,
            file: file.into(),
        })
    }

    pub fn for_avr(&self) -> Result<boardbox_avr::Image, String> {
        boardbox_avr::Image::parse(&self.file)
    }

    /// A symbol's value, as the linker gives it: with the Thumb bit, or AVR's offset for RAM.
    pub fn symbol(&self, name: &str) -> Result<u32, String> {
        let address = self.symbols.get(name).copied();
        address.ok_or_else(|| format!("the image has no symbol {name}"))
    }

    pub fn symbols(&self) -> impl Iterator<Item = (&str, u32)> {
        (self.symbols.iter()).map(|(name, &address)| (name.as_str(), address))
    }
}
