//! The external interrupts, INT0 and so on, and the pin-change interrupts.

use boardbox_drivers::Pin;
use boardbox_sim::bench::Bench;

use crate::Model;

const PCIFR: u8 = 0x3B;
const EIFR: u8 = 0x3C;
const EIMSK: u8 = 0x3D;
const PCICR: u8 = 0x68;
const EICRA: u8 = 0x69;
const EICRB: u8 = 0x6A;
const PCMSK0: u8 = 0x6B;

pub struct PinInterrupts {
    model: &'static Model,
    /// Two bits for each: it comes at a low level, at any edge, at a fall or at a rise.
    senses: [u8; 2],
    external_enabled: u8,
    pub external_flags: u8,
    external_levels: u8,
    /// Those that are set to a low level, and have it. They have no flag.
    held_low: u8,
    change_enabled: u8,
    pub change_flags: u8,
    change_masks: [u8; 3],
    change_levels: [u8; 3],
}

/// A bit for each of the pins in `mask` that is high.
fn levels(pins: &[u8], mask: u8, bench: &Bench) -> u8 {
    let is_high = |&(bit, &pin): &(u8, &u8)| mask >> bit & 1 == 1 && bench.read_pin(Pin::new(pin));
    let high_pins = (0..).zip(pins).filter(is_high);
    high_pins.fold(0, |levels, (bit, _)| levels | 1 << bit)
}

impl PinInterrupts {
    pub fn new(model: &'static Model) -> Self {
        Self {
            model,
            senses: [0; 2],
            external_enabled: 0,
            external_flags: 0,
            external_levels: 0,
            held_low: 0,
            change_enabled: 0,
            change_flags: 0,
            change_masks: [0; 3],
            change_levels: [0; 3],
        }
    }

    pub fn listens(&self) -> bool {
        self.external_enabled != 0 || self.senses != [0; 2] || self.change_masks != [0; 3]
    }

    pub fn external_requests(&self) -> u8 {
        (self.external_flags | self.held_low) & self.external_enabled
    }

    pub fn change_requests(&self) -> u8 {
        self.change_flags & self.change_enabled
    }

    pub fn sense(&mut self, bench: &Bench) {
        if !self.listens() {
            return;
        }
        let (external_before, change_before) = (self.external_levels, self.change_levels);
        self.note_levels(bench);
        self.held_low = 0;
        for number in 0..self.model.interrupt_pins.len() {
            let bit = 1 << number;
            let is_high = self.external_levels & bit != 0;
            let has_changed = (self.external_levels ^ external_before) & bit != 0;
            match (u16::from_le_bytes(self.senses) >> (2 * number) & 3, is_high) {
                (0, false) => self.held_low |= bit,
                (1, _) | (2, false) | (3, true) if has_changed => self.external_flags |= bit,
                _ => {}
            }
        }
        for (group, before) in change_before.into_iter().enumerate() {
            self.change_flags |= u8::from(self.change_levels[group] != before) << group;
        }
    }

    /// Only the pins that are in use are read, because that takes time.
    fn note_levels(&mut self, bench: &Bench) {
        let senses = u16::from_le_bytes(self.senses);
        let with_edges = (0..8).filter(|number| senses >> (2 * number) & 3 != 0);
        let in_use = with_edges.fold(self.external_enabled, |mask, number| mask | 1 << number);
        self.external_levels = levels(self.model.interrupt_pins, in_use, bench);
        for (group, pins) in self.model.pin_change_pins.into_iter().enumerate() {
            self.change_levels[group] = levels(pins, self.change_masks[group], bench);
        }
    }

    pub fn read(&self, address: u8) -> u8 {
        match address {
            PCIFR => self.change_flags,
            EIFR => self.external_flags,
            EIMSK => self.external_enabled,
            PCICR => self.change_enabled,
            EICRA | EICRB => self.senses[usize::from(address - EICRA)],
            _ => self.change_masks[usize::from(address - PCMSK0)],
        }
    }

    pub fn write(&mut self, address: u8, value: u8, bits: u8, bench: &Bench) {
        self.sense(bench);
        match address {
            PCIFR => self.change_flags &= !(value & bits),
            EIFR => self.external_flags &= !(value & bits),
            EIMSK => self.external_enabled = value,
            PCICR => self.change_enabled = value,
            EICRA | EICRB => self.senses[usize::from(address - EICRA)] = value,
            _ => self.change_masks[usize::from(address - PCMSK0)] = value,
        }
        // Starting to watch a pin is no edge.
        self.note_levels(bench);
    }
}
