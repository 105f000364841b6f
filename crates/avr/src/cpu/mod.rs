//! The CPU: its registers, its memories, and the loop that runs instructions.

mod execute;
mod flags;
mod instruction;
mod memory;

use crate::{Cycle, Model, Peripherals};
use execute::Run;
use flags::{Flags, INTERRUPTS};
pub use instruction::Instruction;

/// What the rest of the chip needs of a CPU. The tests put simavr's here too, and compare.
///
/// Addresses in flash count bytes.
pub trait Core {
    /// With blank flash.
    fn new(model: &'static Model, peripherals: Peripherals) -> Self;

    fn peripherals(&mut self) -> &mut Peripherals;

    /// Writes bytes that fit into the flash.
    fn load(&mut self, address: usize, bytes: &[u8]);

    fn flash(&self) -> &[u8];

    /// The data address space, of which only the 32 registers and the RAM mean anything.
    fn data(&mut self) -> &mut [u8];

    fn state(&self) -> State;

    fn cycle(&self) -> Cycle;

    fn program_counter(&self) -> u32;

    /// SREG.
    fn flags(&self) -> u8;

    fn stack_pointer(&self) -> u16;

    fn lowest_stack_pointer(&self) -> u16;

    /// RAM keeps its contents, as on the chip.
    fn reset(&mut self, cycle: Cycle, address: u32);

    /// It also wakes the CPU.
    fn jump(&mut self, address: u32);

    fn wait_until(&mut self, cycle: Cycle);

    /// Runs at least one instruction. It stops early to sleep, and where an interrupt may be due,
    /// but never just after switching interrupts on: one more instruction always comes first.
    fn run_until(&mut self, cycle: Cycle);

    /// Pushes the program counter and switches interrupts off, which takes no time here.
    fn enter_interrupt(&mut self);

    fn takes_interrupts(&self) -> bool {
        self.flags() & INTERRUPTS != 0
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum State {
    #[default]
    Running,
    Asleep,
    /// The word at the program counter is no instruction.
    Crashed,
}

/// As large as an address can reach, so that no index into it needs a check.
type DataSpace = [u8; 1 << 16];

pub struct Cpu {
    model: &'static Model,
    flash: Vec<u8>,
    /// What each word of the flash means.
    program: Vec<Instruction>,
    data: Box<DataSpace>,
    registers: Registers,
    peripherals: Peripherals,
}

/// Those that have no place in the data space here, and what is noted beside them.
#[derive(Clone, Copy, Default)]
struct Registers {
    /// In words.
    pc: u32,
    cycle: Cycle,
    flags: Flags,
    stack_pointer: u16,
    lowest_stack_pointer: u16,
    state: State,
}

impl Cpu {
    /// Lends everything to `work`, with the registers as a local copy, which is much faster.
    #[inline(always)]
    fn with_run(&mut self, until: Cycle, work: impl FnOnce(&mut Run)) {
        let mut run = Run {
            at: self.registers,
            until,
            interrupts_on_at: 0,
            model: self.model,
            flash: &self.flash,
            program: &self.program,
            data: &mut self.data,
            peripherals: &mut self.peripherals,
        };
        work(&mut run);
        self.registers = run.at;
    }
}

impl Core for Cpu {
    fn new(model: &'static Model, peripherals: Peripherals) -> Self {
        Self {
            model,
            flash: vec![0xFF; model.flash_size],
            program: vec![Instruction::Invalid; model.flash_size / 2],
            data: vec![0; 1 << 16].try_into().expect("that is its size"),
            registers: Registers {
                lowest_stack_pointer: model.ram_end,
                ..Registers::default()
            },
            peripherals,
        }
    }

    fn peripherals(&mut self) -> &mut Peripherals {
        &mut self.peripherals
    }

    fn load(&mut self, address: usize, bytes: &[u8]) {
        self.flash[address..][..bytes.len()].copy_from_slice(bytes);
        let words = self.flash.as_chunks().0;
        let word = |index: usize| u16::from_le_bytes(words[index % words.len()]);
        // A long instruction just before may have got a new second half.
        for index in (address / 2).saturating_sub(1)..(address + bytes.len()).div_ceil(2) {
            self.program[index] =
                Instruction::decode(word(index), word(index + 1), self.model.is_mega());
        }
    }

    fn flash(&self) -> &[u8] {
        &self.flash
    }

    fn data(&mut self) -> &mut [u8] {
        &mut self.data[..=self.model.ram_end.into()]
    }

    fn state(&self) -> State {
        self.registers.state
    }

    fn cycle(&self) -> Cycle {
        self.registers.cycle
    }

    fn program_counter(&self) -> u32 {
        self.registers.pc.wrapping_mul(2) & (self.flash.len() as u32 - 1)
    }

    fn flags(&self) -> u8 {
        self.registers.flags.0
    }

    fn stack_pointer(&self) -> u16 {
        self.registers.stack_pointer
    }

    fn lowest_stack_pointer(&self) -> u16 {
        self.registers.lowest_stack_pointer
    }

    fn reset(&mut self, cycle: Cycle, address: u32) {
        self.data[memory::RAMPZ.into()..=memory::EIND.into()].fill(0);
        self.registers.flags = Flags(0);
        self.registers.stack_pointer = self.model.ram_end;
        self.wait_until(cycle);
        self.jump(address);
    }

    fn jump(&mut self, address: u32) {
        (self.registers.pc, self.registers.state) = (address / 2, State::Running);
    }

    fn wait_until(&mut self, cycle: Cycle) {
        self.registers.cycle = cycle.max(self.cycle());
    }

    fn run_until(&mut self, cycle: Cycle) {
        self.with_run(cycle, |run| run.go());
    }

    fn enter_interrupt(&mut self) {
        self.with_run(0, |run| _ = run.push_return_address());
        self.registers.flags.set(INTERRUPTS, 0);
    }
}
