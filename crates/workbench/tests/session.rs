//! The protocol, as a page uses it.

mod page;

use boardbox_sim::circuits;
use boardbox_workbench::LONGEST_MESSAGE;
use serde_json::json;

use page::Page;

#[test]
fn a_saved_script_replays_every_byte_on_every_machine() {
    for circuit in circuits::ALL {
        let link =
            json!({ "machine": circuit.machine, "level": "easy", "mode": "first", "seed": 77 });
        let mut page = Page::open(link);
        let mut frame = page.type_line(" odd \\ téxt\t");
        for _ in 0..2 {
            frame = page.type_line(frame["game"]["legal"][0]["name"].as_str().unwrap());
        }
        assert_eq!(frame["game"]["moves"].as_array().unwrap().len(), 4);
        page.step("power-cycle");
        page.settle();
        page.assert_replays(circuit.machine);
    }
}

#[test]
fn a_link_sets_up_a_puzzle_and_the_computer_answers() {
    let link = json!({ "machine": "connect4-robot", "level": "hard", "position": "4,4,5" });
    let mut page = Page::open(link);
    let frame = page.settle();
    assert_eq!(frame["cells"][5], "...xx..");
    assert_eq!(frame["game"]["mode"], "second");
    assert_eq!(frame["game"]["level"], 8);
    let frame = page.type_line("3");
    assert_eq!(frame["game"]["moves"].as_array().unwrap().len(), 5);
    assert_eq!(frame["thought"]["move"], frame["game"]["moves"][4]);
    assert!(frame["thought"]["nodes"].as_u64().unwrap() > 0);
}

#[test]
fn the_move_list_survives_a_reset_and_the_robot_asks_to_be_homed() {
    let mut page = Page::open(json!({ "machine": "connect4-robot", "position": "12" }));
    page.step("reset");
    let game = page.settle()["game"].take();
    assert_eq!(
        (&game["position"], &game["waiting"]),
        (&json!("12"), &json!("home"))
    );
    assert_eq!(page.type_line("home")["game"]["waiting"], "move");
    assert!(page.type_line("hint")["game"]["hint"].is_string());
    assert_eq!(page.type_line("new")["game"]["waiting"], "rack");
    assert_eq!(page.type_line("ok")["game"]["position"], "-");
}

#[test]
fn clicks_that_take_no_time_are_each_one_short_press() {
    let mut page = Page::open(json!({ "machine": "pixel-tictactoe" }));
    for button in ["next", "next", "place"] {
        page.step(&format!("down {button}"));
        page.step(&format!("up {button}"));
    }
    page.settle();
    // A fifth of a second would be a long press if the speed applied to it.
    page.step("down next");
    for _ in 0..2 {
        page.send(json!({ "type": "tick", "ms": 100, "speed": 32 }));
    }
    for step in ["up next", "down place", "up place"] {
        page.step(step);
    }
    assert_eq!(page.settle()["game"]["position"], "34");
    page.assert_replays("pixel-tictactoe");
}

#[test]
fn the_move_list_follows_a_pass_and_an_undo() {
    let link =
        json!({ "machine": "othello-matrix", "position": "d5c5b5c6b3a5b6a6", "mode": "two" });
    let mut page = Page::open(link);
    let game = page.settle()["game"].take();
    assert_eq!(game["moves"][8], "xx");
    assert_eq!(game["turn"], "o");
    assert_eq!(page.type_line("undo")["game"]["position"], "d5c5b5c6b3a5b6");
}

#[test]
fn a_kept_game_comes_back_on_every_machine_and_its_script_replays() {
    for circuit in circuits::ALL {
        let link = json!({ "machine": circuit.machine, "level": "2", "mode": "second", "seed": 5 });
        let mut page = Page::open(link);
        let first = page.settle()["game"]["legal"][0]["name"].take();
        let before = page.type_line(first.as_str().unwrap())["game"].take();

        let mut page = Page::open(json!({ "machine": circuit.machine, "kept": page.kept }));
        let frames = page.watch(3, 1);
        assert_eq!(frames[29]["game"], before);
        assert_eq!(frames[29]["seed"], 5);
        assert!(frames.iter().all(|frame| frame["parts_differ"] == false));
        page.assert_replays(circuit.machine);
    }
}

