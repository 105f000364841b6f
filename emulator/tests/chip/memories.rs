//! The EEPROM and the stack.

use boardbox_sim::chip::Chip;

use crate::rig::Rig;

#[test]
fn an_eeprom_byte_takes_its_time() {
    let mut rig = Rig::uno(
        "for (int at = 0; at < 10; at++) eeprom_write_byte((void *)at, at);
         SEE(eeprom_read_byte((void *)9));",
    );
    assert!(rig.seen_after(32).is_empty());
    assert_eq!(rig.seen_after(34), [9]);
    assert_eq!(rig.bench.borrow().memory.bytes()[8..11], [8, 9, 0xFF]);
}

#[test]
fn the_stack_is_measured_where_nothing_was_written() {
    let mut rig = Rig::uno("volatile char frame[700]; frame[699] = 0;");
    rig.seen_after(1);
    // The frame, its pointer and two return addresses.
    assert_eq!(rig.avr.deepest_stack(), Some(706));
}

#[test]
fn the_eeprom_erases_and_writes_apart() {
    let body =
        "#define PUT(mode, byte) EEDR = byte; EECR = mode | 4; EECR |= 2; SEE(eeprom_read_byte(0))
                PUT(0, 0x3C); PUT(0x20, 0x0F); PUT(0x10, 0);";
    assert_eq!(
        Rig::uno(&format!("\n{body}")).seen_after(8),
        [0x3C, 0x0C, 0xFF]
    );
}
