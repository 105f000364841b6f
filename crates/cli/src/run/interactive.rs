//! A simulated machine at its real pace, worked from the keyboard.

use std::time::{Duration, Instant};

use boardbox_sim::Simulation;
use boardbox_sim::script::Step;
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};

use super::screen::Screen;

const FRAME: Duration = Duration::from_millis(30);
/// After a pause, such as a closed laptop lid, the machine does not try to catch up.
const LONGEST_FRAME: Duration = Duration::from_millis(250);
/// A sketch may print without end. With this many bytes, the console starts afresh.
const LONGEST_TRANSCRIPT: usize = 1 << 20;

struct Session<'sim> {
    simulation: &'sim mut Simulation,
    typed: String,
    /// Why the last step failed, or why the chip has stopped.
    notice: String,
}

pub(super) fn run(simulation: &mut Simulation, seed: Option<u32>) -> anyhow::Result<()> {
    let mut session = Session {
        simulation,
        typed: String::new(),
        notice: String::new(),
    };
    if let Some(seed) = seed {
        session.enter(&format!("set seed {seed}"));
    }
    let mut screen = Screen::open()?;
    let mut last_frame = Instant::now();
    loop {
        let elapsed = std::mem::replace(&mut last_frame, Instant::now()).elapsed();
        session.live_through(elapsed.min(LONGEST_FRAME));
        screen.show(session.simulation, &session.notice, &session.typed)?;
        if event::poll(FRAME)?
            && let Event::Key(key) = event::read()?
            && !key.is_release()
            && !session.take_key(key)
        {
            return Ok(());
        }
    }
}

impl Session<'_> {
    fn live_through(&mut self, time: Duration) {
        if let Err(crash) = self.simulation.run_for(time.as_nanos() as u64) {
            self.notice = format!("Stopped until you type reset: {crash}");
        }
        let serial = &mut self.simulation.bench().serial;
        if serial.transcript().len() > LONGEST_TRANSCRIPT {
            serial.take_transcript();
        }
    }

    /// False if the person wants to leave.
    fn take_key(&mut self, key: KeyEvent) -> bool {
        let control = key.modifiers == KeyModifiers::CONTROL;
        match key.code {
            KeyCode::Char('c' | 'd') if control => return false,
            KeyCode::Char(letter) if !control => self.typed.push(letter),
            // A pasted line feed arrives as Ctrl-J.
            KeyCode::Enter | KeyCode::Char('j') => {
                let line = std::mem::take(&mut self.typed);
                if matches!(line.trim().to_lowercase().as_str(), "quit" | "exit") {
                    return false;
                }
                self.enter(&line);
            }
            KeyCode::Backspace => drop(self.typed.pop()),
            KeyCode::Tab => {
                if let Err(error) = self.simulation.settle() {
                    self.notice = error.to_string();
                }
            }
            KeyCode::Right => self.press_arrow(0),
            KeyCode::Down => self.press_arrow(1),
            _ => {}
        }
        true
    }

    fn press_arrow(&mut self, index: usize) {
        if let Some(button) = self.simulation.circuit().arrow_keys.get(index) {
            self.enter(&format!("press {button}"));
        }
    }

    /// Performs a script step; any other line is typed on the machine's console.
    fn enter(&mut self, line: &str) {
        self.notice.clear();
        let Ok(Some(step)) = Step::parse(line) else {
            return self
                .simulation
                .bench()
                .type_bytes(format!("{line}\n").as_bytes());
        };
        // The person watches what follows, rather than skip to its end.
        if let Err(error) = (Step {
            settles: false,
            ..step
        })
        .perform(self.simulation)
        {
            self.notice = error.to_string();
        }
    }
}
