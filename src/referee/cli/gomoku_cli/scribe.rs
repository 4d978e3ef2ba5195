//! Follows a running match, prints its progress and fills its files.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Write;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};

use super::formats::{self, Finished};
use super::schedule::Order;
use crate::base::{Outcome, Side};
use crate::records::{GameRecord, Termination};
use crate::referee::console;
use crate::referee::files::{cannot_write, open_output};
use crate::referee::play::Remark;
use crate::referee::results::half_points;
use crate::referee::stats::{Sample, SprtState, Verdict, Wdl};
use crate::referee::tournament::{Fixture, Tournament};

/// What to write. Games are added to the end of each file.
#[derive(clap::Args)]
pub struct Outputs {
    /// Write names and results as PGN, without moves
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Write the games as SGF
    #[arg(long, value_name = "FILE")]
    sgf: Option<PathBuf>,
    /// Write the engines' messages
    #[arg(long, value_name = "FILE")]
    msg: Option<PathBuf>,
    /// In a gauntlet, write only the games that the first engine lost
    #[arg(long)]
    loseonly: bool,
    /// Print each game's messages and last position, and turn on -log
    #[arg(long)]
    pub debug: bool,
    /// Stop with status 1 once an engine crashes or hangs
    #[arg(long)]
    fatalerror: bool,
}

impl Outputs {
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        [&self.pgn, &self.sgf, &self.msg].into_iter().filter_map(Option::as_deref)
    }
}

struct Archive<'a> {
    path: &'a Path,
    file: File,
    format: fn(&Finished) -> String,
}

pub struct Scribe<'a> {
    tournament: &'a Tournament,
    fixtures: &'a [Fixture],
    order: Order,
    games_a_round: usize,
    outputs: &'a Outputs,
    archives: Vec<Archive<'a>>,
    /// By game, its text for each archive, until the games before it have ended too.
    early: BTreeMap<usize, Vec<String>>,
    written: usize,
    /// By pairing, as the engine that was listed first counts it.
    scores: BTreeMap<[usize; 2], Wdl>,
}

impl<'a> Scribe<'a> {
    pub fn new(
        tournament: &'a Tournament,
        fixtures: &'a [Fixture],
        order: Order,
        outputs: &'a Outputs,
    ) -> anyhow::Result<Scribe<'a>> {
        let open = |path: &'a Option<PathBuf>, format| {
            let path = path.as_deref()?;
            Some(open_output(path, true).map(|file| Archive { path, file, format }))
        };
        let archives = [
            open(&outputs.pgn, |game| game.pgn()),
            open(&outputs.sgf, |game| game.sgf()),
            open(&outputs.msg, |game| game.messages()),
        ];
        Ok(Scribe {
            tournament,
            fixtures,
            order,
            games_a_round: order.games_a_round(),
            outputs,
            archives: archives.into_iter().flatten().collect::<Result<_, _>>()?,
            early: BTreeMap::new(),
            written: 0,
            scores: BTreeMap::new(),
        })
    }

    pub fn note(
        &mut self,
        game: &GameRecord,
        remarks: &[Remark],
    ) -> anyhow::Result<ControlFlow<()>> {
        let is_hang = matches!(game.termination, Termination::Abandoned | Termination::TimeForfeit);
        if self.outputs.fatalerror && is_hang {
            bail!("-fatalerror: {}", game.reason);
        }
        let index = self.index_of(game);
        let round =
            format!("{}.{}", index / self.games_a_round + 1, index % self.games_a_round + 1);
        let finished = Finished { game, remarks, number: index + 1, round };
        if self.outputs.debug {
            console::say(finished.details(&self.tournament.boards[0]));
        }
        if game.termination.is_forfeit() {
            console::say(format_args!("[1] engine {}", game.reason));
        }
        console::say(finished.headline());

        let mut pairing = self.fixtures[index].engines;
        let side = if pairing.is_sorted() { Side::X } else { Side::O };
        pairing.sort_unstable();
        let is_wanted = !(self.order.is_gauntlet && self.outputs.loseonly)
            || game.result == Outcome::Win(!side);
        let texts = self.archives.iter().filter(|_| is_wanted).map(|to| (to.format)(&finished));
        self.early.insert(index, texts.collect());
        while let Some(texts) = self.early.remove(&self.written) {
            self.write(texts)?;
        }
        *self.scores.entry(pairing).or_default().count_of(half_points(game, side)) += 1;
        Ok(self.show_scores(pairing))
    }

    /// Writes the games that still wait for one that was never played.
    pub fn finish(mut self) -> anyhow::Result<()> {
        std::mem::take(&mut self.early).into_values().try_for_each(|texts| self.write(texts))
    }

    /// A round of ours is one game, or two in a row.
    fn index_of(&self, game: &GameRecord) -> usize {
        let first = self.fixtures.partition_point(|fixture| fixture.round < game.round);
        let black = &self.tournament.engines[self.fixtures[first].engines[Side::X]];
        first + usize::from(black.name != game.p1)
    }

    fn write(&mut self, texts: Vec<String>) -> anyhow::Result<()> {
        self.written += 1;
        self.archives.iter_mut().zip(texts).try_for_each(|(Archive { path, file, .. }, text)| {
            file.write_all(text.as_bytes()).with_context(|| cannot_write(path))
        })
    }

    /// Breaks once the SPRT has a verdict.
    fn show_scores(&self, pairing: [usize; 2]) -> ControlFlow<()> {
        let line = |pairing: &[usize; 2]| {
            let names = pairing.map(|engine| self.tournament.engines[engine].name.as_str());
            formats::score(names, self.scores[pairing])
        };
        console::say(format_args!("Score of {}", line(&pairing)));
        let state =
            self.tournament.sprt.map(|sprt| sprt.judge(Sample::Games(self.scores[&pairing])));
        if let Some(SprtState { llr, bounds: [low, high], verdict }) = state {
            let end = match verdict {
                Verdict::H0 => ". H0 accepted.",
                Verdict::H1 => ". H1 accepted.",
                Verdict::Continue => "",
            };
            console::say(format_args!("SPRT: LLR = {llr:.3} [{low:.3},{high:.3}]{end}"));
        }
        if (self.written + self.early.len()).is_multiple_of(self.order.games) {
            let lines: Vec<String> = self.scores.keys().map(line).collect();
            console::say(format_args!("Tournament update:\n{}", lines.join("\n")));
        }
        match state {
            Some(state) if state.verdict != Verdict::Continue => ControlFlow::Break(()),
            _ => ControlFlow::Continue(()),
        }
    }
}
