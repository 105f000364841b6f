//! What the browser keeps of a machine. Every later release must read it: see `docs/workbench.md`.

use boardbox_rules::{AnyPosition, Position, Record};
use boardbox_sim::Simulation;
use boardbox_sim::console::{Mode, State};
use data_encoding::BASE64;
use serde::{Deserialize, Serialize};

use crate::game::transcript;
use crate::wiring;

const VERSION: u32 = 1;
const BLANK: u8 = 0xFF;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Kept {
    version: u32,
    /// The EEPROM or flash in base 64, without the blank bytes at its end.
    storage: String,
    pub game: String,
    pub mode: String,
    /// The moves of an unfinished game, or `-`.
    pub position: String,
    /// Only a seed that someone chose.
    pub seed: Option<u32>,
    /// The moved wires, as in a link.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub wires: String,
    /// Parts of another make, each as what follows `fault` in a script.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub other_parts: Vec<String>,
    /// The optional parts that have been added.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub fitted: Vec<String>,
}

impl Kept {
    pub fn new(
        simulation: &Simulation,
        state: &State,
        record: &Record<AnyPosition>,
        seed: Option<u32>,
        other_parts: &[String],
    ) -> Self {
        // Playing a finished game again would count it twice.
        let is_over = record.position().outcome().is_some();
        Self {
            game: state.game.name().into(),
            mode: state.mode.word().into(),
            position: if is_over {
                "-".into()
            } else {
                transcript(record)
            },
            seed,
            ..Self::without_a_game(simulation, other_parts)
        }
    }

    /// Only the storage and the circuit, which is all that is known under a sketch.
    pub fn without_a_game(simulation: &Simulation, other_parts: &[String]) -> Self {
        let wires = wiring::moved_wires(simulation);
        let bench = simulation.bench();
        let fitted = bench.wiring().fitted_components().map(|it| it.id.into());
        let storage = bench.memory.bytes();
        let used = storage.iter().rposition(|&byte| byte != BLANK);
        Self {
            version: VERSION,
            storage: BASE64.encode(&storage[..used.map_or(0, |last| last + 1)]),
            game: simulation.circuit().games[0].name().into(),
            mode: Mode::PersonFirst.word().into(),
            position: "-".into(),
            seed: None,
            wires,
            other_parts: other_parts.to_vec(),
            fitted: fitted.collect(),
        }
    }

    pub fn storage(&self) -> Result<Vec<u8>, String> {
        if self.version != VERSION {
            return Err(format!("version {} is for a later release", self.version));
        }
        (BASE64.decode(self.storage.as_bytes())).map_err(|error| format!("its storage: {error}"))
    }
}
