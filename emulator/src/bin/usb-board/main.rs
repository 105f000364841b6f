//! An emulated board at the end of a USB cable, for the page's tests in a browser.
//!
//! Each line of input is a request in JSON, and gets one line in answer. The board's time passes
//! only on request. `crates/cli/web/tests/boards/emulated.js` is the other end.

mod board;

use std::error::Error;
use std::io;

use board::Board;
use boardbox_avr::Core;
use boardbox_sim::time::MILLI;
use boardbox_sim::{Script, circuits};
use clap::Parser;
use serde_json::{Value, from_value, json};

#[derive(Parser)]
struct Args {
    machine: String,
    board: String,
    /// One of Arduino's, such as optiboot/optiboot_atmega328.hex. An AVR needs one
    #[arg(long)]
    bootloader: Option<String>,
    /// Leave the machine's image out of an AVR
    #[arg(long, requires = "bootloader")]
    blank: bool,
}

fn main() -> Result<(), Box<dyn Error>> {
    let args = Args::parse();
    let build = circuits::build(&args.machine, Some(&args.board))?;
    let mut board = Board::new(build, args.bootloader.as_deref(), args.blank)?;
    for line in io::stdin().lines() {
        let mut answer = match obey(&mut board, &serde_json::from_str(&line?)?) {
            Ok(result) => json!({ "result": result }),
            Err(error) => json!({ "error": error.to_string() }),
        };
        answer["said"] = board.take_said().into();
        println!("{answer}");
    }
    Ok(())
}

fn obey(board: &mut Board, request: &Value) -> Result<Value, Box<dyn Error>> {
    let number = |name| request[name].as_u64().ok_or(format!("no number `{name}`"));
    let bytes = || from_value::<Vec<u8>>(request["bytes"].clone());
    match request["type"].as_str().unwrap_or_default() {
        "baud" => board.set_baud(number("baud")?.try_into()?),
        "send" => board.send(&bytes()?)?,
        "run" => board.simulation.run_for(number("ms")? * MILLI)?,
        "reset" => board.simulation.reset()?,
        "power" => board.simulation.power_cycle()?,
        "script" => {
            let text = request["text"].as_str().ok_or("no text")?;
            Script::parse(text)?.run(&mut board.simulation)?;
        }
        "look" => {
            let mut report: Value = serde_json::from_str(&board.simulation.to_json())?;
            report["parts"] = board.simulation.bench().view();
            report["storage"] = board.simulation.bench().memory.bytes().into();
            report["crash"] = board.crash().into();
            return Ok(report);
        }
        "flash" => return Ok(board.avr()?.core().flash().into()),
        "load" => (board.avr()?).load(number("address")?.try_into()?, &bytes()?)?,
        other => return Err(format!("no request `{other}`").into()),
    }
    Ok(Value::Null)
}
