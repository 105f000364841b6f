//! What a finished book says, before it is turned into bytes.

use std::collections::HashMap;

use boardbox_rules::Move;

use crate::symmetries::{Key, Symmetries};

#[derive(Clone, Copy)]
pub(super) struct Answer {
    pub(super) mv: Move,
    /// 1, 0 or -1, for the machine.
    pub(super) result: i8,
}

/// A Connect Four position and its mirror image share one answer.
#[derive(Default)]
pub(super) struct Answers(HashMap<Key, (Symmetries, Answer)>);

impl Answers {
    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn insert(&mut self, symmetries: Symmetries, answer: Answer) {
        self.0.insert(symmetries.key(), (symmetries, answer));
    }

    /// With the move as it is in the first of these images.
    pub(super) fn get(&self, symmetries: &Symmetries) -> Option<Answer> {
        let (stored, answer) = self.0.get(&symmetries.key())?;
        let is_mirrored = stored.first() != symmetries.first();
        let mv = stored.move_in(is_mirrored.into(), answer.mv);
        Some(Answer { mv, ..*answer })
    }
}
