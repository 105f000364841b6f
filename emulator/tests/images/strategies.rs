//! Lines of the proved strategies, replayed on the images.

use boardbox_players::{Board, FIXED_SEED, Level, decide};
use boardbox_rules::{AnyPosition, Game, Move, Outcome, Position, Side, move_name, parse_position};
use boardbox_sim::Simulation;
use libtest_mimic::{Failed, Trial};

use crate::Subject;
use crate::best::{ask, compare};

const LINES_ON_AVR: u16 = 4;

/// Whether the side that the machine plays has got what it is sure of.
type Goal = fn(Outcome, Side) -> bool;

const WON: Goal = |outcome, side| outcome == Outcome::Win(side);
const NOT_LOST: Goal = |outcome, side| outcome != Outcome::Win(side.other());
const ANY: Goal = |_, _| true;

pub fn trials(subject: Subject) -> Vec<Trial> {
    let mut trials = Vec::new();
    for (game, side) in [(Game::Connect4, Side::X), (Game::Othello6, Side::O)] {
        if !subject.circuit.games.contains(&game) {
            continue;
        }
        trials.push(
            subject.trial(&format!("strategy::{game}::lines"), move |image| {
                compare(
                    subject,
                    image,
                    game,
                    Level::Best,
                    sample(subject, game, side, "", WON)?,
                )
            }),
        );
        if subject.is_avr() {
            trials.push(
                subject.trial(&format!("strategy::{game}::game"), move |image| {
                    lose_to(image, game, side)
                }),
            );
        }
    }
    if subject.circuit.games.contains(&Game::Connect4) && subject.build.player() != Board::Uno {
        trials.extend(second_players_trials(subject));
    }
    trials
}

/// After column 4 nothing is sure, but the moves must be the PC's and come in time.
fn second_players_trials(subject: Subject) -> impl Iterator<Item = Trial> {
    let openings = [("1", WON), ("3", NOT_LOST), ("4", ANY), ("6", WON)];
    openings.into_iter().map(move |(opening, goal)| {
        subject.trial(
            &format!("strategy::connect4::after-{opening}"),
            move |image| {
                let lines = sample(subject, Game::Connect4, Side::O, opening, goal)?;
                compare(subject, image, Game::Connect4, Level::Best, lines)
            },
        )
    })
}

/// A stubborn opponent, whose games differ with the seed.
fn reply(position: &AnyPosition, seed: u16) -> Result<Move, Failed> {
    let level = if position.count(Side::O) < 3 {
        Level::Easy
    } else {
        Level::Hard
    };
    let seed = seed
        .wrapping_mul(7919)
        .wrapping_add(position.count(Side::O).into());
    Ok(decide(Board::Esp32c3, position, level, seed)?.mv)
}

fn position_after(game: Game, transcript: &str) -> Result<AnyPosition, Failed> {
    Ok(match transcript.as_bytes() {
        [] => AnyPosition::start(game),
        moves => parse_position(game, moves)?,
    })
}

/// The positions in which the machine is to move.
fn sample(
    subject: Subject,
    game: Game,
    side: Side,
    opening: &str,
    goal: Goal,
) -> Result<Vec<String>, Failed> {
    let mut transcripts = Vec::new();
    for seed in 1..=if subject.is_avr() { LINES_ON_AVR } else { 1 } {
        let (mut position, mut transcript) = (position_after(game, opening)?, opening.to_owned());
        while position.outcome().is_none() {
            let mv = if position.must_pass() {
                Move::PASS
            } else if position.side_to_move() == side {
                transcripts.push(
                    if transcript.is_empty() {
                        "-"
                    } else {
                        &transcript
                    }
                    .into(),
                );
                let decision = decide(subject.build.player(), &position, Level::Best, FIXED_SEED)?;
                // A long search takes the other emulators too long, so their line ends with the first.
                let is_long = decision.depth > 0 && (decision.score >= 1000 || !opening.is_empty());
                if !subject.is_avr() && is_long {
                    return Ok(transcripts);
                }
                decision.mv
            } else {
                reply(&position, seed)?
            };
            position.play(mv)?;
            if mv != Move::PASS {
                transcript += &move_name(game, mv).to_string();
            }
        }
        if !position
            .outcome()
            .is_some_and(|outcome| goal(outcome, side))
        {
            return Err(format!("the machine has fallen short in {transcript}").into());
        }
    }
    Ok(transcripts)
}

/// Plays a whole game against the machine, as a person at the console would.
fn lose_to(image: &mut Simulation, game: Game, side: Side) -> Result<(), Failed> {
    let opening = match game {
        Game::Connect4 => ["level best", "new second", "home"],
        _ => ["level best", "game othello6", "new first"],
    };
    for line in opening {
        ask(image, line)?;
    }
    loop {
        let serial = image.serial();
        let moves = serial.lines().filter_map(|line| line.strip_prefix("move "));
        let transcript: String = moves.map(|side_and_move| &side_and_move[2..]).collect();
        let position = position_after(game, &transcript)?;
        match position.outcome() {
            Some(outcome) if outcome == Outcome::Win(side) => return Ok(()),
            Some(_) => return Err(format!("the machine has not won {transcript}").into()),
            None if position.side_to_move() == side => {
                return Err(format!("no move after {transcript}").into());
            }
            None => {}
        }
        let answer = ask(image, &move_name(game, reply(&position, 0)?).to_string())?;
        if !answer.contains("move ") {
            return Err(format!("after {transcript}, the machine says: {answer}").into());
        }
    }
}
