//! The Mega's Connect Four player. The large network plays better here, although it halves the nodes.

use boardbox_rules::Connect4;

use crate::{Decision, Level, Player, Strength, connect4::second::EitherSide, search::Table};

/// Within two seconds even if the motor, at its default speed, takes a quarter of the time.
const WORK: u32 = 3_700;

/// Connect Four on an Arduino Mega.
pub struct MegaConnect4Player {
    search: EitherSide,
    table: Table<256>,
}

impl MegaConnect4Player {
    pub const fn new() -> Self {
        Self {
            search: EitherSide::new(),
            table: Table::new(),
        }
    }
}

impl Default for MegaConnect4Player {
    fn default() -> Self {
        Self::new()
    }
}

impl Player for MegaConnect4Player {
    type Position = Connect4;

    fn start(&mut self, position: &Connect4, level: Level, seed: u16) {
        self.start_at(position, level.into(), seed);
    }

    fn start_at(&mut self, position: &Connect4, strength: Strength, seed: u16) {
        self.table.clear();
        self.search.start(position, strength, seed, WORK);
    }

    fn step(&mut self, nodes: u16) -> Option<Decision> {
        // Its nodes take twice as long as the Uno's, and a slice must still fit between two motor steps.
        self.search.step(nodes.div_ceil(2), &mut self.table)
    }

    fn nodes(&self) -> u32 {
        self.search.nodes()
    }
}
