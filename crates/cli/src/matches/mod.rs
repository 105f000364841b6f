//! `boardbox match`: a tournament between levels, people's opponents and other programs.

mod entries;
mod process;
mod report;
mod runner;

use std::collections::HashMap;
use std::collections::hash_map::Entry::{Occupied, Vacant};
use std::fs::{self, OpenOptions};
use std::path::{Path, PathBuf};
use std::{io, process::ExitCode, time::Duration};

use anyhow::{Context, ensure};
use boardbox_rules::Game;
use boardbox_sim::time::parse_duration;
use boardbox_tournament::{Failure, Language, MOST_GAMES, Plan, Step, Tournament};

use crate::arguments::{self, UsageError};
use entries::Entrant;
use report::Progress;
use runner::{Runner, Starter};

const HELP: &str = "\
An ENTRY is a level (1 to 10, easy, medium, hard or best), a .py or .js file that defines
choose(game), a folder of such files, or cmd:COMMAND. A command reads a position a line, and
answers with a line whose last word is its move, as `boardbox best` does.

Entries run with your own rights, and can do whatever you can. To run a stranger's code in a
sandbox, use Class in the page.";

#[derive(clap::Args)]
#[command(after_help = HELP)]
pub(crate) struct Args {
    #[arg(value_parser = arguments::game(), ignore_case = true)]
    game: Game,
    /// Who takes part
    #[arg(value_name = "ENTRY", required = true)]
    entries: Vec<PathBuf>,
    /// Each plays only this one [default: all play all]
    #[arg(long, value_name = "ENTRY")]
    against: Option<PathBuf>,
    /// Games for each pair, who open in turn
    #[arg(long, value_name = "N", default_value_t = 20)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(MOST_GAMES)))]
    games: u32,
    /// The same seed gives the same games
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u32,
    /// A slower move loses the game
    #[arg(long, value_name = "TIME", default_value = "2s", value_parser = move_time)]
    move_time: Duration,
    /// Also write the results to this file, with a row for each entry and opponent
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
}

fn move_time(text: &str) -> Result<Duration, String> {
    match parse_duration(text)? {
        0 => Err("a move needs some time".into()),
        nanos => Ok(Duration::from_nanos(nanos)),
    }
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut entrants = entries::named_by(&args.entries)?;
    let against = args.against.as_deref().map(entries::one).transpose()?;
    let plan = Plan {
        game: args.game,
        entries: entrants.iter().map(Entrant::entry).collect(),
        against: against.as_ref().map(Entrant::entry),
        games: args.games,
        seed: args.seed,
    };
    let mut tournament = Tournament::new(plan).map_err(UsageError)?;
    entrants.extend(against);
    if let Some(file) = &args.csv {
        check_writable(file)?;
    }

    let starter = Starter::for_entrants(&entrants, args.move_time);
    for missing in starter.missing() {
        eprintln!("note: {missing}, so the entries that need it will forfeit");
    }
    play(&mut tournament, &entrants, &starter);

    let saved = args.csv.as_ref().map(|file| {
        let written = fs::write(file, tournament.table().csv());
        written.with_context(|| format!("cannot write {}", file.display()))
    });
    let printed = report::print(&mut io::stdout().lock(), tournament.table(), &args);
    saved.transpose()?;
    printed?;
    let missing = starter.missing().collect::<Vec<_>>().join(", and ");
    ensure!(missing.is_empty(), "{missing}: install it, and play again");
    Ok(ExitCode::SUCCESS)
}

/// Fails before the games and not after them, and leaves what is in the file until then.
fn check_writable(file: &Path) -> anyhow::Result<()> {
    let name = file.display();
    if Language::of_file(&name.to_string()).is_ok() {
        let cause = format!("--csv would write over {name}, which looks like an entry");
        return Err(UsageError(cause).into());
    }
    let opened = OpenOptions::new().create(true).append(true).open(file);
    (opened.map(drop)).with_context(|| format!("cannot write {name}"))
}

fn play(tournament: &mut Tournament, entrants: &[Entrant], starter: &Starter) {
    let mut running = HashMap::<usize, Runner>::new();
    let mut progress = Progress::default();
    loop {
        progress.show(tournament.progress());
        let (entry, turn) = match tournament.step() {
            Step::Load(entry) => (entry, None),
            Step::Move(turn) => (turn.entry, Some(turn)),
            Step::Played(_) => {
                let needed = tournament.needed();
                running.retain(|entry, _| needed.contains(entry));
                continue;
            }
            Step::Done => return progress.finish(),
        };
        let mut ask = || -> Result<String, Failure> {
            let runner = match running.entry(entry) {
                Occupied(place) => place.into_mut(),
                Vacant(place) => place.insert(starter.start(&entrants[entry].kind)?),
            };
            (turn.as_ref()).map_or(Ok(String::new()), |turn| runner.ask(turn))
        };
        let forfeit = match ask() {
            Ok(text) => tournament.answer(Ok(&text)),
            Err(failure) => tournament.answer(Err(failure)),
        };
        if forfeit.is_some() {
            running.retain(|&other, runner| other != entry || runner.is_in_step());
        }
    }
}
