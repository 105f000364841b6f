//! The ports and the ADC.

use boardbox_boards::{MEGA, UNO};
use boardbox_sim::bench::Drive;

use crate::rig::Rig;

#[test]
fn pins_follow_their_registers() {
    let body = "DDRH = 0x18; PORTH = 0x30; PINH = 0x08; PINH = 0x10; SEE(PINH & 0x38);
                PORTB = 0x30; PINB |= 0x10;";
    let mut rig = Rig::new(&MEGA, "", body);
    assert_eq!(rig.seen_after(1), [0x28]);
    let drives = [6, 7, 8, 9, 10, 11].map(|pin| rig.drive(pin));
    use Drive::*;
    assert_eq!(drives, [High, Low, PullUp, Float, Float, PullUp]);
}

#[test]
fn the_shield_pulls_its_i2c_lines_up() {
    // A floating pin would read low at first.
    assert_eq!(Rig::uno("SEE(PINC & 0x38);").seen_after(1), [0x30]);
}

const CONVERT: &str = "void convert(uint8_t input) {
    ADMUX = input; ADCSRA = 0xC7; while (ADCSRA & _BV(ADSC)); SEE(ADCL); SEE(ADCH); }";

#[test]
fn the_adc_measures_pins_and_its_own_reference() {
    let body = "PORTC = 1; DDRC = 2; convert(0x40); convert(0x41); convert(0x4E); convert(0x6E);";
    // 1.1 V of 5 V is 225.
    assert_eq!(
        Rig::new(&UNO, CONVERT, body).seen_after(1),
        [255, 3, 0, 0, 225, 0, 64, 56]
    );
    let body = "PORTK = 2; DDRF = 2; convert(0x41); ADCSRB = _BV(MUX5); convert(0x41);";
    assert_eq!(Rig::new(&MEGA, CONVERT, body).seen_after(1), [0, 0, 255, 3]);
}

#[test]
fn a_floating_input_is_noisy() {
    let seen = Rig::new(&UNO, CONVERT, "convert(0x42); convert(0x42);").seen_after(1);
    assert_ne!(seen[..2], seen[2..]);
}

#[test]
fn the_first_conversion_takes_25_clocks_and_the_next_ones_13() {
    let body = "TCCR1B = 3; ADCSRA = 0xEF;";
    let handler = "ISR(ADC_vect) { SEE(TCNT1 / 2); if (count == 3) ADCSRA = 0; }";
    assert_eq!(Rig::new(&UNO, handler, body).seen_after(2), [25, 38, 51]);
}
