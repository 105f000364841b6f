//! A timer of 8 or 16 bits, in any mode.
//!
//! Most ticks only change the count, which is worked out when someone asks. The timer is due
//! only when the count leaves a *mark*: a compare value, the top or the bottom.

mod mode;
mod registers;

use boardbox_drivers::Pin;
use boardbox_sim::bench::Bench;
use boardbox_sim::time::MILLI;

use crate::clock::{Cycle, NEVER, cycle_at};
use crate::model::TimerPins;
use mode::{Mode, Shape, Top};
pub use registers::Register;

// The bits of TIFRn and TIMSKn.
pub const OVERFLOW: u8 = 1 << 0;
pub const COMPARE_A: u8 = 1 << 1;
pub const COMPARE_B: u8 = 1 << 2;
pub const COMPARE_C: u8 = 1 << 3;
pub const CAPTURE: u8 = 1 << 5;

/// In TCCRnB.
const CAPTURE_AT_RISE: u8 = 1 << 6;

// What a match does to an output. In PWM the other end of the pulse does the opposite.
const DISCONNECTED: u8 = 0;
const TOGGLE: u8 = 1;
const CLEAR: u8 = 2;
const SET: u8 = 3;

/// A mode takes two writes, and may be a reserved one in between.
const TIME_TO_SET_A_MODE: Cycle = cycle_at(MILLI);

#[derive(Default)]
pub struct Timer {
    number: usize,
    channels: usize,
    control_a: u8,
    control_b: u8,
    mode: Option<Mode>,
    is_gated: bool,
    /// When the prescaler was last reset.
    origin: Cycle,
    /// The count as it was at the cycle `counted_to`.
    count: u16,
    counted_to: Cycle,
    counts_down: bool,
    /// A count that the program has written gives no match.
    written_count: Option<u16>,
    due: Cycle,
    compare: [u16; 3],
    /// In PWM a new compare value waits here for the end of the period.
    buffered: [u16; 3],
    capture: u16,
    high: u8,
    mask: u8,
    flags: u8,
    outputs: [bool; 3],
    /// What the pins were last told.
    connected: [Option<bool>; 3],
    capture_level: Option<bool>,
    clock_level: Option<bool>,
}

impl Timer {
    pub fn new((number, pins): (usize, &TimerPins)) -> Self {
        let mut timer = Self {
            number,
            channels: pins.outputs.len(),
            due: NEVER,
            ..Self::default()
        };
        timer.mode = Mode::numbered(0, timer.is_wide());
        timer
    }

    fn is_wide(&self) -> bool {
        !matches!(self.number, 0 | 2)
    }

    fn max(&self) -> u16 {
        if self.is_wide() { 0xFFFF } else { 0xFF }
    }

    fn top(&self, mode: Mode) -> u16 {
        match mode.top {
            Top::Fixed(top) => top,
            Top::CompareA => self.compare[0],
            Top::Capture => self.capture,
        }
    }

    /// The prescaler as a power of two; `None` unless the timer runs on the chip's clock.
    fn prescaler(&self) -> Option<u8> {
        let choices: &[u8] = match self.number {
            2 => &[0, 3, 5, 6, 7, 8, 10],
            _ => &[0, 3, 6, 8, 10],
        };
        let choice = usize::from(self.control_b & 7).checked_sub(1)?;
        choices.get(choice).copied().filter(|_| !self.is_gated)
    }

    /// The level to which its pin must change for a tick, if it counts edges.
    fn clock_edge(&self) -> Option<bool> {
        let counts_edges = self.number != 2 && self.control_b & 6 == 6 && !self.is_gated;
        counts_edges.then_some(self.control_b & 1 == 1)
    }

    fn ticks_up_to(&self, cycle: Cycle, shift: u8) -> Cycle {
        cycle.saturating_sub(self.origin) >> shift
    }

    fn count_at(&self, cycle: Cycle) -> u16 {
        let Some((shift, _)) = self.prescaler().zip(self.mode) else {
            return self.count;
        };
        let before = self.ticks_up_to(self.counted_to, shift);
        let ticks = self.ticks_up_to(cycle, shift).saturating_sub(before) as u16;
        match self.counts_down {
            true => self.count.wrapping_sub(ticks),
            false => self.count.wrapping_add(ticks),
        }
    }

    fn count_to(&mut self, cycle: Cycle) {
        (self.count, self.counted_to) = (self.count_at(cycle), cycle);
    }

    pub fn gate(&mut self, runs: bool, cycle: Cycle) {
        self.count_to(cycle);
        self.is_gated = !runs;
        self.plan();
    }

    pub fn reset_prescaler(&mut self, cycle: Cycle) {
        self.count_to(cycle);
        self.origin = cycle;
        self.plan();
    }

    pub fn due(&self) -> Cycle {
        self.due
    }

