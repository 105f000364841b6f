//! The tree that the page draws: what the recorder has kept, and the moves that are not tried.

use boardbox_rules::{AnyPosition, Move, Position, Side, move_name};
use serde_json::{Value, json};

use super::board::Search;
use super::recorder::Visit;
use super::scores::{INFINITY, Score, WIN};
use crate::game::cells;

pub struct Tree {
    pub search: Search,
    /// Whether to show every position. Otherwise only the current line shows its moves.
    pub is_whole: bool,
}

/// How far the search has got with a position.
#[derive(Clone, Copy)]
enum Progress<'a> {
    /// It is the first of this line, which leads to the current position.
    OnLine(&'a [Visit]),
    Done(&'a Visit),
    Waiting,
    Pruned,
}

impl<'a> Progress<'a> {
    fn visit(self) -> Option<&'a Visit> {
        match self {
            Self::OnLine(line) => line.first(),
            Self::Done(visit) => Some(visit),
            Self::Waiting | Self::Pruned => None,
        }
    }

    /// That of the position after its move with this index.
    fn of_child(self, index: usize) -> Self {
        let Some(visit) = self.visit() else {
            return self;
        };
        match (visit.children.get(index), self) {
            (Some(child), _) => Self::Done(child),
            (None, Self::OnLine([_, rest @ ..]))
                if !rest.is_empty() && index == visit.children.len() =>
            {
                Self::OnLine(rest)
            }
            (None, _) if visit.has_pruned => Self::Pruned,
            (None, _) => Self::Waiting,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::OnLine([_]) => "current",
            Self::OnLine(_) => "open",
            Self::Done(_) => "done",
            Self::Waiting => "waiting",
            Self::Pruned => "pruned",
        }
    }
}

impl Tree {
    pub fn describe(&self, line: &[Visit]) -> Value {
        let Search {
            position, depth, ..
        } = self.search;
        self.node(position, None, depth, Progress::OnLine(line))
    }

    fn node(
        &self,
        position: AnyPosition,
        mv: Option<Move>,
        depth: u8,
        progress: Progress,
    ) -> Value {
        let name = |mv| move_name(position.game(), mv).to_string();
        let shows_moves = depth > 0 && (self.is_whole || matches!(progress, Progress::OnLine(_)));
        let moves = shows_moves.then(|| self.search.order.moves(position));
        let children = (moves.into_iter().flatten().enumerate()).map(|(index, (mv, next))| {
            self.node(next, Some(mv), depth - 1, progress.of_child(index))
        });
        let last = mv.and_then(|mv| position.cell_of(mv));
        let mut node = json!({
            "move": mv.map(name),
            "cells": cells(&position),
            "last": last.map(|(column, row)| json!({ "column": column, "row": row })),
            "turn": if position.side_to_move() == Side::X { "x" } else { "o" },
            "state": progress.name(),
        });
        node["children"] = children.collect();
        if let Some(visit) = progress.visit() {
            node["score"] = visit.score.map_or(Value::Null, in_wins);
            node["bound"] = bound(visit).into();
            node["best"] = visit.best_move.map(name).into();
            node["positions"] = visit.positions.into();
            if self.search.pruning {
                node["window"] = visit.window.map(in_wins).into_iter().collect();
            }
        }
        node
    }
}

/// JSON has no infinity, so that is `null`.
fn in_wins(score: Score) -> Value {
    let is_finite = score.abs() != INFINITY;
    is_finite.then(|| f64::from(score) / f64::from(WIN)).into()
}

/// What a position's score says of its true value.
fn bound(visit: &Visit) -> Option<&'static str> {
    let (score, [alpha, beta]) = (visit.score?, visit.first_window);
    Some(match (visit.is_finished, visit.is_incomplete) {
        (false, _) => "so far",
        // After pruning, a score outside the window shows only which side of it the value lies.
        (true, true) if score <= alpha && score > -WIN => "at most",
        (true, true) if score >= beta && score < WIN => "at least",
        (true, _) => "exactly",
    })
}
