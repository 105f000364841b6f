//! What a person does to the machine.

use boardbox_sim::console::Mode;
use boardbox_sim::part::Input;
use boardbox_sim::script::{Action, Step};

use super::{ANSWER_TIME, LiveMachine};
use crate::other_parts;
use crate::recorder::typing_step;
use crate::setup::Setup;

const MOST_WAITING_BYTES: usize = 4096;

impl LiveMachine {
    pub fn type_text(&mut self, text: &str) -> Result<(), String> {
        if !self.powered {
            return Err("the machine is switched off".into());
        }
        if self.recorder.crash().is_some() {
            return Err("The chip has stopped. Reset it first.".into());
        }
        let on_the_way = self.recorder.simulation.bench().serial.bytes_on_the_way();
        if on_the_way + text.len() > MOST_WAITING_BYTES {
            return Err(format!(
                "at most {MOST_WAITING_BYTES} bytes can wait for the serial line"
            ));
        }
        if text.is_empty() {
            return Ok(());
        }
        self.queue(typing_step(text), None)?;
        if self.is_sketch {
            return Ok(());
        }
        self.answer_due_at = self.now() + ANSWER_TIME;
        // From here on the person answers the robot's questions.
        self.setup.take_if(|_| !self.preparing);
        let text = text.to_ascii_lowercase();
        match text.split_whitespace().collect::<Vec<_>>()[..] {
            ["set", "seed", seed] if let Ok(seed @ 1..) = seed.parse() => {
                (self.seed, self.seed_was_chosen) = (seed, true);
            }
            ["state", "off"] => {
                self.unsent_notice =
                    Some("The page needs the state lines, so it has turned them on again.".into());
                self.queue("send state on".into(), None)?;
            }
            _ => {}
        }
        Ok(())
    }

    /// Types a line for one of the page's controls, and does what goes with it at the table.
    pub fn command(&mut self, line: &str) -> Result<(), String> {
        self.refuse_a_sketch()?;
        self.type_text(&format!("{line}\n"))?;
        if let Some(mode) = mode_in(line) {
            self.move_switches_to(mode)?;
        }
        if matches!(line.split(' ').next(), Some("new" | "game")) && !self.preparing {
            self.setup = Some(Setup::default());
        }
        Ok(())
    }

    /// A machine with switches reads them at its next game, so they have to agree with the mode.
    pub(super) fn move_switches_to(&mut self, mode: Mode) -> Result<(), String> {
        let view = self.recorder.simulation.bench().view();
        let wanted = [
            ("computer", mode != Mode::TwoPlayers),
            ("computer-first", mode == Mode::ComputerFirst),
        ];
        for (name, on) in wanted.into_iter().filter(|_| mode != Mode::SelfPlay) {
            if view["switches"][name] == !on {
                let position = if on { "on" } else { "off" };
                self.recorder
                    .perform(&format!("switch {name} {position}"))?;
            }
        }
        Ok(())
    }

    /// Takes a step of a script that needs no time and touches no file.
    pub fn act(&mut self, line: &str) -> Result<(), String> {
        let line = line.split_whitespace().collect::<Vec<_>>().join(" ");
        let step = Step::parse(&format!("nowait {line}"))?;
        match step.map(|step| step.action) {
            Some(Action::Fault(description)) => {
                self.recorder.perform(&line)?;
                other_parts::note(&mut self.other_parts, &description);
                Ok(())
            }
            // A switch moves at once, even while time stands still.
            Some(
                Action::Wire { .. } | Action::Fit { .. } | Action::Input(Input::Switch { .. }),
            ) => self.recorder.perform(&line),
            // Time stands still after a crash, so the press would only come after the reset.
            Some(Action::Input(Input::Button { down: true, .. }))
                if self.recorder.crash().is_some() =>
            {
                Ok(())
            }
            Some(Action::Input(input)) => self.queue(line, Some(input)),
            Some(Action::Reset | Action::PowerCycle) => self.interrupt(&line),
            _ => Err("the workbench takes only down, up, switch, touch-down, \
                touch-up, slide, arrange, reset, power-cycle, wire, fit, unfit and fault"
                .into()),
        }
    }

    /// The parts lose their power at once. The chip starts when time passes again.
    pub fn switch_power(&mut self, on: bool) -> Result<(), String> {
        if self.powered && !on {
            self.interrupt("power-cycle")?;
        }
        self.powered = on;
        Ok(())
    }

    /// Half of a game that is being set up would be kept in place of the whole.
    fn interrupt(&mut self, step: &str) -> Result<(), String> {
        if self.preparing {
            return Err("wait until the game is set up".into());
        }
        self.restart(step)
    }

    pub(super) fn restart(&mut self, step: &str) -> Result<(), String> {
        (self.setup, self.preparing, self.answer_due_at) = (None, false, 0);
        self.recorder.perform(step)?;
        self.read_console()
    }

    fn queue(&mut self, step: String, input: Option<Input>) -> Result<(), String> {
        self.hands.queue(step, input)?;
        self.do_what_is_due();
        Ok(())
    }

    pub(super) fn do_what_is_due(&mut self) {
        while !self.preparing
            && let Some((step, input)) = self.hands.take_due(self.now())
        {
            // A press has its effect before it ends.
            if !matches!(
                input,
                Some(Input::Button { down: false, .. } | Input::Finger(None))
            ) {
                self.watcher.note_input();
            }
            match (self.recorder.perform(&step), input) {
                (Err(cause), _) => self.unsent_notice = Some(cause),
                (Ok(()), Some(input)) => self.hands.note_done(input, self.now()),
                (Ok(()), None) => {}
            }
        }
    }
}

/// The mode that a console line chooses.
pub(super) fn mode_in(line: &str) -> Option<Mode> {
    let (command, mode) = line.split_once(' ')?;
    Mode::from_word(mode).filter(|_| matches!(command, "new" | "mode"))
}
