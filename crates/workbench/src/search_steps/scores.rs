//! What a position is worth to X.

use std::sync::LazyLock;

use boardbox_rules::{AnyPosition, Game, Outcome, Position, Side};

/// In hundredths of a win, so that every estimate lies between a loss and a win.
pub type Score = i16;

pub const WIN: Score = 100;
/// Better than any real score.
pub const INFINITY: Score = Score::MAX;

pub fn final_score(outcome: Outcome) -> Score {
    match outcome {
        Outcome::Win(Side::X) => WIN,
        Outcome::Win(Side::O) => -WIN,
        Outcome::Draw => 0,
    }
}

/// A guess that a student can check by counting. The machines' own estimates are far better.
pub fn estimate(position: &AnyPosition) -> Score {
    let points = |side: Side| match position.game() {
        Game::TicTacToe => open_lines(position, side, &LINES_OF_THREE),
        Game::Connect4 => open_lines(position, side, &LINES_OF_FOUR),
        Game::Othello6 | Game::Othello8 => position.count(side).into(),
    };
    points(Side::X) - points(Side::O)
}

/// A set of cells, with eight bits for each row.
type Cells = u64;

static LINES_OF_THREE: LazyLock<Vec<Cells>> = LazyLock::new(|| lines(Game::TicTacToe, 3));
static LINES_OF_FOUR: LazyLock<Vec<Cells>> = LazyLock::new(|| lines(Game::Connect4, 4));

/// The lines that a side could still complete: those with no piece of the other side.
fn open_lines(position: &AnyPosition, side: Side, lines: &[Cells]) -> Score {
    let blocked: Cells = every_cell(position.game())
        .filter(|&(column, row)| position.at(column, row) == Some(side.other()))
        .map(|(column, row)| only(column, row))
        .sum();
    lines.iter().filter(|&line| line & blocked == 0).count() as Score
}

/// Every straight line of this length that fits on the board.
fn lines(game: Game, length: i8) -> Vec<Cells> {
    let line = |(column, row): (u8, u8), (right, down): (i8, i8)| {
        let cell = |step: i8| {
            let column = column.checked_add_signed(step * right)?;
            let row = row.checked_add_signed(step * down)?;
            (column < game.columns() && row < game.rows()).then(|| only(column, row))
        };
        (0..length).map(cell).sum::<Option<Cells>>()
    };
    let directions = [(1, 0), (0, 1), (1, 1), (1, -1)];
    let from = |start| directions.map(|direction| line(start, direction));
    every_cell(game).flat_map(from).flatten().collect()
}

fn every_cell(game: Game) -> impl Iterator<Item = (u8, u8)> {
    (0..game.rows()).flat_map(move |row| (0..game.columns()).map(move |column| (column, row)))
}

fn only(column: u8, row: u8) -> Cells {
    1 << (8 * row + column)
}
