//! Somebody else's program on the machine's circuit. It knows nothing of our console.

use serde_json::Value;

use super::LiveMachine;
use crate::game;

/// The most letters in one frame. An ordinary baud rate never gets there.
const MOST_PRINTED: usize = 8000;

impl LiveMachine {
    pub(super) fn refuse_a_sketch(&self) -> Result<(), String> {
        if self.is_sketch {
            return Err("only boardbox's own firmware knows that".into());
        }
        Ok(())
    }

    pub(super) fn describe_game(&self) -> Value {
        if self.is_sketch {
            return game::describe_unknown(self.recorder.simulation.circuit().games[0]);
        }
        self.watcher.describe()
    }

    /// What has been printed since the last frame. Of a sketch's flood, only the end.
    pub(super) fn take_printed(&mut self) -> String {
        let text = std::mem::take(&mut self.unsent_serial);
        match text.char_indices().nth_back(MOST_PRINTED) {
            Some((start, _)) if self.is_sketch => {
                format!("\n[too fast to show it all]\n{}", &text[start..])
            }
            _ => text,
        }
    }
}
