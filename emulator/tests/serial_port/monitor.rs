use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::fs::symlink;
use std::path::PathBuf;
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::time::{Duration, Instant};
use std::{fs, thread};

use boardbox_avr::Avr;
use boardbox_emulator::Image;
use boardbox_sim::circuits;
use boardbox_sim::time::MILLI;

use crate::board::WiredBoard;
use crate::boardbox;

/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(60);
const BOOTLOADER_TIME: Duration = Duration::from_millis(500);

#[test]
fn it_finds_the_rate_and_holds_input_back_until_the_reset_is_over() {
    let socket = Socket::new("reset");
    let _plug = socket.plug_in("pixel-tictactoe", true);
    let mut monitor = Monitor::start(&socket);
    monitor.type_line("5");
    monitor.expect(&[
        "Connected at 9600 baud",
        "pixel-tictactoe",
        "ready",
        "move x 5",
    ]);
    drop(monitor.child.stdin.take());
    assert!(monitor.child.wait().unwrap().success());
}

#[test]
fn it_asks_a_board_that_does_not_reset_and_leaves_its_game_alone() {
    let socket = Socket::new("running");
    let _plug = socket.plug_in("pixel-tictactoe", false);
    for (cell, reply) in [("5", "move x 5"), ("1", "move o 1")] {
        let mut monitor = Monitor::start(&socket);
        monitor.type_line(cell);
        monitor.expect(&["Connected at 9600 baud", reply]);
    }
}

#[test]
fn it_outlasts_an_unplug_and_drops_what_is_typed_meanwhile() {
    let socket = Socket::new("unplug");
    let plug = socket.plug_in("connect4-robot", true);
    let mut monitor = Monitor::start(&socket);
    monitor.type_line("home");
    monitor.expect(&["Connected at 57600 baud", "ready"]);
    drop(plug);
    monitor.expect(&["The board is gone"]);
    monitor.type_line("home");
    monitor.expect(&["Not sent: home"]);

    let _plug = socket.plug_in("connect4-robot", true);
    monitor.expect(&["Connected at 57600 baud"]);
    monitor.type_line("4");
    monitor.expect(&["error: "]);
    monitor.type_line("home");
    monitor.expect(&["ready"]);
}

/// A name for the port that stays the same, as those in /dev/serial/by-id do.
struct Socket(PathBuf);

/// The board has power until this is dropped.
struct Plug {
    _power: Sender<()>,
    link: PathBuf,
}

impl Socket {
    fn new(name: &str) -> Self {
        let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(format!("port-{name}"));
        // A run that was cut short may have left one.
        let _ = fs::remove_file(&path);
        Self(path)
    }

    fn plug_in(&self, machine: &'static str, resets_on_open: bool) -> Plug {
        let (power, supply) = mpsc::channel();
        let (tell_name, name) = mpsc::channel();
        thread::spawn(move || {
            let build = circuits::build(machine, Some("uno")).unwrap();
            let image = Image::read(&Image::path(build)).unwrap().for_avr().unwrap();
            let mut wired =
                WiredBoard::new(build.bench(), |bench| Avr::new(&image, bench).unwrap());
            wired.reset();
            (0..1000).for_each(|_| _ = wired.tick());
            tell_name.send(wired.port_name.clone()).unwrap();
            run_in_real_time(wired, resets_on_open, &supply);
        });
        symlink(name.recv().unwrap(), &self.0).unwrap();
        Plug {
            _power: power,
            link: self.0.clone(),
        }
    }
}

impl Drop for Plug {
    fn drop(&mut self) {
        // The pseudo-terminal's own name may go to someone else.
        fs::remove_file(&self.link).unwrap();
    }
}

fn run_in_real_time(mut wired: WiredBoard, resets_on_open: bool, supply: &Receiver<()>) {
    let (start, chip_start) = (Instant::now(), wired.now());
    let (mut open_at, mut deaf_until) = (None, start);
    while supply.try_recv() == Err(TryRecvError::Empty) {
        let input = wired.take_input();
        // A port that is closed and opened again at once shows only by its new speed.
        let was_open_at = std::mem::replace(&mut open_at, input.as_ref().map(|_| wired.far_baud()));
        if resets_on_open && open_at.is_some() && open_at != was_open_at {
            wired.reset();
            deaf_until = Instant::now() + BOOTLOADER_TIME;
        }
        if Instant::now() >= deaf_until {
            wired.type_bytes(&input.unwrap_or_default());
            wired.tick();
        }
        let is_ahead = u128::from((wired.now() - chip_start) / MILLI) > start.elapsed().as_millis();
        if is_ahead || Instant::now() < deaf_until {
            thread::sleep(Duration::from_millis(1));
        }
    }
}

struct Monitor {
    child: Child,
    lines: Receiver<String>,
}

impl Monitor {
    fn start(socket: &Socket) -> Self {
        let (reader, writer) = std::io::pipe().unwrap();
        let mut command = boardbox();
        command.args(["monitor", "--port"]).arg(&socket.0);
        command.stdin(Stdio::piped());
        command.stdout(writer.try_clone().unwrap()).stderr(writer);
        Self {
            child: command.spawn().unwrap(),
            lines: lines_of(reader),
        }
    }

    fn type_line(&mut self, line: &str) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    /// Waits for lines with these texts, in this order.
    #[track_caller]
    fn expect(&self, texts: &[&str]) {
        let mut seen = Vec::new();
        for text in texts {
            loop {
                let Ok(line) = self.lines.recv_timeout(PATIENCE) else {
                    panic!("no `{text}` in {seen:#?}");
                };
                let found = line.contains(text);
                seen.push(line);
                if found {
                    break;
                }
            }
        }
    }
}

impl Drop for Monitor {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

fn lines_of(reader: impl Read + Send + 'static) -> Receiver<String> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut lines = BufReader::new(reader).lines().map_while(Result::ok);
        lines.try_for_each(|line| sender.send(line))
    });
    receiver
}
