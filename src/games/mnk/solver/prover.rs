//! A depth-first search for whether the attacker can force a win.
//!
//! Every proof comes with a relevance zone: it still holds if the side that it goes against is
//! given all the empty cells outside the zone. One refutation then disposes of many moves.

use super::busy::Busy;
use super::cells::{Cell, Cells};
use super::choices::Choices;
use super::duel::{Duel, Mirror, Shield};
use super::entry::ProofEntry;
use super::weights::Weights;
use crate::solve::{Effort, Exhausted, ProofTable};

/// As a limit on plies, asks for a win of any length. Games here have at most 128.
pub const UNLIMITED: u8 = u8::MAX;

/// How many defences get a glance before the first is searched.
const GLANCES: usize = 10;
/// Deeper positions are too seldom symmetric to be worth the test.
pub const SYMMETRIC_PLIES: usize = 4;
const DEFENDER_TO_MOVE: u64 = 0x9e37_79b9_7f4a_7c15;

/// `cell` is the best move, if the side to move is the one that the proof favours, or else the
/// one that holds out longest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Proof<C> {
    /// The attacker wins within `plies`.
    Win { plies: u8, cell: Cell, zone: C },
    /// The attacker never wins. There is no `cell` if any move will do.
    Safe { cell: Option<Cell>, zone: C },
    /// Neither was proven within the limit.
    Open,
}

type Answer<C> = Result<Proof<C>, Exhausted>;

fn safe<C>(zone: C) -> Proof<C> {
    Proof::Safe { cell: None, zone }
}

pub struct Prover<'a, 'e, C> {
    table: &'a ProofTable,
    effort: &'a mut Effort<'e>,
    mirrors: &'a [Mirror],
    busy: &'a Busy,
    /// Positions whose memory can be used again.
    spare: Vec<Duel<C>>,
    ply: usize,
    /// While set, a position that needs a search counts as open.
    is_glancing: bool,
}

impl<'a, 'e, C: Cells> Prover<'a, 'e, C> {
    pub fn new(
        table: &'a ProofTable,
        effort: &'a mut Effort<'e>,
        mirrors: &'a [Mirror],
        busy: &'a Busy,
    ) -> Self {
        Prover { table, effort, mirrors, busy, spare: Vec::new(), ply: 0, is_glancing: false }
    }

    /// The attacker is to move, and must win within `limit` plies. `duel` may be simplified.
    pub fn attack(&mut self, duel: &mut Duel<C>, limit: u8) -> Answer<C> {
        let wins = duel.attack.cells_of_size(1);
        if !wins.is_empty() {
            return Ok(Proof::Win {
                plies: 1,
                cell: wins.first(),
                zone: duel.defence.pad(wins, 1),
            });
        }
        let threats = duel.defence.cells_of_size(1);
        if threats.has_several() {
            return Ok(safe(duel.attack.pad(threats, 2)));
        }
        if limit < 3 {
            return Ok(Proof::Open);
        }
        if !threats.is_empty() {
            return Ok(match self.after_attack(duel, threats.first(), limit)? {
                Proof::Safe { zone, .. } => safe(duel.attack.pad(zone | threats, 2)),
                other => other,
            });
        }
        if let Some(fork) = duel.attack.forks() {
            let zone = duel.defence.pad_unless_blocked(fork.star, 2, C::only(fork.cell));
            return Ok(Proof::Win { plies: 3, cell: fork.cell, zone });
        }
        match limit {
            ..5 => Ok(Proof::Open),
            UNLIMITED => self.attack_at_leisure(duel),
            _ => self.remembering(duel, 0, limit, Self::try_attacks),
        }
    }

    /// With no threats about and no limit, the defender may have a strategy that needs no search.
    fn attack_at_leisure(&mut self, duel: &mut Duel<C>) -> Answer<C> {
        let twins = duel.remove_twins(drop);
        if let Some(Shield::Pairing(cells) | Shield::Potential(cells)) = duel.shield(drop) {
            return Ok(safe(cells | twins));
        }
        Ok(match self.remembering(duel, 0, UNLIMITED, Self::try_passive_defence)? {
            Proof::Safe { zone, .. } => safe(zone | twins),
            other => other,
        })
    }

