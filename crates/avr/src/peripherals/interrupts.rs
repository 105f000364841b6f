//! Who asks for an interrupt, and which comes first.

use std::fmt;

use super::Peripherals;

/// What a vector stands for. A timer's and a UART's also name the flag.
#[derive(Clone, Copy)]
pub(crate) enum Source {
    External(u8),
    PinChange(u8),
    Timer(u8, u8),
    Uart(u8, u8),
    Twi,
    Spi,
    Adc,
    Eeprom,
    Watchdog,
    /// Switching it on stops the run.
    Unmodelled,
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::External(number) => write!(f, "INT{number}"),
            Self::PinChange(number) => write!(f, "PCINT{number}"),
            Self::Timer(number, _) => write!(f, "timer {number}"),
            Self::Uart(number, _) => write!(f, "serial port {number}"),
            Self::Twi => f.write_str("I2C"),
            Self::Spi => f.write_str("SPI"),
            Self::Adc => f.write_str("the ADC"),
            Self::Eeprom => f.write_str("the EEPROM"),
            Self::Watchdog => f.write_str("the watchdog"),
            Self::Unmodelled => f.write_str("an unknown source"),
        }
    }
}

impl Peripherals {
    /// A quicker way to ask all the sources.
    pub(super) fn has_request(&self) -> bool {
        self.timers.iter().any(|timer| timer.requests() != 0)
            || self.uarts.iter().any(|uart| uart.requests() != 0)
            || self.pin_interrupts.external_requests() != 0
            || self.pin_interrupts.change_requests() != 0
            || self.twi.requests()
            || self.spi.requests()
            || self.adc.requests()
            || self.eeprom.requests()
            || self.watchdog.requests()
    }

    fn requests(&self, source: Source) -> bool {
        match source {
            Source::External(bit) => self.pin_interrupts.external_requests() >> bit & 1 == 1,
            Source::PinChange(bit) => self.pin_interrupts.change_requests() >> bit & 1 == 1,
            Source::Timer(number, flag) => self.timers[usize::from(number)].requests() & flag != 0,
            Source::Uart(number, flag) => self.uarts[usize::from(number)].requests() & flag != 0,
            Source::Twi => self.twi.requests(),
            Source::Spi => self.spi.requests(),
            Source::Adc => self.adc.requests(),
            Source::Eeprom => self.eeprom.requests(),
            Source::Watchdog => self.watchdog.requests(),
            Source::Unmodelled => false,
        }
    }

    /// The most urgent interrupt and its vector, which the CPU then has to enter.
    pub(crate) fn take_interrupt(&mut self) -> Option<(Source, u32)> {
        if !self.is_requesting {
            return None;
        }
        let mut sources = self.model.vectors.iter().copied().zip(1..);
        let (source, vector) = sources.find(|&(source, _)| self.requests(source))?;
        // Entering a handler clears most flags.
        match source {
            Source::External(bit) => self.pin_interrupts.external_flags &= !(1 << bit),
            Source::PinChange(bit) => self.pin_interrupts.change_flags &= !(1 << bit),
            Source::Timer(number, flag) => self.timers[usize::from(number)].clear_flags(flag),
            Source::Uart(number, flag) => self.uarts[usize::from(number)].acknowledge(flag),
            Source::Spi => self.spi.acknowledge(),
            Source::Adc => self.adc.acknowledge(),
            Source::Watchdog => self.watchdog.acknowledge(),
            Source::Twi | Source::Eeprom | Source::Unmodelled => {}
        }
        self.is_requesting = self.has_request();
        Some((source, vector))
    }
}
