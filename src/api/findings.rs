//! What searching and solving return.

use std::time::Duration;

use super::game::{Game, Move, Outcome};
use crate::solve::Solutions;
use crate::{base, search};

/// What a line is worth to the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Score {
    /// An estimate.
    Cp(i32),
    /// A proof that the game ends within this many plies: won if positive, lost if negative.
    Mate(i32),
    /// A proof that neither side can force a win.
    ProvenDraw,
}

/// One of the best lines found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line {
    /// What it is worth to the side to move.
    pub score: Score,
    /// The points that the side to move can expect, from 0 to 1. Only a proof reaches an end.
    pub win_rate: f64,
    /// The nominal depth to which it was searched.
    pub depth: u32,
    /// Never empty.
    pub moves: Vec<Move>,
}

impl Line {
    fn new(line: &search::Line) -> Line {
        let score = match line.score {
            base::Score::Cp(cp) => Score::Cp(cp),
            base::Score::Mate(plies) => Score::Mate(plies),
            base::Score::ProvenDraw => Score::ProvenDraw,
        };
        let moves = line.moves.iter().copied().map(Move).collect();
        Line { score, win_rate: line.score.win_rate(), depth: line.depth, moves }
    }
}

/// What a search has found.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Analysis {
    /// Best first, up to the option `MultiPV`. There are none in a finished game.
    pub lines: Vec<Line>,
    /// The positions visited.
    pub nodes: u64,
    /// The time taken.
    pub time: Duration,
}

impl Analysis {
    pub(super) fn new(conclusion: &search::Conclusion) -> Analysis {
        let search::Progress { nodes, elapsed, .. } = conclusion.progress;
        Analysis { lines: conclusion.lines.iter().map(Line::new).collect(), nodes, time: elapsed }
    }

    /// Takes a line in place of those of its rank and below, which were searched less deeply.
    pub(super) fn update(&mut self, line: &search::Line, progress: &search::Progress) {
        self.lines.truncate(line.rank - 1);
        self.lines.push(Line::new(line));
        (self.nodes, self.time) = (progress.nodes, progress.elapsed);
    }

    /// A legal move, unless the game is over.
    pub fn best_move(&self) -> Option<Move> {
        self.lines.first()?.moves.first().copied()
    }

    /// The best line's score, unless the game is over.
    pub fn score(&self) -> Option<Score> {
        self.lines.first().map(|line| line.score)
    }
}

/// What a position or a move is proven to be worth to the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Value {
    /// It wins within this many plies.
    Win(u32),
    /// It loses within this many plies.
    Loss(u32),
    /// Neither side can force a win.
    Draw,
    /// Nothing was proven in the time.
    Unknown,
}

impl Value {
    fn of_score(score: Option<base::Score>) -> Value {
        match score {
            Some(base::Score::Mate(plies @ 1..)) => Value::Win(plies.unsigned_abs()),
            Some(base::Score::Mate(plies)) => Value::Loss(plies.unsigned_abs()),
            Some(base::Score::ProvenDraw) => Value::Draw,
            Some(base::Score::Cp(_)) | None => Value::Unknown,
        }
    }

    pub(super) fn of_finished(game: &Game) -> Option<Value> {
        game.outcome().map(|outcome| match outcome {
            Outcome::Win(side) if side == game.side_to_move() => Value::Win(0),
            Outcome::Win(_) => Value::Loss(0),
            Outcome::Draw => Value::Draw,
        })
    }
}

/// What could be proven of a position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The position's value. A finished game is won or lost in 0 plies, or drawn.
    pub value: Value,
    /// A move that achieves it, unless the value is unknown or the game is over.
    pub best_move: Option<Move>,
    /// Every legal move and its value, best first, if the goal was
    /// [`EveryMove`](super::Goal::EveryMove).
    pub moves: Vec<(Move, Value)>,
    /// The positions visited.
    pub nodes: u64,
    /// The time taken.
    pub time: Duration,
}

impl Solution {
    pub(super) fn new(found: Solutions, finished: Option<Value>, time: Duration) -> Solution {
        let Solutions { position, mut moves, nodes, .. } = found;
        // A move of unknown value ranks just below the draws.
        moves.sort_by_key(|&(mv, score)| (-score.map_or(-1, base::Score::merit), mv));
        let valued = |(mv, score)| (Move(mv), Value::of_score(score));
        Solution {
            value: finished.unwrap_or(Value::of_score(position.map(|solution| solution.score))),
            best_move: position.map(|solution| Move(solution.best)),
            moves: moves.into_iter().map(valued).collect(),
            nodes,
            time,
        }
    }
}
