//! Drives the parts wrongly on purpose, to show that each rule can be broken.

mod stepping;

use boardbox_drivers::Pin;

use super::RobotParts;
use crate::bench::{Bench, Drive};
use crate::circuits;
use crate::part::{Input, Part};
use crate::time::{MICRO, MILLI, Nanos};

struct Rig {
    bench: Bench,
    phase: usize,
}

impl Rig {
    fn asleep() -> Self {
        Self {
            bench: circuits::build("connect4-robot", None).unwrap().bench(),
            phase: 0,
        }
    }

    fn holding() -> Self {
        let mut rig = Self::asleep();
        rig.send(&[0xFE, 3]);
        rig.send(&[0x00, 0x20]);
        rig.wait(100 * MILLI);
        rig.steps(0, 1, MILLI);
        rig
    }

    fn wait(&mut self, time: Nanos) {
        self.bench.set_time(self.bench.now() + time);
        self.bench.advance_parts();
    }

    fn send(&mut self, bytes: &[u8]) {
        self.bench.i2c_start(0x60, 100_000);
        bytes
            .iter()
            .for_each(|&byte| _ = self.bench.i2c_write(byte));
        self.bench.i2c_stop();
    }

    /// In the Adafruit library's way, not our driver's: PWM at 4080, and low as 0/0.
    fn steps(&mut self, by: usize, count: usize, interval: Nanos) {
        for _ in 0..count {
            self.phase = (self.phase + by) % 4;
            let high = [[3, 5], [4, 5], [4, 6], [3, 6]][self.phase];
            let mut message = vec![0x06 + 4 * 2];
            for channel in 2..8 {
                message.extend(match channel {
                    2 | 7 => [0, 0, 0xF0, 0x0F],
                    _ if high.contains(&channel) => [0, 0x10, 0, 0],
                    _ => [0; 4],
                });
            }
            self.wait(interval);
            self.send(&message);
        }
    }

    /// Both bridges are on for this many ticks of 4096.
    fn limit_current(&mut self, ticks: u16) {
        let [low, high] = ticks.to_le_bytes();
        for channel in [2, 7] {
            self.send(&[0x06 + 4 * channel, 0, 0, low, high]);
        }
    }

    fn pulse(&mut self, micros: u64, period: Nanos) {
        self.bench.set_pin(Pin::new(10), Drive::High);
        self.wait(micros * MICRO);
        self.bench.set_pin(Pin::new(10), Drive::Low);
        self.wait(period - micros * MICRO);
    }

    fn turn(&mut self, micros: u64) {
        (0..30).for_each(|_| self.pulse(micros, 20 * MILLI));
    }

    fn drop_disc(&mut self) {
        self.turn(2296);
        self.turn(956);
    }

    fn is_moving(&self) -> bool {
        self.bench.part::<RobotParts>().is_moving(&self.bench.wires)
    }

    fn position(&self) -> i32 {
        self.bench.part::<RobotParts>().rail.position()
    }

    #[track_caller]
    fn assert_content(&self) {
        assert_eq!(self.bench.wires.violations(), [""; 0]);
        assert_eq!(self.bench.wires.warnings(), [""; 0]);
    }

    #[track_caller]
    fn assert_trips(&self, rule: &str) {
        let violations = self.bench.wires.violations();
        assert!(
            violations.iter().any(|what| what.contains(rule)),
            "{violations:?}"
        );
    }
}

fn trips(rule: &str, misuse: impl FnOnce(&mut Rig)) {
    let mut rig = Rig::holding();
    assert_eq!(rig.bench.wires.violations(), [] as [String; 0]);
    misuse(&mut rig);
    rig.assert_trips(rule);
}

fn warns(rule: &str, misuse: impl FnOnce(&mut Rig)) {
    let mut rig = Rig::holding();
    misuse(&mut rig);
    assert_eq!(rig.bench.wires.violations(), [""; 0]);
    let warnings = rig.bench.wires.warnings();
    assert!(
        matches!(warnings, [one] if one.contains(rule)),
        "{warnings:?}"
    );
}

