//! The opening books, against the search and against published results.

use std::{collections::HashSet, ops::ControlFlow};

use boardbox_rules::{AnyPosition, Game, Position, parse_position};
use boardbox_solver::{Goal, Progress, Solver, book};

fn go_on(_: Progress) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

fn no_search(_: Progress) -> ControlFlow<()> {
    panic!("it is not in the book");
}

fn children(position: &AnyPosition) -> Vec<AnyPosition> {
    let after = |mv| {
        let mut next = *position;
        next.play(mv).unwrap();
        next
    };
    position.legal_moves().map(after).collect()
}

/// The unfinished positions after each number of moves, one of each set of mirror images.
fn layers(game: Game) -> Vec<Vec<AnyPosition>> {
    let mut seen = HashSet::new();
    let next_layer = |layer: &Vec<AnyPosition>| {
        let is_new = |next: &AnyPosition| book::key(next).is_some_and(|key| seen.insert(key));
        let next: Vec<_> = layer.iter().flat_map(children).filter(is_new).collect();
        (!next.is_empty()).then_some(next)
    };
    std::iter::successors(Some(vec![AnyPosition::start(game)]), next_layer).collect()
}

#[test]
fn every_opening_is_there_and_scores_as_its_best_move() {
    for (game, last_layer) in [(Game::Connect4, 269_531), (Game::Othello6, 314)] {
        let (mut layers, mut solver) = (layers(game), Solver::new());
        assert_eq!(layers.pop().unwrap().len(), last_layer);
        for position in layers.iter().flatten() {
            let moves = solver
                .score_moves(position, Goal::Score, no_search)
                .unwrap();
            let best = moves.iter().map(|&(_, score)| score).max();
            assert_eq!(solver.solve(position, Goal::Score, no_search).ok(), best);
        }
    }
}

#[test]
fn a_sample_agrees_with_the_search() {
    let mut random = fastrand::Rng::with_seed(1);
    for (game, plies, count) in [(Game::Connect4, 9, 25), (Game::Othello6, 5, 1)] {
        let mut searching = Solver::new().without_book();
        for _ in 0..count {
            let mut position = AnyPosition::start(game);
            for _ in 0..plies {
                let mut next = children(&position);
                next.retain(|next| next.outcome().is_none());
                position = random.choice(next).unwrap();
            }
            for goal in [Goal::Score, Goal::Outcome] {
                let looked_up = Solver::new().solve(&position, goal, no_search);
                assert_eq!(looked_up, searching.solve(&position, goal, go_on));
            }
        }
        assert!(searching.nodes() > 1_000_000);
    }
}

#[test]
fn the_first_moves_have_their_known_scores() {
    // Allen and Allis showed that only the middle column wins. The scores are Pascal Pons's.
    let start = AnyPosition::start(Game::Connect4);
    let moves = Solver::new().score_moves(&start, Goal::Score, no_search);
    let scores: Vec<i8> = moves.unwrap().iter().map(|&(_, score)| score).collect();
    assert_eq!(scores, [-2, -1, 0, 1, 0, -1, -2]);

    // Feinstein's line of perfect play.
    for (moves, score) in [("-", -4), ("c2", 4), ("c2b4c5d2", -4), ("c2b4c5d2e4", 4)] {
        let position = parse_position(Game::Othello6, moves.as_bytes()).unwrap();
        let found = Solver::new().solve(&position, Goal::Score, no_search);
        assert_eq!(found, Ok(score));
    }
}

#[test]
fn a_board_that_no_game_reaches_is_searched() {
    let board = format!("XO{} X", "-".repeat(34));
    let position = parse_position(Game::Othello6, board.as_bytes()).unwrap();
    assert_eq!(Solver::new().solve(&position, Goal::Score, go_on), Ok(36));
}
