use std::cell::{RefCell, RefMut};
use std::path::Path;
use std::rc::Rc;

use boardbox_drivers::Pin;
use boardbox_machines::Activity;
use boardbox_machines::pins::PinSetting;
use serde_json::json;

use crate::bench::{Bench, SharedBench};
use crate::chip::Chip;
use crate::circuit::{Build, Circuit};
use crate::host::{GuestPlayer, HostBoard, HostChip, Thought};
use crate::time::{MICRO, MILLI, Nanos, SECOND, parse_duration};
use crate::{Error, circuits};

/// The chip runs this long at a time before the parts catch up.
const SLICE: Nanos = MILLI;
/// A machine wants input once it has been waiting for this long.
const QUIET: Nanos = 5 * MILLI;
/// Longer than the slowest robot takes to play itself.
const PATIENCE: Nanos = 90 * 60 * SECOND;

/// A sketch does not say when it wants input. It seems to once it has been still for this long.
const SKETCH_QUIET: Nanos = SECOND;
/// Some sketches never stop printing, so that counts only for this long after anything else.
const SKETCH_TALK: Nanos = 5 * SECOND;
/// And some never stop moving.
const SKETCH_PATIENCE: Nanos = 60 * SECOND;

/// Puts a chip on the bench.
type MakeChip<'a> = Box<dyn FnOnce(SharedBench) -> Result<Box<dyn Chip>, String> + 'a>;

/// What may take the place of a build's own parts.
#[doc(hidden)]
#[derive(Default)]
pub struct Options<'a> {
    /// In place of the PC build, such as an emulator with a real image.
    pub chip: Option<MakeChip<'a>>,
    /// In place of the PC build's opponent.
    pub player: Option<GuestPlayer>,
}

/// One machine on the bench, with a clock of its own.
pub struct Simulation {
    build: &'static Build,
    bench: SharedBench,
    chip: Box<dyn Chip>,
    /// Only the PC build has one.
    host: Option<HostBoard>,
    thinking_since: Option<Nanos>,
    longest_thought: Nanos,
    busy_at: Nanos,
    /// When a sketch was last started or given input, or moved something.
    stirred_at: Nanos,
    starts: u32,
    /// Where in the transcript the answer to the last input begins.
    pub(crate) reply_start: usize,
}

impl Simulation {
    /// Powers up the PC build of a machine, with blank storage, and lets it settle.
    /// Without a board id, the machine's first board is used.
    pub fn new(machine: &str, board: Option<&str>) -> Result<Self, Error> {
        let mut simulation = Self::start(circuits::build(machine, board)?, Options::default())?;
        simulation.settle()?;
        Ok(simulation)
    }

    /// The playing area's rows from the top as the parts show them: `x` for the
    /// opener, `o` for the other side and `.` for anything else.
    pub fn cells(&self) -> Vec<String> {
        self.bench().cells()
    }

    /// The rows of the LCD, if the machine has one.
    pub fn lcd(&self) -> Option<Vec<String>> {
        self.bench().lcd()
    }

    /// All that the machine has printed, without carriage returns.
    pub fn serial(&self) -> String {
        self.bench().serial.transcript().to_owned()
    }

    /// Everything so far that would have harmed or confused a real part.
    pub fn violations(&self) -> Vec<String> {
        self.bench().wires.violations().to_vec()
    }

    /// Everything so far that real parts put up with, but that is probably not meant.
    pub fn warnings(&self) -> Vec<String> {
        self.bench().wires.warnings().to_vec()
    }

    /// The virtual time since the first power-up, in milliseconds.
    pub fn time_ms(&self) -> u64 {
        self.now() / MILLI
    }

    /// The object that `boardbox run --json` prints.
    pub fn to_json(&self) -> String {
        let mut report = json!({
            "serial": self.serial(),
            "time_ms": self.time_ms(),
            "violations": self.violations(),
            "warnings": self.warnings(),
            "cells": self.cells(),
        });
        if let Some(rows) = self.lcd() {
            report["lcd"] = rows.into();
        }
        report.to_string()
    }

    /// Saves a picture of the machine's display.
    pub fn save_png(&self, path: &Path) -> Result<(), Error> {
        let bench = self.bench();
        let file = (self.circuit().picture)(&bench)
            .to_png()
            .map_err(std::io::Error::other);
        file.and_then(|file| std::fs::write(path, file))
            .map_err(|error| Error(format!("cannot write {}: {error}", path.display())))
    }
}

/// For the project's own emulator, page and tools.
#[doc(hidden)]
impl Simulation {
    /// Powers up a build, and lets no time pass.
    pub fn start(build: &'static Build, options: Options) -> Result<Self, Error> {
        let bench = Rc::new(RefCell::new(build.bench()));
        let (mut chip, host): (Box<dyn Chip>, _) = match (options.chip, options.player) {
            (Some(_), Some(_)) => return Err(Error("an image has its own player".into())),
            (Some(make_chip), None) => (make_chip(Rc::clone(&bench))?, None),
            (None, guest) => {
                let host = HostBoard::new(Rc::clone(&bench), build.player(), guest);
                let chip = HostChip::new(host.clone(), build.firmware);
                (Box::new(chip), Some(host))
            }
        };
        chip.reset(0)?;
        Ok(Self {
            build,
            bench,
            chip,
            host,
            thinking_since: None,
            longest_thought: 0,
            busy_at: 0,
            stirred_at: 0,
            starts: 1,
            reply_start: 0,
        })
    }

