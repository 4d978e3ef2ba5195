//! A review's records: one for each move.

use serde::Serialize;

use super::judge::{Judgement, Reviewed};
use crate::analysis::output::{Answer, Record, score_text};
use crate::analysis::variation::{Variation, written};
use crate::base::{Outcome, Side, excerpt};
use crate::records::review::{Grade, Summary, Verdict, turning_point};

/// A table shows this much of a better line.
const SHOWN_PLIES: usize = 8;

pub fn columns(lists_lines: bool) -> Vec<&'static str> {
    let always = "line game id ply player fen move cp mate proven bestmove best_cp best_mate \
        best_proven blunder threw_away error file rule win_rate best_win_rate best_pv grade \
        turning_point summary result";
    always.split(' ').chain(lists_lines.then_some("lines")).collect()
}

#[derive(Serialize)]
pub struct Row {
    game: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<String>,
    /// From 1.
    ply: usize,
    player: String,
    rule: String,
    fen: String,
    r#move: String,
    bestmove: String,
    #[serde(flatten)]
    verdict: Verdict,
    best_pv: Vec<String>,
    blunder: bool,
    threw_away: Option<&'static str>,
    turning_point: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    lines: Option<Vec<Variation>>,
    /// With each player's last move.
    #[serde(skip_serializing_if = "Option::is_none")]
    summary: Option<Summary>,
    /// With the game's last move.
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<Outcome>,
    /// What the table says under the game's last move.
    #[serde(skip)]
    conclusion: Vec<String>,
}

pub fn of_game(game: &Reviewed, lists_lines: bool) -> impl Iterator<Item = Record<Row>> {
    let (tree, verdicts) = (&game.tree, game.verdicts());
    let turning_point = turning_point(&verdicts);
    tree.main_line().zip(&game.moves).enumerate().map(move |(index, (node, judgement))| {
        let Judgement { played, verdict, ref lines } = *judgement;
        let to_come = verdicts.len() - 1 - index;
        let conclusion = (to_come == 0).then(|| conclusion(game, &verdicts, turning_point));
        let row = Row {
            game: game.number,
            id: Some(tree.details.id.clone()).filter(|id| !id.is_empty()),
            ply: index + 1,
            player: player(game, verdict.mover),
            rule: tree.kind.to_string(),
            fen: game.sightings[index].fen.clone(),
            r#move: played.to_string(),
            bestmove: lines[0].pv[0].to_string(),
            verdict,
            best_pv: written(&lines[0].pv),
            blunder: verdict.threw_away().is_some(),
            threw_away: verdict.threw_away(),
            turning_point: turning_point == Some(index),
            lines: lists_lines.then(|| lines.clone()),
            summary: (to_come < 2).then(|| Summary::of(verdict.mover, &verdicts)),
            result: tree.details.result.filter(|_| to_come == 0),
            conclusion: conclusion.unwrap_or_default(),
        };
        Record::answered(tree.node(node).line, row)
    })
}

/// A name, or else `x` or `o`.
fn player(game: &Reviewed, side: Side) -> String {
    let name = &game.tree.details.players[side];
    if name.is_empty() { side.to_string() } else { name.clone() }
}

fn conclusion(game: &Reviewed, verdicts: &[Verdict], turning_point: Option<usize>) -> Vec<String> {
    let name = |side| excerpt(&player(game, side));
    let result = match game.tree.details.result {
        Some(Outcome::Win(winner)) => format!("won by {}", name(winner)),
        Some(Outcome::Draw) => "drawn".to_owned(),
        None => "no result".to_owned(),
    };
    let assumed = if game.is_rule_assumed { " (the file names no rule)" } else { "" };
    let mut lines = vec![format!("Game {}, {}{assumed}: {result}.", game.number, game.tree.kind)];
    lines
        .extend(Side::BOTH.map(|side| format!("{}: {}.", name(side), Summary::of(side, verdicts))));
    lines.extend(turning_point.map(|index| {
        let Judgement { played, verdict, .. } = &game.moves[index];
        let (before, after) = (100.0 * verdict.best_win_rate, 100.0 * verdict.win_rate);
        let (ply, name) = (index + 1, name(verdict.mover));
        format!("Turning point: ply {ply}, {played} by {name}, from {before:.0}% to {after:.0}%.")
    }));
    lines
}

impl Answer for Row {
    const HEADING: &str = "game   ply  player            move            score  \
                           best            score  win rate  grade";

    fn table_rows(&self) -> String {
        let Row { game, ply, r#move: mv, bestmove, verdict, .. } = self;
        let (score, best_score) = (score_text(verdict.score), score_text(verdict.best_score));
        let (player, percent) = (excerpt(&self.player), 100.0 * verdict.win_rate);
        let mut text = format!(
            "{game:>4}  {ply:>4}  {player:<16.16}  {mv:<9}  {score:>10}  {bestmove:<9}  \
             {best_score:>10}  {percent:>7.0}%  {}",
            verdict.grade
        );
        if let Some(what) = self.threw_away {
            text += &format!(" ?? threw away a {what}");
        }
        let start_of = |line: &[String]| line[..line.len().min(SHOWN_PLIES)].join(" ");
        if verdict.grade != Grade::Best {
            text += &format!("; better: {}", start_of(&self.best_pv));
        }
        for Variation { score, pv } in self.lines.iter().flatten().skip(1) {
            let (first, score, line) = (pv[0].to_string(), score_text(*score), written(pv));
            text += &format!("\n{:53}{first:<9}  {score:>10}  {}", "", start_of(&line));
        }
        self.conclusion.iter().fold(text, |text, line| text + "\n" + line)
    }
}
