//! What the touch machine's scripts cannot say.

use std::collections::HashSet;

use boardbox_sim::console::Waiting;
use boardbox_sim::{Script, Simulation, soak};

fn run(machine: &mut Simulation, script: &str) {
    Script::parse(script)
        .unwrap()
        .run_strictly(machine)
        .unwrap();
}

#[test]
fn not_the_same_game_after_every_boot() {
    let answer = |boot: u32| {
        let mut machine = Simulation::new("touch-tictactoe", None).unwrap();
        run(
            &mut machine,
            &format!("wait {}ms\ntouch 120 160", 137 * boot),
        );
        machine.cells()
    };
    // Any corner is a right answer to the centre.
    assert!((0..10).map(answer).collect::<HashSet<_>>().len() >= 3);
}

#[test]
fn the_screen_shows_every_position_of_a_game() {
    for game in ["tictactoe", "connect4", "othello6", "othello8"] {
        let mut machine = Simulation::new("touch-tictactoe", None).unwrap();
        run(
            &mut machine,
            &format!("send level easy\nsend game {game}\nsend new second"),
        );
        for turn in 0.. {
            soak::check_display(&mut machine).unwrap_or_else(|error| panic!("{game}: {error}"));
            if soak::state(&mut machine).unwrap().waiting == Waiting::Over {
                break;
            }
            run(&mut machine, &format!("send {}", turn * 7 % 10));
        }
    }
}
