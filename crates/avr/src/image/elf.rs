//! Reads an AVR's image from an ELF file.

use anyhow::{Context, Result, ensure};
use elf::ElfBytes;
use elf::abi::{EM_AVR, PT_LOAD};
use elf::endian::AnyEndian;

use super::{LARGEST_FLASH, NOT_FOR_AVR};

pub const MAGIC: &[u8] = b"\x7FELF";
/// From here on the linker's addresses stand for RAM, EEPROM and fuses, which no upload writes.
const END_OF_FLASH: u64 = 0x80_0000;
const DAMAGED: &str = "it is a damaged ELF file; build it again";

/// The flash, and where our firmware's panic handler is in it.
pub fn read(file: &[u8]) -> Result<(Vec<u8>, Option<u32>)> {
    let elf = (ElfBytes::<AnyEndian>::minimal_parse(file).ok()).context(DAMAGED)?;
    ensure!(elf.ehdr.e_machine == EM_AVR, NOT_FOR_AVR);
    let mut flash = Vec::new();
    for header in elf.segments().context("it has not been linked")? {
        if header.p_type == PT_LOAD && header.p_filesz > 0 && header.p_paddr < END_OF_FLASH {
            let bytes = elf.segment_data(&header).ok().context(DAMAGED)?;
            let (start, end) = (
                header.p_paddr as usize,
                header.p_paddr as usize + bytes.len(),
            );
            ensure!(end <= LARGEST_FLASH, "it is larger than any board's flash");
            flash.resize(flash.len().max(end), 0xFF);
            flash[start..end].copy_from_slice(bytes);
        }
    }
    let panic_handler = elf
        .symbol_table()
        .ok()
        .flatten()
        .and_then(|(table, names)| {
            let name = |index: u32| names.get(index as usize).ok();
            (table.iter()).find(|symbol| name(symbol.st_name) == Some("boardbox_panic"))
        });
    Ok((flash, panic_handler.map(|symbol| symbol.st_value as u32)))
}
