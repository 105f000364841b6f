//! Playing a game that is known to be won or drawn.
//!
//! A move comes from the first of these that has one:
//!
//! 1. The finisher, if it can force a win from here.
//! 2. The book, which holds the positions that come before those.
//! 3. The finisher again, if the strategy plays for a draw and it can force one.
//! 4. The ordinary search, with the time that is left.
//!
//! The finisher takes the first win that it sees. So the ordinary search may
//! then propose a better one, which is played if the finisher proves it too.

mod finisher;

use boardbox_rules::{Move, Position};

use crate::{
    Decision, Strength,
    search::{RunningSearch, TranspositionTable, WIN},
    style::{Lapses, Style},
};
pub use finisher::Aim;
use finisher::{Finisher, Verdict};
pub(crate) use finisher::{Outlook, ProofTree};

/// A tick is the finisher's unit of time. This many count as one node in `step`, and one step
/// of a book look-up takes as many.
const TICKS_PER_STEP: u8 = 4;

/// A look-up in a book, which may take many steps.
pub(crate) trait Lookup<P> {
    const START: Self;

    /// Returns `None` until it knows whether the book has a move.
    fn step(&mut self, position: &P) -> Option<Option<Move>>;

    /// What the move that it has found is worth.
    fn score(&self) -> i16 {
        WIN
    }
}

/// A game's ordinary search, and what the game adds to it to be sure of winning.
pub(crate) trait Strategy: RunningSearch {
    type Position: Position + Copy;
    /// How much the ordinary search may do at the level `best`.
    type Effort: Copy;
    type ProofTree: ProofTree<Position = Self::Position>;
    type Book: Lookup<Self::Position>;

    const BLANK: Self;
    const LAPSES: Lapses;
    /// How many of the finisher's ticks take as long as a unit of the ordinary search's work.
    const TICKS_PER_WORK: u16;
    /// The finisher and the book report their time as nodes of the ordinary search, of this many ticks.
    const TICKS_PER_NODE: u16;

    /// Whether the position may come from a game that the strategy wins.
    /// It may be left to the ordinary search if that has only winning moves to choose from.
    fn covers(position: &Self::Position) -> bool;

    /// Whether the finisher is worth trying. It must stay so as the game goes on.
    fn is_late(position: &Self::Position) -> bool;

    /// Whether the position may come from a game that the strategy draws. It must stay so too.
    fn plays_for_a_draw(_: &Self::Position) -> bool {
        false
    }

    /// Starts the ordinary search, which has less work by what is `spent`.
    fn start(&mut self, question: &Question<Self>, spent: u16);
}

/// At least 1, because with no work at all the ordinary search plays at random.
pub(crate) fn work_left(work: u32, spent: u16) -> u32 {
    work.saturating_sub(spent.into()).max(1)
}

/// What a player is asked.
pub(crate) struct Question<S: Strategy + ?Sized> {
    pub(crate) position: S::Position,
    pub(crate) style: Style,
    pub(crate) seed: u16,
    pub(crate) effort: S::Effort,
}

impl<S: Strategy> Question<S> {
    pub(crate) fn new(
        position: &S::Position,
        strength: Strength,
        seed: u16,
        effort: S::Effort,
    ) -> Self {
        Self {
            position: *position,
            style: Style::pick(strength, S::LAPSES, position, seed),
            seed,
            effort,
        }
    }
}

/// Unlike `Option`, this is all zeros when empty, so a static player takes no flash.
#[repr(u8)]
enum Asked<S: Strategy> {
    Nothing,
    This(Question<S>),
}

/// The stages share their memory, of which an Uno has little.
#[repr(u8)]
enum Stage<S: Strategy, const WIDTH: usize, const PLIES: usize> {
    Idle,
    Finishing(Finisher<S::ProofTree, WIDTH, PLIES>),
    LookingUp(S::Book),
    Searching(S),
    Decided,
}

/// Takes a question through the stages. `WIDTH` and `PLIES` are the finisher's.
pub(crate) struct Strategist<S: Strategy, const WIDTH: usize, const PLIES: usize> {
    asked: Asked<S>,
    /// The ticks of the finisher and the book so far.
    spent: u16,
    /// What the finisher tries to force, and the move that it has proved.
    aim: Aim,
    sure: Option<u8>,
    /// What the ordinary search proposed. The last stage may replace its move.
    decision: Decision,
    stage: Stage<S, WIDTH, PLIES>,
}

impl<S: Strategy, const WIDTH: usize, const PLIES: usize> Strategist<S, WIDTH, PLIES> {
    /// The ticks kept back for checking what the ordinary search proposes.
    const CHECK_BUDGET: u16 = S::ProofTree::BUDGET / 4;

    pub(crate) const fn new() -> Self {
        Self {
            asked: Asked::Nothing,
            spent: 0,
            aim: Aim::Win,
            sure: None,
            decision: Decision::unsearched(Move::from_index(0)),
            stage: Stage::Idle,
        }
    }

    pub(crate) fn start(&mut self, question: Question<S>) {
        let is_covered = question.style == Style::Best && S::covers(&question.position);
        let is_late = S::is_late(&question.position);
        (self.asked, self.spent, self.sure) = (Asked::This(question), 0, None);
        (self.aim, self.decision) = (Aim::Win, Decision::unsearched(Move::from_index(0)));
        match (is_covered, is_late) {
            (true, true) => self.begin_finishing(None, S::ProofTree::BUDGET),
            (true, false) => self.stage = Stage::LookingUp(S::Book::START),
            (false, _) => self.begin_searching(),
        }
    }