#[test]
fn a_link_gives_the_same_game_whatever_was_kept() {
    for circuit in circuits::ALL {
        let game = circuit.games.last().unwrap().name();
        let other =
            json!({ "machine": circuit.machine, "game": game, "level": "auto", "mode": "second" });
        let kept = Page::open(other).kept;
        let games = [json!(null), kept].map(|kept| {
            let link =
                json!({ "machine": circuit.machine, "level": "easy", "seed": 9, "kept": kept });
            let mut page = Page::open(link);
            let start = page.settle()["game"].take();
            (start, page.command("mode auto")["game"].take())
        });
        assert_eq!(games[0], games[1]);
    }
}

#[test]
fn a_sound_machine_never_seems_to_differ_from_its_game() {
    let agrees = |page: &mut Page, seconds| {
        let frames = page.watch(seconds, 1);
        frames.iter().all(|frame| frame["parts_differ"] == false)
    };
    for circuit in circuits::ALL {
        for game in circuit.games {
            let link = json!({ "machine": circuit.machine, "game": game.name(), "mode": "two" });
            let mut page = Page::open(link);
            let mut frame = page.settle();
            while let Some(name) = frame["game"]["legal"][0]["name"].as_str() {
                frame = page.type_line(name);
                if frame["game"]["moves"].as_array().unwrap().len() == 4 {
                    page.type_line("hint");
                    assert!(agrees(&mut page, 3), "a hint: {} {game}", circuit.machine);
                }
            }
            assert!(agrees(&mut page, 6), "the end: {} {game}", circuit.machine);
        }
    }
    for machine in ["keypad-tictactoe", "pixel-tictactoe"] {
        let mut page = Page::open(json!({ "machine": machine, "position": "519328746" }));
        assert_eq!(page.settle()["game"]["result"], "draw");
        assert!(agrees(&mut page, 3), "a draw: {machine}");
    }
}

#[test]
fn nothing_that_interrupts_a_set_up_loses_the_game() {
    let mut page = Page::open(json!({ "machine": "connect4-robot", "position": "4453" }));
    page.send(json!({ "type": "restore" }));
    for message in [
        r#"{"type":"step","step":"reset"}"#,
        r#"{"type":"power","on":false}"#,
    ] {
        assert_eq!(page.try_send(message)["type"], "error");
    }
    let frame = page.send(json!({ "type": "tick", "ms": 100 }));
    assert_ne!(frame["game"]["position"], "4453");
    page.send(json!({ "type": "restore", "defaults": true }));
    let frame = page.settle();
    assert_eq!(frame["cells"], frame["game"]["cells"]);
    assert_eq!(page.kept["position"], "4453");
}

#[test]
fn both_winning_lines_of_one_move_are_given() {
    let link = json!({ "machine": "keypad-tictactoe", "position": "253648791", "mode": "two" });
    let cell = |column, row| json!({ "column": column, "row": row });
    let lines = json!([[cell(0, 0), cell(2, 0)], [cell(0, 0), cell(0, 2)]]);
    assert_eq!(Page::open(link).settle()["game"]["lines"], lines);
}

#[test]
fn speed_leaves_the_persons_time_alone() {
    let mut page = Page::open(json!({ "machine": "connect4-robot" }));
    let frames = page.watch(1, 32);
    let time = |index: usize| frames[index]["time_ms"].as_u64().unwrap();
    assert!((890..=910).contains(&(time(9) - time(0))));
}

