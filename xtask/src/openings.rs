//! `cargo xtask openings`: makes an opening book of the solver afresh.

use anyhow::Result;

use crate::shell::{Run, example};

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_parser = ["connect4", "othello6"])]
    game: String,
    /// Picks the positions that are solved again at the end, as a check
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// For the solver's table. With more, each solve helps the next ones more
    #[arg(long, value_name = "MB", default_value_t = 4000)]
    memory: usize,
}

pub fn run(args: &Args) -> Result<()> {
    example("boardbox-solver", "openings")
        .args([
            args.game.clone(),
            args.seed.to_string(),
            args.memory.to_string(),
        ])
        .run()
}
