//! What the workbench page talks to, natively over a WebSocket or as WebAssembly in a worker.
//!
//! Every message is a JSON object and gets exactly one answer. Nothing happens
//! between messages: the page asks for time to pass, so a closed page costs nothing.
//! `docs/workbench.md` lists the messages.
//!
//! ```
//! let mut session = boardbox_workbench::Session::new();
//! session.answer(r#"{"type": "open", "machine": "connect4-robot"}"#);
//! let frame = session.answer(r#"{"type": "tick", "ms": 16}"#);
//! assert!(frame.contains(r#""type":"frame""#));
//! ```

#![forbid(unsafe_code)]

mod catalog;
mod frame;
mod game;
mod hands;
mod hardware;
mod images;
mod kept;
mod link;
mod live;
mod opponent;
mod other_parts;
mod real_board;
mod recorder;
mod review;
mod search_steps;
mod setup;
mod verdicts;
mod watcher;
mod wiring;

use serde::Deserialize;
use serde_json::{Value, json};

use images::Images;
use link::Link;
use live::LiveMachine;
use real_board::{OwnWiring, RealBoard};
use verdicts::Verdicts;

/// The longest message that a session takes, in bytes.
pub const LONGEST_MESSAGE: usize = 16 << 10;

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "lowercase", deny_unknown_fields)]
enum Request {
    Catalog,
    Upload { at: usize, bytes: String },
    Image(images::Request),
    Open(Box<Link>),
    Tick { ms: f64, speed: Option<f64> },
    Serial { text: String },
    Step { step: String },
    Command { line: String },
    Power { on: bool },
    Restore { defaults: Option<bool> },
    Rewire { guide: Option<bool> },
    Seat { taken: bool },
    Reply { number: u32, text: String },
    Script,
    Solve { game: String, position: String },
    Hear { text: String, input: Option<bool> },
    Offer(OwnWiring),
    Board { game: String, position: String },
    Review(review::Request),
    Search(search_steps::Request),
    Opponent(opponent::Request),
}

/// One page's machine and solver.
#[derive(Default)]
pub struct Session {
    machine: Option<LiveMachine>,
    images: Images,
    verdicts: Verdicts,
    real_board: RealBoard,
    review: review::Reviewer,
    search: search_steps::Stepper,
    opponent: opponent::Desk,
}

impl Session {
    /// A session with no machine open yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Answers one message after a bounded amount of work. A bad message
    /// changes nothing, and gets `{"type": "error", "message": CAUSE}`.
    pub fn answer(&mut self, message: &str) -> String {
        self.try_answer(message)
            .unwrap_or_else(|cause| json!({ "type": "error", "message": cause }))
            .to_string()
    }

    fn try_answer(&mut self, message: &str) -> Result<Value, String> {
        if message.len() > LONGEST_MESSAGE {
            return Err(format!("a message's limit is {LONGEST_MESSAGE} bytes"));
        }
        let request =
            serde_json::from_str(message).map_err(|error| format!("not a message: {error}"))?;
        match request {
            Request::Catalog => return Ok(catalog::describe()),
            Request::Script => return self.machine()?.script(),
            Request::Solve { game, position } => return self.verdicts.work_on(&game, &position),
            Request::Hear { text, input } => {
                return Ok(self.real_board.hear(&text, input == Some(true)));
            }
            Request::Offer(wiring) => return self.real_board.offer(&wiring),
            Request::Board { game, position } => return game::board_after(&game, &position),
            Request::Review(request) => return self.review.answer(request),
            Request::Search(request) => return self.search.answer(request),
            Request::Opponent(request) => return self.opponent.answer(request),
            Request::Upload { at, bytes } => return self.images.take_piece(at, &bytes),
            Request::Image(request) => return self.images.check(&request),
            Request::Open(link) => {
                self.machine = Some(LiveMachine::open(&link, self.images.named_by(&link)?)?);
            }
            Request::Tick { ms, speed } => self.machine()?.tick(ms, speed.unwrap_or(1.0))?,
            Request::Serial { text } => self.machine()?.type_text(&text)?,
            Request::Step { step } => self.machine()?.act(&step)?,
            Request::Command { line } => self.machine()?.command(&line)?,
            Request::Seat { taken } => self.machine()?.give_seat(taken)?,
            Request::Reply { number, text } => self.machine()?.answer_for_seat(number, &text)?,
            Request::Power { on } => self.machine()?.switch_power(on)?,
            Request::Rewire { guide: Some(true) } => self.machine()?.wire_as_in_guide()?,
            Request::Rewire { .. } => self.machine()?.follow_wires()?,
            Request::Restore { defaults } => self.machine()?.restore(defaults == Some(true))?,
        }
        self.machine()?.frame()
    }

    fn machine(&mut self) -> Result<&mut LiveMachine, String> {
        let machine = self.machine.as_mut();
        machine.ok_or_else(|| "no machine is open".into())
    }
}
