//! Tiny AVR programs, written as opcode words so that the tests need no compiler.
//! The program's tests use them too.

#![allow(dead_code, reason = "each test takes what it needs")]

use ihex::Record;

/// `rjmp` to itself.
pub const FOR_EVER: u16 = 0xCFFF;
/// The AVR has no such instruction.
pub const NONSENSE: u16 = 0x0001;
const UNO_RAM_END: u16 = 0x08FF;
const MEGA_RAM_END: u16 = 0x21FF;
const UCSR0A: u16 = 0xC0;
const UCSR0B: u16 = 0xC1;
const UBRR0L: u16 = 0xC4;
const UDR0: u16 = 0xC6;
const EEDR: u16 = 0x40;

fn ldi(register: u16, byte: u8) -> u16 {
    let byte = u16::from(byte);
    0xE000 | (byte & 0xF0) << 4 | (register - 16) << 4 | byte & 0x0F
}

fn store(address: u16, byte: u8) -> Vec<u16> {
    // ldi r16, byte; sts address, r16
    vec![ldi(16, byte), 0x9300, address]
}

fn wait_for_uart(bit: u16) -> Vec<u16> {
    // lds r17, UCSR0A; sbrs r17, bit; rjmp back
    vec![0x9110, UCSR0A, 0xFF10 | bit, 0xCFFC]
}

/// The speed is 1,000,000 baud divided by `divider`.
pub fn open_serial(divider: u8) -> Vec<u16> {
    [store(UBRR0L, divider - 1), store(UCSR0B, 0x18)].concat()
}

/// Waits until the last letter has gone out.
pub fn print(text: &str) -> Vec<u16> {
    let send = |byte| [wait_for_uart(5), store(UDR0, byte)].concat();
    // Writing its flag clears it, so that it tells of the last letter.
    let flush = [store(UCSR0A, 0x40), wait_for_uart(6)].concat();
    text.bytes().flat_map(send).chain(flush).collect()
}

/// Sends back all that it gets.
pub fn echo() -> Vec<u16> {
    // lds r16, UDR0; sts UDR0, r16
    repeat([wait_for_uart(7), vec![0x9100, UDR0, 0x9300, UDR0]].concat())
}

/// Writes the first byte of the EEPROM.
pub fn save(byte: u8) -> Vec<u16> {
    // sbi EECR, EEMPE; sbi EECR, EEPE
    [store(EEDR, byte), vec![0x9AFA, 0x9AF9]].concat()
}

pub fn repeat(mut words: Vec<u16>) -> Vec<u16> {
    words.push(FOR_EVER - words.len() as u16);
    words
}

/// It prints a line at 9615 baud, and then echoes.
pub fn greeter(line: &str) -> Vec<u16> {
    [open_serial(104), print(&format!("{line}\n")), echo()].concat()
}

pub fn for_uno(words: &[u16]) -> String {
    hex(UNO_RAM_END, words)
}

pub fn for_mega(words: &[u16]) -> String {
    hex(MEGA_RAM_END, words)
}

/// Intel HEX. The program first sets the stack pointer as avr-libc does, which tells the chip.
fn hex(ram_end: u16, words: &[u16]) -> String {
    let [high, low] = ram_end.to_be_bytes();
    let start = [ldi(28, low), ldi(29, high), 0xBFDE, 0xBFCD];
    let bytes = Vec::from_iter(start.iter().chain(words).flat_map(|it| it.to_le_bytes()));
    let record = |(data, offset): (&[u8], u16)| Record::Data {
        offset,
        value: data.into(),
    };
    let data = bytes.chunks(16).zip((0..=u16::MAX).step_by(16)).map(record);
    let records = Vec::from_iter(data.chain([Record::EndOfFile]));
    ihex::create_object_file_representation(&records).unwrap()
}
