//! Ending a game early, by its length or by the engines' scores. The rules are fastchess's.

use std::fmt;

use super::decision::Decision;
use crate::base::{Score, Side};
use crate::client::keys::{self, KeyError};
use crate::records::Termination;

/// More than fills the largest board. It keeps an endless game's record within bounds.
const MOST_PLIES: u64 = 20_000;

#[derive(Clone, Copy, Debug, Default)]
pub struct Adjudication {
    /// The most moves by each side after the opening.
    pub max_moves: Option<u64>,
    /// The most plies, the opening's included.
    pub draw_after: Option<u64>,
    pub draw: Option<DrawRule>,
    pub resign: Option<ResignRule>,
}

/// A draw once `move_number` moves are made, and both sides have long scored the game as level.
#[derive(Clone, Copy, Debug)]
pub struct DrawRule {
    move_number: u32,
    move_count: u64,
    score: u32,
}

/// A loss for a side that has long scored the game as lost.
#[derive(Clone, Copy, Debug)]
pub struct ResignRule {
    move_count: u64,
    score: u32,
    /// Whether the opponent must agree.
    is_two_sided: bool,
}

impl DrawRule {
    pub fn parse(words: &[String]) -> Result<DrawRule, KeyError> {
        let mut rule = DrawRule { move_number: 0, move_count: 1, score: 0 };
        keys::for_each(words, |key, value| {
            match key {
                "movenumber" => rule.move_number = keys::whole(value)?,
                "movecount" => rule.move_count = keys::positive(value)?,
                "score" => rule.score = keys::whole(value)?,
                _ => return Err(keys::unknown("movenumber, movecount, score")),
            }
            Ok(())
        })?;
        Ok(rule)
    }

    fn applies(&self, scores: &[(Side, Option<Score>)], plies: usize) -> bool {
        let is_level = |score| match score {
            Score::Cp(cp) => cp.unsigned_abs() <= self.score,
            Score::ProvenDraw => true,
            Score::Mate(_) => false,
        };
        plies / 2 >= self.move_number as usize
            && Side::BOTH.iter().all(|&side| has_held(scores, side, self.move_count, is_level))
    }
}

impl ResignRule {
    pub fn parse(words: &[String]) -> Result<ResignRule, KeyError> {
        let mut rule = ResignRule { move_count: 1, score: 0, is_two_sided: false };
        keys::for_each(words, |key, value| {
            match key {
                "movecount" => rule.move_count = keys::positive(value)?,
                "score" => rule.score = keys::whole(value)?,
                "twosided" => rule.is_two_sided = keys::boolean(value)?,
                _ => return Err(keys::unknown("movecount, score, twosided")),
            }
            Ok(())
        })?;
        Ok(rule)
    }

    fn applies(&self, scores: &[(Side, Option<Score>)], side: Side) -> bool {
        let is_decisive = |sign: i64| {
            move |score| match score {
                Score::Cp(cp) => sign * i64::from(cp) >= i64::from(self.score).max(1),
                Score::Mate(plies) => sign * i64::from(plies) > 0,
                Score::ProvenDraw => false,
            }
        };
        has_held(scores, side, self.move_count, is_decisive(-1))
            && (!self.is_two_sided || has_held(scores, !side, self.move_count, is_decisive(1)))
    }
}

/// Whether each of the last `count` moves of `side` came with a score that passes `test`.
fn has_held(
    scores: &[(Side, Option<Score>)],
    side: Side,
    count: u64,
    test: impl Fn(Score) -> bool,
) -> bool {
    let own = scores.iter().rev().filter(|&&(mover, _)| mover == side);
    own.take(count as usize).take_while(|(_, score)| score.is_some_and(&test)).count() as u64
        == count
}

impl Adjudication {
    /// `scores` has an entry for each move after the opening.
    pub fn judge(&self, scores: &[(Side, Option<Score>)], opening: usize) -> Option<Decision> {
        if self.draw_after.is_some_and(|plies| (opening + scores.len()) as u64 >= plies) {
            return Some(Decision::adjudicated_draw("move limit"));
        }
        let &(mover, _) = scores.last()?;
        if self.resign.is_some_and(|rule| rule.applies(scores, mover)) {
            return Some(Decision::loss(mover, Termination::Adjudication, "resigned"));
        }
        if self.draw.is_some_and(|rule| rule.applies(scores, opening + scores.len())) {
            return Some(Decision::adjudicated_draw("level scores"));
        }
        let most = self.max_moves.map_or(MOST_PLIES, |moves| moves.min(MOST_PLIES / 2) * 2);
        (scores.len() as u64 >= most).then(|| Decision::adjudicated_draw("move limit"))
    }
}

impl fmt::Display for DrawRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let DrawRule { move_number, move_count, score } = self;
        write!(f, "movenumber={move_number} movecount={move_count} score={score}")
    }
}

impl fmt::Display for ResignRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ResignRule { move_count, score, is_two_sided } = self;
        write!(f, "movecount={move_count} score={score} twosided={is_two_sided}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(text: &str) -> Vec<String> {
        text.split(' ').map(str::to_owned).collect()
    }

    /// The number of plies after which a game with these scores is adjudicated.
    fn length(rules: Adjudication, scores: &[i32]) -> Option<usize> {
        let scores = scores.iter().map(|&cp| Some(Score::Cp(cp)));
        let scores: Vec<_> = Side::BOTH.into_iter().cycle().zip(scores).collect();
        (1..=scores.len()).find(|&plies| rules.judge(&scores[..plies], 0).is_some())
    }

    #[test]
    fn a_draw_needs_a_late_and_unbroken_run() {
        let draw = DrawRule::parse(&words("movenumber=3 movecount=2 score=10")).ok();
        let rules = Adjudication { draw, ..Adjudication::default() };
        assert_eq!(length(rules, &[0; 9]), Some(6));
        assert_eq!(length(rules, &[0, 0, 0, 11, 0, -10, 10, 0, 0]), Some(8));
    }

    #[test]
    fn a_two_sided_resignation_needs_the_winner_to_agree() {
        let rules = |text| Adjudication {
            resign: ResignRule::parse(&words(text)).ok(),
            ..Adjudication::default()
        };
        let scores = [-500, 0, -500, 500, -500, 500, -500];
        assert_eq!(length(rules("movecount=2 score=500"), &scores), Some(3));
        assert_eq!(length(rules("movecount=2 score=500 twosided=true"), &scores), Some(7));
        assert_eq!(length(rules("movecount=2 score=500 twosided=true"), &[-500; 9]), None);
    }

    #[test]
    fn the_move_limit_counts_both_sides() {
        let rules = Adjudication { max_moves: Some(3), ..Adjudication::default() };
        assert_eq!(length(rules, &[0; 9]), Some(6));
    }
}
