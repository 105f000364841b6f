use boardbox_rules::{Side, parse_position};

use super::*;
use crate::games::{central_move, empties, othello_move};

fn all_claims() -> impl Iterator<Item = Claim> {
    [Game::Connect4, Game::Othello6]
        .into_iter()
        .flat_map(Claim::all_for)
}

fn game_of(claim: &Claim) -> Game {
    claim.openings[0].position.game()
}

/// Why the machine is not sure of that much after these moves.
fn refutation(game: Game, side: Side, aim: Aim, transcript: &str) -> String {
    let opening = Line {
        position: parse_position(game, transcript.as_bytes()).unwrap(),
        transcript: transcript.into(),
    };
    let is_wanted = |claim: &Claim| (claim.side, claim.aim) == (side, aim);
    let mut claim = Claim::all_for(game).into_iter().find(is_wanted).unwrap();
    claim.openings = vec![opening];
    prove(&claim, 1, ALL_LINES).err().unwrap().to_string()
}

/// Positions from games of middling quality in which the finisher gets the claim's aim, and no more.
fn finished_lines(claim: &Claim, most_empties: u8) -> impl Iterator<Item = Line> {
    let (game, mut rng) = (game_of(claim), Rng::with_seed(1));
    let mut play = move || {
        let mut line = Line::start(game);
        while !line.is_over() {
            if empties(&line.position) <= most_empties
                && claim.is_machines_turn(&line)
                && covers(&line.position)
                && matches!(Source::of(&line.position, claim.aim), Source::Finisher(_, aim) if aim == claim.aim)
            {
                return Some(line);
            }
            line = line.then(match game {
                Game::Connect4 => central_move(&line.position, &mut rng)?,
                _ => othello_move(&line.position, 0.6, &mut rng),
            });
        }
        None
    };
    (0..).filter_map(move |_| play())
}

#[test]
fn a_sample_of_each_claims_lines_holds() {
    for claim in all_claims() {
        let proof = prove(&claim, 1, 1000).unwrap();
        // The proof of the draws is the smallest.
        let least = if claim.aim == Aim::Draw { 900 } else { 1000 };
        assert!(
            proof.walked > least && proof.cuts > least,
            "{claim}: {proof}"
        );
    }
}

#[test]
fn a_line_outside_the_book_is_not_proved() {
    // The machine's first move in each is one that falls short.
    for (game, side, aim, transcript) in [
        (Game::Connect4, Side::X, Aim::Win, "11"),
        (Game::Connect4, Side::O, Aim::Win, "117"),
        (Game::Connect4, Side::O, Aim::Draw, "314"),
        (Game::Othello6, Side::O, Aim::Win, "c2d2e3"),
    ] {
        let error = refutation(game, side, aim, transcript);
        assert!(error.contains("has no move in its book"), "{error}");
    }
}

#[test]
fn a_lost_game_is_not_proved() {
    assert_eq!(
        refutation(Game::Connect4, Side::X, Aim::Win, "12121232"),
        "connect4 12121232: the machine has not won"
    );
    assert_eq!(
        refutation(Game::Connect4, Side::O, Aim::Draw, "1212121"),
        "connect4 1212121: the machine has lost"
    );
}

#[test]
fn the_solver_agrees_with_the_finisher() {
    let mut oracle = Oracle::new();
    for claim in all_claims() {
        let most_empties = if game_of(&claim).is_othello() { 15 } else { 32 };
        for line in finished_lines(&claim, most_empties).take(1000) {
            let mv = finishing_move(&line.position, claim.aim).unwrap();
            assert!(oracle.reaches(&line.position, mv, claim.aim), "{line}");
        }
    }
}

#[test]
fn the_finisher_never_loses_what_it_has_found() {
    let mut rng = Rng::with_seed(1);
    for claim in all_claims() {
        for line in finished_lines(&claim, 42).take(60) {
            play_on(&claim, line, &mut rng).unwrap();
        }
    }
}

#[test]
fn with_no_cut_every_line_on_from_a_cut_meets_the_claim() {
    for claim in all_claims() {
        let most_empties = if game_of(&claim).is_othello() { 9 } else { 18 };
        let mut lines: Vec<_> = finished_lines(&claim, most_empties).take(25).collect();
        let mut seen = HashSet::new();
        while let Some(line) = lines.pop() {
            if line.is_over() {
                claim.ensure_met(&line).unwrap();
            } else if seen.insert(line.position) {
                let (board, seed) = (claim.boards[0], seen.len() as u16);
                let mv = decide(board, &line.position, Level::Best, seed).unwrap().mv;
                lines.extend(machines_next_turns(&claim, line.then(mv)));
            }
        }
        assert!(seen.len() > 500, "{claim}: {}", seen.len());
    }
}
