//! Plays each starter sketch on its circuit. `cargo xtask sketches` builds them.

use std::fs;

use boardbox_avr::Image;
use boardbox_rules::{AnyPosition, Game, Position, Side};
use boardbox_sim::circuit::Build;
use boardbox_sim::soak::rows_of;
use boardbox_sim::{Script, Simulation, circuits};

fn starter(build: &Build) -> Image {
    let folder = boardbox_emulator::checkout().join("target/sketches");
    let file = fs::read(folder.join(build.image_file()));
    Image::parse(&file.expect("run `cargo xtask sketches` first")).unwrap()
}

fn start(machine: &str, board: &str) -> Simulation {
    let build = circuits::build(machine, Some(board)).unwrap();
    let mut sketch = boardbox_avr::start(build, &starter(build)).unwrap();
    sketch.settle().unwrap();
    sketch
}

/// Fails on any violation or warning, too.
#[track_caller]
fn run(sketch: &mut Simulation, script: &str) {
    if let Err(error) = Script::parse(script).unwrap().run_strictly(sketch) {
        panic!("on the {}: {error}", sketch.build().board);
    }
}

#[test]
fn the_robot_blocks_wins_and_starts_again() {
    for board in ["uno", "mega"] {
        let script = include_str!("sketches/connect4-robot.txt");
        run(&mut start("connect4-robot", board), script);
    }
}

#[test]
fn the_robot_says_that_it_has_no_shield() {
    let script = "fault no-shield\nreset\nexpect reply does not answer";
    run(&mut start("connect4-robot", "uno"), script);
}

#[test]
fn tic_tac_toe_can_be_won_with_the_buttons() {
    for board in ["uno", "nano", "mega"] {
        let script = include_str!("sketches/pixel-tictactoe.txt");
        run(&mut start("pixel-tictactoe", board), script);
    }
}

#[test]
fn othello_shows_its_cursor_and_its_score() {
    let script = include_str!("sketches/othello-matrix.txt");
    run(&mut start("othello-matrix", "mega"), script);
}

/// Every position in which the person moves next, or nobody does.
fn after_the_computer(position: AnyPosition) -> Vec<AnyPosition> {
    let is_persons_turn = position.side_to_move() == Side::X && !position.must_pass();
    if is_persons_turn || position.outcome().is_some() {
        return vec![position];
    }
    let after = |reply| {
        let mut next = position;
        next.play(reply).unwrap();
        after_the_computer(next)
    };
    position.legal_moves().flat_map(after).collect()
}

#[test]
fn a_whole_game_of_othello_keeps_to_the_rules() {
    let mut sketch = start("othello-matrix", "mega");
    let mut position = AnyPosition::start(Game::Othello8);
    while position.outcome().is_none() {
        // The cursor starts on the first legal move.
        let first = position.legal_moves().next().unwrap();
        position.play(first).unwrap();
        run(&mut sketch, "press select");
        let shown = sketch.cells();
        let mut possible = after_the_computer(position).into_iter();
        position = (possible.find(|it| rows_of(it) == shown))
            .unwrap_or_else(|| panic!("no legal reply gives {shown:#?}"));
    }
    let [you, me] = [Side::X, Side::O].map(|side| position.count(side));
    let verdict = match you.cmp(&me) {
        std::cmp::Ordering::Less => "I win!",
        std::cmp::Ordering::Equal => "A draw",
        std::cmp::Ordering::Greater => "You win!",
    };
    let script = format!(
        "expect lcd You {you}  Me {me}\nexpect lcd {verdict}\npress select\nexpect lcd You 2  Me 2"
    );
    run(&mut sketch, &script);
}

#[test]
fn simavr_agrees_on_each_starter() {
    for build in circuits::builds().filter(|build| build.board.chip.avr().is_some()) {
        let agreed = boardbox_emulator::side_by_side(build, &starter(build), &["", "y", "2"], 4);
        assert_eq!(agreed.err(), None, "{build:?}");
    }
}
