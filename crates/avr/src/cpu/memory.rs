//! How instructions reach the registers, the RAM, the stack, the flash and the peripherals.

use super::execute::Run;
use super::flags::INTERRUPTS;
use super::instruction::{Reg, Z};
use crate::Cycle;

/// The top bytes of an address in flash, for `elpm` and for `eijmp`.
pub const RAMPZ: u8 = 0x5B;
pub const EIND: u8 = 0x5C;
const SPL: u16 = 0x5D;
const SPH: u16 = 0x5E;
const SREG: u16 = 0x5F;

impl Run<'_> {
    #[inline(always)]
    pub fn get(&self, register: Reg) -> u8 {
        self.data[usize::from(register)]
    }

    #[inline(always)]
    pub fn set(&mut self, register: Reg, value: u8) {
        self.data[usize::from(register)] = value;
    }

    #[inline(always)]
    pub fn pair(&self, low: Reg) -> u16 {
        u16::from_le_bytes([self.get(low), self.data[usize::from(low) + 1]])
    }

    #[inline(always)]
    pub fn set_pair(&mut self, low: Reg, value: u16) {
        self.data[usize::from(low)..][..2].copy_from_slice(&value.to_le_bytes());
    }

    /// Returns the pointer as it was.
    #[inline(always)]
    pub fn increment(&mut self, pointer: Reg) -> u16 {
        let address = self.pair(pointer);
        self.set_pair(pointer, address.wrapping_add(1));
        address
    }

    /// Returns the pointer as it now is.
    #[inline(always)]
    pub fn decrement(&mut self, pointer: Reg) -> u16 {
        let address = self.pair(pointer).wrapping_sub(1);
        self.set_pair(pointer, address);
        address
    }

    #[inline(always)]
    fn is_ram(&self, address: u16) -> bool {
        (self.model.ram_start..=self.model.ram_end).contains(&address)
    }

    #[inline(always)]
    pub fn load(&mut self, register: Reg, address: u16) {
        let value = match self.is_ram(address) {
            true => self.data[usize::from(address)],
            false => self.read_io(address),
        };
        self.set(register, value);
    }

    /// Returns the instruction's cycles.
    #[inline(always)]
    pub fn store(&mut self, address: u16, value: u8) -> Cycle {
        if !self.is_ram(address) {
            return self.write_io(address, value, 0xFF, 2);
        }
        self.data[usize::from(address)] = value;
        2
    }

    /// `top` is the register that holds the address's third byte, if it has one.
    #[inline(always)]
    pub fn load_from_flash(&mut self, register: Reg, top: Option<u8>, goes_on: bool) -> Cycle {
        let address = usize::from(top.map_or(0, |top| self.get(top))) << 16;
        let address = address | usize::from(self.pair(Z));
        self.set(register, self.flash[address & (self.flash.len() - 1)]);
        if goes_on {
            self.set_pair(Z, (address + 1) as u16);
            if let Some(top) = top {
                self.set(top, ((address + 1) >> 16) as u8);
            }
        }
        3
    }

    /// A read sees the chip as its instruction begins.
    #[inline(always)]
    pub fn read_io(&mut self, address: u16) -> u8 {
        match address {
            0..0x20 | 0x5B | 0x5C => self.data[usize::from(address)],
            SPL => self.at.stack_pointer as u8,
            SPH => (self.at.stack_pointer >> 8) as u8,
            SREG => self.at.flags.0,
            _ => {
                let value = self.peripherals.read(address, self.at.cycle);
                self.heed_peripherals();
                value
            }
        }
    }

    /// A write takes effect as its instruction ends, after `cycles`. Returns those, and any for
    /// which the CPU is then halted. The instruction means only `bits` of the value.
    #[inline(always)]
    pub fn write_io(&mut self, address: u16, value: u8, bits: u8, cycles: Cycle) -> Cycle {
        let [low, high] = self.at.stack_pointer.to_le_bytes();
        match address {
            0..0x20 | 0x5B | 0x5C => self.data[usize::from(address)] = value,
            // Programs write the low byte last. In between the pointer means nothing.
            SPL => self.move_stack_to(u16::from_le_bytes([value, high])),
            SPH => self.at.stack_pointer = u16::from_le_bytes([low, value]),
            SREG => return self.write_flags(value, cycles),
            _ => {
                let end = self.at.cycle + cycles;
                let halted = self.peripherals.write(address, value, bits, end);
                self.heed_peripherals();
                return cycles + halted;
            }
        }
        cycles
    }

    /// Returns `cycles`, which are the instruction's.
    #[inline(always)]
    pub fn write_flags(&mut self, value: u8, cycles: Cycle) -> Cycle {
        let switched_on = value & !std::mem::replace(&mut self.at.flags.0, value);
        if switched_on & INTERRUPTS != 0 {
            self.interrupts_on_at = self.at.cycle + cycles;
            self.heed_peripherals();
        }
        cycles
    }

    #[inline(always)]
    fn heed_peripherals(&mut self) {
        let takes_interrupts = self.at.flags.has(INTERRUPTS);
        self.until = self.until.min(self.peripherals.next_turn(takes_interrupts));
    }

    #[inline(always)]
    fn move_stack_to(&mut self, pointer: u16) {
        self.at.stack_pointer = pointer;
        if pointer < self.at.lowest_stack_pointer {
            std::hint::cold_path();
            // The chip looks at once whether the stack has gone too far.
            (self.at.lowest_stack_pointer, self.until) = (pointer, 0);
        }
    }

    #[inline(always)]
    pub fn push(&mut self, value: u8) {
        self.data[usize::from(self.at.stack_pointer)] = value;
        self.move_stack_to(self.at.stack_pointer.wrapping_sub(1));
    }

    #[inline(always)]
    pub fn pop(&mut self) -> u8 {
        self.at.stack_pointer = self.at.stack_pointer.wrapping_add(1);
        self.data[usize::from(self.at.stack_pointer)]
    }

    /// Returns how many bytes it has.
    #[inline(always)]
    pub fn push_return_address(&mut self) -> Cycle {
        let [low, middle, high, _] = self.at.pc.to_le_bytes();
        self.push(low);
        self.push(middle);
        if !self.model.is_mega() {
            return 2;
        }
        self.push(high);
        3
    }

    /// Returns how many bytes it had.
    #[inline(always)]
    pub fn pop_return_address(&mut self) -> Cycle {
        let high = self.model.is_mega().then(|| self.pop());
        let (middle, low) = (self.pop(), self.pop());
        self.at.pc = u32::from_le_bytes([low, middle, high.unwrap_or(0), 0]);
        2 + Cycle::from(high.is_some())
    }
}
