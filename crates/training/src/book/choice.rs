//! Chooses the good moves that make the smallest book.
//!
//! A move's *price* is the number of entries that it would add to the rest of the
//! book, so a line that runs into another is cheap. An unexplored position is
//! priced by its hardness. Each round gives every position its cheapest move. Rounds
//! that price the unexplored too low try new lines, and later rounds keep the better.

use anyhow::Result;
use boardbox_players::proving::Aim;
use boardbox_rules::{Game, Move, Position};

use super::{
    answers::{Answer, Answers},
    graph::{GoodMove, Graph},
};
use crate::{
    games::{discs, result_of},
    symmetries::Symmetries,
};

pub(super) struct Choice {
    pub(super) graph: Graph,
    uses: Vec<Usage>,
    /// By the number of discs, the price of an unexplored position of hardness 1.
    rates: [f32; 43],
}

#[derive(Clone, Copy, Default)]
struct Usage {
    /// How many of the book's moves lead here. With none, the node is not in the book.
    users: u32,
    option: usize,
}

impl Choice {
    /// A first book, of the moves that look easiest.
    pub(super) fn new(graph: Graph, first_turns: Vec<(Symmetries, Aim)>) -> Result<Self> {
        let mut choice = Self {
            graph,
            uses: Vec::new(),
            rates: [1.0; _],
        };
        for (first, aim) in first_turns {
            if let Some(node) = choice.graph.add(first, aim)? {
                choice
                    .uses
                    .resize(choice.graph.nodes.len(), Usage::default());
                choice.adopt(node)?;
            }
        }
        Ok(choice)
    }

    /// The nodes in the book, with their moves.
    pub(super) fn entries(&self) -> impl Iterator<Item = (usize, Move)> {
        let used = (0..self.uses.len()).filter(|&node| self.uses[node].users > 0);
        used.filter(|&node| self.needs_entry(node))
            .map(|node| (node, self.move_at(node)))
    }

    pub(super) fn answers(&self) -> Answers {
        let mut answers = Answers::default();
        for (node, mv) in self.entries() {
            let node = &self.graph.nodes[node];
            let result = result_of(node.aim);
            answers.insert(node.symmetries.clone(), Answer { mv, result });
        }
        answers
    }

    /// Takes the quick wins that the rounds passed over. That can only make the book smaller.
    pub(super) fn hasten(&mut self) {
        for (node, chosen) in self.entries().collect::<Vec<_>>() {
            let symmetries = self.graph.nodes[node].symmetries.clone();
            if self.uses[node].users > 0
                && let Some(mv) = self.graph.quicker_win(&symmetries, chosen)
            {
                (self.next(node).into_iter()).for_each(|next| self.release(next));
                let next = Vec::new();
                self.graph.nodes[node].options = vec![GoodMove { mv, next }];
                self.uses[node].option = 0;
            }
        }
    }

    fn move_at(&self, node: usize) -> Move {
        self.graph.nodes[node].options[self.uses[node].option].mv
    }

    /// Connect Four's book is a tree, and needs even an only move to lead on.
    fn needs_entry(&self, node: usize) -> bool {
        let position = self.graph.nodes[node].symmetries.first();
        position.game() == Game::Connect4 || position.legal_moves().nth(1).is_some()
    }

    /// One round, from the latest positions back. `caution` scales the price of the unexplored.
    pub(super) fn improve(&mut self, caution: f32) -> Result<()> {
        self.set_rates(caution);
        let mut explored: Vec<_> = (0..self.uses.len())
            .filter(|&node| self.is_explored(node))
            .collect();
        explored.sort_by_key(|&node| std::cmp::Reverse(self.discs(node)));
        for node in explored {
            if self.uses[node].users == 0 {
                self.choose(node);
            } else {
                self.next(node)
                    .into_iter()
                    .for_each(|next| self.release(next));
                self.choose_and_adopt(node)?;
            }
        }
        Ok(())
    }

    /// Measures in the present book how many entries a unit of hardness costs.
    fn set_rates(&mut self, caution: f32) {
        let (mut prices, mut hardness) = ([0.0; 43], [0.0; 43]);
        for node in 0..self.uses.len() {
            if self.uses[node].users == 1 {
                self.release(node);
                prices[self.discs(node)] += self.claim(node);
                hardness[self.discs(node)] += self.graph.nodes[node].hardness;
            }
        }
        self.rates =
            std::array::from_fn(|discs| caution * (prices[discs] + 1.0) / (hardness[discs] + 1.0));
    }

    fn discs(&self, node: usize) -> usize {
        discs(self.graph.nodes[node].symmetries.first()).into()
    }

    fn is_explored(&self, node: usize) -> bool {
        !self.graph.nodes[node].options.is_empty()
    }

    /// Where the node's chosen move leads.
    fn next(&self, node: usize) -> Vec<usize> {
        let option = self.graph.nodes[node].options.get(self.uses[node].option);
        option.map_or(Vec::new(), |option| option.next.clone())
    }

    fn choose(&mut self, node: usize) {
        let mut cheapest = (f32::INFINITY, 0);
        for option in 0..self.graph.nodes[node].options.len() {
            let next = self.graph.nodes[node].options[option].next.clone();
            let price = next.iter().map(|&next| self.claim(next)).sum();
            next.iter().for_each(|&next| self.release(next));
            if price < cheapest.0 {
                cheapest = (price, option);
            }
        }
        self.uses[node].option = cheapest.1;
    }

    /// Adds a user to a node, and returns the price of what that brings into the book.
    fn claim(&mut self, node: usize) -> f32 {
        self.uses[node].users += 1;
        if self.uses[node].users > 1 {
            return 0.0;
        }
        if !self.is_explored(node) {
            return 1.0 + self.rates[self.discs(node)] * self.graph.nodes[node].hardness;
        }
        let below: f32 = self
            .next(node)
            .into_iter()
            .map(|next| self.claim(next))
            .sum();
        below + f32::from(self.needs_entry(node))
    }

    fn release(&mut self, node: usize) {
        self.uses[node].users -= 1;
        if self.uses[node].users == 0 {
            self.next(node)
                .into_iter()
                .for_each(|next| self.release(next));
        }
    }

    /// As [`Self::claim`], but for good: it explores whatever comes into the book.
    fn adopt(&mut self, node: usize) -> Result<()> {
        self.uses[node].users += 1;
        if self.uses[node].users > 1 {
            return Ok(());
        }
        if self.is_explored(node) {
            return self
                .next(node)
                .into_iter()
                .try_for_each(|next| self.adopt(next));
        }
        self.graph.expand(node)?;
        self.uses.resize(self.graph.nodes.len(), Usage::default());
        self.choose_and_adopt(node)
    }

    fn choose_and_adopt(&mut self, node: usize) -> Result<()> {
        self.choose(node);
        self.next(node)
            .into_iter()
            .try_for_each(|next| self.adopt(next))
    }
}
