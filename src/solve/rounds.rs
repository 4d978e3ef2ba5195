//! Solving outright. Nobody knows beforehand whether the solver or the search will find a proof,
//! nor which move is the easy one, so all take turns, in rounds that double in length.

use std::cmp::Reverse;

use super::{Partial, Solution, Team};
use crate::base::{Move, Outcome, Score};
use crate::rules::Game;
use crate::search::{Budget, Limits, Request};

/// Enough to shorten most proofs as well as find them.
const FIRST_ROUND_NODES: u64 = 1 << 19;
/// However busy the solver is, the search gets one part in this many of a round.
const LEAST_SEARCH_SHARE: u64 = 16;

/// What could be proven of a position in the time.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Solutions {
    pub position: Option<Solution>,
    /// If they were asked for, all legal moves and what they are worth to the side that moves.
    pub moves: Vec<(Move, Option<Score>)>,
    /// What is known short of the position's value.
    pub partial: Partial,
    pub nodes: u64,
}

impl Team<'_> {
    /// Works until all is proven or the request's `movetime` is over. A finished game has nothing
    /// to prove.
    pub fn solve(&self, request: &Request, all_moves: bool) -> Solutions {
        if request.game.ending().is_some() {
            return Solutions::default();
        }
        let moves = if all_moves { request.game.legal_moves() } else { Vec::new() };
        let moves = moves.into_iter().map(|mv| (mv, None)).collect();
        let mut found = Solutions { moves, ..Solutions::default() };
        let has_time = || !Budget::new(request).is_spent(0);
        let mut nodes = FIRST_ROUND_NODES;
        loop {
            if found.position.is_none() {
                self.take_turns(request, nodes, &mut found);
            }
            let open = found.moves.iter().filter(|(_, value)| value.is_none()).count() as u64;
            for (mv, value) in found.moves.iter_mut().filter(|(_, value)| value.is_none()) {
                if has_time() {
                    *value = self.attempt_move(request, *mv, 4 * nodes / open, &mut found.nodes);
                }
            }
            found.reconcile();
            if found.is_complete() || !has_time() {
                return found;
            }
            nodes = (nodes * 2).min(u64::MAX / 8);
        }
    }

    /// The first round alone, which settles most unfinished positions.
    pub fn solve_briefly(&self, request: &Request) -> Solutions {
        let mut found = Solutions::default();
        self.take_turns(request, FIRST_ROUND_NODES, &mut found);
        found
    }

    fn take_turns(&self, request: &Request, nodes: u64, found: &mut Solutions) {
        match self.attempt(request, nodes, &mut found.nodes) {
            Ok(solution) => found.position = Some(solution),
            Err(partial) => found.partial.add(partial),
        }
        self.watch.inspect(|watch| watch.show(&found.partial));
    }

    fn attempt_move(
        &self,
        request: &Request,
        mv: Move,
        nodes: u64,
        spent: &mut u64,
    ) -> Option<Score> {
        let mut game: Game = request.game.clone();
        game.play(mv).ok()?;
        match game.ending().map(|ending| ending.outcome) {
            Some(Outcome::Draw) => Some(Score::ProvenDraw),
            Some(Outcome::Win(side)) if side == game.side_to_move() => Some(Score::Mate(-1)),
            Some(Outcome::Win(_)) => Some(Score::Mate(1)),
            None => {
                let reply = self.attempt(&Request { game: &game, ..*request }, nodes, spent);
                Some(reply.ok()?.score.before_move())
            }
        }
    }

    /// One turn each for the solver and the search. Their tables carry the work over.
    fn attempt(&self, request: &Request, nodes: u64, spent: &mut u64) -> Result<Solution, Partial> {
        let mut inquiry = self.inquiry(request, Budget::new(request).with_nodes(nodes));
        let solution = self.solver.and_then(|solver| solver.solve(&mut inquiry));
        *spent += inquiry.effort.nodes();
        let solution = solution.or_else(|| {
            let nodes = Some(inquiry.effort.nodes_left().max(nodes / LEAST_SEARCH_SHARE));
            let found = self.search_quietly(request, &Limits { nodes, ..request.limits.clone() });
            *spent += found.progress.nodes;
            let line = found.lines.first().filter(|line| matches!(line.score, Score::Mate(_)))?;
            Some(Solution { score: line.score, best: line.moves[0] })
        });
        solution.ok_or(inquiry.partial)
    }
}

impl Partial {
    /// A round that is cut short may know less than the one before.
    fn add(&mut self, later: Partial) {
        self.cannot_win |= later.cannot_win;
        self.cannot_lose |= later.cannot_lose;
        self.winless_moves.extend(later.winless_moves);
        self.winless_moves.sort_unstable();
        self.winless_moves.dedup();
        self.obstacle = later.obstacle;
    }
}

impl Solutions {
    fn is_complete(&self) -> bool {
        self.position.is_some() && self.moves.iter().all(|(_, value)| value.is_some())
    }

    /// Lets the position and its moves each tell the other what they prove.
    fn reconcile(&mut self) {
        if let Some(Solution { score, best }) = self.position {
            let is_lost = score.merit() < 0;
            for (_, value) in self.moves.iter_mut().filter(|(mv, _)| is_lost || *mv == best) {
                *value = Some(value.map_or(score, |own| tighter(own, score)));
            }
        }
        let old_best = self.position.map(|solution| solution.best);
        let valued = self.moves.iter().filter_map(|&(best, score)| Some((best, score?)));
        let order = |&(mv, score): &(Move, Score)| (Reverse(score.merit()), Some(mv) != old_best);
        if let Some((best, score)) = valued.min_by_key(order)
            && (score.merit() > 0 || self.moves.iter().all(|(_, value)| value.is_some()))
        {
            self.position = Some(Solution { score, best });
        }
    }
}

/// Of two proofs of one value, the one that promises the earlier end.
fn tighter(a: Score, b: Score) -> Score {
    if a.merit().abs() >= b.merit().abs() { a } else { b }
}
