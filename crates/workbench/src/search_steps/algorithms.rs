//! The two searches. The page shows these very lines, less each `report!`.
//!
//! Scores are X's, so X takes the highest and O the lowest. That is easier to follow in a
//! picture than the machines' negamax, and it looks at the same positions.

use super::board::Board;
use super::recorder::Event::*;
use super::scores::Score;

/// Tells the recorder what the line next to it does. Once the recorder has seen the step that
/// it was waiting for, the search ends, and its result is of no interest.
macro_rules! report {
    ($game:ident, $event:expr) => {
        if $game.report(line!(), $event).is_break() {
            return 0;
        }
    };
}

pub fn minimax(game: Board, depth: u8) -> Score {
    if game.is_over() {
        report!(game, Over(game.final_score()));
        return game.final_score();
    }
    if depth == 0 {
        report!(game, Estimate(game.estimate()));
        return game.estimate();
    }
    let mut best = game.worst_score();
    for next in game.next_positions() {
        report!(next, Try);
        let score = minimax(next, depth - 1);
        if game.x_to_move() {
            best = best.max(score);
            report!(game, Compare(best));
        } else {
            best = best.min(score);
            report!(game, Compare(best));
        }
    }
    report!(game, Return);
    best
}

pub fn alpha_beta(game: Board, depth: u8, mut alpha: Score, mut beta: Score) -> Score {
    if game.is_over() {
        report!(game, Over(game.final_score()));
        return game.final_score();
    }
    if depth == 0 {
        report!(game, Estimate(game.estimate()));
        return game.estimate();
    }
    let mut best = game.worst_score();
    for next in game.next_positions() {
        report!(next, Try);
        let score = alpha_beta(next, depth - 1, alpha, beta);
        if game.x_to_move() {
            best = best.max(score);
            report!(game, Compare(best));
            alpha = alpha.max(best);
            report!(game, Narrow([alpha, beta]));
        } else {
            best = best.min(score);
            report!(game, Compare(best));
            beta = beta.min(best);
            report!(game, Narrow([alpha, beta]));
        }
        if alpha >= beta {
            report!(game, Prune);
            break;
        }
    }
    report!(game, Return);
    best
}
