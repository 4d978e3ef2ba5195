//! Each engine's row, overall and on each board.

use std::collections::BTreeMap;

use serde::Serialize;

use super::accounts::{Account, Forfeits};
use super::{Points, Tally};
use crate::records::Usage;
use crate::referee::stats::{Meeting, Wdl, rate};

#[derive(Serialize)]
pub struct Standing {
    /// None for all boards together.
    pub game: Option<String>,
    pub name: String,
    pub games: u64,
    #[serde(flatten)]
    pub score: Wdl,
    pub points: f64,
    pub elo: Option<f64>,
    pub elo_error: Option<f64>,
    pub forfeits: Forfeits,
    pub as_p1: Wdl,
    pub as_p2: Wdl,
    /// Equals share a rank. An engine with no game has none.
    pub rank: Option<usize>,
    /// Counted from 1. Ratings compare only within a group.
    pub group: Option<usize>,
    #[serde(flatten)]
    pub usage: Usage,
    pub unplayed: u64,
    /// Why it could not start those games.
    pub start_error: Option<String>,
}

/// Who played on one board, or on all.
#[derive(Default)]
struct Field<'a> {
    accounts: BTreeMap<usize, Account>,
    start_errors: BTreeMap<usize, &'a str>,
    meetings: Vec<Meeting>,
}

/// Overall and then for each board, ranked by `points` or else by rating.
pub fn standings(tally: &Tally, points: Option<Points>) -> Vec<Standing> {
    let mut overall = Field { meetings: tally.meetings(), ..Field::default() };
    let mut boards: Vec<Field> = tally.boards.iter().map(|_| Field::default()).collect();
    for (&(players, board), encounter) in &tally.encounters {
        boards[board].meetings.push(encounter.meeting(players));
    }
    for (&(engine, board), &account) in &tally.accounts {
        for field in [&mut overall, &mut boards[board]] {
            *field.accounts.entry(engine).or_default() += account;
        }
    }
    for (engine, entrant) in tally.entrants() {
        overall.accounts.entry(engine).or_default();
        for (board, &unplayed) in &entrant.unplayed {
            let board = tally.boards.find(board).expect("the header was noted");
            for field in [&mut overall, &mut boards[board]] {
                let account = Account { unplayed, ..Account::default() };
                *field.accounts.entry(engine).or_default() += account;
                field.start_errors.extend(entrant.start_error.as_deref().map(|e| (engine, e)));
            }
        }
    }
    let fields = [(None, &overall)].into_iter().chain(tally.boards.iter().map(Some).zip(&boards));
    fields.flat_map(|(board, field)| field.ranking(tally, board, points)).collect()
}

impl Field<'_> {
    fn ranking(
        &self,
        tally: &Tally,
        board: Option<&String>,
        points: Option<Points>,
    ) -> Vec<Standing> {
        let ratings = rate(tally.engines.len(), &self.meetings);
        let standing = |(&engine, account): (&usize, &Account)| {
            let (score, rating) = (account.results.total(), ratings[engine]);
            Standing {
                game: board.cloned(),
                name: tally.engines[engine].clone(),
                games: score.games(),
                score,
                points: points.unwrap_or_default().of(account.results),
                elo: rating.map(|rating| rating.elo),
                elo_error: rating.map(|rating| rating.error),
                forfeits: account.forfeits,
                as_p1: account.results.as_side[0],
                as_p2: account.results.as_side[1],
                rank: None,
                group: rating.map(|rating| rating.group + 1),
                usage: account.usage,
                unplayed: account.unplayed,
                start_error: self.start_errors.get(&engine).map(|&error| error.to_owned()),
            }
        };
        let merit = |row: &Standing| match row.elo {
            Some(_) if points.is_some() => row.points,
            elo => elo.unwrap_or(f64::NEG_INFINITY),
        };
        let mut rows: Vec<Standing> = self.accounts.iter().map(standing).collect();
        rows.sort_by(|a, b| merit(b).total_cmp(&merit(a)).then_with(|| a.name.cmp(&b.name)));
        let merits: Vec<f64> = rows.iter().map(merit).collect();
        for (row, own) in rows.iter_mut().zip(&merits).filter(|(row, _)| row.games > 0) {
            row.rank = Some(1 + merits.partition_point(|other| other > own));
        }
        rows
    }
}
