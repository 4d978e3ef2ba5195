//! Brings the searches of a game's positions into agreement, and grades its moves.
//!
//! A proof is carried along the game, in both directions. An estimate is not: knowing how the game
//! went on, it would no longer be the chance that the player had.

use std::collections::HashMap;

use super::survey::{Script, Sighting};
use crate::analysis::variation::Variation;
use crate::base::{Move, Score, Side};
use crate::records::GameTree;
use crate::records::review::{Grade, Verdict, score_of_ending};

/// A game and all that its review found.
pub struct Reviewed {
    /// Its place in its file, from 1.
    pub number: usize,
    pub is_rule_assumed: bool,
    pub tree: GameTree,
    /// One for each position, so one more than the moves.
    pub sightings: Vec<Sighting>,
    pub moves: Vec<Judgement>,
}

impl Reviewed {
    pub fn verdicts(&self) -> Vec<Verdict> {
        self.moves.iter().map(|judgement| judgement.verdict).collect()
    }
}

pub struct Judgement {
    pub played: Move,
    pub verdict: Verdict,
    /// Best first, and never empty.
    pub lines: Vec<Variation>,
}

/// By ply, the best lines other than the move played, where those had a search of their own.
type Rivals = HashMap<usize, Vec<Variation>>;

/// Judges each move, and keeps its position's `most_lines`. `search_rivals` is asked where the
/// engine's own choice was played, and then turned out badly.
pub fn judge(
    script: &Script,
    sightings: &mut [Sighting],
    most_lines: usize,
    mut search_rivals: impl FnMut(usize) -> anyhow::Result<Vec<Variation>>,
) -> anyhow::Result<Vec<Judgement>> {
    carry_wins_forward(&script.moves, sightings);
    let mut rivals = Rivals::new();
    loop {
        let mut moves = judge_backwards(script, sightings, &rivals);
        let doubts: Vec<usize> = (0..moves.len())
            .filter(|ply| !rivals.contains_key(ply))
            .filter(|&ply| disappoints(sightings[ply].lines[0].score, moves[ply].lines[0].score))
            .collect();
        if doubts.is_empty() {
            moves.iter_mut().for_each(|judgement| judgement.lines.truncate(most_lines));
            return Ok(moves);
        }
        for ply in doubts {
            rivals.insert(ply, search_rivals(ply)?);
        }
    }
}

fn disappoints(hoped: Score, found: Score) -> bool {
    (is_loss(found) && !is_loss(hoped))
        || Grade::of_loss(hoped.win_rate() - found.win_rate()).is_error()
}

fn is_loss(score: Score) -> bool {
    matches!(score, Score::Mate(..0))
}

fn line_of(mv: Move, lines: &[Variation]) -> Option<&Variation> {
    lines.iter().find(|line| line.pv[0] == mv)
}

/// After a move that is proven to win, every reply loses, whatever its own search found.
fn carry_wins_forward(moves: &[Move], sightings: &mut [Sighting]) {
    for (ply, &mv) in moves.iter().enumerate() {
        let score = line_of(mv, &sightings[ply].lines).map(|line| line.score);
        if let Some(Score::Mate(plies @ 2..)) = score {
            for reply in &mut sightings[ply + 1].lines {
                reply.score = capped(reply.score, Score::Mate(1 - plies));
            }
        }
    }
}

/// A move's score, held to what has been proven of its position.
fn capped(score: Score, position: Score) -> Score {
    match (score, position) {
        (_, Score::Mate(..0)) if score.merit() > position.merit() => position,
        (Score::Cp(1..), Score::ProvenDraw) => Score::Cp(0),
        _ => score,
    }
}

