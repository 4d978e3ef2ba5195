//! Which move the table's values recommend.

use std::cmp::Reverse;

use super::values::{Position, Values};
use crate::base::{Bound, Move, Score};
use crate::search::Line;
use crate::solve::retrograde::Distance;
use crate::solve::{Advice, Fact, Facts};

/// A drawn line has no end. In this many plies no position can come up twice.
const DRAWN_LINE_PLIES: usize = 4;

impl Values<'_> {
    pub fn score_of_move_to(&self, next: Position) -> Score {
        match self.distance(next).map(i32::from) {
            None => Score::ProvenDraw,
            Some(plies) if plies % 2 == 0 => Score::Mate(plies + 1),
            Some(plies) => Score::Mate(-plies - 1),
        }
    }

    /// Lower is better. Among moves of one value, the best leaves the opponent the most replies
    /// that change the result, and then the fewest that do not.
    fn rank_of_move_to(&self, next: Position) -> impl Ord + use<> {
        let merit = self.score_of_move_to(next).merit();
        let (mut mistakes, mut sound) = (0, 0);
        for (_, after) in self.successors(next).filter(|_| !self.is_end(next)) {
            let is_sound = self.score_of_move_to(after).merit().signum() == -merit.signum();
            *(if is_sound { &mut sound } else { &mut mistakes }) += 1;
        }
        (Reverse(merit), Reverse(mistakes), sound)
    }

    pub fn best_move(&self, position: Position) -> Option<(Move, Position)> {
        self.successors(position).min_by_key(|&(_, next)| self.rank_of_move_to(next))
    }

    pub fn line(&self, first: (Move, Position), rank: usize) -> Line {
        let score = self.score_of_move_to(first.1);
        let length = if score == Score::ProvenDraw { DRAWN_LINE_PLIES } else { usize::MAX };
        let onward = |&(_, at): &(Move, Position)| self.best_move(at).filter(|_| !self.is_end(at));
        let steps = std::iter::successors(Some(first), onward).take(length);
        let moves: Vec<Move> = steps.map(|(mv, _)| mv).collect();
        let depth = moves.len() as u32;
        Line {
            depth,
            selective_depth: depth,
            rank,
            score,
            bound: Bound::Exact,
            draw_chance: None,
            moves,
        }
    }

    /// Whether the `wanted` best of `choices` are known, and their values.
    pub fn can_rank(&self, choices: &[(Move, Position)], wanted: usize) -> bool {
        let settled = || choices.iter().filter(|&&(_, next)| self.is_final(next));
        let wins = settled().filter(|&&(_, next)| self.score_of_move_to(next).merit() > 0);
        wins.count() >= wanted || settled().count() == choices.len()
    }

    pub fn advice(&self, mut choices: Vec<(Move, Position)>, wanted: usize) -> Advice {
        if !self.can_rank(&choices, wanted) {
            return Advice::Partial(self.facts(&choices));
        }
        choices.sort_by_cached_key(|&(_, next)| self.rank_of_move_to(next));
        let lines = choices.into_iter().zip(1..=wanted);
        Advice::Perfect(lines.map(|(first, rank)| self.line(first, rank)).collect())
    }

    /// History can spoil a win of the table, but cannot turn it into a loss. While one may still
    /// hold, the draws are kept from the search, which would not know the difference.
    fn facts(&self, choices: &[(Move, Position)]) -> Facts {
        let may_win = |next| {
            let is_win = |distance: Distance| distance.is_some_and(|plies| plies % 2 == 0);
            is_win(if self.is_final(next) {
                self.distance(next)
            } else {
                self.distance_without_history(next)
            })
        };
        let has_hope = choices.iter().any(|&(_, next)| may_win(next));
        let fact = |next| match (self.is_final(next), self.score_of_move_to(next)) {
            (true, Score::ProvenDraw) if has_hope => Fact::Unknown,
            (true, score) => Fact::Worth(score),
            (false, _) if may_win(next) => Fact::Safe,
            (false, _) => Fact::Unknown,
        };
        let mates = choices.iter().filter(|&&(_, next)| fact(next).mate().is_some());
        let facts =
            Facts::new(choices.iter().map(|&(mv, next)| (mv, fact(next))).collect(), !has_hope);
        facts.with_mating_lines(mates.map(|&first| self.line(first, 1).moves).collect())
    }
}
