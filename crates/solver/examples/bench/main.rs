//! The solver's figures. `cargo xtask bench solver solver-threads` runs this.

use std::{
    env,
    error::Error,
    fs,
    ops::ControlFlow,
    path::Path,
    process::{Command, Stdio},
    time::Instant,
};

use boardbox_rules::{Game, parse_position};
use boardbox_solver::{Goal, Solver};
use cpu_time::ProcessTime;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// A file of the reference data, and how many of its lines to solve.
const SETS: [(Game, &str, usize); 8] = [
    (Game::Connect4, "connect4/Test_L3_R1", 1000),
    (Game::Connect4, "connect4/Test_L2_R1", 1000),
    (Game::Connect4, "connect4/Test_L2_R2", 1000),
    (Game::Connect4, "connect4/Test_L1_R1", 1000),
    (Game::Connect4, "connect4/Test_L1_R2", 1000),
    (Game::Connect4, "connect4/Test_L1_R3", 20),
    (Game::Othello6, "othello6/endgames.txt", 280),
    (Game::Othello8, "othello8/fforum-1-19.obf", 19),
];

/// Each takes a few seconds on one thread.
const HARD: [(Game, &str); 4] = [
    (Game::Connect4, "4444"),
    (Game::Connect4, "4453"),
    (Game::Othello6, "c2b4c5d2"),
    (Game::Othello6, "c2b4c5d2e4"),
];

fn main() -> Result<()> {
    if env::args().any(|argument| argument == "threads") {
        return threads();
    }
    println!(
        "{:<26} {:>5} {:>12} {:>9}",
        "One thread", "lines", "nodes", "CPU s"
    );
    match env::var_os("BOARDBOX_REFERENCE_DATA") {
        Some(folder) => published_sets(Path::new(&folder))?,
        None => println!("The published test sets need --reference-data DIR."),
    }
    let start = measure(Game::Othello6, &["-"], 1)?;
    start.print("othello6, the start");
    println!("   score {}", start.scores[0]);
    Ok(())
}

struct Measurement {
    scores: Vec<i8>,
    nodes: u64,
    cpu_seconds: f64,
    wall_seconds: f64,
}

impl Measurement {
    fn print(&self, name: &str) {
        let (lines, nodes, seconds) = (self.scores.len(), self.nodes, self.cpu_seconds);
        print!("{name:<26} {lines:>5} {nodes:>12} {seconds:>9.3}");
    }
}

/// Solves the lines in order with one new solver, as `boardbox solve` would.
fn measure(game: Game, lines: &[&str], threads: usize) -> Result<Measurement> {
    let read = |line: &&str| parse_position(game, line.as_bytes());
    let positions: Vec<_> = lines
        .iter()
        .map(read)
        .collect::<std::result::Result<_, _>>()?;
    let (cpu_start, wall_start) = (ProcessTime::now(), Instant::now());
    let mut solver = Solver::new().without_book().threads(threads);
    let mut scores = Vec::new();
    for position in positions {
        scores.push(solver.solve(&position, Goal::Score, |_| ControlFlow::Continue(()))?);
    }
    Ok(Measurement {
        scores,
        nodes: solver.nodes(),
        cpu_seconds: cpu_start.elapsed().as_secs_f64(),
        wall_seconds: wall_start.elapsed().as_secs_f64(),
    })
}

fn published_sets(folder: &Path) -> Result<()> {
    let python = env::var_os("BOARDBOX_BITBULLY_PYTHON");
    for (game, name, count) in SETS {
        let path = folder.join(name);
        let text = fs::read_to_string(&path)
            .map_err(|error| format!("cannot read {}: {error}", path.display()))?;
        let lines: Vec<_> = text.lines().take(count).collect();
        let ours = measure(game, &lines, 1)?;
        for (line, &score) in lines.iter().zip(&ours.scores) {
            if published_score(game, line) != Some(score) {
                return Err(format!("{name}: found {score} for {line}").into());
            }
        }
        ours.print(name);
        if let (Game::Connect4, Some(python)) = (game, &python) {
            let theirs = time_bitbully(Path::new(python), &path, count)?;
            let ratio = ours.cpu_seconds / theirs;
            print!("   {ratio:.2} of BitBully's {theirs:.3} s");
        }
        println!();
    }
    Ok(())
}

fn published_score(game: Game, line: &str) -> Option<i8> {
    let field = match game {
        Game::Othello8 => line.split([':', ';']).nth(2),
        Game::Othello6 => line.split(' ').nth(4),
        _ => line.split(' ').nth(1),
    };
    field?.trim().parse().ok()
}

fn time_bitbully(python: &Path, file: &Path, count: usize) -> Result<f64> {
    let output = Command::new(python)
        .args(["-c", include_str!("time_bitbully.py")])
        .arg(file)
        .arg(count.to_string())
        .stderr(Stdio::inherit())
        .output()?;
    Ok(String::from_utf8(output.stdout)?.trim().parse()?)
}

fn threads() -> Result<()> {
    println!("Wall seconds           one thread  two threads  speed-up  nodes, two to one");
    for (game, moves) in HARD {
        let (one, two) = (measure(game, &[moves], 1)?, measure(game, &[moves], 2)?);
        if one.scores != two.scores {
            return Err(format!("one thread and two disagree on {moves}").into());
        }
        println!(
            "{game} {moves:<12} {:>11.2} {:>12.2} {:>9.2} {:>18.2}",
            one.wall_seconds,
            two.wall_seconds,
            one.wall_seconds / two.wall_seconds,
            two.nodes as f64 / one.nodes as f64,
        );
    }
    Ok(())
}
