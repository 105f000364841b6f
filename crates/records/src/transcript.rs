//! A game as a line of a file gives it, and why one cannot be played.

use std::fmt;

use boardbox_rules::{AnyPosition, Game, Illegal, Move, Position, Side, parse_move};

use crate::words;

/// A start and the legal moves from it. It prints in the plain notation, however it was typed.
#[derive(Debug)]
pub struct Transcript {
    start: AnyPosition,
    moves: Vec<Move>,
    text: String,
}

/// Why a game cannot be read to its end.
#[derive(Debug)]
pub struct Damage {
    pub cause: String,
    /// The moves before the damage, if there are any.
    pub so_far: Option<Box<Transcript>>,
}

impl Damage {
    pub(crate) fn after(so_far: Transcript, cause: String) -> Self {
        let so_far = (so_far.move_count() > 0).then(|| Box::new(so_far));
        Self { cause, so_far }
    }
}

impl<Text: Into<String>> From<Text> for Damage {
    fn from(cause: Text) -> Self {
        let (cause, so_far) = (cause.into(), None);
        Self { cause, so_far }
    }
}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.cause)
    }
}

impl Transcript {
    /// The start of the game, or the board that the line gave.
    pub fn first_position(&self) -> AnyPosition {
        self.start
    }

    /// Every move, with the passes that the line left out.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Without the passes, which have no number.
    pub fn move_count(&self) -> usize {
        self.moves.iter().filter(|&&mv| mv != Move::PASS).count()
    }

    /// The position after the last move.
    pub fn position(&self) -> AnyPosition {
        let mut position = self.first_position();
        for &mv in self.moves() {
            position.play(mv).expect("the moves were checked");
        }
        position
    }

    pub(crate) fn start(game: Game) -> Self {
        Self {
            start: AnyPosition::start(game),
            moves: Vec::new(),
            text: "-".to_owned(),
        }
    }

    pub(crate) fn from_board(board: AnyPosition) -> Self {
        let letter = |side| match side {
            Some(Side::X) => 'X',
            Some(Side::O) => 'O',
            None => '-',
        };
        let game = board.game();
        let squares: String = (0..game.rows())
            .flat_map(|row| (0..game.columns()).map(move |column| letter(board.at(column, row))))
            .collect();
        Self {
            start: board,
            moves: Vec::new(),
            text: format!("{squares} {}", letter(Some(board.side_to_move()))),
        }
    }

    /// Plays groups of moves from the start. An error names the move, and the likely cause.
    pub(crate) fn play(game: Game, groups: &[&str]) -> Result<Self, Damage> {
        let written: Vec<&str> =
            (groups.iter().flat_map(|word| words::moves(game, word))).collect();
        if written.is_empty() {
            return Err("no position (- is the start)".into());
        }
        Self::play_from(AnyPosition::start(game), &written)
    }

    /// Plays single moves from any position.
    pub(crate) fn play_from(start: AnyPosition, written: &[&str]) -> Result<Self, Damage> {
        let (game, mut moves) = (start.game(), Vec::new());
        let is_set_up = start != AnyPosition::start(game);
        let failure = play_written(start, written, &mut moves).err();
        let played = &written[..failure.map_or(written.len(), |(index, _)| index)];
        let text = played.concat().to_ascii_lowercase();
        let mut transcript = Self { start, moves, text };
        if is_set_up {
            transcript.text = Self::from_board(transcript.position()).text;
        } else if played.is_empty() {
            transcript = Self::start(game);
        }
        let Some((index, illegal)) = failure else {
            return Ok(transcript);
        };
        let advice = likely_cause(game, written).filter(|_| !is_set_up);
        let advice = advice.map_or(String::new(), |cause| format!("; {cause}"));
        let number = transcript.move_count() + 1;
        let cause = format!("move {number} ({:?}): {illegal}{advice}", written[index]);
        Err(Damage::after(transcript, cause))
    }
}

