//! The two Cortex-M chips. They share a core, its memory and the passing of
//! time; each has its own peripherals.

#[cfg(test)]
mod rig;
mod samd21;
mod tiva;
mod world;

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use boardbox_machines::Activity;
use boardbox_sim::bench::SharedBench;
use boardbox_sim::chip::Chip;
use boardbox_sim::time::Nanos;

use crate::Image;
use crate::cpu::{AddressMap, Core, CortexM, Registers};
pub use samd21::Samd21;
pub use tiva::Tiva;
pub use world::World;

// The two chips have the same amounts of memory, in the same places.
/// The flash above the program, which is the bench's memory.
const STORAGE: Range<u32> = 0x3_E000..0x4_0000;
const RAM: Range<u32> = 0x2000_0000..0x2000_8000;
/// What RAM holds before the program writes it.
pub const PAINT: u8 = 0xA5;
/// An estimate, since the core does not count cycles.
pub const CYCLES_PER_INSTRUCTION: u32 = 2;

/// What sets one chip apart from the other.
pub trait Peripherals: Registers + 'static {
    /// Where the program starts. Below it lies a bootloader.
    const VECTOR_TABLE: u32;
    /// The addresses of the registers, apart from the stored state's.
    const REGISTERS: &[Range<u32>];
    /// The numbers of the interrupt lines that [`update`](Self::update) may raise.
    const INTERRUPTS: &[u16];

    /// As after a reset, with the microsecond counter set to start at `clock_micros`.
    fn new(world: World, clock_micros: u32) -> Self;

    /// Takes over the faults that were started before the reset.
    fn inherit_faults(&mut self, _earlier: &Self) {}

    fn core(map: AddressMap) -> CortexM;

    /// Catches up with the time. Returns the raised lines, a bit each, and when to call again.
    fn update(&mut self) -> Result<(u32, Nanos), String>;

    /// Runs one instruction, and returns the cycles that it took.
    fn step(core: &mut CortexM, _map: &AddressMap) -> Result<u32, String> {
        core.step().map(|()| CYCLES_PER_INSTRUCTION)
    }

    /// The core has gone to sleep. An error if the chip is in no state for that.
    fn check_sleep(&self, _core: &CortexM) -> Result<(), String> {
        Ok(())
    }

    /// Whether text is still on its way to the terminal.
    fn is_sending(&self) -> bool;

    /// The program has asked for a reset. An error unless that leaves it in a bootloader.
    fn enter_bootloader(&mut self) -> Result<(), String> {
        Err("the program reset the chip".into())
    }

    /// Starts a fault. True if the chip knows it.
    fn fault(&mut self, _words: &[&str]) -> Result<bool, String> {
        Ok(false)
    }
}

/// Everything that a reset makes anew.
struct Running<P> {
    core: CortexM,
    peripherals: Rc<RefCell<P>>,
    world: World,
    in_bootloader: bool,
}

pub struct ArmChip<P> {
    bench: SharedBench,
    program: Vec<u8>,
    activity_address: u32,
    panic_function: u32,
    /// The lowest address that the stack may reach.
    end_of_statics: u32,
    deepest_earlier_stack: usize,
    running: Option<Running<P>>,
}

impl<P: Peripherals> ArmChip<P> {
    pub fn new(image: &Image, bench: SharedBench) -> Result<Self, String> {
        let mut program = vec![0xFF; (STORAGE.start - P::VECTOR_TABLE) as usize];
        for segment in &image.segments {
            let address = segment.load_address;
            let place = address.checked_sub(P::VECTOR_TABLE).and_then(|start| {
                program.get_mut(start as usize..start as usize + segment.bytes.len())
            });
            let misplaced =
                || format!("the image loads at {address:#x}, outside the program's flash");
            place.ok_or_else(misplaced)?.copy_from_slice(&segment.bytes);
        }
        Ok(Self {
            bench,
            program,
            activity_address: image.symbol("BOARDBOX_ACTIVITY")?,
            panic_function: image.symbol("boardbox_panic")?,
            end_of_statics: image.symbol("__sheap")?,
            deepest_earlier_stack: 0,
            running: None,
        })
    }

    fn running(&mut self) -> Result<&mut Running<P>, String> {
        Ok(self
            .running
            .as_mut()
            .ok_or("the chip has not been started")?)
    }
}

