//! Runs every scenario in `tests/scripts/<machine>/` on the PC build of each of the machine's boards.
//! A name such as `bus-pins.mega.txt` keeps one to that board.

use std::fs;
use std::path::Path;
use std::process::ExitCode;

use boardbox_sim::{Script, Simulation, circuits};
use libtest_mimic::{Arguments, Trial};

fn main() -> ExitCode {
    let mut trials = Vec::new();
    for circuit in circuits::ALL {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("tests/scripts")
            .join(circuit.machine);
        for entry in fs::read_dir(folder).expect("every machine has scripts") {
            let path = entry.unwrap().path();
            let name = path.file_stem().unwrap().to_str().unwrap();
            let only_on = name.split_once('.').map(|(_, ending)| ending);
            for board in circuit.boards() {
                if only_on.is_some_and(|it| it != "pc" && it != board.id) {
                    continue;
                }
                let path = path.clone();
                trials.push(Trial::test(
                    format!("{}::{board}::{name}", circuit.machine),
                    move || {
                        let mut simulation = Simulation::new(circuit.machine, Some(board.id))?;
                        Ok(Script::open(Some(&path))?.run_strictly(&mut simulation)?)
                    },
                ));
            }
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}
