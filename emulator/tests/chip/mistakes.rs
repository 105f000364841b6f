//! Nothing goes wrong in silence.

use boardbox_boards::UNO;

use crate::rig::Rig;

#[test]
fn each_misuse_is_reported() {
    for (body, complaint) in [
        ("UBRR0 = 16; UDR0 = 1;", "117647 baud"),
        ("UCSR0C = 4; UDR0 = 1;", "8 data bits"),
        ("UDR0 = 1; UDR0 = 2; UDR0 = 3;", "cannot take one"),
        ("TWDR = 1; TWI(0);", "controller is busy"),
        ("EECR = 4; _delay_us(1); EECR |= 2;", "too late"),
        ("EECR |= 4; EECR |= 2; EECR |= 1;", "still writing"),
        ("EEAR = 1024; EECR |= 1;", "beyond the EEPROM"),
        ("volatile char all[2000]; all[9] = 0;", "into the statics"),
        ("wdt_enable(WDTO_60MS);", "watchdog"),
        ("boardbox_panic();", "panicked"),
        ("asm(\".word 0x0001\");", "no instruction"),
    ] {
        let found = Rig::uno(body).complaint();
        assert!(found.contains(complaint), "{body} gave: {found}");
    }
    let fed = Rig::uno("wdt_enable(WDTO_15MS); for (;;) wdt_reset();");
    assert_eq!(fed.complaint(), "");
}

#[test]
fn what_has_no_model_is_named() {
    for (body, name) in [
        ("TCCR0B = 9;", "reserved mode of timer 0"),
        ("ASSR = _BV(AS2);", "watch crystal"),
        ("clock_prescale_set(clock_div_2);", "divided clock"),
        ("SPMCSR = 1;", "writing the flash"),
        ("ACSR = _BV(ACIE);", "comparator"),
        ("ADCSRB = 4; ADCSRA = 0xA0;", "ADC that a timer"),
        ("ADMUX = 10; ADCSRA = 0xC0;", "reserved ADC inputs"),
        ("SPDR = 1;", "SPI.begin"),
        ("SPCR = 0x50; SPDR = 1;", "pin SS"),
        ("UCSR0C = 0xC0;", "clock pin"),
        ("MCUCR = _BV(IVSEL);", "IVSEL"),
        ("power_adc_disable(); ADCSRA = 0xC0;", "the ADC while PRR"),
    ] {
        let found = Rig::sketch(&UNO, "", body).complaint();
        let is_named = found.contains("no model") && found.contains(name);
        assert!(is_named, "{body} gave: {found}");
    }
}

#[test]
fn a_sketchs_mishaps_are_explained() {
    let deeper =
        "void deeper(volatile char *last) { volatile char mine = *last; deeper(&mine); SEE(0); }";
    for (body, words) in [
        ("TIMSK2 = 1; TCCR2B = 1;", "timer 2 has no handler"),
        ("cli(); for (;;);", "has stopped"),
        ("sleep_mode();", "has stopped"),
        ("UCSR0B = 0; UDR0 = 1;", "Serial.begin"),
        ("volatile char all[2000]; all[9] = 0;", "RAM is full"),
        ("deeper(&count);", "calls itself"),
        ("SEE(*(volatile char *)0x1000);", "reads an address"),
        ("*(volatile char *)0x1000 = 1;", "writes to address 0x1000"),
        ("((void (*)(void))0x3000)();", "no instruction at 0x6000"),
    ] {
        let found = Rig::sketch(&UNO, deeper, body).warnings();
        assert!(found.contains(words), "{body} gave: {found}");
    }
}
