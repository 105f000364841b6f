//! Othello boards, in the spellings that Edax reads: the squares in rows from a1, then the side to move.

use boardbox_rules::{AnyPosition, Game, Position, Side};

use crate::Transcript;

/// `None` if the line is not meant as a board.
pub(crate) fn read(game: Game, line: &str) -> Option<Result<Transcript, String>> {
    if !game.is_othello() {
        return None;
    }
    // In OBF files a semicolon ends the position.
    let line = line.split([';', '#']).next()?;
    let is_gap = |c: char| c.is_whitespace() || "/|,\"'[]".contains(c);
    let words: Vec<&str> = line.split(is_gap).filter(|word| !word.is_empty()).collect();
    let width = words.first()?.len();
    let wanted = usize::from(game.columns() * game.rows());
    // One word, a word for each row, or a word for each square.
    let rows = (words.iter().take(wanted.div_ceil(width)))
        .take_while(|word| word.len() == width && word.chars().all(is_square))
        .count();
    let squares = words[..rows].concat();
    // Anything shorter is the start position's `-`, or a pass.
    if squares.len() <= 2 {
        return None;
    }
    let next = words.get(rows).copied().and_then(side_named);
    Some(set_up(game, &squares, next))
}

fn set_up(game: Game, squares: &str, next: Option<Side>) -> Result<Transcript, String> {
    let wanted = usize::from(game.columns() * game.rows());
    let to_move = match (squares.len(), next) {
        (found, _) if found == wanted => next,
        (found, None) if found == wanted + 1 => side_named(&squares[wanted..]),
        (found, _) => {
            let advice = match found {
                36 => "; for that board, the game is othello6",
                64 => "; for that board, the game is othello8",
                _ => "",
            };
            return Err(format!(
                "wrong number of squares: {found}, not {wanted}{advice}"
            ));
        }
    };
    let at = |column, row| {
        side_of(squares.as_bytes()[usize::from(row * game.columns() + column)].into())
    };
    (to_move.and_then(|to_move| AnyPosition::set_up(game, at, to_move)))
        .map(Transcript::from_board)
        .ok_or_else(|| "X or O must follow the board".to_owned())
}

fn is_square(letter: char) -> bool {
    matches!(letter, '-' | '.' | '_') || side_of(letter).is_some()
}

fn side_of(letter: char) -> Option<Side> {
    match letter.to_ascii_lowercase() {
        'x' | 'b' | '*' => Some(Side::X),
        'o' | 'w' => Some(Side::O),
        _ => None,
    }
}

pub(crate) fn side_named(word: &str) -> Option<Side> {
    match &*word.to_ascii_lowercase() {
        "black" => Some(Side::X),
        "white" => Some(Side::O),
        letter => side_of(letter.parse().ok()?),
    }
}
