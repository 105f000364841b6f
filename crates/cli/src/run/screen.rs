//! The terminal during an interactive run: the machine, its console, and a line to type on.

use std::io::{self, Write};

use boardbox_sim::Simulation;
use crossterm::cursor::MoveTo;
use crossterm::style::{Print, Stylize};
use crossterm::terminal::{
    self, Clear, ClearType, DisableLineWrap, EnableLineWrap, EnterAlternateScreen,
    LeaveAlternateScreen,
};
use crossterm::{execute, queue};

/// The console goes beside the machine if at least this many columns are left for it.
const NARROWEST_CONSOLE: usize = 30;
const GAP: usize = 2;
/// More of the console than this fits on no screen.
const MOST_LETTERS: usize = 20_000;

pub(super) struct Screen {
    shown: Vec<String>,
}

impl Screen {
    pub fn open() -> io::Result<Self> {
        terminal::enable_raw_mode()?;
        let screen = Self { shown: Vec::new() };
        execute!(io::stdout(), EnterAlternateScreen, DisableLineWrap)?;
        Ok(screen)
    }

    pub fn show(&mut self, simulation: &Simulation, notice: &str, typed: &str) -> io::Result<()> {
        let size = terminal::size()
            .ok()
            .filter(|&(width, height)| width > 0 && height > 0);
        let (width, height) = size.unwrap_or((80, 24));
        let lines = lay_out(simulation, notice, typed, width.into(), height.into());
        if lines == self.shown {
            return Ok(());
        }
        let mut frame = Vec::new();
        for (line, row) in lines.iter().zip(0..) {
            queue!(
                frame,
                MoveTo(0, row),
                Print(line),
                Clear(ClearType::UntilNewLine)
            )?;
        }
        self.shown = lines;
        let mut output = io::stdout().lock();
        output.write_all(&frame)?;
        output.flush()
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        // If the terminal has gone, there is nothing left to restore.
        let _ = execute!(io::stdout(), EnableLineWrap, LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}

fn lay_out(
    simulation: &Simulation,
    notice: &str,
    typed: &str,
    width: usize,
    height: usize,
) -> Vec<String> {
    let bench = simulation.bench();
    let drawing = (simulation.circuit().drawing)(&bench);
    let drawing: Vec<&str> = drawing.lines().collect();
    let rows = height.saturating_sub(3);
    // Rounded up, so that the console does not shift as a caption changes its length.
    let drawing_width = drawing
        .iter()
        .map(|line| visible_width(line))
        .max()
        .unwrap_or(0);
    let indent = (drawing_width + GAP).next_multiple_of(8);
    let transcript = &printable_end(bench.serial.transcript());

    let mut lines: Vec<String> = drawing.iter().take(rows).map(|&line| line.into()).collect();
    if drawing.len() > rows / 2 && width >= indent + NARROWEST_CONSOLE {
        lines.resize(rows, String::new());
        for (line, text) in lines.iter_mut().zip(tail(transcript, width - indent, rows)) {
            *line += &format!("{}{text}", " ".repeat(indent - visible_width(line)));
        }
    } else {
        lines.extend(
            tail(transcript, width, rows - lines.len())
                .into_iter()
                .map(String::from),
        );
        lines.resize(rows, String::new());
    }

    let trouble = match (bench.wires.violations(), bench.wires.warnings()) {
        _ if !notice.is_empty() => notice.into(),
        ([.., what], _) => format!("violation {what}"),
        ([], [.., what]) => format!("warning {what}"),
        ([], []) => String::new(),
    };
    // A long one takes rows from above it, so that its likely cause is not cut off.
    let trouble = Vec::from_iter(trouble.chars());
    let mut trouble = Vec::from_iter(trouble.chunks(width).map(String::from_iter));
    trouble.resize(trouble.len().clamp(1, rows + 1), String::new());
    lines.truncate(rows + 1 - trouble.len());
    lines.extend(trouble.into_iter().map(|row| row.red().to_string()));
    let controls = simulation.circuit().hint;
    let keys =
        format!("Type a console line or script step. {controls}Tab skips ahead; quit leaves.");
    lines.push(keys.dim().to_string());
    lines.push(format!("> {typed}"));
    lines
}

/// The console's end in ASCII. A sketch's other bytes could move the cursor or clear the screen.
fn printable_end(transcript: &str) -> String {
    let start = transcript.char_indices().nth_back(MOST_LETTERS);
    let printable = |letter| match letter {
        '\n' | ' '..='~' => letter,
        '\t' => ' ',
        _ => '?',
    };
    let end = &transcript[start.map_or(0, |(index, _)| index)..];
    end.chars().map(printable).collect()
}

/// The last `count` rows of the console, which is ASCII, wrapped to `width`.
fn tail(transcript: &str, width: usize, count: usize) -> Vec<&str> {
    let rows_backwards = transcript.lines().rev().flat_map(|line| {
        line.as_bytes()
            .chunks(width)
            .rev()
            .map(|row| str::from_utf8(row).unwrap_or("?"))
    });
    let mut rows: Vec<&str> = rows_backwards.take(count).collect();
    rows.reverse();
    rows
}

/// The columns that a line takes, leaving out its colour codes.
fn visible_width(line: &str) -> usize {
    let mut pieces = line.split('\x1b');
    let plain = pieces.next().unwrap_or_default();
    let after_codes = pieces
        .filter_map(|piece| piece.split_once('m'))
        .map(|(_, text)| text);
    after_codes
        .chain([plain])
        .map(|text| text.chars().count())
        .sum()
}
