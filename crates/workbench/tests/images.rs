//! Sketches in a session. Our own images need a compiler, so the browser tests run those.

#[allow(dead_code, reason = "a sketch never settles as our firmware does")]
mod page;
mod programs;

use boardbox_avr::{Image, LARGEST_FILE};
use boardbox_sim::{Script, circuits};
use data_encoding::BASE64;
use page::Page;
use programs::*;
use serde_json::{Value, json};

const MACHINE: &str = "pixel-tictactoe";

/// Sends a file in pieces, and gives the verdict on it.
fn offer(page: &mut Page, machine: &str, file: &str) -> Value {
    for (piece, at) in file.as_bytes().chunks(100).zip((0..).step_by(100)) {
        page.send(json!({ "type": "upload", "at": at, "bytes": BASE64.encode(piece) }));
    }
    let request = json!({ "type": "image", "name": "my $ketch\n.hex", "machine": machine });
    page.try_send(&request.to_string())
}

fn open(words: &[u16], kept: Value) -> Page {
    let mut page = Page::default();
    assert_eq!(
        offer(&mut page, MACHINE, &for_uno(words))["is_sketch"],
        true
    );
    page.send(json!({ "type": "open", "machine": MACHINE, "image": true, "kept": kept }));
    page
}

fn watch_a_second(page: &mut Page) -> Value {
    page.watch(1, 1).pop().unwrap()
}

#[test]
fn a_sketch_hears_only_the_visitor_and_its_script_replays() {
    let words = greeter("hello");
    let mut page = open(&words, Value::Null);
    let frame = watch_a_second(&mut page);
    assert_eq!(frame["phase"], "running");
    assert_eq!(frame["game"]["waiting"], "unknown");
    assert_eq!(frame["baud"].as_u64().unwrap() / 100, 96);
    page.send(json!({ "type": "serial", "text": "state off\n" }));
    watch_a_second(&mut page);
    page.step("reset");
    watch_a_second(&mut page);
    page.send(json!({ "type": "restore", "defaults": true }));
    watch_a_second(&mut page);
    assert_eq!(page.serial, "hello\nstate off\nhello\nhello\n");
    for refused in [
        r#"{"type": "command", "line": "new"}"#,
        r#"{"type": "rewire"}"#,
        r#"{"type": "seat", "taken": true}"#,
    ] {
        assert_eq!(page.try_send(refused)["type"], "error", "{refused}");
    }

    let script = page.send(json!({ "type": "script" }));
    let script = script["text"].as_str().unwrap();
    let command = r#"run pixel-tictactoe FILE --board uno --image "my _ketch_.hex" --no-wait"#;
    assert!(
        script.lines().next().unwrap().ends_with(command),
        "{script}"
    );
    let image = Image::from_hex(&for_uno(&words)).unwrap();
    let mut replay = boardbox_avr::start(circuits::build(MACHINE, None).unwrap(), &image).unwrap();
    Script::parse(script).unwrap().run(&mut replay).unwrap();
    assert_eq!(replay.serial(), page.serial);
}

#[test]
fn a_sketchs_eeprom_and_wiring_come_back() {
    let mut page = open(&[save(0x55), vec![FOR_EVER]].concat(), Value::Null);
    page.step("wire next signal D8");
    watch_a_second(&mut page);
    assert_eq!(page.kept["storage"], BASE64.encode(&[0x55]));

    let mut again = open(&greeter("hello"), page.kept.clone());
    let frame = watch_a_second(&mut again);
    assert_eq!(frame["wiring"]["moved"][0]["pin"], "D8");
    assert_eq!(again.kept, page.kept);
    let frame = again.send(json!({ "type": "rewire", "guide": true }));
    assert_eq!(frame["wiring"]["moved"], json!([]));
    watch_a_second(&mut again);
    assert_eq!(again.serial, "hello\n");
}

#[test]
fn a_refused_file_changes_nothing() {
    let mut page = open(&greeter("hello"), Value::Null);
    let sound = for_uno(&greeter("other"));
    for (machine, file) in [
        (MACHINE, sound[..sound.len() / 2].into()),
        (MACHINE, sound.replacen(":10", ":11", 1)),
        (MACHINE, "void setup() {}".into()),
        (MACHINE, for_mega(&[FOR_EVER])),
        (MACHINE, for_uno(&[FOR_EVER; 17_000])),
        ("keypad-tictactoe", sound.clone()),
    ] {
        assert_eq!(offer(&mut page, machine, &file)["type"], "error");
    }
    for refused in [
        json!({ "type": "upload", "at": LARGEST_FILE, "bytes": "AAAA" }),
        json!({ "type": "upload", "at": 0, "bytes": "?" }),
        json!({ "type": "open", "machine": "connect4-robot", "image": true }),
        json!({ "type": "open", "machine": MACHINE, "image": true, "position": "5" }),
    ] {
        assert_eq!(page.try_send(&refused.to_string())["type"], "error");
    }
    watch_a_second(&mut page);
    page.send(json!({ "type": "open", "machine": MACHINE, "image": true }));
    watch_a_second(&mut page);
    assert_eq!(page.serial, "hello\nhello\n");
}

#[test]
fn a_crash_is_explained_and_ends_with_a_reset() {
    let words = [open_serial(104), print("alive\n"), vec![NONSENSE]].concat();
    let mut page = open(&words, Value::Null);
    let frames = page.watch(1, 1);
    assert_eq!(frames[9]["phase"], "crashed");
    assert!(frames[9]["crash"].is_string());
    assert_eq!(frames[9]["time_ms"], frames[0]["time_ms"]);

    let frame = page.step("reset");
    assert_eq!(frame["phase"], "running");
    assert!(frame["crash"].is_null());
    assert_eq!(watch_a_second(&mut page)["phase"], "crashed");
    assert_eq!(page.serial, "alive\nalive\n");
    let script = page.send(json!({ "type": "script" }));
    assert!(Script::parse(script["text"].as_str().unwrap()).is_ok());
}

#[test]
fn a_tick_of_a_flood_does_bounded_work_and_tells_only_the_end() {
    let mut page = open(&[open_serial(1), repeat(print("x"))].concat(), Value::Null);
    let frame = page.send(json!({ "type": "tick", "ms": 100, "speed": 32 }));
    assert!((250..260).contains(&frame["time_ms"].as_u64().unwrap()));
    assert!(page.serial.contains("too fast") && page.serial.ends_with("xxxx"));
    assert!(page.serial.len() < 8100);
}
