//! Runs crates/training, which needs an optimised build.

use anyhow::Result;
use clap::builder::PossibleValuesParser;

use crate::shell::{Run, cargo};

/// The games that have a winning strategy.
const SOLVED_GAMES: [&str; 2] = ["connect4", "othello6"];
const DEFAULT_SEED: u16 = 1;

#[derive(clap::Args)]
pub struct StrategyArgs {
    /// [default: both]
    #[arg(value_parser = PossibleValuesParser::new(SOLVED_GAMES))]
    game: Option<String>,
    #[arg(long, default_value_t = DEFAULT_SEED)]
    seed: u16,
}

impl StrategyArgs {
    pub const BOTH_GAMES: Self = Self {
        game: None,
        seed: DEFAULT_SEED,
    };

    pub fn has_both_games(&self) -> bool {
        self.game.is_none()
    }

    pub fn prove(&self) -> Result<()> {
        self.run("prove", &self.games())
    }

    pub fn make_books(&self) -> Result<()> {
        let mut books = self.games();
        if books.contains(&"connect4") {
            books.push("connect4-second");
        }
        self.run("book", &books)
    }

    fn games(&self) -> Vec<&str> {
        (self.game.as_deref()).map_or(SOLVED_GAMES.into(), |game| vec![game])
    }

    fn run(&self, task: &str, names: &[&str]) -> Result<()> {
        run(&[&[task, "--seed", &self.seed.to_string()], names].concat())
    }
}

pub fn run(arguments: &[&str]) -> Result<()> {
    cargo("run")
        .args(["--release", "--package", "boardbox-training", "--"])
        .args(arguments)
        .run()
}
