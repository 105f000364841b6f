//! Moves several wires at once, and has the machine's settings follow.

use boardbox_sim::time::{MILLI, Nanos};

use super::LiveMachine;
use crate::wiring::{self, Moves, PinSettings};

/// Enough for a line to go in and its answer to come out, at 9600 baud.
const LINE_TIME: Nanos = 250 * MILLI;
/// How many more of those to wait for the save. A new page of EEPROM takes four.
const SAVING_ROUNDS: usize = 20;

impl LiveMachine {
    /// Sets the pins to match the wires, and restarts the machine.
    pub fn follow_wires(&mut self) -> Result<(), String> {
        self.refuse_a_sketch()?;
        self.save_pins(&wiring::wire_ends(&self.recorder.simulation))?;
        self.restore(false)
    }

    /// Puts the wires and the pin settings back as the build guide has them, and restarts the machine.
    pub fn wire_as_in_guide(&mut self) -> Result<(), String> {
        if self.is_sketch {
            return self.place_wires(&Moves::new());
        }
        self.save_pins(&Moves::new())?;
        self.place_wires(&Moves::new())?;
        self.restore(false)
    }

    pub(super) fn read_moves(&self, text: Option<&str>) -> Result<Moves, String> {
        wiring::read_moves(&self.recorder.simulation, text.unwrap_or_default())
    }

    /// Makes these moves, and puts every other wire where the guide has it.
    pub(super) fn place_wires(&mut self, moves: &Moves) -> Result<(), String> {
        let board = self.recorder.simulation.build().board;
        let wires = self.recorder.simulation.bench().movable_wires();
        for wire in wires {
            let end = wiring::end_of(wire.pin, moves);
            if self.recorder.simulation.bench().wires.end(wire.pin) != end {
                let (part, pin) = (wire.component, board.pin_name(end.number()));
                (self.recorder).perform(&format!("wire {part} {} {pin}", wire.terminal))?;
            }
        }
        Ok(())
    }

    /// Types the settings for these moves, and waits until the machine has saved them.
    pub(super) fn save_pins(&mut self, moves: &Moves) -> Result<(), String> {
        let settings = PinSettings::of(&self.recorder.simulation, &self.pins);
        let wanted = settings.after(moves)?;
        for line in settings.lines(wiring::saved_pins(&self.recorder.simulation)?, &wanted) {
            self.recorder.perform(&format!("send {line}"))?;
            self.recorder.run_for(LINE_TIME);
        }
        for _ in 0..SAVING_ROUNDS {
            if wiring::saved_pins(&self.recorder.simulation)? == wanted {
                return self.read_console();
            }
            self.recorder.run_for(LINE_TIME);
        }
        Err("the machine has not saved its pins; its serial monitor may say why".into())
    }
}
