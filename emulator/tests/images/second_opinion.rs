//! Our CPU and simavr's run each AVR image side by side.

use boardbox_emulator::{Image, side_by_side};
use libtest_mimic::Trial;

use crate::Subject;

/// A line each second. The robot needs `home`, and the others refuse it.
const TYPED: [&str; 4] = ["", "level best", "home", "new auto"];
const SECONDS: u64 = 12;

pub fn trials(subject: Subject) -> Option<Trial> {
    let name = format!("{}::{}::simavr", subject.circuit.machine, subject.board);
    let test = move || {
        let image = Image::read(&Image::path(subject.build))?.for_avr()?;
        let printed = side_by_side(subject.build, &image, &TYPED, SECONDS)?;
        match printed.contains("\nmove o ") {
            true => Ok(()),
            false => Err(format!("the machine has not played: {printed:?}").into()),
        }
    };
    subject.is_avr().then(|| Trial::test(name, test))
}
