//! One depth-first search. Pruning turns minimax into alpha-beta, and a table that into negamax.

use super::memory::{Entry, Memory};
use super::value::{INFINITY, Value, estimate, plies_to_end, rebase, win_in};
use super::walk::{Halt, Walk};
use super::{Algorithm, Ordering, Step};
use crate::base::{Bound, Move, Outcome, Random};

/// A value, and the moves that lead to it with the last one first.
pub struct Variation {
    pub value: Value,
    pub moves_reversed: Vec<Move>,
}

impl Variation {
    fn leaf(value: Value) -> Variation {
        Variation { value, moves_reversed: Vec::new() }
    }
}

/// What a node inherits from the line that leads to it.
#[derive(Clone)]
pub struct Trail {
    /// The evaluation's running total for the side to move, if it keeps one.
    total: Option<i64>,
    /// Each leaf's noise depends on its line alone, so pruning and ordering cannot change it.
    chances: Random,
}

pub struct Minimax<'a> {
    pub walk: Walk<'a>,
    pub memory: Option<Memory<'a>>,
}

impl<'a> Minimax<'a> {
    pub fn new(walk: Walk<'a>) -> Minimax<'a> {
        let remembers = walk.player.algorithm == Algorithm::Negamax;
        Minimax { memory: remembers.then(|| Memory::new(walk.cells)), walk }
    }

    pub fn root_trail(&self) -> Trail {
        let total = self.walk.player.evaluation.running_total(self.walk.request.game.setup());
        Trail { total, chances: self.walk.random.clone() }
    }

    /// What `mv` is worth to the mover, looking `depth` plies ahead with `mv` as the first.
    /// A value outside `alpha..beta` is only a bound.
    pub fn search_move(
        &mut self,
        mv: Move,
        trail: &Trail,
        depth: u32,
        (alpha, beta): (Value, Value),
    ) -> Result<Variation, Halt> {
        self.walk.check_budget()?;
        self.walk.nodes += 1;
        let ply = self.walk.ply();
        self.walk.make(mv);
        let mut variation = match self.walk.outcome() {
            None if depth > 1 => {
                let total = trail.total.map(|_| -self.evaluate(mv, trail));
                let trail = Trail { total, chances: trail.chances.fork(stream(mv)) };
                let reply = self.search(&trail, depth - 1, (-beta, -alpha))?;
                Variation { value: -reply.value, ..reply }
            }
            outcome => Variation::leaf(self.judge(outcome, mv, trail, self.noise(mv, trail))),
        };
        self.walk.back_to(ply);
        variation.moves_reversed.push(mv);
        Ok(variation)
    }

    /// What this unfinished position is worth to the side to move.
    fn search(
        &mut self,
        trail: &Trail,
        depth: u32,
        (alpha, beta): (Value, Value),
    ) -> Result<Variation, Halt> {
        let ply = self.walk.ply() as i32;
        let key = self.memory.is_some().then(|| self.walk.position().setup().key());
        let known = key.and_then(|key| self.memory.as_ref()?.probe(key));
        if let Some(value) = known.and_then(|entry| settles(entry, depth, ply, (alpha, beta))) {
            return Ok(Variation::leaf(value));
        }

        let mut moves = self.walk.moves();
        self.sort(&mut moves, trail)?;
        let first = known.map_or(0, |entry| entry.best % moves.len());
        let prunes = self.walk.player.algorithm != Algorithm::Minimax;
        let (mut best, mut best_index) = (Variation::leaf(-INFINITY), first);
        for index in [first].into_iter().chain((0..moves.len()).filter(|&index| index != first)) {
            let window = (alpha.max(best.value), beta);
            let variation = self.search_move(moves[index], trail, depth, window)?;
            if variation.value > best.value {
                (best, best_index) = (variation, index);
            }
            if prunes && best.value >= beta {
                break;
            }
        }

        if let Some((memory, key)) = self.memory.as_mut().zip(key) {
            let (value, bound) = (rebase(best.value, ply), bound(best.value, (alpha, beta)));
            memory.store(key, Entry { value, bound, depth, best: best_index });
        }
        Ok(best)
    }

    /// Puts `moves` in the order that the player asks for. This look ahead counts no nodes.
    pub fn sort(&mut self, moves: &mut [Move], trail: &Trail) -> Result<(), Halt> {
        let sign = match self.walk.player.ordering {
            Ordering::None => return Ok(()),
            Ordering::Best => -1,
            Ordering::Worst => 1,
        };
        let (ply, mut scored) = (self.walk.ply(), Vec::with_capacity(moves.len()));
        for &mv in &*moves {
            self.walk.check_budget()?;
            self.walk.make(mv);
            scored.push((sign * self.judge(self.walk.outcome(), mv, trail, 0), mv));
            self.walk.back_to(ply);
        }
        scored.sort_by_key(|&(score, _)| score);
        moves.iter_mut().zip(scored).for_each(|(place, (_, mv))| *place = mv);
        Ok(())
    }

    /// The static value of `mv`, just made, to the side that made it.
    fn judge(&self, outcome: Option<Outcome>, mv: Move, trail: &Trail, noise: i64) -> Value {
        let next = self.walk.position().setup().side_to_move;
        match outcome {
            Some(Outcome::Win(winner)) if winner == next => -win_in(self.walk.ply()),
            Some(Outcome::Win(_)) => win_in(self.walk.ply()),
            Some(Outcome::Draw) => estimate(noise),
            None => estimate(self.evaluate(mv, trail) + noise),
        }
    }

    fn evaluate(&self, mv: Move, trail: &Trail) -> i64 {
        let before = self.walk.position_at(self.walk.ply() - 1).setup();
        let step = Step { before, mv, after: self.walk.position().setup() };
        trail.total.unwrap_or(0) + self.walk.player.evaluation.score(&step)
    }

    /// The noise of the leaf after `mv`, just made. It always counts for the root's mover.
    fn noise(&self, mv: Move, trail: &Trail) -> i64 {
        let noise = match self.walk.player.noise {
            0 => 0,
            most => trail.chances.fork(stream(mv)).below(usize::from(most) + 1) as i64,
        };
        if self.walk.ply() % 2 == 1 { noise } else { -noise }
    }
}

/// The value of a position, if `entry` makes searching it needless. A deeper entry is not used,
/// so that negamax answers the same question as alpha-beta.
fn settles(entry: Entry, depth: u32, ply: i32, window: (Value, Value)) -> Option<Value> {
    let value = rebase(entry.value, -ply);
    let is_enough = entry.bound == Bound::Exact || entry.bound == bound(value, window);
    // An entry holds no line, and the best line of a mate must reach the end of the game.
    let needs_line = bound(value, window) == Bound::Exact && plies_to_end(value).is_some();
    (entry.depth == depth && is_enough && !needs_line).then_some(value)
}

fn bound(value: Value, (alpha, beta): (Value, Value)) -> Bound {
    match value {
        _ if value >= beta => Bound::Lower,
        _ if value <= alpha => Bound::Upper,
        _ => Bound::Exact,
    }
}

/// A number that no other move of the position has.
fn stream(mv: Move) -> u64 {
    let squares = match mv {
        Move::Place(at) => [at; 4],
        Move::Slide(only) => [only.from, only.to, only.to, only.to],
        Move::Turn(first, second) => [first.from, first.to, second.from, second.to],
    };
    squares.iter().fold(0, |bits, at| bits << 16 | u64::from(at.rank) << 8 | u64::from(at.file))
}
