//! Numbers the positions with few gaps, which keeps the opening book small.
//!
//! A position is spelled as a word: each column from the bottom up, with a bar between two
//! columns, as in `|||xo|x||`. Its number is its place among all words of the same letters.

use boardbox_rules::{AnyPosition, Position};

const BAR: usize = 2;

pub(crate) fn book_key(position: &AnyPosition) -> u64 {
    let columns: [Vec<usize>; 7] = std::array::from_fn(|column| {
        let discs = (0..6).rev().map_while(|row| position.at(column as u8, row));
        discs.map(|side| side as usize).collect()
    });
    let mut mirrored = columns.clone();
    mirrored.reverse();
    let word = columns.join(&BAR).min(mirrored.join(&BAR));
    let discs = word.len() as u64 - 6;
    // Positions with fewer discs come first.
    let earlier: u64 = (0..discs).map(|n| words([n - n / 2, n / 2, 6])).sum();
    earlier + place(&word)
}

/// How many words of the same letters come before this one in the alphabet.
fn place(word: &[usize]) -> u64 {
    let (mut counts, mut place) = ([0; 3], 0);
    for &letter in word.iter().rev() {
        counts[letter] += 1;
        // Of the words that could stand from here on, this share starts with an earlier letter.
        let (earlier, all): (u64, u64) = (counts[..letter].iter().sum(), counts.iter().sum());
        place += words(counts) * earlier / all;
    }
    place
}

/// How many words have so many of each letter. There may be up to 20 letters.
fn words(counts: [u64; 3]) -> u64 {
    let factorial = |n: u64| (1..=n).product::<u64>();
    factorial(counts.iter().sum()) / counts.map(factorial).iter().product::<u64>()
}
