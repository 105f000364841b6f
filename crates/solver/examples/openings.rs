//! Makes a game's opening book again: `cargo xtask openings GAME`.
//!
//! It solves every position with the book's most discs, and works the earlier ones out from
//! those. Each score is saved at once, so a run that is stopped goes on where it was.

use std::{
    collections::BTreeMap,
    env,
    fs::{self, File},
    io::Write,
    ops::ControlFlow,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use boardbox_rules::{AnyPosition, Game, Position};
use boardbox_solver::{Goal, Solver, book};

const MEGABYTE: usize = 1_000_000;
const CHECKED_POSITIONS: usize = 20;

fn main() -> Result<()> {
    let [_, game, seed, memory] = &env::args().collect::<Vec<_>>()[..] else {
        bail!("give the game, a seed and the table's megabytes");
    };
    let (game, seed, memory): (Game, u64, usize) = (game.parse()?, seed.parse()?, memory.parse()?);
    ensure!(book::most_discs(game).is_some(), "{game} has no book");
    let start = AnyPosition::start(game);
    let mut last_positions = Vec::new();
    score_all(&start, &mut BTreeMap::new(), &mut |position| {
        last_positions.push(*position);
        0
    });

    let solver = Solver::new().without_book().memory(memory * MEGABYTE);
    let solved = solve_each(game, &last_positions, solver.with_whole_table())?;
    let saved_score = |position: &AnyPosition| solved[&key(position)];
    let mut random = fastrand::Rng::with_seed(seed);
    for position in random.choose_multiple(&last_positions, CHECKED_POSITIONS) {
        let score = solve(&mut Solver::new().without_book(), position)?;
        ensure!(score == saved_score(position), "wrong: {position:?}");
    }

    let mut entries = BTreeMap::new();
    score_all(&start, &mut entries, &mut { saved_score });
    let (count, bytes) = (entries.len(), book::encode(game, entries));
    let file = format!("crates/solver/books/{game}.bin");
    fs::write(checkout().join(&file), &bytes).with_context(|| format!("cannot write {file}"))?;
    println!("{file}: {count} positions in {} bytes", bytes.len());
    Ok(())
}

/// Minimax, down to the positions with the most discs, which `last` scores once each.
/// The middle moves come first, and positions that follow each other are much alike.
fn score_all(
    position: &AnyPosition,
    scores: &mut BTreeMap<u64, i8>,
    last: &mut impl FnMut(&AnyPosition) -> i8,
) -> i8 {
    if let Some(&score) = scores.get(&key(position)) {
        return score;
    }
    let mut moves: Vec<_> = position.legal_moves().collect();
    moves.sort_by_key(|mv| mv.index().abs_diff(3));
    let next = moves.into_iter().map(|mv| {
        let mut next = *position;
        next.play(mv).expect("the move is legal");
        next
    });
    let (inside, outside): (Vec<_>, Vec<_>) = next.partition(|next| book::key(next).is_some());
    let each = inside.iter().map(|next| -score_all(next, scores, last));
    let score = match each.max() {
        Some(best) if outside.is_empty() => best,
        // A move leaves the book, or ends the game.
        _ => last(position),
    };
    scores.insert(key(position), score);
    score
}

/// The scores by key, from an earlier run or from the solver.
fn solve_each(
    game: Game,
    positions: &[AnyPosition],
    mut solver: Solver,
) -> Result<BTreeMap<u64, i8>> {
    let name = format!("target/training/{game}-openings.txt");
    let path = checkout().join(&name);
    fs::create_dir_all(checkout().join("target/training"))?;
    let mut journal = (File::options().create(true).append(true).open(&path))
        .with_context(|| format!("cannot open {name}"))?;
    // A line that was cut short lacks its full stop.
    let entry = |line: &str| {
        let (key, score) = line.strip_suffix('.')?.split_once(' ')?;
        Some((key.parse().ok()?, score.parse().ok()?))
    };
    let mut scores: BTreeMap<_, _> = fs::read_to_string(&path)?
        .lines()
        .filter_map(entry)
        .collect();
    eprintln!("{name} has {} scores from before.", scores.len());
    for (done, position) in positions.iter().enumerate() {
        if scores.contains_key(&key(position)) {
            continue;
        }
        if done.is_multiple_of(positions.len() / 100) {
            eprintln!("{done} of {} positions", positions.len());
        }
        let score = solve(&mut solver, position)?;
        scores.insert(key(position), score);
        journal.write_all(format!("\n{} {score}.", key(position)).as_bytes())?;
    }
    Ok(scores)
}

fn solve(solver: &mut Solver, position: &AnyPosition) -> Result<i8> {
    Ok(solver.solve(position, Goal::Score, |_| ControlFlow::Continue(()))?)
}

fn key(position: &AnyPosition) -> u64 {
    book::key(position).expect("the position is within the book")
}

fn checkout() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}
