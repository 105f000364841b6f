//! A machine's circuit and chip, and the USB bridge on its serial line.

use std::cell::{RefCell, RefMut};
use std::rc::Rc;
use std::sync::mpsc::Receiver;

use boardbox_avr::Avr;
use boardbox_boards::Mcu;
use boardbox_emulator::{Image, Simavr, with_bootloader};
use boardbox_machines::Activity;
use boardbox_sim::bench::SharedBench;
use boardbox_sim::chip::Chip;
use boardbox_sim::circuit::Build;
use boardbox_sim::time::{MILLI, Nanos};
use boardbox_sim::{Error, Options, Simulation};

/// What a byte turns into between two ends that differ in speed.
const NOISE: u8 = 0xF8;
/// An answer is over after this much silence, or cut off after the longest that a bootloader gives.
const SILENCE: Nanos = 3 * MILLI;
const LONGEST_ANSWER: Nanos = 100 * MILLI;

pub struct Board {
    pub simulation: Simulation,
    avr: Option<SharedAvr>,
    /// The speed at the computer's end.
    baud: u32,
    /// How much of the transcript has been passed on.
    passed_on: usize,
}

/// An AVR that the simulation runs, while we can still reach its flash and its UART.
#[derive(Clone)]
struct SharedAvr(Rc<RefCell<BootingAvr>>);

struct BootingAvr {
    chip: Avr<Simavr>,
    bench: SharedBench,
    tap: Receiver<(u8, u32)>,
    /// Each byte that is yet to be passed on, with its speed.
    said: Vec<(u8, u32)>,
    /// Half an image may well crash. A real chip then does nothing useful until its next reset.
    crash: Option<String>,
}

impl Board {
    pub fn new(
        build: &'static Build,
        bootloader: Option<&str>,
        blank: bool,
    ) -> Result<Self, Error> {
        let image = || Image::read(&Image::path(build));
        let mut avr = None;
        let make_chip = |bench: SharedBench| -> Result<Box<dyn Chip>, String> {
            let Some(bootloader) = bootloader else {
                return boardbox_emulator::chip(&image()?, bench);
            };
            let mut chip = with_bootloader(bootloader, bench.clone())?;
            for segment in if blank { Vec::new() } else { image()?.segments } {
                chip.load(segment.load_address as usize, &segment.bytes)?;
            }
            let shared = SharedAvr(Rc::new(RefCell::new(BootingAvr {
                tap: chip.tap_serial(),
                chip,
                bench,
                said: Vec::new(),
                crash: None,
            })));
            Ok(Box::new(avr.insert(shared).clone()))
        };
        let options = Options {
            chip: Some(Box::new(make_chip)),
            ..Options::default()
        };
        Ok(Self {
            simulation: Simulation::start(build, options)?,
            avr,
            baud: build.circuit.baud,
            passed_on: 0,
        })
    }

    pub fn avr(&self) -> Result<RefMut<'_, Avr<Simavr>>, &'static str> {
        let shared = self.avr.as_ref().ok_or("this board has no bootloader")?;
        Ok(RefMut::map(shared.0.borrow_mut(), |it| &mut it.chip))
    }

    pub fn crash(&self) -> Option<String> {
        self.avr.as_ref()?.0.borrow().crash.clone()
    }

    pub fn set_baud(&mut self, baud: u32) {
        self.baud = baud;
        if self.avr.is_some() {
            self.simulation.bench().serial.set_baud(baud);
        }
    }

    /// Sends bytes to the chip, and runs until it has them and has given any prompt answer.
    pub fn send(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let usual = self.simulation.circuit().baud;
        let baud = self.avr().map_or(usual, |mut chip| chip.serial_baud());
        let bytes: Vec<_> = bytes.iter().map(|&byte| self.carry(byte, baud)).collect();
        let line_time = bytes.len() as Nanos * self.simulation.bench().serial.byte_time();
        self.simulation.bench().type_bytes(&bytes);
        self.simulation.run_for(line_time)?;
        for _ in 0..LONGEST_ANSWER / SILENCE {
            let printed = self.printed();
            self.simulation.run_for(SILENCE)?;
            if self.printed() == printed {
                break;
            }
        }
        Ok(())
    }

    fn printed(&self) -> usize {
        match &self.avr {
            Some(avr) => avr.0.borrow().said.len(),
            None => self.simulation.bench().serial.transcript().len(),
        }
    }

    /// What has reached the computer since the last call.
    pub fn take_said(&mut self) -> Vec<u8> {
        let said = match &self.avr {
            Some(avr) => std::mem::take(&mut avr.0.borrow_mut().said),
            None => {
                let (bench, baud) = (self.simulation.bench(), self.simulation.circuit().baud);
                let transcript = bench.serial.transcript();
                let text = transcript[self.passed_on..].replace('\n', "\r\n");
                self.passed_on = transcript.len();
                text.chars().map(|letter| (letter as u8, baud)).collect()
            }
        };
        (said.into_iter().map(|(byte, baud)| self.carry(byte, baud))).collect()
    }

    fn carry(&self, byte: u8, chip_baud: u32) -> u8 {
        let is_own_usb = self.simulation.build().board.chip == Mcu::Samd21;
        let agree = chip_baud.abs_diff(self.baud) * 100 <= chip_baud * 3;
        if agree || is_own_usb { byte } else { NOISE }
    }
}

impl Chip for SharedAvr {
    fn reset(&mut self, clock_micros: u32) -> Result<(), String> {
        let avr = &mut *self.0.borrow_mut();
        avr.crash = None;
        avr.chip.reset(clock_micros)
    }

    fn run_until(&mut self, time: Nanos) -> Result<(), String> {
        let avr = &mut *self.0.borrow_mut();
        if avr.crash.is_none() {
            avr.crash = avr.chip.run_until(time).err();
        }
        let mut bench = avr.bench.borrow_mut();
        if avr.crash.is_some() {
            bench.set_time(time);
            while bench.serial_receive().is_some() {}
        }
        for (byte, baud) in avr.tap.try_iter() {
            avr.said.push((byte, baud));
            bench.serial_transmit(byte, None);
        }
        Ok(())
    }

    /// An uploaded image has no symbols to tell by, so a script's step does not wait for it.
    fn activity(&self) -> Option<Activity> {
        Some(Activity::Waiting)
    }
}
