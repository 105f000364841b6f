//! Files with columns: a `.csv`, a `.tsv`, or any file with a header row.

use boardbox_rules::Game;

use crate::board;
use crate::line::{self, Context};
use crate::words::{is_answer, is_group, is_one_move};

/// What a header may call the column of positions, the likeliest first.
const POSITION_NAMES: [&str; 12] = [
    "position",
    "positions",
    "pos",
    "transcript",
    "sequence",
    "movesequence",
    "movelist",
    "board",
    "moves",
    "line",
    "opening",
    "game",
];
const SIDE_NAMES: [&str; 7] = [
    "side",
    "sidetomove",
    "tomove",
    "turn",
    "player",
    "colour",
    "color",
];
/// Between spaces, only these make a header. Other words make a sentence.
const OTHER_NAMES: [&str; 9] = [
    "id", "name", "score", "value", "eval", "result", "best", "move", "nodes",
];

/// What parts the cells of a row: the first tab, semicolon or comma outside quotes.
pub(crate) fn delimiter_of(row: &str) -> u8 {
    let mut unquoted = row.split('"').step_by(2).flat_map(str::bytes);
    unquoted.find(|byte| b"\t;,".contains(byte)).unwrap_or(b',')
}

/// `None` while a quoted cell is still open at the end of `row`.
pub(crate) fn cells(row: &str, delimiter: u8) -> Option<Vec<String>> {
    if delimiter == b' ' {
        return Some(row.split_whitespace().map(str::to_owned).collect());
    }
    // An open quote swallows the extra row.
    let text = format!("{row}\nend");
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(text.as_bytes());
    let mut records = reader.records().flatten();
    let (cells, _end) = (records.next()?, records.next()?);
    Some(cells.iter().map(|cell| cell.trim().to_owned()).collect())
}

pub(crate) struct Header {
    pub delimiter: u8,
    names: Vec<String>,
    position: usize,
    side: Option<usize>,
}

impl Header {
    /// A row is a header if it names the column of positions, and holds no data.
    pub(crate) fn parse(game: Game, row: &str) -> Option<Self> {
        let letters = plain(row);
        // Most rows are turned away here, at little cost.
        if !POSITION_NAMES.iter().any(|name| letters.contains(name)) {
            return None;
        }
        let known = [&POSITION_NAMES[..], &SIDE_NAMES, &OTHER_NAMES].concat();
        // A board is whole only with a side to move.
        let is_data = |cell: &String| {
            is_game(game, cell)
                || cell.parse::<u64>().is_ok()
                || is_game(game, &format!("{cell} X"))
        };
        [delimiter_of(row), b' '].into_iter().find_map(|delimiter| {
            let cells = cells(row, delimiter)?;
            let names: Vec<String> = cells.iter().map(|cell| plain(cell)).collect();
            let is_sentence =
                delimiter == b' ' && !names.iter().all(|name| known.contains(&&**name));
            if is_sentence || cells.iter().any(is_data) {
                return None;
            }
            let column = |wanted: &&str| names.iter().position(|name| name == wanted);
            Some(Self {
                delimiter,
                position: POSITION_NAMES.iter().find_map(column)?,
                side: SIDE_NAMES.iter().find_map(column),
                names,
            })
        })
    }

    pub(crate) fn has_one_column(&self) -> bool {
        self.names.len() == 1
    }

    /// Says which column is read, if two could have been.
    pub(crate) fn note(&self) -> Option<String> {
        let chosen = &self.names[self.position];
        // The last three are more often a label, when another name is there.
        let rivals = &POSITION_NAMES[..POSITION_NAMES.len() - 3];
        let other =
            (self.names.iter()).find(|&name| name != chosen && rivals.contains(&name.as_str()))?;
        Some(format!(
            "the column {chosen} is read, not {other}; rename it to change that"
        ))
    }

    /// The text of the position in a row.
    pub(crate) fn pick(&self, game: Game, cells: &[String]) -> Result<String, String> {
        let filled = cells
            .iter()
            .rposition(|cell| !cell.is_empty())
            .map_or(0, |last| last + 1);
        if filled > self.names.len() {
            return Err(format!(
                "{filled} cells under a header of {}; write the moves as one word, or quote them",
                self.names.len()
            ));
        }
        Ok(with_side(
            game,
            cells,
            self.position,
            self.side.unwrap_or(self.position + 1),
        ))
    }
}

/// In a row with no header: the text of the position, and a note if another cell could be it.
pub(crate) fn pick_first(game: Game, cells: &[String]) -> (String, Option<String>) {
    let single_moves = cells
        .iter()
        .take_while(|cell| is_one_move(game, cell))
        .count();
    // A move in each cell. Two could be a position and its score.
    if single_moves > 2 {
        let is_move = |cell: &&String| !cell.starts_with('-') || is_group(game, cell);
        let moves: Vec<&str> = cells
            .iter()
            .take_while(is_move)
            .map(String::as_str)
            .collect();
        return (moves.join(" "), None);
    }
    let is_rival = |cell: &&String| {
        let context = Context {
            is_cell: true,
            ..Context::default()
        };
        (!is_answer(game, cell) || single_moves == 2 && game.is_othello())
            && cell.len() > 1
            && line::read(game, cell, context).is_ok()
    };
    let note = cells.iter().skip(1).find(is_rival).map(|rival| {
        format!("the first column is read, not {rival:?}; a header row with the name position chooses another")
    });
    (with_side(game, cells, 0, 1), note)
}

/// A board may have its side to move in another cell.
fn with_side(game: Game, cells: &[String], position: usize, side: usize) -> String {
    let text = cells.get(position).cloned().unwrap_or_default();
    match cells
        .get(side)
        .filter(|cell| board::side_named(cell).is_some())
    {
        Some(side) if matches!(board::read(game, &text), Some(Err(_))) => format!("{text} {side}"),
        _ => text,
    }
}

/// `Side to move` and `side_to_move` are one name.
fn plain(name: &str) -> String {
    name.to_lowercase()
        .replace(|c: char| !c.is_alphanumeric(), "")
}

/// Whether a row is words for people: a title, or a header whose names are not known.
pub(crate) fn is_wordy(game: Game, cells: &[String]) -> bool {
    let first = cells
        .iter()
        .find(|cell| !cell.is_empty())
        .map_or("", String::as_str);
    let letters = first.chars().take_while(|c| c.is_alphabetic()).count();
    letters >= 2
        && board::read(game, first).is_none()
        && !cells.iter().any(|cell| is_game(game, cell))
}

fn is_game(game: Game, cell: &str) -> bool {
    line::read(game, cell, Context::default()).is_ok()
}
