//! Makes the files in `crates/players/books`.

mod answers;
mod choice;
mod encode;
mod graph;
mod resistance;
mod saved_oracle;

use std::{fmt, fs};

use anyhow::{Context, Result};
use boardbox_players::proving::Aim;
use boardbox_rules::{Game, Move};
use clap::ValueEnum;

use crate::{checkout, claims::SECOND_PLAYERS_AIMS, symmetries::Symmetries};
use choice::Choice;
use graph::{Breadth, Graph};
use saved_oracle::SavedOracle;

/// A round's caution multiplies the price of unexplored positions. With this much, it tries no new line.
const SETTLE: f32 = 100.0;

/// What the proved part leaves of these goes to the opening in column 4. The page's size sets the limit.
const SECOND_PLAYERS_ENTRIES: usize = 31_000;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(crate) enum Book {
    Connect4,
    Connect4Second,
    Othello6,
}

impl fmt::Display for Book {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.to_possible_value().ok_or(fmt::Error)?.get_name())
    }
}

/// How widely to look, and the caution of each round. Othello's book has room to spare, and is slower to make.
fn recipe(book: Book) -> (Breadth, &'static [f32]) {
    let (scale, spread, rounds): (_, _, &[f32]) = match book {
        Book::Connect4 => (
            512.0,
            4.0,
            &[2.0, 1.0, 1.0, 0.7, 0.7, 0.5, 0.5, SETTLE, SETTLE],
        ),
        Book::Connect4Second => (512.0, 4.0, &[2.0, 1.0, 1.0, SETTLE]),
        Book::Othello6 => (1024.0, 2.0, &[2.0, SETTLE]),
    };
    (Breadth { scale, spread }, rounds)
}

pub(crate) fn regenerate(book: Book, seed: u16) -> Result<()> {
    let journal = format!("target/training/{book}-results.txt");
    eprintln!(
        "{book}: the solver's answers are saved in {journal}, for a later run to go on with."
    );
    let (breadth, rounds) = recipe(book);
    let graph = Graph::new(
        SavedOracle::resume(&checkout().join(journal))?,
        seed,
        breadth,
    );
    let mut choice = Choice::new(graph, first_turns(book))?;
    eprintln!("The first book has {} entries.", choice.entries().count());
    for (round, &caution) in (1..).zip(rounds) {
        choice.improve(caution)?;
        let entries = choice.entries().count();
        eprintln!("Round {round} of {}: {entries} entries.", rounds.len());
    }
    let bytes = finish(book, choice)?;
    let file = format!("crates/players/books/{book}.bin");
    fs::write(checkout().join(&file), &bytes).with_context(|| format!("cannot write {file}"))?;
    println!(
        "{file}: {} bytes. Now run `cargo xtask prove`.",
        bytes.len()
    );
    Ok(())
}

/// Where the machine makes its first move, and what it is sure of there.
fn first_turns(book: Book) -> Vec<(Symmetries, Aim)> {
    let rack = Symmetries::start(Game::Connect4);
    match book {
        Book::Connect4 => vec![(rack, Aim::Win)],
        Book::Connect4Second => (SECOND_PLAYERS_AIMS.iter())
            .map(|&(column, aim)| (rack.after(Move::from_index(column - 1)), aim))
            .collect(),
        Book::Othello6 => (Symmetries::start(Game::Othello6).successors())
            .map(|(_, next)| (next, Aim::Win))
            .collect(),
    }
}

fn finish(book: Book, mut choice: Choice) -> Result<Vec<u8>> {
    if book == Book::Othello6 {
        return encode::othello(&choice);
    }
    choice.hasten();
    let mut answers = choice.answers();
    eprintln!("With the quick wins: {} entries.", answers.len());
    if book == Book::Connect4 {
        return encode::connect4(&answers);
    }
    resistance::add(&mut answers, &mut choice.graph, SECOND_PLAYERS_ENTRIES)?;
    Ok(encode::connect4_second(&answers))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A won position in the middle of a game, whose book is small.
    fn small_choice(journal: &std::path::Path) -> Choice {
        let play =
            |symmetries: Symmetries, column: u8| symmetries.after(Move::from_index(column - b'1'));
        let first = "44444156"
            .bytes()
            .fold(Symmetries::start(Game::Connect4), play);
        let graph = Graph::new(
            SavedOracle::resume(journal).unwrap(),
            1,
            recipe(Book::Connect4).0,
        );
        Choice::new(graph, vec![(first, Aim::Win)]).unwrap()
    }

    #[test]
    fn rounds_shrink_a_book_and_an_interrupted_run_gives_the_same_one() {
        let journal = checkout().join("target/training/test-wins.txt");
        fs::remove_file(&journal).ok();
        let mut choice = small_choice(&journal);
        let first: Vec<_> = choice.entries().collect();
        for caution in [1.0, SETTLE] {
            choice.improve(caution).unwrap();
        }
        assert!(choice.entries().count() < first.len());

        let saved = fs::read(&journal).unwrap();
        fs::write(&journal, &saved[..saved.len() / 2]).unwrap();
        assert!(small_choice(&journal).entries().eq(first));
    }
}
