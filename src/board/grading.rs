//! Grades a line from an engine's view of each of its positions, so that any engine can review.

use serde::{Deserialize, Serialize};

use crate::base::{Move, Score, Side};
use crate::records::review::{Summary, Verdict, score_of_ending, turning_point};
use crate::rules::Game;

/// What a search made of a position.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Evaluation {
    /// For the side to move. An engine may give none, as when its move is forced.
    score: Option<Score>,
    pub pv: Vec<String>,
    /// The time that the search was given.
    ms: u32,
}

#[derive(Serialize)]
pub struct Review {
    /// `None` where the evaluations do not yet tell.
    pub moves: Vec<Option<Verdict>>,
    summaries: [Summary; 2],
    /// An index into `moves`.
    turning_point: Option<usize>,
}

impl Review {
    /// `evaluations` has one entry for each position of the game, from its start.
    pub fn of(game: &Game, evaluations: &[Option<Evaluation>]) -> Review {
        let at = |ply: usize| evaluations.get(ply).and_then(Option::as_ref);
        let first = game.start().setup().side_to_move;
        let judge = |(ply, &mv): (usize, &Move)| {
            let mover = if ply % 2 == 0 { first } else { !first };
            let played = match game.ending().filter(|_| ply + 1 == game.moves().len()) {
                Some(ending) => Some(score_of_ending(ending.outcome, mover)),
                None => at(ply + 1)?.score.map(Score::before_move),
            };
            verdict(mover, mv, played, at(ply)?)
        };
        let moves: Vec<_> = game.moves().iter().enumerate().map(judge).collect();
        let (plies, known): (Vec<usize>, Vec<Verdict>) =
            moves.iter().enumerate().filter_map(|(ply, &verdict)| Some((ply, verdict?))).unzip();
        Review {
            moves,
            summaries: Side::BOTH.map(|side| Summary::of(side, &known)),
            turning_point: turning_point(&known).map(|index| plies[index]),
        }
    }
}

/// `played` is what the position after the move says of it.
fn verdict(mover: Side, mv: Move, played: Option<Score>, before: &Evaluation) -> Option<Verdict> {
    if before.pv.first() == Some(&mv.to_string()) {
        let proof = before.score.filter(|score| !matches!(score, Score::Cp(_)));
        return Some(Verdict::new(mover, proof.or(played).or(before.score)?, None));
    }
    Some(Verdict::new(mover, played?, Some(before.score?)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Score::{Mate, ProvenDraw};
    use crate::games::GameKind;
    use crate::records::review::Grade::{Best, Blunder};

    #[test]
    fn a_move_is_graded_once_the_positions_on_both_sides_of_it_are_known() {
        let mut game = "tictactoe".parse::<GameKind>().unwrap().new_game();
        game.play_all(["a1", "c3", "b1", "b3", "c1"]).unwrap();
        let seen = |score, best: &str| Some(Evaluation { score, pv: vec![best.into()], ms: 1 });
        let evaluations = [
            None,
            seen(Some(ProvenDraw), "c3"),
            seen(Some(ProvenDraw), "b1"),
            seen(Some(ProvenDraw), "c1"),
            seen(Some(Mate(1)), "c1"),
        ];
        let review = Review::of(&game, &evaluations);
        let grades: Vec<_> = review.moves.iter().map(|verdict| verdict.map(|v| v.grade)).collect();
        assert_eq!(grades, [None, Some(Best), Some(Best), Some(Blunder), Some(Best)]);
        assert_eq!(review.turning_point, Some(3));

        let unscored = [None, None, None, None, seen(None, "c1")];
        assert_eq!(Review::of(&game, &unscored).moves[4].map(|v| v.score), Some(Mate(1)));
    }
}
