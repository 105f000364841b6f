//! Answers a file of positions or games, line by line.

use std::{
    io::{self, Write},
    path::Path,
    process::ExitCode,
};

use anyhow::ensure;
use boardbox_records::{Entry, Reader};
use boardbox_rules::{AnyPosition, Game, Position};

pub(crate) const HELP: &str = "\
A position is its moves (4453, c2b4c5, or 1. c2 b4 2. c5), or - for the start. In Othello it may also
be a board of X, O and -, and the side to move. A score or comment after it is ignored, and so are
blank lines and those that begin with #. A .csv or .tsv file, or one with a header row, has columns:
the one named position or moves is read, or else the first. GGF and PGN records are read too.";

/// Prints `position answer` for each unfinished position in `file`, or on
/// standard input, as soon as its line arrives.
pub(crate) fn answer_each(
    game: Game,
    file: Option<&Path>,
    mut answer: impl FnMut(&AnyPosition) -> anyhow::Result<String>,
) -> anyhow::Result<ExitCode> {
    print_each(Reader::open(game, file)?, file, |entry| {
        let Some(Ok(transcript)) = &entry.transcript else {
            return Ok(None);
        };
        let position = transcript.position();
        ensure!(position.outcome().is_none(), "the game is over");
        Ok(Some(format!("{transcript} {}", answer(&position)?)))
    })
}

/// Prints what `reply` says of each entry of `file`.
///
/// Damage, or an error from `reply`, is reported with the line's number.
/// The rest go on, and the exit status is 1.
pub(crate) fn print_each(
    mut reader: Reader,
    file: Option<&Path>,
    mut reply: impl FnMut(&Entry) -> anyhow::Result<Option<String>>,
) -> anyhow::Result<ExitCode> {
    let mut status = ExitCode::SUCCESS;
    while let Some(entry) = reader.next_entry()? {
        let number = entry.line;
        for note in &entry.notes {
            writeln!(io::stderr(), "note: line {number}: {note}")?;
        }
        let reply = reply(&entry);
        if let Ok(Some(reply)) = &reply {
            writeln!(io::stdout(), "{reply}")?;
        }
        let damage = entry.damage().map(|damage| damage.to_string());
        if let Some(cause) = damage.or(reply.err().map(|error| format!("{error:#}"))) {
            writeln!(io::stderr(), "error: line {number}: {cause}")?;
            status = ExitCode::FAILURE;
        }
    }
    if file.is_some() && !reader.has_begun() {
        writeln!(io::stderr(), "note: the file holds no position")?;
    }
    Ok(status)
}
