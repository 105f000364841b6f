//! An ESP32-C3, from the point where its bootloader has loaded the image.
//!
//! Addresses and bits are those of Espressif's register description (the `esp32c3` crate).

mod gpio;
mod peripherals;
mod rom;
mod spi;
#[cfg(test)]
mod tests;
mod uart;
mod usb;

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use boardbox_machines::Activity;
use boardbox_sim::bench::SharedBench;
use boardbox_sim::chip::Chip;
use boardbox_sim::time::Nanos;

use crate::Image;
use crate::arm::{CYCLES_PER_INSTRUCTION, PAINT, World};
use crate::cpu::{AddressMap, Core, RiscV};
use peripherals::Peripherals;
use rom::Rom;
use usb::Terminal;

/// One RAM, on the data bus and on the instruction bus.
const RAM_STARTS: [u32; 2] = [0x3FC8_0000, 0x4038_0000];
const RAM_BYTES: usize = 384 << 10;
/// Where the flash cache shows constants, and code.
const FLASH_WINDOWS: [Range<u32>; 2] = [0x3C00_0000..0x3C80_0000, 0x4200_0000..0x4280_0000];
const REGISTERS: Range<u32> = 0x6000_0000..0x600D_0000;

/// Everything that a reset makes anew.
struct Running {
    core: RiscV,
    peripherals: Rc<RefCell<Peripherals>>,
    rom: Rom,
    world: World,
}

pub struct Esp32c3 {
    bench: SharedBench,
    entry: u32,
    segments: Vec<(u32, Vec<u8>)>,
    rom_names: Rc<rom::Names>,
    activity_address: u32,
    panic_function: u32,
    /// Above the guard word at its bottom.
    stack: Range<u32>,
    deepest_earlier_stack: usize,
    terminal: Terminal,
    running: Option<Running>,
}

impl Esp32c3 {
    pub fn new(image: &Image, bench: SharedBench) -> Result<Self, String> {
        let segments = image.segments.iter();
        Ok(Self {
            bench,
            entry: image.entry,
            segments: segments
                .map(|it| (it.run_address, it.bytes.clone()))
                .collect(),
            rom_names: Rc::new(rom::names(image)),
            activity_address: image.symbol("BOARDBOX_ACTIVITY")?,
            panic_function: image.symbol("boardbox_panic")?,
            stack: image.symbol("__stack_chk_guard")? + 4..image.symbol("_stack_start")?,
            deepest_earlier_stack: 0,
            terminal: Terminal::Elsewhere,
            running: None,
        })
    }

    fn running(&mut self) -> Result<&mut Running, String> {
        Ok(self
            .running
            .as_mut()
            .ok_or("the chip has not been started")?)
    }
}

impl Chip for Esp32c3 {
    fn reset(&mut self, clock_micros: u32) -> Result<(), String> {
        self.deepest_earlier_stack = self.deepest_stack().unwrap_or(0);
        let map = AddressMap::empty();
        map.add_ram(&RAM_STARTS, &vec![PAINT; RAM_BYTES]);
        for (address, bytes) in &self.segments {
            if FLASH_WINDOWS.iter().any(|window| window.contains(address)) {
                map.add_rom(*address, bytes.clone());
            } else {
                map.write(*address, bytes)?;
            }
        }
        let world = World::new(Rc::clone(&self.bench), map.clone());
        let peripherals = Rc::new(RefCell::new(Peripherals::new(world.clone(), clock_micros)));
        peripherals.borrow_mut().usb.terminal = self.terminal;
        map.add_registers(REGISTERS, world.watch(&peripherals));
        self.running = Some(Running {
            core: RiscV::rv32imc(map, self.entry),
            peripherals,
            rom: Rom::new(Rc::clone(&self.rom_names), world.clone()),
            world,
        });
        Ok(())
    }

    fn run_until(&mut self, time: Nanos) -> Result<(), String> {
        let chip = self.running()?;
        while chip.world.now() < time {
            if rom::CODE.contains(&chip.core.pc()) {
                let hertz = chip.peripherals.borrow().cpu_hertz();
                chip.rom.call(&mut chip.core, hertz)?;
            } else {
                chip.world.spend_cycles(CYCLES_PER_INSTRUCTION);
                chip.core.step()?;
            }
        }
        chip.peripherals.borrow_mut().catch_up();
        Ok(())
    }

    fn activity(&self) -> Option<Activity> {
        let chip = self.running.as_ref()?;
        let mut byte = [0];
        chip.world.map.read(self.activity_address, &mut byte).ok()?;
        match boardbox_sim::chip::activity_from(byte[0])? {
            Activity::Waiting if chip.peripherals.borrow().is_busy() => Some(Activity::Working),
            activity => Some(activity),
        }
    }

    fn fault(&mut self, words: &[&str]) -> Result<bool, String> {
        let panic_function = self.panic_function;
        match *words {
            ["panic"] => {
                let chip = self.running()?;
                chip.peripherals.borrow_mut().finish_transfer();
                chip.core.set_pc(panic_function);
            }
            ["usb", state] => {
                self.terminal = self.terminal.changed_to(state, self.bench.borrow().now())?;
                self.running()?.peripherals.borrow_mut().usb.terminal = self.terminal;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn storage_address(&self) -> usize {
        rom::STORAGE.start as usize
    }

    fn deepest_stack(&self) -> Option<usize> {
        let mut stack = vec![0; self.stack.len()];
        let map = &self.running.as_ref()?.world.map;
        map.read(self.stack.start, &mut stack).ok()?;
        let untouched = stack.iter().take_while(|&&byte| byte == PAINT).count();
        Some(self.deepest_earlier_stack.max(stack.len() - untouched))
    }
}
