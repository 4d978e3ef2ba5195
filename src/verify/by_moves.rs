//! A proof by moves, for any game: positions with the foe to move, and an answer to each reply.

use std::collections::{HashMap, HashSet};

use anyhow::{Context, Result, bail, ensure};

use super::reader::{self, Reader, Step};
use super::{Within, spend};
use crate::base::{Move, Outcome, Side};
use crate::rules::{Game, Rules, Setup, Symmetry};

/// What a position takes in a growing map, besides a byte for each cell.
const BYTES_PER_POSITION: usize = 240;

/// What the file has said of a position. Where the hero need only hold, all plies are 0.
#[derive(Default)]
struct Account {
    /// The fewest plies that it was proven in.
    proven: Option<u32>,
    /// The fewest plies that an answer left for it, and that answer's line.
    owed: Option<(u32, usize)>,
}

struct Checker<'r, 'a> {
    reader: &'r mut Reader<'a>,
    root: &'r dyn Rules,
    hero: Side,
    must_win: bool,
    /// The positions that draw by standing once more.
    barred: HashSet<&'r Setup>,
    symmetries: Vec<Symmetry>,
    accounts: HashMap<Setup, Account>,
}

pub fn check(reader: &mut Reader, game: &Game, hero: Side, within: Within) -> Result<()> {
    let (root, barred) = (game.position(), game.stood_twice().collect::<HashSet<_>>());
    let mut symmetries = root.symmetries();
    if !barred.is_empty() {
        // A mirror image of a barred position is not barred.
        symmetries.truncate(1);
    }
    let (must_win, accounts, identity) = (within.is_some(), HashMap::new(), symmetries[0]);
    let mut checker = Checker { reader, root, hero, must_win, barred, symmetries, accounts };
    if game.side_to_move() == hero {
        let first = checker.reader.field("move")?.parse()?;
        checker.answer(root, first, identity, within)?;
    } else {
        checker.owe(root.setup().clone(), within)?;
    }
    let mut step = checker.reader.step()?;
    while step.words() != ["end"] {
        step = checker.position(&step)?;
    }
    checker.close()
}

impl Checker<'_, '_> {
    /// Checks one position and its answers, and returns the line after them.
    fn position(&mut self, head: &Step) -> Result<Step> {
        let words = head.words();
        let (fen, within) = match words[..] {
            ["at", ref fen @ .., "within", plies] if self.must_win => {
                (fen, Some(reader::number(plies)?))
            }
            ["at", ref fen @ ..] if !self.must_win => (fen, None),
            _ if self.must_win => return Err(head.unexpected("'at FEN within PLIES' or 'end'")),
            _ => return Err(head.unexpected("'at FEN' or 'end'")),
        };
        let position = self.root.arrange(fen.join(" ").parse()?)?;
        let is_foes_turn =
            position.setup().side_to_move != self.hero && position.ending().is_none();
        ensure!(is_foes_turn, "{} is not to move in this position", !self.hero);
        let (line, left) = (self.reader.line(), spend(within, 1)?);
        let (mut open, mut usual) = (position.legal_moves(), None);
        let next = loop {
            let step = self.reader.step()?;
            match step.words()[..] {
                ["at" | "end", ..] => break step,
                ["else", answer] => usual = Some(answer.parse()?),
                [reply, answer, ref symmetry @ ..] => {
                    let reply: Move = reply.parse()?;
                    let place = open.iter().position(|&legal| legal == reply);
                    open.swap_remove(
                        place.with_context(|| format!("{reply} is illegal, or answered twice"))?,
                    );
                    let symmetry = reader::symmetry(symmetry, &self.symmetries)?;
                    self.reply(&*position, reply, Some(answer.parse()?), symmetry, left)?;
                }
                _ => return Err(step.unexpected("a reply and its answer")),
            }
        };
        for reply in open {
            let checked = self.reply(&*position, reply, usual, self.symmetries[0], left);
            checked.with_context(|| format!("in the position of line {line}, after {reply}"))?;
        }
        let proven = &mut self.account(position.setup().clone())?.proven;
        *proven = Some(within.unwrap_or(0).min(proven.unwrap_or(u32::MAX)));
        Ok(next)
    }

    fn reply(
        &mut self,
        position: &dyn Rules,
        reply: Move,
        answer: Option<Move>,
        symmetry: Symmetry,
        within: Within,
    ) -> Result<()> {
        match self.after(position, reply)? {
            Some(next) => {
                self.answer(&*next, answer.context("there is no answer")?, symmetry, within)
            }
            None => Ok(()),
        }
    }

    fn answer(
        &mut self,
        position: &dyn Rules,
        mv: Move,
        symmetry: Symmetry,
        within: Within,
    ) -> Result<()> {
        position.check(mv).with_context(|| format!("{mv} is illegal"))?;
        let within = spend(within, 1)?;
        match self.after(position, mv)? {
            Some(next) => self.owe(symmetry.setup(next.setup()), within),
            None => Ok(()),
        }
    }

    /// The position after `mv`, or `None` if it ends the game well enough for the hero.
    fn after(&self, position: &dyn Rules, mv: Move) -> Result<Option<Box<dyn Rules>>> {
        let mut next = position.boxed_clone();
        next.play(mv);
        let repetition = || self.barred.contains(next.setup()).then_some(Outcome::Draw);
        match next.ending().map(|ending| ending.outcome).or_else(repetition) {
            None => Ok(Some(next)),
            Some(Outcome::Win(side)) if side == self.hero => Ok(None),
            Some(Outcome::Win(side)) => bail!("{side} wins once {mv} is played"),
            Some(Outcome::Draw) if self.must_win => bail!("the game is drawn once {mv} is played"),
            Some(Outcome::Draw) => Ok(None),
        }
    }

    fn owe(&mut self, setup: Setup, within: Within) -> Result<()> {
        let debt = (within.unwrap_or(0), self.reader.line());
        let owed = &mut self.account(setup)?.owed;
        *owed = Some(owed.map_or(debt, |earlier| earlier.min(debt)));
        Ok(())
    }

    fn account(&mut self, setup: Setup) -> Result<&mut Account> {
        if !self.accounts.contains_key(&setup) {
            self.reader.reserve(self.bytes_per_account())?;
        }
        Ok(self.accounts.entry(setup).or_default())
    }

    fn bytes_per_account(&self) -> usize {
        BYTES_PER_POSITION + self.root.setup().cells().len()
    }

    /// Every position that an answer led to must be proven, in the plies that were left for it.
    fn close(self) -> Result<()> {
        let unpaid = self.accounts.iter().filter_map(|(setup, account)| {
            let (left, line) = account.owed?;
            account.proven.is_none_or(|plies| plies > left).then_some((line, setup, left))
        });
        match unpaid.min() {
            Some((line, setup, left)) if self.must_win => {
                bail!("line {line} leads to {setup}, which is not proven within {left} plies")
            }
            Some((line, setup, _)) => bail!("line {line} leads to {setup}, which is not proven"),
            None => self.reader.release(self.accounts.len() * self.bytes_per_account()),
        }
        Ok(())
    }
}
