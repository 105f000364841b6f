//! Answers a file of positions or games, line by line.

use std::{
    io::{self, Write},
    path::Path,
    process::ExitCode,
};

use anyhow::{anyhow, ensure};
use boardbox_records::{Reader, Transcript};
use boardbox_rules::{AnyPosition, Game, Position};

pub(crate) const HELP: &str = "\
A position is its moves (4453, c2b4c5, or 1. c2 b4 2. c5), or - for the start. In Othello it may also
be a board of X, O and -, and the side to move. A score or comment after it is ignored, and so are
blank lines and those that begin with #. A .csv or .tsv file, or one with a header row, has columns:
the one named position or moves is read, or else the first.";

/// Prints `position answer` for each unfinished position in `file`, or on
/// standard input, as soon as its line arrives.
pub(crate) fn answer_each(
    game: Game,
    file: Option<&Path>,
    mut answer: impl FnMut(&AnyPosition) -> anyhow::Result<String>,
) -> anyhow::Result<ExitCode> {
    print_each(game, file, |transcript| {
        let position = transcript.position();
        ensure!(position.outcome().is_none(), "the game is over");
        Ok(format!("{transcript} {}", answer(&position)?))
    })
}

/// Prints what `reply` says of each game in `file`, finished or not.
///
/// A bad line, or an error from `reply`, is reported with the line's number.
/// The rest go on, and the exit status is 1.
pub(crate) fn print_each(
    game: Game,
    file: Option<&Path>,
    mut reply: impl FnMut(&Transcript) -> anyhow::Result<String>,
) -> anyhow::Result<ExitCode> {
    let mut status = ExitCode::SUCCESS;
    let mut reader = Reader::open(game, file)?;
    while let Some(entry) = reader.next_entry()? {
        let number = entry.line;
        for note in &entry.notes {
            writeln!(io::stderr(), "note: line {number}: {note}")?;
        }
        let Some(transcript) = entry.transcript else {
            continue;
        };
        match (transcript.map_err(|cause| anyhow!(cause))).and_then(|game| reply(&game)) {
            Ok(reply) => writeln!(io::stdout(), "{reply}")?,
            Err(error) => {
                writeln!(io::stderr(), "error: line {number}: {error:#}")?;
                status = ExitCode::FAILURE;
            }
        }
    }
    if file.is_some() && !reader.has_begun() {
        writeln!(io::stderr(), "note: the file holds no position")?;
    }
    Ok(status)
}
