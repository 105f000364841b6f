//! The search that the page steps through, against the `minimax` example and the lesson's answers.

#[allow(dead_code)] // Its `main`.
#[path = "../../players/examples/minimax.rs"]
mod example;

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use boardbox_rules::{AnyPosition, Game, Position, Side, TicTacToe, parse_position, perft};
use boardbox_workbench::Session;
use serde_json::{Value, json};

const ORDERS: [(&str, example::Order); 3] = [
    ("plain", [1, 2, 3, 4, 5, 6, 7, 8, 9]),
    ("strong", [5, 1, 3, 7, 9, 2, 4, 6, 8]),
    ("weak", [2, 4, 6, 8, 1, 3, 7, 9, 5]),
];
const THE_END: u32 = u32::MAX;

/// A search, and a session to ask about it.
struct Search(Session, Value);

impl Search {
    /// `fields` are those that differ from plain minimax on the empty tic-tac-toe board.
    fn new(fields: Value) -> Self {
        let plain = json!({
            "type": "search", "game": "tictactoe", "position": "-", "pruning": false, "order": "plain",
        });
        Self(Session::new(), merged(&plain, fields))
    }

    fn ask(&mut self, fields: Value) -> Value {
        serde_json::from_str(&self.0.answer(&merged(&self.1, fields).to_string())).unwrap()
    }

    fn at(&mut self, step: u32) -> Value {
        let answer = self.ask(json!({ "step": step }));
        assert_eq!(answer["type"], "search", "{answer}");
        answer
    }

    fn steps(&mut self) -> Vec<Value> {
        let last = self.at(0)["last_step"].as_u64().unwrap() as u32;
        (0..=last).map(|step| self.at(step)).collect()
    }
}

fn merged(message: &Value, fields: Value) -> Value {
    let mut message = message.as_object().unwrap().clone();
    message.extend(fields.as_object().unwrap().clone());
    message.into()
}

/// Every position of a tree, with the moves that lead to it.
fn nodes<'a>(tree: &'a Value, moves: &str) -> Vec<(String, &'a Value)> {
    let moves = format!("{moves}{}", tree["move"].as_str().unwrap_or_default());
    let children = tree["children"].as_array().unwrap().iter();
    let below: Vec<_> = children.flat_map(|child| nodes(child, &moves)).collect();
    [(moves, tree)].into_iter().chain(below).collect()
}

fn moves_to(state: &str, answer: &Value) -> Vec<String> {
    let nodes = nodes(&answer["tree"], "").into_iter();
    let in_state = nodes.filter(|(_, node)| node["state"] == state);
    in_state.map(|(moves, _)| moves).collect()
}

/// The example's score for X, and its count.
fn by_example(moves: &str, order: Option<example::Order>) -> (f64, u32) {
    let position: TicTacToe = parse_position(Game::TicTacToe, moves.as_bytes()).unwrap();
    let mut visited = 0;
    let score = match order {
        Some(order) => example::alpha_beta(&position, -2, 2, order, &mut visited),
        None => example::minimax(&position, &mut visited),
    };
    let for_x = if position.side_to_move() == Side::X {
        score
    } else {
        -score
    };
    (for_x.into(), visited)
}

#[test]
fn scores_and_counts_are_those_of_the_minimax_example() {
    assert_eq!(by_example("-", None).1, 549_946);
    let mut search = Search::new(json!({ "step": THE_END }));
    for moves in ["-", "5", "12", "159", "1234", "132465", "14253"] {
        let pruned = ORDERS.map(|(name, order)| (name, Some(order)));
        for (name, order) in [("weak", None)].into_iter().chain(pruned) {
            let end =
                search.ask(json!({ "position": moves, "order": name, "pruning": order.is_some() }));
            let (score, count) = by_example(moves, order);
            assert_eq!(end["tree"]["score"], score, "{moves} {name}");
            for counted in [
                &end["positions"],
                &end["visited"],
                &end["tree"]["positions"],
            ] {
                assert_eq!(*counted, count, "{moves} {name}");
            }
            assert_eq!(end["step"], end["last_step"]);
        }
    }
}

