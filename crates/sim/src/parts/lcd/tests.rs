//! Drives the LCD wrongly on purpose, to show that each rule can be broken.

use super::{BACKLIGHT, DATA, E, RELEASED, RS, RW};
use crate::bench::Bench;
use crate::circuits;
use crate::time::{MICRO, MILLI, Nanos};

/// Sends as the LiquidCrystal_I2C library does, not as our driver.
struct Rig(Bench);

impl Rig {
    fn after(time: Nanos) -> Self {
        let mut rig = Self(circuits::build("othello-matrix", None).unwrap().bench());
        rig.port(&[0]);
        rig.wait(time);
        rig
    }

    fn ready() -> Self {
        let mut rig = Self::after(50 * MILLI);
        rig.initialise();
        rig
    }

    fn initialise(&mut self) {
        for nibble in [3, 3, 3, 2] {
            self.nibble(nibble << 4);
            self.wait(4500 * MICRO);
        }
        for instruction in [0x28, 0x0C, 0x01, 0x06] {
            self.byte(instruction, 0);
            self.wait(3 * MILLI);
        }
    }

    fn wait(&mut self, time: Nanos) {
        self.0.set_time(self.0.now() + time);
    }

    fn port(&mut self, bytes: &[u8]) {
        self.0.i2c_start(0x27, 100_000);
        for &byte in bytes {
            self.wait(90 * MICRO);
            self.0.i2c_write(byte | BACKLIGHT);
        }
        self.0.i2c_stop();
    }

    fn nibble(&mut self, lines: u8) {
        self.port(&[lines, lines | E, lines]);
    }

    fn byte(&mut self, byte: u8, register: u8) {
        self.nibble(byte & 0xF0 | register);
        self.nibble(byte << 4 | register);
    }

    fn print(&mut self, text: &str) {
        text.bytes().for_each(|byte| self.byte(byte, RS));
    }

    fn lines(&mut self) -> u8 {
        self.0.i2c_start(0x27, 100_000);
        let lines = self.0.i2c_read();
        self.0.i2c_stop();
        lines
    }

    fn read(&mut self, register: u8) -> u8 {
        let idle = DATA | RW | register;
        let [high, low] = [(); 2].map(|()| {
            self.port(&[idle, idle | E]);
            let lines = self.lines();
            self.port(&[idle]);
            lines & DATA
        });
        high | low >> 4
    }

    fn rows(&self) -> Vec<String> {
        let rows = self.0.lcd().unwrap();
        rows.iter().map(|row| row.trim_end().into()).collect()
    }

    #[track_caller]
    fn is_content(&self) {
        assert_eq!(self.0.wires.violations(), [""; 0]);
        assert_eq!(self.0.wires.warnings(), [""; 0]);
    }

    #[track_caller]
    fn only_warns(&self, of: &str) {
        assert_eq!(self.0.wires.violations(), [""; 0]);
        let warnings = self.0.wires.warnings();
        assert!(
            matches!(warnings, [one] if one.contains(of)),
            "{warnings:?}"
        );
    }

    #[track_caller]
    fn complains(&self, of: &str) {
        let violations = self.0.wires.violations().join("\n");
        assert!(violations.contains(of), "{violations:?}");
    }
}

#[test]
fn text_goes_to_both_rows() {
    let mut rig = Rig::ready();
    b"Hi".iter().for_each(|&byte| rig.byte(byte, RS));
    rig.byte(0xC0 + 15, 0);
    b"!?".iter().for_each(|&byte| rig.byte(byte, RS));
    assert_eq!(
        rig.0.lcd().unwrap(),
        ["Hi              ", "               !"]
    );
    rig.is_content();
}

#[test]
fn one_stray_nibble_garbles_all_that_follows() {
    let mut rig = Rig::ready();
    rig.nibble(0x50 | RS);
    b"AA".iter().for_each(|&byte| rig.byte(byte, RS));
    assert!(rig.0.lcd().unwrap()[0].starts_with("T? "));
}

#[test]
fn the_waits_are_kept() {
    let mut rig = Rig::after(30 * MILLI);
    rig.nibble(0x30);
    rig.complains("within 40 ms of power-up");

    let mut rig = Rig::after(50 * MILLI);
    rig.nibble(0x30);
    rig.wait(3 * MILLI);
    rig.nibble(0x30);
    rig.complains("while it is busy");

    let mut rig = Rig::ready();
    rig.byte(0x01, 0);
    rig.byte(b'A', RS);
    rig.complains("while it is busy");
}

