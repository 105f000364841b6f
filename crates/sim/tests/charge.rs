//! What a slow game takes from the robot's cells. `--nocapture` shows the figures.

use boardbox_sim::{Script, Simulation};

/// Thirty discs, and nobody has won.
const MOVES: &str = "121212212121343434434343565656";

fn milliamp_hours(hold: u8) -> f64 {
    let turns = MOVES
        .chars()
        .map(|column| format!("wait 30s\nsend {column}\n"));
    let turns: String = turns.collect();
    let script = format!("send set hold {hold}\nsend new two\nsend home\n{turns}");
    let mut robot = Simulation::new("connect4-robot", None).unwrap();
    Script::parse(&script)
        .unwrap()
        .run_strictly(&mut robot)
        .unwrap();
    assert_eq!(robot.cells().concat().replace('.', "").len(), MOVES.len());
    let charge = robot.bench().view()["robot"]["charge"].as_f64().unwrap();
    println!(
        "hold {hold}: {charge} mAh in {} s",
        robot.now() / 1_000_000_000
    );
    charge
}

#[test]
fn the_holding_current_halves_the_charge_of_a_slow_game() {
    assert!(milliamp_hours(30) < milliamp_hours(100) / 2.0);
}
