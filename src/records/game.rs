//! The record of one game.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::base::{Outcome, Score, Side};

/// A `"type":"game"` line. Moves are opaque words here, since a generic game has no known rules.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename = "game")]
pub struct GameRecord {
    pub id: String,
    pub game: String,
    /// Counted from 1.
    pub round: u64,
    pub p1: String,
    pub p2: String,
    /// The position before the first move, or `startpos`.
    pub fen: String,
    /// Every move, the opening's included.
    pub moves: Vec<String>,
    #[serde(default)]
    pub opening_plies: usize,
    pub result: Outcome,
    pub termination: Termination,
    #[serde(default)]
    pub reason: String,
    /// Runs beside `moves`, with `None` for the opening.
    #[serde(default)]
    pub info: Vec<Option<MoveInfo>>,
    /// The last lines that a forfeiting engine wrote to stderr.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stderr: Vec<String>,
    /// Who placed the first three stones, under Swap2.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opener: Option<String>,
    /// Older records lack it. [`GameRecord::usage_of`] reads both kinds.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub usage: Option<Usages>,
}

impl GameRecord {
    pub fn player(&self, side: Side) -> &str {
        [&self.p1, &self.p2][side]
    }

    /// Who makes the first of `moves`.
    pub fn first_mover(&self) -> Side {
        if self.fen.split(' ').nth(1) == Some("o") { Side::O } else { Side::X }
    }

    /// What a side used. A record without `usage` still shows the longest move.
    pub fn usage_of(&self, side: Side) -> Usage {
        let recorded = self.usage.map(|Usages { p1, p2 }| [p1, p2][side]).unwrap_or_default();
        let own_moves = self.info.iter().skip(usize::from(side != self.first_mover())).step_by(2);
        let longest = || own_moves.flatten().map(|info| info.time_ms).max();
        Usage { longest_move_ms: recorded.longest_move_ms.or_else(longest), ..recorded }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Usages {
    pub p1: Usage,
    pub p2: Usage,
}

/// What an engine and its child processes used in one game. None where the system cannot tell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Usage {
    pub cpu_ms: Option<u64>,
    pub peak_kib: Option<u64>,
    /// The part of `cpu_ms` that was seen to fall outside its turns.
    pub off_turn_cpu_ms: Option<u64>,
    /// The time that all its moves took on the referee's clock.
    pub time_ms: Option<u64>,
    /// A move that never came counts for as long as it was awaited.
    pub longest_move_ms: Option<u64>,
}

/// The time that a move took on the referee's clock, and what the engine said of its search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct MoveInfo {
    pub time_ms: u64,
    /// For the side that moved, before its move. A mate is in plies.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<Score>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub depth: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nodes: Option<u64>,
}

/// What brought a game to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Termination {
    Normal,
    Adjudication,
    #[serde(rename = "time forfeit")]
    TimeForfeit,
    #[serde(rename = "illegal move")]
    IllegalMove,
    /// A crash, or a stall where no clock runs.
    Abandoned,
    #[serde(rename = "memory forfeit")]
    MemoryForfeit,
}

impl Termination {
    /// Whether it is the loser's fault.
    pub fn is_forfeit(self) -> bool {
        !matches!(self, Termination::Normal | Termination::Adjudication)
    }
}

impl fmt::Display for Termination {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl Serialize for Outcome {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Outcome {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Outcome, D::Error> {
        #[derive(Deserialize)]
        #[serde(rename_all = "lowercase")]
        enum Name {
            P1Win,
            P2Win,
            Draw,
        }
        Ok(match Name::deserialize(deserializer)? {
            Name::P1Win => Outcome::Win(Side::X),
            Name::P2Win => Outcome::Win(Side::O),
            Name::Draw => Outcome::Draw,
        })
    }
}

/// A score in JSON: `{"cp":12}`, `{"cp":0,"proven":true}` or `{"mate":5}`.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct ScoreFields {
    #[serde(skip_serializing_if = "Option::is_none")]
    cp: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mate: Option<i32>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    proven: bool,
}

impl Serialize for Score {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let fields = match *self {
            Score::Cp(cp) => ScoreFields { cp: Some(cp), mate: None, proven: false },
            Score::Mate(plies) => ScoreFields { cp: None, mate: Some(plies), proven: false },
            Score::ProvenDraw => ScoreFields { cp: Some(0), mate: None, proven: true },
        };
        fields.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Score {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Score, D::Error> {
        match ScoreFields::deserialize(deserializer)? {
            ScoreFields { mate: Some(plies), .. } => Ok(Score::Mate(plies)),
            ScoreFields { cp: Some(0), proven: true, .. } => Ok(Score::ProvenDraw),
            ScoreFields { cp: Some(cp), .. } => Ok(Score::Cp(cp)),
            _ => Err(de::Error::custom("a score needs 'cp' or 'mate'")),
        }
    }
}
