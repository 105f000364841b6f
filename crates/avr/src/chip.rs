//! A whole chip: the CPU and the peripherals take turns, and interrupts pass between them.

use std::sync::mpsc::{self, Receiver};

use boardbox_machines::Activity;
use boardbox_sim::bench::SharedBench;
use boardbox_sim::chip::Chip;
use boardbox_sim::time::Nanos;

use crate::clock::{Cycle, cycle_at};
use crate::firmware::Firmware;
use crate::peripherals::Source;
use crate::peripherals::watchdog::{EXTRF, WDRF};
use crate::sketch::Sketch;
use crate::{Core, Cpu, Image, Model, Peripherals, State};

/// What is in the flash decides how strict the chip is, and what it can tell.
enum Program {
    Firmware(Firmware),
    Sketch(Sketch),
    /// With its address. Whatever it has written runs unwatched.
    Bootloader(u32),
}

pub struct Avr<C: Core = Cpu> {
    core: C,
    model: &'static Model,
    bench: SharedBench,
    program: Program,
    /// The first free address behind the program's variables.
    end_of_statics: u16,
}

impl<C: Core> Avr<C> {
    /// A chip that starts the image at once. It refuses one that is not for the bench's board.
    pub fn new(image: &Image, bench: SharedBench) -> Result<Self, String> {
        image.check_fits(bench.borrow().wires.board())?;
        let program = match Firmware::in_image(image) {
            Some(firmware) => Program::Firmware(firmware),
            None => Program::Sketch(Sketch::default()),
        };
        let mut avr = Self::holding(program, bench)?;
        avr.load(0, image.bytes())?;
        avr.end_of_statics = image.end_of_statics().unwrap_or(0);
        Ok(avr)
    }

    /// A chip with blank flash, in which every reset leads to `address`.
    pub fn for_bootloader(address: u32, bench: SharedBench) -> Result<Self, String> {
        Self::holding(Program::Bootloader(address), bench)
    }

    fn holding(program: Program, bench: SharedBench) -> Result<Self, String> {
        let model = Model::of(bench.borrow().wires.board().chip).ok_or("the board has no AVR")?;
        let mut core = C::new(model, Peripherals::new(model, bench.clone(), EXTRF, 0));
        // RAM does not power up as zeros.
        core.data().fill(0xA5);
        Ok(Self {
            core,
            model,
            bench,
            program,
            end_of_statics: 0,
        })
    }

    pub fn load(&mut self, address: usize, bytes: &[u8]) -> Result<(), String> {
        if address + bytes.len() > self.core.flash().len() {
            return Err("the image does not fit the flash".into());
        }
        self.core.load(address, bytes);
        Ok(())
    }

    pub fn core(&mut self) -> &mut C {
        &mut self.core
    }

    /// From now on each byte that is sent comes here, with its baud rate, and not to the bench.
    pub fn tap_serial(&mut self) -> Receiver<(u8, u32)> {
        let (sender, receiver) = mpsc::channel();
        self.core.peripherals().uarts[0].tap = Some(sender);
        receiver
    }

    /// The speed that the UART is set to.
    pub fn serial_baud(&mut self) -> u32 {
        self.core.peripherals().uarts[0].baud()
    }

    fn restart(&mut self, cause: u8) {
        let cycle = cycle_at(self.bench.borrow().now()).max(self.core.cycle());
        let mut fresh = Peripherals::new(self.model, self.bench.clone(), cause, cycle);
        fresh.uarts[0].tap = self.core.peripherals().uarts[0].tap.take();
        for uart in &mut fresh.uarts {
            uart.leads_terminal = self.runs_a_sketch();
        }
        *self.core.peripherals() = fresh;
        let address = match self.program {
            Program::Bootloader(address) => address,
            Program::Firmware(_) | Program::Sketch(_) => 0,
        };
        self.core.reset(cycle, address);
    }

    /// Does one thing: enters an interrupt, sleeps, or runs up to the next event.
    fn advance(&mut self, end: Cycle) {
        let core = &mut self.core;
        if core.state() == State::Asleep && !core.peripherals().may_sleep() {
            core.jump(core.program_counter());
        }
        if core.takes_interrupts()
            && let Some((source, vector)) = core.peripherals().take_interrupt()
        {
            return self.interrupt(source, vector);
        }
        let (cycle, is_asleep) = (core.cycle(), core.state() == State::Asleep);
        if is_asleep {
            core.peripherals().fall_asleep(cycle);
        }
        let until = core.peripherals().next_turn(false).min(end);
        let rests = is_asleep || has_halted(core);
        match &mut self.program {
            Program::Firmware(firmware) if rests => {
                firmware.has_slept = true;
                core.wait_until(until);
            }
            Program::Firmware(firmware) if firmware.is_starting() => firmware.start_step(core),
            _ if rests => core.wait_until(until),
            _ => core.run_until(until),
        }
    }

