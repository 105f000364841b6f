//! What stops clocks: the sleep modes, the power reduction registers and the prescalers' reset.

use std::fmt;

use super::Peripherals;
use super::address_map::Register;
use crate::Cycle;

const SMCR: u8 = 0x53;
const SLEEP_ENABLE: u8 = 1 << 0;
const MCUCR: u8 = 0x55;
const IVSEL: u8 = 1 << 1;
const PUD: u8 = 1 << 4;
const PRR0: u8 = 0x64;
/// In GTCCR: holds the prescalers in their reset.
const TSM: u8 = 1 << 7;

// The sleep modes, as SMCR numbers them.
const IDLE: u8 = 0;
const ADC_NOISE_REDUCTION: u8 = 1;
const POWER_DOWN: u8 = 2;
const POWER_SAVE: u8 = 3;
const EXTENDED_STANDBY: u8 = 7;

/// The start-up time that Arduino's fuses give the crystal.
const CRYSTAL_START: Cycle = 16 << 10;

/// What a bit of PRR0 or PRR1 switches off.
#[derive(Clone, Copy)]
pub enum Unit {
    Timer(u8),
    Uart(u8),
    Twi,
    Spi,
    Adc,
}

impl Unit {
    pub fn of(register: Register) -> Option<Self> {
        Some(match register {
            Register::Timer(number, register) if !register.is_shared() => Self::Timer(number),
            Register::Uart(number, _) => Self::Uart(number),
            Register::Twi => Self::Twi,
            Register::Spi => Self::Spi,
            Register::Adc => Self::Adc,
            _ => return None,
        })
    }

    /// PRR1 is the high byte.
    fn bit(self) -> u8 {
        match self {
            Self::Timer(number) => [5, 3, 6, 11, 12, 13][usize::from(number)],
            Self::Uart(number) => [1, 8, 9, 10][usize::from(number)],
            Self::Twi => 7,
            Self::Spi => 2,
            Self::Adc => 0,
        }
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Timer(number) => write!(f, "timer {number}"),
            Self::Uart(number) => write!(f, "serial port {number}"),
            Self::Twi => f.write_str("I2C"),
            Self::Spi => f.write_str("SPI"),
            Self::Adc => f.write_str("the ADC"),
        }
    }
}

#[derive(Default)]
pub struct Power {
    sleep_control: u8,
    mcu_control: u8,
    reduction: [u8; 2],
    /// Whether the prescaler of the other timers, and that of timer 2, are held.
    held_prescalers: [bool; 2],
    /// The mode that the chip sleeps in, if that is deeper than idle.
    deep_sleep: Option<u8>,
}

impl Power {
    pub fn is_off(&self, unit: Unit) -> bool {
        u16::from_le_bytes(self.reduction) >> unit.bit() & 1 == 1
    }

    pub fn clocks_run(&self) -> bool {
        self.deep_sleep.is_none()
    }

    fn timer_runs(&self, number: u8) -> bool {
        let outlasts_sleep = matches!(self.deep_sleep, Some(POWER_SAVE | EXTENDED_STANDBY));
        (self.clocks_run() || number == 2 && outlasts_sleep)
            && !self.is_off(Unit::Timer(number))
            && !self.held_prescalers[usize::from(number == 2)]
    }

    pub fn read(&self, address: u8) -> u8 {
        match address {
            SMCR => self.sleep_control,
            MCUCR => self.mcu_control,
            _ => self.reduction[usize::from(address - PRR0)],
        }
    }
}

impl Peripherals {
    /// Whether the instruction `sleep` has any effect.
    pub(crate) fn may_sleep(&self) -> bool {
        self.power.sleep_control & SLEEP_ENABLE != 0
    }

    /// Doing so again changes nothing.
    pub(crate) fn fall_asleep(&mut self, cycle: Cycle) {
        let mode = self.power.sleep_control >> 1 & 7;
        if mode != IDLE && self.power.deep_sleep.replace(mode).is_none() {
            if mode == ADC_NOISE_REDUCTION {
                self.adc.start(cycle);
            }
            self.gate_timers(cycle);
        }
    }

    /// Returns the cycles that the clock needs to start again.
    pub(crate) fn wake_up(&mut self, cycle: Cycle) -> Cycle {
        let Some(mode) = self.power.deep_sleep.take() else {
            return 0;
        };
        self.gate_timers(cycle);
        CRYSTAL_START * Cycle::from(matches!(mode, POWER_DOWN | POWER_SAVE))
    }

    pub(super) fn write_power(
        &mut self,
        address: u8,
        value: u8,
        cycle: Cycle,
    ) -> Result<(), &'static str> {
        match address {
            SMCR => self.power.sleep_control = value,
            MCUCR if value & IVSEL != 0 => return Err("interrupt vectors in a bootloader (IVSEL)"),
            MCUCR => {
                self.power.mcu_control = value;
                (self.ports).allow_pull_ups(value & PUD == 0, &mut self.bench.borrow_mut());
            }
            _ => {
                self.power.reduction[usize::from(address - PRR0)] = value;
                self.gate_timers(cycle);
            }
        }
        Ok(())
    }

    /// Bit 0 resets the prescaler that most timers share, and bit 1 that of timer 2.
    pub(super) fn write_prescalers(&mut self, address: u8, value: u8, cycle: Cycle) {
        let held = if value & TSM == 0 { 0 } else { value };
        let reset = value | std::mem::replace(&mut self.plain[usize::from(address)], held);
        self.power.held_prescalers = [held & 1 != 0, held & 2 != 0];
        for (number, timer) in self.timers.iter_mut().enumerate() {
            if reset >> u8::from(number == 2) & 1 == 1 {
                timer.reset_prescaler(cycle);
            }
        }
        self.gate_timers(cycle);
    }

    fn gate_timers(&mut self, cycle: Cycle) {
        for (number, timer) in (0..).zip(&mut self.timers) {
            timer.gate(self.power.timer_runs(number), cycle);
        }
        self.schedule();
    }
}
