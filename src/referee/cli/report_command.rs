//! `plyline-referee report`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;
use serde::Serialize;

use super::{SprtArgument, Usage, misused, print};
use crate::base::excerpt;
use crate::referee::console;
use crate::referee::files::require_distinct;
use crate::referee::report::{Collection, Exports, GameList, Selection};
use crate::referee::results::{Points, Summary, Viewpoint};
use crate::referee::stats::{Figures, Sprt, SprtState};

#[derive(Args)]
pub struct Arguments {
    /// Match files; a game that is in several counts once
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    sprt: SprtArgument,
    /// Leave out an engine's games
    #[arg(long, value_name = "NAME")]
    exclude: Vec<String>,
    /// Rank by points: [p1win=1] [p2win=1] [draw=0.5] [forfeit=D], which the other engine gets
    #[arg(long, num_args = 1.., value_name = "KEY=VALUE")]
    points: Option<Vec<String>>,
    /// Show only one engine's games, boards, forfeits, time and memory
    #[arg(long, value_name = "NAME")]
    engine: Option<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    exports: Exports,
}

#[derive(Serialize)]
struct Answer<'a> {
    #[serde(flatten)]
    summary: &'a Summary,
    /// Those of the only pairing, where there is just one.
    #[serde(flatten)]
    figures: Option<Figures>,
    #[serde(flatten)]
    sprt: Option<SprtState>,
    #[serde(flatten)]
    game_list: Option<&'a GameList>,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let asked = self.sprt.parse()?;
        let points = self.points.as_deref().map(Points::parse).transpose();
        let points = points.map_err(misused("--points"))?;
        let inputs: Vec<&Path> = self.files.iter().map(PathBuf::as_path).collect();
        require_distinct(&inputs, &self.exports.paths()).map_err(|e| Usage(e.to_string()))?;
        let selection = Selection { exclude: &self.exclude, engine: self.engine.as_deref() };
        let collection = Collection::read(&inputs, selection, &self.exports)?;
        let view = Viewpoint { points, ..self.viewpoint(&collection, asked)? };
        let mut summary = Summary::new(&collection.tally, view);
        selection.engine.inspect(|name| summary.narrow_to(name));
        summary.warnings = collection.warnings();
        summary.warnings.iter().for_each(console::warn);
        self.exports.write_summary(&collection.page(&summary, view.sprt))?;
        if self.json {
            let only = summary.pairings.first().filter(|_| collection.tally.active() == 2);
            print(serde_json::to_string(&Answer {
                summary: &summary,
                figures: only.map(|only| only.figures),
                sprt: only.and_then(|only| only.sprt),
                game_list: selection.engine.map(|_| &collection.game_list),
            })?)?;
        } else {
            print(format_args!("{summary}{}", collection.game_list))?;
        }
        Ok(if collection.is_whole { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }

    /// Which engine is tested, and how. Unless told otherwise, it is as in the match.
    fn viewpoint<'a>(
        &'a self,
        collection: &'a Collection,
        asked: Option<Sprt>,
    ) -> Result<Viewpoint<'a>, Usage> {
        const MOST_NAMED: usize = 20;
        let (names, engines) = (&collection.tally.engines, collection.tally.active());
        if !collection.has_selected_engine() {
            let named: Vec<String> = names.iter().take(MOST_NAMED).map(|n| excerpt(n)).collect();
            let rest = if names.len() > MOST_NAMED { " and more" } else { "" };
            let wanted = self.engine.as_deref().unwrap_or_default();
            let cause = format!("{wanted} is not among the engines: {}{rest}", named.join(", "));
            return Err(misused("--engine")(cause));
        }
        if asked.is_some() && engines > 2 {
            let cause = format!("it tests two engines, so --exclude the rest of these {engines}");
            return Err(misused("--sprt")(cause));
        }
        let (planned, tested) = collection.planned_sprt().filter(|_| engines == 2).unzip();
        let usual = tested.flatten().or(collection.first_listed.as_deref());
        let subject = self.engine.as_deref().or(usual);
        let sprt = asked.or(planned.filter(|_| subject == usual));
        Ok(Viewpoint { sprt, subject, points: None })
    }
}
