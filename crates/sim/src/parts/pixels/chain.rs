//! One chain of WS2812 LEDs, decoded from the edges on its data line.
//!
//! A pulse that every WS2812B datasheet allows passes. One that only some parts
//! allow is taken with a warning, since the builder's drawer may hold others.

use std::ops::RangeInclusive;

use boardbox_drivers::Pin;

use crate::bench::Wires;
use crate::time::{MICRO, Nanos};

const ZERO_HIGH: RangeInclusive<Nanos> = 250..=380;
/// Adafruit's library sends 812 ns, and FastLED 875. The first WS2812's datasheet stops at 850.
const ONE_HIGH: RangeInclusive<Nanos> = 750..=950;
/// From the datasheets of the WS2812 and the PL9823.
const ZERO_HIGH_FOR_SOME: RangeInclusive<Nanos> = 200..=500;
/// From that of the recent WS2812B, as Microchip's note gives it, up to the PL9823's.
const ONE_HIGH_FOR_SOME: RangeInclusive<Nanos> = 580..=1510;
/// The datasheets' low times contradict one another. Their shortest bit is 1.25 µs less 150 ns.
const SHORTEST_BIT: Nanos = 1100;
/// Early parts latch after 6 µs, long before their datasheet says (Josh Levine's
/// measurements, "NeoPixels Revealed").
const LONGEST_PAUSE: Nanos = 5 * MICRO;
/// Recent parts latch only after this: Microchip's note on the NeoPixel Stick.
const LATCH: Nanos = 280 * MICRO;

pub struct Chain {
    pub pin: Pin,
    /// What each LED shows: its bytes, in the order of their arrival. Only an RGBW LED takes the fourth.
    pub leds: Vec<[u8; 4]>,
    pub frames: u64,
    pub longest_pulse: Nanos,
    incoming: Vec<[u8; 4]>,
    bits_per_led: usize,
    bits: usize,
    high: bool,
    rose_at: Nanos,
    changed_at: Nanos,
    /// A reset, a broken wire or a power cut has spoiled the frame, through no fault of the driver.
    spoiled: bool,
}

impl Chain {
    pub fn new(pin: Pin, length: usize) -> Self {
        Self {
            pin,
            leds: vec![[0; 4]; length],
            frames: 0,
            longest_pulse: 0,
            incoming: vec![[0; 4]; length],
            bits_per_led: 24,
            bits: 0,
            high: false,
            rose_at: 0,
            changed_at: 0,
            spoiled: false,
        }
    }

    /// Puts other LEDs on the same wire, unless they are like those that it has. They start dark.
    pub fn replace_leds(&mut self, length: usize, is_rgbw: bool) {
        let bits_per_led = if is_rgbw { 32 } else { 24 };
        if (length, bits_per_led) != (self.leds.len(), self.bits_per_led) {
            self.leds = vec![[0; 4]; length];
            self.incoming = self.leds.clone();
            self.bits_per_led = bits_per_led;
            self.spoil();
        }
    }

    pub fn lose_power(&mut self) {
        self.leds.fill([0; 4]);
        self.spoil();
    }

    fn spoil(&mut self) {
        self.spoiled = true;
        self.bits = 0;
    }

    /// Follows the data line.
    pub fn listen(&mut self, powered: bool, wires: &mut Wires) {
        let (now, drive) = (wires.now(), wires.drive(self.pin));
        let high = wires.is_high(self.pin);
        let is_edge = high != self.high;
        if !self.high && now - self.changed_at >= LATCH {
            self.latch(wires);
        }
        if !powered || !drive.is_output() || wires.broken(self.pin).is_some() {
            self.spoil();
        }
        if !is_edge {
            return;
        }
        let lasted = now - self.changed_at;
        if high {
            self.check_low(lasted, wires);
            self.rose_at = now;
        } else {
            self.take_bit(lasted, wires);
        }
        (self.high, self.changed_at) = (high, now);
    }

    fn check_low(&mut self, lasted: Nanos, wires: &mut Wires) {
        if self.bits == 0 {
            return;
        }
        let bit_time = wires.now() - self.rose_at;
        if lasted > LONGEST_PAUSE {
            let micros = lasted / MICRO;
            self.complain(
                format!("a pause of {micros} µs is neither part of a frame nor a latch"),
                wires,
            );
        } else if bit_time < SHORTEST_BIT {
            self.complain(format!("a bit lasts only {bit_time} ns"), wires);
        }
    }

    fn take_bit(&mut self, lasted: Nanos, wires: &mut Wires) {
        if self.spoiled {
            return;
        }
        let one = ONE_HIGH_FOR_SOME.contains(&lasted);
        if !one && !ZERO_HIGH_FOR_SOME.contains(&lasted) {
            return self.complain(
                format!("a pulse of {lasted} ns is neither a 0 nor a 1"),
                wires,
            );
        }
        if !ZERO_HIGH.contains(&lasted) && !ONE_HIGH.contains(&lasted) {
            wires.warning(
                "the pulses to the LEDs suit only some kinds, and others would show wrong colours. \
                 The library is probably set to another type of LED than WS2812B at 800 kHz",
            );
        }
        self.longest_pulse = self.longest_pulse.max(lasted);
        // Whatever follows the last LED's bits goes out of the far end.
        if let Some(led) = self.incoming.get_mut(self.bits / self.bits_per_led) {
            let byte = &mut led[self.bits % self.bits_per_led / 8];
            *byte = *byte << 1 | u8::from(one);
        }
        self.bits += 1;
    }

    fn latch(&mut self, wires: &mut Wires) {
        // A whole frame for RGB LEDs is sound. RGBW ones just show the wrong colours.
        if !self.bits.is_multiple_of(24) && !self.bits.is_multiple_of(self.bits_per_led) {
            let bits = self.bits;
            self.complain(format!("a frame of {bits} bits ends inside an LED"), wires);
        } else if self.bits > 0 {
            let count = self.leds.len().min(self.bits / self.bits_per_led);
            self.leds[..count].copy_from_slice(&self.incoming[..count]);
            self.frames += 1;
            let name = wires.pin_name(self.pin);
            if count > 0 {
                wires.trace(|| format!("{name}: colours for {count} LEDs"));
            }
        }
        (self.bits, self.spoiled) = (0, false);
    }

    fn complain(&mut self, what: String, wires: &mut Wires) {
        wires.violation(format!("LED data on {}: {what}", wires.pin_name(self.pin)));
        self.spoil();
    }
}
