//! The root of the depth-first players: which depths to search, and what to report.

use super::Algorithm;
use super::memory::Memory;
use super::minimax::{Minimax, Trail, Variation};
use super::value::{INFINITY, Value, plies_to_end};
use super::walk::{Halt, Walk};
use crate::base::{Bound, Move, Score};
use crate::search::{Conclusion, Line, Progress, Reporter};

struct Root<'a> {
    tree: Minimax<'a>,
    trail: Trail,
    /// The moves to choose from, with the best of the last depth first.
    moves: Vec<Move>,
    /// The depth at which every line reaches the end of the game.
    longest_game: Option<u32>,
    lines: Vec<Line>,
}

pub fn search(mut walk: Walk, report: Reporter) -> Conclusion {
    let moves = walk.root_moves();
    let longest_game = walk.player.game.longest_game(walk.position().setup());
    let tree = Minimax::new(walk);
    let mut root = Root {
        trail: tree.root_trail(),
        tree,
        moves,
        longest_game: longest_game.map(|plies| plies as u32),
        lines: Vec::new(),
    };
    if root.deepen(report).is_err() && root.lines.is_empty() {
        let unsearched = Variation { value: 0, moves_reversed: vec![root.moves[0]] };
        root.publish(&[unsearched], 0, Bound::Exact, report);
    }
    Conclusion { progress: root.progress(), lines: root.lines }
}

impl Root<'_> {
    fn deepen(&mut self, report: Reporter) -> Result<(), Halt> {
        if self.tree.walk.player.algorithm == Algorithm::Negamax {
            self.take_or_block_a_win()?;
        }
        self.tree.sort(&mut self.moves, &self.trail)?;
        for depth in self.depths() {
            let mut best = Vec::new();
            if let Err(halt) = self.search_depth(depth, &mut best) {
                self.salvage(&best, depth, report);
                return Err(halt);
            }
            self.publish(&best, depth, Bound::Exact, report);
            let is_decided = best.iter().all(|line| plies_to_end(line.value).is_some());
            if is_decided || !self.tree.walk.budget.allows_iteration(1.0) {
                break;
            }
            for line in self.lines.iter().rev() {
                let place = self.moves.iter().position(|&mv| mv == line.moves[0]);
                self.moves[..=place.expect("a line starts with a root move")].rotate_right(1);
            }
        }
        Ok(())
    }

    /// Every move that this leaves out loses within two plies, so a loss stays a proof.
    fn take_or_block_a_win(&mut self) -> Result<(), Halt> {
        let mut urgent = self.tree.walk.wins(&self.moves)?;
        if urgent.is_empty() {
            urgent = self.tree.walk.blocks(&self.moves)?;
        }
        if !urgent.is_empty() {
            self.moves = urgent;
        }
        Ok(())
    }

    /// Minimax and alpha-beta search a given depth once, unless another limit may cut them short.
    fn depths(&self) -> std::ops::RangeInclusive<u32> {
        let Walk { player, request, .. } = self.tree.walk;
        let limits = request.limits;
        let last = player.greatest_depth(limits).min(self.longest_game.unwrap_or(u32::MAX)).max(1);
        let is_fixed = limits.depth.is_some() && limits.nodes.is_none() && !limits.is_timed();
        if is_fixed && player.algorithm != Algorithm::Negamax { last..=last } else { 1..=last }
    }

    /// Fills `best` with as many lines as were asked for, best first.
    fn search_depth(&mut self, depth: u32, best: &mut Vec<Variation>) -> Result<(), Halt> {
        let wanted = self.tree.walk.request.multi_pv.max(1);
        for &mv in &self.moves {
            let alpha = best.get(wanted - 1).map_or(-INFINITY, |last| last.value);
            let variation = self.tree.search_move(mv, &self.trail, depth, (alpha, INFINITY))?;
            let place = best.partition_point(|better| better.value >= variation.value);
            best.insert(place, variation);
            best.truncate(wanted);
        }
        Ok(())
    }

    /// Takes the leader of an unfinished depth, if it is news. Its loss would prove nothing,
    /// since the moves not yet searched may hold.
    fn salvage(&mut self, best: &[Variation], depth: u32, report: Reporter) {
        let Some(leader) = best.first() else { return };
        let is_news = match self.lines.as_slice() {
            [] => true,
            [line] => line.moves.first() != leader.moves_reversed.last(),
            _ => false,
        };
        if is_news && plies_to_end(leader.value).is_none_or(i32::is_positive) {
            self.publish(&best[..1], depth, Bound::Lower, report);
        }
    }

    fn publish(&mut self, best: &[Variation], depth: u32, bound: Bound, report: Reporter) {
        let sees_every_end = bound == Bound::Exact && self.longest_game == Some(depth);
        let line = |(variation, rank): (&Variation, usize)| Line {
            draw_chance: None,
            depth,
            selective_depth: depth,
            rank,
            score: self.score(variation.value, sees_every_end),
            bound,
            moves: variation.moves_reversed.iter().rev().copied().collect(),
        };
        self.lines = best.iter().zip(1..).map(line).collect();
        let progress = self.progress();
        self.lines.iter().for_each(|line| report(line, &progress));
    }

    /// A search that left moves out proves only a game that ends with its first move.
    fn score(&self, value: Value, sees_every_end: bool) -> Score {
        let is_complete = !self.tree.walk.is_partial;
        match plies_to_end(value) {
            Some(plies) if is_complete || plies == 1 => Score::Mate(plies),
            None if is_complete && sees_every_end => Score::ProvenDraw,
            _ => Score::Cp(value),
        }
    }

    fn progress(&self) -> Progress {
        self.tree.walk.progress(self.tree.memory.as_ref().map_or(0, Memory::fullness))
    }
}
