//! Our CPU and simavr's run the same random instructions, and are compared after each.

use std::cell::RefCell;
use std::rc::Rc;

use boardbox_avr::Instruction::{self, *};
use boardbox_avr::{Core, Cpu, Model, Peripherals};
use boardbox_emulator::{Simavr, compare};
use boardbox_sim::circuits;
use fastrand::Rng;

const POINTERS: [u8; 3] = [26, 28, 30];
const GPIOR0: u8 = 0x3E;
const RAMPZ: u8 = 0x5B;
const EIND: u8 = 0x5C;
const SPL: u8 = 0x5D;
const SPH: u8 = 0x5E;
const SREG: u8 = 0x5F;
const BREAK: u16 = 0x9598;
const SPM: u16 = 0x95E8;
/// Flags change at these, so they come up more often than by chance.
const EDGES: [u8; 8] = [0, 1, 0x0F, 0x10, 0x7F, 0x80, 0xFE, 0xFF];

struct Pair {
    model: &'static Model,
    ours: Cpu,
    simavr: Simavr,
    random: Rng,
}

impl Pair {
    fn new(board: &str) -> Self {
        let build = circuits::build("connect4-robot", Some(board)).unwrap();
        let model = Model::of(build.board.chip).unwrap();
        let peripherals = || Peripherals::new(model, Rc::new(RefCell::new(build.bench())), 0, 0);
        let mut pair = Self {
            model,
            ours: Cpu::new(model, peripherals()),
            simavr: Simavr::new(model, peripherals()),
            random: Rng::with_seed(1),
        };
        let mut flash = vec![0; model.flash_size];
        pair.random.fill(&mut flash);
        pair.load(0, &flash);
        (0..32)
            .chain(model.ram_start..=model.ram_end)
            .for_each(|at| pair.scramble(at));
        pair.ours.reset(0, 0);
        pair.simavr.reset(0, 0);
        pair
    }

    fn load(&mut self, address: usize, bytes: &[u8]) {
        self.ours.load(address, bytes);
        self.simavr.load(address, bytes);
    }

    fn set(&mut self, address: u16, value: u8) {
        self.ours.data()[usize::from(address)] = value;
        self.simavr.data()[usize::from(address)] = value;
    }

    fn scramble(&mut self, address: u16) {
        let (edge, any) = (self.random.choice(EDGES).unwrap(), self.random.u8(..));
        let value = if self.random.bool() { edge } else { any };
        self.set(address, value);
    }

    /// With room for any offset behind it.
    fn address_in_ram(&mut self) -> u16 {
        (self.random).u16(self.model.ram_start + 1..self.model.ram_end - 64)
    }

    /// Runs one word where the last one led. False if the manual leaves its result undefined,
    /// or if it is for a peripheral, which the two share.
    fn step(&mut self, word: u16) -> bool {
        let mut next = self.random.u16(..);
        let instruction = Instruction::decode(word, next, self.model.is_mega());
        match instruction {
            _ if word == BREAK || word == SPM => return false,
            Invalid | Sleep => return false,
            LdIncrement(register, pointer)
            | LdDecrement(register, pointer)
            | StIncrement(register, pointer)
            | StDecrement(register, pointer)
                if register & !1 == pointer =>
            {
                return false;
            }
            Lpm(30 | 31, true) | Elpm(30 | 31, true) => return false,
            In(_, GPIOR0 | RAMPZ | EIND | SPL | SPH | SREG) | Out(_, GPIOR0) => {}
            // After interrupts go on, the next instruction runs too.
            Out(_, SREG) | Bset(_) | Reti => next = 0,
            Out(register, RAMPZ | EIND) if self.model.is_mega() => {
                let top = self.random.u8(..4);
                self.set(register.into(), top);
            }
            In(..) | Out(..) => return false,
            Sbi(port, _) | Cbi(port, _) | Sbic(port, _) | Sbis(port, _) if port != GPIOR0 => {
                return false;
            }
            Lds(..) | Sts(..) => next = self.address_in_ram(),
            Ldd(..) | Std(..) | LdIncrement(..) | LdDecrement(..) | StIncrement(..)
            | StDecrement(..) | Lpm(..) => self.aim_pointers(),
            _ => {}
        }
        self.keep_the_stack_in_ram();
        if instruction == Reti {
            self.return_to_a_nop();
        }
        self.run(word, next);
        true
    }

    fn aim_pointers(&mut self) {
        for pointer in POINTERS {
            let [low, high] = self.address_in_ram().to_le_bytes();
            self.set(pointer.into(), low);
            self.set(u16::from(pointer) + 1, high);
        }
    }

    fn keep_the_stack_in_ram(&mut self) {
        let safe = self.model.ram_start + 4..self.model.ram_end - 4;
        if !safe.contains(&self.ours.stack_pointer()) {
            self.set(16, 0x05);
            // out SPH, r16
            self.run(0xBF0E, 0);
        }
    }

    fn return_to_a_nop(&mut self) {
        self.load(0, &[0, 0]);
        (1..=3).for_each(|offset| self.set(self.ours.stack_pointer() + offset, 0));
    }

    fn run(&mut self, word: u16, next: u16) {
        // simavr does not wrap round at the ends of the flash.
        let at = (self.ours.program_counter()).clamp(256, self.model.flash_size as u32 - 256);
        self.load(
            at as usize,
            [word, next].map(u16::to_le_bytes).as_flattened(),
        );
        self.ours.jump(at);
        self.simavr.jump(at);
        self.ours.run_until(0);
        self.simavr.run_until(0);
        if let Err(difference) = compare(self.model, &mut self.ours, &mut self.simavr) {
            let instruction = Instruction::decode(word, next, true);
            panic!("after {word:#06x} {next:#06x}, {instruction:?}: {difference}");
        }
    }
}

/// Every word runs eight times, in a new order each time, and most of the state carries over.
fn agree_on_every_word(board: &str) {
    let mut pair = Pair::new(board);
    let mut words = Vec::from_iter(0..=u16::MAX);
    for _ in 0..8 {
        pair.random.shuffle(&mut words);
        let mut ran = 0;
        for &word in &words {
            let register = pair.random.u16(..32);
            pair.scramble(register);
            ran += u32::from(pair.step(word));
        }
        assert!(ran > 58_000, "only {ran} words ran");
    }
}

#[test]
fn the_atmega328p_agrees_with_simavr() {
    agree_on_every_word("uno");
}

#[test]
fn the_atmega2560_agrees_with_simavr() {
    agree_on_every_word("mega");
}