impl fmt::Display for Transcript {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// Adds to `moves`. An error has the index of the move that cannot be played.
fn play_written(
    mut position: AnyPosition,
    written: &[impl AsRef<str>],
    moves: &mut Vec<Move>,
) -> Result<(), (usize, Illegal)> {
    let game = position.game();
    let pass_if_forced = |position: &mut AnyPosition, moves: &mut Vec<Move>| {
        let has_passed = position.must_pass() && position.play(Move::PASS).is_ok();
        moves.extend(has_passed.then_some(Move::PASS));
        has_passed
    };
    let mut has_passed = pass_if_forced(&mut position, moves);
    for (index, text) in written.iter().enumerate() {
        let mv = parse_move(game, text.as_ref().as_bytes()).map_err(|illegal| (index, illegal))?;
        // A forced pass is played at once, written or not. Some programs end a game with passes.
        let was_forced = std::mem::take(&mut has_passed);
        if mv == Move::PASS && (was_forced || position.outcome().is_some()) {
            continue;
        }
        position.play(mv).map_err(|illegal| (index, illegal))?;
        moves.push(mv);
        has_passed = pass_if_forced(&mut position, moves);
    }
    Ok(())
}

/// Recognises the numberings of other programs, and the damage that spreadsheets do.
fn likely_cause(game: Game, written: &[&str]) -> Option<String> {
    if game.is_othello() {
        return other_squares(game, written).map(str::to_owned);
    }
    let text = written.concat().to_ascii_lowercase();
    let (things, last) = match game {
        Game::Connect4 => ("columns", 7),
        _ => ("cells", 9),
    };
    // A spreadsheet keeps 15 digits of a number, and shows a long one with an exponent.
    let is_rounded =
        (text.get(15..)).is_some_and(|end| end.len() > 1 && end.bytes().all(|b| b == b'0'));
    if is_rounded || text.contains(['.', 'e']) && text.parse::<f64>().is_ok() {
        Some("a spreadsheet seems to have taken the moves for a number: format their column as text, and enter them again".into())
    } else if text.contains('0') && text.bytes().all(|byte| byte.is_ascii_digit()) {
        Some(format!(
            "{things} count from 1 to {last} here. If this file counts from 0, \
             add 1 to every move: its lines without a 0 are misread too"
        ))
    } else if game == Game::Connect4 && text.bytes().all(|byte| matches!(byte, b'a'..=b'g')) {
        Some("columns are 1 to 7 here, not a to g".into())
    } else {
        None
    }
}

/// Tries the whole game under each other way of naming the squares.
fn other_squares(game: Game, written: &[&str]) -> Option<&'static str> {
    let fits = |game, rename: &dyn Fn(u8, u8) -> [u8; 2]| {
        let rename = |text: &&str| match *text.to_ascii_lowercase().as_bytes() {
            [column @ b'a'..=b'h', row @ b'0'..=b'9'] => {
                rename(column, row).map(char::from).iter().collect()
            }
            _ => (*text).to_owned(),
        };
        let renamed: Vec<String> = written.iter().map(rename).collect();
        play_written(AnyPosition::start(game), &renamed, &mut Vec::new()).is_ok()
    };
    let is_small = game == Game::Othello6;
    if is_small && fits(game, &|column, row| [column - 1, row - 1]) {
        Some(
            "these moves fit the squares b2 to g7 of an 8x8 board, but othello6 has a1 to f6: take one off each letter and digit, or use othello8",
        )
    } else if is_small && fits(Game::Othello8, &|column, row| [column, row]) {
        Some("these moves fit othello8")
    } else if !is_small && fits(Game::Othello6, &|column, row| [column, row]) {
        Some("these moves fit othello6")
    } else if fits(game, &|column, row| [column, row + 1]) {
        Some("these moves fit rows that count from 0, but here they count from 1")
    } else if fits(game, &|column, row| {
        [column, b'1' + b'0' + game.rows() - row]
    }) {
        Some(
            "these moves fit a mirrored board, but here a1 is top left and the second player starts on its diagonal",
        )
    } else {
        None
    }
}
