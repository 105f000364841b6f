//! Scores found by other solvers. `cargo xtask test --reference-data DIR` runs these.

use std::{env, fs, ops::ControlFlow, path::Path};

use boardbox_rules::{Game, move_name, parse_position};
use boardbox_solver::{Goal, Solver};

fn lines(file: &str) -> Vec<String> {
    let folder = env::var_os("BOARDBOX_REFERENCE_DATA").expect("BOARDBOX_REFERENCE_DATA is set");
    let text = fs::read_to_string(Path::new(&folder).join(file)).expect(file);
    let lines = text.lines().filter(|line| !line.trim().is_empty());
    lines.map(String::from).collect()
}

fn assert_score(solver: &mut Solver, game: Game, line: &str, field: usize) {
    let fields: Vec<_> = line.split(' ').collect();
    let position = parse_position(game, fields[..field].join(" ").as_bytes()).unwrap();
    let expected = fields[field].parse().unwrap();
    let found = solver.solve(&position, Goal::Score, |_| ControlFlow::Continue(()));
    assert_eq!(found, Ok(expected), "{line}");
}

/// Compares with the `move:score` pairs of a line, which must name every legal move.
fn assert_move_scores(solver: &mut Solver, game: Game, line: &str) {
    let pairs = line
        .split([' ', ';'])
        .filter_map(|pair| pair.split_once(':'));
    let mut expected: Vec<(String, i8)> = pairs
        .map(|(mv, score)| (mv.to_lowercase(), score.parse().unwrap()))
        .collect();
    let position = parse_position(game, line.as_bytes()).unwrap();
    let scores = solver.score_moves(&position, Goal::Score, |_| ControlFlow::Continue(()));
    let mut found: Vec<_> = (scores.unwrap().into_iter())
        .map(|(mv, score)| (move_name(game, mv).to_string(), score))
        .collect();
    expected.sort();
    found.sort();
    assert_eq!(found, expected, "{line}");
}

#[test]
#[ignore = "needs the reference data"]
fn reference_data_connect4_sample() {
    for (set, count) in [
        ("L3_R1", 1000),
        ("L2_R1", 1000),
        ("L2_R2", 1000),
        ("L1_R1", 1000),
        ("L1_R2", 100),
        ("L1_R3", 5),
    ] {
        let mut solver = Solver::new().without_book();
        for line in &lines(&format!("connect4/Test_{set}"))[..count] {
            assert_score(&mut solver, Game::Connect4, line, 1);
        }
    }
}

#[test]
#[ignore = "needs the reference data"]
fn reference_data_connect4_book() {
    let sets = ["L1_R1", "L1_R2", "L1_R3"].map(|set| lines(&format!("connect4/Test_{set}")));
    let is_in_book = |line: &&String| line.find(' ').unwrap() <= 9;
    let early: Vec<_> = sets.iter().flatten().filter(is_in_book).collect();
    assert!(early.len() > 1000);
    let mut solver = Solver::new();
    for line in early {
        assert_score(&mut solver, Game::Connect4, line, 1);
    }
    assert_eq!(solver.nodes(), 0);
}

#[test]
#[ignore = "needs the reference data"]
fn reference_data_othello6() {
    let mut solver = Solver::new();
    let (endgames, critical) = (
        lines("othello6/endgames.txt"),
        lines("othello6/critical.txt"),
    );
    assert_eq!((endgames.len(), critical.len()), (280, 200));
    for line in &endgames {
        assert_score(&mut solver, Game::Othello6, line, 4);
    }
    for line in critical.iter().step_by(4) {
        assert_move_scores(&mut solver, Game::Othello6, line);
    }
}

#[test]
#[ignore = "needs the reference data"]
fn reference_data_ffo_1_to_19() {
    let (mut solver, problems) = (Solver::new(), lines("othello8/fforum-1-19.obf"));
    assert_eq!(problems.len(), 19);
    for line in &problems {
        assert_move_scores(&mut solver, Game::Othello8, line);
    }
}
