//! Runs the real firmware images against the simulator's part models.
//!
//! Each chip implements [`Chip`]: the AVRs in `boardbox-avr`, and the others here.
//! This crate is for tests only.

mod arm;
mod bootloader;
pub mod cpu;
mod esp32c3;
mod image;
mod second_opinion;
mod simavr;

use std::path::Path;

use boardbox_avr::Avr;
use boardbox_boards::Mcu;
use boardbox_sim::bench::SharedBench;
use boardbox_sim::chip::Chip;
use boardbox_sim::circuit::Build;
use boardbox_sim::{Error, Options, Simulation};
pub use bootloader::with_bootloader;
pub use image::{Image, Segment};
pub use second_opinion::{compare, side_by_side};
pub use simavr::Simavr;

/// Powers up a machine's image, with blank storage, and lets it settle.
pub fn start(build: &'static Build) -> Result<Simulation, Error> {
    let image = Image::read(&Image::path(build))?;
    let options = Options {
        chip: Some(Box::new(|bench| chip(&image, bench))),
        ..Options::default()
    };
    let mut simulation = Simulation::start(build, options)?;
    simulation.settle()?;
    Ok(simulation)
}

/// The chip of the bench's board, with this image in it.
pub fn chip(image: &Image, bench: SharedBench) -> Result<Box<dyn Chip>, String> {
    let board = bench.borrow().wires.board();
    Ok(match board.chip {
        Mcu::Atmega328p | Mcu::Atmega2560 => Box::new(<Avr>::new(&image.for_avr()?, bench)?),
        Mcu::Esp32c3 => Box::new(esp32c3::Esp32c3::new(image, bench)?),
        Mcu::Samd21 => Box::new(arm::ArmChip::<arm::Samd21>::new(image, bench)?),
        Mcu::Tm4c123 => Box::new(arm::ArmChip::<arm::Tiva>::new(image, bench)?),
    })
}

/// The top folder of the project.
pub fn checkout() -> &'static Path {
    let emulator = Path::new(env!("CARGO_MANIFEST_DIR"));
    emulator.parent().expect("the emulator is in a folder")
}
