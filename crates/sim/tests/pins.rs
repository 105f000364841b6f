//! Pins as settings, and the step `wire`, where a script cannot show it.

use boardbox_sim::{Script, Simulation};

fn run(simulation: &mut Simulation, steps: &str) -> Result<(), String> {
    let script = Script::parse(steps).map_err(|error| error.to_string())?;
    script
        .run_strictly(simulation)
        .map_err(|error| error.to_string())
}

#[test]
fn pins_saved_on_another_board_give_way_to_the_defaults() {
    let mut mega = Simulation::new("pixel-tictactoe", Some("mega")).unwrap();
    // Were only row 1 put back, it would share D2 with next.
    let settings = "send set row1-pin 40\nsend set next-pin 2\nsend set brightness 99";
    run(&mut mega, settings).unwrap();
    let mut uno = Simulation::new("pixel-tictactoe", Some("uno")).unwrap();
    let saved = mega.bench().memory.bytes()[..512].to_vec();
    uno.bench().memory.bytes_mut()[..512].copy_from_slice(&saved);
    let checks = "reset
        expect reply the default pins are in use
        press next
        press place
        expect cells .x./.../...
        send set
        expect reply brightness 99
        expect reply row1-pin 2
        expect reply next-pin 5";
    run(&mut uno, checks).unwrap();
}

#[test]
fn a_bad_wire_step_lists_the_good_names() {
    let mut pixel = Simulation::new("pixel-tictactoe", None).unwrap();
    for (step, advice) in [
        ("wire next D8", "wire PART TERMINAL PIN"),
        ("wire nxt signal D8", "row3 DIN, next signal, place signal"),
        ("wire next other leg D8", "next signal"),
        ("wire next signal D1", "the pins are D2, D3,"),
        ("wire next signal D40", "A4, A5"),
    ] {
        let error = run(&mut pixel, step).unwrap_err();
        assert!(error.contains(advice), "{error}");
    }
}

#[test]
fn a_button_moved_onto_an_output_shorts_it() {
    let mut pixel = Simulation::new("pixel-tictactoe", None).unwrap();
    let error = run(&mut pixel, "wire next signal D2\nhold next 400ms").unwrap_err();
    assert!(error.contains("D2 is driven against"), "{error}");
}
