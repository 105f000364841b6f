//! Proves the claims of `claims.rs` against every reply, and with every seed.
//!
//! A line is cut short only where the finisher succeeds: docs/strategies.md says why that is enough.

use std::{collections::HashSet, fmt};

use anyhow::{Result, bail, ensure};
use boardbox_players::{
    Level, decide,
    proving::{Aim, book_move, covers, finishing_move},
};
use boardbox_rules::{AnyPosition, Game, Move, Position};
use fastrand::Rng;
use rayon::prelude::*;

use crate::{
    claims::Claim,
    games::{Line, Oracle, after, is_win},
};

/// From one in this many cuts, a game is played on to its end.
const CUTS_PER_GAME: u32 = 500;
/// Each task sets up a solver of its own.
const LINES_PER_TASK: usize = 500;
const ALL_LINES: usize = usize::MAX;

/// How many different positions of each kind the proof met, with the machine to move.
#[derive(Default)]
pub(crate) struct Proof {
    walked: usize,
    cuts: usize,
    played_on: usize,
}

impl fmt::Display for Proof {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "{} positions with a book move or an only move, and {} that the finisher takes over; \
             {} of those played to the end",
            self.walked, self.cuts, self.played_on
        )
    }
}

pub(crate) fn report(games: &[Game], seed: u64) -> Result<()> {
    for claim in games.iter().flat_map(|&game| Claim::all_for(game)) {
        let proof = prove(&claim, seed, ALL_LINES)?;
        println!("{claim}\n  {proof}");
    }
    Ok(())
}

/// What comes of one position.
enum Step {
    Walk(Vec<Line>),
    Cut { played_on: bool },
}

/// Walks every game that goes on from the claim's lines, one move at a time.
/// Where they are more than `most_lines`, it goes on with a random sample, which is no proof.
fn prove(claim: &Claim, seed: u64, most_lines: usize) -> Result<Proof> {
    let (mut proof, mut rng) = (Proof::default(), Rng::with_seed(seed));
    let mut lines = claim.first_lines()?;
    let mut seen: HashSet<_> = lines.iter().map(|line| line.position).collect();
    while !lines.is_empty() {
        if lines.len() > most_lines {
            lines = rng.choose_multiple(lines, most_lines);
        }
        let seeded: Vec<_> = lines.drain(..).map(|line| (line, rng.fork())).collect();
        let steps = (seeded.into_par_iter())
            .with_min_len(LINES_PER_TASK)
            .map_init(Oracle::new, |oracle, (line, mut rng)| {
                let step = step(claim, &line, oracle, &mut rng)?;
                Ok((claim.is_machines_turn(&line), step))
            })
            .collect::<Result<Vec<_>>>()?;
        for (is_machines_turn, step) in steps {
            match step {
                Step::Walk(next) => {
                    proof.walked += usize::from(is_machines_turn);
                    lines.extend(next.into_iter().filter(|line| seen.insert(line.position)));
                }
                Step::Cut { played_on } => {
                    proof.cuts += 1;
                    proof.played_on += usize::from(played_on);
                }
            }
        }
    }
    Ok(proof)
}

fn step(claim: &Claim, line: &Line, oracle: &mut Oracle, rng: &mut Rng) -> Result<Step> {
    let position = &line.position;
    if line.is_over() {
        claim.ensure_met(line)?;
    }
    if !claim.is_machines_turn(line) {
        return Ok(Step::Walk(
            position.legal_moves().map(|mv| line.then(mv)).collect(),
        ));
    }
    let source = Source::of(position, claim.aim);
    if let Source::Finisher(mv, aim) = source {
        let is_played = covers(position) || is_forced(position, mv) || completes_four(position, mv);
        ensure!(is_played, "{line}: the players do not ask their finisher");
        ensure!(
            oracle.reaches(position, mv, aim),
            "{line}: the solver denies what the finisher proves"
        );
        let played_on = rng.u32(..CUTS_PER_GAME) == 0;
        if played_on {
            play_on(claim, line.clone(), rng)?;
        }
        return Ok(Step::Cut { played_on });
    }
    let mut next = Vec::new();
    for &board in &claim.boards {
        let mv = decide(board, position, Level::Best, rng.u16(..))?.mv;
        // Any other move is the ordinary search's choice, which may change with the seed.
        if source != Source::Book(mv) && !is_forced(position, mv) {
            bail!("{line}: the {board} has no move in its book, and its finisher falls short");
        }
        next.push(line.then(mv));
    }
    Ok(Step::Walk(next))
}

/// The first of the players' stages that has a move.
#[derive(PartialEq)]
enum Source {
    Finisher(Move, Aim),
    Book(Move),
    Search,
}

impl Source {
    /// A draw by the finisher counts only if that is the `aim`.
    fn of(position: &AnyPosition, aim: Aim) -> Self {
        let finisher = |aim| Some(Self::Finisher(finishing_move(position, aim)?, aim));
        (finisher(Aim::Win))
            .or_else(|| {
                book_move(position)
                    .filter(|_| covers(position))
                    .map(Self::Book)
            })
            .or_else(|| (aim == Aim::Draw).then(|| finisher(aim))?)
            .unwrap_or(Self::Search)
    }
}

fn completes_four(position: &AnyPosition, mv: Move) -> bool {
    position.game() == Game::Connect4 && is_win(position, mv)
}

/// Whether there is no other move, or the other side would make four right there.
fn is_forced(position: &AnyPosition, mv: Move) -> bool {
    position.legal_moves().all(|other| {
        let next = after(position, other);
        other == mv || next.check(mv).is_ok() && completes_four(&next, mv)
    })
}

/// Checks the reason for cutting: in a random game on from a cut, after each of the machine's
/// moves the finisher succeeds again after every reply. From a draw, the book may take over.
fn play_on(claim: &Claim, mut line: Line, rng: &mut Rng) -> Result<()> {
    while !line.is_over()
        && let Source::Finisher(_, aim) = Source::of(&line.position, claim.aim)
    {
        let board = claim.boards[rng.usize(..claim.boards.len())];
        let mv = decide(board, &line.position, Level::Best, rng.u16(..))?.mv;
        let mut next = machines_next_turns(claim, line.then(mv));
        for next in &next {
            if next.is_over() {
                claim.ensure_met(next)?;
                continue;
            }
            let reaches = |aim| finishing_move(&next.position, aim).is_some();
            ensure!(
                reaches(aim) || reaches(Aim::Win),
                "{next}: the finisher has lost what it had found"
            );
        }
        line = next.swap_remove(rng.usize(..next.len()));
    }
    Ok(())
}

/// All lines up to the machine's next move, or to the end of the game.
fn machines_next_turns(claim: &Claim, line: Line) -> Vec<Line> {
    if line.is_over() || claim.is_machines_turn(&line) {
        return vec![line];
    }
    let replies = line.position.legal_moves();
    replies
        .flat_map(|mv| machines_next_turns(claim, line.then(mv)))
        .collect()
}

#[cfg(test)]
mod tests;
