//! The positions that a book could hold, and the good moves between them.

use std::collections::HashMap;

use anyhow::{Result, ensure};
use boardbox_players::{
    Board, Level, decide,
    proving::{Aim, finishing_move, plays_for_a_draw},
};
use boardbox_rules::{Move, Position};

use super::saved_oracle::SavedOracle;
use crate::{
    games::result_of,
    symmetries::{Key, Symmetries},
};

/// How widely to look for good moves.
pub(super) struct Breadth {
    /// A score lower by an eighth of this makes a position about e times as hard.
    pub(super) scale: f32,
    /// A move is passed over if it looks this many times as hard as a good one.
    pub(super) spread: f32,
}

const NODES_PER_REPORT: usize = 10_000;

/// A position with the machine to move, in which the finisher falls short in some image.
pub(super) struct Node {
    pub(super) symmetries: Symmetries,
    /// The least that it is known to give. Once it is expanded, that is its true result.
    pub(super) aim: Aim,
    /// How large a book it is likely to need, compared with others that have as many discs.
    pub(super) hardness: f32,
    /// None until it is expanded.
    pub(super) options: Vec<GoodMove>,
}

/// One that keeps the result.
pub(super) struct GoodMove {
    pub(super) mv: Move,
    /// The nodes that the replies lead to.
    pub(super) next: Vec<usize>,
}

pub(super) struct Graph {
    pub(super) nodes: Vec<Node>,
    numbers: HashMap<Key, usize>,
    finished: HashMap<(Key, Aim), bool>,
    pub(super) oracle: SavedOracle,
    seed: u16,
    breadth: Breadth,
}

impl Graph {
    pub(super) fn new(oracle: SavedOracle, seed: u16, breadth: Breadth) -> Self {
        Self {
            nodes: Vec::new(),
            numbers: HashMap::new(),
            finished: HashMap::new(),
            oracle,
            seed,
            breadth,
        }
    }

    /// Whether the finisher gets at least that much in every image.
    pub(super) fn is_finished(&mut self, symmetries: &Symmetries, aim: Aim) -> bool {
        let reaches = |image| {
            finishing_move(image, aim).is_some()
                || aim == Aim::Draw && finishing_move(image, Aim::Win).is_some()
        };
        let known = self.finished.entry((symmetries.key(), aim));
        *known.or_insert_with(|| symmetries.all().iter().all(reaches))
    }

    /// The node of a position that gives at least `aim`, unless the finisher gets that.
    pub(super) fn add(&mut self, symmetries: Symmetries, aim: Aim) -> Result<Option<usize>> {
        if self.is_finished(&symmetries, aim) {
            return Ok(None);
        }
        let node = *(self.numbers.entry(symmetries.key())).or_insert(self.nodes.len());
        if node == self.nodes.len() {
            self.nodes.push(Node {
                hardness: self.hardness(&symmetries)?,
                symmetries,
                aim,
                options: Vec::new(),
            });
            if self.nodes.len().is_multiple_of(NODES_PER_REPORT) {
                eprintln!("  {} positions met", self.nodes.len());
            }
        }
        Ok(Some(node))
    }

    /// The better a short search likes a position, the sooner it is won.
    fn hardness(&self, symmetries: &Symmetries) -> Result<f32> {
        let position = symmetries.first();
        let board = Board::smallest_for(position.game());
        let score = decide(board, position, Level::Hard, self.seed)?.score;
        // Close to an exponential, whose last digit would differ between computers.
        let root = 1.0 - f32::from(score.clamp(-200, 200)) / self.breadth.scale;
        Ok((0..3).fold(root, |power, _| power * power))
    }

    /// Each move, with the hardness of all the replies together. The easiest comes first.
    pub(super) fn easiest_first(&self, symmetries: &Symmetries) -> Result<Vec<(f32, Move)>> {
        let mut moves = Vec::new();
        for mv in symmetries.first().legal_moves() {
            let after = symmetries.after(mv);
            let hardness = after.successors().map(|it| self.hardness(&it.1));
            moves.push((hardness.sum::<Result<f32>>()?, mv));
        }
        moves.sort_by(|a, b| a.0.total_cmp(&b.0));
        Ok(moves)
    }

    /// Finds the good moves that are worth considering.
    pub(super) fn expand(&mut self, node: usize) -> Result<()> {
        let symmetries = self.nodes[node].symmetries.clone();
        if self.nodes[node].aim == Aim::Draw && self.oracle.result_for_mover(&symmetries)? > 0 {
            self.nodes[node].aim = Aim::Win;
        }
        let aim = self.nodes[node].aim;

        let (mut options, mut limit) = (Vec::new(), f32::INFINITY);
        for (hardness, mv) in self.easiest_first(&symmetries)? {
            let after = symmetries.after(mv);
            if hardness <= limit
                && (aim == Aim::Win || plays_for_a_draw(after.first()))
                && self.oracle.result(&symmetries, mv)? >= result_of(aim)
            {
                limit = limit.min(self.breadth.spread * hardness);
                let mut next = Vec::new();
                for (_, position) in after.successors() {
                    next.extend(self.add(position, aim)?);
                }
                let is_free = next.is_empty();
                options.push(GoodMove { mv, next });
                if is_free {
                    break;
                }
            }
        }
        ensure!(
            !options.is_empty(),
            "the solver finds no move that keeps a position's result"
        );
        self.nodes[node].options = options;
        Ok(())
    }

    /// A move that wins sooner than `chosen`, and leaves the rest to the finisher.
    pub(super) fn quicker_win(&mut self, symmetries: &Symmetries, chosen: Move) -> Option<Move> {
        let mut quickest = chosen;
        for mv in symmetries.first().legal_moves().filter(|&mv| mv != chosen) {
            let after = symmetries.after(mv);
            let is_free = after
                .successors()
                .all(|it| self.is_finished(&it.1, Aim::Win));
            if is_free
                && self.oracle.score(symmetries, mv) > self.oracle.score(symmetries, quickest)
            {
                quickest = mv;
            }
        }
        (quickest != chosen).then_some(quickest)
    }
}
