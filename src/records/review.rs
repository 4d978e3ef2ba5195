//! Turns any engine's scores into win rates, grades, summaries and a turning point.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::base::{Outcome, Score, Side};

/// A side with this win rate is still in the game.
const FIGHTING_CHANCE: f64 = 0.4;

fn thousandths(share: f64) -> f64 {
    (share * 1000.0).round() / 1000.0
}

/// The score of a move that ends the game.
pub fn score_of_ending(outcome: Outcome, mover: Side) -> Score {
    match outcome {
        Outcome::Win(winner) => Score::Mate(if winner == mover { 1 } else { -1 }),
        Outcome::Draw => Score::ProvenDraw,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Grade {
    Best,
    Good,
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Grade {
    /// The grade of a move that is not the best, and gives up `loss` expected points.
    pub fn of_loss(loss: f64) -> Grade {
        match loss {
            0.3.. => Grade::Blunder,
            0.2.. => Grade::Mistake,
            0.1.. => Grade::Inaccuracy,
            _ => Grade::Good,
        }
    }

    pub fn is_error(self) -> bool {
        self >= Grade::Inaccuracy
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// A move that was played, set beside the best one. Scores and win rates are the mover's.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Verdict {
    #[serde(skip)]
    pub mover: Side,
    pub score: Score,
    pub win_rate: f64,
    pub best_score: Score,
    pub best_win_rate: f64,
    pub grade: Grade,
}

impl Verdict {
    /// `rival` is the score of the engine's own choice, if that is another move. Where the grade
    /// is `Best`, the played move is to be shown as the best one.
    pub fn new(mover: Side, played: Score, rival: Option<Score>) -> Verdict {
        let score = played.presentable();
        let better = rival.map(Score::presentable).filter(|rival| rival.merit() > score.merit());
        let best_score = better.unwrap_or(score);
        let (win_rate, best_win_rate) = (score.win_rate(), best_score.win_rate());
        let best =
            Verdict { mover, score, win_rate, best_score, best_win_rate, grade: Grade::Best };
        better.map_or(best, |_| Verdict { grade: Grade::of_loss(best.loss()), ..best })
    }

    /// The expected points that the move gave up.
    pub fn loss(&self) -> f64 {
        thousandths(self.best_win_rate - self.win_rate)
    }

    /// `side`'s win rate after the move.
    pub fn win_rate_of(&self, side: Side) -> f64 {
        if side == self.mover { self.win_rate } else { thousandths(1.0 - self.win_rate) }
    }

    /// The result that a blunder threw away, `win` or `draw`, if one of its scores is a proof.
    pub fn threw_away(&self) -> Option<&'static str> {
        match (self.grade, self.best_score, self.score) {
            (Grade::Blunder, Score::Mate(1..), _) => Some("win"),
            (Grade::Blunder, _, Score::Mate(..0)) => Some("draw"),
            _ => None,
        }
    }
}

/// One player's moves, counted by grade.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Summary {
    pub moves: usize,
    pub best: usize,
    pub good: usize,
    pub inaccuracies: usize,
    pub mistakes: usize,
    pub blunders: usize,
    /// The expected points given up by an average move.
    pub mean_loss: f64,
}

impl Summary {
    pub fn of(side: Side, verdicts: &[Verdict]) -> Summary {
        let own = || verdicts.iter().filter(|verdict| verdict.mover == side);
        let count = |grade| own().filter(|verdict| verdict.grade == grade).count();
        let (moves, loss) = (own().count(), own().fold(0.0, |sum, own| sum + own.loss()));
        Summary {
            moves,
            best: count(Grade::Best),
            good: count(Grade::Good),
            inaccuracies: count(Grade::Inaccuracy),
            mistakes: count(Grade::Mistake),
            blunders: count(Grade::Blunder),
            mean_loss: thousandths(loss / moves.max(1) as f64),
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Summary { moves, best, good, inaccuracies, mistakes, blunders, mean_loss } = self;
        write!(f, "best {best} of {moves}, good {good}, inaccuracies {inaccuracies}, ")?;
        write!(f, "mistakes {mistakes}, blunders {blunders}, mean loss {:.1}%", 100.0 * mean_loss)
    }
}

/// The index of the move that decided the game: the loser's costliest since they last had a
/// fighting chance. In a game that ends level, it is the costliest error, if there is one.
pub fn turning_point(verdicts: &[Verdict]) -> Option<usize> {
    let last = verdicts.last()?;
    let loser = Side::BOTH.into_iter().find(|&side| last.win_rate_of(side) < FIGHTING_CHANCE);
    let suspects = || {
        let is_suspect = move |verdict: &Verdict| match loser {
            Some(loser) => verdict.mover == loser && verdict.loss() > 0.0,
            None => verdict.grade.is_error(),
        };
        verdicts.iter().enumerate().filter(move |(_, verdict)| is_suspect(verdict))
    };
    let last_chance = suspects().rfind(|(_, verdict)| verdict.best_win_rate >= FIGHTING_CHANCE);
    let since = loser.and(last_chance).map_or(0, |(index, _)| index);
    let since = suspects().filter(|&(index, _)| index >= since);
    since.max_by(|(_, a), (_, b)| a.loss().total_cmp(&b.loss())).map(|(index, _)| index)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Score::{Cp, Mate, ProvenDraw};

    #[test]
    fn a_move_is_graded_by_what_it_gives_up() {
        for (rival, played, grade, threw_away) in [
            (Mate(9), Mate(3), Grade::Best, None),
            (Cp(20_000), Cp(3500), Grade::Best, None),
            (Mate(3), Mate(9), Grade::Good, None),
            (Cp(-2000), Mate(-8), Grade::Good, None),
            (Cp(600), Cp(-600), Grade::Blunder, None),
            (Mate(3), ProvenDraw, Grade::Blunder, Some("win")),
            (Cp(-40), Mate(-8), Grade::Blunder, Some("draw")),
        ] {
            let verdict = Verdict::new(Side::X, played, Some(rival));
            assert_eq!((verdict.grade, verdict.threw_away()), (grade, threw_away), "{rival:?}");
            assert!(verdict.loss() >= 0.0);
        }
    }

    #[test]
    fn the_turning_point_is_the_error_that_was_never_made_good() {
        let game = [
            Verdict::new(Side::X, Mate(-8), Some(Cp(400))),
            Verdict::new(Side::O, Cp(0), Some(Mate(7))),
            Verdict::new(Side::X, Cp(-2000), Some(Cp(0))),
            Verdict::new(Side::O, Cp(2000), None),
            Verdict::new(Side::X, Mate(-2), Some(Cp(-2000))),
        ];
        assert_eq!([5, 2].map(|plies| turning_point(&game[..plies])), [Some(2), Some(0)]);
        assert_eq!(turning_point(&game[3..4]), None);
        let Summary { moves, good, blunders, .. } = Summary::of(Side::X, &game);
        assert_eq!((moves, good, blunders), (3, 1, 2));
    }
}
