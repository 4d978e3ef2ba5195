//! The files that an engine is made of, so that a resumed match can tell if it has changed.

use std::collections::HashMap;
use std::env;
use std::fs;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use crate::client::EngineSpec;
use crate::records::Settings;
use crate::referee::console;
use crate::referee::files::hash_file;
use crate::referee::play::Board;

/// The key of the hash of an engine's program.
pub const PROGRAM: &str = "program";
/// Of a folder only code and networks count: it may also hold logs, or the match file itself.
#[rustfmt::skip]
const CODE_EXTENSIONS: &[&str] = &[
    "class", "jar", "java", "py", "js", "mjs", "rb", "lua", "wasm", "dll", "so", "dylib", "exe",
    "nnue", "onnx", "pt",
];
const MOST_FOLDER_ENTRIES: usize = 20_000;

/// Reads each file once, however many engines name it.
#[derive(Default)]
pub struct Hasher {
    known: HashMap<PathBuf, Option<String>>,
}

impl Hasher {
    pub fn hashes_of(&mut self, spec: &EngineSpec, boards: &[Board]) -> Settings {
        let mut places: Vec<(String, PathBuf)> = Vec::new();
        places.extend(spec.program().ok().map(|program| (PROGRAM.to_owned(), program)));
        // Part of an argument, or an option, may name a file for the engine to write.
        let code = |text: &str| {
            Some(spec.in_dir(text)).filter(|at| !text.is_empty() && (at.is_dir() || is_code(at)))
        };
        for argument in boards.iter().flat_map(|board| spec.arguments(board.kind())) {
            for part in class_path(&argument) {
                places.extend(code(&part).map(|path| (format!("arg {part}"), path)));
            }
            if !argument.is_empty() {
                places.push((format!("arg {argument}"), spec.in_dir(&argument)));
            }
        }
        for (name, value) in spec.options.iter().filter(|(_, value)| !value.is_empty()) {
            let path = is_network_option(name).then(|| spec.in_dir(value)).or_else(|| code(value));
            places.extend(path.map(|path| (format!("option {value}"), path)));
        }
        if spec.dir.is_some() || finds_classes_where_it_runs(spec) {
            places.push(("folder".to_owned(), spec.in_dir(".")));
        }
        places.into_iter().filter_map(|(key, path)| Some((key, self.hash(path)?))).collect()
    }

    fn hash(&mut self, path: PathBuf) -> Option<String> {
        let hash = |path: &PathBuf| hash_file(path).or_else(|| hash_folder(path));
        self.known.entry(path).or_insert_with_key(hash).clone()
    }
}

/// The parts of an argument such as `--class-path=classes:lib/*`.
fn class_path(argument: &str) -> impl Iterator<Item = String> {
    let parts = env::split_paths(argument.rsplit('=').next().unwrap_or(argument));
    parts.map(|part| part.to_string_lossy().trim_end_matches('*').to_owned())
}

fn is_code(path: &Path) -> bool {
    path.extension().is_some_and(|found| CODE_EXTENSIONS.iter().any(|&code| found == code))
}

fn is_network_option(name: &str) -> bool {
    ["eval", "weights", "net"].iter().any(|start| name.to_ascii_lowercase().starts_with(start))
}

fn finds_classes_where_it_runs(spec: &EngineSpec) -> bool {
    let names_classes = |argument: &String| {
        ["-cp", "-classpath", "--class-path", "-jar"].iter().any(|flag| argument.starts_with(flag))
    };
    spec.cmd.as_ref().is_some_and(|cmd| Path::new(cmd).file_stem() == Some("java".as_ref()))
        && !spec.arguments(None).iter().any(names_classes)
}

/// One hash of the names and contents of the code in a folder, if it holds any.
fn hash_folder(root: &Path) -> Option<String> {
    let (mut folders, mut files, mut entries) = (vec![root.to_owned()], Vec::new(), 0);
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            entries += 1;
            if entries > MOST_FOLDER_ENTRIES {
                let (root, most) = (root.display(), MOST_FOLDER_ENTRIES);
                console::warn(format!("{root} has over {most} files, so no change there is seen"));
                return None;
            }
            let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) && !is_hidden {
                folders.push(entry.path());
            } else if is_code(&entry.path()) {
                files.push(entry.path());
            }
        }
    }
    files.sort_unstable();
    let line = |path: &PathBuf| {
        let name = path.strip_prefix(root).ok()?.to_string_lossy().replace('\\', "/");
        Some(format!("{} {name}\n", hash_file(path)?))
    };
    let listing: String = files.iter().filter_map(line).collect();
    (!listing.is_empty()).then(|| format!("{:x}", Sha256::digest(listing)))
}
