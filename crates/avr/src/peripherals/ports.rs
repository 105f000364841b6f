//! The I/O ports: PINx, DDRx and PORTx, which lie in a row for each.

use boardbox_drivers::Pin;
use boardbox_sim::bench::{Bench, Drive};

use crate::{Cycle, Model};

const LETTERS: &str = "ABCDEFGHJKL";
/// Asking the parts is slow, and none changes a pin faster than this by itself: 8 µs.
const LEVELS_LAST: Cycle = 128;

/// Each field has a bit for each pin.
#[derive(Clone, Copy, Default)]
struct Port {
    direction: u8,
    output: u8,
    /// The pins that a timer or the SPI has taken over, and the levels that it gives them.
    taken: u8,
    taken_output: u8,
}

impl Port {
    /// The pins that are driven or pulled high.
    fn high(self, has_pull_ups: bool) -> u8 {
        let driven = self.output & !self.taken | self.taken_output & self.taken;
        let pulled = if has_pull_ups { self.output } else { 0 };
        driven & self.direction | pulled & !self.direction
    }
}

pub struct Ports {
    ports: [Port; LETTERS.len()],
    /// Each pin that the board brings out, with its bit as a mask.
    pins: [Vec<(u8, Pin)>; LETTERS.len()],
    /// The port and mask of each pin, by its number.
    places: Vec<(usize, u8)>,
    has_pull_ups: bool,
    /// What each PINx last read, and until when that holds.
    levels: [(u8, Cycle); LETTERS.len()],
    has_changed: bool,
}

impl Ports {
    pub fn new(model: &Model) -> Self {
        let place = |name: &str| {
            let port = LETTERS.find(&name[..1]).expect("a port's letter");
            (port, 1 << (name.as_bytes()[1] - b'0'))
        };
        let places = Vec::from_iter(model.pins.split(' ').map(place));
        let mut pins: [Vec<_>; _] = Default::default();
        for (number, &(port, mask)) in (0..).zip(&places) {
            pins[port].push((mask, Pin::new(number)));
        }
        Self {
            ports: Default::default(),
            pins,
            places,
            has_pull_ups: true,
            levels: Default::default(),
            has_changed: false,
        }
    }

    pub fn is_output(&self, pin: u8) -> bool {
        let (port, mask) = self.places[usize::from(pin)];
        self.ports[port].direction & mask != 0
    }

    /// Whether the chip has changed a pin since the last call.
    pub fn take_change(&mut self) -> bool {
        std::mem::take(&mut self.has_changed)
    }

    pub fn forget_levels(&mut self) {
        self.levels = Default::default();
    }

    pub fn read(&mut self, register: u8, cycle: Cycle, bench: &Bench) -> u8 {
        let port = usize::from(register / 3);
        match register % 3 {
            0 if cycle < self.levels[port].1 => self.levels[port].0,
            0 => {
                let high = (self.pins[port].iter()).filter(|&&(_, pin)| bench.read_pin(pin));
                let levels = high.fold(0, |levels, (mask, _)| levels | mask);
                self.levels[port] = (levels, cycle + LEVELS_LAST);
                levels
            }
            1 => self.ports[port].direction,
            _ => self.ports[port].output,
        }
    }

    pub fn write(&mut self, register: u8, value: u8, bits: u8, bench: &mut Bench) {
        self.change(usize::from(register / 3), bench, |port| {
            match register % 3 {
                0 => port.output ^= value & bits,
                1 => port.direction = value,
                _ => port.output = value,
            }
        });
    }

    /// Has a peripheral give a pin its level, or with `None` let go of it.
    pub fn set_override(&mut self, pin: u8, level: Option<bool>, bench: &mut Bench) {
        let (port, mask) = self.places[usize::from(pin)];
        let with = |byte: u8, is_set: bool| if is_set { byte | mask } else { byte & !mask };
        self.change(port, bench, |port| {
            port.taken = with(port.taken, level.is_some());
            port.taken_output = with(port.taken_output, level == Some(true));
        });
    }

    pub fn allow_pull_ups(&mut self, are_allowed: bool, bench: &mut Bench) {
        self.has_pull_ups = are_allowed;
        (0..self.ports.len()).for_each(|port| self.drive(port, 0xFF, bench));
    }

    fn change(&mut self, index: usize, bench: &mut Bench, edit: impl FnOnce(&mut Port)) {
        let before = self.ports[index];
        edit(&mut self.ports[index]);
        let after = self.ports[index];
        let levels_changed = before.high(self.has_pull_ups) ^ after.high(self.has_pull_ups);
        let changed = levels_changed | before.direction ^ after.direction;
        if changed != 0 {
            self.drive(index, changed, bench);
        }
    }

    fn drive(&mut self, index: usize, changed: u8, bench: &mut Bench) {
        let (port, high) = (self.ports[index], self.ports[index].high(self.has_pull_ups));
        let (mut drives, mut count) = ([(Pin::new(0), Drive::Float); 8], 0);
        for &(mask, pin) in (self.pins[index].iter()).filter(|(mask, _)| changed & mask != 0) {
            let drive = match (port.direction & mask != 0, high & mask != 0) {
                (true, is_high) => Drive::output(is_high),
                (false, true) => Drive::PullUp,
                (false, false) => Drive::Float,
            };
            (drives[count], count) = ((pin, drive), count + 1);
        }
        bench.set_pins(&drives[..count]);
        self.forget_levels();
        self.has_changed = true;
    }
}
