//! What `boardbox match` prints: how far it is, and then the table.

use std::io::{self, IsTerminal, Write};

use boardbox_tournament::Table;

use super::Args;

/// Rewrites one line in a terminal. A log gets a line for each tenth.
#[derive(Default)]
pub(super) struct Progress {
    shown: Option<u64>,
}

impl Progress {
    pub fn show(&mut self, (played, all): (u32, u32)) {
        let mut errors = io::stderr();
        let (steps, ending) = match errors.is_terminal() {
            true => (1000, '\r'),
            false => (10, '\n'),
        };
        let step = u64::from(played) * steps / u64::from(all);
        if self.shown.replace(step) != Some(step) {
            // The games go on even if nobody is reading.
            let _ = write!(errors, "{played} of {all} games played{ending}");
        }
    }

    pub fn finish(self) {
        if io::stderr().is_terminal() {
            eprint!("{:40}\r", "");
        }
    }
}

pub(super) fn print(output: &mut impl Write, table: &Table, args: &Args) -> io::Result<()> {
    let (names, standings) = (table.names(), table.standings());
    let pairing = match names.get(standings.len()) {
        Some(opponent) => format!("each against {opponent}"),
        None => "all against all".into(),
    };
    let (game, games, seed) = (args.game, args.games, args.seed);
    let unit = if games == 1 { "game" } else { "games" };
    writeln!(
        output,
        "{game}, {pairing}, {games} {unit} a pair, seed {seed}\n"
    )?;
    // Names come last, since they have any length and letters of any width.
    let header = "place  points  games   wins  draws  losses  forfeits  entry";
    writeln!(output, "{header}")?;
    for standing in &standings {
        let score = standing.score;
        writeln!(
            output,
            "{:5}  {:6.1}  {:5}  {:5}  {:5}  {:6}  {:8}  {}",
            standing.place,
            score.points(),
            score.games(),
            score.wins,
            score.draws,
            score.losses,
            score.forfeits,
            names[standing.entry],
        )?;
    }
    let mut heading = "\nReasons for forfeits:\n";
    for (entry, name) in names.iter().enumerate() {
        if let Some(reason) = table.reason(entry) {
            writeln!(output, "{}{name}: {reason}", std::mem::take(&mut heading))?;
        }
    }
    Ok(())
}
