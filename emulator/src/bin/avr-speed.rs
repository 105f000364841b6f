//! Prints how many emulated seconds a CPU second gives, on our CPU and on simavr's.
//! `cargo xtask bench avr` runs it.

use std::error::Error;
use std::path::PathBuf;

use boardbox_avr::{Core, Cpu, Image};
use boardbox_emulator::Simavr;
use boardbox_sim::circuit::Build;
use boardbox_sim::circuits;
use boardbox_sim::time::SECOND;
use clap::Parser;
use cpu_time::ProcessTime;

#[derive(Parser)]
struct Args {
    machine: String,
    board: String,
    image: PathBuf,
    seconds: u64,
}

fn main() -> Result<(), Box<dyn Error>> {
    let args = Args::parse();
    let build = circuits::build(&args.machine, Some(&args.board))?;
    let image = Image::parse(&std::fs::read(&args.image)?)?;
    let ours = speed::<Cpu>(build, &image, args.seconds)?;
    let simavr = speed::<Simavr>(build, &image, args.seconds)?;
    println!("  natively: {ours:.1}, and {simavr:.1} with simavr's CPU");
    Ok(())
}

fn speed<C: Core + 'static>(
    build: &'static Build,
    image: &Image,
    seconds: u64,
) -> Result<f64, Box<dyn Error>> {
    let mut simulation = boardbox_avr::start_on::<C>(build, image)?;
    let began = ProcessTime::now();
    simulation.run_for(seconds * SECOND)?;
    Ok(seconds as f64 / began.elapsed().as_secs_f64())
}