    /// The datasheets' "Interrupt Response Time": 4 cycles, 5 on the Mega, twice that from sleep.
    fn interrupt(&mut self, source: Source, vector: u32) {
        let core = &mut self.core;
        let (cycle, mut response) = (core.cycle(), 4 + Cycle::from(self.model.is_mega()));
        if core.state() == State::Asleep {
            response = 2 * response + core.peripherals().wake_up(cycle);
        }
        core.wait_until(cycle + response);
        core.enter_interrupt();
        core.jump(4 * vector);
        if let Program::Sketch(sketch) = &mut self.program {
            sketch.check_handler(core.flash(), source, vector, &self.bench);
        }
    }

    fn check_health(&mut self) -> Result<(), String> {
        // The stack pointer is at the first free byte.
        if self.core.stack_pointer() < self.model.ram_start - 1 {
            let what = "the stack has used up all the RAM. The likely cause is a function that \
                        calls itself too often, or a very large array in one";
            self.core.peripherals().failure.get_or_insert(what.into());
        }
        if let Some(failure) = &self.core.peripherals().failure {
            return Err(failure.clone());
        }
        if self.core.state() == State::Crashed {
            return Err(format!(
                "the chip found no instruction at {:#x}. The likely cause is a write beyond \
                 an array's end, or too little RAM",
                self.core.program_counter()
            ));
        }
        if self.core.peripherals().watchdog.has_bitten {
            self.bench.borrow_mut().release_pins();
            match &self.program {
                Program::Firmware(_) => return Err("the watchdog reset the chip".into()),
                Program::Bootloader(_) => self.restart(WDRF),
                Program::Sketch(_) => {
                    Sketch::note_watchdog_reset(&self.bench);
                    // Arduino's bootloader would have stopped the watchdog.
                    self.restart(EXTRF);
                }
            }
        }
        Ok(())
    }
}

/// Whether it jumps on the spot with interrupts off, which only a reset ends.
pub(crate) fn has_halted(core: &impl Core) -> bool {
    const JUMP_TO_ITSELF: [u8; 2] = 0xCFFF_u16.to_le_bytes();
    !core.takes_interrupts()
        && core.flash()[core.program_counter() as usize..].starts_with(&JUMP_TO_ITSELF)
}

impl<C: Core> Chip for Avr<C> {
    fn reset(&mut self, clock_micros: u32) -> Result<(), String> {
        let mut cause = EXTRF;
        match &mut self.program {
            Program::Firmware(firmware) => {
                firmware.reset(clock_micros);
                // Our images must cope with an old Mega's bootloader, which leaves the watchdog on.
                cause = if self.model.is_mega() { WDRF } else { EXTRF };
            }
            Program::Sketch(_) | Program::Bootloader(_) => {}
        }
        self.restart(cause);
        Ok(())
    }

    fn run_until(&mut self, time: Nanos) -> Result<(), String> {
        let (cycle, end) = (self.core.cycle(), cycle_at(time));
        self.core.peripherals().look_around(cycle);
        let health = loop {
            let cycle = self.core.cycle();
            self.core.peripherals().catch_up(cycle);
            let health = self.check_health();
            if health.is_err() || cycle >= end {
                break health;
            }
            self.advance(end);
        };
        let has_hit_statics = self.core.lowest_stack_pointer() < self.end_of_statics.max(1) - 1;
        match &mut self.program {
            Program::Firmware(_) if has_hit_statics => {
                let depth = self.model.ram_end - self.core.lowest_stack_pointer();
                Err(format!(
                    "the stack, {depth} bytes deep, ran into the statics"
                ))
            }
            Program::Firmware(firmware) => health.and_then(|()| firmware.watch(&mut self.core)),
            Program::Sketch(_) => {
                Sketch::watch(&self.core, has_hit_statics, &self.bench);
                health
            }
            Program::Bootloader(_) => health,
        }
    }

    fn runs_a_sketch(&self) -> bool {
        matches!(self.program, Program::Sketch(_))
    }

    fn activity(&self) -> Option<Activity> {
        self.firmware()?.activity
    }

    fn fault(&mut self, words: &[&str]) -> Result<bool, String> {
        match (words, &mut self.program) {
            (["panic"], Program::Firmware(firmware)) => {
                firmware.panic(&mut self.core).map(|()| true)
            }
            _ => Ok(false),
        }
    }

    fn clock_micros(&self) -> Option<u32> {
        self.firmware()?.clock_micros
    }

    fn deepest_stack(&self) -> Option<usize> {
        let depth = (self.model.ram_end).saturating_sub(self.core.lowest_stack_pointer());
        Some(depth.into())
    }
}

impl<C: Core> Avr<C> {
    fn firmware(&self) -> Option<&Firmware> {
        match &self.program {
            Program::Firmware(firmware) => Some(firmware),
            Program::Sketch(_) | Program::Bootloader(_) => None,
        }
    }
}
