//! Opens a machine, and brings it to a link's game or back to its own.

use boardbox_sim::Simulation;
use boardbox_sim::console::{Mode, State, Waiting};
use data_encoding::HEXLOWER;

use super::{LiveMachine, PATIENCE, SLICE, inputs};
use crate::frame::Framer;
use crate::hands::Hands;
use crate::images::Checked;
use crate::kept::Kept;
use crate::link::{Link, mode_named};
use crate::other_parts;
use crate::recorder::Recorder;
use crate::setup::{Next, Setup};
use crate::watcher::Watcher;
use crate::wiring;

impl LiveMachine {
    /// Runs the image if there is one, and otherwise the PC build.
    pub fn open(link: &Link, image: Option<&Checked>) -> Result<Self, String> {
        let simulation = match image {
            Some(image) => image.start()?,
            None => Simulation::new(&link.machine, link.board.as_deref())
                .map_err(|error| error.to_string())?,
        };
        let is_sketch = image.is_some_and(|image| image.is_sketch);
        let resumed = link.kept.as_ref().filter(|_| !link.sets_up_a_game());
        let chosen_seed = link.seed.or(resumed.and_then(|kept| kept.seed));
        let mut machine = Self {
            starts: simulation.starts(),
            is_sketch,
            pins: match is_sketch {
                true => Vec::new(),
                false => wiring::pins_after_reset(&simulation)?,
            },
            recorder: Recorder::new(simulation, image.map(|image| image.name.clone())),
            watcher: Watcher::default(),
            hands: Hands::default(),
            framer: Framer::default(),
            setup: None,
            preparing: !is_sketch,
            powered: true,
            // With a fixed seed the script gives the same game on an image too, whose timing differs.
            seed: chosen_seed.or(link.random).unwrap_or(1).max(1),
            seed_was_chosen: chosen_seed.is_some(),
            answer_due_at: 0,
            ask_for_state_at: 0,
            ask_for_tally_at: 0,
            unsent_serial: String::new(),
            unsent_notice: None,
            sent_kept: None,
            other_parts: Vec::new(),
            seat: None,
            had_guest: false,
        };
        if !is_sketch {
            machine.set_game_up(link, resumed)?;
        } else if link.sets_up_a_game() {
            return Err("a sketch cannot be told to set a game up".into());
        } else {
            machine.fit_out(link)?;
        }
        Ok(machine)
    }

    fn set_game_up(&mut self, link: &Link, resumed: Option<&Kept>) -> Result<(), String> {
        let (circuit, fresh) = (self.recorder.simulation.circuit(), self.first_state()?);
        let setup = match resumed {
            Some(kept) => Setup::resuming(circuit, kept, vec![format!("set seed {}", self.seed)])?,
            None => Setup::typing(link.console_lines(circuit, &fresh, self.seed)?),
        };
        self.fit_out(link)?;
        if link.rewires() {
            self.wait_until_it_listens();
            self.save_pins(&self.read_moves(link.pins.as_deref())?)?;
            self.place_wires(&self.read_moves(link.wires.as_deref())?)?;
            self.restart("power-cycle")?;
        }
        if let Some(kept) = resumed {
            self.move_switches_to(mode_named(&kept.mode)?)?;
        }
        (self.setup, self.preparing) = (Some(setup), true);
        Ok(())
    }

    fn first_state(&mut self) -> Result<State, String> {
        while self.now() <= 10 * PATIENCE && self.is_running() {
            self.live_through(SLICE)?;
            if let Some(state) = self.watcher.state() {
                return Ok(state.clone());
            }
        }
        Err("the machine does not answer `state`".into())
    }

    /// An image that has just restarted would lose the first lines.
    fn wait_until_it_listens(&mut self) {
        let end = self.now() + PATIENCE;
        while self.recorder.runs_an_image()
            && self.is_running()
            && !self.is_idle()
            && self.now() < end
        {
            self.recorder.run_for(SLICE);
        }
    }

    /// Gives the machine its optional parts, and the storage and the circuit that were kept.
    fn fit_out(&mut self, link: &Link) -> Result<(), String> {
        let kept_parts = link.kept.iter().flat_map(|kept| &kept.fitted);
        for part in kept_parts.map(String::as_str).chain(link.optional_parts()) {
            self.act(&format!("fit {part}"))?;
        }
        let Some(kept) = &link.kept else {
            return Ok(());
        };
        let storage = HEXLOWER.encode(&kept.storage()?);
        if !storage.is_empty() {
            self.recorder.perform(&format!("fault storage {storage}"))?;
        }
        for part in kept.other_parts.iter().filter(|it| other_parts::is_one(it)) {
            self.act(&format!("fault {part}"))?;
        }
        self.place_wires(&self.read_moves(Some(&kept.wires))?)?;
        self.restart("power-cycle")
    }

    /// Switches the machine off and on, and sets its game up again so that the parts show it.
    pub fn restore(&mut self, defaults: bool) -> Result<(), String> {
        if self.is_sketch {
            self.powered = true;
            return self.restart("power-cycle");
        }
        // In the middle of a set-up the machine has only part of the game.
        let kept = if self.preparing || self.recorder.crash().is_some() {
            self.sent_kept.clone()
        } else {
            self.kept()
        };
        let (Some(kept), Some((state, _))) = (kept, self.watcher.last_known()) else {
            return Ok(());
        };
        let mut lines = Vec::new();
        if defaults {
            lines.extend(["set defaults".into(), format!("level {}", state.level)]);
            lines.extend(state.auto.then(|| "level auto".into()));
            lines.push(format!("set seed {}", self.seed));
        }
        let setup = Setup::resuming(self.recorder.simulation.circuit(), &kept, lines)?;
        self.restart("power-cycle")?;
        (self.setup, self.preparing, self.powered) = (Some(setup), true, true);
        Ok(())
    }

    pub(super) fn carry_on_with_setup(&mut self) -> Result<(), String> {
        let is_idle = self.is_idle() && (self.preparing || !self.hands.are_busy(self.now()));
        let (Some(setup), Some(state)) = (&mut self.setup, self.watcher.state()) else {
            return Ok(());
        };
        match setup.next(state, is_idle) {
            Next::Wait => {}
            Next::Done => (self.setup, self.preparing) = (None, false),
            Next::Type(line) => {
                self.watcher.note_input();
                self.recorder.perform(&format!("send {line}"))?;
                if let Some(mode) = inputs::mode_in(&line).filter(|_| !setup.has_lines()) {
                    self.move_switches_to(mode)?;
                }
            }
        }
        // The computer may be about to think or to play itself, which is to be seen at its real pace.
        let is_last = self.setup.as_ref().is_none_or(|setup| !setup.has_lines());
        self.preparing &= !(is_last && self.is_computers_turn());
        Ok(())
    }

    fn is_computers_turn(&self) -> bool {
        let state = self.watcher.state();
        state.is_some_and(|it| it.waiting == Waiting::Computer && it.mode != Mode::TwoPlayers)
    }
}
