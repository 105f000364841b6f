//! Everything outside the chip: wires, parts, the serial line and the clock.

mod buses;
mod faults;
mod fit;
mod memory;
mod rewire;
mod serial;

use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;

use boardbox_drivers::Pin;
use serde_json::Value;

use crate::part::{Input, Part, Patch};
use crate::time::Nanos;
pub use crate::wires::{Drive, Wires};
use crate::wiring::Wiring;
pub use buses::I2cReply;
pub use memory::Memory;
pub use serial::SerialLine;

pub type SharedBench = Rc<RefCell<Bench>>;

pub struct Bench {
    pub wires: Wires,
    pub serial: SerialLine,
    /// The chip's EEPROM or the part of its flash that holds saved state.
    pub memory: Memory,
    wiring: Wiring,
    /// Each part, with its pins.
    parts: Vec<(Box<dyn Part>, Vec<Pin>)>,
    /// Every wire to the chip, by its pin in the build guide.
    chip_wires: Vec<Pin>,
    i2c_pins: Vec<Pin>,
    /// The part that answered the I2C transfer in progress.
    i2c_partner: Option<usize>,
}

fn chip_wires(wiring: Wiring, parts: &[(Box<dyn Part>, Vec<Pin>)]) -> Vec<Pin> {
    let mut wires = Vec::from_iter(wiring.pin_wires().map(|wire| wire.pin));
    wires.extend(parts.iter().flat_map(|(_, pins)| pins));
    wires.sort();
    wires.dedup();
    wires
}

impl Bench {
    pub fn new(wiring: Wiring, baud: u32, parts: Vec<Box<dyn Part>>) -> Self {
        let with_pins = |part: Box<dyn Part>| {
            let pins = part.pins();
            (part, pins)
        };
        let i2c_wires = wiring.pin_wires().filter(|wire| wire.is_i2c);
        let parts = Vec::from_iter(parts.into_iter().map(with_pins));
        Self {
            wires: Wires::new(wiring.board),
            serial: SerialLine::new(baud),
            memory: Memory::blank(wiring.board.chip.storage().size()),
            wiring,
            chip_wires: chip_wires(wiring, &parts),
            parts,
            i2c_pins: i2c_wires.map(|wire| wire.pin).collect(),
            i2c_partner: None,
        }
    }

    pub fn wiring(&self) -> Wiring {
        self.wiring
    }

    pub fn now(&self) -> Nanos {
        self.wires.now
    }

    /// Moves the clock forward. It is cheap: the parts catch up when they are next called.
    pub fn set_time(&mut self, time: Nanos) {
        self.wires.now = self.wires.now.max(time);
    }

    /// Lets every part catch up with the clock.
    pub fn advance_parts(&mut self) {
        self.each_part(|part, wires| part.advance(wires));
    }

    pub fn is_moving(&self) -> bool {
        (self.parts.iter()).any(|(part, _)| part.is_moving(&self.wires))
    }

    fn each_part(&mut self, mut visit: impl FnMut(&mut dyn Part, &mut Wires)) {
        for (part, _) in &mut self.parts {
            visit(part.as_mut(), &mut self.wires);
        }
    }

    pub fn set_pin(&mut self, pin: Pin, drive: Drive) {
        self.set_pins(&[(pin, drive)]);
    }

    /// Changes pins at one instant, as a write to a port register does.
    pub fn set_pins(&mut self, changes: &[(Pin, Drive)]) {
        let mut changed = 0_u128;
        for &(pin, drive) in changes {
            let before = std::mem::replace(&mut self.wires.chip[usize::from(pin.number())], drive);
            changed |= u128::from(before != drive) << pin.number();
        }
        self.notify(changed);
    }

    /// Tells the parts on these pins, one bit each, of a change.
    fn notify(&mut self, changed: u128) {
        for (part, pins) in &mut self.parts {
            if (pins.iter()).any(|&wire| changed >> self.wires.end(wire).number() & 1 == 1) {
                part.pins_changed(&mut self.wires);
                check_for_shorts(part.as_ref(), pins, &mut self.wires);
            }
        }
    }

    fn wires_on(&self, pin: Pin) -> impl Iterator<Item = Pin> {
        (self.chip_wires.iter().copied()).filter(move |&wire| self.wires.end(wire) == pin)
    }

