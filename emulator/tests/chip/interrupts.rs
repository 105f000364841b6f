//! Interrupts, sleep and the watchdog.

use boardbox_boards::{MEGA, UNO};

use crate::rig::Rig;

#[test]
fn interrupts_reach_their_vectors_in_order_on_both_chips() {
    let handlers = "
        #ifndef USART0_RX_vect
        #define USART0_RX_vect USART_RX_vect
        #endif
        #define TIMER(n) \\
            ISR(TIMER##n##_COMPA_vect) { SEE(n * 10); } \\
            ISR(TIMER##n##_COMPB_vect) { SEE(n * 10 + 1); } \\
            ISR(TIMER##n##_OVF_vect) { SEE(n * 10 + 2); }
        TIMER(0) TIMER(1) TIMER(2)
        ISR(USART0_RX_vect) { SEE(UDR0); }";
    let body = "TIMSK0 = TIMSK1 = TIMSK2 = 7; UCSR0B |= _BV(RXCIE0);
                TCCR0B = TCCR1B = TCCR2B = 1; _delay_ms(5); TCCR0B = TCCR1B = TCCR2B = 0;";
    for board in [&UNO, &MEGA] {
        let mut rig = Rig::new(board, handlers, body);
        rig.bench.borrow_mut().type_bytes(b"x");
        assert_eq!(rig.seen_after(10), [20, 21, 22, 10, 11, 12, 0, 1, 2, b'x']);
    }
}

#[test]
fn sleep_lasts_until_the_interrupt() {
    let body = "TIMSK0 = 1; TCCR0B = 4; sleep_enable(); sei(); for (;;) { sleep_cpu(); SEE(1); }";
    let mut rig = Rig::new(&UNO, "ISR(TIMER0_OVF_vect) {}", body);
    // An overflow comes every 4.096 ms.
    assert_eq!(rig.seen_after(40).len(), 9);
    assert_eq!(rig.seen_after(42).len(), 10);
}

#[test]
fn the_megas_later_vectors_come_in_order() {
    let handlers = "
        #define TIMER(n) \\
            ISR(TIMER##n##_COMPA_vect) { SEE(n * 10); } ISR(TIMER##n##_COMPB_vect) { SEE(n * 10 + 1); } \\
            ISR(TIMER##n##_COMPC_vect) { SEE(n * 10 + 2); } ISR(TIMER##n##_OVF_vect) { SEE(n * 10 + 3); }
        TIMER(3) TIMER(4) TIMER(5)
        ISR(TIMER1_COMPC_vect) { SEE(12); } ISR(ADC_vect) { SEE(1); }
        ISR(EE_READY_vect) { SEE(2); EECR = 0; }";
    let body = "TIMSK3 = TIMSK4 = TIMSK5 = 15; TIMSK1 = 8; ADCSRA = 0xC8; EECR = _BV(EERIE);
                TCCR1B = TCCR3B = TCCR4B = TCCR5B = 1; _delay_ms(5); TCCR1B = TCCR3B = TCCR4B = TCCR5B = 0;";
    let order = [12, 1, 2, 30, 31, 32, 33, 40, 41, 42, 43, 50, 51, 52, 53];
    assert_eq!(Rig::new(&MEGA, handlers, body).seen_after(10), order);
}

#[test]
fn one_more_instruction_runs_after_sei() {
    let body = r#"TIMSK0 = 1; TCCR0B = 1; _delay_us(50); TCCR0B = 0;
                  asm volatile("sei \n out 0x2A, %0 \n out 0x2B, %0" :: "r"((uint8_t)7));"#;
    let handler = "ISR(TIMER0_OVF_vect) { SEE(GPIOR1); SEE(GPIOR2); }";
    assert_eq!(Rig::sketch(&UNO, handler, body).seen_after(1), [7, 0]);
}

#[test]
fn pins_interrupt_at_the_edges_that_are_chosen() {
    let handlers =
        "ISR(INT0_vect) { SEE(0); } ISR(INT1_vect) { SEE(1); } ISR(PCINT2_vect) { SEE(2); }";
    // INT0 at a rise, INT1 at a fall, and any change of D4.
    let body = "DDRD = 0x3C; EICRA = 0b1011; EIMSK = 3; PCMSK2 = 0x10; PCICR = 4; sei();
                PORTD = 0x1C; SEE(9); PORTD = 0x3C; SEE(9); PORTD = 0;";
    assert_eq!(
        Rig::new(&UNO, handlers, body).seen_after(1),
        [0, 2, 9, 9, 1, 2]
    );
}

#[test]
fn a_button_wakes_the_chip_from_power_down_while_its_timers_stand_still() {
    let handlers =
        "ISR(INT5_vect) { SEE(1); EIMSK = 0; } ISR(TIMER0_OVF_vect) { SEE(2); TIMSK0 = 0; }";
    let body = "PORTE = 0x20; EIMSK = _BV(INT5); TIMSK0 = 1; TCCR0B = 5;
                set_sleep_mode(SLEEP_MODE_PWR_DOWN); sei(); sleep_mode();";
    let mut rig = Rig::new(&MEGA, handlers, body);
    assert!(rig.seen_after(100).is_empty());
    (rig.bench.borrow_mut().fault(&["stuck", "d3", "low"])).unwrap();
    assert_eq!(rig.seen_after(105), [1]);
    assert_eq!(rig.seen_after(120), [1, 2]);
}

#[test]
fn the_watchdog_interrupts_and_then_restarts_a_sketch() {
    let handler = "ISR(WDT_vect) { SEE(WDTCSR); }";
    let mut rig = Rig::sketch(&UNO, handler, "WDTCSR = 0x18; WDTCSR = _BV(WDIE) | 1;");
    assert_eq!(rig.seen_after(100), [0x41; 3]);
    let mut rig = Rig::sketch(
        &UNO,
        handler,
        "SEE(1); wdt_enable(WDTO_30MS); WDTCSR |= _BV(WDIE);",
    );
    assert_eq!(rig.seen_after(60), [1, 0x09]);
    assert_eq!(rig.seen_after(70), [1]);
    assert!(rig.warnings().contains("watchdog has restarted"));
}

#[test]
fn a_sketch_on_the_mega_starts_with_its_watchdog_off() {
    assert_eq!(Rig::sketch(&MEGA, "", "").warnings(), "");
}
