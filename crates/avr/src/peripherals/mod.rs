//! All of the chip but its CPU, and what happens in it when.
//!
//! Nothing ticks. Each peripheral says when it is next `due`, and is told to `fire` at that cycle.

mod access;
mod adc;
mod address_map;
mod eeprom;
mod interrupts;
mod pin_interrupts;
mod ports;
mod power;
mod spi;
pub(crate) mod timer;
mod twi;
pub(crate) mod uart;
pub(crate) mod watchdog;

use boardbox_sim::bench::SharedBench;
use boardbox_sim::time::MICRO;

use crate::Model;
use crate::clock::{Cycle, NEVER, cycle_at, time_at};
use adc::Adc;
use address_map::Register;
use eeprom::Eeprom;
pub(crate) use interrupts::Source;
use pin_interrupts::PinInterrupts;
use ports::Ports;
use power::Power;
use spi::Spi;
use timer::Timer;
use twi::Twi;
use uart::Uart;
use watchdog::Watchdog;

/// Parts do not announce that they have changed a pin, so one that matters is looked at this often.
const SENSING_PERIOD: Cycle = cycle_at(50 * MICRO);

pub struct Peripherals {
    model: &'static Model,
    bench: SharedBench,
    /// What is at each address below the RAM.
    address_map: Vec<Register>,
    /// The registers that only keep what is written, by their address.
    plain: [u8; 0x100],
    ports: Ports,
    pin_interrupts: PinInterrupts,
    timers: Vec<Timer>,
    pub(crate) uarts: Vec<Uart>,
    twi: Twi,
    spi: Spi,
    adc: Adc,
    eeprom: Eeprom,
    power: Power,
    pub(crate) watchdog: Watchdog,
    next_event: Cycle,
    next_sensing: Cycle,
    /// Whether any of them asks for an interrupt.
    is_requesting: bool,
    /// Why the run cannot go on, as a sentence.
    pub(crate) failure: Option<String>,
}

impl Peripherals {
    /// As they are after a reset at `cycle`. The cause is a flag of MCUSR.
    pub fn new(model: &'static Model, bench: SharedBench, reset_cause: u8, cycle: Cycle) -> Self {
        let address_map = (0..model.ram_start).map(|address| Register::at(address, model));
        Self {
            model,
            bench,
            address_map: address_map.collect(),
            plain: [0; _],
            ports: Ports::new(model),
            pin_interrupts: PinInterrupts::new(model),
            timers: model.timers.iter().enumerate().map(Timer::new).collect(),
            uarts: (0..model.uarts).map(Uart::new).collect(),
            twi: Twi::default(),
            spi: Spi::new(&model.spi),
            adc: Adc::new(model),
            eeprom: Eeprom::default(),
            power: Power::default(),
            watchdog: Watchdog::new(reset_cause, cycle),
            next_event: cycle,
            next_sensing: NEVER,
            is_requesting: false,
            failure: None,
        }
    }

    pub fn feed_watchdog(&mut self, cycle: Cycle) {
        self.watchdog.feed(cycle);
    }

    /// The cycle up to which the CPU may run on its own.
    #[inline]
    pub(crate) fn next_turn(&self, takes_interrupts: bool) -> Cycle {
        let is_urgent = takes_interrupts && self.is_requesting || self.failure.is_some();
        if is_urgent { 0 } else { self.next_event }
    }

    /// GPIOR0, which our firmware keeps its activity in.
    pub(crate) fn general_register(&self) -> u8 {
        self.plain[usize::from(address_map::GPIOR0)]
    }

    /// Takes in what was done to the bench while the chip stood still: typing, a press or a fault.
    pub(crate) fn look_around(&mut self, cycle: Cycle) {
        self.catch_up(cycle);
        self.ports.forget_levels();
        self.sense_pins(cycle);
        self.schedule();
    }

    /// Lets everything up to `cycle` happen, each at its own time on the bench's clock.
    #[inline]
    pub(crate) fn catch_up(&mut self, cycle: Cycle) {
        while self.next_event <= cycle {
            self.fire(self.next_event);
            self.schedule();
        }
        self.bench.borrow_mut().set_time(time_at(cycle));
    }

    /// Works out the next event and the interrupts again, as it must after any change.
    fn schedule(&mut self) {
        let bench = self.bench.borrow();
        let timers = self.timers.iter().map(Timer::due);
        let uarts = self.uarts.iter().map(|uart| uart.due(&bench));
        let others = [
            self.twi.due(),
            self.spi.due(),
            self.adc.due(),
            self.eeprom.due(),
            self.watchdog.due(),
            self.next_sensing,
        ];
        self.next_event = timers.chain(uarts).chain(others).fold(NEVER, Cycle::min);
        self.is_requesting = self.has_request();
    }

    fn fire(&mut self, cycle: Cycle) {
        self.bench.borrow_mut().set_time(time_at(cycle));
        for number in 0..self.timers.len() {
            if self.timers[number].due() <= cycle {
                if let Err(what) = self.timers[number].fire(cycle) {
                    self.lacks(&what);
                }
                self.connect_outputs(number);
            }
        }
        {
            let bench = &mut *self.bench.borrow_mut();
            for uart in &mut self.uarts {
                uart.fire(cycle, self.power.clocks_run(), bench);
            }
            self.twi.fire(cycle, bench);
            self.spi.fire(cycle, &mut self.ports, bench);
            self.adc.fire(cycle, bench);
        }
        self.eeprom.fire(cycle);
        self.watchdog.fire(cycle);
        if self.next_sensing <= cycle || self.pins_need_sensing() {
            self.sense_pins(cycle);
        }
    }

    fn connect_outputs(&mut self, number: usize) {
        for (channel, &pin) in self.model.timers[number].outputs.iter().enumerate() {
            if let Some(level) = self.timers[number].take_new_output(channel) {
                (self.ports).set_override(pin, level, &mut self.bench.borrow_mut());
            }
        }
    }

    /// Whether the chip has changed a pin while something listens for edges.
    fn pins_need_sensing(&mut self) -> bool {
        self.ports.take_change() && self.next_sensing != NEVER
    }

    /// Shows the pins to all that listens for edges on them.
    fn sense_pins(&mut self, cycle: Cycle) {
        self.pin_interrupts.sense(&self.bench.borrow());
        for (number, pins) in self.model.timers.iter().enumerate() {
            self.timers[number].sense(pins, cycle, &self.bench.borrow());
            self.connect_outputs(number);
        }
        let listens = self.pin_interrupts.listens() || self.timers.iter().any(Timer::listens);
        self.next_sensing = if listens {
            cycle + SENSING_PERIOD
        } else {
            NEVER
        };
    }

    fn lacks(&mut self, what: &str) {
        (self.failure).get_or_insert_with(|| format!("the emulator has no model for {what}"));
    }
}
