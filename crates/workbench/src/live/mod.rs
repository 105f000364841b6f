//! A machine that someone is playing with: how its time passes, and what is told of it.

mod inputs;
mod opening;
mod rewiring;
mod seat;
mod sketch;

use std::cell::RefCell;
use std::rc::Rc;

use boardbox_machines::Activity;
use boardbox_sim::console::Waiting;
use boardbox_sim::time::{MILLI, Nanos, SECOND};
use serde_json::{Value, json};

use crate::frame::Framer;
use crate::game;
use crate::hands::Hands;
use crate::kept::Kept;
use crate::recorder::Recorder;
use crate::setup::Setup;
use crate::watcher::Watcher;
use crate::wiring::{self, PinsInForce};

/// How often waiting inputs get their chance.
const SLICE: Nanos = 5 * MILLI;
const LONGEST_TICK_MS: f64 = 100.0;
const TOP_SPEED: f64 = 32.0;
/// Emulating is slow work, so an image lives at most this long in a tick, whatever the speed.
const LONGEST_EMULATION: Nanos = 250 * MILLI;
/// How long to wait for an answer before asking again.
const PATIENCE: Nanos = 2 * SECOND;
/// Within this time a line has gone in, and its `state` line has come out, at any baud rate.
const ANSWER_TIME: Nanos = 500 * MILLI;

pub struct LiveMachine {
    recorder: Recorder,
    is_sketch: bool,
    /// As the firmware read them at its last start. A sketch has none.
    pins: PinsInForce,
    watcher: Watcher,
    hands: Hands,
    framer: Framer,
    setup: Option<Setup>,
    /// A game is being set up, as fast as can be. A person's inputs wait.
    preparing: bool,
    powered: bool,
    seed: u32,
    /// Whether a link or a person gave the seed, so that it is worth keeping.
    seed_was_chosen: bool,
    /// How many of the chip's starts have been noticed.
    starts: u32,
    /// By when a person's last line will have been answered.
    answer_due_at: Nanos,
    ask_for_state_at: Nanos,
    ask_for_tally_at: Nanos,
    /// What the page has been told, or has yet to be.
    unsent_serial: String,
    unsent_notice: Option<String>,
    sent_kept: Option<Kept>,
    other_parts: Vec<String>,
    /// While a visitor's code plays in place of the computer.
    seat: Option<Rc<RefCell<seat::Seat>>>,
    had_guest: bool,
}

impl LiveMachine {
    fn now(&self) -> Nanos {
        self.recorder.simulation.now()
    }

    /// Lets the machine live through `millis` of the viewer's time.
    pub fn tick(&mut self, millis: f64, speed: f64) -> Result<(), String> {
        if millis < 0.0 || !(0.01..=TOP_SPEED).contains(&speed) {
            return Err(format!(
                "time goes forward, at a speed from 0.01 to {TOP_SPEED}"
            ));
        }
        // Nobody wants to watch a set-up, so it takes the most that a tick allows.
        let was_preparing = self.preparing;
        let millis = if was_preparing && millis > 0.0 {
            LONGEST_TICK_MS
        } else {
            millis
        };
        let mut left = (millis.min(LONGEST_TICK_MS) * MILLI as f64) as Nanos;
        let end = match self.recorder.runs_an_image() {
            true => self.now() + LONGEST_EMULATION,
            false => Nanos::MAX,
        };
        while left > 0 && self.is_running() && self.preparing == was_preparing && self.now() < end {
            let speed = self.speed_now(speed);
            let share = left.min((SLICE as f64 / speed) as Nanos);
            left -= share;
            self.live_through((share as f64 * speed) as Nanos)?;
        }
        Ok(())
    }

    fn is_running(&self) -> bool {
        self.powered && self.recorder.crash().is_none()
    }

    /// Only the machine's own work is sped up. Otherwise a click would be a long press,
    /// and menus would time out while the person thinks.
    fn speed_now(&self, wanted: f64) -> f64 {
        let is_persons_time = self.hands.are_holding()
            // A sketch that is quiet may well be in a long `delay`.
            || self.recorder.simulation.wants_input() && !self.is_sketch
            || self.question_for_seat().is_some()
            || matches!(self.watcher.waiting(), Some(Waiting::Menu | Waiting::Test));
        match (self.preparing, is_persons_time) {
            (true, _) => TOP_SPEED,
            (false, true) => wanted.min(1.0),
            (false, false) => wanted,
        }
    }

    fn live_through(&mut self, nanos: Nanos) -> Result<(), String> {
        self.recorder.run_for(nanos);
        self.read_console()?;
        self.carry_on_with_setup()?;
        self.do_what_is_due();
        self.ask_what_is_unknown()
    }

