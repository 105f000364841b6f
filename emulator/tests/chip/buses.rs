//! The UARTs, I2C and SPI.

use boardbox_boards::{MEGA, UNO};
use boardbox_sim::bench::Drive;
use boardbox_sim::time::MICRO;

use crate::rig::Rig;

#[test]
fn the_uart_holds_three_bytes_and_marks_the_one_after_a_loss() {
    let read_late =
        "_delay_ms(5); while (UCSR0A & _BV(RXC0)) { if (UCSR0A & _BV(DOR0)) SEE('!'); SEE(UDR0); }";
    for (typed, read) in [("abc", "abc"), ("abcd", "ab!d"), ("abcdef", "ab!f")] {
        let mut rig = Rig::uno(read_late);
        rig.bench.borrow_mut().type_bytes(typed.as_bytes());
        assert_eq!(rig.seen_after(10), read.as_bytes());
    }
}

#[test]
fn i2c_is_answered_refused_or_stuck() {
    let body = "TWBR = 72; TWI(_BV(TWSTA)); TWDR = 0x60 << 1; TWI(0); TWDR = 0; TWI(0);
                TWI(_BV(TWSTA)); TWDR = 0x11 << 1; TWI(0); TWI(_BV(TWSTO));
                TWBR = 255; TWI(_BV(TWSTA)); TWI(0);";
    // At 30 kHz the last byte is not through after 120 µs.
    let statuses = [0x08, 0x18, 0x28, 0x10, 0x20, 0xF8, 0x08, 0xF8];
    assert_eq!(Rig::uno(body).seen_after(5), statuses);
    let mut rig = Rig::uno(body);
    (rig.bench.borrow_mut().fault(&["stuck", "a4", "low"])).unwrap();
    assert_eq!(rig.seen_after(5), [0xF8; 8]);
}

#[test]
fn the_terminal_follows_a_sketch_and_reads_its_utf_8() {
    let body = r#"UBRR0 = 207; for (char *at = "é!"; *at; at++) { while (!(UCSR0A & 0x20)); UDR0 = *at; }"#;
    let mut rig = Rig::sketch(&UNO, "", body);
    rig.seen_after(5);
    let bench = rig.bench.borrow();
    assert_eq!(
        (bench.serial.baud(), bench.serial.transcript()),
        (9615, "é!")
    );
}

#[test]
fn the_megas_other_uarts_take_their_time_and_interrupt() {
    let handlers = "ISR(USART1_TX_vect) { SEE(1); } ISR(USART2_TX_vect) { SEE(2); }
                    ISR(USART3_TX_vect) { SEE(3); }";
    // A byte takes 2.5, 1.5 and 0.5 ms.
    let body = "UBRR1 = 249; UBRR2 = 149; UBRR3 = 49; UCSR1B = UCSR2B = UCSR3B = 0x48;
                UDR1 = UDR2 = UDR3 = 'x';";
    let mut rig = Rig::new(&MEGA, handlers, body);
    assert_eq!(
        [1, 2, 3].map(|millis| rig.seen_after(millis).len()),
        [1, 2, 3]
    );
    assert_eq!(rig.seen_after(4), [3, 2, 1]);
    assert_eq!(rig.bench.borrow().serial.transcript(), "");
}

#[test]
fn i2c_interrupts_until_it_is_answered() {
    let handler = "ISR(TWI_vect) {
        SEE(TWSR); TWDR = count == 1 ? 0x60 << 1 : 0;
        TWCR = _BV(TWINT) | _BV(TWEN) | _BV(TWIE) | (count == 3 ? _BV(TWSTO) : 0); }";
    let body = "TWBR = 72; TWCR = _BV(TWINT) | _BV(TWEN) | _BV(TWIE) | _BV(TWSTA);";
    for board in [&UNO, &MEGA] {
        assert_eq!(
            Rig::new(board, handler, body).seen_after(5),
            [0x08, 0x18, 0x28]
        );
    }
}

#[test]
fn a_collision_that_is_tried_again_is_no_mistake() {
    let body =
        "TWBR = 72; TWCR = _BV(TWINT) | _BV(TWEN) | _BV(TWSTA); TWDR = 0; SEE(TWCR & _BV(TWWC));
                do TWDR = 0x60 << 1; while (TWCR & _BV(TWWC)); TWI(0);";
    let mut rig = Rig::uno(body);
    assert_eq!(rig.seen_after(5), [8, 0x18]);
    assert_eq!(rig.complaint(), "");
}

#[test]
fn a_long_wait_for_i2c_is_explained() {
    let mut rig = Rig::sketch(&UNO, "", "TWBR = 72; TWI(_BV(TWSTA));");
    (rig.bench.borrow_mut().fault(&["stuck", "a4", "low"])).unwrap();
    rig.seen_after(1100);
    assert!(rig.warnings().contains("held low"));
}

#[test]
fn spi_shifts_a_byte_out_in_each_mode_and_order() {
    use boardbox_sim::chip::Chip;
    for (bits, samples_when_high, sent) in [
        ("0", true, 0xC1),
        ("_BV(CPHA)", false, 0xC1),
        ("_BV(CPOL)", false, 0xC1),
        ("_BV(CPOL) | _BV(CPHA) | _BV(DORD)", true, 0x83),
    ] {
        let body = format!(
            "SPCR = 0xD3 | {bits}; PORTB = 0x10; DDRB = 0x2C; _delay_us(200); SPDR = 0xC1;"
        );
        let mut rig = Rig::new(&UNO, "ISR(SPI_STC_vect) { SEE(SPDR); SEE(SPSR); }", &body);
        let (mut heard, mut clock) = (1_u32, None);
        for micros in 150..500 {
            rig.avr.run_until(micros * MICRO).unwrap();
            let is_high = rig.drive(13) == Drive::High;
            if clock.replace(is_high) == Some(!is_high) && is_high == samples_when_high {
                heard = heard << 1 | u32::from(rig.drive(11) == Drive::High);
            }
        }
        assert_eq!(heard, 0x100 | sent, "{bits}");
        assert_eq!(rig.seen_after(1), [0xFF, 0]);
    }
}
