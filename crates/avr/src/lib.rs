//! Runs any image for an ATmega328P or ATmega2560 on a machine's circuit, timed to the cycle.
//!
//! [`Cpu`] runs the instructions and [`Peripherals`] are the rest of the chip. [`Avr`] joins the
//! two, and stands in the simulator where the PC build would. `docs/emulators.md` says what is
//! modelled.
//!
//! This crate serves the project's own programs, and changes with them.

#![doc(hidden)]
#![forbid(unsafe_code)]

mod chip;
mod clock;
mod cpu;
mod firmware;
mod image;
mod model;
mod peripherals;
mod sketch;

use boardbox_sim::circuit::Build;
use boardbox_sim::{Error, Options, Simulation};

pub use chip::Avr;
pub use clock::Cycle;
pub use cpu::{Core, Cpu, Instruction, State};
pub use image::{Flash, Image, LARGEST_FILE};
pub use model::Model;
pub use peripherals::Peripherals;

/// Powers up an image in a machine's circuit, with blank storage, and lets no time pass.
pub fn start(build: &'static Build, image: &Image) -> Result<Simulation, Error> {
    start_on::<Cpu>(build, image)
}

/// As [`start`], with a choice of CPU.
pub fn start_on<C: Core + 'static>(
    build: &'static Build,
    image: &Image,
) -> Result<Simulation, Error> {
    let options = Options {
        chip: Some(Box::new(|bench| Ok(Box::new(Avr::<C>::new(image, bench)?)))),
        ..Options::default()
    };
    Simulation::start(build, options)
}
