//! `boardbox review`: the mistakes of each game.

use std::{
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
};

use boardbox_records::{Entry, Reader, Transcript};
use boardbox_review::{Mistake, Report, Review, USUAL_EMPTIES};
use boardbox_rules::{Game, Outcome, Position, Side, move_name};
use clap::value_parser;
use serde_json::{Value, json};

use crate::solving::{SolverArgs, StatusLine};
use crate::{arguments, positions};

const MARKS: &str = "\
A score is for the side that moved, with best play after it. ?? marks a move that turned a win or a
draw into a loss, ? one that turned a win into a draw, and ?! one that kept the result but gave much
away. A score that starts with \"about\" is an estimate.";

#[derive(clap::Args)]
#[command(after_help = format!("{}\n\n{MARKS}", positions::HELP))]
pub(crate) struct Args {
    #[arg(value_parser = arguments::game(), ignore_case = true)]
    game: Game,
    /// Games, one a line or as GGF or PGN [default: standard input]
    file: Option<PathBuf>,
    /// Print a JSON object for each game
    #[arg(long)]
    json: bool,
    /// Solve 8x8 Othello from so many empty squares on, and estimate the moves before
    #[arg(long, value_name = "N", default_value_t = USUAL_EMPTIES)]
    #[arg(value_parser = value_parser!(u8).range(..=36))]
    empties: u8,
    #[command(flatten)]
    solver: SolverArgs,
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let (file, mut solver) = (args.file.as_deref(), args.solver.solver());
    let reader = Reader::open(args.game, file)?.joining_numbered_lines();
    positions::print_each(reader, file, |entry| {
        let Some(game) = entry.so_far() else {
            return Ok(None);
        };
        if let Some(note) = entry.unfinished() {
            writeln!(io::stderr(), "note: line {}: {note}", entry.line)?;
        }
        let mut review = Review::new(game.first_position(), game.moves(), args.empties);
        let mut status = StatusLine::new(args.game);
        while !review.is_done() {
            review.advance(&mut solver, |progress| status.update(progress));
        }
        Ok(Some(match args.json {
            true => as_json(entry, game, &review.report()).to_string(),
            false => as_text(game, &review.report()),
        }))
    })
}

fn letter(side: Side) -> &'static str {
    if side == Side::X { "X" } else { "O" }
}

fn as_text(game: &Transcript, report: &Report) -> String {
    let result = match report.end.outcome() {
        Some(Outcome::Win(side)) => format!("{} wins", letter(side)),
        Some(Outcome::Draw) => "a draw".into(),
        None => "unfinished".into(),
    };
    let mut lines = vec![format!("{game}: {result}")];
    for (index, judged) in report.moves.iter().flatten().enumerate() {
        let (mistake, side) = (report.mistake(index), letter(judged.side()));
        let played = move_name(report.end.game(), judged.played);
        let played = format!("{played} {}", mistake.map_or("", Mistake::mark));
        let (number, score) = (index + 1, judged.in_words(judged.score));
        let better = mistake.map_or(String::new(), |mistake| {
            let best = judged.describe(judged.best, judged.best_score);
            format!("{}: {best}", mistake.name())
        });
        let line = format!("{number:>4}. {side} {played:<6} {score:<13} {better}");
        lines.push(line.trim_end().into());
    }
    let estimates = report.moves.iter().flatten().filter(|it| !it.exact).count();
    if estimates > 0 {
        lines.push(format!(
            "Up to move {estimates} the scores are estimates: an exact one is out of reach."
        ));
    }
    lines.extend(report.verdict(|side| letter(side).into()));
    lines.join("\n") + "\n"
}

fn as_json(entry: &Entry, game: &Transcript, report: &Report) -> Value {
    let name = |mv| move_name(report.end.game(), mv).to_string();
    let moves = (report.moves.iter().flatten().enumerate()).map(|(index, judged)| {
        json!({
            "move": name(judged.played),
            "side": letter(judged.side()).to_lowercase(),
            "score": judged.score,
            "best": name(judged.best),
            "best_score": judged.best_score,
            "exact": judged.exact,
            "mistake": report.mistake(index).map(Mistake::name),
        })
    });
    let result = report.end.outcome().map(|outcome| match outcome {
        Outcome::Win(side) => letter(side).to_lowercase(),
        Outcome::Draw => "draw".into(),
    });
    json!({
        "line": entry.line,
        "position": game.to_string(),
        "result": result,
        "moves": moves.collect::<Value>(),
        "lost_at": report.losing_move().map(|index| index + 1),
        "error": entry.damage().map(|damage| &damage.cause),
    })
}
