//! What has been proven about the moves at the root, and what that makes of the search's lines.

use std::cmp::Reverse;

use crate::base::{Bound, Move, Score};
use crate::search::Line;

/// What is known of one move, for the side that makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    Unknown,
    /// It draws at least.
    Safe,
    Worth(Score),
}

impl Fact {
    fn value(self) -> Option<Score> {
        if let Fact::Worth(score) = self { Some(score) } else { None }
    }

    /// The plies of a proven win, or negated of a proven loss.
    pub fn mate(self) -> Option<i32> {
        if let Fact::Worth(Score::Mate(plies)) = self { Some(plies) } else { None }
    }

    fn is_safe(self) -> bool {
        matches!(self, Fact::Safe | Fact::Worth(Score::ProvenDraw | Score::Mate(1..)))
    }

    fn is_lost(self) -> bool {
        matches!(self, Fact::Worth(Score::Mate(..0)))
    }
}

/// A fact for each of the moves to choose from.
#[derive(Clone, Debug)]
pub struct Facts {
    moves: Vec<(Move, Fact)>,
    /// Whether it is proven that none of them wins.
    is_winless: bool,
    /// For each mate, a line that ends the game within its plies.
    mating_lines: Vec<Vec<Move>>,
}

impl Facts {
    pub fn new(mut moves: Vec<(Move, Fact)>, cannot_win: bool) -> Facts {
        let is_settled = |fact: Fact| fact.value().is_some_and(|score| score.merit() <= 0);
        let is_winless = cannot_win || moves.iter().all(|&(_, fact)| is_settled(fact));
        for (_, fact) in moves.iter_mut().filter(|(_, fact)| is_winless && *fact == Fact::Safe) {
            *fact = Fact::Worth(Score::ProvenDraw);
        }
        Facts { moves, is_winless, mating_lines: Vec::new() }
    }

    pub fn with_mating_lines(self, mating_lines: Vec<Vec<Move>>) -> Facts {
        Facts { mating_lines, ..self }
    }

    pub fn add_win(&mut self, line: &Line) {
        let (mv, score) = (line.moves[0], line.score);
        self.mating_lines.insert(0, line.moves.clone());
        self.moves.retain(|&(other, _)| other != mv);
        self.moves.push((mv, Fact::Worth(score)));
    }

    /// Whether a win may exist, though none has been found.
    pub fn may_hide_win(&self) -> bool {
        !self.is_winless && !self.has_win()
    }

    /// The moves to limit a search for `wanted` lines to, or none for no limit: the safe ones,
    /// or failing that those not known to lose.
    pub fn shortlist(&self, wanted: usize) -> Vec<Move> {
        let those = |is_fit: fn(Fact) -> bool| -> Vec<Move> {
            self.moves.iter().filter(|&&(_, fact)| is_fit(fact)).map(|&(mv, _)| mv).collect()
        };
        let list = [Fact::is_safe, |fact: Fact| !fact.is_lost()]
            .into_iter()
            .map(those)
            .find(|list| list.len() >= wanted);
        list.filter(|list| list.len() < self.moves.len() && !self.has_win()).unwrap_or_default()
    }

    /// Gives the search's lines their proven scores, and puts them in order again.
    pub fn revise(&self, searched: &[Line]) -> Vec<Line> {
        let Some(first) = searched.first() else { return Vec::new() };
        let mut lines: Vec<Line> = searched.iter().map(|line| self.rescore(line)).collect();
        if let Some((mv, score)) = self.best()
            && lines.iter().all(|line| line.moves[0] != mv)
        {
            lines.push(Line {
                score,
                bound: Bound::Exact,
                moves: self.line_from(mv),
                ..first.clone()
            });
        }
        lines.sort_by_key(|line| Reverse((line.score.merit(), line.score == Score::ProvenDraw)));
        lines.truncate(searched.len());
        lines.iter_mut().zip(1..).for_each(|(line, rank)| line.rank = rank);
        // The first line's score is the position's, so it may be no worse than an unproven move.
        let is_sound = match lines[0].score {
            Score::Mate(..0) if matches!(first.score, Score::Mate(..0)) => true,
            Score::Mate(..0) => self.moves.iter().all(|(_, fact)| fact.is_lost()),
            _ => true,
        };
        if lines[0].score == Score::ProvenDraw && !self.is_winless {
            lines[0].score = Score::Cp(0);
        }
        if is_sound { lines } else { searched.to_vec() }
    }

