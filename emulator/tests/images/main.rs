//! Tests of every image, in its machine's circuit. `cargo xtask firmware` builds the images.

mod best;
mod cortex_m;
mod esp32c3_usb;
mod leds;
mod pins;
mod scripts;
mod second_opinion;
mod servo;
mod stored;
mod strategies;
mod touch;

use std::process::ExitCode;

use boardbox_boards::BoardSpec;
use boardbox_emulator::Image;
use boardbox_rules::Game;
use boardbox_sim::circuit::{Build, Circuit};
use boardbox_sim::time::MILLI;
use boardbox_sim::{Simulation, circuits};
use libtest_mimic::{Arguments, Failed, Trial};

/// The RAM that an AVR's deepest stack must leave untouched.
const SPARE_STACK: usize = 128;

/// A machine on one of its boards.
#[derive(Clone, Copy)]
struct Subject {
    circuit: &'static Circuit,
    board: &'static BoardSpec,
    build: &'static Build,
}

fn main() -> ExitCode {
    let mut trials = Vec::new();
    for build in circuits::builds() {
        let (circuit, board) = (build.circuit, build.board);
        let subject = Subject {
            circuit,
            board,
            build,
        };
        trials.extend(best::trials(subject));
        trials.extend(cortex_m::trials(subject));
        trials.extend(esp32c3_usb::trials(subject));
        trials.extend(leds::trials(subject));
        trials.extend(pins::trials(subject));
        trials.extend(scripts::trials(subject));
        trials.extend(second_opinion::trials(subject));
        trials.extend(servo::trials(subject));
        trials.extend(stored::trials(subject));
        trials.extend(strategies::trials(subject));
        trials.extend(touch::trials(subject));
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

impl Subject {
    fn is_avr(self) -> bool {
        self.board.chip.avr().is_some()
    }

    /// A test that starts the image, and ends by checking what must hold in any test.
    fn trial(
        self,
        name: &str,
        test: impl FnOnce(&mut Simulation) -> Result<(), Failed> + Send + 'static,
    ) -> Trial {
        let name = format!("{}::{}::{name}", self.circuit.machine, self.board);
        Trial::test(name, move || {
            let mut image = boardbox_emulator::start(self.build)?;
            test(&mut image)?;
            self.check_limits(&image)
        })
    }

    fn check_limits(self, image: &Simulation) -> Result<(), Failed> {
        let thought = image.longest_thought().div_ceil(MILLI);
        let limit = match self.circuit.games {
            [Game::TicTacToe] => 100,
            _ => 2000,
        };
        if thought > limit {
            return Err(format!("a thought took {thought} ms; the limit is {limit}").into());
        }
        if let Some(warning) = image.warnings().first() {
            return Err(format!("warning {warning}").into());
        }
        if let Some(avr) = self.board.chip.avr() {
            let elf = Image::read(&Image::path(self.build))?;
            // An address in RAM has an offset above its 16 bits.
            let room = usize::from(avr.ram_end + 1 - elf.symbol("_end")? as u16);
            let stack = image.chip().deepest_stack().ok_or("no stack depth")?;
            if stack + SPARE_STACK > room {
                let facts = format!("the stack took {stack} of {room} bytes");
                return Err(format!("{facts}, but must leave {SPARE_STACK}").into());
            }
        }
        Ok(())
    }
}
