//! How many positions does it take to solve tic-tac-toe?
//!
//! Run it with `cargo run -p boardbox-players --example minimax`. Then make
//! `alpha_beta` try the centre first and the sides last, by changing `ORDER`. How low does the count go?

use boardbox_players::{FIXED_SEED, Level, Player, TicTacToePlayer};
use boardbox_rules::{Game, Move, Outcome, Position, TicTacToe};

/// The cells, from 1 at the top left, in the order in which they are tried.
pub type Order = [u8; 9];

const ORDER: Order = [1, 2, 3, 4, 5, 6, 7, 8, 9];

/// For the side to move. If there is a line, the other side has just made it.
fn final_score(outcome: Outcome) -> i8 {
    match outcome {
        Outcome::Win(_) => -1,
        Outcome::Draw => 0,
    }
}

fn next_positions(position: &TicTacToe, order: Order) -> impl Iterator<Item = TicTacToe> {
    order.into_iter().filter_map(|cell| {
        let mut next = *position;
        // A cell that is taken refuses the move.
        next.play(Move::from_index(cell - 1)).ok()?;
        Some(next)
    })
}

/// Tries everything. My score is the negative of yours, so one function serves both sides.
pub fn minimax(position: &TicTacToe, visited: &mut u32) -> i8 {
    *visited += 1;
    if let Some(outcome) = position.outcome() {
        return final_score(outcome);
    }
    let scores = next_positions(position, ORDER).map(|next| -minimax(&next, visited));
    scores.max().expect("an unfinished game has a move")
}

/// I am sure of `alpha` already, and you can hold me below `beta` by another
/// route. Once I reach `beta` you will not come here, so the other moves do not matter.
pub fn alpha_beta(
    position: &TicTacToe,
    mut alpha: i8,
    beta: i8,
    order: Order,
    visited: &mut u32,
) -> i8 {
    *visited += 1;
    if let Some(outcome) = position.outcome() {
        return final_score(outcome);
    }
    for next in next_positions(position, order) {
        alpha = alpha.max(-alpha_beta(&next, -beta, -alpha, order, visited));
        if alpha >= beta {
            break;
        }
    }
    alpha
}

/// Each method's name, its score for the empty board, and the positions that it visited.
fn compare() -> [(&'static str, i16, u32); 3] {
    let start = TicTacToe::start(Game::TicTacToe);
    let (mut plain, mut pruned) = (0, 0);
    let plain_score = minimax(&start, &mut plain);
    let pruned_score = alpha_beta(&start, -2, 2, ORDER, &mut pruned);

    let mut player = TicTacToePlayer::new();
    player.start(&start, Level::Best, FIXED_SEED);
    let decision = player.step(u16::MAX).expect("that is nodes enough");
    [
        ("minimax", plain_score.into(), plain),
        ("alpha-beta", pruned_score.into(), pruned),
        ("level best", decision.score, decision.nodes),
    ]
}

fn main() {
    for (method, score, visited) in compare() {
        println!("{method:10}  score {score}  {visited:6} positions");
    }
}

#[test]
fn pruning_finds_the_same_draw_in_far_fewer_positions() {
    let [plain, pruned, best] = compare();
    assert_eq!([plain.1, pruned.1, best.1], [0; 3]);
    assert_eq!(plain.2, 549_946);
    assert!(best.2 < pruned.2 && pruned.2 < plain.2 / 20);
}
