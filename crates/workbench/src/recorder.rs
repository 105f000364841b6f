//! Writes down what happens to a simulation, as a script that replays it exactly.

use boardbox_sim::Simulation;
use boardbox_sim::script::Step;
use boardbox_sim::time::{MILLI, Nanos, SECOND};

/// Well within what a script may have.
const MOST_LINES: usize = 90_000;
const MOST_BYTES: usize = 4 << 20;
const LONGEST_WAIT: Nanos = 60 * 60 * SECOND;

pub struct Recorder {
    pub simulation: Simulation,
    lines: Vec<String>,
    bytes: usize,
    /// The time that a replay has reached after the last line.
    written_up_to: Nanos,
    /// The name of the image's file, unless the PC build runs.
    image: Option<String>,
    /// Why the chip has stopped. Only a restart ends that.
    crash: Option<String>,
}

impl Recorder {
    /// The PC build must have just settled, as it has before a script's first step.
    /// An image must have just been powered up, so that all that it does can be watched.
    pub fn new(simulation: Simulation, image: Option<String>) -> Self {
        Self {
            written_up_to: simulation.now(),
            simulation,
            lines: Vec::new(),
            bytes: 0,
            image,
            crash: None,
        }
    }

    pub fn runs_an_image(&self) -> bool {
        self.image.is_some()
    }

    pub fn crash(&self) -> Option<&str> {
        self.crash.as_deref()
    }

    /// Lets time pass, unless the chip has crashed.
    pub fn run_for(&mut self, nanos: Nanos) {
        if self.simulation.now() - self.written_up_to > LONGEST_WAIT {
            self.write_wait();
        }
        self.run_until_crash(nanos);
    }

    fn run_until_crash(&mut self, nanos: Nanos) {
        if self.crash.is_none()
            && let Err(cause) = self.simulation.run_for(nanos)
        {
            self.crash = Some(cause.to_string());
            // The clock may have stopped just short of the crash.
            let millis = (self.simulation.now() - self.written_up_to) / MILLI + 2;
            self.write(format!("wait {millis}ms"));
            self.write("# The chip stopped here, and so does a replay.".into());
        }
    }

    /// Does a step of a script, without waiting for the machine afterwards.
    pub fn perform(&mut self, line: &str) -> Result<(), String> {
        let line = format!("nowait {line}");
        let step = Step::parse(&line)?.ok_or("the step is empty")?;
        self.write_wait();
        let starts = self.simulation.starts();
        (step.perform(&mut self.simulation)).map_err(|error| error.to_string())?;
        self.crash.take_if(|_| self.simulation.starts() != starts);
        self.write(line);
        Ok(())
    }

    /// Runs on to a whole millisecond since the last line, so that the wait is exact.
    fn write_wait(&mut self) {
        let now = self.simulation.now();
        let millis = (now - self.written_up_to).div_ceil(MILLI);
        if millis > 0 {
            self.run_until_crash(self.written_up_to + millis * MILLI - now);
            if self.crash.is_none() {
                self.write(format!("wait {millis}ms"));
            }
        }
    }

    fn write(&mut self, line: String) {
        self.written_up_to = self.simulation.now();
        if !self.is_full() {
            self.bytes += line.len();
            self.lines.push(line);
        }
    }

    fn is_full(&self) -> bool {
        self.lines.len() >= MOST_LINES || self.bytes >= MOST_BYTES
    }

    /// The script so far. It ends by checking that the replay shows the same board.
    pub fn script(&mut self) -> Result<String, String> {
        self.write_wait();
        if self.is_full() {
            return Err("too much has happened for one script; open the machine afresh".into());
        }
        let bench = self.simulation.bench();
        let image = self.image.as_deref().map(for_a_shell);
        let image = image.map_or(String::new(), |name| format!(" --image {name} --no-wait"));
        Ok(format!(
            "# Replay with: boardbox run {} FILE --board {}{image}\n{}\nexpect cells {}\n",
            bench.wiring().machine,
            bench.wires.board().id,
            self.lines.join("\n"),
            bench.cells().join("/"),
        ))
    }
}

/// A file's name as one word of a command, without the letters that a shell would act on.
fn for_a_shell(name: &str) -> String {
    let name = name.replace(|it: char| it.is_control() || "\"$`\\!%".contains(it), "_");
    let is_plain = |letter: char| letter.is_alphanumeric() || "._-".contains(letter);
    if name.chars().all(is_plain) {
        name
    } else {
        format!("\"{name}\"")
    }
}

/// The step that types exactly this text.
pub fn typing_step(text: &str) -> String {
    let plain = |line: &&str| {
        line.trim() == *line && (line.bytes()).all(|byte| byte == b' ' || byte.is_ascii_graphic())
    };
    if let Some(line) = text.strip_suffix('\n').filter(plain) {
        return format!("send {line}");
    }
    let escaped = text.bytes().map(|byte| match byte {
        b'\r' => r"\r".into(),
        b'\n' => r"\n".into(),
        _ if byte.is_ascii_graphic() && byte != b'\\' => char::from(byte).to_string(),
        _ => format!(r"\x{byte:02x}"),
    });
    format!("send-raw {}", escaped.collect::<String>())
}
