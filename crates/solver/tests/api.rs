//! What callers rely on beyond the scores of small positions.

use std::ops::ControlFlow;

use boardbox_rules::{AnyPosition, Game, Move, parse_position};
use boardbox_solver::{Error, Goal, Progress, Solver};

/// Feinstein's line of perfect play on 6x6 (1993), which the first player loses by 4.
const PERFECT_PLAY: &str = "c2b4c5d2e4e3d1c1b1d5d6f4b3b2f3f2e2b6a4c6a6a2b5a5e6e5a3a1f5f6xxe1f1";
/// Positions that take long enough to grow the table and start threads.
const HARD: [(Game, &str); 3] = [
    (Game::Connect4, "36134237233"),
    (Game::Connect4, "217267765413"),
    (Game::Othello6, "c2b4c5d2e4e3d1c1b1d5d6f4"),
];

fn position(game: Game, moves: &str) -> AnyPosition {
    parse_position(game, moves.as_bytes()).unwrap()
}

fn go_on(_: Progress) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

fn stop_after(nodes: u64) -> impl Fn(Progress) -> ControlFlow<()> {
    move |progress| {
        if progress.nodes < nodes {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    }
}

#[test]
fn perfect_play_keeps_its_score() {
    let mut solver = Solver::new();
    for plies in (10..=28).rev() {
        let position = position(Game::Othello6, &PERFECT_PLAY[..2 * plies]);
        let score = if plies % 2 == 0 { -4 } else { 4 };
        assert_eq!(solver.solve(&position, Goal::Score, go_on), Ok(score));
    }
}

#[test]
fn threads_and_memory_do_not_change_a_score() {
    for (game, moves) in HARD {
        let position = position(game, moves);
        let score = Solver::new().solve(&position, Goal::Score, go_on);
        for (threads, bytes) in [(1, 1 << 18), (2, 1 << 18), (5, 1 << 26)] {
            let mut solver = Solver::new().threads(threads).memory(bytes);
            assert_eq!(solver.solve(&position, Goal::Score, go_on), score);
            assert!(solver.nodes() > 50_000, "{moves} is too easy for this test");
        }
    }
}

#[test]
fn a_solve_in_slices_ends_with_the_same_score() {
    for (game, moves) in HARD {
        let position = position(game, moves);
        let (mut whole, mut sliced) = (Solver::new(), Solver::new());
        let score = whole.solve(&position, Goal::Score, go_on);
        let slice = |_| sliced.solve(&position, Goal::Score, stop_after(10_000));
        let slices = 1..whole.nodes() / 5_000;
        let last = slices.map(slice).find(|end| *end != Err(Error::Cancelled));
        assert_eq!(last, Some(score));
    }
}

#[test]
fn cancelling_stops_every_thread() {
    for (game, threads) in [
        (Game::Connect4, 1),
        (Game::Othello8, 1),
        (Game::Othello6, 3),
    ] {
        let mut solver = Solver::new().without_book().threads(threads);
        let end = solver.score_moves(&position(game, "-"), Goal::Score, stop_after(30_000));
        assert_eq!(end, Err(Error::Cancelled));
        assert!(threads > 1 || (30_000..40_000).contains(&solver.nodes()));
    }
}

#[test]
fn progress_closes_in_on_the_score() {
    let (game, moves) = HARD[2];
    let mut reports = Vec::new();
    let record = |progress| {
        reports.push(progress);
        ControlFlow::Continue(())
    };
    let scores = Solver::new().score_moves(&position(game, moves), Goal::Score, record);
    for (mv, score) in scores.unwrap() {
        let last = reports
            .iter()
            .rfind(|report| report.scoring == Some(mv))
            .unwrap();
        assert!(last.at_least == score || last.at_most == score);
        assert!((last.at_least..=last.at_most).contains(&score));
    }
    assert!(reports.is_sorted_by_key(|report| report.nodes));
}

#[test]
fn finished_games_and_illegal_moves_are_refused() {
    let mut solver = Solver::new();
    let won = position(Game::Connect4, "1212121");
    assert_eq!(solver.solve(&won, Goal::Score, go_on), Err(Error::GameOver));
    assert_eq!(
        solver.score_moves(&won, Goal::Score, go_on),
        Err(Error::GameOver)
    );
    let full = position(Game::Connect4, "111111");
    let refusal = solver.score_move(&full, Move::from_index(0), Goal::Score, go_on);
    assert!(matches!(refusal, Err(Error::Illegal(_))));
}
