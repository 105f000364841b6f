//! The words of a line: groups of moves, move numbers, scores.

use boardbox_rules::{Game, Illegal, parse_move};

/// Edax reads `pa`, `ps` and `@@`. The longer spelling comes first.
const PASSES: [&str; 6] = ["pass", "pa", "ps", "xx", "--", "@@"];

/// Splits a line, without its comment and the punctuation of lists.
pub(crate) fn split(game: Game, line: &str) -> Vec<String> {
    let line = line.replace('\u{2212}', "-").replace(['"', '\''], "");
    let mut line = line.trim_start_matches('=').to_owned();
    for (open, close) in [("[", "]"), ("(", ")")] {
        if let Some(list) = line.strip_prefix(open) {
            line = list.replacen(close, " ", 1);
        }
    }
    // In `4453 -2` the sign belongs to the score, but in `4-4-5-3` it parts moves.
    let first = line.split_whitespace().next().unwrap_or_default();
    let has_hyphens = !game.is_othello() && first.trim_matches('-').matches('-').count() > 1;
    if has_hyphens {
        line = line.replacen(first, &first.replace('-', " "), 1);
    } else if first.contains([';', '/', '|']) {
        line = line.replace([';', '/', '|'], " ");
    }

    let mut words: Vec<&str> = (line.split_whitespace())
        .take_while(|word| !word.starts_with('#') && !word.starts_with("//"))
        .map(|word| word.trim_end_matches(['!', '?']))
        .filter(|word| !word.is_empty())
        .collect();
    // As in `f5 -> d6 -> c3`.
    if let [_, joint, _, again, ..] = *words
        && joint == again
        && !joint.contains(char::is_alphanumeric)
        && joint != "--"
    {
        words.retain(|&word| word != joint);
    }
    words.into_iter().map(str::to_owned).collect()
}

/// Takes the numbers out of `1. f5 d6 2. c3`, and returns them.
pub(crate) fn take_move_numbers(game: Game, words: &mut Vec<String>) -> Vec<u32> {
    let numbered = |word: &str| {
        let after = word.trim_start_matches(|c: char| c.is_ascii_digit());
        let number: u32 = word[..word.len() - after.len()].parse().ok()?;
        let moves = after.trim_start_matches(['.', ')']);
        // No Othello move starts with a digit, so there a number needs no dot.
        let is_bare = game.is_othello() && after.is_empty();
        (is_bare || moves.len() < after.len()).then(|| (number, moves.to_owned()))
    };
    let Some((_, glued)) = words.first().and_then(|word| numbered(word)) else {
        return Vec::new();
    };
    let (mut numbers, mut rest) = (Vec::new(), Vec::new());
    for word in words.iter() {
        let (number, moves) = numbered(word).unzip();
        // A bare number that does not count on is a score.
        let is_score = !numbers.is_empty() && word.parse::<u32>().is_ok();
        numbers.extend(number.filter(|_| !is_score));
        rest.extend(Some(moves.unwrap_or_else(|| word.clone())).filter(|it| !it.is_empty()));
    }
    let is_decimal = !game.is_othello() && !glued.is_empty() && numbers.len() == 1;
    if is_decimal || rest.is_empty() {
        return Vec::new();
    }
    *words = rest;
    numbers
}

/// Cuts a word into what should be moves. Every pass becomes `xx`.
pub(crate) fn moves(game: Game, word: &str) -> Vec<&str> {
    let width = if game.is_othello() { 2 } else { 1 };
    let (mut moves, mut left) = (Vec::new(), word);
    while let Some(first) = left.chars().next() {
        let starts_with = |pass: &&str| {
            (left.get(..pass.len())).is_some_and(|start| start.eq_ignore_ascii_case(pass))
        };
        let length = if let Some(pass) = PASSES.into_iter().find(starts_with)
            && game.is_othello()
        {
            moves.push("xx");
            pass.len()
        } else if first == ',' || game.is_othello() && "+-:".contains(first) {
            1
        } else {
            let length = left.chars().take(width).map(char::len_utf8).sum();
            moves.push(&left[..length]);
            length
        };
        left = &left[length..];
    }
    moves
}

/// Whether a word is spelled like moves, on the board or off it.
pub(crate) fn is_group(game: Game, word: &str) -> bool {
    let moves = moves(game, word);
    let is_move = |text: &&str| parse_move(game, text.as_bytes()) != Err(Illegal::NotAMove);
    !moves.is_empty() && moves.iter().all(is_move)
}

/// Whether a word is moves that are all on the board.
pub(crate) fn is_on_board(game: Game, word: &str) -> bool {
    let is_move = |text: &&str| parse_move(game, text.as_bytes()).is_ok();
    is_group(game, word) && moves(game, word).iter().all(is_move)
}

pub(crate) fn is_one_move(game: Game, word: &str) -> bool {
    is_on_board(game, word) && moves(game, word).len() == 1
}

/// Whether a word is a score that the game can have.
pub(crate) fn is_score(game: Game, word: &str) -> bool {
    let highest = match game {
        Game::TicTacToe => 5,
        Game::Connect4 => 18,
        Game::Othello6 | Game::Othello8 => 64,
    };
    let word = word.trim_end_matches(',');
    let is_padded = word.len() > 1 && word.starts_with('0');
    !is_padded && (word.parse::<i8>()).is_ok_and(|score| score.unsigned_abs() <= highest)
}

/// Whether a word could be what `solve` or `best` prints after a position.
pub(crate) fn is_answer(game: Game, word: &str) -> bool {
    is_score(game, word) || is_one_move(game, word)
}

/// Whether a word is plainly a figure and no move: `-3`, `0.5`, `33-31`, `d2:6`, `x` for a full column.
pub(crate) fn is_figure(game: Game, word: &str) -> bool {
    let figure = word.rsplit(':').next().unwrap_or(word);
    let is_numeric = figure.contains(|c: char| c.is_ascii_digit())
        && (figure.chars()).all(|c| c.is_ascii_digit() || "+-./,;".contains(c));
    !is_group(game, word) && (is_numeric || word == "x")
}
