//! Follows a machine by its console's lines for programs. Lines for people are only passed on.

use boardbox_rules::{AnyPosition, Record};
use boardbox_sim::console::{Line, State, Waiting};
use serde_json::{Value, json};

use crate::game;

const LONGEST_REPORT: usize = 100;
/// Far more than any line for programs has. A changed firmware may never end its line.
const LONGEST_LINE: usize = 4096;

#[derive(Default)]
pub struct Watcher {
    /// The last `state` line, and its moves.
    known: Option<(State, Record<AnyPosition>)>,
    /// False from a restart until the next `state` line.
    is_current: bool,
    /// Wins, losses and draws, unless they may have changed since the machine said.
    tally: Option<[u16; 3]>,
    hint: Option<String>,
    error: Option<String>,
    /// What was printed since the last input or `state` line.
    recent: Vec<String>,
    /// What the last self-test or calibration printed.
    report: Vec<String>,
    unfinished_line: String,
}

impl Watcher {
    /// What the machine has said of itself since it last started.
    pub fn state(&self) -> Option<&State> {
        let (state, _) = self.known.as_ref().filter(|_| self.is_current)?;
        Some(state)
    }

    /// The last that it said, even if it has restarted since.
    pub fn last_known(&self) -> Option<&(State, Record<AnyPosition>)> {
        self.known.as_ref()
    }

    pub fn waiting(&self) -> Option<Waiting> {
        self.state().map(|state| state.waiting)
    }

    pub fn knows_tally(&self) -> bool {
        self.tally.is_some()
    }

    pub fn report(&self) -> &[String] {
        &self.report
    }

    pub fn note_restart(&mut self) {
        let known = self.known.take();
        *self = Self {
            known,
            ..Self::default()
        };
    }

    /// An error is about the input before, unless a part has failed.
    pub fn note_input(&mut self) {
        self.recent.clear();
        if self.waiting() != Some(Waiting::Fault) {
            self.error = None;
        }
    }

    pub fn read(&mut self, text: &str) {
        for piece in text.split_inclusive('\n') {
            if self.unfinished_line.len() < LONGEST_LINE {
                self.unfinished_line += piece;
            }
            if piece.ends_with('\n') {
                let line = std::mem::take(&mut self.unfinished_line);
                self.read_line(line.trim_end());
            }
        }
    }

    fn read_line(&mut self, line: &str) {
        match Line::parse(line) {
            Some(Line::State(state)) => return self.follow(state),
            Some(Line::Hint(hint)) => self.hint = Some(hint),
            Some(Line::Tally {
                wins,
                losses,
                draws,
            }) => self.tally = Some([wins, losses, draws]),
            Some(Line::Error(cause)) => self.error = Some(cause),
            _ => {}
        }
        let is_testing = self.waiting() == Some(Waiting::Test);
        let lines = if is_testing {
            &mut self.report
        } else {
            &mut self.recent
        };
        if lines.len() < LONGEST_REPORT {
            lines.push(line.into());
        }
    }

    fn follow(&mut self, state: State) {
        let Ok(record) = game::read_record(state.game, &state.position) else {
            return;
        };
        let before = self.state();
        let has_moved =
            before.is_some_and(|it| (it.game, &it.position) != (state.game, &state.position));
        let was = before.map(|it| it.waiting);
        if has_moved || was == Some(Waiting::Fault) && state.waiting != Waiting::Fault {
            (self.hint, self.error) = (None, None);
            self.report.clear();
        }
        // Undoing a game's last move takes its result off the tally.
        if has_moved && was == Some(Waiting::Over) && !record.moves().is_empty() {
            self.tally = None;
        }
        // A test's first words come before the line that says that it has begun.
        let recent = std::mem::take(&mut self.recent);
        match (was == Some(Waiting::Test), state.waiting == Waiting::Test) {
            (false, true) => self.report = recent,
            (true, false) => self.error = None,
            _ => {}
        }
        (self.known, self.is_current) = (Some((state, record)), true);
    }

    pub fn describe(&self) -> Value {
        let Some((state, record)) = &self.known else {
            return Value::Null;
        };
        let mut game = game::describe(state, record);
        game["tally"] = json!(self.tally);
        game["hint"] = self.hint.clone().into();
        game["error"] = self.error.clone().into();
        game
    }
}