#[test]
fn the_lines_keep_still_around_the_strobe() {
    for (bytes, complaint) in [
        (&[DATA | RW | E][..], "RS or RW changes"),
        (&[0, E, E | RS], "RS or RW changes"),
        (&[0, E, RS], "RS or RW changes"),
        (&[0, E, 0x10], "data changes as E falls"),
        (&[RW, RW | E], "against the expander"),
    ] {
        let mut rig = Rig::ready();
        rig.port(bytes);
        rig.complains(complaint);
    }
}

#[test]
fn the_gap_between_the_rows_holds_no_text() {
    let mut rig = Rig::ready();
    rig.byte(0x80 + 0x30, 0);
    rig.byte(b'A', RS);
    rig.complains("no address 0x30");
}

#[test]
fn the_expander_is_made_for_100_khz() {
    let mut rig = Rig::ready();
    rig.0.i2c_start(0x27, 400_000);
    rig.only_warns("Wire.setClock");
    rig.0.i2c_start(0x27, 800_000);
    rig.complains("above its 100 kHz");
}

/// The hd44780 library finds out which pin is E by seeing the display let go of the data lines.
#[test]
fn a_library_may_probe_the_backpack_at_power_up_and_after_a_reset() {
    for mut rig in [Rig::after(100 * MILLI), Rig::ready()] {
        rig.port(&[0, RELEASED, 0, RELEASED]);
        let driven = rig.lines();
        assert_eq!(driven & !DATA, RS | RW | E);
        assert_ne!(driven & DATA, DATA);
        rig.port(&[!E]);
        assert_eq!(rig.lines() & DATA, DATA);
        rig.port(&[0]);
        rig.initialise();
        rig.print("Hi");
        assert_eq!(rig.rows(), ["Hi", ""]);
        rig.is_content();
    }
}

#[test]
fn rs_may_change_as_e_rises_with_a_warning() {
    let mut rig = Rig::ready();
    rig.port(&[0x40 | RS | E, 0x40 | RS, 0x10 | RS | E, 0x10 | RS]);
    assert_eq!(rig.rows(), ["A", ""]);
    rig.only_warns("RS line");
}

#[test]
fn a_wait_that_only_a_slow_display_minds_is_a_warning() {
    let mut rig = Rig::ready();
    rig.byte(0x01, 0);
    rig.wait(1500 * MICRO);
    rig.print("A");
    assert_eq!(rig.rows(), ["A", ""]);
    rig.only_warns("a slow one");
}

#[test]
fn the_status_has_the_busy_flag_and_the_address() {
    let mut rig = Rig::ready();
    rig.byte(0x80 + 0x26, 0);
    rig.print("abc");
    assert_eq!(rig.read(0), 0x41);
    rig.byte(0x01, 0);
    let polls = Vec::from_iter((0..6).map(|_| rig.read(0)));
    assert_eq!(polls, [0x80, 0x80, 0x80, 0x80, 0, 0]);
    rig.print("A");
    assert_eq!(rig.rows(), ["A", ""]);
    rig.is_content();
}

#[test]
fn both_memories_can_be_read_back() {
    let mut rig = Rig::ready();
    rig.print("Hey");
    rig.byte(0x40 + 63, 0);
    rig.print("\x15\x0A");
    rig.byte(0x40 + 63, 0);
    assert_eq!([rig.read(RS), rig.read(RS)], [0x15, 0x0A]);
    rig.byte(0x80, 0);
    assert_eq!([rig.read(RS), rig.read(RS)], *b"He");
    rig.byte(0x80, 0);
    rig.print("h");
    assert_ne!(rig.read(RS), b'e', "a read needs its address set first");
    assert_eq!(rig.rows(), ["hey", ""]);
    rig.is_content();
}

#[test]
fn a_shift_moves_both_rows_and_leaves_the_cursor() {
    let mut rig = Rig::ready();
    rig.byte(0xC0 + 39, 0);
    rig.print("zHi");
    rig.byte(0x1C, 0);
    rig.print("!");
    assert_eq!(rig.rows(), [" Hi!", "z"]);
    (0..2).for_each(|_| rig.byte(0x18, 0));
    assert_eq!(rig.rows(), ["i!", ""]);
    rig.byte(0x02, 0);
    assert_eq!(rig.rows(), ["Hi!", ""]);
    rig.is_content();
}

#[test]
fn text_can_scroll_in_as_it_is_written() {
    let mut rig = Rig::ready();
    rig.byte(0x80 + 16, 0);
    rig.byte(0x07, 0);
    rig.print("abc");
    assert_eq!(rig.rows(), ["             abc", ""]);
    rig.is_content();
}

#[test]
fn a_single_line_has_80_places() {
    let mut rig = Rig::ready();
    rig.byte(0x20, 0);
    rig.print(&"-".repeat(80));
    rig.print("A");
    assert_eq!(rig.rows(), ["A---------------", ""]);
    rig.is_content();
}
