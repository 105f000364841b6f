use std::collections::VecDeque;

use boardbox_boards::BoardSpec;
use boardbox_drivers::Pin;

use crate::time::{MILLI, Nanos};

/// More violations or warnings than this tell nobody anything new.
const MOST_COMPLAINTS: usize = 50;
const LONGEST_TRACE: usize = 200;

/// What one end of a wire does to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Drive {
    Float,
    PullDown,
    PullUp,
    Low,
    High,
}

impl Drive {
    pub fn output(high: bool) -> Self {
        if high { Self::High } else { Self::Low }
    }

    pub fn is_output(self) -> bool {
        matches!(self, Self::Low | Self::High)
    }

    /// The level that it gives a wire with nothing else on it.
    pub fn level(self) -> Option<bool> {
        (self != Self::Float).then_some(matches!(self, Self::PullUp | Self::High))
    }
}

/// All that a part can know of the world, and where it leaves its complaints.
///
/// A part knows each of its wires by the pin that the build guide gives it, even once it is moved.
pub struct Wires {
    pub(crate) now: Nanos,
    pub(crate) board: &'static BoardSpec,
    pub(crate) chip: [Drive; Pin::COUNT],
    /// The pin of the chip that each wire is plugged into.
    pub(crate) ends: [Pin; Pin::COUNT],
    /// The clock and data pins of the last SPI transfer.
    pub(crate) spi_pins: Option<[Pin; 2]>,
    /// What a broken wire carries instead: `Float` if it is open, else the level it is stuck at.
    pub(crate) broken: [Option<Drive>; Pin::COUNT],
    pub(crate) violations: Vec<String>,
    warnings: Vec<String>,
    pub(crate) trace: Option<VecDeque<(Nanos, String)>>,
}

impl Wires {
    pub fn new(board: &'static BoardSpec) -> Self {
        Self {
            now: 0,
            board,
            chip: [Drive::Float; Pin::COUNT],
            ends: std::array::from_fn(|number| Pin::new(number as u8)),
            spi_pins: None,
            broken: [None; Pin::COUNT],
            violations: Vec::new(),
            warnings: Vec::new(),
            trace: None,
        }
    }

    pub fn now(&self) -> Nanos {
        self.now
    }

    pub fn board(&self) -> &'static BoardSpec {
        self.board
    }

    /// The pin of the chip that this wire is plugged into.
    pub fn end(&self, wire: Pin) -> Pin {
        self.ends[usize::from(wire.number())]
    }

    /// What the chip does to a wire, as it arrives at the parts.
    pub fn drive(&self, wire: Pin) -> Drive {
        (self.fault(wire)).unwrap_or(self.chip[usize::from(self.end(wire).number())])
    }

    pub fn is_high(&self, pin: Pin) -> bool {
        self.drive(pin) == Drive::High
    }

    /// What an injected fault has made of this wire, if anything.
    pub(crate) fn fault(&self, wire: Pin) -> Option<Drive> {
        self.broken[usize::from(wire.number())]
    }

    /// What this wire carries in place of a signal, if anything. One that has been moved to
    /// a pin which the chip leaves alone is as good as open.
    pub fn broken(&self, wire: Pin) -> Option<Drive> {
        let end = self.end(wire);
        let leads_nowhere = end != wire
            && self.chip[usize::from(end.number())] == Drive::Float
            && !self.spi_pins.is_some_and(|pins| pins.contains(&end));
        self.fault(wire).or(leads_nowhere.then_some(Drive::Float))
    }

    /// The name of the pin that this wire is plugged into.
    pub fn pin_name(&self, wire: Pin) -> String {
        self.board.pin_name(self.end(wire).number())
    }

    /// Records something that would harm or confuse a real part.
    pub fn violation(&mut self, what: impl AsRef<str>) {
        let what = what.as_ref();
        let repeated = self
            .violations
            .last()
            .is_some_and(|last| last.ends_with(what));
        if !repeated && self.violations.len() < MOST_COMPLAINTS {
            self.violations
                .push(format!("at {} ms: {what}", self.now / MILLI));
        }
    }

    pub fn violations(&self) -> &[String] {
        &self.violations
    }

    /// Records something that real parts are known to put up with, and its likely cause.
    /// Each is said only once.
    pub fn warning(&mut self, what: impl AsRef<str>) {
        let what = what.as_ref();
        let is_known = self.warnings.iter().any(|known| known.ends_with(what));
        if !is_known && self.warnings.len() < MOST_COMPLAINTS {
            (self.warnings).push(format!("at {} ms: {what}", self.now / MILLI));
        }
    }

    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Describes decoded traffic, if anyone is watching.
    pub fn trace(&mut self, describe: impl FnOnce() -> String) {
        if let Some(trace) = &mut self.trace {
            if trace.len() == LONGEST_TRACE {
                trace.pop_front();
            }
            trace.push_back((self.now, describe()));
        }
    }
}
