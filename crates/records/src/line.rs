//! Which words of a line are its game. `44 53 21` is six moves, and `4453 2` a position and its score.
//!
//! Where both readings are fair, the position is the first word, and a note names the other.

use boardbox_rules::Game;

use crate::words::{self, is_answer, is_figure, is_group, is_on_board, is_one_move, is_score};
use crate::{Damage, Transcript, board};

/// What is known of a line from outside it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Context {
    /// It is one cell of a row, so a score would be in another.
    pub is_cell: bool,
    /// The line before was a position and a score.
    pub after_score: bool,
    /// Other lines end in scores that could not be moves.
    pub among_scores: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shape {
    /// One word of moves, or a board.
    Plain,
    /// Several words of moves.
    Grouped,
    /// A position and a number that might also have been moves.
    LikelyScore,
    SureScore,
}

pub(crate) struct Reading {
    pub transcript: Transcript,
    pub shape: Shape,
    /// Another fair reading, or words that were left out and might have mattered.
    pub note: Option<String>,
}

impl Reading {
    fn new(transcript: Transcript, shape: Shape) -> Self {
        Self {
            transcript,
            shape,
            note: None,
        }
    }

    fn noting(mut self, other_reading: Option<String>) -> Self {
        let note = other_reading.map(|other| format!("read as {}; {other}", self.transcript));
        self.note = self.note.or(note);
        self
    }
}

pub(crate) fn read(game: Game, line: &str, context: Context) -> Result<Reading, Damage> {
    if let Some(board) = board::read(game, line) {
        return Ok(Reading::new(board?, Shape::Plain));
    }
    let mut words = words::split(game, line);
    let numbers = words::take_move_numbers(game, &mut words);
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    let Some((&first, later)) = words.split_first() else {
        return Err("no position (- is the start)".into());
    };
    if first == "-" || first.starts_with("-,") {
        return Ok(read_start(game, later));
    }

    let count = 1 + later.iter().take_while(|word| is_group(game, word)).count();
    let (groups, rest) = words.split_at(count);
    if numbers.first().is_some_and(|&number| number != 1) && numbers.len() > 1 {
        return Err("the move numbers do not start at 1; put each game on one line".into());
    }
    let is_whole = context.is_cell || numbers.len() > 1 || numbers == [1] && is_even(game, groups);
    let reading = match *groups {
        [_] => read_word(game, first, context)?,
        [_, second, ..] if !is_whole && !continues(game, groups) => {
            read_first(game, (first, second), groups, rest, context)?
        }
        _ => read_groups(game, groups, context.is_cell || numbers.len() > 1)?,
    };
    check_rest(game, reading, rest)
}

fn read_start(game: Game, later: &[&str]) -> Reading {
    let is_list_item = match *later {
        [only] => is_group(game, only) && !is_answer(game, only),
        _ => later.iter().all(|word| is_group(game, word)) && !later.is_empty(),
    };
    let has_score = matches!(*later, [only] if is_score(game, only));
    let shape = if has_score {
        Shape::LikelyScore
    } else {
        Shape::Plain
    };
    let other = is_list_item.then(|| "if the moves after it are the game, remove the -".into());
    Reading::new(Transcript::start(game), shape).noting(other)
}

/// Whether the first two groups have as many moves as each other.
fn is_even(game: Game, groups: &[&str]) -> bool {
    let length = |word| words::moves(game, word).len();
    matches!(*groups, [first, second, ..] if length(first) == length(second))
}

/// Whether the second of several words goes on with the game.
fn continues(game: Game, groups: &[&str]) -> bool {
    let (first, second) = (groups[0], groups[1]);
    let is_list = is_one_move(game, first) && (game.is_othello() || first.ends_with(','));
    is_list
        || groups.len() > 2 && (game.is_othello() || is_even(game, groups))
        || !is_answer(game, second) && (game.is_othello() || is_on_board(game, second))
}

