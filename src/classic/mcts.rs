//! Monte Carlo tree search: UCT with random playouts.
//!
//! The tree lives in the scratch cells, which `Hash` sizes. Once they are
//! used up it stops growing, and the playouts go on.

use std::cmp::Reverse;

use super::walk::{Halt, Walk};
use crate::base::{Bound, Move, Outcome, Score};
use crate::search::{Conclusion, Line, Progress, Reporter};

/// What one ply of a depth limit stands for.
const PLAYOUTS_PER_DEPTH: u64 = 1000;
/// A node's points must fit 32 bits.
const MOST_PLAYOUTS: u64 = (u32::MAX / WIN_POINTS) as u64;
const WIN_POINTS: u32 = 2;
/// A node gets its children after this many visits, so that wide boards fill the cells slowly.
const VISITS_TO_EXPAND: u32 = 8;
/// Playouts do not look for repetition, and are drawn at this length instead.
const LONGEST_SLIDING_PLAYOUT: usize = 200;
/// With no iteration to finish, a move may take its whole share of the clock.
const WHOLE_SHARE: f64 = 1.5;
const ROOT: usize = 0;

#[derive(Clone, Copy, Default)]
struct Node {
    visits: u32,
    /// Earned by the side that moved here.
    points: u32,
    /// The children stand side by side, in the order of the position's moves. A leaf has 0.
    first_child: u32,
}

impl Node {
    fn mean(self) -> f64 {
        f64::from(self.points) / f64::from(WIN_POINTS * self.visits)
    }

    /// The mean result as a difference in Elo, after one win and one loss for a prior.
    fn estimate(self) -> Score {
        let won = f64::from(self.points) / f64::from(WIN_POINTS);
        let odds = (won + 1.0) / (f64::from(self.visits) - won + 1.0);
        Score::Cp((400.0 * libm::log10(odds)) as i32)
    }
}

struct Tree<'a> {
    walk: Walk<'a>,
    root_moves: Vec<Move>,
    used: usize,
    deepest: usize,
}

pub fn search(mut walk: Walk, report: Reporter) -> Conclusion {
    let root_moves = walk.root_moves();
    let wins = walk.wins(&root_moves).unwrap_or_default();
    let mut tree = Tree { walk, root_moves, used: 1, deepest: 0 };
    tree.set(ROOT, Node::default());
    tree.expand(ROOT, tree.root_moves.len());
    let lines = match wins.first() {
        Some(&win) => vec![tree.line(1, Score::Mate(1), vec![win])],
        None => {
            tree.grow(report);
            tree.lines()
        }
    };
    let progress = tree.progress();
    lines.iter().for_each(|line| report(line, &progress));
    Conclusion { lines, progress }
}

