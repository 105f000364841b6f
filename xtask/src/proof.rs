//! `cargo xtask prove`, and the record of what it last proved in full.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use sha2::{Digest, Sha256};

use crate::files::files_in;
use crate::shell::root;
use crate::training::StrategyArgs;

const RECORD: &str = "crates/training/proven.sha256";

/// What chooses the machine's moves, and what walks them.
const PROVEN_FOLDERS: [&str; 6] = [
    "crates/players/books",
    "crates/players/src",
    "crates/players/weights",
    "crates/rom/src",
    "crates/rules/src",
    "crates/training/src",
];

/// The opponent that students edit, which plays no part in the proof.
const UNPROVEN_FILE: &str = "my_opponent.rs";

pub fn run(args: &StrategyArgs) -> Result<()> {
    prove_and_record(args, current_fingerprint()?)
}

/// The proof takes minutes, and comes out the same for the same files.
pub fn run_if_changed() -> Result<()> {
    let current = current_fingerprint()?;
    if !is_recorded(&current) {
        return prove_and_record(&StrategyArgs::BOTH_GAMES, current);
    }
    println!("The books and the players are the ones last proved in full.");
    Ok(())
}

/// The fingerprint is from before the proof, so that an edit during it does not count as proved.
fn prove_and_record(args: &StrategyArgs, fingerprint: String) -> Result<()> {
    args.prove()?;
    if args.has_both_games() && !is_recorded(&fingerprint) {
        fs::write(root().join(RECORD), fingerprint + "\n").context(RECORD)?;
        println!("Recorded in {RECORD}. Commit it with the change.");
    }
    Ok(())
}

fn current_fingerprint() -> Result<String> {
    fingerprint(&PROVEN_FOLDERS.map(|folder| root().join(folder)))
}

fn is_recorded(fingerprint: &str) -> bool {
    fs::read_to_string(root().join(RECORD)).is_ok_and(|record| record.trim() == fingerprint)
}

fn fingerprint(folders: &[impl AsRef<Path>]) -> Result<String> {
    let mut sum = Sha256::new();
    for folder in folders.iter().map(AsRef::as_ref) {
        for file in files_in(folder)?.iter().filter(|it| *it != UNPROVEN_FILE) {
            sum.update(Sha256::digest(file));
            sum.update(Sha256::digest(fs::read(folder.join(file))?));
        }
    }
    Ok(format!("{:x}", sum.finalize()))
}

#[cfg(test)]
mod tests {
    use std::{env, process};

    use super::*;

    #[test]
    fn an_edit_or_a_new_name_changes_the_fingerprint() {
        let folder = env::temp_dir().join(format!("boardbox-proof-{}", process::id()));
        let (book, renamed) = (folder.join("inner/book"), folder.join("inner/other"));
        let current = || fingerprint(&[&folder]).unwrap();
        fs::create_dir_all(folder.join("inner")).unwrap();
        fs::write(&book, [1, 2, 3]).unwrap();
        let first = current();

        fs::write(&book, [1, 2, 4]).unwrap();
        assert_ne!(current(), first);
        fs::write(&book, [1, 2, 3]).unwrap();
        fs::write(folder.join(UNPROVEN_FILE), "").unwrap();
        assert_eq!(current(), first);
        fs::rename(&book, renamed).unwrap();
        assert_ne!(current(), first);
        fs::remove_dir_all(&folder).unwrap();
    }
}
