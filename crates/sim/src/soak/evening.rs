//! An evening with the robot and all its optional parts, under random mishaps.
//!
//! The person does only what the robot asks. Whenever it is their turn, the rack must equal the game.

use std::collections::BTreeMap;

use boardbox_rules::{AnyPosition, parse_position};
use fastrand::Rng;

use super::{MOST_TRIES, random_move, rows_of};
use crate::console::{Cause, Mode, State, Waiting};
use crate::script::Step;
use crate::{Error, Simulation};

const MISHAPS: &[&str] = &[
    "fault jam",
    "fault jammed",
    "fault empty",
    "fault double",
    "fault blocked",
    "fault slip",
    "fault slip",
    "fault power-cut 5",
    "fault open D22",
    "reset",
    "power-cycle",
    "send stop",
    "send stop",
    "send cancel",
];

/// What no firmware can prevent once the mishap has struck, and only then is no fault of its own.
const CONSEQUENCES: &[(&str, &str)] = &[
    ("fault slip", "dropped between columns"),
    ("fault slip", "which is full"),
    ("fault slip", "off the end of its rail"),
    ("fault double", "which is full"),
];

pub struct Evening {
    pub simulation: Simulation,
    random: Rng,
    /// The mishaps since the rack was last found to be right.
    recent: Vec<&'static str>,
    /// How often each mishap, question and consequence has come up.
    pub counts: BTreeMap<String, u32>,
}

impl Evening {
    pub fn new(simulation: Simulation, seed: u64) -> Result<Self, Error> {
        let mut evening = Self {
            simulation,
            random: Rng::with_seed(seed),
            recent: Vec::new(),
            counts: BTreeMap::new(),
        };
        evening.perform("fault careless")?;
        for part in ["sensor", "buttons", "end-stop"] {
            evening.perform(&format!("fit {part}"))?;
            evening.perform(&format!("send set {part} on"))?;
        }
        Ok(evening)
    }

    /// Plays until the game is over, or a reset has lost it.
    pub fn play_game(&mut self) -> Result<(), Error> {
        let (level, mode) = (self.random.u8(1..=6), self.random.usize(..Mode::ALL.len()));
        self.perform(&format!("send level {level}"))?;
        self.perform(&format!("send new {}", Mode::ALL[mode].word()))?;
        let mut has_begun = false;
        for _ in 0..MOST_TRIES {
            let state = self.state()?;
            let line = match state.waiting {
                Waiting::Over => return self.check_rack(&state),
                Waiting::Rack if has_begun && state.position == "-" => return Ok(()),
                Waiting::Rack => {
                    self.perform("arrange -")?;
                    "ok".into()
                }
                Waiting::Move => {
                    self.check_rack(&state)?;
                    random_move(&state, &mut self.random)?
                }
                Waiting::Home | Waiting::Fault => {
                    self.mend()?;
                    "home".into()
                }
                Waiting::Disc => self.see_to_disc(&state)?.into(),
                _ => return Err(Error(format!("the game is held up: {state:?}"))),
            };
            has_begun = true;
            self.perform(&format!("nowait send {line}"))?;
            self.strike()?;
        }
        Err(Error("a game does not end".into()))
    }

    /// Now and then, one or two mishaps within the time that two discs take.
    fn strike(&mut self) -> Result<(), Error> {
        for _ in 0..[0, 0, 0, 1, 1, 2][self.random.usize(..6)] {
            let mishap = MISHAPS[self.random.usize(..MISHAPS.len())];
            // A slip that undoes the last one on the same trip leaves no trace for any end stop.
            if mishap == "fault slip" && self.recent.contains(&mishap) {
                continue;
            }
            let (millis, steps) = (self.random.u32(1..16_000), self.random.i16(-300..=300));
            self.perform(&format!("wait {millis}ms"))?;
            self.recent.push(mishap);
            self.count(mishap);
            match mishap {
                "fault slip" => self.perform(&format!("{mishap} {steps}"))?,
                _ => self.perform(&format!("nowait {mishap}"))?,
            }
        }
        Ok(())
    }

