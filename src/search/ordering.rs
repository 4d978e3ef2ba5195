//! Move ordering: the table's move, then the node's priors corrected by what this search has seen.

use std::cmp::Reverse;
use std::ops::Range;

use super::history::{Contexts, HISTORY_LIMIT};
use super::value::{Depth, PLY};
use super::worker::Worker;
use super::{Candidate, Coverage, MoveCode, Node, Style};

/// Most nodes end within this many moves, so those are picked singly and only the rest sorted.
const PICKED_SINGLY: usize = 8;
/// A move whose prior is this far below the best is seldom reached, and is left aside until then.
const CONTENDER_SHORTFALL: i16 = 550;

/// A move and its place in the order.
#[derive(Clone, Copy)]
pub struct Choice {
    pub code: MoveCode,
    /// How many moves came before it.
    pub tried: i32,
    /// How far its prior is below the best.
    pub shortfall: i32,
}

/// Hands out one node's moves, best first. They are generated only if the hint does not cut off.
pub struct Picker {
    hint: Option<MoveCode>,
    is_hint_due: bool,
    start: usize,
    next: usize,
    contenders: usize,
    tried: i32,
    /// `None` until the moves are generated.
    pub coverage: Option<Coverage>,
}

impl Picker {
    pub fn new<N: Node>(worker: &Worker<N>, hint: Option<MoveCode>, skips_hint: bool) -> Picker {
        let start = worker.moves.len();
        Picker {
            hint,
            is_hint_due: !skips_hint,
            start,
            next: start,
            contenders: 0,
            tried: 0,
            coverage: None,
        }
    }

    pub fn next<N: Node>(&mut self, worker: &mut Worker<N>) -> Option<Choice> {
        let (code, shortfall) = match self.hint {
            Some(hint) if std::mem::take(&mut self.is_hint_due) => (hint, 0),
            _ => self.next_generated(worker)?,
        };
        self.tried += 1;
        Some(Choice { code, tried: self.tried - 1, shortfall })
    }

    fn next_generated<N: Node>(&mut self, worker: &mut Worker<N>) -> Option<(MoveCode, i32)> {
        if self.coverage.is_none() {
            self.coverage = Some(worker.generate());
            self.contenders = bring_contenders_forward(&mut worker.moves[self.start..]);
            worker.correct_priors(self.start..self.start + self.contenders);
        }
        let moves = &mut worker.moves[self.start..];
        loop {
            let (index, (contenders, rest)) =
                (self.next - self.start, moves.split_at_mut(self.contenders));
            let Candidate { code, prior } = match index.checked_sub(contenders.len()) {
                Some(index) => bring_best_forward(rest, index)?,
                None => bring_best_forward(contenders, index)?,
            };
            self.next += 1;
            if Some(code) != self.hint {
                return Some((code, i32::from(moves[0].prior) - i32::from(prior)));
            }
        }
    }

    /// Goes on to the legal moves that were not generated.
    pub fn widen<N: Node>(&mut self, worker: &mut Worker<N>) {
        worker.list_the_rest(self.start);
        self.coverage = Some(Coverage::All);
    }

    /// Learns from a cutoff by `best`, at the expense of the moves tried before it.
    pub fn reward<N: Node>(&self, worker: &mut Worker<N>, best: MoveCode, depth: Depth) {
        let (ply, plies) = (worker.ply, depth.max(0) / PLY + 1);
        let bonus = (plies * worker.style.reward.at(plies * PLY)).clamp(0, HISTORY_LIMIT / 8);
        let malus = (bonus * worker.style.penalty / 16).clamp(0, HISTORY_LIMIT / 4);
        worker.frames[ply].killer = Some(best);
        let contexts = worker.contexts();
        worker.history.add(contexts, best, bonus);
        for tried in worker.moves[self.start..self.next].iter().filter(|tried| tried.code != best) {
            worker.history.add(contexts, tried.code, -malus);
        }
    }

    /// Pops the moves off the worker's stack.
    pub fn finish<N: Node>(self, worker: &mut Worker<N>) {
        worker.moves.truncate(self.start);
    }
}

/// Returns how many there are.
fn bring_contenders_forward(moves: &mut [Candidate]) -> usize {
    let best = moves.iter().map(|candidate| candidate.prior).max().unwrap_or_default();
    let (least, mut count) = (best.saturating_sub(CONTENDER_SHORTFALL), 0);
    for index in 0..moves.len() {
        // Always swapping is quicker than a branch that cannot be foreseen.
        let is_contender = moves[index].prior >= least;
        moves.swap(count, index);
        count += usize::from(is_contender);
    }
    count
}

/// Puts the best of `moves[index..]` at `index`, given that this was done for each lower index.
fn bring_best_forward(moves: &mut [Candidate], index: usize) -> Option<Candidate> {
    let rest = &mut moves[index..];
    if index < PICKED_SINGLY {
        // One number holds the prior and the place, so one pass finds both.
        let key = |(candidate, place): (&Candidate, i32)| {
            (i32::from(candidate.prior) << 16) | (0xffff - place)
        };
        let best = rest.iter().zip(0..).map(key).max()?;
        rest.swap(0, (!best as u16).into());
    } else if index == PICKED_SINGLY {
        rest.sort_unstable_by_key(|candidate| (Reverse(candidate.prior), candidate.code));
    }
    rest.first().copied()
}

impl<N: Node> Worker<'_, N> {
    pub fn contexts(&self) -> Contexts {
        let last = |plies_ago: usize| self.frames[self.ply.saturating_sub(plies_ago)].last;
        Contexts::new(self.ply, last(0), last(1))
    }

    fn correct_priors(&mut self, moves: Range<usize>) {
        let (killer, contexts) = (self.frames[self.ply].killer, self.contexts());
        let Style { history_weight, reply_weight, sequel_weight, killer_bonus, .. } = self.style;
        for Candidate { code, prior } in &mut self.moves[moves] {
            let [alone, reply, sequel] = self.history.merits(contexts, *code);
            let history = alone * history_weight + reply * reply_weight + sequel * sequel_weight;
            let bonus = if Some(*code) == killer { killer_bonus } else { 0 };
            *prior = prior.saturating_add((history / HISTORY_LIMIT + bonus) as i16);
        }
    }
}
