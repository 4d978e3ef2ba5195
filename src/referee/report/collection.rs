//! Reads any number of match files in one pass, keeping only what a report needs.

use std::collections::hash_map::{Entry as Slot, HashMap};
use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::BufReader;
use std::path::Path;

use anyhow::{Context, ensure};

use super::GameList;
use super::exports::{Exports, GameFiles};
use super::gallery::Gallery;
use super::html::Page;
use super::lineage::Lineage;
use crate::base::{Outcome, Side};
use crate::records::{Entry, GameRecord, Header, MatchReader};
use crate::referee::console::{self, counted};
use crate::referee::files::cannot_read;
use crate::referee::results::{Counted, Summary, Tally};
use crate::referee::stats::Sprt;

/// A file with more bad lines than this is not read any further.
const MOST_BAD_LINES: usize = 20;
const MOST_ENGINES: usize = 1000;
const MOST_BOARDS: usize = 1000;

#[derive(Clone, Copy, Default)]
pub struct Selection<'a> {
    /// The engines whose games do not count.
    pub exclude: &'a [String],
    /// The one engine whose games are shown. The others' still count towards ranks and ratings.
    pub engine: Option<&'a str>,
}

#[derive(Default)]
pub struct Collection<'a> {
    pub tally: Tally,
    /// The header read last.
    pub header: Header,
    /// The engine that the first file's match, as it was last run, lists first.
    pub first_listed: Option<String>,
    /// Whether every line of every file could be read.
    pub is_whole: bool,
    /// Empty unless one engine is selected.
    pub game_list: GameList,
    /// These two are kept only for a page.
    gallery: Gallery,
    history: Vec<Counted>,
    has_page: bool,
    selection: Selection<'a>,
    /// The excluded names that no file has.
    unmet: Vec<&'a String>,
    lineage: Lineage,
    /// A hash of the moves of each id.
    ids: HashMap<String, u64>,
    /// The games that were left out for their id, although their moves were new.
    rivals: u64,
    hasher: RandomState,
}

impl<'a> Collection<'a> {
    /// Also writes the exports that hold each game.
    pub fn read(
        paths: &[&Path],
        selection: Selection<'a>,
        to: &Exports,
    ) -> anyhow::Result<Collection<'a>> {
        for path in paths {
            ensure!(!path.is_dir(), "{}: it is a folder", cannot_read(path));
            path.metadata().with_context(|| cannot_read(path))?;
        }
        let mut collection = Collection {
            is_whole: true,
            has_page: to.has_page(),
            selection,
            unmet: selection.exclude.iter().collect(),
            ..Collection::default()
        };
        let mut files = GameFiles::new(to);
        for path in paths {
            collection.read_file(path, &mut files)?;
            let first = collection.header.engines.first().map(|entrant| entrant.name.clone());
            collection.first_listed = collection.first_listed.take().or(first);
        }
        ensure!(collection.is_whole || collection.tally.games() > 0, "no game could be read");
        if collection.has_selected_engine() {
            collection.is_whole &= files.finish()?;
        }
        collection.history.sort_by_key(|counted| counted.round);
        Ok(collection)
    }

    /// False if one engine was asked for, and no file names it.
    pub fn has_selected_engine(&self) -> bool {
        self.selection.engine.is_none_or(|name| self.tally.engines.find(name).is_some())
    }

    /// The test that the match was played under, and the engine that it tested.
    pub fn planned_sprt(&self) -> Option<(Sprt, Option<&str>)> {
        let sprt = Sprt::parse(self.header.plan.get("sprt")?.split(' ')).ok()?;
        Some((sprt, self.header.engines.first().map(|entrant| &*entrant.name)))
    }

    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = self.lineage.warnings(self.selection.engine);
        warnings.extend(self.unmet.iter().map(|name| format!("--exclude: {name} has no game")));
        if self.rivals > 0 {
            warnings.push(format!(
                "left out {} with the id of another but other moves: \
                 give separate runs of one match different --srand seeds",
                counted(self.rivals, "game")
            ));
        }
        warnings
    }

    pub fn page<'p>(&'p self, summary: &'p Summary, sprt: Option<Sprt>) -> Page<'p> {
        let Collection { tally, history, header, gallery, .. } = self;
        Page { summary, sprt, tally, history, header, gallery }
    }

    fn read_file(&mut self, path: &Path, files: &mut GameFiles) -> anyhow::Result<()> {
        let file = File::open(path).with_context(|| cannot_read(path))?;
        let mut reader = MatchReader::new(BufReader::with_capacity(1 << 16, file));
        let (place, mut bad_lines) = (path.display().to_string(), 0);
        self.lineage.note_header(&Header::default());
        for entry in reader.by_ref() {
            match entry {
                Ok(Entry::Game(game)) => self.take_game(game, &place, files)?,
                Ok(Entry::Header(header)) => self.take_header(*header),
                Err(_) if bad_lines == MOST_BAD_LINES => {
                    console::error(format!("{place}: the rest is not read"));
                    break;
                }
                Err(error) => {
                    console::error(format!("{place}: {error}"));
                    (self.is_whole, bad_lines) = (false, bad_lines + 1);
                }
            }
            ensure!(
                self.tally.engines.len() <= MOST_ENGINES && self.tally.boards.len() <= MOST_BOARDS,
                "a report takes {MOST_ENGINES} engines and {MOST_BOARDS} boards"
            );
        }
        if reader.torn_at().is_some() {
            console::warn(format!("{place}: its half-written last line is skipped"));
        }
        Ok(())
    }

    fn take_header(&mut self, mut header: Header) {
        header.engines.retain(|entrant| !self.excludes(&entrant.name));
        self.tally.note_header(&header);
        self.lineage.note_header(&header);
        self.header = header;
    }

    fn excludes(&mut self, name: &String) -> bool {
        self.unmet.retain(|&unmet| unmet != name);
        self.selection.exclude.contains(name)
    }

    fn take_game(
        &mut self,
        mut game: GameRecord,
        place: &str,
        files: &mut GameFiles,
    ) -> anyhow::Result<()> {
        if self.excludes(&game.p1) | self.excludes(&game.p2) || !self.is_new(&game) {
            return Ok(());
        }
        let counted = self.tally.add(&game);
        self.history.extend(self.has_page.then_some(counted));
        Side::BOTH.iter().for_each(|&side| self.lineage.note_player(game.player(side), place));
        if let Some(name) = self.selection.engine {
            let Some(side) = Side::BOTH.into_iter().find(|&side| game.player(side) == name) else {
                return Ok(());
            };
            // What another entrant wrote to stderr may quote its source.
            if game.result != Outcome::Win(!side) {
                game.stderr.clear();
            }
            self.game_list.add(&game, side);
        }
        if self.has_page {
            self.gallery.offer(&game);
        }
        files.write(&game, &self.header)
    }

    fn is_new(&mut self, game: &GameRecord) -> bool {
        let moves = self.hasher.hash_one(&game.moves);
        match self.ids.entry(game.id.clone()) {
            Slot::Occupied(first) => {
                self.rivals += u64::from(*first.get() != moves);
                false
            }
            Slot::Vacant(slot) => {
                slot.insert(moves);
                true
            }
        }
    }
}