#[test]
fn the_original_motion_lands_discs_where_the_carriage_is() {
    let mut rig = Rig::holding();
    rig.steps(1, 2 * 230, 5 * MILLI);
    rig.drop_disc();
    rig.steps(3, 230, 5 * MILLI);
    rig.drop_disc();
    assert_eq!(rig.bench.cells()[5], ".ox....");
    rig.assert_content();
}

#[test]
fn the_slot_stays_empty_until_it_is_reloaded() {
    let mut rig = Rig::holding();
    [2296, 1265, 2296]
        .into_iter()
        .for_each(|micros| rig.turn(micros));
    assert_eq!(rig.bench.cells()[4..], [".......", "x......"]);
}

#[test]
fn the_rail_has_ends_and_the_motor_has_limits() {
    trips("off the end", |rig| rig.steps(3, 120, 5 * MILLI));
    trips("off the end", |rig| rig.steps(1, 1500, 5 * MILLI));
    trips("stalls", |rig| rig.steps(1, 5, 3 * MILLI));
    trips("stalls", |rig| {
        (20..80)
            .rev()
            .for_each(|tenths| rig.steps(1, 9, tenths * 60 * MICRO))
    });
    trips("skip a phase", |rig| rig.steps(2, 1, 5 * MILLI));
}

#[test]
fn a_disc_needs_a_still_held_carriage_over_a_column_with_room() {
    trips("between columns", |rig| {
        rig.steps(1, 100, 5 * MILLI);
        rig.drop_disc();
    });
    warns("coils are off", |rig| {
        rig.send(&[0xFD, 0x10]);
        rig.drop_disc();
    });
    trips("which is full", |rig| (0..7).for_each(|_| rig.drop_disc()));
    for rule in [
        "dropped while the carriage moves",
        "moves while the magazine is open",
    ] {
        trips(rule, |rig| {
            for _ in 0..24 {
                rig.pulse(2296, 15 * MILLI);
                rig.steps(1, 1, 5 * MILLI);
            }
        });
    }
}

#[test]
fn a_step_and_a_drop_need_the_full_current() {
    trips("before it has its full current", |rig| {
        rig.limit_current(3600);
        rig.steps(1, 1, 5 * MILLI);
    });
    trips("before it has its full current", |rig| {
        rig.limit_current(1200);
        rig.steps(1, 1, 5 * MILLI);
    });
    warns("before the coils have their full current", |rig| {
        rig.limit_current(1200);
        rig.drop_disc();
    });
}

#[test]
fn the_charge_follows_the_share_of_time_that_the_bridges_are_on() {
    let charge_of_a_minute = |ticks| {
        let mut rig = Rig::holding();
        rig.limit_current(ticks);
        rig.wait(60_000 * MILLI);
        rig.bench.view()["robot"]["charge"].clone()
    };
    // Two coils of 600 mA.
    assert_eq!(charge_of_a_minute(2048), 10.0);
    assert_eq!(charge_of_a_minute(1024), 5.0);
}

#[test]
fn only_a_megas_robot_has_optional_parts() {
    let refusal = |machine, board, part| {
        let mut bench = circuits::build(machine, Some(board)).unwrap().bench();
        bench.fit(part, true).unwrap_err()
    };
    assert!(refusal("connect4-robot", "uno", "sensor").contains("--board mega"));
    assert!(refusal("connect4-robot", "mega", "laser").contains("end-stop, sensor, buttons"));
    assert!(refusal("othello-matrix", "mega", "sensor").contains("no optional parts"));
}