    pub(crate) fn step(
        &mut self,
        nodes: u16,
        table: &mut impl TranspositionTable,
    ) -> Option<Decision> {
        let mut left = nodes;
        while left > 0
            && let Asked::This(question) = &self.asked
        {
            let ticks = match &mut self.stage {
                Stage::Finishing(finisher) => {
                    let (verdict, ticks) = finisher.visit();
                    if let Some(verdict) = verdict {
                        self.on_verdict(verdict);
                    }
                    ticks
                }
                Stage::LookingUp(book) => {
                    match book.step(&question.position) {
                        Some(Some(mv)) => {
                            (self.decision.mv, self.decision.score) = (mv, book.score());
                            self.stage = Stage::Decided;
                        }
                        Some(None) if Self::tries_for_a_draw(&question.position) => {
                            self.aim = Aim::Draw;
                            self.begin_finishing(None, S::ProofTree::BUDGET);
                        }
                        Some(None) => self.begin_searching(),
                        None => {}
                    }
                    TICKS_PER_STEP
                }
                Stage::Searching(search) => {
                    let proposal = search.step(left, table)?;
                    let unused_work = search.unused_work();
                    self.on_proposal(proposal, unused_work);
                    break;
                }
                Stage::Idle | Stage::Decided => break,
            };
            self.spent += u16::from(ticks);
            left = left.saturating_sub(ticks.div_ceil(TICKS_PER_STEP).into());
        }
        matches!(self.stage, Stage::Decided).then(|| Decision {
            nodes: self.nodes(),
            ..self.decision
        })
    }

    pub(crate) fn nodes(&self) -> u32 {
        let searched = match &self.stage {
            Stage::Searching(search) => search.nodes(),
            _ => self.decision.nodes,
        };
        searched + u32::from(self.spent / S::TICKS_PER_NODE)
    }

    fn tries_for_a_draw(position: &S::Position) -> bool {
        S::plays_for_a_draw(position) && S::is_late(position)
    }

    #[inline(never)]
    fn begin_finishing(&mut self, only: Option<u8>, budget: u16) {
        self.stage = Stage::Finishing(Finisher::BLANK);
        if let (Stage::Finishing(finisher), Asked::This(question)) = (&mut self.stage, &self.asked)
        {
            finisher.start(&question.position, self.aim, only, budget);
        }
    }

    #[inline(never)]
    #[cfg_attr(target_arch = "avr", optimize(size))]
    fn begin_searching(&mut self) {
        let kept_back = self.sure.map_or(0, |_| Self::CHECK_BUDGET);
        self.stage = Stage::Searching(S::BLANK);
        if let (Stage::Searching(search), Asked::This(question)) = (&mut self.stage, &self.asked) {
            search.start(question, (self.spent + kept_back) / S::TICKS_PER_WORK);
        }
    }

    fn on_verdict(&mut self, verdict: Verdict) {
        match (verdict, self.sure) {
            (Verdict::Wins(mv), None) => {
                self.sure = Some(mv);
                self.begin_searching();
            }
            (Verdict::FoundNone, None) if self.aim == Aim::Draw => self.begin_searching(),
            (Verdict::FoundNone, None) => self.stage = Stage::LookingUp(S::Book::START),
            // It was checking the ordinary search's proposal.
            (Verdict::Wins(mv), Some(_)) | (Verdict::FoundNone, Some(mv)) => {
                self.decide_on_proved(Move::from_index(mv));
            }
        }
    }

    fn on_proposal(&mut self, proposal: Decision, unused_work: u32) {
        self.decision = proposal;
        match self.sure {
            None => self.stage = Stage::Decided,
            Some(mv) if mv == proposal.mv.index() => self.decide_on_proved(proposal.mv),
            Some(_) => {
                // Never more than the usual budget, or the next search might not finish.
                let most_work = (S::ProofTree::BUDGET - Self::CHECK_BUDGET) / S::TICKS_PER_WORK;
                let extra = unused_work.min(most_work.into()) as u16 * S::TICKS_PER_WORK;
                self.begin_finishing(Some(proposal.mv.index()), Self::CHECK_BUDGET + extra);
            }
        }
    }

    /// Plays a move that the finisher has proved. The ordinary search's score is kept only if
    /// that search chose the same move and saw as much.
    #[inline(never)]
    fn decide_on_proved(&mut self, mv: Move) {
        let least = if self.aim == Aim::Win { WIN } else { 0 };
        let decision = &mut self.decision;
        if decision.mv != mv || !decision.exact && decision.score < least {
            (decision.mv, decision.score, decision.exact) = (mv, least, false);
        }
        self.stage = Stage::Decided;
    }
}

/// The finisher and the book, each by itself, for making and proving the books.
#[cfg(not(target_pointer_width = "16"))]
impl<S: Strategy, const WIDTH: usize, const PLIES: usize> Strategist<S, WIDTH, PLIES> {
    pub(crate) fn covers(position: &S::Position) -> bool {
        S::covers(position)
    }

    pub(crate) fn finishing_move(position: &S::Position, aim: Aim) -> Option<Move> {
        let is_asked = match aim {
            Aim::Win => S::is_late(position),
            Aim::Draw => Self::tries_for_a_draw(position),
        };
        let mut finisher = Finisher::<S::ProofTree, WIDTH, PLIES>::BLANK;
        finisher.start(position, aim, None, S::ProofTree::BUDGET);
        let mut verdicts = core::iter::repeat_with(|| finisher.visit().0).flatten();
        match is_asked.then(|| verdicts.next())?? {
            Verdict::Wins(mv) => Some(Move::from_index(mv)),
            Verdict::FoundNone => None,
        }
    }

    pub(crate) fn book_move(position: &S::Position) -> Option<Move> {
        let mut book = S::Book::START;
        core::iter::repeat_with(|| book.step(position))
            .flatten()
            .next()?
    }
}
