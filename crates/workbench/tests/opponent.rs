//! A visitor's opponent: in a tournament, before the solver, and in a machine's seat.

#[allow(dead_code)]
mod page;

use page::Page;
use serde_json::{Value, json};

fn ask(page: &mut Page, mut request: Value) -> Value {
    request["type"] = "opponent".into();
    page.send(request)
}

#[test]
fn the_referee_asks_for_moves_and_gives_a_table() {
    let mut page = Page::default();
    ask(&mut page, json!({ "do": "enter", "name": "=one.py" }));
    let begin =
        json!({ "do": "begin", "game": "tictactoe", "against": "10", "games": 1, "seed": 1 });
    ask(&mut page, begin);
    let mut next = |answer: Value| ask(&mut page, json!({ "do": "next", "answer": answer }));
    assert_eq!(next(Value::Null)["type"], "load");
    let first = next(json!({ "move": "" }));
    assert_eq!(first["question"]["cells"], json!(["...", "...", "..."]));
    let second = next(json!({ "move": "1" }));
    assert_eq!(second["question"]["cells"], json!(["x..", ".o.", "..."]));
    let played = next(json!({ "move": "5" }));
    assert_eq!(played["forfeit"], "illegal move `5`: that cell is taken");
    assert_eq!(next(Value::Null)["type"], "done");
    let table = ask(&mut page, json!({ "do": "table" }));
    assert!((table["csv"].as_str().unwrap()).ends_with("\n'=one.py,10,1,0,0,1,1\n"));
}

#[test]
fn the_judge_counts_moves_with_something_to_lose_and_owns_up_to_the_rest() {
    let judge = |game: &str, position: &str, side: &str| {
        let request = json!({ "do": "judge", "game": game, "position": position, "side": side });
        ask(&mut Page::default(), request)
    };
    // An edge loses against the centre. After that, O has nothing left to lose.
    let loser = judge("tictactoe", "5219743", "o");
    let mistake = json!({ "position": "5", "move": "2", "before": "draw", "after": "loss" });
    assert_eq!(loser["mistakes"], json!([mistake]));
    assert_eq!((&loser["kept"], &loser["unjudged"]), (&json!(0), &json!(0)));
    assert_eq!(judge("tictactoe", "5219743", "x")["kept"], 4);

    let opening = judge("othello8", "f5d6c3d3c4", "x");
    assert_eq!(opening["kept"], 0);
    assert_eq!(opening["unjudged"], 3);
}

fn next_question(page: &mut Page) -> Value {
    let tick = json!({ "type": "tick", "ms": 100, "speed": 16 });
    let mut questions = (0..500).map(|_| page.send(tick.clone())["question"].clone());
    questions.find(|question| !question.is_null()).unwrap()
}

fn reply(page: &mut Page, question: &Value, text: &str) -> Value {
    let message = json!({ "type": "reply", "number": question["number"], "text": text });
    page.try_send(&message.to_string())
}

#[test]
fn a_visitor_moves_for_the_computer_on_every_machine() {
    for (machine, own, reply_to_it) in [
        ("connect4-robot", "4", "7"),
        ("othello-matrix", "c2", "d2"),
        ("touch-tictactoe", "5", "8"),
        ("keypad-tictactoe", "5", "8"),
        ("pixel-tictactoe", "5", "8"),
    ] {
        let mut page = Page::open(json!({ "machine": machine, "mode": "first" }));
        page.send(json!({ "type": "seat", "taken": true }));
        page.send(json!({ "type": "command", "line": own }));
        let question = next_question(&mut page);
        assert_eq!(question["side"], "o");
        assert_eq!(reply(&mut page, &question, "0")["type"], "error");
        reply(&mut page, &question, reply_to_it);
        let frame = page.settle();
        assert_eq!(frame["game"]["moves"], json!([own, reply_to_it]));
        assert_eq!(frame["violations"], json!([]));
        assert_eq!(page.try_send(r#"{"type": "script"}"#)["type"], "error");
    }
}

#[test]
fn a_late_answer_is_dropped_and_the_computer_can_take_over() {
    let link = json!({ "machine": "keypad-tictactoe", "mode": "first", "level": "best" });
    let mut page = Page::open(link);
    page.send(json!({ "type": "seat", "taken": true }));
    page.send(json!({ "type": "command", "line": "3" }));
    let stale = next_question(&mut page);
    assert_eq!(page.command("undo")["question"], Value::Null);
    page.send(json!({ "type": "command", "line": "1" }));
    let open = next_question(&mut page);
    assert_eq!(reply(&mut page, &stale, "2")["question"], open);

    page.send(json!({ "type": "seat", "taken": false }));
    assert_eq!(page.settle()["game"]["position"], "15");
    assert_eq!(page.command("2")["game"]["position"], "1523");
}