#[test]
fn a_hand_can_arrange_only_a_rack_that_can_exist() {
    let mut rig = Rig::asleep();
    rig.bench.input(&Input::Arrange(vec![3, 3, 0])).unwrap();
    assert_eq!(rig.bench.cells()[4..], ["...o...", "x..x..."]);
    assert!(rig.bench.input(&Input::Arrange(vec![0; 7])).is_err());
    assert_eq!(rig.bench.cells()[4..], ["...o...", "x..x..."]);
}

#[test]
fn the_servo_needs_sound_pulses() {
    trips("lasts 300", |rig| rig.pulse(300, 20 * MILLI));
    trips("apart", |rig| {
        (0..2).for_each(|_| rig.pulse(1265, 5 * MILLI))
    });
    warns("twitches", |rig| {
        [1265, 1280, 1265]
            .into_iter()
            .for_each(|us| rig.pulse(us, 20 * MILLI))
    });
}

#[test]
fn the_pca9685_keeps_its_datasheet() {
    trips("allows 1 MHz", |rig| {
        _ = rig.bench.i2c_start(0x60, 2_000_000)
    });
    trips("reserved", |rig| rig.send(&[0x50, 0]));
    trips("prescaler", |rig| rig.send(&[0xFE, 3]));
    trips("MODE2", |rig| rig.send(&[0x01, 0x14]));
    trips("sleeps", |rig| {
        rig.send(&[0x00, 0x30]);
        rig.steps(1, 1, 5 * MILLI);
    });

    let mut rig = Rig::asleep();
    rig.send(&[0x00, 0x20]);
    rig.steps(0, 1, 100 * MICRO);
    rig.assert_trips("oscillator");
    // With the prescaler as it is after power-up.
    rig.steps(1, 3, 5 * MILLI);
    rig.assert_trips("within one PWM period");
}

#[test]
fn the_serial_line_needs_the_right_speed() {
    trips("9600 baud", |rig| {
        rig.bench.serial_transmit(b'x', Some(9600))
    });
}

#[test]
fn the_pca9685_may_fall_asleep_with_the_coils_on() {
    let mut rig = Rig::holding();
    rig.send(&[0x00, 0x30]);
    assert_eq!(rig.bench.view()["robot"]["coils"], "off");
    rig.send(&[0xFE, 3]);
    rig.assert_content();
}

#[test]
fn steps_turns_and_falls_are_motion_but_a_twitch_is_not() {
    let mut rig = Rig::holding();
    assert!(!rig.is_moving());
    rig.steps(1, 1, 5 * MILLI);
    assert!(rig.is_moving());
    rig.turn(1265);
    for micros in [1283, 1265, 1247, 1265] {
        rig.pulse(micros, 20 * MILLI);
        assert!(!rig.is_moving());
    }
    // A slow sweep, of half a degree a pulse.
    for pulse in 0..100 {
        rig.pulse(1265 + 5 * pulse, 20 * MILLI);
    }
    assert!((0..10).any(|pulse| {
        rig.pulse(1765 + 5 * pulse, 20 * MILLI);
        rig.is_moving()
    }));
    while rig.bench.cells()[5] == "......." {
        rig.pulse(2296, 20 * MILLI);
    }
    rig.wait(200 * MILLI);
    assert!(rig.is_moving(), "the disc is in the air");
    rig.wait(100 * MILLI);
    assert!(!rig.is_moving());
}

#[test]
fn only_our_firmware_has_the_carriage_slid_home_for_it() {
    let position_after_home = |greeting: &str| {
        let mut rig = Rig::holding();
        (greeting.bytes()).for_each(|byte| rig.bench.serial_transmit(byte, None));
        rig.steps(1, 100, 5 * MILLI);
        rig.send(&[0xFD, 0x10]);
        rig.bench.type_bytes(b"home\n");
        rig.steps(0, 1, 100 * MILLI);
        rig.position()
    };
    assert_eq!(position_after_home("boardbox 1.0.0 connect4-robot\n"), 0);
    assert_eq!(position_after_home("My own robot\n"), 100);
}
