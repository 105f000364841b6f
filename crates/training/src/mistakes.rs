//! How well `best` punishes one early mistake of someone who opens Connect Four in the middle.

use anyhow::Result;
use boardbox_players::{Board, Level, decide};
use boardbox_rules::{AnyPosition, Game, Move, Outcome, Position, Side};
use boardbox_solver::{Goal, Solver};
use fastrand::Rng;

use crate::games::{Oracle, after, boards, is_quiet};

const GAMES: usize = 100;
/// Which of the opener's moves is the mistake.
const MISTAKES: [u8; 5] = [2, 3, 4, 6, 8];

pub(crate) fn report(seed: u64) -> Result<()> {
    println!("Result kept in {GAMES} games after column 4, by the opener's move that went wrong:");
    let mut oracle = Oracle(Solver::new());
    for board in boards(Game::Connect4) {
        print!("  connect4 {board:7}");
        for mistake in MISTAKES {
            let kept = games_kept(board, mistake, &mut oracle, seed)?;
            print!("  move {mistake}: {kept:3}");
        }
        println!();
    }
    Ok(())
}

fn games_kept(board: Board, mistake: u8, oracle: &mut Oracle, seed: u64) -> Result<usize> {
    let (mut rng, mut results) = (Rng::with_seed(seed), Vec::new());
    while results.len() < GAMES {
        results.extend(is_kept(board, mistake, oracle, &mut rng)?);
    }
    Ok(results.into_iter().filter(|&kept| kept).count())
}

/// Plays a game in which the opener is perfect but for one move. `None` if it had no mistake to make.
fn is_kept(board: Board, mistake: u8, oracle: &mut Oracle, rng: &mut Rng) -> Result<Option<bool>> {
    let mut position = after(&AnyPosition::start(Game::Connect4), Move::from_index(3));
    let mut left_to_opener = None;
    while position.outcome().is_none() {
        if position.side_to_move() == Side::O {
            let mv = decide(board, &position, Level::Best, rng.u16(..))?.mv;
            position = after(&position, mv);
            continue;
        }
        let mut scores = oracle.scores(&position, Goal::Score);
        rng.shuffle(&mut scores);
        let chosen = if position.count(Side::X) + 1 == mistake {
            let slip = (scores.iter()).find(|&&(mv, score)| score <= 0 && is_quiet(&position, mv));
            left_to_opener = slip.map(|(_, score)| *score);
            slip
        } else {
            // Any win will do, and a loss is put off for as long as can be.
            scores.iter().max_by_key(|(_, score)| score.min(&1))
        };
        let Some(&(mv, _)) = chosen else { break };
        position = after(&position, mv);
    }
    Ok(left_to_opener.map(|score| match position.outcome() {
        Some(Outcome::Win(winner)) => winner == Side::O,
        _ => score == 0,
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_book_punishes_a_wrong_second_move() {
        let kept = |board| games_kept(board, 2, &mut Oracle::new(), 1).unwrap();
        let (with_book, without) = (kept(Board::Mega), kept(Board::Uno));
        assert!(with_book >= 85 && without < 75, "{with_book} and {without}");
    }
}
