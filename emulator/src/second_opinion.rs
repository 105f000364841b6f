//! Holds our AVR CPU to simavr's.

use std::cell::RefCell;
use std::rc::Rc;

use boardbox_avr::{Avr, Core, Cpu, Image, Model};
use boardbox_sim::chip::Chip;
use boardbox_sim::circuit::Build;
use boardbox_sim::time::MILLI;

use crate::Simavr;

/// An error names the first register or byte of RAM in which the two differ.
pub fn compare(model: &Model, ours: &mut Cpu, simavr: &mut Simavr) -> Result<(), String> {
    fn summary(core: &impl Core) -> String {
        let (pc, sp, sreg) = (core.program_counter(), core.stack_pointer(), core.flags());
        let (cycle, state) = (core.cycle(), core.state());
        format!("cycle {cycle}, pc {pc:#x}, sp {sp:#x}, sreg {sreg:#010b}, {state:?}")
    }
    let (here, there) = (summary(ours), summary(simavr));
    if here != there {
        return Err(format!("we are at {here}, and simavr is at {there}"));
    }
    let (ours, simavr) = (ours.data(), simavr.data());
    for mut range in [0..32, model.ram_start.into()..ours.len()] {
        if ours[range.clone()] != simavr[range.clone()]
            && let Some(at) = range.find(|&at| ours[at] != simavr[at])
        {
            let (ours, simavr) = (ours[at], simavr[at]);
            return Err(format!(
                "at {here}, address {at:#x} holds {ours:#x}, and in simavr {simavr:#x}"
            ));
        }
    }
    Ok(())
}

/// Runs an image on both CPUs, each in a circuit of its own, and compares them every millisecond.
/// One line is typed each second. Returns what the image has printed.
pub fn side_by_side(
    build: &Build,
    image: &Image,
    lines: &[&str],
    seconds: u64,
) -> Result<String, String> {
    let model = Model::of(build.board.chip).ok_or("the board has no AVR")?;
    let benches = [(); 2].map(|()| Rc::new(RefCell::new(build.bench())));
    let mut ours = Avr::<Cpu>::new(image, benches[0].clone())?;
    let mut simavr = Avr::<Simavr>::new(image, benches[1].clone())?;
    ours.reset(0)?;
    simavr.reset(0)?;
    for millis in 1..=1000 * seconds {
        let line = (lines.get(millis as usize / 1000)).filter(|_| millis % 1000 == 0);
        for (chip, bench) in [&mut ours as &mut dyn Chip, &mut simavr]
            .into_iter()
            .zip(&benches)
        {
            chip.run_until(millis * MILLI)?;
            bench.borrow_mut().advance_parts();
            if let Some(line) = line {
                (bench.borrow_mut()).type_bytes(format!("{line}\n").as_bytes());
            }
        }
        compare(model, ours.core(), simavr.core())?;
    }
    Ok(benches[0].borrow_mut().serial.take_transcript())
}
