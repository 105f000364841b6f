//! `boardbox run`: a script, or a person at the terminal, on a simulated machine.

mod interactive;
mod screen;

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::bail;
use boardbox_sim::script::{Options, run_and_print};
use boardbox_sim::{Script, Simulation, circuits};

use crate::arguments::UsageError;
use crate::image_file;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The machine, as `boardbox machines` lists it
    machine: String,
    /// A file of steps [default: standard input; at a terminal, you]
    script: Option<PathBuf>,
    /// The board [default: the machine's first; with an image, its first with that chip]
    #[arg(long)]
    board: Option<String>,
    /// Run this .hex or .elf for an Uno, Nano or Mega, in place of the PC build
    #[arg(long, value_name = "FILE")]
    image: Option<PathBuf>,
    /// Begin the script at power-up, and not once the image wants input
    #[arg(long, requires = "image", conflicts_with = "seed")]
    no_wait: bool,
    /// Fix the computer's choices, by sending `set seed N` first
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// Print one JSON object at the end, instead of the console
    #[arg(long)]
    json: bool,
    /// Save a picture of the display at the end
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut simulation = start(&args)?;
    let mut options = Options {
        seed: args.seed,
        json: args.json,
        png: args.png,
    };

    let at_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
    let mut started = Ok(());
    let mut script = if args.script.is_none() && at_terminal {
        // Without a seed to type, the person watches an image from its very start.
        if args.image.is_some() && args.seed.is_some() {
            simulation.settle()?;
        }
        interactive::run(&mut simulation, options.seed.take())?;
        // The console is then printed, so that the game stays in the scrollback.
        Script::parse("")?
    } else {
        let script = Script::open(args.script.as_deref())?;
        if args.image.is_some() && !args.no_wait {
            started = simulation.settle();
        }
        script
    };
    // What an image printed before it crashed is still worth seeing.
    if started.is_err() {
        (script, options.seed) = (Script::parse("")?, None);
    }
    let ran = run_and_print(&mut simulation, &script, &options, &mut io::stdout().lock());
    match (started, ran) {
        (Err(crash), Err(more)) => bail!("{crash}\n{more}"),
        (started, ran) => started.and(ran)?,
    }
    Ok(ExitCode::SUCCESS)
}

/// The PC build once it has settled, or an image that has only just been powered up.
fn start(args: &Args) -> anyhow::Result<Simulation> {
    let board = args.board.as_deref();
    let circuit = (circuits::build(&args.machine, board).map_err(UsageError)?).circuit;
    let Some(path) = &args.image else {
        return Ok(Simulation::new(&args.machine, board)?);
    };
    let (image, simulation) = image_file::start(path, circuit, board)?;
    if args.seed.is_some() && !image.is_boardbox() {
        bail!(UsageError(format!(
            "--seed types `set seed`, which only boardbox's own firmware knows, and {} is \
             another program; leave it out",
            path.display()
        )));
    }
    Ok(simulation)
}