    /// A defence that ignores the defender's own goals has a smaller zone, and serves many more
    /// positions. If there is none, that proves nothing.
    fn try_passive_defence(&mut self, duel: &Duel<C>, limit: u8) -> Answer<C> {
        if duel.invites_passive_defence() {
            let mut passive = self.spare.pop().unwrap_or_default();
            passive.attack.copy_from(&duel.attack);
            passive.defence.clear();
            let proof = self.attack(&mut passive, limit)?;
            self.spare.push(passive);
            if let Proof::Safe { .. } = proof {
                return Ok(proof);
            }
        }
        self.try_attacks(duel, limit)
    }

    fn try_attacks(&mut self, duel: &Duel<C>, limit: u8) -> Answer<C> {
        let mut choices = self.choices(duel);
        if let Some(forks) = duel.defence.forks() {
            choices.untried &= forks.parries | duel.attack.cells_of_size(2);
            choices.zone = duel.attack.pad(forks.cells, 3);
        }
        // A win in five begins with a threat, or with a move that prepares a fork.
        let mut is_open = limit <= 6;
        if is_open {
            choices.untried &= duel.attack.cells_of_size(2) | duel.attack.cells_of_size(3);
        }
        let (weights, busy) = (duel.attackers_weights(), self.busy.at(duel, self.ply));
        while let Some((cell, _mark)) = busy.next(&weights, choices.untried) {
            match self.after_attack(duel, cell, limit)? {
                win @ Proof::Win { .. } => return Ok(win),
                Proof::Safe { zone, .. } => choices.refute(cell, zone),
                Proof::Open => {
                    is_open = true;
                    choices.abandon(cell);
                }
            }
        }
        Ok(if is_open { Proof::Open } else { safe(choices.zone) })
    }

    /// The defender is to move, and has no move that wins at once.
    pub fn defend(&mut self, duel: &Duel<C>, limit: u8) -> Answer<C> {
        let threats = duel.attack.cells_of_size(1);
        if threats.has_several() {
            let zone = duel.defence.pad(threats, 2);
            return Ok(Proof::Win { plies: 2, cell: threats.first(), zone });
        }
        if !threats.is_empty() {
            let mut proof = self.after_defence(duel, threats.first(), limit)?;
            if let Proof::Win { zone, .. } = &mut proof {
                *zone = duel.defence.pad(*zone | threats, 2);
            }
            return Ok(proof);
        }
        if duel.attack.all().is_empty() {
            return Ok(safe(C::NONE));
        }
        if limit < 4 {
            return Ok(Proof::Open);
        }
        if let Some(fork) = duel.defence.forks() {
            return self.after_defence(duel, fork.cell, limit);
        }
        self.remembering(duel, DEFENDER_TO_MOVE, limit, Self::try_defences)
    }

    fn try_defences(&mut self, duel: &Duel<C>, limit: u8) -> Answer<C> {
        let mut choices = self.choices(duel);
        let (mut longest, mut stubbornest) = (0, 0);
        if let Some(forks) = duel.attack.forks() {
            choices.untried &= forks.parries | duel.defence.cells_of_size(2);
            choices.zone = duel.defence.pad(forks.cells, 3);
            (longest, stubbornest) = (4, forks.cell);
        }
        let weights = duel.defenders_weights();
        if limit == UNLIMITED
            && let Some(proof) = self.glance(duel, choices.untried, &weights)?
        {
            return Ok(proof);
        }
        while let Some(cell) = weights.heaviest(choices.untried) {
            let proof = self.after_defence(duel, cell, limit)?;
            let Proof::Win { plies, zone, .. } = proof else { return Ok(proof) };
            if plies > longest {
                (longest, stubbornest) = (plies, cell);
            }
            choices.refute(cell, zone);
        }
        Ok(Proof::Win { plies: longest, cell: stubbornest, zone: choices.zone })
    }

    /// One of the best few defences, if it is safe by a pairing or by the table.
    fn glance(
        &mut self,
        duel: &Duel<C>,
        mut cells: C,
        weights: &Weights,
    ) -> Result<Option<Proof<C>>, Exhausted> {
        for _ in 0..GLANCES {
            let Some(cell) = weights.heaviest(cells) else { break };
            cells &= !C::only(cell);
            self.is_glancing = true;
            let proof = self.after_defence(duel, cell, UNLIMITED);
            self.is_glancing = false;
            if let proof @ Proof::Safe { .. } = proof? {
                return Ok(Some(proof));
            }
        }
        Ok(None)
    }

