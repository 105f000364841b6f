//! `boardbox match`, with levels and commands. Python and JavaScript are in the page's tests.

use std::fs;

use assert_cmd::Command;
use tempfile::{TempDir, tempdir};

const PROGRAM: &str = env!("CARGO_BIN_EXE_boardbox");

/// The exit status, standard output and standard error, with no Python or Node to be found.
fn run(folder: &TempDir, arguments: &[&str]) -> (i32, String, String) {
    let mut command = Command::new(PROGRAM);
    command.current_dir(folder).env("PATH", "").arg("match");
    let output = command.args(arguments).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    let status = output.status.code().unwrap();
    (status, text(output.stdout), text(output.stderr))
}

fn rows(folder: &TempDir) -> Vec<String> {
    let csv = fs::read_to_string(folder.path().join("out.csv")).unwrap();
    csv.lines().map(String::from).collect()
}

#[test]
fn all_play_all_and_a_seed_repeats_the_games() {
    let folder = tempdir().unwrap();
    let with_seed = |seed| {
        let levels = ["tictactoe", "easy", "8", "best", "--csv", "out.csv"];
        let (status, table, progress) = run(&folder, &[&levels[..], &["--seed", seed]].concat());
        assert_eq!(status, 0);
        assert!(table.contains("all against all") && table.ends_with("easy\n"));
        assert!(progress.contains("30 of 60 games played"));
        rows(&folder)
    };
    let first = with_seed("1");
    assert_eq!(first[0], "entry,opponent,games,wins,draws,losses,forfeits");
    assert_eq!(first.len(), 7);
    assert_eq!(first[4], "8,best,20,0,20,0,0");
    assert_eq!(with_seed("1"), first);
    assert_ne!(with_seed("2"), first);
}

#[test]
fn a_command_plays_othello_with_its_passes() {
    let folder = tempdir().unwrap();
    let command = format!("cmd:\"{PROGRAM}\" best othello6 --level 6");
    let options = ["--against", "1", "--move-time", "1min", "--csv", "out.csv"];
    let (status, table, _) = run(&folder, &[&["othello6", &command], &options[..]].concat());
    assert_eq!(status, 0);
    assert!(!table.contains("Reasons"), "{table}");
    assert_eq!(rows(&folder).len(), 2);
}

#[cfg(unix)]
#[test]
fn a_broken_command_forfeits_with_its_reason_and_leaves_nothing_running() {
    let folder = tempdir().unwrap();
    // Whoever still has this pipe open keeps `run` waiting.
    let mut command = Command::new("sh");
    let script = r#"exec 9>&1; "$0" match connect4 "$@" --against 1 --games 2 --move-time 100ms"#;
    let entries = [
        "cmd:read position; echo 4; while :; do sleep 1; done | cat",
        "cmd:while :; do printf 'my move is \\033[2J9\\n'; done",
        "cmd:echo no idea >&2",
        "hard",
    ];
    command.current_dir(&folder).args(["-c", script, PROGRAM]);
    let output = command.args(entries).output().unwrap();
    let table = String::from_utf8(output.stdout).unwrap();
    for words in [
        "    1     2.0      2      2      0       0         0  hard\n",
        "it took longer than 0.1 s",
        "illegal move ` [2J9`: that is not a move",
        "it ended without an answer: no idea",
    ] {
        assert!(table.contains(words), "{table}");
    }
}

#[test]
fn a_folder_gives_its_entries_and_names_its_stray_files() {
    let folder = tempdir().unwrap();
    for file in [
        "in/one/Bot.PY",
        "in/two/bot (1).js.txt",
        "in/two/essay.docx",
        "in/two/._bot.js",
        "in/__MACOSX/one/x.py",
    ] {
        let path = folder.path().join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, "").unwrap();
    }
    let (status, table, notes) = run(&folder, &["connect4", "in", "--csv", "out.csv"]);
    assert_eq!(status, 1);
    assert_eq!(notes.matches("passed over").count(), 1);
    assert!(notes.contains("essay.docx") && notes.contains("error: Python 3 is not on the PATH"));
    assert!(table.contains("two/bot (1).js.txt: it does not start: Node is not on the PATH"));
    assert_eq!(
        rows(&folder)[1..],
        [
            "one/Bot.PY,two/bot (1).js.txt,20,0,0,20,20",
            "two/bot (1).js.txt,one/Bot.PY,20,0,0,20,20"
        ]
    );
}

#[test]
fn what_cannot_work_is_refused_before_any_game() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("one.py"), "mine").unwrap();
    fs::write(folder.path().join("class.zip"), "").unwrap();
    for (arguments, status, cause) in [
        ("easy", 2, "it takes two entries"),
        ("easy 11", 2, "no file or folder `11`"),
        ("easy class.zip", 2, "unpack it first"),
        ("easy cmd:", 2, "a command must follow"),
        ("1 2 --games 0", 2, "1..=10000"),
        ("1 2 --move-time 2", 2, "such as 500ms"),
        ("1 2 --csv one.py", 2, "would write over one.py"),
        ("1 2 --csv no/out.csv", 1, "cannot write no/out.csv"),
    ] {
        let arguments: Vec<_> = ["connect4"]
            .into_iter()
            .chain(arguments.split(' '))
            .collect();
        let (found, table, error) = run(&folder, &arguments);
        assert_eq!((found, table.as_str()), (status, ""), "{error}");
        assert!(
            error.contains(cause) && !error.contains("played"),
            "{error}"
        );
    }
    assert_eq!(fs::read(folder.path().join("one.py")).unwrap(), b"mine");
}
