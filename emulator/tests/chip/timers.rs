//! The timers.

use boardbox_boards::{MEGA, UNO};
use boardbox_sim::bench::Drive;
use boardbox_sim::chip::Chip;
use boardbox_sim::time::MICRO;

use crate::rig::Rig;

#[test]
fn fast_pwm_takes_a_new_width_only_with_the_next_period() {
    let mut rig = Rig::uno(
        "OCR1B = 2999; TCCR1A = _BV(COM1B1) | _BV(WGM11); TCCR1B = _BV(WGM13) | _BV(WGM12);
         ICR1 = 39999; TCCR1B |= 2; DDRB = 4; _delay_us(20500); OCR1B = 1999;",
    );
    let mut high_micros = [0; 3];
    for micros in 0..60_000 {
        rig.avr.run_until(micros * MICRO).unwrap();
        high_micros[micros as usize / 20_000] += u32::from(rig.drive(10) == Drive::High);
    }
    assert_eq!(high_micros, [0, 1500, 1000]);
}

/// Each tick takes 4 µs. The widths and periods are by the datasheet's formulas.
#[test]
fn each_mode_of_a_wide_timer_gives_its_pulses() {
    for (mode, high_ticks, period_ticks) in [
        (1, 2 * 50, 2 * 255),
        (2, 2 * 50, 2 * 511),
        (3, 2 * 50, 2 * 1023),
        (5, 51, 256),
        (6, 51, 512),
        (7, 51, 1024),
        (8, 2 * 50, 2 * 300),
        (9, 2 * 50, 2 * 200),
        (10, 2 * 50, 2 * 300),
        (11, 2 * 50, 2 * 200),
        (14, 51, 301),
        (15, 51, 201),
    ] {
        let mut rig = Rig::uno(&format!(
            "OCR1A = 200; OCR1B = 50; TCCR1A = _BV(COM1B1) | {mode} & 3; TCCR1B = {mode} / 4 << 3;
             ICR1 = 300; DDRB = 4; TCCR1B |= 3;"
        ));
        assert_pulse(rig.pulses(10, 3)[2], high_ticks, period_ticks);
    }
}

/// An edge is seen up to a microsecond late.
#[track_caller]
fn assert_pulse((high, period): (u64, u64), high_ticks: u64, period_ticks: u64) {
    assert_eq!(
        [(high + 2) / 4, (period + 2) / 4],
        [high_ticks, period_ticks]
    );
}

#[test]
fn each_mode_of_a_narrow_timer_gives_its_pulses() {
    for (control_a, control_b, pin, high_ticks, period_ticks) in [
        ("_BV(COM2B0)", "0", 3, 256, 512),
        ("_BV(COM2B1) | 1", "0", 3, 100, 510),
        ("_BV(COM2B1) | _BV(COM2B0) | 1", "0", 3, 410, 510),
        ("_BV(COM2A0) | 2", "0", 11, 201, 402),
        ("_BV(COM2B1) | 3", "0", 3, 51, 256),
        ("_BV(COM2B1) | 1", "_BV(WGM22)", 3, 100, 400),
        ("_BV(COM2B1) | 3", "_BV(WGM22)", 3, 51, 201),
        ("_BV(COM2A0) | 3", "_BV(WGM22)", 11, 201, 402),
    ] {
        let mut rig = Rig::uno(&format!(
            "OCR2A = 200; OCR2B = 50; DDRB = DDRD = 8; TCCR2A = {control_a}; TCCR2B = {control_b} | 4;"
        ));
        assert_pulse(rig.pulses(pin, 3)[2], high_ticks, period_ticks);
    }
}

#[test]
fn phase_correct_pwm_is_steady_at_both_ends() {
    let mut rig = Rig::uno("OCR0A = 0; OCR0B = 255; DDRD = 0x60; TCCR0A = 0xA1; TCCR0B = 1;");
    for micros in 200..400 {
        rig.avr.run_until(micros * MICRO).unwrap();
        assert_eq!([rig.drive(6), rig.drive(5)], [Drive::Low, Drive::High]);
    }
}

#[test]
fn the_megas_outputs_reach_their_pins() {
    let outputs = [
        ("1", [11, 12, 13]),
        ("3", [5, 2, 3]),
        ("4", [6, 7, 8]),
        ("5", [46, 45, 44]),
    ];
    for (n, pins) in outputs {
        let body = format!(
            "DDRB = DDRH = DDRL = 0xFF; DDRE = 0x38; OCR{n}A = 10; OCR{n}B = 20; OCR{n}C = 30;
             TCCR{n}A = 0xA9; TCCR{n}B = 3;"
        );
        let mut rig = Rig::new(&MEGA, "", &body);
        let mut high_micros = [0; 3];
        // One period.
        for micros in 5000..7040 {
            rig.avr.run_until(micros * MICRO).unwrap();
            for (sum, pin) in high_micros.iter_mut().zip(pins) {
                *sum += u32::from(rig.drive(pin) == Drive::High);
            }
        }
        assert_eq!(
            high_micros.map(|it| (it + 4) / 8),
            [10, 20, 30],
            "timer {n}"
        );
    }
}

#[test]
fn a_timer_counts_and_captures_edges() {
    let body = "DDRD = 0x20; DDRB = 1; TCCR1B = _BV(ICES1) | 7; TIMSK1 = _BV(ICIE1); sei();
                for (int edge = 0; edge < 14; edge++) PIND = 0x20;
                PORTB = 1; PIND = 0x20; PORTB = 0; SEE(TCNT1);";
    let mut rig = Rig::new(&UNO, "ISR(TIMER1_CAPT_vect) { SEE(ICR1); }", body);
    assert_eq!(rig.seen_after(1), [7, 8]);
}

#[test]
fn a_timer_stands_still_while_it_is_held_or_switched_off() {
    let body = "TCCR0B = 3; GTCCR = 0x81; TCNT0 = 0; _delay_us(42); SEE(TCNT0);
                GTCCR = 0; _delay_us(42); SEE(TCNT0);
                power_timer0_disable(); _delay_us(100); power_timer0_enable(); SEE(TCNT0 < 12);";
    assert_eq!(Rig::uno(body).seen_after(1), [0, 10, 1]);
}
