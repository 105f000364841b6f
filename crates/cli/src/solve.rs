//! `boardbox solve`: exact scores.

use std::{fmt::Write as _, ops::ControlFlow, path::PathBuf, process::ExitCode};

use boardbox_rules::{AnyPosition, Game, Position, move_name};
use boardbox_solver::{Goal, Progress, Solver};

use crate::solving::{SolverArgs, StatusLine};
use crate::{arguments, positions};

const SCORES: &str = "\
Scores are for the side to move: positive wins, 0 draws, negative loses. A win is 10 minus the marks
on the board in tic-tac-toe, 22 minus the winner's discs in Connect Four, and the final disc
difference in Othello, empty squares going to the winner. On 8x8, solve only endgames: each further
empty square takes two to three times as long.";

#[derive(clap::Args)]
#[command(after_help = format!("{}\n\n{SCORES}", positions::HELP))]
pub(crate) struct Args {
    #[arg(value_parser = arguments::game(), ignore_case = true)]
    game: Game,
    /// Positions, one a line [default: standard input]
    file: Option<PathBuf>,
    /// Add move:score for every legal move
    #[arg(long)]
    moves: bool,
    #[command(flatten)]
    solver: SolverArgs,
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut solver = args.solver.solver();
    positions::answer_each(args.game, args.file.as_deref(), |position| {
        let mut status = StatusLine::new(args.game);
        answer(&mut solver, position, args.moves, |progress| {
            status.update(progress)
        })
    })
}

fn answer(
    solver: &mut Solver,
    position: &AnyPosition,
    with_moves: bool,
    progress: impl FnMut(Progress) -> ControlFlow<()>,
) -> anyhow::Result<String> {
    if !with_moves {
        return Ok(solver.solve(position, Goal::Score, progress)?.to_string());
    }
    let scores = solver.score_moves(position, Goal::Score, progress)?;
    let best = scores.iter().map(|&(_, score)| score).max();
    let mut line = best.unwrap_or_default().to_string();
    for (mv, score) in scores {
        write!(line, " {}:{score}", move_name(position.game(), mv))?;
    }
    Ok(line)
}
