//! What a link or a kept game asks for, and the console lines that bring a machine there.

use boardbox_players::Strength;
use boardbox_rules::{Game, Position, Side};
use boardbox_sim::circuit::Circuit;
use boardbox_sim::console::{Mode, State};
use serde::Deserialize;

use crate::game::{names_of_moves, read_record};
use crate::kept::Kept;

/// Where the automatic level starts unless a link says.
const GENTLE_LEVEL: &str = "3";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Link {
    pub machine: String,
    pub board: Option<String>,
    pub seed: Option<u32>,
    /// The seed if nobody has chosen one.
    pub random: Option<u32>,
    pub kept: Option<Kept>,
    /// Whether to run the image that was last checked, in place of the PC build.
    #[serde(default)]
    pub image: bool,
    game: Option<String>,
    level: Option<String>,
    from: Option<String>,
    mode: Option<String>,
    position: Option<String>,
    /// The moved wires, and the moved pin settings.
    pub wires: Option<String>,
    pub pins: Option<String>,
    /// Optional parts to add and switch on, such as `sensor.buttons`.
    fit: Option<String>,
}

impl Link {
    pub fn sets_up_a_game(&self) -> bool {
        let fields = [
            &self.game,
            &self.level,
            &self.mode,
            &self.position,
            &self.fit,
        ];
        self.seed.is_some() || self.rewires() || fields.iter().any(|field| field.is_some())
    }

    pub fn rewires(&self) -> bool {
        self.wires.is_some() || self.pins.is_some()
    }

    pub fn optional_parts(&self) -> impl Iterator<Item = &str> {
        self.fit.iter().flat_map(|fit| fit.split_terminator('.'))
    }

    /// What to type on the machine, whose state out of the box is `fresh`.
    ///
    /// Each `new` changes the computer's choices, so those after the seed must stay as they are.
    pub fn console_lines(
        &self,
        circuit: &Circuit,
        fresh: &State,
        seed: u32,
    ) -> Result<Vec<String>, String> {
        let mut lines = Vec::new();
        // A link means the same whatever the visitor has played before.
        let was_used = self.kept.is_some();
        if was_used {
            lines.push("new two".into());
            lines.extend((circuit.games.len() > 1).then(|| format!("game {}", fresh.game)));
            lines.push(format!("level {}", fresh.level));
        }
        lines.push(format!("set seed {seed}"));
        lines.extend(self.optional_parts().map(|part| format!("set {part} on")));
        lines.extend(self.level_lines()?);
        let game = game_of(circuit, self.game.as_deref().unwrap_or(fresh.game.name()))?;
        if game != fresh.game {
            lines.push(format!("game {game}"));
        }
        let mode = self.mode.as_deref().map(mode_named).transpose()?;
        let record = read_record(game, self.position.as_deref().unwrap_or("-"))?;
        if record.moves().is_empty() {
            let usual = was_used.then(|| format!("mode {}", fresh.mode.word()));
            lines.extend(mode.map(|mode| format!("new {}", mode.word())).or(usual));
            return Ok(lines);
        }
        lines.push("new two".into());
        lines.extend(names_of_moves(&record));
        // In a puzzle, whoever follows the link has the move.
        let mode = mode.unwrap_or(match record.position().side_to_move() {
            Side::X => Mode::PersonFirst,
            Side::O => Mode::ComputerFirst,
        });
        if mode != Mode::TwoPlayers && record.position().outcome().is_none() {
            lines.push(format!("mode {}", mode.word()));
        }
        Ok(lines)
    }

    fn level_lines(&self) -> Result<Vec<String>, String> {
        let line = |name: &str| match name.parse::<Strength>() {
            Ok(level) => Ok(format!("level {level}")),
            Err(cause) => Err(format!("`{name}` is not a level; {cause}, or auto")),
        };
        Ok(match self.level.as_deref() {
            None => Vec::new(),
            Some(name) if name.eq_ignore_ascii_case("auto") => {
                let from = self.from.as_deref().unwrap_or(GENTLE_LEVEL);
                vec![line(from)?, "level auto".into()]
            }
            Some(name) => vec![line(name)?],
        })
    }
}

pub fn game_of(circuit: &Circuit, name: &str) -> Result<Game, String> {
    one_of("game of this machine", name, circuit.games, Game::name)
}

pub fn mode_named(name: &str) -> Result<Mode, String> {
    one_of("mode", name, Mode::ALL, Mode::word)
}

pub fn one_of<T: Copy>(
    what: &str,
    wanted: &str,
    choices: &[T],
    name: impl Fn(T) -> &'static str,
) -> Result<T, String> {
    let choices = choices.iter().copied();
    let found = (choices.clone()).find(|&choice| name(choice).eq_ignore_ascii_case(wanted));
    found.ok_or_else(|| {
        let names: Vec<_> = choices.map(name).collect();
        format!("`{wanted}` is not a {what}; choose {}", names.join(", "))
    })
}
