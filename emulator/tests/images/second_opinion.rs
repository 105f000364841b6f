//! Our CPU and simavr's run each AVR image side by side.

use boardbox_emulator::{Image, side_by_side};
use libtest_mimic::Trial;

use crate::Subject;

/// Each line is typed a second after the last. The machine then thinks, plays itself and saves.
const TYPED: [&str; 6] = ["", "level best", "home", "best", "new auto", "ok"];
const SECONDS: u64 = 12;

pub fn trials(subject: Subject) -> Option<Trial> {
    let name = format!("{}::{}::simavr", subject.circuit.machine, subject.board);
    let test = move || {
        let image = Image::read(&Image::path(subject.build))?.for_avr()?;
        let printed = side_by_side(subject.build, &image, &TYPED, SECONDS)?;
        match printed.contains("\nbest ") {
            true => Ok(()),
            false => Err(format!("the machine never thought: {printed:?}").into()),
        }
    };
    subject.is_avr().then(|| Trial::test(name, test))
}
