//! How often a side *keeps the result*: a won game stays won after its move, and a drawn one drawn.

use std::ops::ControlFlow;

use boardbox_rules::{AnyPosition, Game, Move, Position, Record, Side, move_name};
use boardbox_solver::{Goal, Progress, Solver};
use serde_json::{Value, json};

const MEMORY: usize = 16 << 20;
/// The limits are in nodes, so that a game gets the same verdict on every computer.
const NODES_A_GAME: u64 = 200_000;
/// For each move once those are spent. It does for the solver's book, and close to a win.
const LEAST_NODES: u64 = 2_000;
/// No budget of this size reaches further.
const MOST_EMPTY_SQUARES_8X8: u8 = 20;

const OUTCOMES: [&str; 3] = ["loss", "draw", "win"];

/// Counts the moves that had a choice and something to lose.
pub fn judge(record: &Record<AnyPosition>, side: Side) -> Value {
    let mut solver = Solver::new().memory(MEMORY);
    let (mut kept, mut unjudged, mut mistakes) = (0, 0, Vec::new());
    let mut record = record.clone();
    // The end is the easiest, and what the solver learns there helps it further back.
    while let Some(played) = record.undo() {
        let position = record.position();
        if position.side_to_move() != side || position.legal_moves().count() < 2 {
            continue;
        }
        match outcomes_around(&mut solver, position, played) {
            None => unjudged += 1,
            Some((-1, _)) => {}
            Some((before, after)) if before == after => kept += 1,
            Some((before, after)) => mistakes.push(json!({
                "position": crate::game::transcript(&record),
                "move": move_name(position.game(), played).to_string(),
                "before": OUTCOMES[(before + 1) as usize],
                "after": OUTCOMES[(after + 1) as usize],
            })),
        }
    }
    mistakes.reverse();
    json!({ "type": "judged", "kept": kept, "mistakes": mistakes, "unjudged": unjudged })
}

/// The mover's outcome before the move and after it: 1, 0 or -1. `None` if that is too much work.
fn outcomes_around(solver: &mut Solver, position: &AnyPosition, played: Move) -> Option<(i8, i8)> {
    let discs = position.count(Side::X) + position.count(Side::O);
    if position.game() == Game::Othello8 && 64 - discs > MOST_EMPTY_SQUARES_8X8 {
        return None;
    }
    let limit = NODES_A_GAME.saturating_sub(solver.nodes()).max(LEAST_NODES);
    let within_limit = |progress: Progress| match progress.nodes < limit {
        true => ControlFlow::Continue(()),
        false => ControlFlow::Break(()),
    };
    let after = solver.score_move(position, played, Goal::Outcome, within_limit);
    match after.ok()? {
        1 => Some((1, 1)),
        after => Some((
            solver.solve(position, Goal::Outcome, within_limit).ok()?,
            after,
        )),
    }
}
