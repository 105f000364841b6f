//! The four styles of stepping, with one channel to a message as Adafruit's library sends them.

use std::f64::consts::FRAC_PI_2;

use super::Rig;
use crate::time::{MICRO, MILLI, Nanos};

/// The time of one message at 100 kHz, and at 400.
const SLOW_BUS: Nanos = 620 * MICRO;
const FAST_BUS: Nanos = 180 * MICRO;
/// The library's pause after a full step, at the original robot's 200 turns a minute.
const PAUSE: Nanos = 1500 * MICRO;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Style {
    Single,
    Double,
    Interleave,
    Microstep,
}
use Style::*;

struct Motor {
    rig: Rig,
    style: Style,
    message_time: Nanos,
    /// In sixteenths of a step, from coil A alone.
    angle: i32,
}

impl Motor {
    fn new(style: Style, message_time: Nanos) -> Self {
        let mut motor = Self {
            rig: Rig::holding(),
            style,
            message_time,
            angle: if style == Double { 8 } else { 0 },
        };
        motor.turn(0);
        motor.rig.wait(100 * MILLI);
        motor
    }

    fn turn(&mut self, by: i32) {
        self.angle += by;
        let (b, a) = (f64::from(self.angle) / 16.0 * FRAC_PI_2).sin_cos();
        let pwm = |share: f64| match self.style {
            Microstep => (4080.0 * share.abs()) as u16,
            _ => 4080,
        };
        let dimmed = [(2, pwm(a)), (7, pwm(b))].map(|(channel, off)| (channel, 0, off));
        let switched = [(3, a), (5, b), (4, -a), (6, -b)]
            .map(|(channel, share)| (channel, if share > 0.01 { 4096_u16 } else { 0 }, 0));
        for (channel, on, off) in dimmed.into_iter().chain(switched) {
            self.rig.wait(self.message_time);
            let message = [
                &[0x06 + 4 * channel][..],
                &on.to_le_bytes(),
                &off.to_le_bytes(),
            ];
            self.rig.send(&message.concat());
        }
    }

    /// In full steps, whatever the style.
    fn go(&mut self, steps: i32) {
        let stride = match self.style {
            Single | Double => 16,
            Interleave => 8,
            Microstep => 1,
        };
        for _ in 0..steps.abs() * 16 / stride {
            self.turn(stride * steps.signum());
            self.rig.wait(PAUSE * stride as u64 / 16);
        }
        self.rig.wait(100 * MILLI);
    }
}

#[test]
fn every_style_reaches_the_columns_and_comes_back() {
    for style in [Single, Double, Interleave, Microstep] {
        let mut motor = Motor::new(style, SLOW_BUS);
        motor.go(460);
        // One coil alone holds the rotor half a step short.
        let short = i32::from(style != Double);
        assert_eq!(motor.rig.position(), 460 - short, "{style:?}");
        motor.rig.drop_disc();
        motor.go(-230);
        motor.rig.drop_disc();
        motor.go(-230);
        assert_eq!(motor.rig.position(), 0, "{style:?}");
        assert_eq!(motor.rig.bench.cells()[5], ".ox....", "{style:?}");
        motor.rig.assert_content();
    }
}

#[test]
fn every_style_can_run_off_the_rail() {
    for style in [Single, Double, Interleave, Microstep] {
        let mut motor = Motor::new(style, SLOW_BUS);
        motor.go(-120);
        motor.rig.assert_trips("off the end");
    }
}

#[test]
fn a_fast_bus_stalls_the_motor() {
    for style in [Single, Double, Interleave] {
        let mut motor = Motor::new(style, FAST_BUS);
        motor.go(230);
        motor.rig.assert_trips("stalls");
        assert!(motor.rig.position() < 10, "{style:?}");
    }
}

#[test]
fn a_skipped_phase_is_caught_though_the_coils_change_in_turn() {
    for (style, rule) in [(Single, "skip a phase"), (Double, "stalls")] {
        let mut motor = Motor::new(style, SLOW_BUS);
        motor.turn(32);
        motor.rig.assert_trips(rule);
    }
}

#[test]
fn one_coil_needs_its_full_current_too() {
    let mut motor = Motor::new(Single, SLOW_BUS);
    motor.rig.limit_current(2000);
    for (channel, on) in [(3, 0), (5, 0x10), (5, 0), (4, 0x10)] {
        motor.rig.wait(MILLI);
        motor.rig.send(&[0x06 + 4 * channel, 0, on, 0, 0]);
    }
    motor.rig.assert_trips("before it has its full current");
}