    /// Does what a question about a disc asks for, and returns the true answer.
    fn see_to_disc(&mut self, state: &State) -> Result<&'static str, Error> {
        let number = usize::from(state.disc.unwrap_or(1));
        self.count(&format!(
            "asked: {}",
            state.cause.map_or("did it fall?", Cause::word)
        ));
        let cannot_know = ["reset", "power-cycle", "fault power-cut 5", "fault blocked"];
        if state.cause.is_none() && !self.recent.iter().any(|it| cannot_know.contains(it)) {
            return Err(Error(format!("it asks what it should know: {state:?}")));
        }
        self.mend()?;
        let magazine = self.simulation.bench().view()["robot"]["magazine"].clone();
        let has_left = magazine.as_str().unwrap_or_default().len() + number <= 42;
        let claims_so = state
            .cause
            .map(|cause| matches!(cause, Cause::Double | Cause::Missed));
        if claims_so.is_some_and(|claim| claim != has_left) {
            return Err(Error(format!("it is wrong about the disc: {state:?}")));
        }
        if !has_left {
            return Ok("redrop");
        }
        // Only the last swing may have gone wrong, so tidying up hides nothing older.
        let shown = self.simulation.cells().concat();
        let earlier = rows_after(state, number - 1)?.concat();
        if (earlier.chars().zip(shown.chars())).any(|(game, rack)| game != '.' && game != rack) {
            return Err(Error(format!("the rack went wrong earlier: {state:?}")));
        }
        self.perform(&format!("arrange {}", &state.position[..number]))?;
        Ok("ok")
    }

    fn check_rack(&mut self, state: &State) -> Result<(), Error> {
        let (game, rack) = (
            rows_after(state, state.position.len())?,
            self.simulation.cells(),
        );
        if game != rack {
            let (game, rack, recent) = (game.join("/"), rack.join("/"), &self.recent);
            return Err(Error(format!(
                "the game is {game}, but the rack is {rack}, after {recent:?}"
            )));
        }
        self.count("rack checked");
        // A fault that has yet to strike would blur what the next question is about.
        self.recent.clear();
        self.mend()
    }

    fn mend(&mut self) -> Result<(), Error> {
        self.perform("fault mend")?;
        self.perform("fault careless")
    }

    fn state(&mut self) -> Result<State, Error> {
        // A power cut can swallow the question.
        for _ in 0..3 {
            self.simulation.settle()?;
            self.simulation.bench().serial.take_transcript();
            self.perform("send state")?;
            if let Some(state) = State::last_in(&self.simulation.serial()) {
                return Ok(state);
            }
        }
        Err(Error("`state` gets no answer".into()))
    }

    fn perform(&mut self, line: &str) -> Result<(), Error> {
        if let Some(step) = Step::parse(line)? {
            step.perform(&mut self.simulation)?;
        }
        if let Some(warning) = self.simulation.warnings().first() {
            return Err(Error(format!("warning {warning}, after {:?}", self.recent)));
        }
        let violations = std::mem::take(&mut self.simulation.bench().wires.violations);
        for what in violations {
            let follows = |(mishap, harm): &&(&str, &str)| {
                self.recent.contains(mishap) && what.contains(harm)
            };
            match CONSEQUENCES.iter().find(follows) {
                Some((mishap, harm)) => self.count(&format!("{mishap}, and then: {harm}")),
                None => return Err(Error(format!("violation {what}, after {:?}", self.recent))),
            }
        }
        Ok(())
    }

    fn count(&mut self, what: &str) {
        *self.counts.entry(what.into()).or_default() += 1;
    }
}

/// The rack with the first discs of the game.
fn rows_after(state: &State, discs: usize) -> Result<Vec<String>, Error> {
    let moves = state
        .position
        .get(..discs)
        .filter(|moves| !moves.is_empty());
    let position = parse_position::<AnyPosition>(state.game, moves.unwrap_or("-").as_bytes());
    Ok(rows_of(&position.map_err(|error| error.to_string())?))
}
