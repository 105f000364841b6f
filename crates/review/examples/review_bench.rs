//! Times the solver and the review on games that look real: `cargo xtask bench review`.

use std::ops::ControlFlow;

use boardbox_review::{Review, USUAL_EMPTIES};
use boardbox_rules::{AnyPosition, Game, Move, Position, Record};
use boardbox_solver::{Goal, Progress, Solver};
use cpu_time::ProcessTime;
use fastrand::Rng;

const CONNECT4_GAMES: usize = 100;
const OTHELLO_GAMES: usize = 5;

fn main() {
    let mut random = Rng::with_seed(1);
    let mut positions = Vec::new();
    let games = (0..CONNECT4_GAMES).map(|_| connect4_game(&mut random, &mut positions));
    let reviews = games.map(|game| time_review(&game)).collect();

    println!(
        "CPU seconds, one thread, a new solver each  count  median  99 in 100  longest  over 1 s"
    );
    for (name, discs) in [
        ("any", 0..=42),
        ("9", 9..=9),
        ("10", 10..=10),
        ("11", 11..=11),
    ] {
        let chosen = positions.iter().filter(|(count, _)| discs.contains(count));
        let times = chosen.map(|&(_, time)| time).collect();
        print_row(&format!("connect4, all moves, with {name} discs"), times);
    }
    print_row("connect4, a whole review", reviews);
    for game in [Game::Othello6, Game::Othello8] {
        let games = (0..OTHELLO_GAMES).map(|_| othello_game(game, &mut random));
        let times = games.map(|game| time_review(&game)).collect();
        print_row(&format!("{game}, a whole review"), times);
    }
}

fn print_row(name: &str, mut times: Vec<f64>) {
    times.sort_by(f64::total_cmp);
    let [median, most, longest] =
        [50, 99, 100].map(|share| times[(times.len() * share).div_ceil(100) - 1]);
    let (count, slow) = (
        times.len(),
        times.iter().filter(|&&time| time > 1.0).count(),
    );
    println!("{name:<42} {count:>6} {median:>7.3} {most:>10.2} {longest:>8.2} {slow:>9}");
}

fn go_on(_: Progress) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

fn time_review(game: &Record<AnyPosition>) -> f64 {
    let (began, mut solver) = (ProcessTime::now(), Solver::new());
    let start = AnyPosition::start(game.position().game());
    let mut review = Review::new(start, game.moves(), USUAL_EMPTIES);
    while !review.is_done() {
        review.advance(&mut solver, go_on);
    }
    began.elapsed().as_secs_f64()
}

/// Three moves in four are good: they keep the result or, in a lost game, hold out nearly the
/// longest. The rest are any that do not lose at once. Notes each position's discs and time.
fn connect4_game(random: &mut Rng, times: &mut Vec<(u8, f64)>) -> Record<AnyPosition> {
    let mut record = Record::<AnyPosition>::new(Game::Connect4);
    while record.position().outcome().is_none() {
        let (began, discs) = (ProcessTime::now(), record.move_count());
        let scores = Solver::new().score_moves(record.position(), Goal::Score, go_on);
        let mut scores = scores.expect("the game goes on");
        times.push((discs, began.elapsed().as_secs_f64()));

        let best = scores.iter().map(|&(_, score)| score).max().unwrap_or(0);
        let [win_at_once, loss_at_once] = [43, 42].map(|cells| (cells - discs as i8) / 2);
        let least = match best {
            _ if best == win_at_once => best,
            _ if random.u8(..4) == 0 => 1 - loss_at_once,
            1.. => 1,
            0 => 0,
            ..0 => (best - 1).max(1 - loss_at_once),
        };
        scores.retain(|&(_, score)| score >= least.min(best));
        let (chosen, _) = random.choice(scores).expect("the best move is left");
        record.play(chosen).expect("the move is legal");
    }
    record
}

/// Three moves in four look best two moves ahead, and the rest are random.
fn othello_game(game: Game, random: &mut Rng) -> Record<AnyPosition> {
    let (mut record, solver) = (Record::<AnyPosition>::new(game), Solver::new());
    while record.position().outcome().is_none() {
        let mut moves: Vec<Move> = record.position().legal_moves().collect();
        random.shuffle(&mut moves);
        if random.u8(..4) > 0 {
            moves.sort_by_cached_key(|&mv| {
                let mut next = *record.position();
                next.play(mv).expect("the move is legal");
                solver.estimate(&next, 1)
            });
        }
        record.play(moves[0]).expect("the move is legal");
    }
    record
}
