//! The finisher's proofs end in what it sees at a glance. Here the rules alone judge that.

use boardbox_rules::{Connect4, Game, Move, Outcome, Position, Side};

use super::rack::Rack;
use crate::{
    random::Random,
    strategy::{Aim, Outlook, ProofTree},
};

fn after(mut position: Connect4, mv: Move) -> Connect4 {
    position.play(mv).unwrap();
    position
}

/// The position after a move that gets the aim at a glance.
fn glance<T: ProofTree<Position = Connect4>>(position: &Connect4, aim: Aim) -> Option<Connect4> {
    let mut tree = T::BLANK;
    tree.set_up(position);
    tree.aim_at(aim);
    let mut moves = tree.moves();
    let mut columns = core::iter::from_fn(|| T::take_first(&mut moves));
    let column = columns.find(|&column| matches!(tree.glance(column).0, Outlook::Won))?;
    Some(after(*position, Move::from_index(column)))
}

/// Both sides put off losing, so that games get as far as the follow-up rule.
pub(super) fn random_move(position: &Connect4, random: &mut Random) -> Move {
    let mut rack = Rack::EMPTY;
    rack.set_up(position);
    let safe = rack.options().safe();
    let is_safe = |mv: &Move| safe == 0 || safe >> mv.index() & 1 != 0;
    let moves = || position.legal_moves().filter(is_safe);
    let mv = moves().nth(random.below(moves().count() as u8).into());
    mv.unwrap()
}

/// Plays random games, in which the attacker takes what it sees at a glance. It must see it again after
/// every reply, and the game must end as `is_met` says. Returns how many took it over four moves.
pub(super) fn long_games_from_a_glance<T: ProofTree<Position = Connect4>>(
    attacker: Side,
    aim: Aim,
    is_met: impl Fn(Outcome) -> bool,
) -> u32 {
    let mut long_games = 0;
    for seed in 0..=u16::MAX {
        let (mut position, mut random) = (Connect4::start(Game::Connect4), Random(seed));
        let mut sure_moves = 0;
        while position.outcome().is_none() {
            if position.side_to_move() == attacker
                && let Some(next) = glance::<T>(&position, aim)
            {
                for reply in next.legal_moves() {
                    assert!(glance::<T>(&after(next, reply), aim).is_some(), "{next:?}");
                }
                (position, sure_moves) = (next, sure_moves + 1);
            } else {
                position = after(position, random_move(&position, &mut random));
            }
        }
        assert!(sure_moves == 0 || position.outcome().is_some_and(&is_met));
        long_games += u32::from(sure_moves > 4);
    }
    long_games
}
