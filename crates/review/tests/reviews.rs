//! Reviews of whole games, against the solver's scores for every move.

use std::ops::ControlFlow;

use boardbox_review::{Mistake, Report, Review, USUAL_EMPTIES, score_in_words};
use boardbox_rules::{
    AnyPosition,
    Game::{self, *},
    Move, Outcome, Position, Record, Side, parse_move,
};
use boardbox_solver::{Goal, Progress, Solver};

/// Perfect play on 6x6, with a pass before the last two moves.
const PERFECT_PLAY: &str = "c2b4c5d2e4e3d1c1b1d5d6f4b3b2f3f2e2b6a4c6a6a2b5a5e6e5a3a1f5f6xxe1f1";

fn go_on(_: Progress) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

fn record(game: Game, moves: &str) -> Record<AnyPosition> {
    let mut record = Record::new(game);
    for name in moves.as_bytes().chunks(1 + usize::from(game.is_othello())) {
        record.play(parse_move(game, name).unwrap()).unwrap();
    }
    record
}

fn random_game(game: Game, seed: u64) -> Record<AnyPosition> {
    let (mut record, mut random) = (
        Record::<AnyPosition>::new(game),
        fastrand::Rng::with_seed(seed),
    );
    while let Some(mv) = random.choice(record.position().legal_moves().collect::<Vec<_>>()) {
        record.play(mv).unwrap();
    }
    record
}

/// Of the moves after the first `skipped`.
fn review(record: &Record<AnyPosition>, skipped: usize, empties: u8) -> Review {
    let (earlier, moves) = record.moves().split_at(skipped);
    let mut start = AnyPosition::start(record.position().game());
    earlier.iter().for_each(|&mv| start.play(mv).unwrap());
    Review::new(start, moves, empties)
}

fn finish(mut review: Review) -> Report {
    let mut solver = Solver::new();
    while !review.is_done() {
        review.advance(&mut solver, go_on);
    }
    review.report()
}

fn verdict(game: Game, moves: &str) -> String {
    let report = finish(review(&record(game, moves), 0, USUAL_EMPTIES));
    report.verdict(|side| format!("{side:?}")).unwrap()
}

#[test]
fn every_score_and_best_move_is_the_solvers() {
    let mut solver = Solver::new();
    for (game, skipped, games) in [(TicTacToe, 0, 50), (Connect4, 0, 4), (Othello6, 16, 4)] {
        for seed in 0..games {
            let record = random_game(game, seed);
            let report = finish(review(&record, skipped, USUAL_EMPTIES));
            let choices = record.moves()[skipped..]
                .iter()
                .filter(|&&mv| mv != Move::PASS);
            assert_eq!(report.moves.len(), choices.count());
            let mut lost_at = None;
            for (index, judged) in report.moves.iter().map(|it| it.unwrap()).enumerate() {
                let scores = solver
                    .score_moves(&judged.before, Goal::Score, go_on)
                    .unwrap();
                assert!(judged.exact && scores.contains(&(judged.played, judged.score)));
                assert!(scores.contains(&(judged.best, judged.best_score)));
                assert!(scores.iter().all(|&(_, score)| score <= judged.best_score));
                let is_loser = report.end.outcome() == Some(Outcome::Win(judged.side().other()));
                lost_at = (is_loser && judged.best_score >= 0)
                    .then_some(index)
                    .or(lost_at);
            }
            assert_eq!(report.losing_move(), lost_at);
        }
    }
}

#[test]
fn the_verdict_names_the_move_that_decided() {
    for (game, moves, expected) in [
        (
            TicTacToe,
            "5213794",
            "O lost the game at move 2: cell 2 loses in 3, but cell 1 draws.",
        ),
        (
            TicTacToe,
            "52",
            "O went wrong at move 2: cell 2 loses in 3, but cell 1 draws.",
        ),
        (
            TicTacToe,
            "528",
            "X missed a win at move 3: cell 8 draws, but cell 1 wins in 3.",
        ),
        (TicTacToe, "519328746", "There was no win for either side."),
        (TicTacToe, "", "There are no moves to review."),
        (
            Connect4,
            "4141414",
            "O never had a move that would save the game.",
        ),
        (
            Connect4,
            "1",
            "X went wrong at move 1: column 1 loses in 20, but column 4 wins in 21.",
        ),
    ] {
        assert_eq!(verdict(game, moves), expected);
    }
}

#[test]
fn mistakes_are_marked_by_what_they_cost() {
    let report = finish(review(&record(TicTacToe, "528"), 0, USUAL_EMPTIES));
    let mistakes = [0, 1, 2].map(|index| report.mistake(index));
    assert_eq!(
        mistakes,
        [None, Some(Mistake::Blunder), Some(Mistake::MissedWin)]
    );
    let report = finish(review(&record(Connect4, "14246474"), 0, USUAL_EMPTIES));
    assert_eq!(report.mistake(6), Some(Mistake::Slip));

    let report = finish(review(&record(Othello6, PERFECT_PLAY), 14, USUAL_EMPTIES));
    assert!((0..18).all(|index| report.mistake(index).is_none()));
    assert_eq!(
        (report.loser(), report.losing_move()),
        (Some(Side::X), None)
    );
}

#[test]
fn a_score_counts_the_winners_moves() {
    for (game, moves, score, words) in [
        (Connect4, "445566", 18, "wins"),
        (Connect4, "4455", 18, "wins in 2"),
        (Connect4, "44556", -18, "loses in 1"),
        (TicTacToe, "1425", 5, "wins"),
        (TicTacToe, "1425", -4, "loses in 1"),
        (Othello6, "", -4, "-4"),
        (Othello8, "", 4, "+4"),
    ] {
        assert_eq!(score_in_words(record(game, moves).position(), score), words);
    }
}

#[test]
fn early_moves_on_8x8_are_estimates_that_say_so() {
    let report = finish(review(&random_game(Othello8, 1), 40, 14));
    let moves: Vec<_> = report.moves.iter().flatten().collect();
    assert!(
        moves
            .iter()
            .map(|it| it.exact)
            .eq((0..20).map(|index| index >= 6))
    );
    assert!(moves[0].comparison().contains("about") && !moves[6].comparison().contains("about"));
    // The last estimate rests on the exact score of the position that it led to.
    assert_eq!(moves[5].score, moves[6].best_score_for(moves[5].side()));
}

#[test]
fn a_review_in_slices_has_estimates_first_and_ends_the_same() {
    let record = random_game(Othello6, 2);
    let (mut sliced, mut solver) = (review(&record, 13, 0).quick_answers_first(), Solver::new());
    let (mut slices, mut had_estimate) = (0, false);
    while !sliced.is_done() {
        sliced.advance(&mut solver, |progress| match progress.nodes {
            ..20_000 => ControlFlow::Continue(()),
            _ => ControlFlow::Break(()),
        });
        had_estimate |= sliced.report().moves[0].is_some_and(|first| !first.exact);
        slices += 1;
    }
    let scores = |report: Report| -> Vec<_> {
        let moves = report.moves.iter().flatten();
        moves
            .map(|it| (it.score, it.best, it.best_score, it.exact))
            .collect()
    };
    assert!(had_estimate && slices > 30);
    assert_eq!(
        scores(sliced.report()),
        scores(finish(review(&record, 13, 0)))
    );
}
