//! Asks the solver for the results of moves, and saves the answers that took long.

use std::{
    collections::HashMap,
    fs::{self, File},
    io::Write,
    path::Path,
};

use anyhow::{Context, Result};
use boardbox_rules::{Move, Position};
use boardbox_solver::{Goal, Solver};

use crate::{
    games::Oracle,
    symmetries::{Key, Symmetries},
};

/// An answer that took fewer nodes is as quick to find again as to read.
const WORTH_SAVING: u64 = 300;

pub(super) struct SavedOracle {
    oracle: Oracle,
    /// By the position after the move.
    results: HashMap<Key, i8>,
    journal: File,
}

impl SavedOracle {
    /// Goes on with the answers in `path`, which are lines such as `KEY wins`.
    pub(super) fn resume(path: &Path) -> Result<Self> {
        let open = || {
            fs::create_dir_all(path.parent().unwrap_or(path))?;
            let journal = File::options().create(true).append(true).open(path)?;
            std::io::Result::Ok((journal, fs::read_to_string(path)?))
        };
        let (journal, lines) = open().with_context(|| format!("cannot open {}", path.display()))?;
        // A line that was cut short is skipped.
        let answer = |line: &str| match line.split_once(' ')? {
            (key, "wins") => Some((key.parse().ok()?, 1)),
            (key, "draws") => Some((key.parse().ok()?, 0)),
            (key, "loses") => Some((key.parse().ok()?, -1)),
            _ => None,
        };
        Ok(Self {
            oracle: Oracle(Solver::new()),
            results: lines.lines().filter_map(answer).collect(),
            journal,
        })
    }

    /// 1, 0 or -1, for the side that makes the move.
    pub(super) fn result(&mut self, symmetries: &Symmetries, mv: Move) -> Result<i8> {
        let key = symmetries.after(mv).key();
        if let Some(&result) = self.results.get(&key) {
            return Ok(result);
        }
        let nodes_before = self.oracle.0.nodes();
        let result = self
            .oracle
            .score_move(symmetries.first(), mv, Goal::Outcome);
        if self.oracle.0.nodes() - nodes_before >= WORTH_SAVING {
            self.results.insert(key, result);
            let word = ["loses", "draws", "wins"][(result + 1) as usize];
            // The line break comes first, to end a line that an interruption left open.
            let line = format!("\n{key} {word}");
            (self.journal.write_all(line.as_bytes()))
                .context("cannot save the solver's answers")?;
        }
        Ok(result)
    }

    /// The best result of any move.
    pub(super) fn result_for_mover(&mut self, symmetries: &Symmetries) -> Result<i8> {
        let mut moves: Vec<_> = symmetries.first().legal_moves().collect();
        moves.sort_by_key(|mv| mv.index().abs_diff(3));
        let mut best = -1;
        for mv in moves {
            if best < 1 {
                best = best.max(self.result(symmetries, mv)?);
            }
        }
        Ok(best)
    }

    /// The exact score, which is not saved.
    pub(super) fn score(&mut self, symmetries: &Symmetries, mv: Move) -> i8 {
        self.oracle.score_move(symmetries.first(), mv, Goal::Score)
    }
}