#[test]
fn the_game_is_followed_after_state_off_and_after_a_restart_that_nobody_asked_for() {
    let mut page = Page::open(json!({ "machine": "othello-matrix", "mode": "two" }));
    page.type_line("state off");
    assert_eq!(page.type_line("b3")["game"]["position"], "b3");
    page.step("fault power-cut 0");
    page.type_line("d2");
    page.watch(1, 1);
    assert_eq!(page.settle()["game"]["position"], "b3");
    assert_eq!(page.type_line("d2")["game"]["position"], "b3d2");
    page.assert_replays("othello-matrix");
}

#[test]
fn no_answer_is_awaited_after_a_restart() {
    let mut page = Page::open(json!({ "machine": "keypad-tictactoe" }));
    let typed = page.send(json!({ "type": "command", "line": "mode second" }));
    assert_eq!(typed["typing"], true);
    assert_eq!(page.step("power-cycle")["typing"], false);
}

#[test]
fn verdicts_arrive_one_at_a_time() {
    let mut page = Page::default();
    let question = json!({ "type": "solve", "game": "tictactoe", "position": "1425" });
    let answers: Vec<_> = (0..9).map(|_| page.send(question.clone())).collect();
    let verdict = |result, label| json!({ "result": result, "label": label });
    assert_eq!(
        answers[0]["verdicts"],
        json!({ "3": verdict("win", "wins") })
    );
    assert_eq!(answers[4]["verdicts"]["9"], verdict("loss", "loses"));
    let loss = verdict("loss", "loses in 1");
    let (win, draw) = (verdict("win", "wins"), verdict("draw", "draws"));
    let expected = json!({ "3": win, "6": draw, "7": loss, "8": loss, "9": loss });
    assert_eq!(answers[8]["verdicts"], expected);
    assert_eq!(
        (&answers[7]["unsolved"], &answers[8]["unsolved"]),
        (&json!(1), &json!(0))
    );
}

#[test]
fn a_bad_message_names_its_cause_and_changes_nothing() {
    let mut page = Page::default();
    let answer = page.try_send(r#"{"type":"tick","ms":1}"#);
    assert_eq!(answer["message"], "no machine is open");

    let mut page = Page::open(json!({ "machine": "connect4-robot", "position": "44" }));
    let robot = |field: &str| format!(r#"{{"type":"open","machine":"connect4-robot",{field}}}"#);
    let step = |step: &str| json!({ "type": "step", "step": step }).to_string();
    let kept = |version: u8, storage: &str| {
        let game = r#""game":"connect4","mode":"two","position":"-""#;
        format!(r#""kept":{{"version":{version},"storage":"{storage}",{game}}}"#)
    };
    let solve = json!({ "type": "solve", "game": "othello8", "position": "-" });
    let long_line = json!({ "type": "serial", "text": "4".repeat(5000) });
    for (message, cause) in [
        ("4".into(), "not a message"),
        (" ".repeat(LONGEST_MESSAGE + 1), "limit"),
        (r#"{"type":"open","machine":"chess"}"#.into(), "no machine"),
        (r#"{"type":"tick","ms":1,"speed":1e9}"#.into(), "speed"),
        (robot(r#""level":"new two""#), "not a level"),
        (robot(r#""game":"othello6""#), "not a game of this machine"),
        (robot(r#""position":"4444444""#), "full"),
        (robot(r#""board":"tiva""#), "does not run on"),
        (robot(&kept(2, "")), "later release"),
        (robot(&kept(1, &"AAAA".repeat(400))), "stores only 1024"),
        (step("screenshot picture.png"), "takes only"),
        (step("wait 100min"), "takes only"),
        (step("fault open D13"), "nothing is wired"),
        (solve.to_string(), "empty squares"),
        (long_line.to_string(), "at most"),
    ] {
        let answer = page.try_send(&message);
        let said = answer["message"].as_str().unwrap_or_default();
        assert!(said.contains(cause), "{cause}: {answer}");
    }
    assert_eq!(page.settle()["game"]["position"], "44");
    page.assert_replays("connect4-robot");
}
