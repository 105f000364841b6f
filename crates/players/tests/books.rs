//! Single moves from the Connect Four books. `cargo xtask prove` checks them as a whole.

use boardbox_players::{Board, Decision, Level, decide};
use boardbox_rules::{Game, move_name, parse_position};

fn best(board: Board, moves: &str) -> Decision {
    let position = parse_position(Game::Connect4, moves.as_bytes()).unwrap();
    decide(board, &position, Level::Best, 1).unwrap()
}

#[test]
fn the_opener_takes_the_quick_win() {
    for board in [Board::Uno, Board::Mega, Board::Esp32c3] {
        for (moves, column) in [("4131", "5"), ("4757", "3")] {
            let name = move_name(Game::Connect4, best(board, moves).mv);
            assert_eq!(name.to_string(), column, "{board} {moves}");
        }
    }
}

#[test]
fn the_second_player_knows_what_each_opening_is_worth() {
    for board in [Board::Mega, Board::Esp32c3] {
        let scores = ["1", "2", "3", "4", "5", "6", "7"].map(|moves| best(board, moves).score);
        assert_eq!(scores, [1000, 1000, 0, -1000, 0, 1000, 1000], "{board}");
    }
}
