//! A seed gives the same moves at `easy`, `medium` and `hard` in every release.
//!
//! Each file in `tests/seeded/` is named `MACHINE.BOARD.GAME.txt`, and was recorded from
//! `boardbox run` of release 0.1.0. Never change one. A line holds what was typed and,
//! after `=>`, the lines for programs that came back.

use std::fs;
use std::path::Path;
use std::process::ExitCode;

use boardbox_sim::{Script, Simulation};
use libtest_mimic::{Arguments, Failed, Trial};

/// How the compared lines start. Sentences for people may change.
const COMPARED: [&str; 4] = ["move ", "pass ", "result ", "best "];

fn main() -> ExitCode {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/seeded");
    let mut trials = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
        trials.push(Trial::test(name.replace('.', "::"), move || {
            let [machine, board, _game] = name.split('.').collect::<Vec<_>>()[..] else {
                return Err("the file's name must be MACHINE.BOARD.GAME.txt".into());
            };
            let mut simulation = Simulation::new(machine, Some(board))?;
            replay(&fs::read_to_string(path)?, &mut simulation)
        }));
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn replay(recording: &str, simulation: &mut Simulation) -> Result<(), Failed> {
    for (number, line) in (1..).zip(recording.lines()) {
        let (typed, released) = line.split_once(" => ").unwrap_or((line, ""));
        let start = simulation.serial().len();
        Script::parse(&format!("send {typed}"))?.run_strictly(simulation)?;
        let reply = simulation.serial().split_off(start);
        let is_compared = |line: &&str| COMPARED.iter().any(|start| line.starts_with(start));
        let today = Vec::from_iter(reply.lines().filter(is_compared)).join("; ");
        if today != released {
            return Err(format!(
                "line {number}, `{typed}`\nrelease: {released}\ntoday:   {today}\n\
                 The whole reply:\n{reply}"
            )
            .into());
        }
    }
    Ok(())
}
