//! What holds for every player, checked on positions from random games.

use boardbox_players::{
    Board, Decision, Esp32c3Player, Level, MegaConnect4Player, MegaOthelloPlayer, NoDecision,
    Player, Strength, TicTacToePlayer, UnoConnect4Player, decide,
};
use boardbox_rules::{AnyPosition, Game, Move, Outcome, Position, Side, parse_position};

/// An unfinished game of random moves with `room` cells left.
fn random_position<P: Position>(game: Game, room: u8, seed: u64) -> P {
    let mut state = seed;
    let mut position = P::start(game);
    while position.outcome().is_some() || room_in(&position) > room {
        if position.outcome().is_some() {
            position = P::start(game);
        }
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1);
        let moves: Vec<Move> = position.legal_moves().collect();
        position
            .play(moves[(state >> 33) as usize % moves.len()])
            .unwrap();
    }
    position
}

fn room_in(position: &impl Position) -> u8 {
    let game = position.game();
    game.rows() * game.columns() - position.count(Side::X) - position.count(Side::O)
}

fn after(mut position: AnyPosition, mv: Move) -> AnyPosition {
    position.play(mv).unwrap();
    position
}

/// The textbook recursive alpha-beta, on the rules alone.
fn true_score(position: AnyPosition, mut alpha: i16, beta: i16) -> i16 {
    let mover = position.side_to_move();
    let count = |side| i16::from(position.count(side));
    match position.outcome() {
        Some(Outcome::Draw) => return 0,
        Some(_) if position.game().is_othello() => {
            let lead = count(mover) - count(mover.other());
            return lead + lead.signum() * i16::from(room_in(&position));
        }
        Some(Outcome::Win(winner)) => return count(winner) - 22,
        None => {}
    }
    for mv in position.legal_moves() {
        if alpha < beta {
            alpha = alpha.max(-true_score(after(position, mv), -beta, -alpha));
        }
    }
    alpha
}

/// Checks whatever a decision claims to have proved. Returns whether it was exact.
fn check_claims(position: AnyPosition, decision: Decision) -> bool {
    let best = true_score(position, -99, 99);
    let played = -true_score(after(position, decision.mv), -99, 99);
    if decision.exact {
        assert_eq!((decision.score, played), (best, best), "{position:?}");
    } else if decision.score.abs() >= 1000 {
        assert_eq!(decision.score.signum(), played.signum(), "{position:?}");
        assert_eq!(best.signum(), played.signum(), "{position:?}");
    }
    decision.exact
}

#[test]
fn endgames_are_read_out_exactly() {
    for (game, room) in [
        (Game::Connect4, 11),
        (Game::Othello6, 8),
        (Game::Othello8, 7),
    ] {
        for board in Board::ALL.into_iter().filter(|board| board.plays(game)) {
            for seed in 0..150 {
                let position = random_position(game, 1 + seed % room, seed.into());
                let decision = decide(board, &position, Level::Best, seed.into()).unwrap();
                let exact = check_claims(position, decision);
                // An only move is played without waiting for the proof.
                assert!(exact || decision.nodes < 1500, "{board} {position:?}");
            }
        }
    }
}

#[test]
fn a_search_that_runs_out_of_nodes_claims_only_what_is_true() {
    for (game, room) in [(Game::Connect4, 15), (Game::Othello6, 10)] {
        for seed in 0..40 {
            let position = random_position(game, room - seed % 4, seed.into());
            for board in [Board::smallest_for(game), Board::Esp32c3] {
                for level in [Level::Medium, Level::Hard, Level::Best] {
                    check_claims(position, decide(board, &position, level, 1).unwrap());
                }
            }
        }
    }
}

fn check_slicing<P: Player + Default>(game: Game) {
    let finish = |player: &mut P, slice| loop {
        let before = player.nodes();
        let decision = player.step(slice);
        assert!(player.nodes() - before <= u32::from(slice) + 32);
        if let Some(decision) = decision {
            assert_eq!(decision.nodes, player.nodes());
            break decision;
        }
    };
    let start = P::Position::start(game);
    let mut used = P::default();
    let quarters = [1, 2, 3, 4].map(|quarters| room_in(&start) * quarters / 4);
    // Both sides get to move.
    for (seed, room) in (0u8..).zip(quarters.into_iter().chain([room_in(&start) - 5])) {
        let position = random_position(game, room, seed.into());
        for level in Strength::all() {
            let mut fresh = P::default();
            fresh.start_at(&position, level, seed.into());
            let expected = finish(&mut fresh, u16::MAX);
            assert_eq!(position.check(expected.mv), Ok(()));
            for slice in [1, 37] {
                used.start(&start, Level::Best, 99);
                used.step(50);
                used.start_at(&position, level, seed.into());
                assert_eq!(finish(&mut used, slice), expected, "{game} {level}");
            }
        }
    }
}

#[test]
fn neither_slices_nor_earlier_searches_change_a_decision() {
    check_slicing::<TicTacToePlayer>(Game::TicTacToe);
    check_slicing::<UnoConnect4Player>(Game::Connect4);
    check_slicing::<MegaConnect4Player>(Game::Connect4);
    check_slicing::<MegaOthelloPlayer>(Game::Othello6);
    check_slicing::<MegaOthelloPlayer>(Game::Othello8);
    Game::ALL
        .into_iter()
        .for_each(check_slicing::<Esp32c3Player>);
}

#[test]
fn equally_good_moves_vary_with_the_seed() {
    for (game, moves, equals) in [(Game::Connect4, "334455", 2), (Game::Othello6, "-", 4)] {
        let position = parse_position(game, moves.as_bytes()).unwrap();
        for level in [Level::Medium, Level::Hard, Level::Best] {
            let choose = |seed| decide(Board::smallest_for(game), &position, level, seed);
            let chosen: std::collections::HashSet<Move> =
                (0..24).map(|seed| choose(seed).unwrap().mv).collect();
            assert_eq!(chosen.len(), equals, "{game} {level}");
        }
    }
}

#[test]
fn there_is_no_decision_in_a_finished_game_or_on_the_wrong_board() {
    let won = parse_position(Game::Connect4, b"1212121").unwrap();
    assert_eq!(
        decide(Board::Uno, &won, Level::Best, 1),
        Err(NoDecision::GameOver)
    );
    let start = AnyPosition::start(Game::Othello8);
    let error = decide(Board::Uno, &start, Level::Best, 1).unwrap_err();
    assert_eq!(error.to_string(), "no machine plays othello8 on the uno");
}

#[test]
fn each_player_fits_its_chip() {
    assert!(size_of::<UnoConnect4Player>() <= 680);
    assert!(size_of::<MegaOthelloPlayer>() <= 3550);
    assert!(size_of::<Esp32c3Player>() <= 150_000);
}
