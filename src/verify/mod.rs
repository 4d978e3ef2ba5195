//! Checks certificates, in the format of `docs/certificates.md`, which says why each step is sound.
//!
//! It uses the plain rules and nothing of the solver, and it searches for nothing. It reads the
//! file once, and keeps only what a later line may refer to.

mod by_goals;
mod by_moves;
mod duel;
mod reader;
#[cfg(test)]
mod tests;

use std::io::Read;

use anyhow::{Context, Result, bail, ensure};

use self::by_goals::Lemmas;
use self::reader::Reader;
use crate::base::{Outcome, Side};
use crate::rules::position_file::parse_position;
use crate::rules::{Game, GameKind};

const FORMAT: u32 = 1;

/// What a certificate proves.
#[derive(Debug)]
pub struct Claim {
    pub game: Game,
    pub outcome: Outcome,
    /// The most plies that a win takes.
    pub plies: Option<u32>,
}

/// Why a certificate is refused, and where.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct Flaw {
    pub line: usize,
    pub cause: String,
}

/// The plies that the hero has left to win in, or `None` if it need only not lose.
type Within = Option<u32>;

/// What is left after `plies` more have been played.
fn spend(within: Within, plies: usize) -> Result<Within> {
    let left = within.map(|left| left.checked_sub(plies.try_into().ok()?));
    left.map(|left| left.context("the win takes more plies than were claimed")).transpose()
}

/// Keeps no more than about `memory` bytes.
pub fn verify(input: &mut dyn Read, memory: usize) -> Result<Claim, Flaw> {
    let mut reader = Reader::new(input, memory);
    check(&mut reader).map_err(|cause| Flaw { line: reader.line(), cause: format!("{cause:#}") })
}

fn check(reader: &mut Reader) -> Result<Claim> {
    let claim = read_claim(reader)?;
    if let Some(ending) = claim.game.ending() {
        ensure!(ending.outcome == claim.outcome, "the game has ended otherwise: {}", ending.reason);
    } else {
        let mut owed = match claim.outcome {
            Outcome::Win(side) => vec![side],
            Outcome::Draw => Side::BOTH.to_vec(),
        };
        let mut lemmas = Lemmas::default();
        while !owed.is_empty() {
            let step = reader.step()?;
            let ["proof", side, method] = step.words()[..] else {
                bail!("expected the proof for {}", owed[0]);
            };
            let place = owed.iter().position(|hero| hero.to_string() == side);
            let hero = owed.remove(place.context("the claim needs no such proof")?);
            match method {
                "moves" => by_moves::check(reader, &claim.game, hero, claim.plies)?,
                "goals" => by_goals::check(reader, &claim.game, hero, claim.plies, &mut lemmas)?,
                _ => bail!("a proof is by moves or by goals"),
            }
        }
    }
    ensure!(reader.step()?.words() == ["qed"], "the proof is complete, so expected 'qed'");
    ensure!(reader.next()?.is_none(), "there is more after 'qed'");
    Ok(claim)
}

fn read_claim(reader: &mut Reader) -> Result<Claim> {
    let first = reader.step()?;
    let ["plyline", "proof", format] = first.words()[..] else {
        bail!("this is no certificate: one begins with 'plyline proof {FORMAT}'");
    };
    ensure!(
        reader::number::<u32>(format)? == FORMAT,
        "this release reads format {FORMAT}, not {format}"
    );
    let kind: GameKind = reader.field("game")?.parse()?;
    let game = parse_position(&reader.field("position")?, &kind.new_game())?;
    let (value, mover) = (reader.field("value")?, game.side_to_move());
    let (outcome, plies) = match value.split_once(' ') {
        Some(("win", plies)) => (Outcome::Win(mover), Some(reader::number(plies)?)),
        Some(("loss", plies)) => (Outcome::Win(!mover), Some(reader::number(plies)?)),
        None if value == "draw" => (Outcome::Draw, None),
        _ => bail!("a value is 'win PLIES', 'loss PLIES' or 'draw'"),
    };
    Ok(Claim { game, outcome, plies })
}
