//! The TWI controller as an I2C master. No circuit has another master, so it is never a slave.

use boardbox_sim::bench::{Bench, I2cReply};

use crate::clock::{CPU_HERTZ, Cycle, NEVER};

const TWBR: u8 = 0xB8;
const TWSR: u8 = 0xB9;
const TWAR: u8 = 0xBA;
const TWDR: u8 = 0xBB;
const TWCR: u8 = 0xBC;
const TWIE: u8 = 1 << 0;
const TWEN: u8 = 1 << 2;
const TWWC: u8 = 1 << 3;
const TWSTO: u8 = 1 << 4;
const TWSTA: u8 = 1 << 5;
const TWEA: u8 = 1 << 6;
const TWINT: u8 = 1 << 7;

/// In TWSR while TWINT is clear.
const NO_STATUS: u8 = 0xF8;
/// One second.
const PATIENCE: Cycle = CPU_HERTZ as Cycle;

/// What the next byte on the bus is.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Phase {
    #[default]
    Idle,
    Address,
    Writing,
    Reading,
}

#[derive(Default)]
pub struct Twi {
    bit_rate: u8,
    prescaler: u8,
    data: u8,
    /// TWCR without TWINT, which is set while there is a status.
    control: u8,
    status: Option<u8>,
    phase: Phase,
    /// TWAR and TWAMR.
    own_address: [u8; 2],
    /// TWDR was written while the controller was busy. Arduino's Wire tries until that ends.
    has_collided: bool,
    /// When the action under way began, and when it ends.
    begun: Cycle,
    end: Option<Cycle>,
}

impl Twi {
    fn cycles_a_bit(&self) -> u32 {
        16 + ((2 * u32::from(self.bit_rate)) << (2 * self.prescaler))
    }

    pub fn due(&self) -> Cycle {
        self.end.unwrap_or(NEVER)
    }

    pub fn requests(&self) -> bool {
        self.status.is_some() && self.control & TWIE != 0
    }

    pub fn fire(&mut self, cycle: Cycle, bench: &mut Bench) {
        if cycle < self.due() {
            return;
        }
        if bench.i2c_trouble() == Some(I2cReply::Stuck) {
            // The part misses the rest of the message, and the controller waits for the wires.
            bench.i2c_write(self.data);
            self.end = Some(cycle + Cycle::from(self.cycles_a_bit()));
            if cycle > self.begun + PATIENCE {
                bench.wires.warning(
                    "The program has waited a second for I2C, whose SDA or SCL wire is held low. \
                     Wire waits for ever unless you call Wire.setWireTimeout().",
                );
            }
            return;
        }
        self.end = None;
        if self.control & TWSTO != 0 {
            bench.i2c_stop();
            self.control &= !TWSTO;
            self.phase = Phase::Idle;
        }
        self.status = self.finish(bench);
    }

    /// The status codes are from the datasheet's tables for the two master modes.
    fn finish(&mut self, bench: &mut Bench) -> Option<u8> {
        let (acknowledged, status) = match self.phase {
            phase if self.control & TWSTA != 0 => {
                self.phase = Phase::Address;
                return Some(if phase == Phase::Idle { 0x08 } else { 0x10 });
            }
            Phase::Idle => return None,
            Phase::Address => {
                let reply = bench.i2c_start(self.data >> 1, CPU_HERTZ / self.cycles_a_bit());
                let status;
                (self.phase, status) = match self.data & 1 {
                    0 => (Phase::Writing, 0x18),
                    _ => (Phase::Reading, 0x40),
                };
                (reply == I2cReply::Ack, status)
            }
            Phase::Writing => (bench.i2c_write(self.data) == I2cReply::Ack, 0x28),
            Phase::Reading => {
                self.data = bench.i2c_read();
                (self.control & TWEA != 0, 0x50)
            }
        };
        Some(if acknowledged { status } else { status + 8 })
    }

    pub fn read(&self, address: u8) -> u8 {
        match address {
            TWBR => self.bit_rate,
            TWSR => self.status.unwrap_or(NO_STATUS) | self.prescaler,
            TWDR => self.data,
            TWCR => {
                let collision = if self.has_collided { TWWC } else { 0 };
                self.control | collision | self.status.map_or(0, |_| TWINT)
            }
            _ => self.own_address[usize::from(address != TWAR)],
        }
    }

    pub fn write(&mut self, address: u8, value: u8, cycle: Cycle, bench: &mut Bench) {
        match address {
            TWBR => self.bit_rate = value,
            TWSR => self.prescaler = value & 3,
            TWDR if self.status.is_none() => self.has_collided = true,
            TWDR => (self.data, self.has_collided) = (value, false),
            TWCR => {
                if std::mem::take(&mut self.has_collided) {
                    (bench.wires).violation("TWDR is written while the I2C controller is busy");
                }
                self.control = value & !(TWINT | TWWC);
                if value & TWEN == 0 {
                    (self.phase, self.status, self.end) = (Phase::Idle, None, None);
                } else if value & TWINT != 0 {
                    let bits = if value & (TWSTA | TWSTO) == 0 { 9 } else { 1 };
                    self.end = Some(cycle + bits * Cycle::from(self.cycles_a_bit()));
                    (self.status, self.begun) = (None, cycle);
                }
            }
            _ => self.own_address[usize::from(address != TWAR)] = value,
        }
    }
}
