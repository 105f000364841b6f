//! The SPI controller as a master, edge by edge on its pins.

use boardbox_drivers::Pin;
use boardbox_sim::bench::Bench;

use super::ports::Ports;
use crate::clock::{Cycle, NEVER};
use crate::model::SpiPins;

const SPCR: u8 = 0x4C;
const CPHA: u8 = 1 << 2;
const CPOL: u8 = 1 << 3;
const MSTR: u8 = 1 << 4;
const DORD: u8 = 1 << 5;
const SPE: u8 = 1 << 6;
const SPIE: u8 = 1 << 7;
const SPSR: u8 = 0x4D;
const SPI2X: u8 = 1 << 0;
const WCOL: u8 = 1 << 6;
const SPIF: u8 = 1 << 7;

const EDGES: u8 = 16;

pub struct Spi {
    pins: &'static SpiPins,
    control: u8,
    status: u8,
    /// The flags that a read of SPSR has shown. Using SPDR then clears them.
    seen_flags: u8,
    /// Bits leave at the top and come in at the bottom.
    shifter: u8,
    received: u8,
    /// When the clock's next edge comes, and how many it has made.
    transfer: Option<(Cycle, u8)>,
}

impl Spi {
    pub fn new(pins: &'static SpiPins) -> Self {
        Self {
            pins,
            control: 0,
            status: 0,
            seen_flags: 0,
            shifter: 0,
            received: 0,
            transfer: None,
        }
    }

    fn is_master(&self) -> bool {
        self.control & (SPE | MSTR) == SPE | MSTR
    }

    fn half_a_bit(&self) -> Cycle {
        [2, 8, 32, 64][usize::from(self.control & 3)] >> (self.status & SPI2X)
    }

    fn in_wire_order(&self, byte: u8) -> u8 {
        match self.control & DORD {
            0 => byte,
            _ => byte.reverse_bits(),
        }
    }

    pub fn due(&self) -> Cycle {
        self.transfer.map_or(NEVER, |(cycle, _)| cycle)
    }

    pub fn fire(&mut self, cycle: Cycle, ports: &mut Ports, bench: &mut Bench) {
        let Some((_, edges)) = self.transfer.take_if(|(due, _)| *due <= cycle) else {
            return;
        };
        let (is_leading, is_last) = (edges % 2 == 0, edges + 1 == EDGES);
        let clock = is_leading != (self.control & CPOL != 0);
        ports.set_override(self.pins.clock, Some(clock), bench);
        if is_leading == (self.control & CPHA == 0) {
            let bit = bench.read_pin(Pin::new(self.pins.data_in));
            self.shifter = self.shifter << 1 | u8::from(bit);
        } else if !is_last {
            self.put_bit_out(ports, bench);
        }
        if is_last {
            self.received = self.in_wire_order(self.shifter);
            self.status |= SPIF;
        } else {
            self.transfer = Some((cycle + self.half_a_bit(), edges + 1));
        }
    }

    fn put_bit_out(&self, ports: &mut Ports, bench: &mut Bench) {
        ports.set_override(self.pins.data_out, Some(self.shifter >= 0x80), bench);
    }

    pub fn requests(&self) -> bool {
        self.status & SPIF != 0 && self.control & SPIE != 0
    }

    pub fn acknowledge(&mut self) {
        self.status &= !SPIF;
    }

    fn clear_seen_flags(&mut self) {
        self.status &= !std::mem::take(&mut self.seen_flags);
    }

    pub fn read(&mut self, address: u8) -> u8 {
        match address {
            SPCR => self.control,
            SPSR => {
                self.seen_flags = self.status & (SPIF | WCOL);
                self.status
            }
            _ => {
                self.clear_seen_flags();
                self.received
            }
        }
    }

    /// An error names what has no model.
    pub fn write(
        &mut self,
        address: u8,
        value: u8,
        cycle: Cycle,
        ports: &mut Ports,
        bench: &mut Bench,
    ) -> Result<(), &'static str> {
        match address {
            SPCR => {
                self.control = value;
                let idle_clock = self.is_master().then_some(value & CPOL != 0);
                ports.set_override(self.pins.clock, idle_clock, bench);
                if !self.is_master() {
                    self.transfer = None;
                    ports.set_override(self.pins.data_out, None, bench);
                }
                if value & (SPE | MSTR | SPIE) == SPE | SPIE {
                    return Err("SPI as a slave");
                }
            }
            SPSR => self.status = self.status & !SPI2X | value & SPI2X,
            _ if self.transfer.is_some() => self.status |= WCOL,
            _ => {
                self.clear_seen_flags();
                self.check_is_master(ports, bench)?;
                self.shifter = self.in_wire_order(value);
                self.transfer = Some((cycle + self.half_a_bit(), 0));
                if self.control & CPHA == 0 {
                    self.put_bit_out(ports, bench);
                }
            }
        }
        Ok(())
    }

    /// A real chip would wait for ever for the byte to go.
    fn check_is_master(&self, ports: &Ports, bench: &Bench) -> Result<(), &'static str> {
        let select = self.pins.select;
        if !self.is_master() {
            Err("SPI as a slave, or switched off. The likely cause is a missing SPI.begin()")
        } else if !ports.is_output(select) && bench.level(Pin::new(select)) != Some(true) {
            Err("SPI as a slave, which it becomes when the pin SS is an input that goes low")
        } else {
            Ok(())
        }
    }
}
