//! A visitor's code in the computer's seat. The firmware takes it for a player that thinks
//! for a while: a frame carries its question, and the page sends the answer.

use std::cell::RefCell;
use std::rc::Rc;

use boardbox_machines::Activity;
use boardbox_players::{Decision, Level, Player, Strength, decide_at};
use boardbox_rules::{AnyPosition, Position, parse_move};
use boardbox_tournament::Question;
use serde_json::{Value, json};

use super::LiveMachine;

struct Search {
    position: AnyPosition,
    strength: Strength,
    seed: u16,
    decision: Option<Decision>,
}

#[derive(Default)]
pub struct Seat {
    /// How many searches there have been, so that a late answer is known for one.
    number: u32,
    search: Option<Search>,
}

impl Player for Seat {
    type Position = AnyPosition;

    fn start(&mut self, position: &AnyPosition, level: Level, seed: u16) {
        self.start_at(position, level.into(), seed);
    }

    fn start_at(&mut self, position: &AnyPosition, strength: Strength, seed: u16) {
        self.number += 1;
        self.search = Some(Search {
            position: *position,
            strength,
            seed,
            decision: None,
        });
    }

    fn step(&mut self, _nodes: u16) -> Option<Decision> {
        self.search.take_if(|it| it.decision.is_some())?.decision
    }

    fn nodes(&self) -> u32 {
        0
    }
}

impl LiveMachine {
    pub fn give_seat(&mut self, to_visitor: bool) -> Result<(), String> {
        if to_visitor {
            if self.recorder.runs_an_image() {
                return Err("an image has its own player".into());
            }
            let seat = self.seat.get_or_insert_default();
            let guest: Rc<RefCell<Seat>> = Rc::clone(seat);
            self.recorder.simulation.seat(Some(guest));
            self.had_guest = true;
        } else if let Some(seat) = self.seat.take() {
            self.recorder.simulation.seat(None);
            // The machine's own player answers the question that is still open.
            if let Some(search) = &mut seat.borrow_mut().search {
                let board = self.recorder.simulation.build().player();
                let decision = decide_at(board, &search.position, search.strength, search.seed);
                search.decision = decision.ok();
            }
        }
        Ok(())
    }

    /// An answer that comes after an undo or a new game is dropped.
    pub fn answer_for_seat(&mut self, number: u32, text: &str) -> Result<(), String> {
        let seat = self.seat.as_ref().ok_or("the computer has its seat")?;
        let mut seat = seat.borrow_mut();
        let is_in_time = seat.number == number;
        if let Some(search) = seat.search.as_mut().filter(|_| is_in_time) {
            let chosen = parse_move(search.position.game(), text.trim().as_bytes())
                .and_then(|chosen| search.position.check(chosen).map(|()| chosen))
                .map_err(|illegal| format!("illegal move `{text}`: {illegal}"))?;
            search.decision = Some(Decision::unsearched(chosen));
        }
        Ok(())
    }

    /// What the machine wants to know from the visitor's code, if anything.
    pub(super) fn question_for_seat(&self) -> Option<Value> {
        let seat = self.seat.as_ref()?.borrow();
        // A search that the machine has given up leaves its question behind.
        let is_thinking = self.recorder.simulation.chip().activity() == Some(Activity::Thinking);
        let search = (seat.search.as_ref()).filter(|it| is_thinking && it.decision.is_none())?;
        let mut question = json!(Question::new(&search.position, search.seed.into()));
        question["number"] = seat.number.into();
        Some(question)
    }
}
