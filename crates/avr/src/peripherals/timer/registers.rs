//! A timer as the program sees it.

use super::Timer;
use super::mode::{Mode, Shape, Top};
use crate::Cycle;

/// A timer's registers, whatever their addresses.
#[derive(Clone, Copy)]
pub enum Register {
    ControlA,
    ControlB,
    ControlC,
    Count,
    Capture,
    Compare(u8),
    /// The high byte of the count and of the capture, which goes through one latch.
    High,
    CompareHigh(u8),
    Mask,
    Flags,
}

impl Register {
    /// Which timer an address belongs to, and as what.
    pub fn at(address: u16) -> Option<(u8, Self)> {
        use Register::*;
        let narrow = |offset| [ControlA, ControlB, Count, Compare(0), Compare(1)][offset as usize];
        let wide = |offset| match offset as u8 {
            0 => ControlA,
            1 => ControlB,
            2 | 3 => ControlC,
            4 => Count,
            6 => Capture,
            5 | 7 => High,
            offset if offset % 2 == 0 => Compare((offset - 8) / 2),
            offset => CompareHigh((offset - 8) / 2),
        };
        Some(match address {
            0x35..=0x3A => (address as u8 - 0x35, Flags),
            0x6E..=0x73 => (address as u8 - 0x6E, Mask),
            0x44..=0x48 => (0, narrow(address - 0x44)),
            0x80..=0x8D => (1, wide(address - 0x80)),
            0xB0..=0xB4 => (2, narrow(address - 0xB0)),
            0x90..=0x9D => (3, wide(address - 0x90)),
            0xA0..=0xAD => (4, wide(address - 0xA0)),
            0x120..=0x12D => (5, wide(address - 0x120)),
            _ => return None,
        })
    }

    /// Whether it lies among the other timers' of its kind, and works without this one's clock.
    pub fn is_shared(self) -> bool {
        matches!(self, Self::Mask | Self::Flags)
    }
}

impl Timer {
    pub fn read(&mut self, register: Register, cycle: Cycle) -> u8 {
        let latched = match register {
            Register::ControlA => return self.control_a,
            Register::ControlB => return self.control_b,
            Register::ControlC => return 0,
            Register::Compare(channel) => return self.buffered[usize::from(channel)] as u8,
            Register::CompareHigh(channel) => {
                return (self.buffered[usize::from(channel)] >> 8) as u8;
            }
            Register::High => return self.high,
            Register::Mask => return self.mask,
            Register::Flags => return self.flags,
            Register::Count => self.count_at(cycle),
            Register::Capture => self.capture,
        };
        let low;
        [low, self.high] = latched.to_le_bytes();
        low
    }

    pub fn write(&mut self, register: Register, value: u8, bits: u8, cycle: Cycle) {
        self.count_to(cycle);
        let wide = u16::from_le_bytes([value, self.high]);
        match register {
            Register::ControlA => self.control_a = value,
            // A narrow timer has its "force output compare" bits here, and a wide one in C.
            Register::ControlB if !self.is_wide() => {
                self.control_b = value & 0x0F;
                self.force_outputs(value & 0xC0);
            }
            Register::ControlB => self.control_b = value,
            Register::ControlC => self.force_outputs(value),
            Register::High | Register::CompareHigh(_) => self.high = value,
            Register::Mask => self.mask = value,
            Register::Flags => self.clear_flags(value & bits),
            Register::Count => (self.count, self.written_count) = (wide, Some(wide)),
            Register::Compare(channel) => self.buffered[usize::from(channel)] = wide,
            // It can be written only in a mode that has it as the top.
            Register::Capture if self.mode.is_some_and(|it| it.top == Top::Capture) => {
                self.capture = wide;
            }
            Register::Capture => {}
        }
        let number = self.control_a & 3 | self.control_b >> 1 & 0b1100;
        self.mode = Mode::numbered(number, self.is_wide());
        self.counts_down &= self.mode.is_some_and(Mode::counts_down_too);
        if self.is_plain() {
            self.compare = self.buffered;
        }
        self.plan();
    }

    fn is_plain(&self) -> bool {
        self.mode.is_some_and(|mode| mode.shape == Shape::Plain)
    }

    /// The top three bits act on the outputs as a match would.
    fn force_outputs(&mut self, bits: u8) {
        for channel in 0..self.channels {
            if bits << channel & 0x80 != 0 && self.is_plain() {
                self.match_output(channel);
            }
        }
    }
}
