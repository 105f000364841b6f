//! The current in the stepper's coils: how firmly it holds, and what it takes from the cells.
//! The figures are those of a small motor on four AA cells; none was measured.

use std::f64::consts::FRAC_PI_2;
use std::ops::RangeInclusive;

use crate::time::{MILLI, Nanos, SECOND};

/// 6 V across 10 Ω.
const FULL_MILLIAMPS: f64 = 600.0;
/// With both coils at full current: 0.15 N·m on a pulley of 5 mm radius.
const FULL_NEWTONS: f64 = 30.0;
/// What holds the carriage with no current: the magnets, and the rail.
const FRICTION_NEWTONS: f64 = 2.0;
/// The Adafruit library's full current is 4080 ticks of 4096.
const NEARLY_FULL: f64 = 0.99;
/// Microsteps share one coil's worth of current between the two, give or take a little on the way.
const MICROSTEP_CURRENT: RangeInclusive<f64> = 0.9..=1.1;
/// For the current to build up in a coil.
const RISE_TIME: Nanos = 2 * MILLI;

#[derive(Default)]
pub struct Coils {
    /// Coils A and B, from -1 to 1: the direction, and the share of each PWM period.
    drive: [f64; 2],
    /// The last change led to or from unequal currents.
    is_uneven: bool,
    full_since: Option<Nanos>,
    milliamp_hours: f64,
    counted_until: Nanos,
}

impl Coils {
    pub fn set(&mut self, drive: [f64; 2], now: Nanos) {
        self.count_charge(now);
        let before = std::mem::replace(&mut self.drive, drive);
        if drive == before {
            return;
        }
        self.is_uneven = [before, drive].iter().any(|[a, b]| a.abs() != b.abs());
        let [a, b] = drive.map(f64::abs);
        let is_microstep = self.is_uneven && MICROSTEP_CURRENT.contains(&a.hypot(b));
        let is_full = a.max(b) >= NEARLY_FULL || is_microstep;
        self.full_since = self.full_since.or(Some(now)).filter(|_| is_full);
    }

    /// Where they pull the rotor, in full steps from the first pattern of two coils, which
    /// comes round every four. One coil alone pulls it half way between two such patterns.
    pub fn pull(&self) -> Option<f64> {
        let [a, b] = self.drive;
        (self.drive != [0.0; 2]).then(|| a.atan2(b) / FRAC_PI_2 + 0.5)
    }

    /// Whether they are switched one at a time. Adafruit's library does that in every style.
    pub fn are_uneven(&self) -> bool {
        self.is_uneven
    }

    /// Of the full current, from 0 to 1.
    pub fn share(&self) -> f64 {
        self.drive.iter().map(|coil| coil.abs()).sum::<f64>() / 2.0
    }

    pub fn are_at_full(&self, now: Nanos) -> bool {
        self.full_since
            .is_some_and(|since| now >= since + RISE_TIME)
    }

    /// A coil that takes over from the other cannot have had its current beforehand.
    pub fn can_step(&self, now: Nanos) -> bool {
        self.are_at_full(now) || self.is_uneven && self.full_since.is_some()
    }

    /// The push that the carriage withstands.
    pub fn holding_newtons(&self) -> f64 {
        FRICTION_NEWTONS + FULL_NEWTONS * self.share()
    }

    /// Counts the full current for as long as a bridge is on. That is the most it can be:
    /// under PWM a real coil's inductance keeps it lower.
    pub fn count_charge(&mut self, now: Nanos) {
        let elapsed = now - std::mem::replace(&mut self.counted_until, now);
        let hours = elapsed as f64 / (3600 * SECOND) as f64;
        self.milliamp_hours += 2.0 * FULL_MILLIAMPS * self.share() * hours;
    }

    pub fn milliamp_hours(&self) -> f64 {
        self.milliamp_hours
    }
}
