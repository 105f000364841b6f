//! Opens a machine, and brings it to a link's game or back to its own.

use boardbox_sim::Simulation;
use boardbox_sim::console::{Mode, Waiting};
use data_encoding::HEXLOWER;

use super::{LiveMachine, PATIENCE, SLICE, inputs};
use crate::frame::Framer;
use crate::hands::Hands;
use crate::link::{Link, mode_named};
use crate::other_parts;
use crate::recorder::Recorder;
use crate::setup::{Next, Setup};
use crate::watcher::Watcher;

impl LiveMachine {
    pub fn open(link: &Link) -> Result<Self, String> {
        let simulation = Simulation::new(&link.machine, link.board.as_deref());
        let simulation = simulation.map_err(|error| error.to_string())?;
        let circuit = simulation.circuit();
        let resumed = link.kept.as_ref().filter(|_| !link.sets_up_a_game());
        let chosen_seed = link.seed.or(resumed.and_then(|kept| kept.seed));
        let mut machine = Self {
            starts: simulation.starts(),
            recorder: Recorder::new(simulation),
            watcher: Watcher::default(),
            hands: Hands::default(),
            framer: Framer::default(),
            setup: None,
            preparing: true,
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
        let fresh = loop {
            machine.live_through(SLICE)?;
            match machine.watcher.state() {
                Some(state) => break state.clone(),
                None if machine.now() > 10 * PATIENCE => {
                    return Err("the machine does not answer `state`".into());
                }
                None => {}
            }
        };
        let setup = match resumed {
            Some(kept) => {
                Setup::resuming(circuit, kept, vec![format!("set seed {}", machine.seed)])?
            }
            None => Setup::typing(link.console_lines(circuit, &fresh, machine.seed)?),
        };
        let kept_parts = link.kept.iter().flat_map(|kept| &kept.fitted);
        for part in kept_parts.map(String::as_str).chain(link.optional_parts()) {
            machine.act(&format!("fit {part}"))?;
        }
        if let Some(kept) = &link.kept {
            let storage = HEXLOWER.encode(&kept.storage()?);
            if !storage.is_empty() {
                machine
                    .recorder
                    .perform(&format!("fault storage {storage}"))?;
            }
            for part in kept.other_parts.iter().filter(|it| other_parts::is_one(it)) {
                machine.act(&format!("fault {part}"))?;
            }
            machine.place_wires(&machine.read_moves(Some(&kept.wires))?)?;
            machine.restart("power-cycle")?;
        }
        if link.rewires() {
            machine.save_pins(&machine.read_moves(link.pins.as_deref())?)?;
            machine.place_wires(&machine.read_moves(link.wires.as_deref())?)?;
            machine.restart("power-cycle")?;
        }
        if let Some(kept) = resumed {
            machine.move_switches_to(mode_named(&kept.mode)?)?;
        }
        (machine.setup, machine.preparing) = (Some(setup), true);
        Ok(machine)
    }

    /// Switches the machine off and on, and sets its game up again so that the parts show it.
    pub fn restore(&mut self, defaults: bool) -> Result<(), String> {
        // In the middle of a set-up the machine has only part of the game.
        let kept = if self.preparing {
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
