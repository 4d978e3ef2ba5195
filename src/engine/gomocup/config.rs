//! `plyline.cfg`: options for GUIs that can pass none.

use std::env;
use std::fs::File;
use std::path::PathBuf;

use crate::base::text;
use crate::engine::Assignment;

const FILE_NAME: &str = "plyline.cfg";

/// Gives `set` the options in the file beside the program, if there is one. A bad line is told to
/// `complain` and skipped, since a GUI shows nothing of an engine that refuses to start.
pub fn load(
    mut set: impl FnMut(&str, &str) -> anyhow::Result<()>,
    mut complain: impl FnMut(String),
) {
    let Some(path) = locate() else { return };
    let outcome = File::open(&path).and_then(|file| {
        text::lines(file).try_for_each(|line| {
            let line = line?;
            if let Err(error) = apply(&mut set, &line.text) {
                complain(format!("{FILE_NAME}, line {}: {error}", line.number));
            }
            Ok(())
        })
    });
    if let Err(error) = outcome {
        complain(format!("cannot read {FILE_NAME}: {error}"));
    }
}

/// Looks beside the path that the program was started by, which may be a link, and then beside
/// the program itself.
fn locate() -> Option<PathBuf> {
    let started_as = env::args_os().next().map(PathBuf::from);
    let link = started_as.filter(|path| path.components().count() > 1);
    let programs = link.into_iter().chain(env::current_exe().ok());
    programs.map(|program| program.with_file_name(FILE_NAME)).find(|path| path.exists())
}

fn apply(set: impl FnOnce(&str, &str) -> anyhow::Result<()>, line: &str) -> anyhow::Result<()> {
    let content = line.split('#').next().unwrap_or_default();
    let content = content.replace('"', "");
    if !content.trim().is_empty() {
        let Assignment { name, value } = content.parse()?;
        set(&name, &value)?;
    }
    Ok(())
}
