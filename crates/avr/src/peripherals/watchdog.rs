//! The watchdog, and the register that says what caused a reset.

use boardbox_sim::time::MILLI;

use crate::clock::{Cycle, NEVER, cycle_at};

const MCUSR: u8 = 0x54;
pub const EXTRF: u8 = 1 << 1;
pub const WDRF: u8 = 1 << 3;
// In WDTCSR.
const WDE: u8 = 1 << 3;
const WDCE: u8 = 1 << 4;
const WDIE: u8 = 1 << 6;
const WDIF: u8 = 1 << 7;

const SHORTEST_PERIOD: Cycle = cycle_at(16 * MILLI);

pub struct Watchdog {
    reset_cause: u8,
    control: u8,
    /// WDCE lasts four cycles.
    unlocked_until: Cycle,
    fed_at: Cycle,
    /// The chip is to be reset.
    pub has_bitten: bool,
}

impl Watchdog {
    pub fn new(reset_cause: u8, cycle: Cycle) -> Self {
        Self {
            reset_cause,
            control: reset_cause & WDRF,
            unlocked_until: 0,
            fed_at: cycle,
            has_bitten: false,
        }
    }

    pub fn feed(&mut self, cycle: Cycle) {
        self.fed_at = cycle;
    }

    fn is_running(&self) -> bool {
        self.control & (WDE | WDIE) != 0
    }

    pub fn due(&self) -> Cycle {
        if !self.is_running() {
            return NEVER;
        }
        self.fed_at + (SHORTEST_PERIOD << (self.control & 7 | self.control >> 2 & 8))
    }

    /// With both modes on, the interrupt comes first, and the reset if that was not taken.
    pub fn fire(&mut self, cycle: Cycle) {
        if self.due() <= cycle {
            self.fed_at = cycle;
            self.has_bitten |= self.control & WDE != 0 && self.control & (WDIE | WDIF) != WDIE;
            self.control |= WDIF;
        }
    }

    pub fn requests(&self) -> bool {
        self.control & (WDIE | WDIF) == WDIE | WDIF
    }

    pub fn acknowledge(&mut self) {
        self.control &= !if self.control & WDE == 0 {
            WDIF
        } else {
            WDIF | WDIE
        };
    }

    pub fn read(&self, address: u8) -> u8 {
        match address {
            MCUSR => self.reset_cause,
            _ => self.control,
        }
    }

    pub fn write(&mut self, address: u8, value: u8, cycle: Cycle) {
        if address == MCUSR {
            self.reset_cause &= value;
            return;
        }
        let was_running = self.is_running();
        let flag = self.control & WDIF & !value;
        let is_unlocking = value & (WDCE | WDE) == WDCE | WDE;
        let guarded = match !is_unlocking && cycle <= self.unlocked_until {
            // WDRF, which is at the same place as WDE, keeps the watchdog on.
            true => value | self.reset_cause & WDRF,
            false => self.control | value & WDE,
        };
        self.control = guarded & !(WDCE | WDIE | WDIF) | value & WDIE | flag;
        if is_unlocking {
            self.unlocked_until = cycle + 4;
        }
        if !was_running {
            self.fed_at = cycle;
        }
        // A period that has just been shortened cannot end in the past.
        self.fed_at += cycle.saturating_sub(self.due());
    }
}
