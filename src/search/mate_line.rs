//! Plays a mate out. The search's own line ends at a verdict or at a table entry, and the line
//! that is reported must end the game.

use super::alphabeta::{Visit, Window};
use super::table::Entry;
use super::value::{self, INFINITE, MAX_DEPTH, MAX_PLY, PLY, Value};
use super::worker::Worker;
use super::{MoveCode, Node, Verdict};
use crate::base::Bound;

impl<N: Node> Worker<'_, N> {
    /// Extends a line from the root, whose value is a mate, to the end of the game. This fails
    /// only where the table has lost a part of the proof that is too hard to find again at once.
    pub fn complete_line(&mut self, line: &mut Vec<MoveCode>, mate: Value) -> bool {
        self.in_overtime(|worker| {
            line.iter().for_each(|&code| worker.make(code));
            let is_over = |worker: &Self| worker.node.verdict().is_some_and(Verdict::is_game_over);
            while !is_over(worker) && worker.ply < MAX_PLY {
                let is_winners_turn = worker.ply.is_multiple_of(2) == (mate > 0);
                let next = if is_winners_turn {
                    worker.winning_move(mate.abs())
                } else {
                    worker.longest_defence()
                };
                let Some(code) = next else { break };
                line.push(code);
                worker.make(code);
            }
            let is_whole = is_over(worker);
            line.iter().for_each(|_| worker.unmake());
            is_whole
        })
    }

    /// A win at the root that is known without a search, so that no limit is too small to go on
    /// with a mate that an earlier search announced.
    pub fn recall_win(&mut self) -> Option<(MoveCode, Value)> {
        let mate = self.known_win()?;
        Some((self.in_overtime(|worker| worker.winning_move(mate))?, mate))
    }

    fn known_win(&self) -> Option<Value> {
        let stored = self.probe().filter(|entry| entry.is_proof()).map(|entry| entry.value);
        self.settled_value().max(stored).filter(|&value| value::is_win(value))
    }

    /// A move whose value is `least` or more, given that there is one.
    fn winning_move(&mut self, least: Value) -> Option<MoveCode> {
        let entry = self.probe();
        let proof = entry.filter(|entry| entry.is_proof() && entry.value >= least);
        let (window, pressure) = (Window::above(least - 1), self.node.pressure());
        proof.and_then(|proof| proof.best).or_else(|| {
            (1..=MAX_DEPTH as i32).find_map(|plies| {
                let (value, best) =
                    self.search_moves(Visit::new(window, plies * PLY, pressure, entry), 0);
                let best = best.filter(|_| !self.aborted)?;
                self.store(Entry::new(Some(best), value, plies * PLY, Bound::Lower));
                Some(best)
            })
        })
    }

    /// In a lost position, the move that is known to lose latest.
    fn longest_defence(&mut self) -> Option<MoveCode> {
        let start = self.moves.len();
        self.node.generate(&mut self.moves);
        if self.moves.len() == start {
            self.node.legal_moves(&mut self.moves);
        }
        let listed = self.moves.split_off(start);
        let longest = listed.iter().rev().max_by_key(|listed| {
            self.make(listed.code);
            let value = self.known_win().map_or(-INFINITE, |win| -win);
            self.unmake();
            (value, listed.prior)
        });
        Some(longest?.code)
    }
}
