//! Walks a proof of the prover's, and writes it down. Here the hero is always the duel's defender,
//! and the foe its attacker, whether the hero is to win or only to hold.

use crate::base::Size;
use crate::games::mnk::solver::busy::Busy;
use crate::games::mnk::solver::cells::{Cell, Cells};
use crate::games::mnk::solver::compact::Compact;
use crate::games::mnk::solver::duel::{Duel, Mirror, Shield};
use crate::games::mnk::solver::prover::{Proof, Prover, SYMMETRIC_PLIES, UNLIMITED};
use crate::solve::{Book, Cited, Effort, ProofTable, Uncertified};

const FIRST_ALLOWANCE: u64 = 1 << 8;
/// Keeps the keys of wins apart from those of holds.
const TO_WIN: u64 = 0x2545_f491_4f6c_dd1d;

/// The plies that the hero has to win in, or `None` if it need only hold.
pub type Within = Option<u32>;

/// Steps of a proof. They still hold if the foe is given every cell outside the zone.
pub struct Steps<C> {
    pub text: String,
    pub zone: C,
    /// The length of a win. It means nothing in a proof of holding.
    pub plies: u32,
}

pub type Written<C> = Result<Steps<C>, Uncertified>;

impl<C: Cells> Steps<C> {
    pub fn citing(lemma: Cited) -> Steps<C> {
        Steps { text: lemma.line(0), zone: C::truncate(lemma.zone), plies: lemma.plies }
    }

    /// With `line` in front, which uses `cells` and takes `plies`.
    fn after(self, line: String, cells: C, plies: u32) -> Steps<C> {
        Steps { text: line + &self.text, zone: self.zone | cells, plies: self.plies + plies }
    }
}

pub struct Scribe<'a, 'e, C> {
    pub position: &'a Compact<C>,
    pub size: Size,
    pub proofs: &'a ProofTable,
    pub book: &'a Book,
    pub busy: &'a Busy,
    pub effort: &'a mut Effort<'e>,
    pub ply: usize,
}

impl<'a, 'e, C: Cells> Scribe<'a, 'e, C> {
    /// The whole proof for one side.
    pub fn prove(&mut self, is_mover: bool, within: Within) -> Result<String, Uncertified> {
        let duel = &self.position.duel;
        let steps = match is_mover {
            false => self.foes_turn(duel.clone(), within)?,
            // The strategy is stolen: after a pass, the other side's proof is this side's too.
            true if within.is_none() && duel.is_level() => {
                self.foes_turn(duel.clone(), None)?.after("pass\n".to_owned(), C::NONE, 1)
            }
            true => self.heros_turn(&duel.with_roles_swapped(), within)?,
        };
        Ok(steps.text)
    }

    pub fn heros_turn(&mut self, duel: &Duel<C>, within: Within) -> Written<C> {
        let (wins, threats) = (duel.defence.cells_of_size(1), duel.attack.cells_of_size(1));
        if !wins.is_empty() {
            let win = C::only(wins.first());
            let (text, zone) = (self.step("win", win.iter()), duel.attack.pad(win, 1));
            return Ok(Steps { text, zone, plies: 1 });
        }
        if within.is_none() && duel.attack.all().is_empty() {
            return Ok(Steps { text: "pairing\n".to_owned(), zone: C::NONE, plies: 0 });
        }
        let cell = match within {
            _ if !threats.is_empty() => threats.first(),
            Some(plies) => self.winning_cell(duel, plies)?,
            None => self.holding_cell(duel)?.ok_or(Uncertified::Inexpressible)?,
        };
        let mut next = Duel::default();
        next.defend_from(duel, cell);
        let rest = self.deeper(|scribe| scribe.foes_turn(next, one_less(within)?))?;
        Ok(rest.after(self.step("move", [cell]), C::only(cell), 1))
    }

    /// The proof after the foe has taken `cell`.
    pub fn after_reply(&mut self, duel: &Duel<C>, cell: Cell, within: Within) -> Written<C> {
        let mut next = Duel::default();
        next.attack_from(duel, cell);
        self.deeper(|scribe| scribe.heros_turn(&next, one_less(within)?))
    }

    fn foes_turn(&mut self, mut duel: Duel<C>, within: Within) -> Written<C> {
        if !duel.attack.cells_of_size(1).is_empty() {
            return Err(Uncertified::Inexpressible);
        }
        let mut threats = duel.defence.cells_of_size(1).iter();
        match (threats.next(), threats.next()) {
            (Some(a), Some(b)) => {
                let text = self.step("threat", [a]) + &self.step("threat", [b]) + "end\n";
                Ok(Steps { text, zone: duel.attack.pad(C::only(a) | C::only(b), 2), plies: 2 })
            }
            (Some(cell), None) => {
                let rest = self.after_reply(&duel, cell, within)?;
                let steps = rest.after(self.step("block", [cell]), C::only(cell), 1);
                Ok(Steps { zone: duel.attack.pad(steps.zone, 2), ..steps })
            }
            _ if within.is_some() => self.remembering(&duel, within),
            _ => {
                let mut twins = Vec::new();
                let twin_cells = duel.remove_twins(|pair| twins.extend(pair.iter()));
                let mut pairs = twins.clone();
                let steps = match duel.shield(|pair| pairs.extend(pair.iter())) {
                    Some(Shield::Pairing(cells)) => {
                        let text = self.step("pairing", pairs);
                        return Ok(Steps { text, zone: cells | twin_cells, plies: 0 });
                    }
                    Some(Shield::Potential(zone)) => {
                        Steps { text: "potential\n".to_owned(), zone, plies: 0 }
                    }
                    None => self.remembering(&duel, None)?,
                };
                Ok(if twins.is_empty() {
                    steps
                } else {
                    steps.after(self.step("pair", twins), twin_cells, 0)
                })
            }
        }
    }

