//! `boardbox run` and `boardbox machines`, as a user's own scripts would call them.

#[path = "../../workbench/tests/programs/mod.rs"]
mod programs;

use assert_cmd::Command;
use serde_json::Value;

const GAME: &str = "# one move each\nsend home\nsend 4\n\nexpect serial move o\n";

/// The exit status, standard output and standard error.
fn boardbox(args: &[&str], input: impl Into<Vec<u8>>) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_boardbox"));
    let output = command.args(args).write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (
        output.status.code().unwrap(),
        text(output.stdout),
        text(output.stderr),
    )
}

fn robot(script: impl Into<Vec<u8>>) -> (i32, String, String) {
    boardbox(&["run", "connect4-robot", "--seed", "7", "--json"], script)
}

#[test]
fn json_holds_what_the_parts_show() {
    let (status, output, _) = robot(GAME);
    let report: Value = serde_json::from_str(&output).unwrap();
    assert_eq!(status, 0);
    assert!(report["serial"].as_str().unwrap().contains("\nready\n"));
    assert!(report["time_ms"].as_u64().unwrap() > 5000);
    assert_eq!(report["violations"], serde_json::json!([]));
    assert_eq!(report["cells"][5].as_str().unwrap().find('x'), Some(3));
    assert!(report.get("lcd").is_none());
}

#[test]
fn a_script_reads_the_same_however_it_was_saved() {
    let clean = robot(GAME);
    let windows = format!("\u{feff}{}", GAME.replace('\n', "\r\n"));
    let powershell: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(robot(windows), clean);
    assert_eq!(robot(powershell), clean);
    assert_eq!(robot(GAME.to_uppercase().trim_end()), clean);
}

#[test]
fn a_failed_check_or_a_violation_exits_with_1_and_still_reports() {
    let (status, output, error) = robot("send home\nexpect cells x");
    assert!(status == 1 && output.contains("\"cells\""));
    assert!(error.contains("line 2: expected cells x"), "{error}");

    let (status, output, error) = robot("send home\nfault slip 100\nsend 1");
    assert!(status == 1 && output.contains("between columns"));
    assert!(error.contains("violation at"), "{error}");
}

#[test]
fn a_bad_step_is_named_before_anything_runs() {
    for (script, cause) in [
        ("send home\njump".to_owned(), "line 2: `jump` is not a step"),
        ("wait 5".into(), "line 1: `5` is not a length of time"),
        ("wait 1000min".into(), "limit of 120min"),
        ("send-raw \\q".into(), "backslash"),
        ("touch 5".into(), "`touch X Y`"),
        (
            "wait 1ms\n".repeat(100_001),
            "line 100001: a script's limit",
        ),
    ] {
        let (status, output, error) = robot(script);
        assert_eq!((status, output.as_str()), (1, ""));
        assert!(error.contains(cause), "{error}");
    }
    assert!(
        robot("press next")
            .2
            .contains("connect4-robot has no button")
    );
    assert!(
        robot("fault rust")
            .2
            .contains("this machine has: clock-wrap")
    );
}

#[test]
fn an_unknown_machine_or_board_is_a_usage_error() {
    let (status, _, error) = boardbox(&["run", "chess"], "");
    assert!(status == 2 && error.contains("connect4-robot"), "{error}");
    let (status, _, error) = boardbox(&["run", "connect4-robot", "--board", "tiva"], "");
    assert!(status == 2 && error.contains("it runs on uno"), "{error}");
}

#[test]
fn every_listed_machine_runs_and_has_a_picture() {
    let (_, list, _) = boardbox(&["machines"], "");
    assert!(list.contains("connect4-robot"));
    for machine in list.lines().filter_map(|line| line.split(' ').next()) {
        let file = format!("{}/{machine}.png", env!("CARGO_TARGET_TMPDIR"));
        let (status, output, _) = boardbox(&["run", machine, "--png", &file], "send version");
        assert!(status == 0 && output.contains(machine), "{output}");
        assert!(std::fs::read(&file).unwrap().starts_with(b"\x89PNG"));
    }
}

mod images {
    use super::programs::*;
    use super::*;

    fn run(file: impl AsRef<[u8]>, more: &[&str], script: &str) -> (i32, String, String) {
        let image = tempfile::NamedTempFile::with_suffix(".hex").unwrap();
        std::fs::write(&image, file).unwrap();
        let path = image.path().to_str().unwrap();
        boardbox(&[&["run", "--image", path], more].concat(), script)
    }

    const PIXELS: &str = "pixel-tictactoe";

    #[test]
    fn a_sketch_runs_a_script_on_the_board_that_it_was_made_for() {
        let script = "expect serial hello\nsend abc\nexpect reply abc";
        for file in [for_uno(&greeter("hello")), for_mega(&greeter("hello"))] {
            let (status, output, error) = run(file, &[PIXELS, "--json"], script);
            assert_eq!(status, 0, "{error}");
            let report: Value = serde_json::from_str(&output).unwrap();
            assert_eq!(report["serial"], "hello\nabc\n");
            assert_eq!(report["warnings"], serde_json::json!([]));
        }
    }

    #[test]
    fn no_wait_begins_the_script_at_power_up() {
        let file = for_uno(&greeter("hello"));
        let (status, output, _) = run(file, &[PIXELS, "--no-wait"], "wait 3ms");
        assert!(status == 0 && output.starts_with('h') && output.len() < 5);
    }

    #[test]
    fn a_hex_file_reads_the_same_however_it_was_saved() {
        let windows = format!(
            "\u{feff}{}",
            for_uno(&greeter("hello")).replace('\n', "\r\n")
        );
        let powershell: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for file in [windows.into_bytes(), powershell] {
            assert_eq!(run(file, &[PIXELS], ""), (0, "hello\n".into(), "".into()));
        }
    }

    #[test]
    fn a_crash_at_the_start_exits_with_1_and_still_reports() {
        let words = [open_serial(104), print("alive\n"), vec![NONSENSE]].concat();
        let (status, output, error) = run(for_uno(&words), &[PIXELS], "send abc");
        assert_eq!((status, output.as_str()), (1, "alive\n"));
        assert!(error.starts_with("error: ") && error.lines().count() == 1);
    }

    #[test]
    fn what_cannot_run_is_refused_with_its_cause() {
        let (uno, mega) = (for_uno(&greeter("hello")), for_mega(&[FOR_EVER]));
        let cases: [(&str, &[&str], _, _); 6] = [
            (&uno, &[PIXELS, "--seed", "7"], 2, "own firmware"),
            (&uno, &[PIXELS, "--board", "tiva"], 2, "it runs on uno"),
            (&uno[..uno.len() - 12], &[PIXELS], 1, "cannot run"),
            (&uno, &["keypad-tictactoe"], 1, "cannot run"),
            (&uno, &["othello-matrix"], 1, "ATmega328P"),
            (&mega, &[PIXELS, "--board", "nano"], 1, "ATmega2560"),
        ];
        for (file, more, expected, cause) in cases {
            let (status, output, error) = run(file, more, "");
            assert_eq!((status, output.as_str()), (expected, ""), "{error}");
            assert!(error.contains(cause), "{error}");
        }
        let (status, _, error) = boardbox(&["run", PIXELS, "--image", "nowhere.hex"], "");
        assert!(status == 1 && error.contains("cannot read nowhere.hex"));
    }
}
