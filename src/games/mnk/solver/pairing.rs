//! Looks for a pairing strategy: disjoint pairs of cells, with a whole pair in every goal.
//! The defender then answers a stone on either cell of a pair with the other.
//!
//! Goals that overlap along a line form a *run*, which one pair can serve. To give each run two
//! cells is a bipartite matching. Where runs compete for too few cells, one of them is split: that
//! takes another pair, but gives each half more room. No split is taken back, so a pairing may
//! be missed.

use std::cmp::Reverse;

use super::cells::{Cell, Cells, MAX_CELLS};
use super::goals::{Goal, Goals};

/// The cells of a pairing, if one is found. Notes each of its pairs.
pub fn find<C: Cells>(goals: &Goals<C>, note: impl FnMut(C)) -> Option<C> {
    let mut pairing = Pairing::unserved(goals.all());
    let count = pairing.runs.len();
    if 2 * count > goals.cells().count() as usize {
        return None;
    }
    for run in 0..count {
        while let Err(contested) = pairing.serve(run) {
            pairing = pairing.relieved(run, contested)?;
        }
    }
    pairing.runs.iter().map(|run| run.pair).for_each(note);
    Some(pairing.taken)
}

#[derive(Clone, Copy)]
struct Run<'a, C> {
    goals: &'a [Goal<C>],
    /// The cells that are in all of its goals.
    room: C,
    /// Those of them that it has so far.
    pair: C,
}

impl<'a, C: Cells> Run<'a, C> {
    fn of(goals: &'a [Goal<C>]) -> Self {
        let room = goals.iter().fold(!C::NONE, |room, goal| room & goal.cells);
        Run { goals, room, pair: C::NONE }
    }

    fn splits(self) -> impl Iterator<Item = [Run<'a, C>; 2]> {
        (1..self.goals.len()).map(move |at| [&self.goals[..at], &self.goals[at..]].map(Run::of))
    }
}

#[derive(Clone)]
struct Pairing<'a, C> {
    runs: Vec<Run<'a, C>>,
    taken: C,
    /// The run that has each taken cell.
    holders: [u8; MAX_CELLS],
}

impl<'a, C: Cells> Pairing<'a, C> {
    /// With runs that are as long as they can be.
    fn unserved(mut goals: &'a [Goal<C>]) -> Self {
        let mut runs = Vec::with_capacity(goals.len());
        while let [first, later @ ..] = goals {
            let rooms = later.iter().scan(first.cells, |room, goal| {
                *room &= goal.cells;
                room.has_several().then_some(())
            });
            let (run, rest) = goals.split_at(1 + rooms.count());
            runs.push(Run::of(run));
            goals = rest;
        }
        Pairing { runs, taken: C::NONE, holders: [0; MAX_CELLS] }
    }

    /// Completes a run's pair. The error is the cells that it and its rivals have too few of.
    fn serve(&mut self, run: usize) -> Result<(), C> {
        while !self.runs[run].pair.has_several() {
            let mut asked = C::NONE;
            if !self.gain_cell(run, &mut asked) {
                return Err(asked | self.runs[run].pair);
            }
        }
        Ok(())
    }

    /// Takes a free cell, or one whose holder can gain another.
    fn gain_cell(&mut self, run: usize, asked: &mut C) -> bool {
        let Run { room, pair, .. } = self.runs[run];
        let wanted = room & !pair & !*asked;
        if !wanted.is_within(self.taken) {
            self.give((wanted & !self.taken).last(), run);
            return true;
        }
        *asked |= wanted;
        for cell in wanted.iter() {
            let holder = usize::from(self.holders[cell]);
            if self.gain_cell(holder, asked) {
                self.runs[holder].pair &= !C::only(cell);
                self.give(cell, run);
                return true;
            }
        }
        false
    }

    fn give(&mut self, cell: Cell, run: usize) {
        self.taken |= C::only(cell);
        self.runs[run].pair |= C::only(cell);
        self.holders[cell] = run as u8;
    }

    /// With one of the runs on the `contested` cells split, so that the `needy` one gains by it.
    fn relieved(&self, needy: usize, contested: C) -> Option<Self> {
        let mut splits = Vec::new();
        let is_rival = |&run: &usize| run == needy || self.runs[run].pair.meets(contested);
        for run in (0..self.runs.len()).filter(is_rival) {
            for halves in self.runs[run].splits() {
                // Between them, the halves must leave the contest with one cell less to find.
                let [left, right] = halves.map(|half| half.room & !contested);
                if left.count().min(2) + right.count().min(2) > 2 {
                    let outside = left | right;
                    let promise = outside.count() + 2 * (outside & !self.taken).count();
                    splits.push((promise, run, halves));
                }
            }
        }
        splits.sort_by_key(|&(promise, ..)| Reverse(promise));
        splits.into_iter().find_map(|(_, run, [left, right])| {
            let mut trial = self.clone();
            trial.taken &= !std::mem::replace(&mut trial.runs[run], left).pair;
            trial.runs.push(right);
            trial.serve(run).ok()?;
            trial.serve(self.runs.len()).ok()?;
            (run == needy || trial.gain_cell(needy, &mut { C::NONE })).then_some(trial)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pairs(sets: &[u64]) -> Option<Vec<u64>> {
        let (mut goals, mut pairs) = (Goals::default(), Vec::new());
        sets.iter().for_each(|&cells| goals.add(cells));
        let cells = find(&goals, |pair| pairs.push(pair))?;
        assert_eq!((cells, cells.count() as usize), (pairs.iter().sum(), 2 * pairs.len()));
        assert!(sets.iter().all(|&goal| pairs.iter().any(|pair| pair.is_within(goal))));
        Some(pairs)
    }

    #[test]
    fn a_run_shares_one_pair_until_another_needs_its_cells() {
        let line = [0b1_1111, 0b11_1110, 0b111_1100, 0b1111_1000];
        assert_eq!(pairs(&line), Some(vec![0b1_1000]));
        let crossed = [&line[..], &[0b1_0000_1000]].concat();
        assert_eq!(pairs(&crossed).map(|pairs| pairs.len()), Some(3));
    }

    #[test]
    fn a_cell_is_given_up_for_another_but_never_shared() {
        assert_eq!(pairs(&[0b0111, 0b1100]), Some(vec![0b0011, 0b1100]));
        assert_eq!(pairs(&[0b011, 0b110, 0b1111_0000]), None);
    }
}
