//! Follows a search, and stops it at one step.
//!
//! The full tree of tic-tac-toe is too large to keep. So the recorder keeps only the line of
//! positions that are being searched, each with the moves that it has tried.

use std::ops::ControlFlow;

use boardbox_rules::{AnyPosition, Move, Position};

use super::scores::{INFINITY, Score};

/// Alpha and beta.
pub type Window = [Score; 2];

/// What a line of the search does.
#[derive(Clone, Copy)]
pub enum Event {
    Start,
    /// Goes down to the next position.
    Try,
    Over(Score),
    Estimate(Score),
    /// Has weighed a move's score, and this is the best so far.
    Compare(Score),
    Narrow(Window),
    Prune,
    Return,
}

impl Event {
    /// These report a line's result. The others are reported just before their line runs.
    pub fn follows_its_line(self) -> bool {
        matches!(self, Self::Compare(_) | Self::Narrow(_))
    }
}

/// Where to stop.
pub enum Stop {
    /// At the step with this number, from 0.
    AtStep(u32),
    /// When the position after these moves has its score, or is pruned.
    WhenSettled(Vec<Move>),
}

#[derive(Clone, Copy)]
pub struct Step {
    pub number: u32,
    pub event: Event,
    pub source_line: u32,
}

/// A position that the search has looked at.
pub struct Visit {
    pub last_move: Option<Move>,
    /// As it was handed down, and as it is now.
    pub first_window: Window,
    pub window: Window,
    /// The best so far, until `is_finished`.
    pub score: Option<Score>,
    pub best_move: Option<Move>,
    pub is_finished: bool,
    /// It has moves that will never be tried.
    pub has_pruned: bool,
    /// So has it, or a position below it.
    pub is_incomplete: bool,
    /// How many positions it has taken, itself included.
    pub positions: u32,
    /// The moves that it has compared. Unless the whole tree is kept, they go when its parent moves on.
    pub children: Vec<Visit>,
}

pub struct Recorder {
    stop: Stop,
    keeps_whole_tree: bool,
    has_stopped: bool,
    /// From the first position to the one that the step is about.
    pub line: Vec<Visit>,
    pub step: Step,
    pub positions: u32,
    /// The most moves in a line, and the most that one position has tried.
    pub plies: usize,
    pub widest: usize,
}

impl Recorder {
    pub fn new(stop: Stop, keeps_whole_tree: bool) -> Self {
        Self {
            stop,
            keeps_whole_tree,
            has_stopped: false,
            line: Vec::new(),
            step: Step {
                number: 0,
                event: Event::Start,
                source_line: 0,
            },
            positions: 0,
            plies: 0,
            widest: 0,
        }
    }

    pub fn note(
        &mut self,
        source_line: u32,
        event: Event,
        position: &AnyPosition,
        last_move: Option<Move>,
    ) -> ControlFlow<()> {
        if !self.has_stopped && self.is_news(event, position) {
            self.record(event, last_move);
            self.step = Step {
                number: self.step.number + u32::from(!matches!(event, Event::Start)),
                event,
                source_line,
            };
            self.has_stopped = self.has_arrived();
        }
        match self.has_stopped {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    }

    /// A line that changes nothing is not worth a step.
    fn is_news(&mut self, event: Event, position: &AnyPosition) -> bool {
        match event {
            Event::Narrow(window) => window != self.current().window,
            Event::Prune => self.current().children.len() < position.legal_moves().count(),
            _ => true,
        }
    }

    fn record(&mut self, event: Event, last_move: Option<Move>) {
        match event {
            Event::Start | Event::Try => self.enter(last_move),
            Event::Over(score) | Event::Estimate(score) => {
                self.current().score = Some(score);
                self.current().is_finished = true;
            }
            Event::Compare(best) => self.go_back_up(best),
            Event::Narrow(window) => self.current().window = window,
            Event::Prune => {
                self.current().has_pruned = true;
                self.current().is_incomplete = true;
            }
            Event::Return => self.current().is_finished = true,
        }
    }

    fn enter(&mut self, last_move: Option<Move>) {
        let window = (self.line.last()).map_or([-INFINITY, INFINITY], |parent| parent.window);
        self.positions += 1;
        self.plies = self.plies.max(self.line.len());
        self.line.push(Visit {
            last_move,
            first_window: window,
            window,
            score: None,
            best_move: None,
            is_finished: false,
            has_pruned: false,
            is_incomplete: false,
            positions: 1,
            children: Vec::new(),
        });
    }

    fn go_back_up(&mut self, best: Score) {
        let mut child = self.line.pop().expect("a move has been tried");
        if !self.keeps_whole_tree {
            child.children = Vec::new();
        }
        let parent = self.current();
        if parent.score.replace(best) != Some(best) {
            parent.best_move = child.last_move;
        }
        parent.positions += child.positions;
        parent.is_incomplete |= child.is_incomplete;
        parent.children.push(child);
        self.widest = self.current().children.len().max(self.widest);
    }

    fn has_arrived(&self) -> bool {
        let wanted = match &self.stop {
            Stop::AtStep(number) => return self.step.number == *number,
            Stop::WhenSettled(moves) => moves.iter().copied(),
        };
        let played = self.line.iter().filter_map(|visit| visit.last_move);
        let plies = self.line.len() - 1;
        match self.step.event {
            Event::Over(_) | Event::Estimate(_) | Event::Return => played.eq(wanted),
            Event::Prune => plies < wanted.len() && played.eq(wanted.take(plies)),
            _ => false,
        }
    }

    fn current(&mut self) -> &mut Visit {
        self.line.last_mut().expect("the search has started")
    }
}