    /// The foe is to move in a quiet position, which becomes a lemma.
    fn remembering(&mut self, duel: &Duel<C>, within: Within) -> Written<C> {
        let key = duel.key() ^ within.map_or(0, |_| TO_WIN);
        if let Some(lemma) = self.book.find(key, within.unwrap_or(0)) {
            return Ok(Steps::citing(lemma));
        }
        let steps = match within.is_none().then(|| self.passively(duel)).transpose()?.flatten() {
            Some(steps) => steps,
            None => self.cases(duel, within)?,
        };
        Ok(Steps::citing(self.lemma(key, steps, within)?))
    }

    fn passively(&mut self, duel: &Duel<C>) -> Result<Option<Steps<C>>, Uncertified> {
        if !duel.invites_passive_defence() {
            return Ok(None);
        }
        let passive = Duel { attack: duel.attack.clone(), defence: Default::default() };
        let Proof::Safe { .. } = self.prover().attack(&mut passive.clone(), UNLIMITED)? else {
            return Ok(None);
        };
        Ok(Some(self.foes_turn(passive, None)?.after("passive\n".to_owned(), C::NONE, 0)))
    }

    pub fn lemma(&self, key: u64, steps: Steps<C>, within: Within) -> Result<Cited, Uncertified> {
        let text = self.zone_step("zone", steps.zone) + &steps.text;
        self.book.add(key, within.map_or(0, |_| steps.plies), steps.zone.into(), text)
    }

    /// A move that holds, if there is one.
    pub fn holding_cell(&mut self, duel: &Duel<C>) -> Result<Option<Cell>, Uncertified> {
        let proof = self.prover().defend(duel, UNLIMITED)?;
        Ok(if let Proof::Safe { cell, .. } = proof { cell } else { None })
    }

    /// The table may hold the win as found with a limit or without one, so both take turns.
    fn winning_cell(&mut self, duel: &Duel<C>, within: u32) -> Result<Cell, Uncertified> {
        let (duel, limit) = (duel.with_roles_swapped(), within.min((UNLIMITED - 1).into()) as u8);
        let (proofs, alone) = (self.proofs, Busy::among(1));
        let mut allowance = FIRST_ALLOWANCE;
        loop {
            for asked in [limit, UNLIMITED] {
                let ask = |effort: &mut Effort| {
                    Prover::new(proofs, effort, &[], &alone).attack(&mut duel.clone(), asked)
                };
                match self.effort.share(allowance, ask) {
                    Ok(Proof::Win { plies, cell, .. }) if plies <= limit => return Ok(cell),
                    Ok(Proof::Safe { .. } | Proof::Open) => return Err(Uncertified::Inexpressible),
                    _ => self.effort.check()?,
                }
            }
            allowance = allowance.saturating_mul(2);
        }
    }

    fn prover(&mut self) -> Prover<'_, 'e, C> {
        let mirrors = self.mirrors();
        Prover::new(self.proofs, self.effort, mirrors, self.busy)
    }

    pub fn mirrors(&self) -> &'a [Mirror] {
        if self.ply <= SYMMETRIC_PLIES { &self.position.mirrors } else { &[] }
    }

    fn deeper(&mut self, write: impl FnOnce(&mut Self) -> Written<C>) -> Written<C> {
        self.effort.spend()?;
        self.ply += 1;
        let steps = write(self);
        self.ply -= 1;
        steps
    }

    pub fn step(&self, word: &str, cells: impl IntoIterator<Item = Cell>) -> String {
        super::step(word, cells.into_iter().map(|cell| self.position.numbering.square(cell)))
    }

    /// A zone is a hexadecimal number, with a bit for each cell of the board.
    pub fn zone_step(&self, word: &str, zone: C) -> String {
        let mut digits = vec![0; self.size.cells().div_ceil(4)];
        for index in zone.iter().map(|cell| self.size.index(self.position.numbering.square(cell))) {
            digits[index / 4] |= 1 << (index % 4);
        }
        digits.truncate(digits.iter().rposition(|&digit| digit != 0).unwrap_or(0) + 1);
        let number: String =
            digits.iter().rev().filter_map(|&digit| char::from_digit(digit, 16)).collect();
        format!("{word} {number}\n")
    }
}

fn one_less(within: Within) -> Result<Within, Uncertified> {
    within.map(|plies| plies.checked_sub(1).ok_or(Uncertified::Inexpressible)).transpose()
}
