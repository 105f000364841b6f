//! How strong the players are.

use std::{collections::BTreeMap, env, fs, path::PathBuf};

use anyhow::{Context, Result};
use boardbox_players::{Board, Level};
use boardbox_rules::Game;

use crate::{
    cached,
    critical::{Critical, Sampler},
    games::{boards, empties},
    ladder, matches, mistakes,
};

/// A fresh sample is drawn in parts, each of which is saved.
const SAMPLE_PARTS: u64 = 10;
const PART_SIZE: usize = 200;
const MATCH_GAMES: usize = 200;
const PAIRINGS: [[Level; 2]; 4] = [
    [Level::Medium, Level::Easy],
    [Level::Hard, Level::Medium],
    [Level::Best, Level::Hard],
    [Level::Best, Level::Medium],
];

/// The quickest figures come first.
pub(crate) fn report(seed: u64) -> Result<()> {
    ladder::report(seed);
    report_matches(&[Board::Uno, Board::Mega], &PAIRINGS, seed);
    for game in [Game::Othello6, Game::Connect4] {
        if let Some(lines) = reference_positions(game)? {
            report_kept(game, "reference", &lines)?;
        }
    }
    report_matches(&[Board::Esp32c3], &PAIRINGS[..3], seed);
    for game in [Game::Othello6, Game::Connect4] {
        report_kept(game, "freshly drawn", &fresh_positions(game, seed)?)?;
    }
    mistakes::report(seed)
}

fn fresh_positions(game: Game, seed: u64) -> Result<String> {
    let mut sampler = Sampler::new();
    let draw_part = |part| {
        let seed = seed.wrapping_mul(SAMPLE_PARTS).wrapping_add(part);
        cached(&format!("{game}-critical-{seed}"), || {
            sampler.draw(game, seed, PART_SIZE)
        })
    };
    (0..SAMPLE_PARTS).map(draw_part).collect()
}

fn report_matches(players: &[Board], pairings: &[[Level; 2]], seed: u64) {
    println!("Matches of {MATCH_GAMES} games:");
    let games = [Game::Connect4, Game::Othello6, Game::Othello8].into_iter();
    let all = games.flat_map(|game| boards(game).map(move |board| (game, board)));
    for (game, board) in all.filter(|(_, board)| players.contains(board)) {
        print!("  {game} {board:7}");
        for &[first, second] in pairings {
            let score = matches::score(board, game, [first, second], MATCH_GAMES, seed);
            print!("  {first}-{second} {score:5.1}%");
        }
        println!();
    }
}

/// Critical positions that another solver scored, if a folder of them is given.
fn reference_positions(game: Game) -> Result<Option<String>> {
    let Some(folder) = env::var_os("BOARDBOX_REFERENCE_DATA") else {
        return Ok(None);
    };
    let path = PathBuf::from(folder).join(game.name()).join("critical.txt");
    let lines =
        fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()));
    lines.map(Some)
}

fn report_kept(game: Game, origin: &str, lines: &str) -> Result<()> {
    println!(
        "Result kept in {} {origin} critical positions:",
        lines.lines().count()
    );
    for board in boards(game) {
        let kept = Kept::measure(board, game, lines)?;
        print!("  {game} {board:7}  {:5.1}%", kept.percent(|_| true));
        for &count in kept.0.keys().filter(|_| game.is_othello()) {
            print!(
                "  {count} empty {:5.1}%",
                kept.percent(|empties| empties == count)
            );
        }
        println!();
    }
    Ok(())
}

/// For each number of empty cells, whether `best` kept the result in each position.
struct Kept(BTreeMap<u8, Vec<bool>>);

impl Kept {
    fn measure(board: Board, game: Game, lines: &str) -> Result<Self> {
        let mut kept = Self(BTreeMap::new());
        for line in lines.lines() {
            let critical = Critical::parse(game, line).with_context(|| format!("in `{line}`"))?;
            let group = kept.0.entry(empties(&critical.position)).or_default();
            group.push(critical.is_kept_by(board, Level::Best)?);
        }
        Ok(kept)
    }

    fn percent(&self, counts: impl Fn(u8) -> bool) -> f32 {
        let groups = || self.0.iter().filter(|&(&empties, _)| counts(empties));
        let results = || groups().flat_map(|(_, group)| group);
        100.0 * results().filter(|&&kept| kept).count() as f32 / results().count() as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_level_beats_the_one_below() {
        for game in [Game::Connect4, Game::Othello6, Game::Othello8] {
            for levels in &PAIRINGS[..3] {
                let score = matches::score(Board::smallest_for(game), game, *levels, 60, 1);
                assert!(score >= 65.0, "{game} {levels:?}: {score}%");
            }
        }
    }

    #[test]
    fn drawn_positions_tell_best_from_easy() {
        let lines = Sampler::new().draw(Game::Othello6, 1, 40);
        let kept = |level| {
            let positions = lines
                .lines()
                .map(|line| Critical::parse(Game::Othello6, line).unwrap());
            positions
                .filter(|position| position.is_kept_by(Board::Mega, level).unwrap())
                .count()
        };
        assert!(kept(Level::Best) >= 36 && kept(Level::Easy) <= 30);
    }

    #[test]
    #[ignore = "needs BOARDBOX_REFERENCE_DATA"]
    fn best_keeps_the_result_in_reference_data() {
        for (board, game, overall, perfect_up_to) in [
            (Board::Uno, Game::Connect4, 88.0, None),
            (Board::Mega, Game::Connect4, 91.0, None),
            (Board::Esp32c3, Game::Connect4, 94.0, None),
            (Board::Mega, Game::Othello6, 93.0, Some(12)),
            (Board::Esp32c3, Game::Othello6, 99.0, Some(16)),
        ] {
            let lines = reference_positions(game)
                .unwrap()
                .expect("the folder is given");
            let kept = Kept::measure(board, game, &lines).unwrap();
            let percent = kept.percent(|_| true);
            assert!(percent >= overall, "{game} on the {board}: {percent}%");
            if let Some(limit) = perfect_up_to {
                assert_eq!(kept.percent(|empties| empties <= limit), 100.0, "{board}");
            }
        }
    }
}