    fn ask_what_is_unknown(&mut self) -> Result<(), String> {
        if self.is_sketch {
            return Ok(());
        }
        if self.watcher.state().is_none() {
            // An image that is still starting up would lose some of the line.
            let is_listening = self.recorder.simulation.chip().activity().is_some();
            if is_listening && self.now() >= self.ask_for_state_at {
                self.ask_for_state_at = self.now() + PATIENCE;
                self.recorder.perform("send state on")?;
            }
        } else if !self.watcher.knows_tally()
            && !self.preparing
            && self.is_idle()
            && self.now() >= self.ask_for_tally_at
        {
            self.ask_for_tally_at = self.now() + PATIENCE;
            self.recorder.perform("send tally")?;
        }
        Ok(())
    }

    fn read_console(&mut self) -> Result<(), String> {
        let simulation = &self.recorder.simulation;
        let text = simulation.bench().serial.take_transcript();
        self.unsent_serial += &text;
        if self.is_sketch {
            return Ok(());
        }
        self.watcher.read(&text);
        // A restart ends `state on`. It may come unasked, when the power fails during a save.
        if std::mem::replace(&mut self.starts, simulation.starts()) != self.starts {
            self.watcher.note_restart();
            (self.ask_for_state_at, self.ask_for_tally_at) = (0, 0);
            self.pins = wiring::pins_after_reset(simulation)?;
        }
        if self.recorder.crash().is_some() {
            (self.setup, self.preparing) = (None, false);
        }
        Ok(())
    }

    /// Whether the machine has dealt with all that was typed, and wants more.
    fn is_idle(&self) -> bool {
        let simulation = &self.recorder.simulation;
        simulation.wants_input() && simulation.bench().serial.bytes_on_the_way() == 0
    }

    /// Whether a line is on its way, or has only just arrived.
    fn is_typing(&self) -> bool {
        !self.is_idle() && self.now() < self.answer_due_at
    }

    fn kept(&self) -> Option<Kept> {
        let simulation = &self.recorder.simulation;
        if self.is_sketch {
            return Some(Kept::without_a_game(simulation, &self.other_parts));
        }
        // Not half of a game, from a set-up that was cut short.
        let known = self.watcher.last_known();
        let (state, record) = known.filter(|_| self.recorder.crash().is_none())?;
        let seed = self.seed_was_chosen.then_some(self.seed);
        Some(Kept::new(
            simulation,
            state,
            record,
            seed,
            &self.other_parts,
        ))
    }

    pub fn script(&mut self) -> Result<Value, String> {
        if self.had_guest {
            return Err(
                "A script cannot replay the moves of your code. Reload the page first.".into(),
            );
        }
        Ok(json!({ "type": "script", "text": self.recorder.script()? }))
    }

    pub fn frame(&mut self) -> Result<Value, String> {
        self.read_console()?;
        let simulation = &self.recorder.simulation;
        let phase = match self.watcher.state() {
            _ if !self.powered => "off",
            _ if self.recorder.crash().is_some() => "crashed",
            _ if self.preparing => "preparing",
            None if !self.is_sketch => "starting",
            _ => "running",
        };
        let is_still = phase == "running" && self.setup.is_none() && self.is_idle();
        let activity = match simulation.chip().activity() {
            Some(Activity::Thinking) => "thinking",
            _ if is_still && !self.hands.are_busy(self.now()) => "waiting",
            _ => "working",
        };
        let known = self.watcher.last_known();
        let shows_game = matches!(self.watcher.waiting(), Some(Waiting::Move | Waiting::Over));
        let expected = known.filter(|_| shows_game && is_still);
        let expected = expected.map(|(_, record)| game::cells(record.position()));
        let thought = simulation.last_thought().zip(known);
        let thought =
            thought.map(|(thought, (state, _))| game::describe_thought(state.game, &thought));
        let keep = self
            .kept()
            .filter(|kept| !self.preparing && self.sent_kept.as_ref() != Some(kept));

        let mut frame = self.framer.frame(simulation, expected);
        frame["phase"] = phase.into();
        frame["activity"] = activity.into();
        frame["typing"] = self.is_typing().into();
        frame["crash"] = self.recorder.crash().into();
        frame["game"] = self.describe_game();
        frame["report"] = self.watcher.report().into();
        frame["question"] = self.question_for_seat().into();
        frame["thought"] = thought.into();
        frame["wiring"] = wiring::describe(simulation, &self.pins);
        frame["other_parts"] = json!(self.other_parts);
        frame["seed"] = self.seed.into();
        frame["serial"] = self.take_printed().into();
        frame["notice"] = self.unsent_notice.take().into();
        frame["keep"] = json!(keep);
        self.sent_kept = keep.or(self.sent_kept.take());
        Ok(frame)
    }
}
