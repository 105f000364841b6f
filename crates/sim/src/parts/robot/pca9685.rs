//! The motor shield: a PCA9685 (NXP datasheet) and the two TB6612 bridges of port 2.

use crate::bench::Wires;
use crate::time::{MICRO, Nanos};

pub const ADDRESS: u8 = 0x60;
/// Datasheet 7.1.2.
const ALL_CALL_ADDRESS: u8 = 0x70;
const FASTEST_CLOCK: u32 = 1_000_000;
const OSCILLATOR_START: Nanos = 500 * MICRO;

const MODE1: usize = 0x00;
const AUTO_INCREMENT: u8 = 0x20;
const SLEEP: u8 = 0x10;
const ALL_CALL: u8 = 0x01;
const MODE2: usize = 0x01;
/// Totem-pole outputs, not inverted, changing at the STOP.
const MODE2_AT_POWER_UP: u8 = 0x04;
const CHANNEL_0: usize = 0x06;
const LAST_CHANNEL_REGISTER: usize = 0x45;
const ALL_CHANNELS: usize = 0xFA;
const PRESCALE: usize = 0xFE;
const FULL: u8 = 0x10;

pub struct Pca9685 {
    /// `None` while the shield is off the board.
    pub address: Option<u8>,
    registers: [u8; 256],
    pointer: usize,
    /// The first byte written in a transfer chooses the register.
    expects_pointer: bool,
    awake_from: Nanos,
    /// The transfer in progress has written to a channel.
    has_set_channel: bool,
}

impl Pca9685 {
    pub fn new() -> Self {
        let mut registers = [0; 256];
        registers[MODE1] = SLEEP | ALL_CALL;
        registers[PRESCALE] = 0x1E;
        registers[MODE2] = MODE2_AT_POWER_UP;
        for channel in 0..16 {
            registers[CHANNEL_0 + 4 * channel + 3] = FULL;
        }
        Self {
            address: Some(ADDRESS),
            registers,
            pointer: 0,
            expects_pointer: true,
            awake_from: 0,
            has_set_channel: false,
        }
    }

    pub fn power_cycle(&mut self) {
        *self = Self {
            address: self.address,
            ..Self::new()
        };
    }

    fn is_asleep(&self) -> bool {
        self.registers[MODE1] & SLEEP != 0
    }

    pub fn start(&mut self, address: u8, hertz: u32, wires: &mut Wires) -> bool {
        let all_call = address == ALL_CALL_ADDRESS && self.registers[MODE1] & ALL_CALL != 0;
        if self.address.is_some() && hertz > FASTEST_CLOCK {
            wires.violation(format!("I2C runs at {hertz} Hz; the PCA9685 allows 1 MHz"));
        }
        self.expects_pointer = true;
        self.address.is_some_and(|own| own == address || all_call)
    }

    pub fn write(&mut self, byte: u8, wires: &mut Wires) -> bool {
        if std::mem::take(&mut self.expects_pointer) {
            self.pointer = byte.into();
            let known =
                !(LAST_CHANNEL_REGISTER + 1..ALL_CHANNELS).contains(&byte.into()) && byte != 0xFF;
            if !known {
                wires.violation(format!("PCA9685 register {byte:#04x} is reserved"));
            }
            return known;
        }
        let register = self.next_register();
        self.store(register, byte, wires);
        true
    }

    pub fn read(&mut self) -> u8 {
        let register = self.next_register();
        self.registers[register]
    }

    fn next_register(&mut self) -> usize {
        let register = self.pointer;
        if self.registers[MODE1] & AUTO_INCREMENT != 0 {
            let wraps = register == LAST_CHANNEL_REGISTER || register >= PRESCALE;
            self.pointer = if wraps { 0 } else { register + 1 };
        }
        register
    }

    fn store(&mut self, register: usize, byte: u8, wires: &mut Wires) {
        self.has_set_channel |= (CHANNEL_0..PRESCALE).contains(&register);
        match register {
            MODE1 if self.is_asleep() && byte & SLEEP == 0 => {
                self.awake_from = wires.now() + OSCILLATOR_START;
            }
            MODE2 if byte != MODE2_AT_POWER_UP => {
                wires.violation("PCA9685 MODE2 is changed from what the shield's bridges need");
            }
            PRESCALE if !self.is_asleep() => {
                return wires.violation("the PCA9685's prescaler is written while it is awake");
            }
            CHANNEL_0..=LAST_CHANNEL_REGISTER if wires.now() < self.awake_from => {
                wires.violation("a PCA9685 channel is set before its oscillator has started");
            }
            ALL_CHANNELS..PRESCALE => {
                for channel in 0..16 {
                    self.registers[CHANNEL_0 + 4 * channel + register - ALL_CHANNELS] = byte;
                }
            }
            _ => {}
        }
        self.registers[register] = byte;
    }

    pub fn stop(&mut self, wires: &mut Wires) {
        // It may fall asleep with channels on (datasheet 7.3.1.1), as Adafruit's library has it do after a reset.
        let has_set_channel = std::mem::take(&mut self.has_set_channel);
        if has_set_channel && self.is_asleep() && (2..8).any(|channel| self.duty(channel) > 0.0) {
            wires.violation("a PCA9685 channel is switched on while the chip sleeps");
        }
        let describe = |drive: f64| match (100.0 * drive).round() {
            0.0 => "off".into(),
            percent => format!("{percent:+}%"),
        };
        wires.trace(|| {
            let [a, b] = self.coil_drives().map(describe);
            format!("I2C to the shield: coil A {a}, coil B {b}")
        });
    }

    /// Outputs change only as a period ends (datasheet 7.3.4), so of two changes
    /// within one, the first may never be seen. A period is 4096 ticks of 40 ns, prescaled.
    pub fn pwm_period(&self) -> Nanos {
        4096 * 40 * (Nanos::from(self.registers[PRESCALE].max(3)) + 1)
    }

    /// The share of each PWM period for which a channel is high.
    fn duty(&self, channel: usize) -> f64 {
        let at = CHANNEL_0 + 4 * channel;
        let count = |at: usize| u16::from_le_bytes([self.registers[at], self.registers[at + 1]]);
        let is_full = |at: usize| self.registers[at + 1] & FULL != 0;
        match (is_full(at), is_full(at + 2)) {
            (_, true) => 0.0,
            (true, false) => 1.0,
            (false, false) => f64::from(count(at + 2).wrapping_sub(count(at)) % 4096) / 4096.0,
        }
    }

    /// What drives coils A and B, from -1 to 1. A bridge drives only while its
    /// PWM input is high and its other two differ.
    pub fn coil_drives(&self) -> [f64; 2] {
        let duty = |channel| {
            if self.is_asleep() {
                0.0
            } else {
                self.duty(channel)
            }
        };
        let bridge = |pwm, in1, in2| duty(pwm) * (duty(in1).round() - duty(in2).round());
        [bridge(2, 4, 3), bridge(7, 5, 6)]
    }
}
