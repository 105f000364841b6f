//! Starts an entry in Python, Node or a shell, and asks it for moves.

use std::process::{Command, Stdio};
use std::time::Duration;

use boardbox_tournament::{Failure, Language, Question, Turn};
use serde_json::{Value, json};

use super::entries::{Entrant, Kind};
use super::process::Process;

/// For Python or Node to start, which is no part of an entry's own time.
const STARTING_TIME: Duration = Duration::from_secs(30);
/// On top of a move's time, for what an entry does once at its start. The page allows the same.
const LOADING_TIME: Duration = Duration::from_secs(3);

/// The very files that the page gives an opponent.
macro_rules! shared {
    ($file:literal) => {
        include_str!(concat!("../../web/page/opponents/", $file))
    };
}

pub(super) struct Starter {
    /// For each language that is needed, the path of its program.
    interpreters: Vec<(Language, Option<String>)>,
    move_time: Duration,
}

pub(super) struct Runner {
    process: Process,
    is_script: bool,
    owes_answer: bool,
    move_time: Duration,
    /// A command cannot say when it has loaded, so its first move gets that time.
    extra_time: Duration,
}

impl Starter {
    pub fn for_entrants(entrants: &[Entrant], move_time: Duration) -> Self {
        let is_needed = |wanted: &Language| {
            (entrants.iter()).any(|it| matches!(&it.kind, Kind::Script(own, _) if own == wanted))
        };
        let needed = [Language::Python, Language::JavaScript].into_iter();
        let interpreters = needed.filter(is_needed).map(|it| (it, find(it))).collect();
        Self {
            interpreters,
            move_time,
        }
    }

    pub fn missing(&self) -> impl Iterator<Item = &'static str> {
        let missing = self.interpreters.iter().filter(|(_, path)| path.is_none());
        missing.map(|&(language, _)| not_found(language))
    }

    pub fn start(&self, kind: &Kind) -> Result<Runner, Failure> {
        match kind {
            Kind::Level(_) => unreachable!("the referee plays the levels"),
            Kind::Command(line) => Ok(Runner {
                is_script: false,
                extra_time: LOADING_TIME,
                ..self.runner(in_shell(line))?
            }),
            Kind::Script(_, Err(cause)) => Err(Failure::Error(cause.clone())),
            Kind::Script(language, Ok(source)) => {
                let mut runner = self.interpreter(*language)?;
                runner.exchange(json!({ "source": source }), self.move_time + LOADING_TIME)?;
                Ok(runner)
            }
        }
    }

    fn interpreter(&self, language: Language) -> Result<Runner, Failure> {
        let found = self.interpreters.iter().find(|it| it.0 == language);
        let path = found.and_then(|(_, path)| path.as_ref());
        let mut command = Command::new(path.ok_or(Failure::Error(not_found(language).into()))?);
        let modules = if language == Language::Python {
            // Without this, the order of a set would differ from run to run.
            command.env("PYTHONHASHSEED", "0");
            command.args(["-c", include_str!("host.py")]);
            let modules = [
                ["boardbox", shared!("boardbox.py")],
                ["seeded", shared!("seeded.py")],
                ["entry", shared!("entry.py")],
            ];
            json!(modules)
        } else {
            command.args(["-e", include_str!("host.cjs")]);
            json!([shared!("boardbox.js"), shared!("entry.js")])
        };
        let mut runner = self.runner(command)?;
        runner.exchange(modules, STARTING_TIME)?;
        Ok(runner)
    }

    fn runner(&self, command: Command) -> Result<Runner, Failure> {
        Ok(Runner {
            process: Process::start(command).map_err(|it| Failure::Error(it.to_string()))?,
            is_script: true,
            owes_answer: false,
            move_time: self.move_time,
            extra_time: Duration::ZERO,
        })
    }
}

impl Runner {
    /// Whether it can go on after a forfeit. A command's next line may belong to an old position.
    pub fn is_in_step(&self) -> bool {
        self.is_script && !self.owes_answer
    }

    pub fn ask(&mut self, turn: &Turn) -> Result<String, Failure> {
        if self.is_script {
            let request = json!(Question::new(&turn.position, turn.seed));
            let answer = self.exchange(request, self.move_time)?;
            return Ok(answer["move"].as_str().unwrap_or_default().into());
        }
        self.process.say(&turn.transcript);
        let patience = self.move_time + std::mem::take(&mut self.extra_time);
        let last_word = |line: &str| line.split_whitespace().last().map(String::from);
        let answer = self.process.hear(patience, last_word)?;
        answer.ok_or_else(|| too_slow(self.move_time))
    }

    fn exchange(&mut self, request: Value, patience: Duration) -> Result<Value, Failure> {
        self.process.say(&request.to_string());
        self.owes_answer = true;
        // The mark tells an answer from whatever an entry has managed to print.
        let marked = |line: &str| serde_json::from_str::<Value>(line.split_once('\u{1}')?.1).ok();
        let answer = self.process.hear(patience, marked)?;
        let answer = answer.ok_or_else(|| too_slow(patience))?;
        self.owes_answer = false;
        match (answer["error"].as_str(), answer["line"].as_u64()) {
            (Some(error), Some(line)) => Err(Failure::Error(format!("line {line}: {error}"))),
            (Some(error), None) => Err(Failure::Error(error.into())),
            (None, _) => Ok(answer),
        }
    }
}

fn too_slow(limit: Duration) -> Failure {
    Failure::Clock(format!("{} s", limit.as_millis() as f64 / 1000.0))
}

fn not_found(language: Language) -> &'static str {
    match language {
        Language::Python => "Python 3 is not on the PATH",
        Language::JavaScript => "Node is not on the PATH",
    }
}

/// A name on the PATH may be Python 2, a slow wrapper or an advertisement, so each is asked for its real path.
fn find(language: Language) -> Option<String> {
    let (names, arguments): (&[_], _) = match language {
        Language::Python => (
            &["python3", "python", "py"],
            [
                "-c",
                "import sys; assert sys.version_info >= (3, 7); \
                 sys.stdout.buffer.write(sys.executable.encode())",
            ],
        ),
        Language::JavaScript => (&["node", "nodejs"], ["-p", "process.execPath"]),
    };
    names.iter().find_map(|name| {
        let mut command = Command::new(name);
        let output = command.args(arguments).stdin(Stdio::null()).output().ok()?;
        let path = String::from_utf8(output.stdout).ok()?;
        output.status.success().then(|| path.trim().into())
    })
}

#[cfg(windows)]
fn in_shell(line: &str) -> Command {
    use std::os::windows::process::CommandExt;

    let mut command = Command::new("cmd");
    command.args(["/S", "/C"]).raw_arg(format!("\"{line}\""));
    command
}

#[cfg(not(windows))]
fn in_shell(line: &str) -> Command {
    let mut command = Command::new("/bin/sh");
    command.args(["-c", line]);
    command
}