fn judge_backwards(script: &Script, sightings: &[Sighting], rivals: &Rivals) -> Vec<Judgement> {
    let first = script.start.side_to_move();
    let mut judged = Vec::new();
    // The best line of the position after the move in hand.
    let mut onward = sightings[script.moves.len()].lines.first().cloned();
    for (ply, &played) in script.moves.iter().enumerate().rev() {
        let mover = if ply % 2 == 0 { first } else { !first };
        let searched = &sightings[ply].lines;
        let own = own_line(played, mover, searched, onward.as_ref(), &sightings[ply + 1]);
        let others = rivals.get(&ply).unwrap_or(searched).iter();
        let others: Vec<_> = others.filter(|line| line.pv[0] != played).cloned().collect();
        let rival = others.iter().map(|line| line.score).max_by_key(|score| score.merit());
        let verdict = Verdict::new(mover, own.score, rival);
        let mut lines = [vec![own], others].concat();
        lines.sort_by_key(|line| std::cmp::Reverse(line.score.merit()));
        // One move proves a win. A loss needs them all.
        let is_proof = match lines[0].score {
            Score::Mate(plies) => plies > 0 || rivals.contains_key(&ply),
            _ => false,
        };
        onward = Some(if is_proof { &lines[0] } else { &searched[0] }.clone());
        judged.push(Judgement { played, verdict, lines });
    }
    judged.reverse();
    judged
}

/// The played move's line: by the position after it, unless the one before it proves more.
fn own_line(
    played: Move,
    mover: Side,
    searched: &[Variation],
    onward: Option<&Variation>,
    after: &Sighting,
) -> Variation {
    let Some(onward) = onward else {
        let outcome = after.outcome.expect("only a finished game has no line");
        return Variation { score: score_of_ending(outcome, mover), pv: vec![played] };
    };
    let score = capped(onward.score.before_move(), searched[0].score);
    let proves_more = |earlier: &&Variation| match (earlier.score, score) {
        (Score::Mate(earlier), Score::Mate(later)) => earlier.abs() < later.abs(),
        (Score::Mate(_) | Score::ProvenDraw, Score::Cp(_)) => true,
        _ => false,
    };
    let by_reply = || Variation { score, pv: [&[played], &onward.pv[..]].concat() };
    line_of(played, searched).filter(proves_more).cloned().unwrap_or_else(by_reply)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Score::{Cp, Mate};
    use crate::games::GameKind;

    fn line((mv, score): (&str, Score)) -> Variation {
        Variation { score, pv: vec![mv.parse().unwrap()] }
    }

    /// Judges a1 a2 a3, given each position's best move and the rivals that may be asked for.
    fn review(best: [(&str, Score); 4], rivals: &[(usize, Score)]) -> Vec<(Score, Score, Grade)> {
        let moves = ["a1", "a2", "a3"].map(|mv| mv.parse().unwrap()).into();
        let script = Script { start: GameKind::default().new_game(), moves };
        let mut sightings = best.map(|best| Sighting { lines: vec![line(best)], ..<_>::default() });
        let mut unasked: HashMap<_, _> = rivals.iter().copied().collect();
        let search = |ply| Ok(vec![line(("e5", unasked.remove(&ply).unwrap()))]);
        let judged = judge(&script, &mut sightings, 1, search).unwrap();
        assert!(unasked.is_empty());
        let gist = |Judgement { played, verdict, lines }| {
            assert_eq!(lines[0].score, verdict.best_score);
            assert_eq!(lines[0].pv[0] == played, verdict.grade == Grade::Best);
            (verdict.score, verdict.best_score, verdict.grade)
        };
        judged.into_iter().map(gist).collect()
    }

    fn best(score: Score) -> (Score, Score, Grade) {
        (score, score, Grade::Best)
    }

    #[test]
    fn a_move_is_worth_the_position_after_it() {
        let searches = [("a1", Cp(10)), ("b2", Cp(5)), ("b3", Cp(15)), ("b4", Cp(-90))];
        let expected = [best(Cp(-5)), (Cp(-15), Cp(5), Grade::Good), best(Cp(90))];
        assert_eq!(review(searches, &[]), expected);
    }

    #[test]
    fn a_late_proof_goes_back_to_the_last_move_that_could_have_avoided_it() {
        let searches = [("a1", Cp(0)), ("a2", Cp(0)), ("a3", Cp(0)), ("b4", Mate(5))];
        let expected = [(Mate(-8), Cp(-20), Grade::Blunder), best(Mate(7)), best(Mate(-6))];
        assert_eq!(review(searches, &[(2, Mate(-2)), (0, Cp(-20))]), expected);
    }

    #[test]
    fn a_proof_is_not_lost_by_a_search_that_misses_it() {
        let searches = [("a1", Mate(9)), ("b2", Cp(-300)), ("a3", Mate(7)), ("b4", Cp(0))];
        assert_eq!(review(searches, &[]), [Mate(9), Mate(-8), Mate(7)].map(best));
    }
}