    /// Finds when the count next leaves a mark.
    fn plan(&mut self) {
        self.due = match (self.prescaler(), self.mode) {
            (None, _) => NEVER,
            (Some(_), None) => self.counted_to + TIME_TO_SET_A_MODE,
            (Some(shift), Some(mode)) => {
                let compare = self.compare[..self.channels].iter().copied();
                let marks = compare.chain([0, self.top(mode), self.max()]);
                let distance = |mark: u16| match self.counts_down {
                    true => self.count.checked_sub(mark),
                    false => mark.checked_sub(self.count),
                };
                let ticks = Cycle::from(marks.filter_map(distance).min().unwrap_or(0)) + 1;
                self.origin + ((self.ticks_up_to(self.counted_to, shift) + ticks) << shift)
            }
        };
    }

    /// An error names what has no model.
    pub fn fire(&mut self, cycle: Cycle) -> Result<(), String> {
        let Some(mode) = self.mode else {
            self.due = NEVER;
            return Err(format!("the reserved mode of timer {}", self.number));
        };
        self.count_to(cycle - 1);
        self.counted_to = cycle;
        self.tick(mode);
        self.plan();
        Ok(())
    }

    /// One tick, with all that happens as the count leaves its value.
    fn tick(&mut self, mode: Mode) {
        let (left, top) = (self.count, self.top(mode));
        let may_match = self.written_count.take() != Some(left);
        for channel in 0..self.channels {
            if left == self.compare[channel] && may_match {
                self.flags |= COMPARE_A << channel;
                self.match_output(channel);
            }
        }
        let is_at_top = left == top && !self.counts_down;
        if is_at_top && mode.top == Top::Capture {
            self.flags |= CAPTURE;
        }
        if mode.counts_down_too() && (is_at_top || self.counts_down) {
            self.turn_or_count_down(mode, top);
        } else if is_at_top || left == self.max() {
            self.start_again(mode);
        } else {
            self.count += 1;
        }
    }

    fn start_again(&mut self, mode: Mode) {
        if mode.shape == Shape::FastPwm {
            self.compare = self.buffered;
            self.set_pulses(|_| true);
        }
        if mode.shape == Shape::FastPwm || self.count == self.max() {
            self.flags |= OVERFLOW;
        }
        self.count = 0;
    }

    fn turn_or_count_down(&mut self, mode: Mode, top: u16) {
        if !self.counts_down {
            if mode.shape == Shape::PhaseCorrect {
                self.compare = self.buffered;
            }
            self.set_pulses(|compare| compare >= top);
            (self.counts_down, self.count) = (true, top.saturating_sub(1));
        } else if self.count == 0 {
            if mode.shape == Shape::FrequencyCorrect {
                self.compare = self.buffered;
            }
            self.flags |= OVERFLOW;
            self.set_pulses(|compare| compare > 0);
            (self.counts_down, self.count) = (false, self.top(mode).min(1));
        } else {
            self.count -= 1;
        }
    }

    /// The COM bits.
    fn action(&self, channel: usize) -> u8 {
        match self.control_a >> (6 - 2 * channel) & 3 {
            TOGGLE if !self.mode.is_some_and(|it| it.lets_toggle(channel)) => DISCONNECTED,
            action => action,
        }
    }

    fn match_output(&mut self, channel: usize) {
        self.outputs[channel] = match self.action(channel) {
            TOGGLE => !self.outputs[channel],
            CLEAR => self.counts_down,
            SET => !self.counts_down,
            _ => return,
        };
    }

    /// Starts or ends each output's pulse, by its compare value.
    fn set_pulses(&mut self, is_on: impl Fn(u16) -> bool) {
        for channel in 0..self.channels {
            if let action @ (CLEAR | SET) = self.action(channel) {
                self.outputs[channel] = is_on(self.compare[channel]) == (action == CLEAR);
            }
        }
    }

    /// An output's level, or `None` for one that has let go of its pin, if that has changed.
    pub fn take_new_output(&mut self, channel: usize) -> Option<Option<bool>> {
        let level = (self.action(channel) != DISCONNECTED).then_some(self.outputs[channel]);
        (std::mem::replace(&mut self.connected[channel], level) != level).then_some(level)
    }

    /// Whether an edge on one of its pins should be noticed at once.
    pub fn listens(&self) -> bool {
        self.mask & CAPTURE != 0 || self.control_b & 0xC0 != 0 || self.clock_edge().is_some()
    }

    pub fn sense(&mut self, pins: &TimerPins, cycle: Cycle, bench: &Bench) {
        let Some(mode) = self.mode.filter(|_| self.control_b & 7 != 0) else {
            return;
        };
        let new_level = |pin: Option<u8>, last: &mut Option<bool>| {
            let level = bench.read_pin(Pin::new(pin?));
            (last.replace(level) == Some(!level)).then_some(level)
        };
        let captures_at = self.control_b & CAPTURE_AT_RISE != 0;
        if mode.top != Top::Capture
            && new_level(pins.capture, &mut self.capture_level) == Some(captures_at)
        {
            self.capture = self.count_at(cycle);
            self.flags |= CAPTURE;
        }
        if let Some(edge) = self.clock_edge()
            && new_level(pins.clock, &mut self.clock_level) == Some(edge)
        {
            self.tick(mode);
        }
    }

    /// The flags that ask for an interrupt.
    pub fn requests(&self) -> u8 {
        self.flags & self.mask
    }

    pub fn clear_flags(&mut self, flags: u8) {
        self.flags &= !flags;
    }
}
