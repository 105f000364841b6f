//! Random play at the console, and the check that a machine's display agrees with
//! its game. The property tests and the soak share them.

mod evening;

use boardbox_rules::{AnyPosition, Position, Side, move_name};

use crate::console::{Line, Mode, State, Waiting};
use crate::{Error, Script, Simulation};
pub use evening::Evening;

/// More lines than any game needs.
const MOST_TRIES: usize = 2000;

/// Runs one step, and returns what the machine printed meanwhile.
pub fn perform(simulation: &mut Simulation, step: &str) -> Result<String, Error> {
    simulation.bench().serial.take_transcript();
    Script::parse(step)?.run_strictly(simulation)?;
    Ok(simulation.bench().serial.take_transcript())
}

/// Asks the machine for its state.
pub fn state(simulation: &mut Simulation) -> Result<State, Error> {
    let reply = perform(simulation, "send state")?;
    State::last_in(&reply).ok_or_else(|| Error(format!("`state` was answered with {reply:?}")))
}

fn board_of(state: &State) -> Result<AnyPosition, Error> {
    (state.board()).ok_or_else(|| Error(format!("{} is no position", state.position)))
}

/// A position as `cells` would give it.
pub fn rows_of(position: &AnyPosition) -> Vec<String> {
    let mark = |column, row| match position.at(column, row) {
        Some(Side::X) => 'x',
        Some(Side::O) => 'o',
        None => '.',
    };
    let game = position.game();
    let row = |row| {
        (0..game.columns())
            .map(|column| mark(column, row))
            .collect()
    };
    (0..game.rows()).map(row).collect()
}

/// Asks the console for the game, and fails unless the parts show the same.
pub fn check_display(simulation: &mut Simulation) -> Result<(), Error> {
    let game = rows_of(&board_of(&state(simulation)?)?);
    let shown = simulation.cells();
    if game == shown {
        return Ok(());
    }
    Err(Error(format!(
        "the game is {}, but the parts show {}",
        game.join("/"),
        shown.join("/")
    )))
}

/// A legal move in this state, chosen at random.
pub fn random_move(state: &State, random: &mut fastrand::Rng) -> Result<String, Error> {
    let legal: Vec<_> = board_of(state)?.legal_moves().collect();
    let chosen = random
        .choice(legal)
        .ok_or_else(|| Error("no move is legal".into()))?;
    Ok(move_name(state.game, chosen).to_string())
}

/// Plays one whole game with random moves, at a level up to `medium`, in a random mode.
pub fn play_game(simulation: &mut Simulation, random: &mut fastrand::Rng) -> Result<(), Error> {
    let games = simulation.circuit().games;
    let game = games[random.usize(..games.len())];
    if games.len() > 1 {
        perform(simulation, "send new two")?;
        perform(simulation, &format!("send game {game}"))?;
    }
    perform(simulation, &format!("send level {}", random.u8(1..=6)))?;
    let mode = Mode::ALL[random.usize(..Mode::ALL.len())];
    let mut line = format!("new {}", mode.word());
    for _ in 0..MOST_TRIES {
        let reply = perform(simulation, &format!("send {line}"))?;
        if Line::all_in(&reply).any(|line| matches!(line, Line::Result(_))) {
            return check_display(simulation);
        }
        let state = state(simulation)?;
        line = match state.waiting {
            Waiting::Home => "home".into(),
            Waiting::Rack => "ok".into(),
            // Now and then a move that may well be refused.
            Waiting::Move if random.u8(..8) == 0 => {
                check_display(simulation)?;
                random.u8(1..=9).to_string()
            }
            Waiting::Move => random_move(&state, random)?,
            _ => return Err(Error(format!("the game is held up: {state:?}"))),
        };
    }
    Err(Error(format!("a game of {game} does not end")))
}
