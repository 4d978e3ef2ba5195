//! A proof by goals, for freestyle m,n,k: a tree of steps, each of which makes a move, makes the
//! hero's task no easier, or ends a branch.

use std::collections::HashMap;

use anyhow::{Context, Result, bail, ensure};

use super::duel::{Cell, Duel, Goals};
use super::reader::{self, Reader, Step};
use super::{Within, spend};
use crate::base::{Move, Side, Size, excerpt};
use crate::rules::{Game, Rule, Symmetry};

/// How many lemmas and sets of cases may be open at once.
const DEEPEST: usize = 300;

/// The lemmas whose proofs are complete, by name. They serve both halves of a draw.
pub type Lemmas = HashMap<u32, (Duel, Within)>;

struct Checker<'r, 'a> {
    reader: &'r mut Reader<'a>,
    lemmas: &'r mut Lemmas,
    size: Size,
    depth: usize,
}

pub fn check(
    reader: &mut Reader,
    game: &Game,
    hero: Side,
    within: Within,
    lemmas: &mut Lemmas,
) -> Result<()> {
    // Under any other rule a stone can hurt its owner, or a full window fail to win.
    let k = game.kind().line_length().filter(|_| game.kind().rule() == Some(Rule::Freestyle));
    let (k, setup) = (k.context("a proof by goals holds only in freestyle m,n,k")?, game.setup());
    let [ours, theirs] = [hero, !hero].map(|side| Goals::of(setup, k.into(), side));
    let duel = Duel { hero: ours, foe: theirs, is_heros_turn: setup.side_to_move == hero };
    Checker { reader, lemmas, size: setup.size(), depth: 0 }.prove(duel, within)
}

impl Checker<'_, '_> {
    /// Reads one whole proof of `duel`.
    fn prove(&mut self, mut duel: Duel, mut within: Within) -> Result<()> {
        loop {
            let step = self.reader.step()?;
            let (is_heros_turn, must_win) = (duel.is_heros_turn, within.is_some());
            let mut is_move = false;
            match step.words()[..] {
                ["move", square] if is_heros_turn => {
                    duel.give_hero(self.cell(square)?);
                    is_move = true;
                }
                ["pass"] if is_heros_turn => is_move = true,
                ["win", square] if is_heros_turn => {
                    spend(within, 1)?;
                    return duel.require_win(self.cell(square)?);
                }
                ["block", square] if !is_heros_turn => {
                    duel.force(self.cell(square)?)?;
                    is_move = true;
                }
                ["reply" | "outside" | "threat", ..] if !is_heros_turn => {
                    return self
                        .holding(duel.bytes(), |checker| checker.cases(&duel, within, step));
                }
                ["zone", zone] => duel.give_foe(outside(zone)?)?,
                ["passive"] => duel.hero = Goals::default(),
                ["pair", ref squares @ ..] if !must_win => self.pair(&mut duel, squares)?,
                ["pairing", ref squares @ ..] if !must_win => {
                    self.pair(&mut duel, squares)?;
                    let Some(goal) = duel.foe.iter().next() else { return Ok(()) };
                    bail!("the foe's goal through {} holds no pair", self.names(goal));
                }
                ["potential"] if !must_win => {
                    ensure!(
                        duel.foe.has_low_potential(),
                        "the foe's potential is not below a half"
                    );
                    return Ok(());
                }
                ["lemma", name] if !must_win => return self.lemma(name, duel, None),
                ["lemma", name, plies] if must_win => {
                    let plies: u32 = reader::number(plies)?;
                    spend(within, plies as usize)?;
                    return self.lemma(name, duel, Some(plies));
                }
                ["see", name, ref symmetry @ ..] => return self.see(name, symmetry, &duel, within),
                _ => {
                    let task = if must_win { "win" } else { "hold" };
                    let mover = if is_heros_turn { "hero" } else { "foe" };
                    return Err(
                        step.unexpected(&format!("a step to {task} with the {mover} to move"))
                    );
                }
            }
            if is_move {
                (duel.is_heros_turn, within) = (!is_heros_turn, spend(within, 1)?);
            }
        }
    }

    /// The foe's moves, from the case in `step` up to `end`. A move that is in no goal is a pass,
    /// which any one case covers.
    fn cases(&mut self, duel: &Duel, within: Within, mut step: Step) -> Result<()> {
        duel.require_no_win_for_foe()?;
        let within = spend(within, 1)?;
        let mut open: Vec<Cell> =
            duel.hero.iter().chain(duel.foe.iter()).flatten().copied().collect();
        open.sort_unstable();
        open.dedup();
        open.shrink_to_fit();
        loop {
            let mut after = |is_given: &dyn Fn(Cell) -> bool| {
                open.retain(|&cell| !is_given(cell));
                let mut next = Duel { is_heros_turn: true, ..duel.clone() };
                next.give_foe(is_given).map(|()| next)
            };
            let next = match step.words()[..] {
                ["reply", square] => {
                    Some(self.cell(square).and_then(|reply| after(&|cell| cell == reply))?)
                }
                ["outside", zone] => Some(after(&outside(zone)?)?),
                ["threat", ref line @ ..] => {
                    let parries = parries(duel.clone(), &self.cells(line)?, within)?;
                    open.retain(|cell| parries.binary_search(cell).is_ok());
                    None
                }
                ["same", better, ref others @ ..] => {
                    self.same(duel, self.cell(better)?, &self.cells(others)?, &mut open)?;
                    None
                }
                ["end"] if open.is_empty() => return Ok(()),
                ["end"] => bail!("no case answers {}", self.names(&open)),
                _ => return Err(step.unexpected("a case or 'end'")),
            };
            drop(step);
            next.map(|next| self.prove(next, within)).transpose()?;
            step = self.reader.step()?;
        }
    }

