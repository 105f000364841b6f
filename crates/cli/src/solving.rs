//! What `solve` and `review` share: the solver's options, and its progress on a terminal.

use std::{
    io::{self, IsTerminal, Write},
    num::NonZero,
    ops::ControlFlow,
    thread,
    time::{Duration, Instant},
};

use boardbox_rules::{Game, move_name};
use boardbox_solver::{Progress, Solver};
use clap::value_parser;
use crossterm::{cursor, execute, style, terminal};

const MEGABYTE: usize = 1_000_000;

#[derive(clap::Args)]
pub(crate) struct SolverArgs {
    /// Threads for long solves [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// The most memory to use, in megabytes
    #[arg(long, value_name = "MB", value_parser = value_parser!(u32).range(1..))]
    #[arg(default_value_t = (Solver::DEFAULT_MEMORY / MEGABYTE) as u32)]
    memory: u32,
    /// Search every position, also those in the opening books
    #[arg(long)]
    no_book: bool,
}

impl SolverArgs {
    pub(crate) fn solver(&self) -> Solver {
        let cores = || thread::available_parallelism().map_or(1, NonZero::get);
        let solver = Solver::new()
            .threads(self.threads.map_or_else(cores, usize::from))
            .memory((self.memory as usize).saturating_mul(MEGABYTE));
        if self.no_book {
            solver.without_book()
        } else {
            solver
        }
    }
}

/// A line on the terminal that appears once a solve is slow, and is wiped at its end.
pub(crate) struct StatusLine {
    is_watched: bool,
    game: Game,
    start: Instant,
    last_drawn: Option<Duration>,
}

impl StatusLine {
    const INTERVAL: Duration = Duration::from_millis(500);

    pub(crate) fn new(game: Game) -> Self {
        Self {
            is_watched: io::stderr().is_terminal(),
            game,
            start: Instant::now(),
            last_drawn: None,
        }
    }

    /// It never cancels the solve.
    pub(crate) fn update(&mut self, progress: Progress) -> ControlFlow<()> {
        if self.is_watched {
            self.draw_if_due(progress);
        }
        ControlFlow::Continue(())
    }

    fn draw_if_due(&mut self, progress: Progress) {
        let elapsed = self.start.elapsed();
        if elapsed < self.last_drawn.unwrap_or_default() + Self::INTERVAL {
            return;
        }
        self.last_drawn = Some(elapsed);
        let subject = match progress.scoring {
            Some(mv) => format!("move {}", move_name(self.game, mv)),
            None => "score".to_owned(),
        };
        let mut text = format!(
            "solving: {} s, {:.1} million positions, {subject} between {} and {}",
            elapsed.as_secs(),
            progress.nodes as f64 / 1e6,
            progress.at_least,
            progress.at_most,
        );
        // A line that wraps could not be wiped.
        if let Ok((columns @ 1.., _)) = terminal::size() {
            text.truncate(usize::from(columns) - 1);
        }
        let _not_worth_stopping_for = replace_line(io::stderr(), &text);
    }
}

impl Drop for StatusLine {
    fn drop(&mut self) {
        if self.last_drawn.is_some() {
            let _not_worth_stopping_for = replace_line(io::stderr(), "");
        }
    }
}

fn replace_line(mut screen: impl Write, text: &str) -> io::Result<()> {
    let rest_of_line = terminal::Clear(terminal::ClearType::UntilNewLine);
    execute!(
        screen,
        cursor::MoveToColumn(0),
        style::Print(text),
        rest_of_line
    )
}

#[cfg(test)]
mod tests {
    use boardbox_rules::parse_position;
    use boardbox_solver::Goal;
    use clap::{Args, Command, FromArgMatches};

    use super::*;

    #[test]
    fn no_book_searches_what_is_otherwise_looked_up() {
        let position = parse_position(Game::Connect4, b"444443262").unwrap();
        let [looked_up, searched] = ["solve", "solve --no-book"].map(|line| {
            let command = SolverArgs::augment_args(Command::new("solve"));
            let args = SolverArgs::from_arg_matches(&command.get_matches_from(line.split(' ')));
            let mut solver = args.unwrap().solver();
            let score = solver.solve(&position, Goal::Score, |_| ControlFlow::Continue(()));
            (score.unwrap(), solver.nodes() > 0)
        });
        assert_eq!((looked_up.1, searched), (false, (looked_up.0, true)));
    }
}