    pub fn build(&self) -> &'static Build {
        self.build
    }

    pub fn circuit(&self) -> &'static Circuit {
        self.build.circuit
    }

    pub fn bench(&self) -> RefMut<'_, Bench> {
        self.bench.borrow_mut()
    }

    pub fn chip(&self) -> &dyn Chip {
        self.chip.as_ref()
    }

    pub fn now(&self) -> Nanos {
        self.bench().now()
    }

    /// How often the chip has started, for whatever reason.
    pub fn starts(&self) -> u32 {
        self.starts
    }

    /// From the PC build's next search on, this guest plays, or the machine's own player again.
    pub fn seat(&self, guest: Option<GuestPlayer>) {
        if let Some(host) = &self.host {
            host.seat(guest);
        }
    }

    /// The last search that finished on the PC build.
    pub fn last_thought(&self) -> Option<Thought> {
        self.host.as_ref()?.last_thought()
    }

    /// Each pin setting of the PC build, and the pin that it gave at the last start.
    pub fn pins_in_force(&self) -> Vec<(PinSetting, Pin)> {
        (self.host.as_ref()).map_or(Vec::new(), HostBoard::pins_in_force)
    }

    /// The longest time that the machine has spent thinking without a break.
    pub fn longest_thought(&self) -> Nanos {
        self.longest_thought
    }

    /// Lets time pass. An error says how the chip crashed.
    pub fn run_for(&mut self, nanos: Nanos) -> Result<(), Error> {
        let end = self.now() + nanos;
        while self.now() < end {
            let start = self.now();
            // A power cut acts at the end of a slice. While one is coming, slices end on whole
            // milliseconds, so that it acts at the same time however the waiting is divided.
            let is_cut_coming = self.bench().memory.is_cut_coming();
            let slice_end = start + SLICE - if is_cut_coming { start % SLICE } else { 0 };
            self.chip.run_until(end.min(slice_end))?;
            self.bench().advance_parts();
            match self.chip.runs_a_sketch() {
                true => self.guess_activity(),
                false => self.note_activity(start),
            }
            if self.now() >= slice_end && self.bench().memory.power_failed() {
                self.power_cycle()?;
            }
        }
        Ok(())
    }

    fn note_activity(&mut self, slice_start: Nanos) {
        let (now, activity) = (self.now(), self.chip.activity());
        if activity != Some(Activity::Waiting) || self.bench().serial.bytes_on_the_way() > 0 {
            self.busy_at = now;
        }
        if let Some(since) = self.thinking_since {
            self.longest_thought = self.longest_thought.max(now - since);
        }
        let thinking = activity == Some(Activity::Thinking);
        self.thinking_since = thinking.then(|| self.thinking_since.unwrap_or(slice_start));
    }

    fn guess_activity(&mut self) {
        let bench = self.bench.borrow();
        if bench.is_moving() || bench.serial.bytes_on_the_way() > 0 {
            self.stirred_at = bench.now();
        }
        let printed_at = bench.serial.printed_at().unwrap_or(0);
        self.busy_at = printed_at.clamp(self.stirred_at, self.stirred_at + SKETCH_TALK);
    }

    pub fn wants_input(&self) -> bool {
        let is_sketch = self.chip.runs_a_sketch();
        self.now() >= self.busy_at + if is_sketch { SKETCH_QUIET } else { QUIET }
    }

    /// Lets time pass until the machine wants input.
    pub fn settle(&mut self) -> Result<(), Error> {
        let start = self.now();
        (self.busy_at, self.stirred_at) = (start, start);
        while !self.wants_input() {
            if self.chip.runs_a_sketch() && self.now() > start + SKETCH_PATIENCE {
                break;
            }
            if self.now() > start + PATIENCE {
                return Err(Error("the machine is still busy after 90 minutes".into()));
            }
            self.run_for(SLICE)?;
        }
        Ok(())
    }

    /// Presses the reset button. The parts keep their power.
    pub fn reset(&mut self) -> Result<(), Error> {
        self.restart(0)
    }

    pub fn power_cycle(&mut self) -> Result<(), Error> {
        self.bench().release_pins();
        self.bench().power_cycle();
        self.restart(0)
    }

    fn restart(&mut self, clock_micros: u32) -> Result<(), Error> {
        self.bench().release_pins();
        self.starts += 1;
        (self.thinking_since, self.busy_at) = (None, self.now());
        self.stirred_at = self.now();
        Ok(self.chip.reset(clock_micros)?)
    }

    /// Starts a fault, as the script step `fault` writes it.
    pub fn fault(&mut self, description: &str) -> Result<(), Error> {
        let description = description.to_ascii_lowercase();
        let words: Vec<&str> = description.split_whitespace().collect();
        if let ["clock-wrap", delay] = words[..] {
            if self.chip.runs_a_sketch() {
                return Err(Error("a sketch's clock cannot be set".into()));
            }
            let micros = u32::try_from(parse_duration(delay)? / MICRO)
                .map_err(|_| "the counter wraps every 71min anyway".to_owned())?;
            return self.restart(micros.wrapping_neg());
        }
        if self.bench().fault(&words)? || self.chip.fault(&words)? {
            return Ok(());
        }
        let known = self.bench().faults().join(", ");
        Err(Error(format!(
            "no fault `{description}`; this machine has: clock-wrap TIME, {known}"
        )))
    }
}
