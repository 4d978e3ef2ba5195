//! The review as a web page. The games are data in it, which its script draws.

use serde_json::{Value, json};

use super::judge::{Judgement, Reviewed};
use crate::analysis::variation::{Variation, written};
use crate::base::{Side, Square};
use crate::pages;
use crate::records::GameTree;
use crate::records::annotation::{own_words, prospects};
use crate::records::review::{Summary, turning_point};

#[derive(Default)]
pub struct Page {
    games: Vec<Value>,
}

impl Page {
    pub fn is_empty(&self) -> bool {
        self.games.is_empty()
    }

    pub fn add(&mut self, file: &str, game: &Reviewed) {
        let (tree, details, verdicts) = (&game.tree, &game.tree.details, game.verdicts());
        let comment = |node| own_words(&tree.node(node).comment);
        let moves = tree.main_line().zip(&game.moves);
        let moves: Vec<Value> = moves.map(|(node, judged)| shown(judged, comment(node))).collect();
        let winning = game.sightings.last().into_iter().flat_map(|end| &end.winning_squares);
        let first = verdicts[0].best_win_rate;
        self.games.push(json!({
            "file": file,
            "number": game.number,
            "game": tree.kind.to_string(),
            "fen": game.sightings[0].fen,
            "players": details.players,
            "occasion": [details.event, details.date],
            "result": details.result,
            "comment": comment(GameTree::ROOT),
            "summaries": Side::BOTH.map(|side| Summary::of(side, &verdicts)),
            "turning_point": turning_point(&verdicts),
            "rate": if verdicts[0].mover == Side::X { first } else { 1.0 - first },
            "winning": winning.map(Square::to_string).collect::<Vec<_>>(),
            "moves": moves,
        }));
    }

    pub fn html(&self) -> String {
        pages::fill(include_str!("review.html"), |slot| match slot {
            "style" => pages::style(include_str!("review.css")),
            "script" => pages::script(include_str!("review.js")),
            _ => pages::json(&self.games),
        })
    }
}

fn shown(Judgement { played, verdict, lines }: &Judgement, comment: String) -> Value {
    let line =
        |line: &Variation| json!({"prospects": prospects(line.score), "pv": written(&line.pv)});
    json!({
        "move": played.to_string(),
        "mover": verdict.mover.to_string(),
        "grade": verdict.grade,
        "prospects": prospects(verdict.score),
        "rate": verdict.win_rate_of(Side::X),
        "lines": lines.iter().map(line).collect::<Vec<_>>(),
        "comment": comment,
    })
}
