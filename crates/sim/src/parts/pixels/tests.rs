//! Drives the LEDs wrongly on purpose, to show that each rule can be broken.

use boardbox_drivers::Pin;

use super::{Layout, Pixels, looks};
use crate::bench::{Bench, Drive};
use crate::circuits;
use crate::parts::buttons::PushButtons;
use crate::time::{MICRO, Nanos};

/// Adafruit's driver on a 16 MHz AVR, not ours: a 0's high time, a 1's, and a whole bit.
const ADAFRUIT: [Nanos; 3] = [312, 812, 1250];
const FASTLED: [Nanos; 3] = [250, 875, 1250];

struct Rig {
    bench: Bench,
    pin: Pin,
}

impl Rig {
    fn new(machine: &str, component: &str, terminal: &str) -> Self {
        let build = circuits::build(machine, None).unwrap();
        let mut rig = Self {
            bench: build.bench(),
            pin: build.wiring().pin(component, terminal),
        };
        rig.hold(Drive::Low, 300 * MICRO);
        rig
    }

    fn top_row() -> Self {
        Self::new("pixel-tictactoe", "row1", "DIN")
    }

    fn hold(&mut self, drive: Drive, time: Nanos) {
        self.bench.set_pin(self.pin, drive);
        self.bench.set_time(self.bench.now() + time);
    }

    fn send(&mut self, bytes: &[u8], [zero, one, whole]: [Nanos; 3]) {
        for byte in bytes {
            for bit in (0..8).rev() {
                let high = if byte >> bit & 1 == 1 { one } else { zero };
                self.hold(Drive::High, high);
                self.hold(Drive::Low, whole - high);
            }
        }
    }

    /// Lets the LEDs latch, and returns the violations so far.
    fn latch(&mut self) -> String {
        self.hold(Drive::Low, 300 * MICRO);
        self.bench.advance_parts();
        self.bench.wires.violations().join("\n")
    }
}

#[test]
fn a_row_runs_from_right_to_left_in_rgb_order() {
    let mut rig = Rig::top_row();
    rig.send(&[9, 0, 0, 0, 9, 0, 0, 0, 9], ADAFRUIT);
    assert_eq!(
        rig.bench.cells()[0],
        "...",
        "nothing shows before the latch"
    );
    assert_eq!(rig.latch(), "");
    assert_eq!(rig.bench.view()["leds"]["hues"], "bgr/.../...");
    assert_eq!(rig.bench.cells()[0], "o.x");
}

/// Sends red, green and blue, which must show, and returns the warnings.
fn warnings_for(timing: [Nanos; 3]) -> String {
    let mut rig = Rig::top_row();
    rig.send(&[9, 0, 0, 0, 9, 0, 0, 0, 9], timing);
    assert_eq!(rig.latch(), "");
    assert_eq!(rig.bench.view()["leds"]["hues"], "bgr/.../...");
    assert_eq!(rig.bench.view()["leds"]["longest-pulse"], timing[1]);
    rig.bench.wires.warnings().join("\n")
}

#[test]
fn the_usual_libraries_raise_nothing() {
    assert_eq!(warnings_for(ADAFRUIT), "");
    assert_eq!(warnings_for(FASTLED), "");
}

#[test]
fn timing_for_other_kinds_of_led_is_a_warning() {
    for timing in [
        [437, 812, 1250],
        [312, 687, 1250],
        [375, 1375, 1750],
        [500, 1250, 2500],
    ] {
        assert!(
            warnings_for(timing).contains("only some kinds"),
            "{timing:?}"
        );
    }
}

#[test]
fn bad_timing_is_a_violation() {
    for (timing, complaint) in [
        ([187, 812, 1250], "a pulse of 187 ns"),
        ([562, 812, 1250], "a pulse of 562 ns"),
        ([312, 1562, 2000], "a pulse of 1562 ns"),
        ([312, 812, 1000], "a bit lasts only 1000 ns"),
        ([312, 812, 7000], "a pause of 6 µs"),
    ] {
        let mut rig = Rig::top_row();
        rig.send(&[0x55; 9], timing);
        assert!(rig.latch().contains(complaint), "{complaint}");
    }
}

#[test]
fn a_latch_that_only_early_parts_accept_is_a_violation() {
    let mut rig = Rig::top_row();
    rig.send(&[1; 9], ADAFRUIT);
    rig.hold(Drive::Low, 60 * MICRO);
    rig.send(&[2; 9], ADAFRUIT);
    assert!(rig.latch().contains("a pause of 60 µs"));
}

#[test]
fn a_frame_may_end_inside_an_led_only_by_a_reset() {
    let mut rig = Rig::top_row();
    rig.send(&[1; 4], ADAFRUIT);
    rig.bench.release_pins();
    assert_eq!(rig.latch(), "");
    rig.send(&[1; 4], ADAFRUIT);
    assert!(rig.latch().contains("32 bits ends inside an LED"));
}

