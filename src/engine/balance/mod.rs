//! Finds stones to add that leave a position level, for Swap2 and for Yixin-Board.
//!
//! [`Proposals`] draws them at random, and a [`Ladder`] gives the promising ones ever longer
//! searches. It has an answer after the first, and a better one the longer it runs.

mod ladder;
mod proposals;

use std::hash::{BuildHasher, RandomState};

use super::{Engine, Running, Task};
use crate::base::{Bound, Move, Random};
use crate::rules::Game;
use crate::search::{Budget, Conclusion, Limits, Line, Progress, Request};
use ladder::Ladder;
use proposals::Proposals;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Goal {
    /// How many to add, the colours taking turns.
    pub stones: usize,
    /// The score to leave for the side that places the first.
    pub score: i32,
}

impl Engine {
    /// The conclusion's line is the stones. It has none if any choice of them ends the game.
    pub(super) fn start_balancing(
        &mut self,
        task: Task,
        goal: Goal,
        mut report: impl FnMut(&Line, &Progress) + Send + 'static,
    ) -> Running<'_, Conclusion> {
        let (game, limits) = (task.game.clone(), task.limits.clone());
        let (overhead, seed) = (self.options().move_overhead, self.options().classic.seed);
        let random = Random::new(if seed == 0 { RandomState::new().hash_one(()) } else { seed });
        self.start(task.control, move |workshop, crew, control| {
            let request = Request { overhead, ..Request::new(&game, &limits, &control) };
            let budget = Budget::new(&request);
            let movetime = budget.expected_time();
            let budget = budget.with_time(movetime);
            let mut proposals = Proposals::new(&game, request.root_moves(), goal.stones, random);
            let mut ladder = Ladder::new(goal.score, limits.depth);
            let mut conclusion = Conclusion::default();
            while let Some(trial) = ladder.next_trial(&mut proposals) {
                let Conclusion { lines, progress } = &mut conclusion;
                let nodes = trial.nodes.min(budget.node_limit().saturating_sub(progress.nodes));
                let limits = &Limits { movetime, nodes: Some(nodes), ..Limits::default() };
                let game = &after(&game, &trial.stones).expect("a proposal is legal");
                let task = Task { game, limits, control: control.clone() };
                let found = workshop.search(&task, crew, &mut |_, _| {})?;
                *progress =
                    Progress { nodes: progress.nodes + found.progress.nodes, ..found.progress };
                let is_spent = budget.is_spent(progress.nodes);
                // A search that was cut short says less than the one before it.
                if !is_spent || lines.is_empty() {
                    let line = line_through(trial.stones.clone(), &found.lines[0]);
                    ladder.record(trial.rung, line);
                }
                if let Some(best) = ladder.best().filter(|&best| lines.first() != Some(best)) {
                    report(best, progress);
                    *lines = vec![best.clone()];
                }
                if is_spent {
                    break;
                }
            }
            Ok(conclusion)
        })
    }
}

/// The game once `stones` are added, if it goes on.
fn after(game: &Game, stones: &[Move]) -> Option<Game> {
    let mut game = game.clone();
    stones.iter().try_for_each(|&stone| game.play(stone)).ok()?;
    game.ending().is_none().then_some(game)
}

/// What `stones` are worth to the side that places the first, given the best line after them.
fn line_through(stones: Vec<Move>, sequel: &Line) -> Line {
    let score = stones.iter().fold(sequel.score, |score, _| score.before_move());
    Line { score, bound: Bound::Exact, moves: stones, ..sequel.clone() }
}