/// One word, in which a comma may part two moves, or a position from its score.
fn read_word(game: Game, word: &str, context: Context) -> Result<Reading, Damage> {
    let whole = Transcript::play(game, &[word]).map(|it| Reading::new(it, Shape::Plain));
    let parts: Vec<&str> = word.split(',').collect();
    let [position, answer, ..] = *parts else {
        return whole;
    };
    let is_list = is_group(game, answer)
        && (words::moves(game, position).len() == 1 || parts.len() > 2 && is_even(game, &parts));
    if context.is_cell || is_list || !is_answer(game, answer) {
        return whole;
    }
    match whole {
        Ok(whole) => Ok(whole.noting(Some(format!(
            "if the position is {position} and {answer} is another column, \
             add a header row such as position,score or name the file .csv"
        )))),
        Err(damage) if is_on_board(game, answer) => Err(Damage {
            cause: format!(
                "{damage}; if {answer} is another column, add a header row such as position,score"
            ),
            ..damage
        }),
        Err(_) => Ok(Reading::new(
            Transcript::play(game, &[position])?,
            Shape::SureScore,
        )),
    }
}

/// The first word is the position, though the next is spelled like moves too.
fn read_first(
    game: Game,
    (first, second): (&str, &str),
    groups: &[&str],
    rest: &[&str],
    context: Context,
) -> Result<Reading, Damage> {
    let is_alone = groups.len() == 2 && rest.is_empty();
    if is_one_move(game, first) && is_one_move(game, second) && !(context.after_score && is_alone) {
        return Err(format!(
            "{first} {second} could be two moves, or one and its score; \
             write moves without spaces ({first}{second}), or the position alone ({first})"
        )
        .into());
    }
    let shape = match (
        is_score(game, second) && is_alone,
        is_on_board(game, second),
    ) {
        (false, _) => Shape::Plain,
        (true, true) => Shape::LikelyScore,
        (true, false) => Shape::SureScore,
    };
    let reading = Reading::new(Transcript::play(game, &[first])?, shape);
    let in_scores = context.among_scores && is_alone
        || !is_even(game, groups) && rest.first().is_some_and(|word| is_figure(game, word));
    let other = match Transcript::play(game, groups) {
        _ if in_scores && is_score(game, second) => None,
        Ok(whole) if whole.moves() == reading.transcript.moves() => None,
        Ok(whole) => Some(format!("if {second} is part of the game, write {whole}")),
        Err(_) if is_answer(game, second) => None,
        Err(cause) => Some(format!(
            "{second} is left out, as no part of the game: {cause}"
        )),
    };
    Ok(reading.noting(other))
}

/// Every group is moves, unless the last one is short and so may be a score.
fn read_groups(game: Game, groups: &[&str], is_sure: bool) -> Result<Reading, Damage> {
    let whole = Transcript::play(game, groups).map(|it| Reading::new(it, Shape::Grouped));
    let lengths: Vec<usize> = (groups.iter().map(|word| words::moves(game, word).len())).collect();
    let (first, last, before) = (groups[0], groups.len() - 1, &groups[..groups.len() - 1]);
    if is_sure || game.is_othello() {
        return whole;
    }
    if lengths[last] < lengths[0] && is_score(game, groups[last]) {
        let (score, without) = (groups[last], Transcript::play(game, before)?);
        return Ok(match whole {
            Ok(whole) => whole.noting(Some(format!("if {score} is a score, write {without}"))),
            Err(cause) => Reading::new(without, Shape::Grouped)
                .noting(Some(format!("{score} is taken for a score, since {cause}"))),
        });
    }
    let is_ragged = lengths[last] > lengths[0] || lengths[..last].iter().any(|&n| n != lengths[0]);
    let other = format!("if {first} or what follows it is no part of the game, add a header row");
    Ok(whole?.noting(is_ragged.then_some(other)))
}

/// What follows the game is ignored, but never in silence if it may be more of the game.
fn check_rest(game: Game, mut reading: Reading, rest: &[&str]) -> Result<Reading, Damage> {
    let Some(&next) = rest.first() else {
        return Ok(reading);
    };
    if reading.shape == Shape::Plain && rest.len() == 1 && is_score(game, next) {
        reading.shape = Shape::SureScore;
    }
    let has_moves = rest.iter().any(|word| is_on_board(game, word));
    let is_grouped = reading.shape == Shape::Grouped;
    if is_grouped && has_moves {
        let number = reading.transcript.move_count() + 1;
        let cause = format!(
            "move {number}: {next:?} is not a move, but moves follow it; a comment starts with #"
        );
        return Err(Damage::after(reading.transcript, cause));
    }
    let starts_with_move = (words::moves(game, next).first()).is_some_and(|it| is_group(game, it));
    let is_doubtful = !is_figure(game, next) && (is_grouped || has_moves || starts_with_move);
    let other = || format!("the line is ignored from {next:?} on; a comment starts with #");
    Ok(reading.noting(is_doubtful.then(other)))
}
