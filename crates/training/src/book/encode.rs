//! Turns the chosen moves into the bytes that the players read.

use std::collections::{BTreeMap, HashSet};

use anyhow::{Context, Result, ensure};
use boardbox_players::proving::{
    connect4_book,
    othello_book::{BUCKETS, Place, image_of},
    second_book,
};
use boardbox_rules::{AnyPosition, Game, Move};

use super::{
    answers::{Answer, Answers},
    choice::Choice,
};
use crate::symmetries::{Key, Symmetries};

/// An entry of a Connect Four book, and all that go on from it.
struct Branch {
    reply: u8,
    answer: Answer,
    branches: Vec<Branch>,
}

/// The entries for the replies to a position. Each position goes where it is first met.
fn branches(answers: &Answers, from: &Symmetries, written: &mut HashSet<Key>) -> Vec<Branch> {
    let new: Vec<_> = (from.successors())
        .filter_map(|(reply, next)| Some((reply, answers.get(&next)?, next)))
        .filter(|(_, _, next)| written.insert(next.key()))
        .collect();
    let branch = |(reply, answer, next): (Move, Answer, Symmetries)| Branch {
        reply: reply.index(),
        answer,
        branches: branches(answers, &next.after(answer.mv), written),
    };
    new.into_iter().map(branch).collect()
}

pub(super) fn connect4(answers: &Answers) -> Result<Vec<u8>> {
    let start = Symmetries::start(Game::Connect4);
    let answer = answers.get(&start).context("the book has no first move")?;
    Ok(flagged(&[Branch {
        reply: connect4_book::NO_REPLY,
        answer,
        branches: branches(answers, &start.after(answer.mv), &mut HashSet::new()),
    }]))
}

fn flagged(siblings: &[Branch]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for (count, branch) in (1..).zip(siblings) {
        bytes.push(connect4_book::entry(
            branch.reply,
            branch.answer.mv.index(),
            !branch.branches.is_empty(),
            count < siblings.len(),
        ));
        bytes.extend(flagged(&branch.branches));
    }
    bytes
}

pub(super) fn connect4_second(answers: &Answers) -> Vec<u8> {
    let start = Symmetries::start(Game::Connect4);
    with_sizes(&branches(answers, &start, &mut HashSet::new()))
}

fn with_sizes(siblings: &[Branch]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for branch in siblings {
        let (Answer { mv, result }, below) = (branch.answer, with_sizes(&branch.branches));
        let size = below.len() as u32;
        bytes.extend(second_book::entry(branch.reply, mv.index(), result, size));
        bytes.extend(below);
    }
    bytes
}

pub(super) fn othello(choice: &Choice) -> Result<Vec<u8>> {
    let count = choice.entries().count();
    ensure!(
        count <= u16::MAX.into(),
        "{count} entries are more than the format can hold"
    );
    // Three exclamation marks would stop an upload to a Mega with an old bootloader.
    let is_safe = |bytes: &Vec<u8>| !bytes.windows(3).any(|three| three == b"!!!");
    let mut books = (0..=u8::MAX).filter_map(|salt| hash_table(choice, salt));
    books
        .find(is_safe)
        .context("positions collide with every salt")
}

/// `None` if two positions cannot be told apart.
fn hash_table(choice: &Choice, salt: u8) -> Option<Vec<u8>> {
    let mut entries = BTreeMap::new();
    for (node, mv) in choice.entries() {
        let AnyPosition::Othello(position) = choice.graph.nodes[node].symmetries.first() else {
            return None;
        };
        let place = Place::of(position, salt);
        let entry = place.mark | u32::from(image_of(mv.index(), place.image));
        if entries.insert((place.bucket, place.mark), entry).is_some() {
            return None;
        }
    }
    let places: Vec<_> = entries.keys().collect();
    let mut bytes = vec![salt];
    for bucket in 0..=BUCKETS {
        let begin = places.partition_point(|place| place.0 < bucket);
        bytes.extend(&begin.to_le_bytes()[..2]);
    }
    for entry in entries.values() {
        bytes.extend(&entry.to_le_bytes()[..3]);
    }
    Some(bytes)
}