impl Tree<'_> {
    fn grow(&mut self, report: Reporter) {
        let depth = self.walk.player.depth_limit(self.walk.request.limits).unwrap_or(u64::MAX);
        let playouts = depth.saturating_mul(PLAYOUTS_PER_DEPTH).min(MOST_PLAYOUTS);
        let mut next_report = PLAYOUTS_PER_DEPTH;
        while self.walk.nodes < playouts && self.walk.budget.allows_iteration(WHOLE_SHARE) {
            if self.simulate().is_err() {
                return;
            }
            self.walk.nodes += 1;
            if self.walk.nodes > next_report {
                next_report *= 2;
                self.lines().iter().for_each(|line| report(line, &self.progress()));
            }
        }
    }

    /// Descends to a leaf, plays the game out from there, and credits the nodes on the way.
    fn simulate(&mut self) -> Result<(), Halt> {
        self.walk.check_budget()?;
        self.walk.back_to(0);
        let mut path = vec![ROOT];
        let outcome = loop {
            let Some((child, mv)) = self.descend(path[self.walk.ply()]) else {
                break self.play_out()?;
            };
            path.push(child);
            self.walk.make(mv);
            if let Some(outcome) = self.walk.outcome() {
                break outcome;
            }
        };
        self.deepest = self.deepest.max(self.walk.ply());
        for (ply, index) in path.into_iter().enumerate() {
            let points = match outcome {
                Outcome::Draw => WIN_POINTS / 2,
                Outcome::Win(side) if side == self.walk.position_at(ply).setup().side_to_move => 0,
                Outcome::Win(_) => WIN_POINTS,
            };
            let node = self.get(index);
            self.set(index, Node { visits: node.visits + 1, points: node.points + points, ..node });
        }
        Ok(())
    }

    /// The child to visit and the move to it, unless the node stays a leaf.
    fn descend(&mut self, index: usize) -> Option<(usize, Move)> {
        if index == ROOT {
            let choice = self.choose(self.get(ROOT), self.root_moves.len());
            return Some((self.get(ROOT).first_child as usize + choice, self.root_moves[choice]));
        }
        if self.get(index).visits < VISITS_TO_EXPAND {
            return None;
        }
        let moves = self.walk.moves();
        let node = self.expand(index, moves.len())?;
        let choice = self.choose(node, moves.len());
        Some((node.first_child as usize + choice, moves[choice]))
    }

    /// The node with its children, unless there is no room for them.
    fn expand(&mut self, index: usize, children: usize) -> Option<Node> {
        let mut node = self.get(index);
        if node.first_child == 0 {
            let end = self.used + children;
            if end > self.walk.cells.len().min(u32::MAX as usize) {
                return None;
            }
            (self.used..end).for_each(|child| self.set(child, Node::default()));
            (node.first_child, self.used) = (self.used as u32, end);
            self.set(index, node);
        }
        Some(node)
    }

    /// An unvisited child, or else the one with the highest upper confidence bound (UCB1).
    fn choose(&mut self, parent: Node, children: usize) -> usize {
        let doubt = 2.0 * libm::log(parent.visits.into());
        let start = self.walk.random.below(children);
        let (mut best, mut highest) = (start, 0.0);
        for choice in (start..children).chain(0..start) {
            let child = self.get(parent.first_child as usize + choice);
            if child.visits == 0 {
                return choice;
            }
            let promise = child.mean() + (doubt / f64::from(child.visits)).sqrt();
            if promise > highest {
                (best, highest) = (choice, promise);
            }
        }
        best
    }

    fn play_out(&mut self) -> Result<Outcome, Halt> {
        let mut position = self.walk.position().boxed_clone();
        let longest = if position.can_repeat() { LONGEST_SLIDING_PLAYOUT } else { usize::MAX };
        for ply in 0..longest {
            if ply % 64 == 63 {
                self.walk.check_budget()?;
            }
            position.play(self.walk.player.game.random_move(&*position, &mut self.walk.random));
            if let Some(ending) = position.ending() {
                return Ok(ending.outcome);
            }
        }
        Ok(Outcome::Draw)
    }

    /// The lines of the most visited moves.
    fn lines(&mut self) -> Vec<Line> {
        let mut ranked: Vec<_> = self.children(self.get(ROOT), &self.root_moves).collect();
        ranked.sort_by_key(|&(child, _)| Reverse((child.visits, child.points)));
        ranked.truncate(self.walk.request.multi_pv.max(1));
        let line = |((child, mv), rank): ((Node, Move), usize)| {
            let moves = self.main_line(child, mv);
            self.line(rank, child.estimate(), moves)
        };
        ranked.into_iter().zip(1..).map(line).collect()
    }

    fn main_line(&mut self, mut node: Node, mut mv: Move) -> Vec<Move> {
        self.walk.back_to(0);
        let mut line = vec![mv];
        while node.first_child != 0 {
            self.walk.make(mv);
            let moves = self.walk.moves();
            let favourite = self.children(node, &moves).max_by_key(|(child, _)| child.visits);
            (node, mv) = favourite.expect("an unfinished game has a move");
            line.push(mv);
        }
        line
    }

    fn line(&self, rank: usize, score: Score, moves: Vec<Move>) -> Line {
        let (depth, selective_depth) = (moves.len() as u32, self.deepest.max(moves.len()) as u32);
        Line { depth, selective_depth, rank, score, bound: Bound::Exact, draw_chance: None, moves }
    }

    fn children(&self, parent: Node, moves: &[Move]) -> impl Iterator<Item = (Node, Move)> {
        (parent.first_child as usize..).zip(moves).map(|(index, &mv)| (self.get(index), mv))
    }

    fn progress(&self) -> Progress {
        self.walk.progress((self.used as u64 * 1000 / self.walk.cells.len() as u64) as u32)
    }

    fn get(&self, index: usize) -> Node {
        let [visits, points, first_child] = self.walk.cells[index].get();
        Node { visits, points, first_child }
    }

    fn set(&self, index: usize, node: Node) {
        self.walk.cells[index].set([node.visits, node.points, node.first_child]);
    }
}