impl<P: Peripherals> Running<P> {
    /// Runs one instruction, or sleeps until something may happen, but not beyond `limit`.
    fn step(&mut self, limit: Nanos) -> Result<(), String> {
        let world = &self.world;
        if world.now() >= world.next_update() {
            let (raised, next) = self.peripherals.borrow_mut().update()?;
            world.update_at(next);
            for (bit, &line) in P::INTERRUPTS.iter().enumerate() {
                self.core.set_interrupt(line, raised >> bit & 1 == 1);
            }
        }
        world.spend_cycles(P::step(&mut self.core, &world.map)?);
        if self.core.is_asleep() {
            self.peripherals.borrow().check_sleep(&self.core)?;
            // One more step, which wakes it at once if an interrupt is pending already.
            if world.now() < world.next_update() {
                self.core.step()?;
            }
            if self.core.is_asleep() {
                world.skip_to(limit.min(world.next_update()));
            }
        }
        Ok(())
    }
}

impl<P: Peripherals> Chip for ArmChip<P> {
    fn reset(&mut self, clock_micros: u32) -> Result<(), String> {
        self.deepest_earlier_stack = self.deepest_stack().unwrap_or(0);
        let map = AddressMap::empty();
        map.add_rom(P::VECTOR_TABLE, self.program.clone());
        map.add_ram(&[RAM.start], &vec![PAINT; RAM.len()]);
        let world = World::new(Rc::clone(&self.bench), map.clone());
        let peripherals = Rc::new(RefCell::new(P::new(world.clone(), clock_micros)));
        if let Some(earlier) = &self.running {
            (peripherals.borrow_mut()).inherit_faults(&earlier.peripherals.borrow());
        }
        let registers = world.watch(&peripherals);
        for range in P::REGISTERS.iter().chain([&STORAGE]) {
            map.add_registers(range.clone(), Rc::clone(&registers));
        }
        self.running = Some(Running {
            core: P::core(map),
            peripherals,
            world,
            in_bootloader: false,
        });
        Ok(())
    }

    fn run_until(&mut self, time: Nanos) -> Result<(), String> {
        let chip = self.running()?;
        // A person may have typed something since.
        chip.world.update_at(0);
        while chip.world.now() < time && !chip.in_bootloader {
            chip.step(time)?;
        }
        if chip.core.wants_reset() && !chip.in_bootloader {
            chip.peripherals.borrow_mut().enter_bootloader()?;
            chip.world.bench().release_pins();
            chip.in_bootloader = true;
        }
        chip.world.skip_to(time);
        drop(chip.world.bench());
        Ok(())
    }

    fn activity(&self) -> Option<Activity> {
        let chip = self.running.as_ref()?;
        let mut byte = [0];
        chip.world.map.read(self.activity_address, &mut byte).ok()?;
        match boardbox_sim::chip::activity_from(byte[0])? {
            Activity::Waiting if chip.peripherals.borrow().is_sending() => Some(Activity::Working),
            activity => Some(activity),
        }
    }

    fn fault(&mut self, words: &[&str]) -> Result<bool, String> {
        let panic_function = self.panic_function;
        let chip = self.running()?;
        if words != ["panic"] {
            return chip.peripherals.borrow_mut().fault(words);
        }
        // Like a real panic in the machine's code, it comes outside handlers and critical sections.
        let limit = chip.world.now() + 1_000_000_000;
        while !chip.core.is_interruptible() && chip.world.now() < limit {
            chip.step(limit)?;
        }
        chip.core.divert(panic_function);
        Ok(true)
    }

    fn storage_address(&self) -> usize {
        STORAGE.start as usize
    }

    fn deepest_stack(&self) -> Option<usize> {
        let mut free = vec![0; (RAM.end - self.end_of_statics) as usize];
        let map = &self.running.as_ref()?.world.map;
        map.read(self.end_of_statics, &mut free).ok()?;
        let untouched = free.iter().take_while(|&&byte| byte == PAINT).count();
        Some(self.deepest_earlier_stack.max(free.len() - untouched))
    }
}

/// The complaint about an address that no model knows.
pub fn unknown(address: u32) -> String {
    format!("the program uses the register at {address:#010x}, which is not modelled")
}

/// Fails with the rule that was broken.
pub fn require(kept: bool, rule: &str) -> Result<(), String> {
    if kept { Ok(()) } else { Err(rule.into()) }
}
