//! Where finished games go: the match file, the PGN file and the running score.

use std::collections::HashMap;

use anyhow::Context;

use super::journal::Journal;
use super::pgn_file::PgnFile;
use super::schedule::FixtureSet;
use super::{Arrangements, Output, Tournament, identity, resume};
use crate::records::{GameRecord, Header};
use crate::referee::results::Tally;
use crate::referee::stats::{Sprt, Verdict};

pub struct Ledger {
    pub journal: Journal,
    /// Its engines are in the tournament's order.
    pub header: Header,
    pub tally: Tally,
    sprt: Option<Sprt>,

    /// Whether the SPRT has a verdict. A pair that was under way may yet take it back.
    pub is_decided: bool,
    pgn: Option<PgnFile>,
}

/// What a match file held when it was opened.
#[derive(Default)]
pub struct Past {
    pub played: FixtureSet,
    /// How many of those games are on this run's schedule.
    pub scheduled: u64,
    /// The same, for each engine and board.
    pub games_played: HashMap<(usize, usize), u64>,
}

impl Ledger {
    /// Opens the match file. One that cannot be resumed is left exactly as it was.
    pub fn open(tournament: &Tournament, run: &Arrangements) -> anyhow::Result<(Ledger, Past)> {
        let mut ledger = Ledger {
            journal: run.out.as_deref().map_or_else(Journal::create_dated, Journal::open)?,
            header: identity::header_of(tournament),
            tally: Tally::new(tournament.engines.iter().map(|engine| &*engine.name)),
            sprt: tournament.sprt,

            is_decided: false,
            pgn: None,
        };
        let refusal = format!("cannot resume {}", ledger.journal.path.display());
        let (past, is_news) = ledger.recall(tournament, run.allow_changed).context(refusal)?;
        ledger.tally.note_header(&ledger.header);
        ledger.judge();
        ledger.journal.repair()?;
        if is_news {
            ledger.journal.append_header(&ledger.header)?;
        }
        if let Some(output) = &run.pgn {
            ledger.open_pgn(output)?;
        }
        Ok((ledger, past))
    }

    /// Also says whether the header must be written.
    fn recall(
        &mut self,
        tournament: &Tournament,
        allow_changed: bool,
    ) -> anyhow::Result<(Past, bool)> {
        let mut past = Past::default();
        let fixture_of = tournament.fixture_finder();
        let stored = self.journal.read(|game| {
            let fixture = fixture_of(game);
            if fixture.is_some_and(|fixture| !past.played.insert(fixture)) {
                return Ok(());
            }
            self.tally.add(game);
            if let Some(fixture) = fixture.filter(|_| tournament.includes_round(game.round)) {
                past.scheduled += 1;
                for engine in fixture.engines {
                    *past.games_played.entry((engine, fixture.board)).or_default() += 1;
                }
            }
            Ok(())
        })?;
        let Some(stored) = stored else { return Ok((past, true)) };
        let has_played = |name: &str| self.tally.has_played(name);
        self.header = resume::reconcile(&stored, self.header.clone(), has_played, allow_changed)?;
        Ok((past, resume::is_news(&stored, &self.header)))
    }

    /// The PGN file first gets those games of the match so far that it lacks.
    fn open_pgn(&mut self, output: &Output) -> anyhow::Result<()> {
        let (mut pgn, mut ids) = PgnFile::open(output)?;
        self.journal.read(|game| match ids.insert(game.id.clone().into_bytes()) {
            true => pgn.append(game, &self.header.date),
            false => Ok(()),
        })?;
        self.pgn = Some(pgn);
        Ok(())
    }

    pub fn enter(&mut self, game: &GameRecord) -> anyhow::Result<()> {
        self.journal.append(game)?;
        if self.tally.add(game).pair.is_some() || self.tally.ignores_pairs {
            self.judge();
        }
        self.pgn.as_mut().map_or(Ok(()), |pgn| pgn.append(game, &self.header.date))
    }

    fn judge(&mut self) {
        let Some(sprt) = self.sprt else { return };
        self.is_decided = sprt.judge(self.tally.sample([0, 1])).verdict != Verdict::Continue;
    }
}
