//! Writes a review into a game's tree, as comments, signs and variations.

use super::review::{Grade, Summary, Verdict, turning_point};
use super::{GameTree, Node};
use crate::base::{Move, Score, Side};

/// What a review's lines of a comment start with, so that the next review can replace them.
const PREFIX: &str = "Review: ";

/// `moves` runs beside the main line: each move's verdict, and the best line in its place.
pub fn annotate(tree: &mut GameTree, moves: &[(Verdict, &[Move])]) {
    let verdicts: Vec<Verdict> = moves.iter().map(|&(verdict, _)| verdict).collect();
    let turning_point = turning_point(&verdicts);
    let summary = |side| format!("{}: {}.", ["Black", "White"][side], Summary::of(side, &verdicts));
    set_notes(tree.node_mut(GameTree::ROOT), &Side::BOTH.map(summary));
    let (main_line, mut parent) = (tree.main_line().collect::<Vec<_>>(), GameTree::ROOT);
    for (index, (id, (verdict, best_line))) in main_line.into_iter().zip(moves).enumerate() {
        let decides = if turning_point == Some(index) { " The turning point." } else { "" };
        set_notes(tree.node_mut(id), &[note(verdict, best_line) + decides]);
        tree.node_mut(id).grade = Some(verdict.grade);
        let is_known = |&child: &_| tree.node(child).mv.as_ref() == best_line.first();
        if verdict.grade.is_error() && !tree.children(parent).iter().any(is_known) {
            tree.add_line(parent, best_line);
        }
        parent = id;
    }
}

/// A comment without what a review has added to it.
pub fn own_words(comment: &str) -> String {
    comment.split('\n').filter(|line| !line.starts_with(PREFIX)).collect::<Vec<_>>().join("\n")
}

fn set_notes(node: &mut Node, notes: &[String]) {
    node.comment = own_words(&node.comment);
    notes.iter().for_each(|note| node.remark(&format!("{PREFIX}{note}")));
}

fn note(verdict: &Verdict, best_line: &[Move]) -> String {
    let played = format!("{}, {}.", verdict.grade, prospects(verdict.score));
    if verdict.grade == Grade::Best || best_line.is_empty() {
        return played;
    }
    let line: Vec<String> = best_line.iter().map(Move::to_string).collect();
    format!("{played} Best, {}: {}.", prospects(verdict.best_score), line.join(" "))
}

/// A score for people: its win rate, or what it proves.
pub fn prospects(score: Score) -> String {
    match score {
        Score::Cp(_) => {
            let percent = 100.0 * score.win_rate();
            format!("{:.0}%", percent.clamp(1.0, 99.0))
        }
        Score::Mate(plies @ 0..) => format!("win in {plies}"),
        Score::Mate(plies) => format!("loss in {}", plies.unsigned_abs()),
        Score::ProvenDraw => "draw".to_owned(),
    }
}
