//! The games of a referee's match file.

use std::io::BufRead;

use super::{Draft, Fault};
use crate::games::GameKind;
use crate::records::{Details, Entry, GameRecord, GameTree, MatchReader, Named, Termination, pgn};

pub fn games(input: impl BufRead, named: Named) -> impl Iterator<Item = Result<Draft, Fault>> {
    let (mut reader, mut is_first) = (MatchReader::new(input), true);
    std::iter::from_fn(move || {
        let record = reader.find_map(|entry| match entry {
            Ok(Entry::Header(_)) => None,
            Ok(Entry::Game(record)) => Some(Ok(record)),
            Err(error) => Some(Err(error)),
        });
        // A half-written last line is usual while a match runs, but not as the whole file.
        if std::mem::take(&mut is_first) && record.is_none() && reader.torn_at() == Some(0) {
            return Some(Err(Fault::new(1, "no whole record was found")));
        }
        let line = reader.line() as usize;
        Some(record?.map_err(|error| Fault::new(line, error)).and_then(|record| {
            let draft = draft_of(&record, line)?;
            named.admit(draft.tree.kind.clone()).map_err(|cause| Fault::new(line, cause))?;
            Ok(draft)
        }))
    })
}

impl GameTree {
    /// A record's game. Its moves must be well spelt, but are not checked against the rules.
    pub fn of_record(record: &GameRecord) -> Result<GameTree, Fault> {
        let draft = draft_of(record, 1)?;
        draft.fault.map_or(Ok(draft.tree), Err)
    }
}

fn draft_of(record: &GameRecord, line: usize) -> Result<Draft, Fault> {
    let kind: GameKind = record.game.parse().map_err(|error| Fault::new(line, error))?;
    let start = match record.fen.as_str() {
        "startpos" => kind.new_game(),
        fen => kind.new_game().with_fen(fen).map_err(|error| Fault::new(line, error))?,
    };
    let mut draft = Draft::new(GameTree::new(kind, start));
    draft.tree.details = Details {
        id: record.id.clone(),
        players: [record.p1.clone(), record.p2.clone()],
        round: record.round.to_string(),
        result: Some(record.result),
        manner: manner(record.termination).to_owned(),
        remark: format!("{}: {}", record.termination, record.reason),
        ..Details::default()
    };
    let read = |text: &String| Ok((text.parse().map_err(|error| Fault::new(line, error))?, line));
    draft.add_main_line(record.moves.iter().map(read));
    for (id, info) in draft.tree.main_line().collect::<Vec<_>>().into_iter().zip(&record.info) {
        draft.tree.node_mut(id).comment = info.as_ref().map(pgn::describe).unwrap_or_default();
    }
    Ok(draft)
}

pub fn manner(termination: Termination) -> &'static str {
    match termination {
        Termination::Normal => "",
        Termination::Adjudication => "R",
        Termination::TimeForfeit => "T",
        _ => "F",
    }
}