    /// The attacker's moves that are not known to fail, by what the table holds already.
    pub fn survey(&mut self, duel: &Duel<C>) -> Result<C, Exhausted> {
        let mut duel = duel.clone();
        if !(duel.attack.cells_of_size(1) | duel.defence.cells_of_size(1)).is_empty() {
            return Ok(!C::NONE);
        }
        let twins = duel.remove_twins(drop);
        let mut choices = self.choices(&duel);
        let mut is_any_refuted = false;
        self.is_glancing = true;
        for cell in duel.cells().iter() {
            if let Proof::Safe { zone, .. } = self.after_attack(&duel, cell, UNLIMITED)? {
                choices.refute(cell, zone);
                is_any_refuted = true;
            }
        }
        self.is_glancing = false;
        Ok(if is_any_refuted { choices.untried | twins } else { !C::NONE })
    }

    fn after_attack(&mut self, duel: &Duel<C>, cell: Cell, limit: u8) -> Answer<C> {
        let proof = self.descend(|prover, next| {
            next.attack_from(duel, cell);
            prover.defend(next, one_less(limit))
        });
        Ok(match proof? {
            Proof::Win { plies, zone, .. } => {
                Proof::Win { plies: plies + 1, cell, zone: zone | C::only(cell) }
            }
            other => other,
        })
    }

    fn after_defence(&mut self, duel: &Duel<C>, cell: Cell, limit: u8) -> Answer<C> {
        let proof = self.descend(|prover, next| {
            next.defend_from(duel, cell);
            prover.attack(next, one_less(limit))
        });
        Ok(match proof? {
            Proof::Win { plies, zone, .. } => Proof::Win { plies: plies + 1, cell, zone },
            Proof::Safe { zone, .. } => {
                Proof::Safe { cell: Some(cell), zone: zone | C::only(cell) }
            }
            Proof::Open => Proof::Open,
        })
    }

    fn descend(&mut self, search: impl FnOnce(&mut Self, &mut Duel<C>) -> Answer<C>) -> Answer<C> {
        self.effort.spend()?;
        let mut next = self.spare.pop().unwrap_or_default();
        self.ply += 1;
        let proof = search(self, &mut next);
        self.ply -= 1;
        self.spare.push(next);
        proof
    }

    fn choices<'d>(&self, duel: &'d Duel<C>) -> Choices<'d, C>
    where
        'a: 'd,
    {
        Choices::new(duel, if self.ply <= SYMMETRIC_PLIES { self.mirrors } else { &[] })
    }

    /// Runs `search` unless the table knows the answer.
    fn remembering(
        &mut self,
        duel: &Duel<C>,
        turn: u64,
        limit: u8,
        search: impl FnOnce(&mut Self, &Duel<C>, u8) -> Answer<C>,
    ) -> Answer<C> {
        let key = duel.key() ^ turn;
        let entry: ProofEntry = self.table.probe(key).unwrap_or_default();
        if let Some(proof) = recall(entry, limit).or(self.is_glancing.then_some(Proof::Open)) {
            return Ok(proof);
        }
        let nodes_before = self.effort.nodes();
        let proof = search(self, duel, limit)?;
        self.table.store(key, updated(entry, proof, limit), self.effort.nodes() - nodes_before);
        Ok(proof)
    }
}

fn one_less(limit: u8) -> u8 {
    if limit == UNLIMITED { limit } else { limit - 1 }
}

const NO_CELL: u8 = u8::MAX;

fn recall<C: Cells>(entry: ProofEntry, limit: u8) -> Option<Proof<C>> {
    let ProofEntry { win_within, open_within, cell, zone } = entry;
    let zone = C::truncate(zone);
    if open_within == UNLIMITED {
        Some(Proof::Safe { cell: (cell != NO_CELL).then_some(cell.into()), zone })
    } else if (1..=limit).contains(&win_within) {
        Some(Proof::Win { plies: win_within, cell: cell.into(), zone })
    } else {
        (open_within >= limit).then_some(Proof::Open)
    }
}

fn updated<C: Cells>(entry: ProofEntry, proof: Proof<C>, limit: u8) -> ProofEntry {
    match proof {
        Proof::Win { plies, cell, zone } => {
            ProofEntry { win_within: plies, cell: cell as u8, zone: zone.into(), ..entry }
        }
        Proof::Safe { cell, zone } => {
            let cell = cell.map_or(NO_CELL, |cell| cell as u8);
            ProofEntry { win_within: 0, open_within: UNLIMITED, cell, zone: zone.into() }
        }
        Proof::Open => ProofEntry { open_within: limit, ..entry },
    }
}
