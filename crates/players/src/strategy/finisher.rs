//! A search that only asks "can I force a win?", and answers without any guess.
//! It searches an AND/OR tree: one of the attacker's moves must win, against all of the defender's.
//!
//! What it does in a position depends on that position alone: it keeps no table
//! and no history. So after its winning move and any reply, the next search
//! repeats a part of this one, and is sure to end within the same budget.
//! The proof of the strategies rests on that. Do not teach it to remember.

const NO_MOVE: u8 = u8::MAX;

/// What the attacker wants. With `Draw`, a draw counts as a win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Aim {
    Win,
    Draw,
}

/// What a glance, which is a look without a search, shows of one of the attacker's moves.
pub(crate) enum Outlook {
    Won,
    NotWon,
    /// The higher the merit, the sooner the move is tried.
    Open {
        merit: i16,
    },
}

/// A board on which one side, the attacker, tries to force a win.
pub(crate) trait ProofTree {
    type Position;
    type Moves: Copy;
    /// Whatever takes a move back.
    type Undo: Copy;

    const BLANK: Self;
    const BLANK_PLY: (Self::Moves, Self::Undo);

    /// The most work in one search, in ticks of about 33 µs of an AVR's time. Every
    /// board has the same budget, and so they share one book and one proof.
    const BUDGET: u16;
    /// The work of playing a move and taking it back.
    const PLAY_WORK: u8;

    fn set_up(&mut self, position: &Self::Position);

    /// Only the tree of a strategy that plays for a draw needs to know.
    fn aim_at(&mut self, _: Aim) {}

    /// The moves of the side to move. Those that lose at once may be left out.
    fn moves(&self) -> Self::Moves;

    fn take_first(moves: &mut Self::Moves) -> Option<u8>;

    /// Judges one of the attacker's moves. Also returns the work that took.
    fn glance(&mut self, mv: u8) -> (Outlook, u8);

    fn play(&mut self, mv: u8, undo: &mut Self::Undo);

    fn undo(&mut self, mv: u8, undo: &Self::Undo);
}

/// A position on the current line. The attacker is to move in the even ones.
struct Ply<D: ProofTree, const WIDTH: usize> {
    /// The defender's moves not yet played, or the attacker's not yet glanced at.
    left: D::Moves,
    /// The attacker's best moves, in the order in which they are tried.
    queue: [u8; WIDTH],
    mv: u8,
    undo: D::Undo,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Verdict {
    Wins(u8),
    /// There may still be a win: the finisher tries only some moves, and only for so long.
    FoundNone,
}

/// It tries the attacker's `WIDTH` best moves and all of the defender's, in lines of up to `PLIES`.
pub(crate) struct Finisher<D: ProofTree, const WIDTH: usize, const PLIES: usize> {
    tree: D,
    depth: u8,
    /// The only first move to try.
    only: Option<u8>,
    work_left: u16,
    /// The merits of the moves in the deepest queue.
    merits: [i16; WIDTH],
    line: [Ply<D, WIDTH>; PLIES],
}

impl<D: ProofTree, const WIDTH: usize, const PLIES: usize> Finisher<D, WIDTH, PLIES> {
    pub(super) const BLANK: Self = Self {
        tree: D::BLANK,
        depth: 0,
        only: None,
        work_left: 0,
        merits: [0; _],
        line: [const {
            Ply {
                left: D::BLANK_PLY.0,
                queue: [0; _],
                mv: 0,
                undo: D::BLANK_PLY.1,
            }
        }; _],
    };

    /// Begins to look for a win, with any first move or `only` one. It must be blank.
    pub(super) fn start(
        &mut self,
        position: &D::Position,
        aim: Aim,
        only: Option<u8>,
        budget: u16,
    ) {
        self.tree.set_up(position);
        self.tree.aim_at(aim);
        (self.only, self.work_left) = (only, budget);
        self.open();
    }

    #[inline(never)]
    fn open(&mut self) {
        if let Some(ply) = self.line.get_mut(usize::from(self.depth)) {
            (ply.left, ply.queue) = (self.tree.moves(), [NO_MOVE; _]);
            self.merits = [i16::MIN; _];
        }
    }

    /// Glances at one move, or plays one. Also returns the work that took.
    #[inline(always)]
    pub(super) fn visit(&mut self) -> (Option<Verdict>, u8) {
        // Giving up must end the whole search. To give up only this line would
        // make the search of a position depend on the way to it.
        let ply = self.line.get_mut(usize::from(self.depth));
        let Some(ply) = ply.filter(|_| self.work_left > 0) else {
            return (Some(Verdict::FoundNone), 0);
        };
        let is_attackers_turn = self.depth & 1 == 0;
        ply.mv = match D::take_first(&mut ply.left) {
            Some(mv) if self.depth == 0 && self.only.is_some_and(|only| only != mv) => {
                return (None, 0);
            }
            Some(mv) if is_attackers_turn => {
                let (outlook, work) = self.tree.glance(mv);
                self.work_left = self.work_left.saturating_sub(work.into());
                ply.mv = mv;
                match outlook {
                    Outlook::Won => return (self.back_up(true), work),
                    Outlook::NotWon => {}
                    Outlook::Open { merit } => rank(&mut ply.queue, &mut self.merits, mv, merit),
                }
                return (None, work);
            }
            Some(reply) => reply,
            None => match take_front(&mut ply.queue) {
                // The side to move has tried all its moves, and none worked.
                NO_MOVE => return (self.back_up(!is_attackers_turn), 0),
                mv => mv,
            },
        };
        self.tree.play(ply.mv, &mut ply.undo);
        self.work_left = self.work_left.saturating_sub(D::PLAY_WORK.into());
        self.depth += 1;
        self.open();
        (None, D::PLAY_WORK)
    }

    /// The deepest position is decided. Takes moves back until the side that lost there can try another.
    #[inline(never)]
    fn back_up(&mut self, attacker_wins: bool) -> Option<Verdict> {
        while let Some(depth) = self.depth.checked_sub(1) {
            let ply = self.line.get(usize::from(depth))?;
            self.tree.undo(ply.mv, &ply.undo);
            self.depth = depth;
            if attacker_wins == (depth & 1 == 1) {
                return None;
            }
        }
        Some(match attacker_wins {
            true => Verdict::Wins(self.line[0].mv),
            false => Verdict::FoundNone,
        })
    }
}

/// Puts a move in its place. The worst one falls off the end.
fn rank<const N: usize>(queue: &mut [u8; N], merits: &mut [i16; N], mut mv: u8, mut merit: i16) {
    for (queued, its_merit) in queue.iter_mut().zip(merits) {
        if merit > *its_merit {
            core::mem::swap(queued, &mut mv);
            core::mem::swap(its_merit, &mut merit);
        }
    }
}

fn take_front<const N: usize>(queue: &mut [u8; N]) -> u8 {
    let shift = |moved, place| core::mem::replace(place, moved);
    queue.iter_mut().rev().fold(NO_MOVE, shift)
}
