//! `cargo xtask bench`: measures the figures that docs/figures.md quotes.

use std::path::{self, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use clap::builder::PossibleValuesParser;

use crate::emulate::{self, emulator_cargo};
use crate::firmware;
use crate::shell::{Run, example, root};
use crate::{page, site, sketches, system, training};

/// A name on the command line, and what prints its figures.
type Part = (&'static str, fn(&Args) -> Result<()>);

const PARTS: &[Part] = &[
    // One line a part.
    ("sizes", |_| firmware::build_all()),
    ("soak", |_| soak(&[])),
    ("mishaps", |_| soak(&["--mishaps=1"])),
    ("avr", |_| avr()),
    ("solver", solver),
    ("solver-threads", |_| solver_bench().arg("threads").run()),
    ("review", |_| {
        example("boardbox-review", "review_bench").run()
    }),
    ("page-solver", |_| page_solver()),
    ("strength", |_| training::run(&["strength"])),
];

#[derive(clap::Args)]
pub struct Args {
    /// [default: all of them]
    #[arg(value_parser = PossibleValuesParser::new(PARTS.iter().map(|part| part.0)))]
    parts: Vec<String>,
    /// Also measure on the published positions in this folder
    #[arg(long, value_name = "DIR")]
    reference_data: Option<PathBuf>,
    /// Run BitBully beside the solver, with a Python that has the package `bitbully`
    #[arg(long, value_name = "PYTHON", requires = "reference_data")]
    #[arg(num_args = 0..=1, default_missing_value = "python3")]
    bitbully: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    for (name, measure) in PARTS {
        if args.parts.is_empty() || args.parts.iter().any(|part| part == name) {
            println!("\n== {name}");
            measure(&args)?;
        }
    }
    Ok(())
}

fn soak(arguments: &[&str]) -> Result<()> {
    firmware::build_all()?;
    system::require(emulate::PACKAGES)?;
    emulator_cargo("run")
        .args(["--release", "--bin", "soak", "--"])
        .args(arguments)
        .run()
}

fn avr() -> Result<()> {
    const SECONDS: &str = "30";
    system::require(emulate::PACKAGES)?;
    sketches::build_all()?;
    sketches::build_for_uno(&root().join("emulator/busy/busy.ino"), "busy")?;
    let simulator = site::build_simulator()?;
    println!("Emulated seconds in a CPU second");
    for (machine, board, sketch) in [
        ("connect4-robot", "uno", "busy"),
        ("pixel-tictactoe", "uno", "pixel-tictactoe-uno"),
        ("othello-matrix", "mega", "othello-matrix-mega"),
    ] {
        println!("{sketch}");
        let hex = sketches::folder().join(format!("{sketch}.hex"));
        let mut natively = emulator_cargo("run");
        natively.args(["--quiet", "--release", "--bin", "avr-speed", "--"]);
        let mut in_node = page::npm_script("bench-avr")?;
        in_node.args(["--silent", "--"]).arg(&simulator);
        for mut bench in [natively, in_node] {
            bench.args([machine, board]).arg(&hex).arg(SECONDS).run()?;
        }
    }
    Ok(())
}

fn solver(args: &Args) -> Result<()> {
    let mut bench = solver_bench();
    if let Some(folder) = &args.reference_data {
        let folder = (folder.canonicalize())
            .with_context(|| format!("cannot open the folder {}", folder.display()))?;
        bench.env("BOARDBOX_REFERENCE_DATA", folder);
    }
    if let Some(python) = &args.bitbully {
        (Command::new(python).args(["-c", "import bitbully"]).read())
            .context("BitBully is missing: `pip install bitbully` in a virtual environment")?;
        // The benchmark starts in another folder. A bare name is for the PATH to find.
        let is_bare = python.components().count() == 1;
        let python = if is_bare {
            python
        } else {
            &path::absolute(python)?
        };
        bench.env("BOARDBOX_BITBULLY_PYTHON", python);
    }
    bench.run()
}

fn solver_bench() -> Command {
    example("boardbox-solver", "bench")
}

fn page_solver() -> Result<()> {
    let simulator = site::build_simulator()?;
    example("boardbox-workbench", "page_solver")
        .arg(simulator)
        .run()
}
