//! O's strategy, for the boards that have room for its book.

pub mod book;
mod follow_up;
mod proof_tree;

use boardbox_rules::{Connect4, Position, Side};

use super::{
    Connect4Search, Connect4Strategist,
    network::LARGE_UNITS,
    rack::{CELLS, Rack},
};
use crate::{
    Decision, Strength,
    search::{RunningSearch, TranspositionTable},
    strategy::{ProofTree, Question, Strategist, Strategy},
    style::Lapses,
};
use proof_tree::SecondRack;

const PLIES: usize = CELLS as usize + 1;

type OrdinarySearch = Connect4Search<LARGE_UNITS, PLIES>;

pub(crate) type SecondStrategist = Strategist<SecondSearch, 3, 38>;

/// The opener's search, under a name of its own so that it can have another strategy.
pub(crate) struct SecondSearch(OrdinarySearch);

impl RunningSearch for SecondSearch {
    fn step(&mut self, nodes: u16, table: &mut impl TranspositionTable) -> Option<Decision> {
        self.0.step(nodes, table)
    }

    fn nodes(&self) -> u32 {
        self.0.nodes()
    }

    fn unused_work(&self) -> u32 {
        self.0.unused_work()
    }
}

impl Strategy for SecondSearch {
    type Position = Connect4;
    type Effort = u32;
    type ProofTree = SecondRack;
    type Book = book::Reader;

    const BLANK: Self = Self(OrdinarySearch::BLANK);
    const LAPSES: Lapses = OrdinarySearch::LAPSES;
    const TICKS_PER_WORK: u16 = OrdinarySearch::TICKS_PER_WORK;
    const TICKS_PER_NODE: u16 = OrdinarySearch::TICKS_PER_NODE;

    fn covers(position: &Connect4) -> bool {
        let mut rack = Rack::EMPTY;
        rack.set_up(position);
        let options = rack.options();
        position.side_to_move() == Side::O && options.wins | options.blocks == 0
    }

    fn is_late(position: &Connect4) -> bool {
        position.count(Side::O) >= 2
    }

    /// The book answers the drawn openings, 3 and 5, in the middle.
    fn plays_for_a_draw(position: &Connect4) -> bool {
        let bottom = |column| position.at(column, 5);
        bottom(3) == Some(Side::O) && (bottom(2) == Some(Side::X) || bottom(4) == Some(Side::X))
    }

    fn start(&mut self, question: &Question<Self>, spent: u16) {
        let Question {
            position,
            style,
            seed,
            effort,
        } = *question;
        let question = Question {
            position,
            style,
            seed,
            effort,
        };
        self.0.start(&question, spent);
    }
}

/// The strategist of the side that is to move. The two share their memory.
#[repr(u8)]
pub(crate) enum EitherSide {
    Opener(Connect4Strategist<LARGE_UNITS, PLIES>),
    Second(SecondStrategist),
}

impl EitherSide {
    pub(crate) const fn new() -> Self {
        Self::Opener(Strategist::new())
    }

    pub(crate) fn start(&mut self, position: &Connect4, strength: Strength, seed: u16, work: u32) {
        match position.side_to_move() {
            Side::X => *self = Self::Opener(Strategist::new()),
            Side::O => *self = Self::Second(Strategist::new()),
        }
        match self {
            Self::Opener(it) => it.start(Question::new(position, strength, seed, work)),
            Self::Second(it) => it.start(Question::new(position, strength, seed, work)),
        }
    }

    pub(crate) fn step(
        &mut self,
        nodes: u16,
        table: &mut impl TranspositionTable,
    ) -> Option<Decision> {
        match self {
            Self::Opener(it) => it.step(nodes, table),
            Self::Second(it) => it.step(nodes, table),
        }
    }

    pub(crate) fn nodes(&self) -> u32 {
        match self {
            Self::Opener(it) => it.nodes(),
            Self::Second(it) => it.nodes(),
        }
    }
}
