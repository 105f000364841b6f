//! The order in which a search tries moves.

use std::cmp::Reverse;

use boardbox_rules::{AnyPosition, Game, Move, Position};

#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    /// From the top left, as a page is read.
    Plain,
    /// First the moves that are usually good.
    Strong,
    /// First those that are usually bad.
    Weak,
}

impl Order {
    pub const ALL: [Self; 3] = [Self::Plain, Self::Strong, Self::Weak];

    pub fn name(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Strong => "strong",
            Self::Weak => "weak",
        }
    }

    /// Each legal move, with the position after it.
    pub fn moves(self, position: AnyPosition) -> impl Iterator<Item = (Move, AnyPosition)> {
        let game = position.game();
        let mut moves: Vec<Move> = position.legal_moves().collect();
        match self {
            Self::Plain => {}
            Self::Strong => moves.sort_by_key(|&mv| rank(game, mv)),
            Self::Weak => moves.sort_by_key(|&mv| Reverse(rank(game, mv))),
        }
        moves.into_iter().map(move |mv| {
            let mut next = position;
            next.play(mv).expect("the move is legal");
            (mv, next)
        })
    }
}

/// 0 for the moves that are most often good.
fn rank(game: Game, mv: Move) -> u8 {
    let index = mv.index();
    match game {
        // The centre, the corners, the sides.
        Game::TicTacToe if index == 4 => 0,
        Game::TicTacToe => 1 + index % 2,
        Game::Connect4 => index.abs_diff(3),
        Game::Othello6 | Game::Othello8 => {
            let from_edge = |place: u8| place.min(place.abs_diff(game.columns() - 1));
            match (from_edge(index % 8), from_edge(index / 8)) {
                (0, 0) => 0,
                // A disc beside a corner often gives the corner away.
                (0 | 1, 0 | 1) => 3,
                (0, _) | (_, 0) => 1,
                _ => 2,
            }
        }
    }
}
