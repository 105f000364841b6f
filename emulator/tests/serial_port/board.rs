//! An emulated AVR board whose USB bridge is a pseudo-terminal.

use std::cell::RefCell;
use std::io::{ErrorKind, Read, Write};
use std::rc::Rc;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use boardbox_avr::Avr;
use boardbox_emulator::Simavr;
use boardbox_sim::bench::{Bench, SharedBench};
use boardbox_sim::chip::Chip;
use boardbox_sim::time::{MILLI, Nanos};
use serialport::{SerialPort, TTYPort};

/// What a byte turns into between two ends that differ in speed.
const NOISE: u8 = 0xF8;

pub struct WiredBoard {
    pub chip: Avr<Simavr>,
    pub port_name: String,
    /// Every byte that the chip has sent.
    pub said: Vec<u8>,
    bench: SharedBench,
    bridge: TTYPort,
    sent: Receiver<(u8, u32)>,
}

impl WiredBoard {
    pub fn new(bench: Bench, make_chip: impl FnOnce(SharedBench) -> Avr<Simavr>) -> Self {
        let bench = Rc::new(RefCell::new(bench));
        let mut chip = make_chip(bench.clone());
        let (near_end, far_end) = TTYPort::pair().unwrap();
        // Child processes would inherit the original and keep it open, but not a copy.
        let mut bridge = near_end.try_clone_native().unwrap();
        bridge.set_timeout(Duration::ZERO).unwrap();
        Self {
            sent: chip.tap_serial(),
            chip,
            port_name: far_end.name().unwrap(),
            said: Vec::new(),
            bench,
            bridge,
        }
    }

    pub fn reset(&mut self) {
        self.bench.borrow_mut().release_pins();
        self.chip.reset(0).unwrap();
    }

    /// The far end's port disappears.
    pub fn unplug(&mut self) {
        self.bridge = TTYPort::pair().unwrap().0.try_clone_native().unwrap();
    }

    pub fn now(&self) -> Nanos {
        self.bench.borrow().now()
    }

    /// The speed that the program at the far end has set.
    pub fn far_baud(&self) -> u32 {
        self.bridge.baud_rate().unwrap()
    }

    /// What the far end has written; `None` while nobody has the port open.
    pub fn take_input(&mut self) -> Option<Vec<u8>> {
        let mut buffer = [0; 1024];
        match self.bridge.read(&mut buffer) {
            Ok(count) => Some(buffer[..count].to_vec()),
            Err(error) if error.kind() == ErrorKind::TimedOut => Some(Vec::new()),
            Err(_) => None,
        }
    }

    pub fn type_bytes(&mut self, bytes: &[u8]) {
        let mut bench = self.bench.borrow_mut();
        let baud = bench.serial.baud();
        let bytes: Vec<_> = bytes.iter().map(|&it| self.carry(it, baud)).collect();
        bench.type_bytes(&bytes);
    }

    /// Runs for a millisecond. True if there was traffic.
    pub fn tick(&mut self) -> bool {
        self.chip.run_until(self.now() + MILLI).unwrap();
        self.bench.borrow_mut().advance_parts();
        let sent: Vec<_> = self.sent.try_iter().collect();
        for &(byte, baud) in &sent {
            self.said.push(byte);
            // With the port closed, the byte is lost.
            let _ = self.bridge.write_all(&[self.carry(byte, baud)]);
        }
        !sent.is_empty() || self.bench.borrow().serial.bytes_on_the_way() > 0
    }

    fn carry(&self, byte: u8, baud: u32) -> u8 {
        let agree = baud.abs_diff(self.far_baud()) * 100 <= baud * 3;
        if agree { byte } else { NOISE }
    }
}