#[test]
fn in_the_other_games_minimax_sees_every_position_and_pruning_keeps_the_score() {
    let games = [
        (Game::Connect4, "44"),
        (Game::Othello6, "-"),
        (Game::Othello8, "f5d6"),
    ];
    for (game, moves) in games {
        let position: AnyPosition = parse_position(game, moves.as_bytes()).unwrap();
        let mut search = Search::new(json!({ "game": game.name(), "position": moves, "depth": 4 }));
        let full = search.at(THE_END);
        let count: u64 = (0..=4).map(|depth| perft(&position, depth)).sum();
        assert_eq!(full["positions"], count);
        for (order, _) in ORDERS {
            let pruned = search.ask(json!({ "pruning": true, "order": order, "step": THE_END }));
            assert_eq!(pruned["tree"]["score"], full["tree"]["score"]);
            assert_eq!(pruned["unpruned"], count);
            assert!(pruned["positions"].as_u64().unwrap() < count);
        }
    }
}

#[test]
fn an_estimate_counts_open_lines_or_discs() {
    let after_one_move = |game: &str| {
        let end = Search::new(json!({ "game": game, "depth": 1 })).at(THE_END);
        let scores = nodes(&end["tree"], "").into_iter().skip(1);
        let hundredths = scores.map(|(_, node)| (100.0 * node["score"].as_f64().unwrap()).round());
        hundredths.map(|it| it as i32).collect::<Vec<_>>()
    };
    assert_eq!(after_one_move("tictactoe"), [3, 2, 3, 2, 4, 2, 3, 2, 3]);
    assert_eq!(after_one_move("connect4"), [3, 4, 5, 7, 5, 4, 3]);
    assert_eq!(after_one_move("othello8"), [3; 4]);
}

#[test]
fn each_step_points_at_the_line_that_does_it() {
    let mut seen = BTreeSet::new();
    for pruning in [false, true] {
        let fields = json!({ "position": "13246", "pruning": pruning, "depth": 3 });
        for step in Search::new(fields).steps() {
            let line = &step["code"][step["code_line"].as_u64().unwrap() as usize];
            let line = line.as_str().unwrap().trim();
            let x_to_move = moves_to("current", &step)[0].len() % 2 == 1;
            let expected = match (step["event"].as_str().unwrap(), x_to_move) {
                ("start", _) if pruning => "fn alpha_beta(",
                ("start", _) => "fn minimax(",
                ("try", _) => "let score = ",
                ("over", _) => "return game.final_score();",
                ("estimate", _) => "return game.estimate();",
                ("compare", true) => "best = best.max(",
                ("compare", false) => "best = best.min(",
                ("narrow", true) => "alpha = ",
                ("narrow", false) => "beta = ",
                ("prune", _) => "break;",
                _ => "best",
            };
            assert!(line.starts_with(expected), "{line} for {}", step["event"]);
            assert!(!step["code"].to_string().contains("report!"));
            seen.insert(expected);
        }
    }
    assert_eq!(seen.len(), 11, "{seen:?}");
}

#[test]
fn what_a_step_says_of_a_position_is_true() {
    let mut bounds = BTreeSet::new();
    for moves in ["1234", "5128"] {
        let steps = Search::new(json!({ "position": moves, "pruning": true })).steps();
        let entered = steps.iter().filter(|step| step["event"] == "try");
        assert_eq!(steps[0]["positions"], 1 + entered.count());
        for (moves, node) in steps.iter().flat_map(|step| nodes(&step["tree"], moves)) {
            let (Some(score), Some(bound)) = (node["score"].as_f64(), node["bound"].as_str())
            else {
                continue;
            };
            let truth = by_example(&moves, None).0;
            match bound {
                "exactly" => assert_eq!(truth, score, "{moves}"),
                "at most" => assert!(truth <= score, "{moves}"),
                "at least" => assert!(truth >= score, "{moves}"),
                _ => assert_eq!(bound, "so far"),
            }
            bounds.insert(bound.to_owned());
        }
    }
    assert_eq!(bounds.len(), 4, "{bounds:?}");
}

#[test]
fn a_small_tree_is_whole_and_a_large_one_shows_the_current_line() {
    let mut small = Search::new(json!({ "position": "132465", "pruning": true }));
    assert_eq!(moves_to("waiting", &small.at(0)).len(), 13);
    assert_eq!(
        moves_to("pruned", &small.at(THE_END)),
        ["89", "897", "98", "987"]
    );

    let deep = Search::new(json!({})).ask(json!({ "settle": ["1", "2", "3", "4", "5", "6", "7"] }));
    assert_eq!(moves_to("current", &deep), ["1234567"]);
    assert_eq!(
        nodes(&deep["tree"], "").len(),
        1 + 9 + 8 + 7 + 6 + 5 + 4 + 3
    );
}

