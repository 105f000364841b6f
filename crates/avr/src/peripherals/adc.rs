//! The analogue converter, and the comparator. A wire here is high, low or floating.

use boardbox_drivers::Pin;
use boardbox_sim::bench::Bench;

use crate::Model;
use crate::clock::{Cycle, NEVER};

const ADCL: u8 = 0x78;
const ADCH: u8 = 0x79;
const ADCSRA: u8 = 0x7A;
const ADIE: u8 = 1 << 3;
const ADIF: u8 = 1 << 4;
const ADATE: u8 = 1 << 5;
const ADSC: u8 = 1 << 6;
const ADEN: u8 = 1 << 7;
const ADCSRB: u8 = 0x7B;
const MUX5: u8 = 1 << 3;
const ADLAR: u8 = 1 << 5;
/// In ACSR.
const ACO: u8 = 1 << 5;
/// ACBG, ACIE and ACIC.
const COMPARATOR_EXTRAS: u8 = 0b0100_1100;

const SUPPLY_MILLIVOLTS: u32 = 5000;
const BANDGAP_MILLIVOLTS: u32 = 1100;
/// The ATmega328P's sensor at 25 °C.
const TEMPERATURE_MILLIVOLTS: u32 = 314;

#[derive(Clone, Copy)]
enum Input {
    /// A0 and so on. The Nano's A6 and A7 have no pin number.
    Pin(Option<u8>),
    Millivolts(u32),
}

pub struct Adc {
    model: &'static Model,
    /// ADCSRA without ADSC, which is set while there is a conversion.
    control: u8,
    control_b: u8,
    multiplexer: u8,
    /// When the conversion ends, and of what.
    conversion: Option<(Cycle, Input)>,
    is_warm: bool,
    result: u16,
    /// From a read of ADCL until one of ADCH, new results are lost.
    is_locked: bool,
    comparator_control: u8,
}

impl Adc {
    pub fn new(model: &'static Model) -> Self {
        Self {
            model,
            control: 0,
            control_b: 0,
            multiplexer: 0,
            conversion: None,
            is_warm: false,
            result: 0,
            is_locked: false,
            comparator_control: 0,
        }
    }

    /// The tables "Input Channel Selections". `None` for a differential or reserved one.
    fn input(&self) -> Option<Input> {
        let pin =
            |channel: u8| Input::Pin(self.model.analog_pins.get(usize::from(channel)).copied());
        let channel = match self.model.is_mega() {
            true => self.multiplexer & 0x1F | (self.control_b & MUX5) << 2,
            false => self.multiplexer & 0x0F,
        };
        Some(match (self.model.is_mega(), channel) {
            (_, 0..=7) => pin(channel),
            (true, 32..=39) => pin(channel - 24),
            (false, 8) => Input::Millivolts(TEMPERATURE_MILLIVOLTS),
            (false, 14) | (true, 30) => Input::Millivolts(BANDGAP_MILLIVOLTS),
            (false, 15) | (true, 31) => Input::Millivolts(0),
            _ => return None,
        })
    }

    /// AREF is taken to be at the supply.
    fn reference_millivolts(&self) -> u32 {
        match (self.multiplexer >> 6, self.model.is_mega()) {
            (0 | 1, _) => SUPPLY_MILLIVOLTS,
            (3, true) => 2560,
            _ => BANDGAP_MILLIVOLTS,
        }
    }

    /// Starts a conversion, if it is on and has none under way.
    pub fn start(&mut self, cycle: Cycle) {
        if self.control & ADEN != 0 && self.conversion.is_none() {
            let is_warm = std::mem::replace(&mut self.is_warm, true);
            let clocks: Cycle = if is_warm { 13 } else { 25 };
            let end = cycle + (clocks << (self.control & 7).max(1));
            self.conversion = self.input().map(|input| (end, input));
        }
    }

    pub fn due(&self) -> Cycle {
        self.conversion.map_or(NEVER, |(end, _)| end)
    }

    pub fn fire(&mut self, cycle: Cycle, bench: &Bench) {
        let Some((_, input)) = self.conversion.take_if(|(end, _)| *end <= cycle) else {
            return;
        };
        let millivolts = match input {
            Input::Millivolts(millivolts) => millivolts,
            Input::Pin(pin) => match pin.and_then(|pin| bench.level(Pin::new(pin))) {
                Some(is_high) => SUPPLY_MILLIVOLTS * u32::from(is_high),
                // Noise, which sketches use for a random seed. It is the same in every run.
                None => 1200 + ((cycle as u32).wrapping_mul(0x9E37_79B9) >> 22),
            },
        };
        if !self.is_locked {
            self.result = (1024 * millivolts / self.reference_millivolts()).min(1023) as u16;
        }
        self.control |= ADIF;
        if self.control & ADATE != 0 {
            self.start(cycle);
        }
    }

    pub fn requests(&self) -> bool {
        self.control & (ADIF | ADIE) == ADIF | ADIE
    }

    pub fn acknowledge(&mut self) {
        self.control &= !ADIF;
    }

    pub fn read(&mut self, address: u8) -> u8 {
        match address {
            ADCL | ADCH => {
                self.is_locked = address == ADCL;
                let shift = if self.multiplexer & ADLAR == 0 { 0 } else { 6 };
                (self.result << shift).to_le_bytes()[usize::from(address - ADCL)]
            }
            ADCSRA => self.control | self.conversion.map_or(0, |_| ADSC),
            ADCSRB => self.control_b,
            _ => self.multiplexer,
        }
    }

    /// An error names what has no model.
    pub fn write(&mut self, address: u8, value: u8, cycle: Cycle) -> Result<(), &'static str> {
        match address {
            ADCL | ADCH => {}
            ADCSRA => self.control = value & !(ADSC | ADIF) | self.control & ADIF & !value,
            ADCSRB => self.control_b = value,
            _ => self.multiplexer = value,
        }
        if self.control & ADEN == 0 {
            (self.conversion, self.is_warm) = (None, false);
        } else if self.control & ADATE != 0 && self.control_b & 7 != 0 {
            return Err("an ADC that a timer or a pin starts (ADTS)");
        } else if address == ADCSRA && value & ADSC != 0 {
            self.input().ok_or("differential or reserved ADC inputs")?;
            self.start(cycle);
        }
        Ok(())
    }

    pub fn read_comparator(&self, bench: &Bench) -> u8 {
        let is_high = |pin: Option<u8>| pin.is_some_and(|pin| bench.read_pin(Pin::new(pin)));
        let is_above = self.model.comparator_pins.map(is_high) == [true, false];
        self.comparator_control | if is_above { ACO } else { 0 }
    }

    pub fn write_comparator(&mut self, value: u8) -> Result<(), &'static str> {
        self.comparator_control = value & 0x83;
        match value & COMPARATOR_EXTRAS {
            0 => Ok(()),
            _ => Err("the analogue comparator's interrupt, capture and reference (ACSR)"),
        }
    }
}
