//! `cargo xtask`: everything that takes more than plain `cargo`. Each task is a module.

mod bench;
mod compat;
mod dist;
mod emulate;
mod exercises;
mod files;
mod firmware;
mod guides;
mod libraries;
mod licences;
mod local_paths;
mod new_machine;
mod openings;
mod packing;
mod page;
mod proof;
mod published;
mod samples;
mod shell;
mod site;
mod sketches;
mod system;
mod test;
mod toolchain;
mod training;
mod workflows;

use std::process::ExitCode;

use clap::Parser;

/// Builds, tests and measures boardbox. Each task sets up the tools that it needs.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build the images into target/firmware, and check them
    Firmware(firmware::Args),
    /// Build the starter sketches into target/sketches
    Sketches,
    /// Run a script on a machine's real image
    Emulate(emulate::Args),
    /// Write a small working machine, for you to make your own
    NewMachine(new_machine::Args),
    /// Bundle the page's npm libraries into target/lib
    Libraries,
    /// Make the static site in target/site
    Site(site::Args),
    /// Take the README's picture of the workbench
    Screenshot,
    /// Run every check and test
    Test(test::Args),
    /// Write the parts lists, steps, pictures and wiring tables of the build guides
    Guides,
    /// Fit the table that packs the console's sentences to them afresh
    Packing,
    /// Measure the figures of docs/figures.md
    Bench(bench::Args),
    /// Have each new build write a stored sample, which every later image must open
    Samples(firmware::Args),
    /// Check that the published crates keep the release's API
    Compat,
    /// Make the release bundle in target/dist
    Dist(dist::Args),
    /// Fit the players' weights afresh, to positions that the solver labels
    Weights {
        #[arg(long, default_value_t = 1)]
        seed: u64,
    },
    /// Make the books of the winning strategies afresh
    Book(training::StrategyArgs),
    /// Make an opening book of the solver afresh
    Openings(openings::Args),
    /// Prove the wins and draws that `best` is sure of, in Connect Four and 6x6 Othello
    Prove(training::StrategyArgs),
}

fn main() -> ExitCode {
    let outcome = firmware::act_as_wrapper().unwrap_or_else(|| {
        run(Task::parse())?;
        Ok(ExitCode::SUCCESS)
    });
    outcome.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

fn run(task: Task) -> anyhow::Result<()> {
    match task {
        Task::Firmware(args) => firmware::run(args),
        Task::Sketches => sketches::build_all(),
        Task::Emulate(args) => emulate::run(args),
        Task::NewMachine(args) => new_machine::run(&args),
        Task::Libraries => libraries::build().map(drop),
        Task::Site(args) => site::run(args),
        Task::Screenshot => page::screenshot(),
        Task::Test(args) => test::run(args),
        Task::Guides => guides::run(),
        Task::Packing => packing::run(),
        Task::Bench(args) => bench::run(args),
        Task::Samples(args) => samples::run(args),
        Task::Compat => compat::run(),
        Task::Dist(args) => dist::run(args),
        Task::Book(args) => args.make_books(),
        Task::Openings(args) => openings::run(&args),
        Task::Prove(args) => proof::run(&args),
        Task::Weights { seed } => training::run(&["weights", "--seed", &seed.to_string()]),
    }
}
