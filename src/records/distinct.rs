//! Keeps a command from writing over a file that it reads.

use std::path::{self, Path, PathBuf};

use anyhow::ensure;

/// Refuses an output that would overwrite an input or another output.
pub fn require_distinct(inputs: &[&Path], outputs: &[&Path]) -> anyhow::Result<()> {
    let mut taken: Vec<Identity> = inputs.iter().map(|path| Identity::of(path)).collect();
    for path in outputs.iter().filter(|path| path.is_file() || !path.exists()) {
        let identity = Identity::of(path);
        ensure!(!taken.contains(&identity), "{} is named for two purposes", path.display());
        taken.push(identity);
    }
    Ok(())
}

#[derive(PartialEq)]
enum Identity {
    /// The device and the inode, which hard links share.
    #[cfg(unix)]
    Inode(u64, u64),
    Path(PathBuf),
}

impl Identity {
    fn of(path: &Path) -> Identity {
        #[cfg(unix)]
        if let Ok(metadata) = path.metadata() {
            use std::os::unix::fs::MetadataExt;
            return Identity::Inode(metadata.dev(), metadata.ino());
        }
        let absolute = path::absolute(path).unwrap_or_else(|_| path.to_owned());
        let in_real_folder =
            || Some(absolute.parent()?.canonicalize().ok()?.join(absolute.file_name()?));
        let real = absolute.canonicalize().ok().or_else(in_real_folder);
        Identity::Path(real.unwrap_or(absolute))
    }
}
