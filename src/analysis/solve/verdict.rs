//! What `solve` says of one position.

use std::time::Duration;

use serde::Serialize;

use crate::analysis::output::Answer;
use crate::analysis::subject::Subject;
use crate::base::{Move, Outcome, Score};
use crate::rules::Game;
use crate::solve::{Partial, Solutions};

/// What a run came to.
#[derive(Default)]
pub struct Found {
    pub solutions: Solutions,
    /// The certificate's file, once it is written.
    pub proof: Option<String>,
    /// Why some of what was asked for is missing.
    pub failure: Option<String>,
    pub remark: Option<String>,
}

impl From<Solutions> for Found {
    fn from(solutions: Solutions) -> Found {
        Found { solutions, ..Found::default() }
    }
}

/// What is proven short of a value, in words.
pub fn describe(partial: &Partial) -> Option<String> {
    let count = Some(partial.winless_moves.len()).filter(|&count| count > 0 && !partial.cannot_win);
    let facts = [
        partial.cannot_lose.then(|| "the side to move cannot lose".to_owned()),
        partial.cannot_win.then(|| "the side to move cannot win".to_owned()),
        count.map(|count| format!("moves that do not win: {count}")),
        partial.obstacle.clone(),
    ];
    facts.into_iter().flatten().reduce(|all, fact| all + "; " + &fact)
}

/// What a position or a move is worth to the side that is to move.
#[derive(Clone, Copy, Serialize)]
struct Worth {
    value: &'static str,
    plies: Option<u32>,
}

impl Worth {
    fn of_score(score: Option<Score>) -> Worth {
        match score {
            Some(Score::Mate(plies)) => Worth::decided(plies > 0, plies.unsigned_abs()),
            Some(Score::ProvenDraw) => Worth { value: "draw", plies: None },
            _ => Worth { value: "unknown", plies: None },
        }
    }

    fn decided(is_won: bool, plies: u32) -> Worth {
        Worth { value: if is_won { "win" } else { "loss" }, plies: Some(plies) }
    }

    fn table_cells(self) -> String {
        let plies = self.plies.map(|plies| plies.to_string());
        format!("{:<7}  {:>5}", self.value, plies.unwrap_or_default())
    }
}

#[derive(Serialize)]
struct MoveWorth {
    r#move: String,
    #[serde(flatten)]
    worth: Worth,
}

/// What is known of a position whose value is not.
#[derive(Serialize)]
struct Proven {
    cannot_win: bool,
    cannot_lose: bool,
    winless_moves: Vec<String>,
}

#[derive(Serialize)]
pub struct Verdict {
    #[serde(flatten)]
    subject: Subject,
    #[serde(flatten)]
    worth: Worth,
    bestmove: Option<String>,
    nodes: u64,
    time_ms: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<MoveWorth>>,
    game: String,
    version: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    proven: Option<Proven>,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    proof: Option<String>,
    #[serde(skip)]
    pub failure: Option<String>,
}

impl Verdict {
    pub fn new(
        subject: Subject,
        game: &Game,
        found: Found,
        time: Duration,
        all_moves: bool,
    ) -> Verdict {
        let Found { solutions, proof, failure, remark } = found;
        let Solutions { position, mut moves, partial, nodes } = solutions;
        let worth = match subject.result {
            Some(Outcome::Win(side)) => Worth::decided(side == game.side_to_move(), 0),
            Some(Outcome::Draw) => Worth::of_score(Some(Score::ProvenDraw)),
            None => Worth::of_score(position.map(|solution| solution.score)),
        };
        moves.sort_by_key(|&(mv, score)| (-score.map_or(-1, Score::merit), mv));
        let listed = |(mv, score): (Move, _)| MoveWorth {
            r#move: mv.to_string(),
            worth: Worth::of_score(score),
        };
        let is_open = position.is_none() && subject.result.is_none();
        let note = [describe(&partial).filter(|_| is_open), remark].into_iter().flatten();
        let Partial { cannot_win, cannot_lose, winless_moves, .. } = &partial;
        let winless_moves = winless_moves.iter().map(Move::to_string).collect();
        let proven = Proven { cannot_win: *cannot_win, cannot_lose: *cannot_lose, winless_moves };
        Verdict {
            subject,
            worth,
            bestmove: position.map(|solution| solution.best.to_string()),
            nodes,
            time_ms: time.as_millis() as u64,
            moves: all_moves.then(|| moves.into_iter().map(listed).collect()),
            game: game.kind().to_string(),
            version: env!("CARGO_PKG_VERSION"),
            proven: is_open.then_some(proven),
            note: note.reduce(|all, part| all + "; " + &part),
            proof,
            failure,
        }
    }
}

impl Answer for Verdict {
    const HEADING: &str = "position                                     \
                           value    plies  best             nodes      ms";

    fn table_rows(&self) -> String {
        let Verdict { nodes, time_ms, .. } = self;
        let (label, worth) = (self.subject.label(), self.worth.table_cells());
        let best = self.bestmove.as_deref().unwrap_or("-");
        let first = format!("{label:<43}  {worth}  {best:<9}  {nodes:>11}  {time_ms:>6}");
        let moves = self.moves.iter().flatten().map(|MoveWorth { r#move: mv, worth }| {
            format!("\n  {mv:<41}  {}", worth.table_cells().trim_end())
        });
        let note = self.note.iter().map(|note| format!("\n  {note}"));
        std::iter::once(first).chain(note).chain(moves).collect()
    }
}
