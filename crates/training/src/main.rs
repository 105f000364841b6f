//! Makes the players' weights and books with the solver's help, and measures and proves the players.
//!
//! `cargo xtask` runs it, for `weights`, `book`, `prove` and `bench strength`.

mod book;
mod claims;
mod critical;
mod descent;
mod fit_connect4;
mod fit_othello;
mod games;
mod labels;
mod ladder;
mod matches;
mod mistakes;
mod novice;
mod prove;
mod strength;
mod symmetries;
mod weights;

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use boardbox_rules::Game;
use clap::Parser;

#[derive(Parser)]
enum Task {
    /// Label positions with the solver, and fit every weights file to them
    Weights {
        #[arg(long, default_value_t = 1)]
        seed: u64,
    },
    /// Make the books of the winning strategies
    Book {
        books: Vec<book::Book>,
        #[arg(long, default_value_t = 1)]
        seed: u16,
    },
    /// Prove that the strategies win, or draw, against every reply
    Prove {
        games: Vec<Game>,
        #[arg(long, default_value_t = 1)]
        seed: u64,
    },
    /// Play a scripted novice against the ten levels: the first part of `strength`
    Ladder {
        #[arg(long, default_value_t = 3)]
        seed: u64,
    },
    /// Open Connect Four in the middle and make one mistake: the last part of `strength`
    Mistakes {
        #[arg(long, default_value_t = 3)]
        seed: u64,
    },
    /// Play the levels against a novice and each other, and try them on critical positions
    Strength {
        #[arg(long, default_value_t = 3)]
        seed: u64,
    },
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Weights { seed } => weights::regenerate(seed),
        Task::Book { books, seed } => books
            .iter()
            .try_for_each(|&book| book::regenerate(book, seed)),
        Task::Prove { games, seed } => prove::report(&games, seed),
        Task::Ladder { seed } => {
            ladder::report(seed);
            Ok(())
        }
        Task::Mistakes { seed } => mistakes::report(seed),
        Task::Strength { seed } => strength::report(seed),
    }
}

fn checkout() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// Solving takes minutes, so its results are kept under `target/`.
fn cached(name: &str, make: impl FnOnce() -> String) -> Result<String> {
    let file = format!("target/training/{name}.txt");
    let path = checkout().join(&file);
    if let Ok(lines) = fs::read_to_string(&path) {
        eprintln!("Using {file}; delete it to solve afresh.");
        return Ok(lines);
    }
    eprintln!("Solving positions for {file}, which takes some minutes.");
    let lines = make();
    // An interrupted write must not pass for a whole file.
    let unfinished = path.with_extension("part");
    fs::create_dir_all(checkout().join("target/training"))
        .and_then(|()| fs::write(&unfinished, &lines))
        .and_then(|()| fs::rename(&unfinished, &path))
        .with_context(|| format!("cannot write {file}"))?;
    Ok(lines)
}
