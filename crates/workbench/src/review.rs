//! The review of one game, a slice at a time.

use boardbox_records::{Entry, Reader, Transcript};
use boardbox_review::{Judged, Mistake, Review, USUAL_EMPTIES};
use boardbox_rules::{AnyPosition, Game, Move, Position, Side, move_name};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::game::describe_board;
use crate::link::one_of;
use crate::verdicts::{Verdicts, verdict, within};

const SLICE_NODES: u64 = 500_000;

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "lowercase")]
pub enum Request {
    /// Reads `text`, and starts on its game with this index.
    Read {
        game: String,
        text: String,
        index: usize,
    },
    /// Works on a little. `names` are those of the sides.
    Scores { names: [String; 2] },
    /// Works on the verdicts for the position before a move.
    Verdicts { index: usize },
}

#[derive(Default)]
pub struct Reviewer {
    review: Option<Review>,
    /// The review shares its solver, and so its table.
    verdicts: Verdicts,
}

impl Reviewer {
    pub fn answer(&mut self, request: Request) -> Result<Value, String> {
        let review = self.review.as_mut().ok_or("no game has been read");
        match request {
            Request::Read { game, text, index } => {
                self.read(one_of("game", &game, &Game::ALL, Game::name)?, &text, index)
            }
            Request::Scores { names } => {
                let review = review?;
                review.advance(&mut self.verdicts.solver, within(SLICE_NODES));
                Ok(describe_scores(review, &names))
            }
            Request::Verdicts { index } => {
                let judged = review?.report().moves.get(index).copied().flatten();
                (self.verdicts).work_on_position(judged.ok_or("that move has no score")?.before)
            }
        }
    }

    fn read(&mut self, game: Game, text: &str, index: usize) -> Result<Value, String> {
        let games = games_in(game, text);
        let entry = games.get(index).ok_or(match games.len() {
            0 => "the text holds no game".into(),
            count => format!("the text holds {count} games, and no more"),
        })?;
        let so_far = entry.so_far();
        let start =
            |game: &Transcript| Review::new(game.first_position(), game.moves(), USUAL_EMPTIES);
        self.review = so_far.map(|game| start(game).quick_answers_first());

        let on_line = |message: String| format!("Line {}: {message}.", entry.line);
        let notes = entry.notes.iter().cloned().chain(entry.unfinished());
        let is_whole = |entry: &Entry| entry.damage().is_none();
        let fits = |&other: &Game| {
            !is_whole(entry) && games_in(other, text).get(index).is_some_and(is_whole)
        };
        Ok(json!({
            "type": "record",
            "games": games.len(),
            "steps": so_far.map(describe_steps).unwrap_or_default(),
            "damage": entry.damage().map(|damage| on_line(damage.to_string())),
            "notes": notes.map(on_line).collect::<Value>(),
            "fits": Game::ALL.into_iter().find(fits).map(Game::name),
        }))
    }
}

fn games_in(game: Game, text: &str) -> Vec<Entry> {
    let mut reader = Reader::of_text(game, text).joining_numbered_lines();
    let entries = std::iter::from_fn(|| reader.next_entry().expect("a text can be read"));
    entries.filter(|entry| entry.transcript.is_some()).collect()
}

/// The position before each move, and then the last.
fn describe_steps(transcript: &Transcript) -> Vec<Value> {
    let (mut position, moves) = (transcript.first_position(), transcript.moves());
    let game = position.game();
    // A machine has to play its way to a position, so it cannot go on from a board that was set up.
    let mut link = (position == AnyPosition::start(game)).then(String::new);
    let mut steps = Vec::new();
    for (index, played) in moves.iter().copied().map(Some).chain([None]).enumerate() {
        if played != Some(Move::PASS) {
            let name = played.map(|played| move_name(game, played).to_string());
            let board = describe_board(&position, &moves[..index]);
            steps.push(json!({ "board": board, "position": link, "move": name }));
            link = link.zip(name).map(|(earlier, name)| earlier + &name);
        }
        if let Some(played) = played {
            position.play(played).expect("the moves were checked");
        }
    }
    steps
}

fn describe_scores(review: &Review, names: &[String; 2]) -> Value {
    let report = review.report();
    let describe = |index: usize, judged: &Judged| {
        let mistake = report.mistake(index);
        json!({
            "lead": if judged.side() == Side::X { judged.score } else { -judged.score },
            "exact": judged.exact,
            "played": verdict(judged.score, &judged.in_words(judged.score)),
            "best": move_name(report.end.game(), judged.best).to_string(),
            "best_verdict": verdict(judged.best_score, &judged.in_words(judged.best_score)),
            "comparison": judged.comparison(),
            "mistake": mistake.map(Mistake::name),
            "mark": mistake.map(Mistake::mark),
        })
    };
    let moves = (report.moves.iter().enumerate())
        .map(|(index, judged)| judged.as_ref().map(|judged| describe(index, judged)));
    json!({
        "type": "scores",
        "moves": moves.collect::<Value>(),
        "lost_at": report.losing_move(),
        "verdict": report.verdict(|side| names[side as usize].clone()),
        "done": review.is_done(),
    })
}
