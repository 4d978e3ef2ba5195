//! Splits the proof of a draw into jobs that every machine lists alike.
//!
//! A job is the position after the foe's second move. The hero's moves before it are guesses: the
//! first that the prover would try. What a wrong guess leaves open falls to the run that ends it.

use super::scribe::Scribe;
use crate::base::{Shard, Size};
use crate::games::mnk::solver::busy::Busy;
use crate::games::mnk::solver::cells::{Cell, Cells};
use crate::games::mnk::solver::choices::Choices;
use crate::games::mnk::solver::compact::Compact;
use crate::games::mnk::solver::duel::{Duel, Mirror};
use crate::solve::{Book, Effort, Exhausted, ProofTable, Uncertified};

/// The ply of the positions whose moves are the jobs.
const SPLIT_PLY: usize = 2;

pub fn work_on<C: Cells>(
    position: &Compact<C>,
    size: Size,
    shard: Shard,
    proofs: &ProofTable,
    book: &Book,
    effort: &mut Effort,
) -> Result<(), Uncertified> {
    let (root, mirrors) = (&position.duel, &position.mirrors[..]);
    let second = (!root.is_level()).then(|| after_guess(&root.with_roles_swapped())).flatten();
    let (busy, mut owners) = (&Busy::among(effort.threads()), (1..=shard.count).cycle());
    for top in simplified(root.clone()).into_iter().chain(second) {
        let attacked =
            distinct_attacks(&top, mirrors).into_iter().map(|cell| after_attack(&top, cell));
        for group in attacked.filter_map(|duel| after_guess(&duel)) {
            let mut jobs = distinct_attacks(&group, mirrors);
            jobs.retain(|_| owners.next() == Some(shard.index));
            let weights = group.attackers_weights();
            let outcome = effort.race(|effort| {
                let mut scribe =
                    Scribe { position, size, proofs, book, busy, effort, ply: SPLIT_PLY };
                let (mut open, marks) =
                    (C::union(jobs.iter().map(|&cell| C::only(cell))), busy.at(&group, 0));
                while let Some((cell, _mark)) = marks.next(&weights, open) {
                    match scribe.after_reply(&group, cell, None) {
                        Ok(steps) => open &= steps.zone,
                        Err(Uncertified::Exhausted) => return Err(Exhausted),
                        // The foe wins, so the guess was wrong.
                        Err(Uncertified::Inexpressible) => break,
                        Err(other) => return Ok(Err(other)),
                    }
                }
                Ok(Ok(()))
            });
            outcome??;
        }
    }
    Ok(())
}

fn is_quiet<C: Cells>(duel: &Duel<C>) -> bool {
    (duel.attack.cells_of_size(1) | duel.defence.cells_of_size(1)).is_empty()
}

/// As the prover would search it with the foe to move, unless it needs no search.
fn simplified<C: Cells>(mut duel: Duel<C>) -> Option<Duel<C>> {
    is_quiet(&duel).then(|| duel.remove_twins(drop))?;
    duel.shield(drop).is_none().then_some(duel)
}

fn after_attack<C: Cells>(duel: &Duel<C>, cell: Cell) -> Duel<C> {
    let mut next = Duel::default();
    next.attack_from(duel, cell);
    next
}

fn after_guess<C: Cells>(duel: &Duel<C>) -> Option<Duel<C>> {
    let cell = duel.defenders_weights().heaviest(duel.cells()).filter(|_| is_quiet(duel))?;
    let mut next = Duel::default();
    next.defend_from(duel, cell);
    simplified(next)
}

/// Heaviest first, and without those that mirror an earlier one or are no better.
fn distinct_attacks<C: Cells>(duel: &Duel<C>, mirrors: &[Mirror]) -> Vec<Cell> {
    let (mut choices, weights) = (Choices::new(duel, mirrors), duel.attackers_weights());
    let next = || weights.heaviest(choices.untried).inspect(|&cell| choices.abandon(cell));
    std::iter::from_fn(next).collect()
}
