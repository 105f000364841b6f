//! Games in the style of chess's PGN: tags such as `[Black "A"]`, then numbered moves on any
//! number of lines, with `{comments}`, `(other lines)` and the result.

use boardbox_rules::{AnyPosition, Game, Position};

use crate::{Entry, board, words};

/// A program wraps only a line that is at least this long.
const WRAPPED_LENGTH: usize = 60;

/// The name and the value of each `[Name "value"]` on a line.
fn tags(line: &str) -> impl Iterator<Item = (&str, &str)> {
    line.split_inclusive(']').map_while(|tag| {
        let (name, value) = tag.trim().strip_prefix('[')?.split_once('"')?;
        let is_name = name.starts_with(|letter: char| letter.is_ascii_alphabetic());
        is_name.then(|| (name.trim(), value.trim_end_matches(['"', ']'])))
    })
}

pub(crate) fn is_tag(line: &str) -> bool {
    tags(line).next().is_some()
}

/// As `1. f5 d6`, but not as `1. f5d6c3`, which is the first in a list of games.
pub(crate) fn starts_moves(game: Game, line: &str) -> bool {
    let (number, after) = split_number(line.trim_start());
    let first_word = after.split_whitespace().next().unwrap_or_default();
    game.is_othello() && number == Some(1) && words::is_one_move(game, first_word)
}

pub(crate) fn goes_on(record: &str, next: Option<&str>) -> bool {
    let last = record.rsplit('\n').next().unwrap_or_default().trim();
    if record.rfind('{') > record.rfind('}') {
        return !next.is_some_and(is_tag);
    }
    let Some(next) = next.map(str::trim) else {
        return is_tag(last) || !last.split_whitespace().next_back().is_some_and(is_result);
    };
    let has_moves = (record.lines()).any(|line| !is_tag(line) && !line.trim().is_empty());
    match (is_tag(record), has_moves) {
        (_, false) => !(last.is_empty() && is_tag(next)),
        (true, true) => !next.is_empty() && !is_tag(next),
        // With no tags, the next line may as well be another game.
        (false, true) => {
            let word = next.split_whitespace().next().unwrap_or_default();
            let is_wrapped = last.len() >= WRAPPED_LENGTH && word.len() == 2;
            is_result(word) || split_number(word).0.map_or(is_wrapped, |number| number > 1)
        }
    }
}

/// `record` starts on `first_line`.
pub(crate) fn read(game: Game, record: &str, first_line: usize) -> Entry {
    let mut start = AnyPosition::start(game);
    let (mut moves, mut asides) = (Vec::new(), Asides::default());
    let mut cleaned = Vec::new();
    for (line, text) in (first_line..).zip(record.lines()) {
        if let Some((_, written)) = tags(text).find(|&(name, _)| name == "FEN") {
            match read_board(game, written) {
                Ok(board) => start = board,
                Err(cause) => return Entry::of_game(line, Err(cause.into())),
            }
        }
        let after_tags = if is_tag(text) {
            text.rsplit_once("\"]").map_or("", |(_, after)| after)
        } else {
            text
        };
        cleaned.push((line, asides.leave_out(after_tags)));
    }
    for (line, text) in &cleaned {
        let groups = text
            .split_whitespace()
            .filter_map(|word| moves_in(game, word));
        let each = groups.flat_map(|group| words::moves(game, group));
        moves.extend(each.map(|written| (*line, written)));
    }
    let entry = Entry::of_moves(start, &moves, first_line);
    if asides.in_comment || asides.open_brackets > 0 {
        let line = entry.line;
        return entry.damaged(line, "a { or ( opens before it, and is never closed");
    }
    entry
}

/// Keeps track of comments and other lines of play, which may go on over several lines.
#[derive(Default)]
struct Asides {
    in_comment: bool,
    open_brackets: usize,
}

impl Asides {
    fn leave_out(&mut self, line: &str) -> String {
        let mut kept = String::new();
        for letter in line.chars() {
            match letter {
                '}' => self.in_comment = false,
                _ if self.in_comment => {}
                '{' => self.in_comment = true,
                ';' | '%' | '#' => break,
                '(' => self.open_brackets += 1,
                ')' if self.open_brackets > 0 => self.open_brackets -= 1,
                _ if self.open_brackets == 0 => {
                    kept.push(letter);
                    continue;
                }
                _ => {}
            }
            kept.push(' ');
        }
        kept
    }
}

/// What is left of a word without its move number and its marks, unless it is no move at all.
fn moves_in(game: Game, word: &str) -> Option<&str> {
    let moves = split_number(word).1.trim_matches(['.', '!', '?']);
    let is_bare_number = game.is_othello() && moves.parse::<u32>().is_ok();
    let is_rule = moves.len() > 2 && moves.chars().all(|letter| letter == '-');
    let is_other = is_result(word) || is_bare_number || is_rule || moves.starts_with('$');
    (!is_other).then_some(moves)
}

/// Takes the number from `12.`, `12...d6` or `12)`.
fn split_number(text: &str) -> (Option<u32>, &str) {
    let parts = text.split_once(['.', ')']);
    let numbered = parts.and_then(|(number, after)| Some((number.parse().ok()?, after)));
    numbered.map_or((None, text), |(number, after)| (Some(number), after))
}

/// As `34-30`, `1/2-1/2`, or `*` for an unfinished game.
fn is_result(word: &str) -> bool {
    let is_points = |text: &str| text == "1/2" || text.parse::<u8>().is_ok();
    let sides = word.split_once('-');
    word == "*" || sides.is_some_and(|(first, second)| is_points(first) && is_points(second))
}

/// A board as in a position file, or as Edax writes it: the rows from the
/// bottom, with `p` for black, `P` for white and a digit for so many empty squares.
fn read_board(game: Game, written: &str) -> Result<AnyPosition, String> {
    let square = |letter: char| match letter {
        'p' => "X".to_owned(),
        'P' => "O".to_owned(),
        _ => (letter.to_digit(10)).map_or("?".into(), |count| "-".repeat(count as usize)),
    };
    let (rows, side) = written.split_once(' ').unwrap_or((written, ""));
    let squares: String = rows.rsplit('/').flat_map(str::chars).map(square).collect();
    let board =
        board::read(game, written).or_else(|| board::read(game, &format!("{squares} {side}")));
    let board = board.ok_or(format!("the FEN tag does not hold a board of {game}"))?;
    Ok(board?.first_position())
}
