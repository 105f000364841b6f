//! Which register is where, from the datasheets' "Register Summary".

use super::timer;
use crate::Model;

pub const GPIOR0: u8 = 0x3E;

/// A peripheral that has several registers is told the address, or the offset from its first.
#[derive(Clone, Copy)]
pub enum Register {
    /// Counted over all ports from PINA.
    Port(u8),
    PinInterrupts,
    Timer(u8, timer::Register),
    /// GTCCR.
    Prescalers,
    Uart(u8, u8),
    Twi,
    Spi,
    Adc,
    Comparator,
    Eeprom,
    Watchdog,
    Power,
    /// It keeps what is written, unless that has one of these bits, which stand for this feature.
    Plain(u8, &'static str),
    Missing,
}

impl Register {
    pub fn at(address: u16, model: &Model) -> Self {
        use Register::*;
        if let Some((number, register)) = timer::Register::at(address)
            && usize::from(number) < model.timers.len()
        {
            return Timer(number, register);
        }
        let (low, is_mega) = (address as u8, model.is_mega());
        match address {
            0x23..=0x2B => Port(low - 0x20),
            0x20..=0x34 if is_mega => Port(low - 0x20),
            0x100..=0x10B => Port(21 + low),
            0x3B..=0x3D | 0x68..=0x69 | 0x6B..=0x6D => PinInterrupts,
            0x6A if is_mega => PinInterrupts,
            0x43 => Prescalers,
            0xC0..=0xD7 if usize::from(low - 0xC0) / 8 < model.uarts => {
                Uart((low - 0xC0) / 8, low % 8)
            }
            0x130..=0x137 => Uart(3, low % 8),
            0xB8..=0xBD => Twi,
            0x4C..=0x4E => Spi,
            0x78..=0x7C => Adc,
            0x50 => Comparator,
            0x3F..=0x42 => Eeprom,
            0x54 | 0x60 => Watchdog,
            0x53 | 0x55 | 0x64 => Power,
            0x65 if is_mega => Power,
            // GPIOR0 to GPIOR2, OSCCAL, which a crystal ignores, and DIDR0 to DIDR2.
            0x3E | 0x4A | 0x4B | 0x66 | 0x7D..=0x7F => Plain(0, ""),
            0x57 => Plain(0xFF, "writing the flash or reading the fuses (SPMCSR)"),
            0x61 => Plain(0x0F, "a divided clock (CLKPR)"),
            0x74 | 0x75 if is_mega => Plain(0x80, "external memory (XMCRA)"),
            0xB6 => Plain(0x60, "a watch crystal on timer 2 (ASSR)"),
            _ => Missing,
        }
    }
}
