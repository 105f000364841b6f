//! Times the page's solver natively and as WebAssembly: `cargo xtask bench page-solver`.

use std::{env, error::Error, process::Command};

use boardbox_workbench::Session;
use cpu_time::ProcessTime;
use serde_json::json;

/// Beyond the books, and a second or two of work each.
const POSITIONS: [(&str, &str); 3] = [
    ("connect4", "445332225"),
    ("othello6", "c2b4c5d2e4e3d1c1b1d5"),
    (
        "othello8",
        "f5d6c7f4c5e6f6g5g4c6h5d7f3e7b6b8d8e8c8b7a8c4f7g8f8e3h8a6b5b4a3h4b3h6g3a5h3h2g6d3f2e2",
    ),
];

fn main() -> Result<(), Box<dyn Error>> {
    println!("CPU seconds to score every move: natively, and in Node for each module given");
    for (game, position) in POSITIONS {
        let question = json!({ "type": "solve", "game": game, "position": position }).to_string();
        let (began, mut session) = (ProcessTime::now(), Session::new());
        loop {
            let answer: serde_json::Value = session.answer(&question).parse()?;
            if answer["unsolved"].as_u64().ok_or(answer.to_string())? == 0 {
                break;
            }
        }
        let native = began.elapsed().as_secs_f64();
        print!("{game:<10} {native:>6.2}");
        for module in env::args().skip(1) {
            let mut node = Command::new("node");
            node.args(["-e", include_str!("time.cjs"), &module, &question]);
            let time: f64 = String::from_utf8(node.output()?.stdout)?.trim().parse()?;
            print!(" {time:>8.2} ({:.1} times)", time / native);
        }
        println!();
    }
    Ok(())
}
