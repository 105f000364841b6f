//! The Connect Four opponent.

pub mod book;
mod careless;
mod follow_up;
#[cfg(test)]
mod glance_check;
mod lines;
pub mod network;
mod proof_tree;
mod rack;
mod replay;
pub mod second;
mod tree;

use boardbox_rom::table;
use boardbox_rules::{Connect4, Position, Side};

use crate::{
    search::{Limits, Search},
    strategy::{ProofTree, Question, Strategist, Strategy, work_left},
    style::{Lapses, Style},
};
use network::{Input, SMALL_UNITS};
use rack::{CELLS, COLUMNS, Rack, for_each_disc};
use tree::Connect4Tree;

const HARD_WORK: u32 = 400;
/// With this many free cells or fewer, the search soon goes straight to the end of the game.
const SOLVE_AT: u8 = 14;

/// `UNITS` is the size of the network, and `PLIES` the ordinary search's longest line.
pub(crate) type Connect4Strategist<const UNITS: usize, const PLIES: usize> =
    Strategist<Connect4Search<UNITS, PLIES>, 3, 36>;

type Connect4Search<const UNITS: usize, const PLIES: usize> =
    Search<Connect4Tree<UNITS>, { COLUMNS as usize }, PLIES>;

impl<const UNITS: usize, const PLIES: usize> Strategy for Connect4Search<UNITS, PLIES> {
    type Position = Connect4;
    type Effort = u32;
    type ProofTree = Rack;
    type Book = book::Reader;

    const BLANK: Self = Self::new();
    const LAPSES: Lapses = table!([0, 90, 60, 37, 17, 0, 65, 0, 50, 0]);
    const TICKS_PER_WORK: u16 = if UNITS == SMALL_UNITS { 4 } else { 12 };
    const TICKS_PER_NODE: u16 = if UNITS == SMALL_UNITS { 8 } else { 16 };

    /// The strategy is X's, and opens in the middle.
    fn covers(position: &Connect4) -> bool {
        let mut rack = Rack::EMPTY;
        rack.set_up(position);
        let options = rack.options();
        rack.mover() == 0
            && options.wins | options.blocks == 0
            && (rack.empties() == CELLS || position.at(3, 5) == Some(Side::X))
    }

    fn is_late(position: &Connect4) -> bool {
        position.count(Side::X) >= 3
    }

    fn start(&mut self, question: &Question<Self>, spent: u16) {
        let style = question.style;
        self.tree.set_up(&question.position);
        self.tree.blur = match style {
            Style::Medium => 63,
            Style::Hard => 7,
            _ => 0,
        };
        let options = self.tree.rack.options();
        // Even in a lost game it blocks: the other side may miss its second chance.
        let candidates = match (options.wins, options.blocks) {
            _ if style == Style::Easy => options.legal,
            (0, _) if style == Style::Careless => self.tree.rack.tempting_columns(options.legal),
            (0, 0) => options.legal,
            (0, columns) | (columns, _) => columns,
        };
        let limits = Limits {
            work: match style {
                Style::Easy | Style::Careless => 0,
                Style::Medium | Style::Hard => HARD_WORK,
                Style::Best => work_left(question.effort, spent),
            },
            first_depth: 1,
            last_depth: if style == Style::Medium { 1 } else { CELLS },
            solve_after: if self.tree.rack.empties() <= SOLVE_AT {
                4
            } else {
                CELLS
            },
            plies_left: self.tree.rack.empties(),
        };
        let columns = (0..COLUMNS).filter(|column| candidates & (1 << column) != 0);
        self.choose(columns, limits, question.seed);
    }
}

/// Lists the network's inputs. Lists none if a line is about to be completed,
/// because the search plays on through such positions and never estimates them.
pub fn connect4_inputs(position: &Connect4, mut visit: impl FnMut(Input)) {
    let mut rack = Rack::EMPTY;
    for_each_disc(position, |side, column| rack.drop(side, column));
    let options = rack.options();
    if options.wins | options.blocks == 0 {
        visit(Input::CONSTANT);
        rack = Rack::EMPTY;
        for_each_disc(position, |side, column| {
            visit(Input::disc(side, rack.next_cell(column), column));
            rack.drop(side, column);
        });
        network::for_each_threat(&rack, visit);
    }
}
