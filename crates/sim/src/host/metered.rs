//! Makes a search take as long as it would on the chip.

use std::cell::RefCell;
use std::rc::Rc;

use boardbox_players::{Decision, Level, Player, Strength};
use boardbox_rules::{AnyPosition, Connect4, Othello, Position, TicTacToe};

use super::HostBoard;
use crate::time::Nanos;

/// A player that takes the place of a machine's own, and outlasts its resets.
pub type GuestPlayer = Rc<RefCell<dyn Player<Position = AnyPosition>>>;

/// A finished search, and the chip time from its start to its decision.
#[derive(Clone, Copy, Debug)]
pub struct Thought {
    pub decision: Decision,
    pub time: Nanos,
}

pub struct Metered<P> {
    player: Box<P>,
    /// Who has the present search, if not `player`.
    guest: Option<GuestPlayer>,
    board: HostBoard,
    nanos_per_node: Nanos,
    started: Nanos,
}

impl HostBoard {
    pub fn metered<P>(&self, player: P) -> Metered<P> {
        Metered {
            player: Box::new(player),
            guest: None,
            board: self.clone(),
            nanos_per_node: 0,
            started: 0,
        }
    }
}

impl<P: Player> Metered<P> {
    fn begin_search(&mut self, position: &P::Position) {
        self.guest = self.board.guest.borrow().clone();
        self.nanos_per_node = self.board.pace.nanos_per_node(position.game()).into();
        self.started = self.board.now();
    }
}

impl<P: Player<Position: ToAny>> Player for Metered<P> {
    type Position = P::Position;

    fn start(&mut self, position: &P::Position, level: Level, seed: u16) {
        self.begin_search(position);
        match &self.guest {
            Some(guest) => guest.borrow_mut().start(&position.to_any(), level, seed),
            None => self.player.start(position, level, seed),
        }
    }

    fn start_at(&mut self, position: &P::Position, strength: Strength, seed: u16) {
        self.begin_search(position);
        match &self.guest {
            Some(guest) => (guest.borrow_mut()).start_at(&position.to_any(), strength, seed),
            None => self.player.start_at(position, strength, seed),
        }
    }

    fn step(&mut self, nodes: u16) -> Option<Decision> {
        let before = self.nodes();
        let decision = match &self.guest {
            Some(guest) => guest.borrow_mut().step(nodes),
            None => self.player.step(nodes),
        };
        self.board
            .spend(Nanos::from(self.nodes() - before) * self.nanos_per_node);
        if let Some(decision) = decision {
            self.board.thought.set(Some(Thought {
                decision,
                time: self.board.now() - self.started,
            }));
        }
        decision
    }

    fn nodes(&self) -> u32 {
        match &self.guest {
            Some(guest) => guest.borrow().nodes(),
            None => self.player.nodes(),
        }
    }
}

/// Turns one game's position into the kind that a guest takes.
pub trait ToAny: Position {
    fn to_any(&self) -> AnyPosition;
}

impl ToAny for TicTacToe {
    fn to_any(&self) -> AnyPosition {
        AnyPosition::TicTacToe(*self)
    }
}

impl ToAny for Connect4 {
    fn to_any(&self) -> AnyPosition {
        AnyPosition::Connect4(*self)
    }
}

impl ToAny for Othello {
    fn to_any(&self) -> AnyPosition {
        AnyPosition::Othello(*self)
    }
}

impl ToAny for AnyPosition {
    fn to_any(&self) -> AnyPosition {
        *self
    }
}
