//! A book as a file: one number for each entry, in the order of the keys.
//!
//! The number holds the score, and how many keys were skipped since the entry before.
//! It is written as LEB128, so where few keys are skipped an entry takes one byte.

use boardbox_rules::Game;

use super::Entry;

/// Connect Four has the scores -18 to 18, and 6x6 Othello twice those.
const SCORES: u64 = 37;
const LOWEST: i8 = -18;

fn score_step(game: Game) -> i8 {
    if game.is_othello() { 2 } else { 1 }
}

/// `entries` must be in ascending order of their keys.
pub fn encode(game: Game, entries: impl IntoIterator<Item = Entry>) -> Vec<u8> {
    let (mut bytes, mut next_key) = (Vec::new(), 0);
    for (key, score) in entries {
        let number = (key - next_key) * SCORES + (score / score_step(game) - LOWEST) as u64;
        leb128::write::unsigned(&mut bytes, number).expect("a vector takes any bytes");
        next_key = key + 1;
    }
    bytes
}

pub(super) fn decode(game: Game, mut bytes: &[u8]) -> Vec<Entry> {
    let (mut entries, mut next_key) = (Vec::with_capacity(bytes.len()), 0);
    while let Ok(number) = leb128::read::unsigned(&mut bytes) {
        let key = next_key + number / SCORES;
        entries.push((key, ((number % SCORES) as i8 + LOWEST) * score_step(game)));
        next_key = key + 1;
    }
    entries
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_extreme_keys_and_scores_come_back() {
        let entries = [(0, -36), (1, 36), (500, 0), (3_u64.pow(36), 36)];
        let bytes = encode(Game::Othello6, entries);
        assert_eq!(decode(Game::Othello6, &bytes), entries);
    }
}
