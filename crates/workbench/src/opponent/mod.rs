//! The page's side of a tournament. The page runs the visitor's code, and the referee here says when.

mod judge;

use boardbox_players::Strength;
use boardbox_rules::{Game, Side};
use boardbox_tournament::{Entry, Failure, Language, Plan, Question, Standing, Step, Tournament};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::game::read_record;
use crate::link::one_of;

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "lowercase", deny_unknown_fields)]
pub enum Request {
    /// Which language a file with this name is in.
    Identify {
        name: String,
    },
    /// Adds an entry to the next tournament. Together, their names would be too long for a message.
    Enter {
        name: String,
    },
    Begin {
        game: String,
        /// A level. Without it, all play all.
        against: Option<String>,
        games: u32,
        seed: u32,
    },
    /// Asks for the next step, after answering the last one if that was a question.
    Next {
        answer: Option<Answer>,
    },
    Table,
    Judge {
        game: String,
        position: String,
        side: String,
    },
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Answer {
    Move(String),
    Error(String),
    Clock(String),
}

#[derive(Default)]
pub struct Desk {
    entered: Vec<Entry>,
    tournament: Option<Tournament>,
}

impl Desk {
    pub fn answer(&mut self, request: Request) -> Result<Value, String> {
        let game_named = |name: &str| one_of("game", name, &Game::ALL, Game::name);
        match request {
            Request::Identify { name } => {
                Ok(json!({ "type": "language", "language": Language::of_file(&name)?.name() }))
            }
            Request::Enter { name } => {
                self.entered.push(Entry { name, level: None });
                Ok(json!({ "type": "entered" }))
            }
            Request::Begin {
                game,
                against,
                games,
                seed,
            } => {
                let plan = Plan {
                    entries: std::mem::take(&mut self.entered),
                    game: game_named(&game)?,
                    against: against.map(level_named).transpose()?,
                    games,
                    seed,
                };
                Ok(table(self.tournament.insert(Tournament::new(plan)?)))
            }
            Request::Next { answer } => Ok(next(self.tournament()?, answer)),
            Request::Table => Ok(table(self.tournament()?)),
            Request::Judge {
                game,
                position,
                side,
            } => {
                let side = one_of("side", &side, &[Side::X, Side::O], letter)?;
                let record = read_record(game_named(&game)?, &position)?;
                Ok(judge::judge(&record, side))
            }
        }
    }

    fn tournament(&mut self) -> Result<&mut Tournament, String> {
        let tournament = self.tournament.as_mut();
        tournament.ok_or_else(|| "no tournament has begun".into())
    }
}

fn level_named(name: String) -> Result<Entry, String> {
    let level = Some(name.parse::<Strength>().map_err(|it| it.to_string())?);
    Ok(Entry { name, level })
}

fn letter(side: Side) -> &'static str {
    if side == Side::X { "x" } else { "o" }
}

fn next(tournament: &mut Tournament, answer: Option<Answer>) -> Value {
    let forfeit = answer.and_then(|answer| match answer {
        Answer::Move(text) => tournament.answer(Ok(&text)),
        Answer::Error(cause) => tournament.answer(Err(Failure::Error(cause))),
        Answer::Clock(limit) => tournament.answer(Err(Failure::Clock(limit))),
    });
    let mut step = match tournament.step() {
        Step::Load(entry) => json!({ "type": "load", "entry": entry }),
        Step::Move(asked) => json!({
            "type": "move",
            "entry": asked.entry,
            "question": Question::new(&asked.position, asked.seed),
        }),
        Step::Played(played) => json!({
            "type": "played",
            "playing": played.entries,
            "needed": tournament.needed(),
            "position": played.transcript,
            "has_won": played.has_won,
            "progress": tournament.progress(),
        }),
        Step::Done => json!({ "type": "done" }),
    };
    step["forfeit"] = forfeit.into();
    step
}

fn table(tournament: &Tournament) -> Value {
    let table = tournament.table();
    let row = |standing: Standing| {
        let score = standing.score;
        json!({
            "place": standing.place,
            "name": table.names()[standing.entry],
            "games": score.games(),
            "wins": score.wins,
            "draws": score.draws,
            "losses": score.losses,
            "forfeits": score.forfeits,
            "points": score.points(),
            "has_half": score.has_half(),
            "reason": table.reason(standing.entry),
        })
    };
    let rows: Value = table.standings().into_iter().map(row).collect();
    json!({ "type": "table", "rows": rows, "csv": table.csv() })
}
