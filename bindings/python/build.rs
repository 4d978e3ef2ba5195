//! Hands maturin the package's files that live elsewhere in the repository. Symbolic links would
//! not survive a checkout on Windows.

use std::path::Path;
use std::{env, fs, io};

/// Each file's path in the repository, and its name in the package.
const FILES: [(&str, &str); 3] = [
    ("scripts/plyline.py", "_client.py"),
    ("LICENSE-APACHE", "LICENSE-APACHE"),
    ("LICENSE-MIT", "LICENSE-MIT"),
];

fn main() -> io::Result<()> {
    let out = env::var_os("OUT_DIR").expect("Cargo names the folder");
    for (path, name) in FILES {
        println!("cargo::rerun-if-changed=../../{path}");
        fs::copy(Path::new("../..").join(path), Path::new(&out).join(name))?;
    }
    Ok(())
}
