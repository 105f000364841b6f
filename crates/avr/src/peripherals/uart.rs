//! A USART. The first is the console; nothing is wired to the Mega's other three.

use std::collections::VecDeque;
use std::sync::mpsc::Sender;

use boardbox_sim::bench::Bench;

use crate::clock::{CPU_HERTZ, Cycle, NEVER, cycle_at};

// The registers, counted from the first.
const UCSRA: u8 = 0;
const U2X: u8 = 1 << 1;
const DOR: u8 = 1 << 3;
pub const EMPTY: u8 = 1 << 5;
pub const SENT: u8 = 1 << 6;
pub const RECEIVED: u8 = 1 << 7;
const UCSRB: u8 = 1;
const TXEN: u8 = 1 << 3;
const RXEN: u8 = 1 << 4;
const UCSRC: u8 = 2;
const EIGHT_BITS_NO_PARITY: u8 = 0b110;
const TWO_STOP_BITS: u8 = 1 << 3;
const PARITY: u8 = 1 << 5;
const SYNCHRONOUS: u8 = 0b11 << 6;
const UBRRL: u8 = 4;
const UBRRH: u8 = 5;
pub const UDR: u8 = 6;

/// Two bytes in the buffer, and one in the shift register.
const MOST_RECEIVED: usize = 3;

#[derive(Default)]
pub struct Uart {
    number: usize,
    /// Of UCSRA, only U2X and the flag "sent" are stored.
    status: u8,
    control: u8,
    format: u8,
    divisor: [u8; 2],
    /// Each byte, and whether one was lost before it.
    received: VecDeque<(u8, bool)>,
    lost: bool,
    /// The byte in the shift register, and when it will have left.
    sending: Option<(u8, Cycle)>,
    waiting: Option<u8>,
    /// The terminal is set as the program sets the UART, as a sketch's author would set it.
    pub leads_terminal: bool,
    /// Takes each byte and its baud rate in place of the bench.
    pub tap: Option<Sender<(u8, u32)>>,
}

impl Uart {
    pub fn new(number: usize) -> Self {
        Self {
            number,
            format: EIGHT_BITS_NO_PARITY,
            ..Self::default()
        }
    }

    fn is_console(&self) -> bool {
        self.number == 0
    }

    fn cycles_a_bit(&self) -> u32 {
        let samples = if self.status & U2X == 0 { 16 } else { 8 };
        samples * (u32::from(u16::from_le_bytes(self.divisor) & 0xFFF) + 1)
    }

    pub fn baud(&self) -> u32 {
        CPU_HERTZ / self.cycles_a_bit()
    }

    /// With the start and stop bits.
    fn bits_a_frame(&self) -> Cycle {
        let extras = (self.format & (PARITY | TWO_STOP_BITS)).count_ones();
        7 + Cycle::from(self.format >> 1 & 3) + Cycle::from(extras)
    }

    pub fn due(&self, bench: &Bench) -> Cycle {
        let arrival = bench.serial.next_arrival().filter(|_| self.is_console());
        let sent = self.sending.map_or(NEVER, |(_, end)| end);
        sent.min(arrival.map_or(NEVER, cycle_at))
    }

    pub fn fire(&mut self, cycle: Cycle, has_clock: bool, bench: &mut Bench) {
        if let Some((byte, _)) = self.sending.take_if(|(_, end)| *end <= cycle) {
            self.deliver(byte, bench);
            self.send_next(cycle);
            self.status |= if self.sending.is_none() { SENT } else { 0 };
        }
        if !self.is_console() {
            return;
        }
        self.check_overrun(bench);
        if let Some(byte) = bench.serial_receive()
            && self.control & RXEN != 0
            && has_clock
        {
            (self.received).push_back((byte, std::mem::take(&mut self.lost)));
        }
    }

    /// A start bit pushes out a byte that is still in the shift register.
    fn check_overrun(&mut self, bench: &Bench) {
        if self.received.len() < MOST_RECEIVED {
            return;
        }
        let horizon = bench.now() + bench.serial.byte_time() * 9 / 10;
        if (bench.serial.next_arrival()).is_some_and(|arrival| arrival <= horizon) {
            self.received.pop_back();
            self.lost = true;
        }
    }

    fn send_next(&mut self, cycle: Cycle) {
        let end = cycle + self.bits_a_frame() * Cycle::from(self.cycles_a_bit());
        self.sending = self.waiting.take().map(|byte| (byte, end));
    }

    fn deliver(&self, byte: u8, bench: &mut Bench) {
        let (number, baud) = (self.number, self.baud());
        if !self.is_console() {
            let shown = byte.escape_ascii();
            return (bench.wires).trace(|| format!("Serial{number}, {baud} baud: {shown}"));
        }
        if self.format != EIGHT_BITS_NO_PARITY && !self.leads_terminal {
            (bench.wires).violation("serial is not 8 data bits, no parity and 1 stop bit");
        }
        match &self.tap {
            // A listener that has gone away misses the byte, as an unplugged one would.
            Some(tap) => _ = tap.send((byte, baud)),
            None => bench.serial_transmit(byte, Some(baud)),
        }
    }

    fn flags(&self) -> u8 {
        let received = match self.received.front() {
            Some((_, true)) => RECEIVED | DOR,
            Some((_, false)) => RECEIVED,
            None => 0,
        };
        self.status | received | if self.waiting.is_none() { EMPTY } else { 0 }
    }

    /// The flags that ask for an interrupt. Each one's enable bit is at the same place in UCSRB.
    pub fn requests(&self) -> u8 {
        self.flags() & self.control & (RECEIVED | EMPTY | SENT)
    }

    /// Only the flag "sent" is cleared by entering its handler.
    pub fn acknowledge(&mut self, flag: u8) {
        self.status &= !(flag & SENT);
    }

    pub fn read(&mut self, register: u8, bench: &Bench) -> u8 {
        match register {
            UCSRA => self.flags(),
            UCSRB => self.control,
            UCSRC => self.format,
            UBRRL | UBRRH => self.divisor[usize::from(register - UBRRL)],
            UDR => {
                self.check_overrun(bench);
                self.received.pop_front().map_or(0, |(byte, _)| byte)
            }
            _ => 0,
        }
    }

    /// An error names what has no model.
    pub fn write(
        &mut self,
        register: u8,
        value: u8,
        cycle: Cycle,
        bench: &mut Bench,
    ) -> Result<(), &'static str> {
        match register {
            UCSRA => self.status = value & U2X | self.status & SENT & !value,
            UCSRB => self.control = value,
            UCSRC if value & SYNCHRONOUS != 0 => return Err("a USART with a clock pin (UMSEL)"),
            UCSRC => self.format = value,
            UBRRL | UBRRH => self.divisor[usize::from(register - UBRRL)] = value,
            UDR if self.control & TXEN == 0 && self.leads_terminal => bench.wires.warning(
                "The sketch prints while its serial port is off, so nothing comes out. \
                 The likely cause is a missing Serial.begin().",
            ),
            UDR if self.control & TXEN == 0 || self.waiting.is_some() => {
                (bench.wires).violation("a byte is written to the UART while it cannot take one");
            }
            UDR => {
                self.waiting = Some(value);
                if self.sending.is_none() {
                    self.send_next(cycle);
                }
            }
            _ => {}
        }
        if self.leads_terminal && self.is_console() && self.control & (RXEN | TXEN) != 0 {
            bench.serial.set_baud(self.baud());
        }
        Ok(())
    }
}
