//! Another program, which is asked in lines and may never answer.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{iter, thread};

use boardbox_tournament::Failure;

/// A longer line comes in pieces, so that a flood takes no memory.
const LONGEST_LINE: u64 = 8192;
/// For a program that has closed its output to say why.
const LAST_WORDS: Duration = Duration::from_millis(500);

pub(super) struct Process {
    child: Child,
    input: ChildStdin,
    lines: Receiver<String>,
    /// Its last line on standard error, once it has ended.
    complaint: Receiver<String>,
    _guard: Guard,
}

impl Process {
    pub fn start(mut command: Command) -> io::Result<Self> {
        let guard = Guard::over(&mut command)?;
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.stderr(Stdio::piped()).spawn()?;
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let (Some(input), Some(output), Some(errors)) = pipes else {
            unreachable!("all three are pipes");
        };
        let ((line_sender, lines), (complaint_sender, complaint)) =
            (mpsc::sync_channel(16), mpsc::channel());
        thread::spawn(move || lines_of(output).try_for_each(|line| line_sender.send(line)));
        thread::spawn(move || lines_of(errors).last().map(|it| complaint_sender.send(it)));
        Ok(Self {
            child,
            input,
            lines,
            complaint,
            _guard: guard,
        })
    }

    /// If it has ended, the next [`hear`](Self::hear) says so.
    pub fn say(&mut self, line: &str) {
        let _ = self.input.write_all(format!("{line}\n").as_bytes());
    }

    /// Waits for the first line that `understand` takes. `None` if the time runs out.
    pub fn hear<T>(
        &mut self,
        patience: Duration,
        understand: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>, Failure> {
        let deadline = Instant::now() + patience;
        while let Some(left) = deadline.checked_duration_since(Instant::now()) {
            match self.lines.recv_timeout(left).map(|line| understand(&line)) {
                Ok(None) => {}
                Ok(answer) => return Ok(answer),
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => {
                    let words = self.complaint.recv_timeout(LAST_WORDS);
                    let words = words.map_or(String::new(), |it| format!(": {}", it.trim()));
                    let cause = format!("it ended without an answer{words}");
                    return Err(Failure::Error(cause));
                }
            }
        }
        Ok(None)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Windows has no groups to end, but can follow a program's children.
        if cfg!(windows) && matches!(self.child.try_wait(), Ok(None)) {
            let id = self.child.id().to_string();
            let mut taskkill = Command::new("taskkill");
            let _ = taskkill.args(["/T", "/F", "/PID", &id]).output();
        }
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Those that are not blank.
fn lines_of(stream: impl Read) -> impl Iterator<Item = String> {
    let mut reader = BufReader::new(stream);
    let next = move || {
        let mut bytes = Vec::new();
        let read = (reader.by_ref().take(LONGEST_LINE)).read_until(b'\n', &mut bytes);
        (read.ok()? > 0).then(|| String::from_utf8_lossy(&bytes).into_owned())
    };
    iter::from_fn(next).filter(|line| !line.trim().is_empty())
}

/// Ends a program and all that it has started, when it is dropped or boardbox is killed.
///
/// It is a shell that leads the program's process group, and waits for a pipe from us to close.
struct Guard(Option<Child>);

impl Guard {
    #[cfg(unix)]
    fn over(command: &mut Command) -> io::Result<Self> {
        use std::os::unix::process::CommandExt;

        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", "read line; kill -s KILL -- -$$"]);
        shell.stdout(Stdio::null()).stderr(Stdio::null());
        let shell = shell.stdin(Stdio::piped()).process_group(0).spawn()?;
        command.process_group(shell.id() as i32);
        Ok(Self(Some(shell)))
    }

    #[cfg(not(unix))]
    fn over(_: &mut Command) -> io::Result<Self> {
        Ok(Self(None))
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        // Waiting closes the pipe first.
        let _ = self.0.as_mut().map(Child::wait);
    }
}
