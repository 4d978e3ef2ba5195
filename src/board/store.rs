//! The games that are kept: a folder with a JSON file for each, which several boards may share.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use etcetera::BaseStrategy;
use serde::{Deserialize, Serialize};

use super::catalogue::title;
use super::study::Study;
use crate::base::{Outcome, excerpt, text};

/// The version of a game's file. A later release reads every earlier format.
const FORMAT: u32 = 1;
const LONGEST_ID: usize = 64;
/// The most games in one list.
const LONGEST_PAGE: usize = 200;

/// The folder is unknown only to a user who has no home.
pub struct Store(Option<PathBuf>);

#[derive(Serialize)]
struct Stored<'a> {
    format: u32,
    #[serde(flatten)]
    study: &'a Study,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Receipt {
    Revision(u64),
    /// Nothing was written, since another tab has changed the game. The page joins the two.
    Newer(Box<Study>),
}

#[derive(Serialize)]
pub struct Shelf {
    folder: String,
    total: usize,
    games: Vec<KeptGame>,
    /// Why files were left out.
    warnings: Vec<String>,
}

#[derive(Serialize)]
struct KeptGame {
    id: String,
    game: String,
    title: String,
    players: [String; 2],
    result: Option<Outcome>,
    /// At the main line's end.
    fen: String,
    plies: usize,
    has_variations: bool,
    /// Milliseconds since 1970.
    changed: u128,
}

impl Store {
    pub fn new(chosen: Option<PathBuf>) -> Store {
        let usual =
            || Some(etcetera::choose_base_strategy().ok()?.data_dir().join("plyline/games"));
        Store(chosen.or_else(usual))
    }

    pub fn get(&self, id: &str) -> Result<Option<Study>> {
        read(&self.path(id)?)
    }

    /// Writes the game whole or not at all, and only over the revision that it was made from.
    pub fn put(&self, mut study: Study) -> Result<Receipt> {
        study.check()?;
        let (folder, path) = (self.folder()?, self.path(&study.id)?);
        let cannot_write = || format!("cannot write to {}", folder.display());
        let _lock = lock(folder).with_context(cannot_write)?;
        if let Some(kept) = read(&path)?.filter(|kept| kept.revision != study.revision) {
            return Ok(Receipt::Newer(Box::new(kept)));
        }
        study.revision = study.revision.wrapping_add(1);
        let json = serde_json::to_string(&Stored { format: FORMAT, study: &study })? + "\n";
        replace(&path, &json).with_context(cannot_write)?;
        Ok(Receipt::Revision(study.revision))
    }

    pub fn delete(&self, id: &str) -> Result<()> {
        let path = self.path(id)?;
        let removal = unless_absent(fs::remove_file(&path));
        removal.map(drop).with_context(|| format!("cannot delete {}", path.display()))
    }

    /// Lists `count` games from the index `first`, the latest first. Only those are read.
    pub fn list(&self, first: usize, count: usize) -> Result<Shelf> {
        let folder = self.folder()?;
        let entries = unless_absent(folder.read_dir())
            .with_context(|| format!("cannot read {}", folder.display()))?;
        let dated = |entry: fs::DirEntry| {
            let path = entry.path();
            let id = path.file_name()?.to_str()?.strip_prefix("game-")?.strip_suffix(".json")?;
            Some((Reverse(entry.metadata().ok()?.modified().ok()?), id.to_owned()))
        };
        let mut files: Vec<_> = entries.into_iter().flatten().flatten().filter_map(dated).collect();
        files.sort();
        let (mut games, mut warnings) = (Vec::new(), Vec::new());
        for (Reverse(changed), id) in files.iter().skip(first).take(count.min(LONGEST_PAGE)) {
            match self.describe(id, *changed) {
                Ok(game) => games.extend(game),
                Err(error) => warnings.push(format!("{error:#}")),
            }
        }
        Ok(Shelf { folder: folder.display().to_string(), total: files.len(), games, warnings })
    }

    fn describe(&self, id: &str, changed: SystemTime) -> Result<Option<KeptGame>> {
        let Some(study) = self.get(id)? else { return Ok(None) };
        let game = study.main_line().play().with_context(|| file_name(id))?;
        Ok(Some(KeptGame {
            id: id.to_owned(),
            title: title(game.kind()),
            fen: game.setup().to_string(),
            plies: game.moves().len(),
            has_variations: study.move_count() > game.moves().len(),
            changed: changed.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_millis(),
            game: study.game,
            players: study.details.players,
            result: study.details.result,
        }))
    }

    fn folder(&self) -> Result<&Path> {
        self.0.as_deref().context("there is no home folder: name a folder with --store")
    }

    fn path(&self, id: &str) -> Result<PathBuf> {
        let is_plain = id.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
        ensure!(is_plain && id.len() <= LONGEST_ID, "'{}' is no game's id", excerpt(id));
        Ok(self.folder()?.join(file_name(id)))
    }
}

fn file_name(id: &str) -> String {
    format!("game-{id}.json")
}

fn unless_absent<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        result => result.map(Some),
    }
}

fn read(path: &Path) -> Result<Option<Study>> {
    #[derive(Deserialize)]
    struct Label {
        format: u32,
    }
    let read = || {
        let Some(file) = unless_absent(File::open(path))? else { return Ok(None) };
        let json = io::read_to_string(text::decode(file))?;
        let Label { format } = serde_json::from_str(&json)?;
        ensure!(format == FORMAT, "it has format {format}, but this version reads only {FORMAT}");
        let mut study: Study = serde_json::from_str(&json)?;
        study.check()?;
        // A file that was copied under another name is a game of its own.
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        stem.trim_start_matches("game-").clone_into(&mut study.id);
        Ok(Some(study))
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// Shuts other writers out until the file is dropped.
fn lock(folder: &Path) -> io::Result<File> {
    fs::create_dir_all(folder)?;
    let file = File::options().append(true).read(true).create(true).open(folder.join("lock"))?;
    file.lock()?;
    Ok(file)
}

fn replace(path: &Path, content: &str) -> io::Result<()> {
    let unfinished = path.with_extension("part");
    let mut file = File::create(&unfinished)?;
    file.write_all(content.as_bytes())?;
    file.sync_all()?;
    fs::rename(unfinished, path)
}