#[test]
fn nine_white_leds_are_too_much_for_the_board() {
    let mut rig = Rig::top_row();
    for row in ["row1", "row2", "row3"] {
        rig.pin = rig.bench.wiring().pin(row, "DIN");
        rig.latch();
        rig.send(&[255; 9], ADAFRUIT);
    }
    assert!(rig.latch().contains("549 mA from a supply of 200 mA"));
}

#[test]
fn driving_a_pressed_button_is_a_short() {
    let mut rig = Rig::new("pixel-tictactoe", "next", "signal");
    rig.bench.fault(&["stuck-button", "next"]).unwrap();
    rig.hold(Drive::Float, MICRO);
    assert!(rig.latch().contains("D5 is driven against the buttons"));
}

#[test]
fn the_matrix_has_progressive_rows_in_grb_order() {
    let mut rig = Rig::new("othello-matrix", "matrix", "DIN");
    let mut frame = [0; 192];
    (frame[3], frame[3 * 8 + 1]) = (9, 9);
    rig.send(&frame, ADAFRUIT);
    assert_eq!(rig.latch(), "");
    let hues = rig.bench.view()["matrix"]["hues"].to_string();
    assert!(hues.starts_with("\".g....../r......./"), "{hues}");
}

#[test]
fn the_battery_feeds_150_ma_until_someone_fits_a_better_supply() {
    let mut rig = Rig::new("othello-matrix", "matrix", "DIN");
    rig.send(&[6; 192], ADAFRUIT);
    let complaint = rig.latch();
    assert!(complaint.contains("155 mA from a supply of 150 mA"));
    rig.bench.type_bytes(b"set current 500\n");
    rig.send(&[20; 192], ADAFRUIT);
    assert_eq!(rig.latch(), complaint);
}

#[test]
fn too_much_current_is_reported_once_until_it_has_ended() {
    let mut rig = Rig::new("othello-matrix", "matrix", "DIN");
    let counts = [6, 7, 8, 1, 9].map(|level| {
        rig.send(&[level; 192], ADAFRUIT);
        rig.latch().lines().count()
    });
    assert_eq!(counts, [1, 1, 1, 1, 2]);
}

/// LEDs and buttons of one's own, on the pixel machine's board.
fn own_rig(leds: Pixels, buttons: &[(&'static str, Pin)]) -> Rig {
    let wiring = circuits::build("pixel-tictactoe", None).unwrap().wiring();
    let buttons = PushButtons::new(buttons, Drive::Low, Drive::Float);
    let mut rig = Rig {
        bench: Bench::new(wiring, 9600, vec![Box::new(leds), Box::new(buttons)]),
        pin: Pin::new(2),
    };
    rig.latch();
    rig
}

#[test]
fn chains_of_any_length_lie_where_their_picture_says() {
    let leds = Pixels::new(
        &[(Pin::new(2), 2), (Pin::new(3), 3)],
        "1 . 2 3 / 0 . . 4",
        200,
    );
    let names = [("up", 4), ("down", 5), ("go", 6)];
    let mut rig = own_rig(leds, &names.map(|(name, pin)| (name, Pin::new(pin))));
    rig.send(&[0, 9, 0, 9, 0, 0], ADAFRUIT);
    rig.pin = Pin::new(3);
    rig.latch();
    rig.send(&[0, 0, 9, 9, 9, 0, 9, 9, 9], ADAFRUIT);
    assert_eq!(rig.latch(), "");
    assert_eq!(rig.bench.view()["leds"]["hues"], "g.by/r..w");
    assert_eq!(rig.bench.cells(), ["..o.", "x..."]);
    let drawing = looks::drawing(&rig.bench);
    assert!(drawing.starts_with("┌────────────┐") && drawing.contains("[go]"));
}

#[test]
fn a_rim_is_no_part_of_the_cells() {
    let leds = Pixels::new(&[(Pin::new(2), 3)], "0 . . . / . 1 2 . / . . . .", 200);
    let mut rig = own_rig(leds.with_rim(1), &[]);
    rig.send(&[0, 9, 0, 0, 9, 0, 0, 0, 9], ADAFRUIT);
    rig.latch();
    assert_eq!(rig.bench.cells(), ["xo"]);
}

#[test]
fn a_layout_that_does_not_fit_says_why() {
    for (picture, cause) in [
        ("0 1 / 2", "rows differ"),
        ("0 1 x", "`x` is not"),
        ("0 1 1", "each of the 3 LEDs once"),
        ("1 2 3", "counted from 0"),
    ] {
        assert!(Layout::parse(picture, 3).is_err_and(|it| it.contains(cause)));
    }
}
