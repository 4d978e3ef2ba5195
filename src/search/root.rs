//! The moves at the root, and what has been learned about each.

use std::cmp::Reverse;

use super::alphabeta::{Visit, Window};
use super::ordering::Choice;
use super::value::{self, Depth, PLY, Value};
use super::worker::Worker;
use super::{Candidate, Line, MoveCode, Node};
use crate::base::{Bound, Move, Score};

#[derive(Clone, Debug)]
pub struct RootMove {
    pub code: MoveCode,
    /// How far its prior is below the best.
    pub shortfall: i32,
    /// Not among the moves that the node finds worth searching, so tried only when those lose.
    pub is_reserve: bool,
    /// The work that has gone into searching it.
    pub work: u64,
    /// The last result that put this move among the best.
    pub finding: Option<Finding>,
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub value: Value,
    pub bound: Bound,
    pub depth: u32,
    pub selective_depth: u32,
    pub line: Vec<MoveCode>,
    /// A mate only if the line ends the game.
    pub score: Score,
}

impl Finding {
    /// Whether it is a mate whose line ends the game.
    pub fn is_whole(&self) -> bool {
        matches!(self.score, Score::Mate(_))
    }
}

impl<N: Node> Worker<'_, N> {
    /// The legal moves among `allowed` (or all, if that is empty), the most promising first.
    pub fn root_moves(&mut self, allowed: &[Move]) -> Vec<RootMove> {
        let mut allowed = allowed.to_vec();
        allowed.sort_unstable();
        self.generate();
        self.moves.sort_by_key(|candidate| Reverse(candidate.prior));
        let generated = self.moves.len();
        self.list_the_rest(0);
        let best_prior = i32::from(self.moves[0].prior);
        let hint = self.probe().and_then(|entry| entry.best);
        self.moves[..generated].sort_by_key(|candidate| Some(candidate.code) != hint);
        let root_move = |(index, candidate): (usize, Candidate)| RootMove {
            code: candidate.code,
            shortfall: best_prior - i32::from(candidate.prior),
            is_reserve: index >= generated,
            work: 0,
            finding: None,
        };
        let is_allowed = |root_move: &RootMove| {
            allowed.is_empty() || allowed.binary_search(&self.node.decode(root_move.code)).is_ok()
        };
        self.moves.drain(..).enumerate().map(root_move).filter(is_allowed).collect()
    }

    /// The value of a root move. None is pruned, but late ones are reduced.
    pub fn search_root_move(&mut self, choice: Choice, window: Window, depth: Depth) -> Value {
        if choice.tried == 0 {
            return self.search_first_move(choice.code, window, depth - PLY);
        }
        let visit = Visit::new(Window::FULL, depth, self.node.pressure(), None);
        self.search_later_move(choice.code, window, depth - PLY, self.reduction(&visit, choice))
    }

    /// What to report for a move that there was no time to search.
    pub fn first_impression(&mut self, code: MoveCode) -> Finding {
        let value = value::damped(self.evaluate(), self.style.clear_lead);
        Finding { selective_depth: 0, ..self.finding(vec![code], value, Bound::Exact, 0) }
    }

    /// Records a line from the root, and plays it out if it is a mate.
    pub fn finding(
        &mut self,
        mut line: Vec<MoveCode>,
        value: Value,
        bound: Bound,
        depth: u32,
    ) -> Finding {
        let score = match value::to_score(value, bound) {
            Score::Mate(_) if !self.complete_line(&mut line, value) => value::to_estimate(value),
            Score::Cp(value) => Score::Cp(value::undamped(value, self.style.clear_lead)),
            score => score,
        };
        Finding { value, bound, depth, selective_depth: self.deepest_ply as u32, line, score }
    }

    pub fn line(&mut self, finding: &Finding, rank: usize) -> Line {
        let decode_and_make = |&code: &MoveCode| {
            let mv = self.node.decode(code);
            self.node.make(code);
            mv
        };
        let moves = finding.line.iter().map(decode_and_make).collect();
        let mut draw_chance = None;
        for _ in &finding.line {
            draw_chance = draw_chance.or_else(|| self.node.draw_chance());
            self.node.unmake();
        }
        let Finding { depth, selective_depth, bound, score, .. } = *finding;
        Line { depth, selective_depth, rank, score, bound, draw_chance, moves }
    }
}
