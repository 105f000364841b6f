//! Whole tournaments, with closures for entries.

use std::collections::BTreeSet;

use boardbox_rules::{Game, Position, move_name};
use boardbox_tournament::{Entry, Failure, Language, Plan, Step, Tournament, Turn};

fn entry(name: &str) -> Entry {
    Entry {
        name: name.into(),
        level: name.parse().ok(),
    }
}

fn plan(game: Game, names: &[&str], against: Option<&str>, games: u32) -> Plan {
    Plan {
        game,
        entries: names.iter().map(|name| entry(name)).collect(),
        against: against.map(entry),
        games,
        seed: 7,
    }
}

fn any_move(turn: &Turn) -> Result<String, Failure> {
    let moves: Vec<_> = turn.position.legal_moves().collect();
    let chosen = moves[turn.seed as usize % moves.len()];
    Ok(move_name(turn.position.game(), chosen).to_string())
}

/// An entry whose name starts with `dead` does not load. Also gives every game's moves.
fn play(
    plan: Plan,
    mut choose: impl FnMut(&Turn) -> Result<String, Failure>,
) -> (Tournament, Vec<String>) {
    let (mut tournament, mut games) = (Tournament::new(plan).unwrap(), Vec::new());
    loop {
        match tournament.step() {
            Step::Load(entry) if tournament.table().names()[entry].starts_with("dead") => {
                tournament.answer(Err(Failure::Error("bad\nsyntax".into())));
            }
            Step::Load(_) => drop(tournament.answer(Ok(""))),
            Step::Move(turn) => match choose(&turn) {
                Ok(text) => drop(tournament.answer(Ok(&text))),
                Err(failure) => drop(tournament.answer(Err(failure))),
            },
            Step::Played(played) => games.push(played.transcript),
            Step::Done => return (tournament, games),
        }
    }
}

fn rows(tournament: &Tournament) -> Vec<String> {
    let csv = tournament.table().csv();
    csv.lines().skip(1).map(String::from).collect()
}

#[test]
fn an_entrys_games_depend_on_the_seed_and_not_on_the_others() {
    let games_of = |names: &[&str], seed| {
        let plan = plan(Game::Connect4, names, Some("3"), 6);
        play(Plan { seed, ..plan }, any_move).1
    };
    let alone = games_of(&["a"], 7);
    assert_eq!(games_of(&["2", "a"], 7)[6..], alone);
    assert_ne!(games_of(&["a"], 8), alone);
    assert_ne!(alone[0], alone[2]);
}

#[test]
fn nobody_is_asked_to_pass_and_the_sides_open_in_turn() {
    let (mut openers, mut last, mut passes) = (Vec::new(), None, 0);
    let (tournament, _) = play(plan(Game::Othello6, &["a", "b"], None, 40), |turn| {
        assert!(!turn.position.must_pass());
        if turn.transcript == "-" {
            openers.push(turn.entry);
        } else if last == Some(turn.entry) {
            passes += 1;
        }
        last = Some(turn.entry);
        any_move(turn)
    });
    assert_eq!(openers, [0, 1].repeat(20));
    assert!(passes > 0);
    assert_eq!(tournament.table().reason(0), None);
}

#[test]
fn a_broken_entry_forfeits_and_wins_nothing_from_another() {
    let names = ["dead", "dead", "cheat", "best"];
    let (tournament, _) = play(plan(Game::TicTacToe, &names, None, 2), |_| Ok("0".into()));
    let rows = rows(&tournament);
    assert_eq!(rows.len(), 12);
    assert_eq!(rows[0], "dead,dead (2),2,0,0,2,2");
    assert_eq!(rows[8], "cheat,best,2,0,0,2,2");
    assert_eq!(rows[11], "best,cheat,2,2,0,0,0");
    let table = tournament.table();
    assert_eq!(table.reason(1), Some("it does not start: bad syntax"));
    assert_eq!(
        table.reason(2),
        Some("at the first move: illegal move `0`: that is off the board")
    );
    let places = table.standings().into_iter().map(|it| (it.entry, it.place));
    assert!(places.eq([(3, 1), (2, 2), (0, 3), (1, 3)]));
}

#[test]
fn only_timeouts_in_a_row_put_an_entry_out() {
    let clock = || Err(Failure::Clock("2 s".into()));
    let plan = || plan(Game::TicTacToe, &["slow"], Some("easy"), 20);
    let mut asked = 0;
    let (tournament, _) = play(plan(), |_| {
        asked += 1;
        clock()
    });
    assert_eq!(asked, 3);
    assert_eq!(rows(&tournament), ["slow,easy,20,0,0,20,20"]);

    let (tournament, _) = play(plan(), |turn| match turn.transcript.as_str() {
        "-" => clock(),
        _ => any_move(turn),
    });
    assert_eq!(tournament.table().standings()[0].score.forfeits, 10);
}

#[test]
fn few_entries_run_at_once_and_few_start_again() {
    let mut tournament = Tournament::new(plan(Game::TicTacToe, &["1"; 30], None, 1)).unwrap();
    let (mut running, mut starts) = (BTreeSet::new(), 0);
    while let Step::Played(played) = tournament.step() {
        starts += played
            .entries
            .iter()
            .filter(|&&it| running.insert(it))
            .count();
        assert!(running.len() <= 8);
        running.retain(|entry| tournament.needed().contains(entry));
    }
    assert_eq!(rows(&tournament).len(), 30 * 29);
    assert!(starts < 120, "{starts}");
}

#[test]
fn a_name_never_becomes_a_formula() {
    let names = ["=1+1", "\t@a", "-x,\"y\"", "a;+b", "a-b\x1b[2J"];
    let (tournament, _) = play(plan(Game::TicTacToe, &names, Some("+c"), 1), any_move);
    let starts = ["'=1+1", "' @a", r#""'-x,""y""""#, "a;'+b", "a-b [2J"];
    for (row, start) in rows(&tournament).iter().zip(starts) {
        assert!(row.starts_with(&format!("{start},'+c,1,")), "{row}");
    }
}

#[test]
fn files_are_known_by_the_names_that_people_give_them() {
    for name in [
        "a.py",
        "A.PY",
        "a (1).py",
        "a.py.txt",
        "a.py (2).txt",
        "a.py(1)",
    ] {
        assert_eq!(Language::of_file(name), Ok(Language::Python), "{name}");
    }
    assert_eq!(Language::of_file("a.py.mjs"), Ok(Language::JavaScript));
    for name in ["py", "a.txt", "a.pyc", "a.json", "a.py.zip"] {
        assert!(Language::of_file(name).is_err(), "{name}");
    }
}
