//! What the strategies are made of, for the program that makes and proves
//! their books. It is no part of the public interface.

use boardbox_rules::{AnyPosition, Move, Position, Side};

use crate::{
    connect4::{
        Connect4Strategist,
        network::SMALL_UNITS,
        second::{SecondSearch, SecondStrategist},
    },
    othello::OthelloStrategist,
    strategy::Strategy,
};
pub use crate::{
    connect4::{book as connect4_book, second::book as second_book},
    othello::book as othello_book,
    strategy::Aim,
};

/// These stages are the same on every board, and with every seed.
type OpeningStrategist = Connect4Strategist<SMALL_UNITS, 1>;

/// Whether a player at level `best` asks its finisher and its book. An Uno does so only as X.
pub fn covers(position: &AnyPosition) -> bool {
    match (position, position.side_to_move()) {
        (AnyPosition::TicTacToe(_), _) => false,
        (AnyPosition::Connect4(position), Side::X) => OpeningStrategist::covers(position),
        (AnyPosition::Connect4(position), Side::O) => SecondStrategist::covers(position),
        (AnyPosition::Othello(position), _) => OthelloStrategist::covers(position),
    }
}

/// The move with which the finisher proves its aim, if a strategy's side is to move.
pub fn finishing_move(position: &AnyPosition, aim: Aim) -> Option<Move> {
    match (position, position.side_to_move()) {
        (AnyPosition::TicTacToe(_), _) => None,
        (AnyPosition::Connect4(it), Side::X) => OpeningStrategist::finishing_move(it, aim),
        (AnyPosition::Connect4(it), Side::O) => SecondStrategist::finishing_move(it, aim),
        (AnyPosition::Othello(it), _) => OthelloStrategist::finishing_move(it, aim),
    }
}

/// Whether the finisher may be asked for a draw in this position, and in all that come after it.
pub fn plays_for_a_draw(position: &AnyPosition) -> bool {
    matches!(position, AnyPosition::Connect4(it) if SecondSearch::plays_for_a_draw(it))
}

pub fn book_move(position: &AnyPosition) -> Option<Move> {
    match (position, position.side_to_move()) {
        (AnyPosition::TicTacToe(_), _) => None,
        (AnyPosition::Connect4(position), Side::X) => OpeningStrategist::book_move(position),
        (AnyPosition::Connect4(position), Side::O) => SecondStrategist::book_move(position),
        (AnyPosition::Othello(position), _) => OthelloStrategist::book_move(position),
    }
}