    /// What the circuit does to a pin of the chip.
    fn outside(&self, pin: Pin) -> Drive {
        let from_parts = |wire| {
            let wired = self.parts.iter().filter(|(_, pins)| pins.contains(&wire));
            // The motor shield and the LCD's backpack both have resistors on their I2C lines.
            let resistor = self.i2c_pins.contains(&wire).then_some(Drive::PullUp);
            let drives = wired.map(|(part, _)| part.drives(wire, &self.wires));
            strongest(drives.chain(resistor))
        };
        let drive = |wire| self.wires.fault(wire).unwrap_or_else(|| from_parts(wire));
        strongest(self.wires_on(pin).map(drive))
    }

    /// The level at a pin of the chip; `None` if it floats.
    pub fn level(&self, pin: Pin) -> Option<bool> {
        let chip = self.wires.chip[usize::from(pin.number())];
        let outside = self.outside(pin);
        match (outside.is_output(), chip.is_output()) {
            (false, true) => chip.level(),
            // A resistor on the breadboard is stronger than the chip's own pull.
            _ => outside.level().or(chip.level()),
        }
    }

    /// What the chip reads at a pin. A floating one picks up mains hum.
    pub fn read_pin(&self, pin: Pin) -> bool {
        const HALF_A_MAINS_CYCLE: Nanos = 10_000_000;
        self.level(pin)
            .unwrap_or(self.now() / HALF_A_MAINS_CYCLE % 2 == 1)
    }

    /// A reset turns every pin into an input and cuts a transfer short.
    pub fn release_pins(&mut self) {
        self.i2c_stop();
        self.wires.chip = [Drive::Float; Pin::COUNT];
        self.notify(u128::MAX);
    }

    pub fn power_cycle(&mut self) {
        self.memory.restore_power();
        self.each_part(|part, wires| part.power_cycle(wires));
    }

    /// Hands a person's action to the part that it is for.
    pub fn input(&mut self, input: &Input) -> Result<(), String> {
        for (part, pins) in &mut self.parts {
            if part.input(input, &mut self.wires)? {
                check_for_shorts(part.as_ref(), pins, &mut self.wires);
                return Ok(());
            }
        }
        let missing = match input {
            Input::Button { name, .. } => format!("button or key `{name}`"),
            Input::Switch { name, .. } => format!("switch `{name}`"),
            Input::Finger(_) => "touch screen".into(),
            Input::Slide(_) => "carriage".into(),
            Input::Arrange(_) => "rack".into(),
        };
        Err(format!("{} has no {missing}", self.wiring.machine))
    }

    /// The first part of this type.
    ///
    /// # Panics
    /// If the circuit has none, which is a mistake in its description.
    pub fn part<P: Part>(&self) -> &P {
        self.parts_of().next().expect("the circuit has this part")
    }

    /// Every part of this type, in the circuit's order.
    pub fn parts_of<P: Part>(&self) -> impl Iterator<Item = &P> {
        self.parts
            .iter()
            .filter_map(|(part, _)| (part.as_ref() as &dyn Any).downcast_ref())
    }

    /// Every part's view, under its name.
    pub fn view(&self) -> Value {
        self.parts
            .iter()
            .map(|(part, _)| (part.name(), part.view(&self.wires)))
            .collect()
    }

    /// The rows of the playing area, from each part that shows some of them.
    pub fn cells(&self) -> Vec<String> {
        self.parts
            .iter()
            .filter_map(|(part, _)| part.cells(&self.wires))
            .flatten()
            .collect()
    }

    pub fn lcd(&self) -> Option<Vec<String>> {
        self.parts
            .iter()
            .find_map(|(part, _)| part.lcd(&self.wires))
    }

    /// What has changed on the screen since the last call, if there is a screen.
    pub fn take_changed_pixels(&mut self) -> Option<Patch> {
        self.parts
            .iter_mut()
            .find_map(|(part, _)| part.take_changed_pixels())
    }

    /// The decoded traffic since the last call. Nothing is traced before the first.
    pub fn take_trace(&mut self) -> Vec<(Nanos, String)> {
        self.wires.trace.get_or_insert_default().drain(..).collect()
    }
}

fn strongest(drives: impl Iterator<Item = Drive>) -> Drive {
    let strength = |drive: &Drive| (drive.is_output(), drive.level().is_some());
    drives.max_by_key(strength).unwrap_or(Drive::Float)
}

fn check_for_shorts(part: &dyn Part, pins: &[Pin], wires: &mut Wires) {
    for &pin in pins {
        let chip = wires.drive(pin);
        if chip.is_output() && wires.broken(pin).is_none() {
            let other = part.drives(pin, wires);
            if other.is_output() && other != chip {
                let name = wires.pin_name(pin);
                wires.violation(format!("{name} is driven against the {}", part.name()));
            }
        }
    }
}