    fn rescore(&self, line: &Line) -> Line {
        let fact = self.moves.iter().find(|&&(mv, _)| mv == line.moves[0]);
        let score = match (fact.and_then(|(_, fact)| fact.value()), line.score) {
            (Some(Score::Mate(proven)), Score::Mate(found)) if proven.abs() < found.abs() => {
                let moves = self.line_from(line.moves[0]);
                return Line { score: Score::Mate(proven), moves, ..line.clone() };
            }
            (Some(proven), Score::Cp(_)) => proven,
            (None, Score::Cp(cp)) if self.is_winless => Score::Cp(cp.min(0)),
            _ => return line.clone(),
        };
        // The search's line was found without the proof, so a decided game may not follow it.
        let is_mate = matches!(score, Score::Mate(_));
        let moves = if is_mate { self.line_from(line.moves[0]) } else { line.moves.clone() };
        Line { score, bound: Bound::Exact, moves, ..line.clone() }
    }

    fn line_from(&self, mv: Move) -> Vec<Move> {
        self.mating_lines.iter().find(|line| line[0] == mv).cloned().unwrap_or_else(|| vec![mv])
    }

    /// The first of the moves with the best proven value.
    fn best(&self) -> Option<(Move, Score)> {
        let valued = self.moves.iter().filter_map(|&(mv, fact)| Some((mv, fact.value()?)));
        valued.min_by_key(|(_, score)| Reverse(score.merit()))
    }

    fn has_win(&self) -> bool {
        self.best().is_some_and(|(_, score)| score.merit() > 0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Score::{Cp, Mate, ProvenDraw};
    use crate::base::Square;

    fn mv(file: u8) -> Move {
        Move::Place(Square::new(file, 0))
    }

    fn facts(of_moves: &[Fact], cannot_win: bool) -> Facts {
        Facts::new((0..).map(mv).zip(of_moves.iter().copied()).collect(), cannot_win)
    }

    fn revised(facts: &Facts, file: u8, score: Score) -> (Move, Score) {
        let moves = vec![mv(file)];
        let line = Line {
            depth: 1,
            selective_depth: 1,
            rank: 1,
            score,
            bound: Bound::Exact,
            draw_chance: None,
            moves,
        };
        let lines = facts.revise(&[line]);
        (lines[0].moves[0], lines[0].score)
    }

    #[test]
    fn a_draw_limits_the_choice_and_leaves_the_rest_to_the_search() {
        let facts = facts(&[Fact::Safe, Fact::Unknown, Fact::Safe], true);
        assert_eq!(facts.shortlist(1), [mv(0), mv(2)]);
        assert_eq!(revised(&facts, 2, Cp(80)), (mv(2), ProvenDraw));
    }

    #[test]
    fn the_quicker_of_two_wins_is_played() {
        let facts = facts(&[Fact::Worth(Mate(9)), Fact::Unknown], false);
        assert_eq!(revised(&facts, 1, Cp(900)), (mv(0), Mate(9)));
        assert_eq!(revised(&facts, 1, Mate(5)), (mv(1), Mate(5)));
    }

    #[test]
    fn one_moves_value_is_not_passed_off_as_the_positions() {
        let lost = facts(&[Fact::Worth(Mate(-20)), Fact::Unknown], false);
        assert_eq!(revised(&lost, 1, Mate(-4)), (mv(0), Mate(-20)));
        assert_eq!(revised(&lost, 0, Cp(-5)), (mv(0), Cp(-5)));
        let drawn = facts(&[Fact::Worth(ProvenDraw), Fact::Unknown], false);
        assert_eq!(revised(&drawn, 0, Cp(30)), (mv(0), Cp(0)));
    }
}
