//! The `boardbox` program. Each subcommand is a module with an `Args` and a `run`.

mod arguments;
mod best;
mod completions;
mod flash;
mod image_file;
mod machines;
mod matches;
mod monitor;
mod perft;
mod places;
mod play;
mod ports;
mod positions;
mod review;
mod run;
mod sim;
mod solve;
mod solving;

use std::{io, process::ExitCode};

use clap::{Parser, Subcommand};

/// Simulates, plays and flashes five hobby board-game machines.
#[derive(Parser)]
#[command(name = "boardbox", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play the machines in a browser (the default)
    Sim(sim::Args),
    /// List the machines and their boards
    Machines,
    /// Run a script on a simulated machine, or work it in the terminal
    Run(run::Args),
    /// Play a game in the terminal, with no machine involved
    Play(play::Args),
    /// Print the move that a board chooses in each position
    Best(best::Args),
    /// Print the exact score of each position
    Solve(solve::Args),
    /// Find the mistakes in each game
    Review(review::Args),
    /// Play opponents against each other, and give a table of the results
    Match(matches::Args),
    /// Count the move sequences of a given length
    Perft(perft::Args),
    /// Put a machine's image on its board
    Flash(flash::Args),
    /// Talk to the console of a real board
    Monitor(monitor::Args),
    /// Print a script that has a shell complete boardbox's commands
    Completions(completions::Args),
}

fn main() -> ExitCode {
    let command = Cli::parse().command;
    let outcome = match command.unwrap_or_else(|| Command::Sim(sim::Args::default())) {
        Command::Sim(args) => sim::run(args),
        Command::Machines => machines::run(),
        Command::Run(args) => run::run(args),
        Command::Play(args) => play::run(args),
        Command::Best(args) => best::run(args),
        Command::Solve(args) => solve::run(args),
        Command::Review(args) => review::run(args),
        Command::Match(args) => matches::run(args),
        Command::Perft(args) => perft::run(args),
        Command::Flash(args) => flash::run(args),
        Command::Monitor(args) => monitor::run(args),
        Command::Completions(args) => completions::run(args),
    };
    outcome.unwrap_or_else(|error| report(&error))
}

fn report(error: &anyhow::Error) -> ExitCode {
    // As after `boardbox best ... | head`: the reader has all that it wants.
    // So no other pipe's or port's `io::Error` may get this far.
    let pipe_closed = (error.chain().filter_map(|cause| cause.downcast_ref()))
        .any(|cause: &io::Error| cause.kind() == io::ErrorKind::BrokenPipe);
    if pipe_closed {
        return ExitCode::SUCCESS;
    }
    eprintln!("error: {error:#}");
    if error.is::<arguments::UsageError>() {
        ExitCode::from(2)
    } else {
        ExitCode::FAILURE
    }
}