    fn same(&self, duel: &Duel, better: Cell, others: &[Cell], open: &mut Vec<Cell>) -> Result<()> {
        ensure!(!open.contains(&better), "{} is not answered yet", self.names(&[better]));
        for &cell in others {
            let is_no_better = duel.hero.prefers(better, cell) && duel.foe.prefers(better, cell);
            ensure!(
                is_no_better,
                "{} is in a goal without {}",
                self.names(&[cell]),
                self.names(&[better])
            );
            open.retain(|&other| other != cell);
        }
        Ok(())
    }

    /// The hero answers either cell of a pair with the other. So a goal with both is blocked, and
    /// the foe can have any one cell.
    fn pair(&self, duel: &mut Duel, squares: &[&str]) -> Result<()> {
        ensure!(squares.len().is_multiple_of(2), "the last cell has no partner");
        let mut partners = vec![None; self.size.cells()];
        for pair in self.cells(squares)?.chunks(2) {
            for (cell, partner) in [(pair[0], pair[1]), (pair[1], pair[0])] {
                let earlier = partners[usize::from(cell)].replace(partner);
                ensure!(earlier.is_none(), "{} is paired twice", self.names(&[cell]));
            }
        }
        let partner = |cell: Cell| partners[usize::from(cell)];
        duel.foe.drop_if(|goal| {
            goal.iter().filter_map(|&cell| partner(cell)).any(|it| goal.contains(&it))
        });
        duel.give_foe(|cell| partner(cell).is_some())
    }

    /// A lemma gets its name only once its proof is complete, so no lemma can rest on itself.
    fn lemma(&mut self, name: &str, duel: Duel, within: Within) -> Result<()> {
        let (name, kept) = (reader::number(name)?, duel.clone());
        self.holding(kept.bytes(), |checker| checker.prove(duel, within))?;
        if let Some((old, _)) = self.lemmas.remove(&name) {
            self.reader.release(old.bytes());
        }
        self.reader.reserve(kept.bytes())?;
        self.lemmas.insert(name, (kept, within));
        Ok(())
    }

    /// The position's image must be at least as good for the hero as the lemma's.
    fn see(&self, name: &str, symmetry: &[&str], duel: &Duel, within: Within) -> Result<()> {
        let (name, size): (u32, _) = (reader::number(name)?, self.size);
        let (lemma, plies) =
            self.lemmas.get(&name).with_context(|| format!("lemma {name} is not proven"))?;
        ensure!(
            lemma.is_heros_turn == duel.is_heros_turn,
            "the other side is to move in lemma {name}"
        );
        spend(within, plies.unwrap_or(0) as usize)?;
        let symmetry = reader::symmetry(symmetry, &Symmetry::all(size))?;
        let image = |cell: Cell| size.index(symmetry.square(size.square(cell.into()))) as Cell;
        if let Some(goal) = duel.hero.image(image).unmatched(&lemma.hero) {
            bail!("lemma {name} needs a goal of the hero's within {}", self.names(goal));
        }
        if let Some(goal) = lemma.foe.unmatched(&duel.foe.image(image)) {
            bail!("lemma {name} does not allow for a goal of the foe's on {}", self.names(goal));
        }
        Ok(())
    }

    /// Runs a nested proof, while `bytes` are kept for afterwards.
    fn holding(&mut self, bytes: usize, check: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        ensure!(self.depth < DEEPEST, "proofs are nested more than {DEEPEST} deep");
        self.reader.reserve(bytes)?;
        self.depth += 1;
        check(self)?;
        self.depth -= 1;
        self.reader.release(bytes);
        Ok(())
    }

    fn cell(&self, word: &str) -> Result<Cell> {
        match word.parse() {
            Ok(Move::Place(at)) if self.size.contains(at) => Ok(self.size.index(at) as Cell),
            _ => bail!("'{}' is not a square of the board", excerpt(word)),
        }
    }

    fn cells(&self, words: &[&str]) -> Result<Vec<Cell>> {
        words.iter().map(|word| self.cell(word)).collect()
    }

    fn names(&self, cells: &[Cell]) -> String {
        let names: Vec<_> =
            cells.iter().map(|&cell| self.size.square(cell.into()).to_string()).collect();
        excerpt(&names.join(" "))
    }
}

/// Reads a zone, and tells the cells that are outside it.
fn outside(zone: &str) -> Result<impl Fn(Cell) -> bool + use<>> {
    let digits: Option<Vec<u32>> = zone.chars().rev().map(|digit| digit.to_digit(16)).collect();
    let digits = digits.context("a zone is a hexadecimal number")?;
    Ok(move |cell: Cell| {
        digits.get(usize::from(cell / 4)).is_none_or(|digit| digit >> (cell % 4) & 1 == 0)
    })
}

/// Plays a line of the hero's threats and the foe's blocks, as if the foe had passed. Returns, in
/// order, the cells where a stone in place of that pass could have spoiled it.
fn parries(mut duel: Duel, line: &[Cell], within: Within) -> Result<Vec<Cell>> {
    ensure!(line.len() % 2 == 1, "a line must end with the hero's stone");
    spend(within, line.len())?;
    let mut parries = line.to_vec();
    for turn in line.chunks_exact(2) {
        duel.give_hero(turn[0]);
        parries.extend(duel.foe.iter().filter(|goal| goal.len() == 2).flatten());
        parries.sort_unstable();
        parries.dedup();
        duel.force(turn[1])?;
    }
    duel.require_win(line[line.len() - 1])?;
    Ok(parries)
}
