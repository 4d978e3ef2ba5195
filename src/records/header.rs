//! The first line of a match file: everything that decides its games.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// The version of the match file. A later release reads every earlier format.
pub const FORMAT: u32 = 1;

/// Named values, each spelt in one way so that two runs can be compared.
pub type Settings = BTreeMap<String, String>;

/// A `"type":"header"` line. A `"type":"update"` line has the same fields, and replaces it when
/// a resumed match gains engines or accepts a changed hash, or an engine could not start.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Header {
    pub format: u32,
    /// The referee's version.
    pub version: String,
    /// When the line was written, in RFC 3339.
    pub date: String,
    /// The games or boards played.
    pub games: Vec<String>,
    /// What may not change on resuming.
    pub settings: Settings,
    /// What only says when to stop, and may change: the rounds, the shard and the SPRT.
    pub plan: Settings,
    /// The SHA-256 of the opening file.
    pub hashes: Settings,
    pub engines: Vec<Entrant>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Entrant {
    pub name: String,
    /// The program, as it was named. It is known by its hash, so it may move.
    pub cmd: String,
    pub settings: Settings,
    /// The SHA-256 of the program, and of each argument that names a file.
    pub hashes: Settings,
    /// By board, the games of this file's schedule that it could not start.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub unplayed: BTreeMap<String, u64>,
    /// Why it could not start them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start_error: Option<String>,
}
