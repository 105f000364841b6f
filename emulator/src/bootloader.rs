//! Arduino's own bootloaders, from the package that holds them.

use std::path::Path;
use std::{env, fs};

use boardbox_avr::{Avr, Core};
use boardbox_sim::bench::SharedBench;
use ihex::Record;

use crate::Simavr;

const DEBIAN_FOLDER: &str = "/usr/share/arduino/hardware/arduino/avr/bootloaders";

/// A chip as it is sold on a board: it holds only a bootloader, to which every reset leads.
/// `file` is in the folder that `BOARDBOX_BOOTLOADERS` names, or else in Debian's.
pub fn with_bootloader(file: &str, bench: SharedBench) -> Result<Avr<Simavr>, String> {
    let folder = env::var_os("BOARDBOX_BOOTLOADERS").unwrap_or(DEBIAN_FOLDER.into());
    let path = Path::new(&folder).join(file);
    let in_file = |cause: &dyn ToString| format!("{}: {}", path.display(), cause.to_string());
    let text = fs::read_to_string(&path).map_err(|error| in_file(&error))?;
    let (mut base, mut start, mut code) = (0, None, Vec::new());
    for record in ihex::Reader::new(&text) {
        match record.map_err(|error| in_file(&error))? {
            Record::ExtendedSegmentAddress(segment) => base = usize::from(segment) << 4,
            // Apart from its code, Optiboot has only a version number, which it never reads.
            Record::Data { offset, value } => {
                let address = base + usize::from(offset);
                if address == *start.get_or_insert(address) + code.len() {
                    code.extend(value);
                }
            }
            _ => {}
        }
    }
    let start = start.ok_or_else(|| in_file(&"it holds no code"))?;
    let mut chip = Avr::<Simavr>::for_bootloader(start as u32, bench)?;
    // Debian's build of Optiboot runs 20 bytes past the end of the flash.
    // Lower down it would be in the way of a full image, so it gets room behind the end.
    if start + code.len() > chip.core().flash().len() {
        chip.core().double_flash();
    }
    chip.load(start, &code)?;
    Ok(chip)
}
