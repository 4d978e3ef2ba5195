//! Game review: sets each move that was played beside the best one.
//!
//! The jobs search every position of a game once. A move is worth what the position after it is,
//! so a game can be judged as soon as its last search is in.

mod exports;
mod judge;
mod page;
mod rows;
mod survey;

use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::Arc;

pub use exports::Destinations;
use exports::Exports;
use judge::Reviewed;
use rows::Row;
use survey::{Script, Sighting, Surveyor};

use super::input::Inputs;
use super::jobs::Jobs;
use super::output::{Format, Record, progress_bar};
use crate::engine::{Engine, Options};
use crate::records::{Fault, Listing, Named};
use crate::search::Limits;

pub struct Review {
    pub named: Named,
    pub limits: Limits,
    pub lists_lines: bool,
    pub jobs: Jobs,
    pub format: Format,
}

/// The positions of a game, and after them the game itself, with its file's name.
enum Step<P> {
    Position(P),
    Game(String, Box<anyhow::Result<Listing>>),
}

impl Review {
    pub fn run(
        self,
        inputs: Inputs,
        options: Options,
        mut exports: Exports,
    ) -> anyhow::Result<ExitCode> {
        let Review { named, limits, lists_lines, jobs, format } = self;
        let progress = progress_bar("positions", || Some(0));
        let bar = progress.clone();
        let steps = inputs.read(move |input| input.games(named.clone())).flat_map(move |game| {
            let tree = game.1.as_ref().ok().and_then(|listing| listing.tree.as_ref());
            let positions = tree.map(Script::positions).unwrap_or_default();
            bar.inc_length(positions.len() as u64);
            positions.into_iter().map(Step::Position).chain([Step::Game(game.0, Box::new(game.1))])
        });
        let mut surveyor = Surveyor::new(limits);
        let (mut own_surveyor, mut own_engine) = (surveyor.clone(), Engine::new(options.clone())?);
        let survey = move |engine: &mut Engine, step: Step<(Arc<Script>, usize)>| match step {
            Step::Position((script, ply)) => Step::Position(surveyor.survey(engine, &script, ply)),
            Step::Game(file, listing) => Step::Game(file, listing),
        };
        let surveyed = jobs.or_every_core(&options).map(&options, steps, survey)?;

        let mut printer = format.printer(rows::columns(lists_lines), &progress)?;
        let mut sightings: Vec<Sighting> = Vec::new();
        for step in surveyed {
            let (file, listing) = match step? {
                Step::Position(sighting) => {
                    sightings.push(sighting?);
                    progress.inc(1);
                    continue;
                }
                Step::Game(file, listing) => (file, *listing),
            };
            let Listing { number, tree, fault, is_rule_assumed } = match listing {
                Ok(listing) => listing,
                Err(failure) => {
                    printer.print(&Record::<Row>::unreadable(&failure).in_file(file))?;
                    continue;
                }
            };
            match tree {
                Some(tree) if !sightings.is_empty() => {
                    let script = Script::of(&tree);
                    let rivals = |ply| own_surveyor.rivals(&mut own_engine, &script, ply);
                    let moves = judge::judge(&script, &mut sightings, options.multi_pv, rivals)?;
                    let sightings = std::mem::take(&mut sightings);
                    let game = Reviewed { number, is_rule_assumed, tree, sightings, moves };
                    for record in rows::of_game(&game, lists_lines) {
                        printer.print(&record.in_file(file.clone()))?;
                    }
                    exports.add(&file, game)?;
                }
                Some(_) if fault.is_none() => progress.suspend(|| {
                    writeln!(io::stderr(), "note: {file}: game {number} has no moves").ok();
                }),
                _ => {}
            }
            if let Some(Fault { line, cause }) = fault {
                printer.print(&Record::<Row>::refused(line, None, cause).in_file(file))?;
            }
        }
        exports.finish()?;
        Ok(printer.status())
    }
}