#[test]
fn settling_a_position_finds_the_step_that_scores_or_prunes_it() {
    let mut search = Search::new(json!({ "position": "132465", "pruning": true }));
    for (moves, event, current) in [
        (json!([]), "return", ""),
        (json!(["8"]), "return", "8"),
        (json!(["8", "7"]), "over", "87"),
        (json!(["9", "8", "7"]), "prune", "9"),
    ] {
        let found = search.ask(json!({ "settle": moves }));
        assert_eq!(found["event"], event);
        assert_eq!(moves_to("current", &found), [current]);
        assert_eq!(found, search.at(found["step"].as_u64().unwrap() as u32));
    }
}

#[test]
fn a_pass_is_a_ply() {
    // After c1, X has no move.
    let fields = json!({ "game": "othello8", "position": "d3c3b3b2f5a3a1", "depth": 3 });
    let found = Search::new(fields).ask(json!({ "settle": ["c1", "xx"] }));
    assert_eq!(moves_to("current", &found), ["c1xx"]);
}

#[test]
fn a_bad_question_is_refused_with_its_cause() {
    for (fields, cause) in [
        (json!({ "game": "chess" }), "`chess` is not a game"),
        (json!({ "position": "11" }), "position `11`"),
        (json!({ "order": "odd" }), "choose plain, strong, weak"),
        (json!({ "depth": 0 }), "depth 0: choose 1 to 9"),
        (json!({ "game": "othello8", "depth": 260 }), "choose 1 to 4"),
        (json!({ "settle": ["5", "5"] }), "`5` is not a legal move"),
        (
            json!({ "depth": 1, "settle": ["1", "2"] }),
            "stops at depth 1",
        ),
        (json!({ "step": 1, "settle": [] }), "not both"),
    ] {
        let answer = Search::new(fields).ask(json!({}));
        let message = answer["message"].as_str().unwrap_or_default();
        assert!(message.contains(cause), "{answer}");
    }
}

/// In the lesson's pages, a number or a move that links to a search is that search's result.
#[test]
fn the_lesson_and_its_answers_are_what_the_search_finds() {
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs");
    let pages = ["lesson.md", "lesson-answers.md", "search.md"];
    let text = pages
        .map(|page| fs::read_to_string(docs.join(page)).unwrap())
        .concat();
    let (mut search, mut checked) = (Search::new(json!({})), Vec::new());
    for (start, link) in text.match_indices("](#learn=search") {
        let claim = text[..start].rsplit('[').next().unwrap();
        let address = text[start + link.len()..].split(')').next().unwrap();
        let end = search.ask(question_in(address));
        assert_eq!(end["type"], "search", "{address}: {end}");
        let number = claim.replace(',', "").replace('−', "-").parse::<f64>();
        let found = match (number, claim.split_once(' ')) {
            (Ok(score), _) if score <= 1.0 => end["tree"]["score"] == score,
            (Ok(count), _) => end["positions"] == count,
            (_, Some(("cell" | "column", best))) => end["tree"]["best"] == best,
            _ => continue,
        };
        assert!(found, "the search does not give `{claim}` for {address}");
        checked.push(claim);
    }
    assert!(checked.len() >= 20, "{checked:?}");
    let words = text.split(|letter: char| !letter.is_ascii_digit() && letter != ',');
    for number in words.map(|word| word.trim_matches(',')) {
        let is_large = number.contains(',');
        assert!(
            !is_large || checked.contains(&number),
            "{number} links to no search"
        );
    }
}

/// The last step of the search that an address's fields name.
fn question_in(address: &str) -> Value {
    let mut question = json!({ "step": THE_END });
    for (name, value) in address.split('&').filter_map(|field| field.split_once('=')) {
        question[name] = match name {
            "step" => continue,
            "pruning" => (value == "on").into(),
            "depth" => value.parse::<u8>().unwrap().into(),
            _ => value.into(),
        };
    }
    question
}
