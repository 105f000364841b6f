//! A real AVR image for a machine to run. Its file arrives in pieces, since a message is short.

use boardbox_avr::{Image, LARGEST_FILE};
use boardbox_sim::circuit::Build;
use boardbox_sim::time::{MILLI, Nanos, SECOND};
use boardbox_sim::{Simulation, circuits};
use data_encoding::BASE64;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::link::Link;
use crate::watcher::Watcher;

/// Our firmware has started, and answered a line, well within this time.
const STARTING_TIME: Nanos = 2 * SECOND;
const ANSWER_TIME: Nanos = 100 * MILLI;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Request {
    name: String,
    machine: String,
    board: Option<String>,
}

/// An image that is known to fit its board.
pub struct Checked {
    build: &'static Build,
    image: Image,
    /// Its file's name.
    pub name: String,
    /// It does not speak this machine's console, so nothing is typed at it unasked.
    pub is_sketch: bool,
}

impl Checked {
    /// Powers the machine up with it, and lets no time pass.
    pub fn start(&self) -> Result<Simulation, String> {
        boardbox_avr::start(self.build, &self.image).map_err(|error| error.to_string())
    }

    /// Ours may be for another machine, or changed so that it hangs. It is then shown as a sketch.
    fn tells_of_our_game(&self, mut simulation: Simulation) -> bool {
        let mut watcher = Watcher::default();
        while self.image.is_boardbox() && simulation.now() < STARTING_TIME {
            simulation.bench().type_bytes(b"state\n");
            if simulation.run_for(ANSWER_TIME).is_err() {
                break;
            }
            watcher.read(&simulation.bench().serial.take_transcript());
            if let Some(state) = watcher.state() {
                return self.build.circuit.games.contains(&state.game);
            }
        }
        false
    }
}

#[derive(Default)]
pub struct Images {
    file: Vec<u8>,
    checked: Option<Checked>,
}

impl Images {
    /// Adds bytes in base 64 to the file. A piece at 0 begins a new one.
    pub fn take_piece(&mut self, at: usize, bytes: &str) -> Result<Value, String> {
        let bytes = (BASE64.decode(bytes.as_bytes())).map_err(|error| format!("bytes: {error}"))?;
        if at != 0 && at != self.file.len() {
            return Err(format!("the next piece is at {}", self.file.len()));
        }
        if at + bytes.len() > LARGEST_FILE {
            return Err(format!("a file's limit is {LARGEST_FILE} bytes"));
        }
        self.file.truncate(at);
        self.file.extend(bytes);
        Ok(json!({ "type": "uploaded" }))
    }

    /// Reads the file, and keeps it for `open` if the board can run it.
    pub fn check(&mut self, request: &Request) -> Result<Value, String> {
        let mut checked = Checked {
            build: circuits::build(&request.machine, request.board.as_deref())?,
            image: Image::parse(&self.file)?,
            name: request.name.clone(),
            is_sketch: true,
        };
        checked.is_sketch = !checked.tells_of_our_game(checked.start()?);
        let checked = self.checked.insert(checked);
        Ok(json!({
            "type": "image",
            "is_sketch": checked.is_sketch,
            "flash": BASE64.encode(checked.image.bytes()),
        }))
    }

    /// The image that is to run in place of the PC build, if the link asks for one.
    pub fn named_by(&self, link: &Link) -> Result<Option<&Checked>, String> {
        if !link.image {
            return Ok(None);
        }
        let build = circuits::build(&link.machine, link.board.as_deref())?;
        match &self.checked {
            Some(checked) if std::ptr::eq(checked.build, build) => Ok(Some(checked)),
            _ => Err("no image has been sent for this machine and board".into()),
        }
    }
}
