//! Proofs by goals, in the format of `docs/certificates.md`. The searches keep only a lossy table, so
//! a second pass walks the proof, asks them for the hero's moves, and writes down every step.

mod cases;
mod fours;
mod scribe;
mod shards;
mod threats;

use self::scribe::Scribe;
use super::busy::Busy;
use super::cells::Cells;
use super::compact::{Compact, Numbering};
use super::wide::{Haven, Witness};
use super::windows::Windows;
use crate::base::{Shard, Side, Square};
use crate::solve::{Book, Brief, Effort, Exhausted, Inquiry, Uncertified};

pub fn write(k: u8, inquiry: &mut Inquiry, brief: &mut Brief) -> Result<(), Uncertified> {
    let mut text = String::new();
    for &hero in brief.heroes {
        let steps = prove(k, hero, inquiry, brief)?;
        text += &format!("proof {hero} goals\n{steps}");
    }
    Ok(brief.book.write(&text, brief.out)?)
}

fn prove(k: u8, hero: Side, inquiry: &mut Inquiry, brief: &Brief) -> Result<String, Uncertified> {
    if brief.within.is_none()
        && let Some(steps) = without_search(k, hero, inquiry)
    {
        return Ok(steps);
    }
    let sides = Windows::of(inquiry.game.setup(), k);
    let by_prover = match Numbering::new(&sides) {
        Some(numbering) if numbering.len() <= u64::CAPACITY => {
            by_prover(&Compact::<u64>::new(numbering, &sides), hero, inquiry, brief)
        }
        Some(numbering) => {
            by_prover(&Compact::<u128>::new(numbering, &sides), hero, inquiry, brief)
        }
        None => None,
    };
    by_prover.unwrap_or_else(|| {
        inquiry.effort.check()?;
        threats::prove(&sides, hero, inquiry, brief)
    })
}

/// `None` for a win that the tuned search is the better guide to.
fn by_prover<C: Cells>(
    position: &Compact<C>,
    hero: Side,
    inquiry: &mut Inquiry,
    &Brief { within, book, .. }: &Brief,
) -> Option<Result<String, Uncertified>> {
    if within.is_some() && !position.is_promising {
        return None;
    }
    let (size, is_mover) = (inquiry.game.setup().size(), hero == inquiry.game.side_to_move());
    let (proofs, busy) = (inquiry.proofs, &Busy::among(inquiry.effort.threads()));
    let steps = inquiry.effort.race(|effort| {
        let mut scribe = Scribe { position, size, proofs, book, busy, effort, ply: 0 };
        match scribe.prove(is_mover, within) {
            Err(Uncertified::Exhausted) => Err(Exhausted),
            outcome => Ok(outcome),
        }
    });
    Some(steps.unwrap_or(Err(Uncertified::Exhausted)))
}

/// A pairing or the potential, after one move if the hero has the turn.
fn without_search(k: u8, hero: Side, inquiry: &mut Inquiry) -> Option<String> {
    let (mut setup, effort) = (inquiry.game.setup().clone(), &mut inquiry.effort);
    let mut opening = String::new();
    if setup.side_to_move == hero {
        let [_, foe] = Windows::of(&setup, k);
        if let Haven::On(squares) = Haven::against(&foe, true, effort) {
            let square = squares.squares().next()?;
            setup.set(square, Some(hero.into()));
            opening = format!("move {square}\n");
        }
        setup.side_to_move = !hero;
    }
    let [foe, _] = Windows::of(&setup, k);
    Some(match Witness::against(&foe, effort)? {
        Witness::Potential => opening + "potential\n",
        Witness::Pairs(pairs) => opening + &step("pairing", pairs.into_iter().flatten()),
    })
}

pub fn work_on(k: u8, inquiry: &mut Inquiry, shard: Shard, book: &Book) -> Result<(), Uncertified> {
    let sides = Windows::of(inquiry.game.setup(), k);
    let (size, proofs) = (sides[0].size, inquiry.proofs);
    let Some(numbering) = Numbering::new(&sides) else { return Ok(()) };
    let effort: &mut Effort = &mut inquiry.effort;
    if numbering.len() <= u64::CAPACITY {
        shards::work_on(&Compact::<u64>::new(numbering, &sides), size, shard, proofs, book, effort)
    } else {
        shards::work_on(&Compact::<u128>::new(numbering, &sides), size, shard, proofs, book, effort)
    }
}

/// A line of the certificate.
fn step(word: &str, squares: impl IntoIterator<Item = Square>) -> String {
    let mut line = word.to_owned();
    for square in squares {
        line.push(' ');
        line += &square.to_string();
    }
    line + "\n"
}
