//! The mishaps that a real chip lives through without a word, told to a sketch's author.

use boardbox_sim::bench::SharedBench;

use crate::chip::has_halted;
use crate::image::jump_target;
use crate::peripherals::Source;
use crate::{Core, State};

#[derive(Default)]
pub struct Sketch {
    /// A bit for each vector that has been entered.
    entered_vectors: u64,
}

impl Sketch {
    /// A vector without a handler leads to a jump back to the start.
    pub fn check_handler(
        &mut self,
        flash: &[u8],
        source: Source,
        vector: u32,
        bench: &SharedBench,
    ) {
        if self.entered_vectors >> vector & 1 == 1 {
            return;
        }
        self.entered_vectors |= 1 << vector;
        let handler = jump_target(flash, 4 * vector);
        if handler.and_then(|handler| jump_target(flash, handler)) == Some(0) {
            bench.borrow_mut().wires.warning(format!(
                "An interrupt from {source} has no handler, so the sketch starts again. \
                 The likely cause is a missing or misspelt ISR()."
            ));
        }
    }

    pub fn note_watchdog_reset(bench: &SharedBench) {
        bench.borrow_mut().wires.warning(
            "The watchdog has restarted the sketch. \
             Unless that is meant, wdt_reset() was not called in time.",
        );
    }

    pub fn watch(core: &impl Core, has_hit_statics: bool, bench: &SharedBench) {
        let wires = &mut bench.borrow_mut().wires;
        if has_hit_statics {
            wires.warning(
                "The RAM is full: the stack has grown into the sketch's variables. \
                 Use smaller arrays, and write long texts as F(\"text\").",
            );
        }
        if has_halted(core) || core.state() == State::Asleep && !core.takes_interrupts() {
            wires.warning(
                "The sketch has stopped with its interrupts off, and only a reset starts it again. \
                 The likely cause is exit(), abort() or the end of main().",
            );
        }
    }
}
