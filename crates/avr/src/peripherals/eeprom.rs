//! The EEPROM. The bench keeps the bytes.

use boardbox_sim::bench::Bench;
use boardbox_sim::time::MICRO;

use crate::clock::{Cycle, NEVER, cycle_at};

const EECR: u8 = 0x3F;
const EERE: u8 = 1 << 0;
const EEPE: u8 = 1 << 1;
const EEMPE: u8 = 1 << 2;
const EERIE: u8 = 1 << 3;
const ERASE_ONLY: u8 = 1 << 4;
const WRITE_ONLY: u8 = 1 << 5;
const EEDR: u8 = 0x40;
const EEARL: u8 = 0x41;
const EEARH: u8 = 0x42;

const WRITE_TIME: Cycle = cycle_at(3300 * MICRO);
const HALF_WRITE_TIME: Cycle = cycle_at(1800 * MICRO);

#[derive(Default)]
pub struct Eeprom {
    address: [u8; 2],
    data: u8,
    /// EERIE and the mode.
    control: u8,
    /// EEMPE lasts four cycles.
    unlocked_until: Cycle,
    busy_until: Option<Cycle>,
}

impl Eeprom {
    pub fn due(&self) -> Cycle {
        self.busy_until.unwrap_or(NEVER)
    }

    pub fn fire(&mut self, cycle: Cycle) {
        self.busy_until.take_if(|end| *end <= cycle);
    }

    pub fn requests(&self) -> bool {
        self.control & EERIE != 0 && self.busy_until.is_none()
    }

    pub fn read(&self, address: u8, cycle: Cycle) -> u8 {
        match address {
            EECR => {
                let unlocked = if cycle < self.unlocked_until {
                    EEMPE
                } else {
                    0
                };
                self.control | unlocked | self.busy_until.map_or(0, |_| EEPE)
            }
            EEDR => self.data,
            _ => self.address[usize::from(address - EEARL)],
        }
    }

    /// Returns the cycles for which the CPU is halted.
    pub fn write(&mut self, address: u8, value: u8, cycle: Cycle, bench: &mut Bench) -> Cycle {
        let cell = usize::from(u16::from_le_bytes(self.address));
        let mut switches_interrupt = false;
        if address == EECR {
            let before = std::mem::replace(&mut self.control, value & !(EERE | EEPE | EEMPE));
            switches_interrupt = (before ^ value) & EERIE != 0 && value & EERE == 0;
        }
        let complaint = match address {
            _ if self.busy_until.is_some() && switches_interrupt => return 0,
            _ if self.busy_until.is_some() => "the EEPROM is used while it is still writing",
            EEDR => {
                self.data = value;
                return 0;
            }
            EEARL | EEARH => {
                self.address[usize::from(address - EEARL)] = value;
                return 0;
            }
            _ if value & (EERE | EEPE) == 0 => {
                self.unlocked_until = if value & EEMPE == 0 { 0 } else { cycle + 4 };
                return 0;
            }
            _ if cell >= bench.memory.bytes().len() => "an address beyond the EEPROM is used",
            _ if value & EERE != 0 => {
                self.data = bench.memory.bytes()[cell];
                return 4;
            }
            _ if cycle > self.unlocked_until => "an EEPROM write comes too late after its unlock",
            _ => {
                let (byte, time) = match self.control & (ERASE_ONLY | WRITE_ONLY) {
                    ERASE_ONLY => (0xFF, HALF_WRITE_TIME),
                    WRITE_ONLY => (bench.memory.bytes()[cell] & self.data, HALF_WRITE_TIME),
                    _ => (self.data, WRITE_TIME),
                };
                bench.memory.rewrite(cell, byte);
                self.busy_until = Some(cycle + time);
                return 2;
            }
        };
        bench.wires.violation(complaint);
        0
    }
}
