//! A hobby servo, which reads the width of the pulses on its signal wire.

use std::ops::RangeInclusive;

use boardbox_drivers::Pin;

use crate::bench::{Drive, Wires};
use crate::time::{MICRO, MILLI, Nanos, SECOND};

/// The pulses for 0 and 180 degrees.
const SCALE: RangeInclusive<Nanos> = 544 * MICRO..=2400 * MICRO;
/// Beyond these it drives into its own end stops.
const ALLOWED: RangeInclusive<Nanos> = 500 * MICRO..=2500 * MICRO;
const SHORTEST_PERIOD: Nanos = 15 * MILLI;
/// With no pulse for this long it goes limp.
const GIVES_UP: Nanos = 45 * MILLI;
/// One pulse that strays from its neighbours by an amount in here shows as a twitch.
const TWITCH: RangeInclusive<Nanos> = 10 * MICRO + 1..=200 * MICRO;
const DEGREES_PER_SECOND: f64 = 400.0;
/// Less than this many degrees is a twitch, and no turn.
const SMALLEST_TURN: f64 = 5.0;

pub struct ServoMotor {
    pub pin: Pin,
    angle: f64,
    target: f64,
    updated: Nanos,
    /// Where its last turn took it, and when.
    turned: (f64, Nanos),
    /// When the pulse on the wire began.
    rose: Option<Nanos>,
    /// When the last whole pulse began.
    last_pulse: Option<Nanos>,
    /// The last two widths, the newer one last.
    widths: [Nanos; 2],
}

impl ServoMotor {
    pub fn new(pin: Pin) -> Self {
        Self {
            pin,
            angle: 70.0,
            target: 70.0,
            updated: 0,
            turned: (70.0, 0),
            rose: None,
            last_pulse: None,
            widths: [0; 2],
        }
    }

    pub fn angle(&self) -> f64 {
        self.angle
    }

    pub fn last_turned(&self) -> Nanos {
        self.turned.1
    }

    pub fn is_driven(&self, now: Nanos) -> bool {
        self.last_pulse.is_some_and(|start| now < start + GIVES_UP)
    }

    pub fn advance(&mut self, now: Nanos) {
        let elapsed = now - std::mem::replace(&mut self.updated, now);
        if self.is_driven(now) {
            let reach = DEGREES_PER_SECOND * elapsed as f64 / SECOND as f64;
            self.angle += (self.target - self.angle).clamp(-reach, reach);
        }
        if (self.angle - self.turned.0).abs() >= SMALLEST_TURN {
            self.turned = (self.angle, now);
        }
    }

    pub fn signal_changed(&mut self, wires: &mut Wires) {
        match wires.drive(self.pin) {
            // The edges that a reset or a broken wire makes are nobody's mistake.
            _ if wires.broken(self.pin).is_some() => self.rose = None,
            Drive::High => self.rose = self.rose.or(Some(wires.now())),
            Drive::Low if let Some(start) = self.rose.take() => self.take_pulse(start, wires),
            _ => self.rose = None,
        }
    }

    fn take_pulse(&mut self, start: Nanos, wires: &mut Wires) {
        let width = wires.now() - start;
        if !ALLOWED.contains(&width) {
            return wires.violation(format!("a servo pulse lasts {} µs", width / MICRO));
        }
        if self
            .last_pulse
            .replace(start)
            .is_some_and(|last| start - last < SHORTEST_PERIOD)
        {
            wires.violation("servo pulses come less than 15 ms apart");
        }
        let [older, last] = std::mem::replace(&mut self.widths, [0, width]);
        self.widths[0] = last;
        if TWITCH.contains(&last.abs_diff(width)) && older.abs_diff(width) < *TWITCH.start() {
            // Arduino's Servo library times its pulses in an interrupt, which others hold up.
            wires.warning(
                "the servo twitches a little, because its pulses vary by more than 10 µs. \
                 That does no harm. The usual cause is that Wire or Serial delays the Servo library",
            );
        }
        let span = (SCALE.end() - SCALE.start()) as f64;
        self.target = (180.0 * (width as f64 - *SCALE.start() as f64) / span).clamp(0.0, 180.0);
        if last.abs_diff(width) >= *TWITCH.start() {
            wires.trace(|| format!("servo pulse {} µs: {:.0}°", width / MICRO, self.target));
        }
    }
}
