//! The ESP32-C3's player.

use boardbox_rules::{AnyPosition, Game, Position};

use crate::{
    Decision, Level, Player, Strength, TicTacToePlayer,
    connect4::second::EitherSide,
    othello::{Effort, OthelloStrategist},
    search::Table,
    strategy::Question,
};

const CONNECT4_WORK: u32 = 72_000;

const fn othello_effort(game: Game) -> Effort {
    match game {
        Game::Othello6 => Effort {
            work: 120_000,
            solve_at: 18,
        },
        _ => Effort {
            work: 100_000,
            solve_at: 16,
        },
    }
}

/// Every game on an ESP32-C3. At over 128 KiB it belongs in a static, not on the chip's stack.
pub struct Esp32c3Player {
    game: Game,
    tictactoe: TicTacToePlayer,
    connect4: EitherSide,
    othello: OthelloStrategist,
    table: Table<16384>,
}

impl Esp32c3Player {
    pub const fn new() -> Self {
        Self {
            game: Game::TicTacToe,
            tictactoe: TicTacToePlayer::new(),
            connect4: EitherSide::new(),
            othello: OthelloStrategist::new(),
            table: Table::new(),
        }
    }
}

impl Default for Esp32c3Player {
    fn default() -> Self {
        Self::new()
    }
}

impl Player for Esp32c3Player {
    type Position = AnyPosition;

    fn start(&mut self, position: &AnyPosition, level: Level, seed: u16) {
        self.start_at(position, level.into(), seed);
    }

    fn start_at(&mut self, position: &AnyPosition, strength: Strength, seed: u16) {
        self.game = position.game();
        match position {
            AnyPosition::TicTacToe(position) => self.tictactoe.start_at(position, strength, seed),
            AnyPosition::Connect4(position) => {
                self.table.clear();
                self.connect4.start(position, strength, seed, CONNECT4_WORK);
            }
            AnyPosition::Othello(position) => {
                self.table.clear();
                (self.othello).start(Question::new(
                    position,
                    strength,
                    seed,
                    othello_effort(self.game),
                ));
            }
        }
    }

    fn step(&mut self, nodes: u16) -> Option<Decision> {
        match self.game {
            Game::TicTacToe => self.tictactoe.step(nodes),
            Game::Connect4 => self.connect4.step(nodes, &mut self.table),
            Game::Othello6 | Game::Othello8 => self.othello.step(nodes, &mut self.table),
        }
    }

    fn nodes(&self) -> u32 {
        match self.game {
            Game::TicTacToe => self.tictactoe.nodes(),
            Game::Connect4 => self.connect4.nodes(),
            Game::Othello6 | Game::Othello8 => self.othello.nodes(),
        }
    }
}
