//! O's answers after the opening in column 4, where nothing can be proved.
//!
//! While X plays well, O makes the move that X is most likely to answer badly. After a mistake,
//! O keeps the draw or the win. The likeliest positions are answered first, until the book is full.

use std::collections::BinaryHeap;

use anyhow::{Context, Result};
use boardbox_players::proving::Aim;
use boardbox_rules::{Game, Move, Position};

use super::{
    answers::{Answer, Answers},
    graph::Graph,
};
use crate::{
    games::{discs, is_quiet},
    symmetries::Symmetries,
};

const MIDDLE: Move = Move::from_index(3);
/// How much a person who guesses likes each column.
const LIKING: [f32; 7] = [1.0, 2.0, 3.0, 4.0, 3.0, 2.0, 1.0];
/// How often the person knows a move that keeps the result, and need not guess.
const SKILL: f32 = 0.5;
/// Over how many of X's moves the chances of a mistake are counted.
const MOVES_AHEAD: u8 = 2;
/// After this many discs, each further move ahead would take the solver too long.
const LAST_LOOKED_UP: u8 = 9;

/// Adds answers until there are `most` in all.
pub(super) fn add(answers: &mut Answers, graph: &mut Graph, most: usize) -> Result<()> {
    let mut waiting = vec![Symmetries::start(Game::Connect4).after(MIDDLE)];
    // The bits of positive numbers sort as the numbers do.
    let mut likeliest = BinaryHeap::from([(1f32.to_bits(), 0, -1)]);
    while answers.len() < most
        && let Some((chance, index, at_least)) = likeliest.pop()
    {
        let position = waiting[index].clone();
        if answers.get(&position).is_some() || graph.is_finished(&position, Aim::Win) {
            continue;
        }
        let answer = answer(graph, &position, at_least)?;
        for reply in replies(graph, &position.after(answer.mv), -answer.result)? {
            let chance = f32::from_bits(chance) * reply.chance;
            likeliest.push((chance.to_bits(), waiting.len(), answer.result));
            waiting.push(reply.position);
        }
        answers.insert(position, answer);
        if answers.len().is_multiple_of(2_000) {
            eprintln!("  {} of {most} entries", answers.len());
        }
    }
    Ok(())
}

fn answer(graph: &mut Graph, position: &Symmetries, at_least: i8) -> Result<Answer> {
    let result = match at_least {
        1 => 1,
        _ => graph.oracle.result_for_mover(position)?,
    };
    if result < 0 {
        let is_early = discs(position.first()) < LAST_LOOKED_UP;
        let (_, mv) = hardest_to_answer(graph, position, if is_early { MOVES_AHEAD } else { 1 })?;
        return Ok(Answer { mv, result });
    }
    for (_, mv) in graph.easiest_first(position)? {
        if graph.oracle.result(position, mv)? == result {
            let mv = graph.quicker_win(position, mv).unwrap_or(mv);
            return Ok(Answer { mv, result });
        }
    }
    None.context("the solver finds no move that keeps a position's result")
}

/// In a lost position: the least chance that X's next guesses all keep the win, and the move for it.
fn hardest_to_answer(graph: &mut Graph, position: &Symmetries, moves: u8) -> Result<(f32, Move)> {
    let mut hardest = None;
    for mv in plausible_moves(position) {
        let (after, mut chance) = (position.after(mv), 0.0);
        if !is_quiet(position.first(), mv) {
            return Ok((1.0, mv));
        }
        for (reply, share) in guesses(&after) {
            let next = after.after(reply);
            if graph.oracle.result(&after, reply)? > 0 {
                let looks_on = moves > 1 && next.first().outcome().is_none();
                chance += match looks_on {
                    true => share * hardest_to_answer(graph, &next, moves - 1)?.0,
                    false => share,
                };
            }
        }
        if hardest.is_none_or(|(least, _)| chance < least) {
            hardest = Some((chance, mv));
        }
    }
    hardest.context("a position that goes on has no move")
}

struct Reply {
    position: Symmetries,
    chance: f32,
}

/// What the person may play, with `result` to be had.
fn replies(graph: &mut Graph, position: &Symmetries, result: i8) -> Result<Vec<Reply>> {
    if position.first().outcome().is_some() {
        return Ok(Vec::new());
    }
    let mut judged = Vec::new();
    for (mv, share) in guesses(position) {
        let keeps = result < 0 || graph.oracle.result(position, mv)? == result;
        judged.push((position.after(mv), share, if keeps { share } else { 0.0 }));
    }
    let all_good: f32 = judged.iter().map(|it| it.2).sum();
    let reply = |(position, share, good): (Symmetries, f32, f32)| Reply {
        position,
        chance: (1.0 - SKILL) * share + SKILL * good / all_good.max(f32::MIN_POSITIVE),
    };
    judged.retain(|it| it.0.first().outcome().is_none());
    Ok(judged.into_iter().map(reply).collect())
}

/// Each plausible move, with the chance that a guess falls on it.
fn guesses(position: &Symmetries) -> Vec<(Move, f32)> {
    let moves = plausible_moves(position);
    let liking = |mv: &Move| LIKING[usize::from(mv.index())];
    let total: f32 = moves.iter().map(liking).sum();
    moves.iter().map(|mv| (*mv, liking(mv) / total)).collect()
}

/// Those that do not lose at once. Failing that, any move.
fn plausible_moves(position: &Symmetries) -> Vec<Move> {
    let position = position.first();
    let mut moves: Vec<_> = position.legal_moves().collect();
    if moves.iter().any(|&mv| is_quiet(position, mv)) {
        moves.retain(|&mv| is_quiet(position, mv));
    }
    moves
}
