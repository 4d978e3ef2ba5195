//! Which game a file holds, from what it says and what the user says.

use std::fmt;

use crate::base::Size;
use crate::games::GameKind;

/// The game that the user has in mind.
#[derive(Clone, Debug, Default)]
pub enum Named {
    #[default]
    Nothing,
    /// As by `--game`: it fills in what a file leaves out, and a file that differs is refused.
    Required(GameKind),
    /// It fills in what a file leaves out where it fits the file's board, and else gives way.
    Preferred(GameKind),
}

/// A game without its board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ruleset {
    InARow(u8),
    /// As `--game` names it.
    Other(String),
}

pub const FREESTYLE: Ruleset = Ruleset::InARow(5);
const IN_A_ROW: &str = " or more in a row";
/// The first that occurs in a league's or a rule's name decides. Renju's include its openings.
const KEYWORDS: [(&str, &[&str]); 7] = [
    ("mnk", &["free", "fastgame"]),
    ("renju", &["renju", "yamaguchi", "soosyrv", "taraguchi", "tarannikov", "sakata"]),
    ("caro6", &["caro6"]),
    ("caro", &["caro"]),
    ("standard", &["standard", "exact", "swap2"]),
    ("neutreeko", &["neutreeko"]),
    ("neutron", &["neutron"]),
];

impl Ruleset {
    pub fn of(kind: &GameKind) -> Ruleset {
        let name = kind.to_string();
        match (name.split(':').next().unwrap_or_default(), kind.line_length()) {
            ("mnk", Some(length)) => Ruleset::InARow(length),
            (name, _) => Ruleset::named(name),
        }
    }

    pub fn named(name: &str) -> Ruleset {
        if name == "mnk" { FREESTYLE } else { Ruleset::Other(name.to_owned()) }
    }

    /// The rules that a text such as `Standard1`, `Renju (RIF)` or Gomocup's `4` speaks of.
    pub fn mentioned_in(text: &str) -> Option<Ruleset> {
        let text = text.trim().to_ascii_lowercase();
        if let Some(length) = text.strip_suffix(IN_A_ROW) {
            return length.parse().ok().map(Ruleset::InARow);
        }
        let text = text.replace([' ', '-'], "");
        let by_keyword = KEYWORDS.iter().find(|(_, words)| words.iter().any(|w| text.contains(w)));
        let name = match text.as_str() {
            "0" => "mnk",
            "1" => "standard",
            "2" | "4" | "rif" => "renju",
            "8" => "caro6",
            "9" => "caro",
            _ => by_keyword?.0,
        };
        Some(Ruleset::named(name))
    }

    fn on(&self, Size { rows, columns }: Size) -> Result<GameKind, String> {
        let name = match self {
            Ruleset::InARow(length) => format!("mnk:{rows},{columns},{length}"),
            Ruleset::Other(name) => format!("{name}:{rows},{columns}"),
        };
        name.parse::<GameKind>().map_err(|error| error.to_string())
    }
}

impl fmt::Display for Ruleset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Ruleset::InARow(length) => write!(f, "{length}{IN_A_ROW}"),
            Ruleset::Other(name) => f.write_str(name),
        }
    }
}

/// What a file says of its game.
#[derive(Clone, Debug, Default)]
pub struct Claim {
    pub rules: Option<Ruleset>,
    pub size: Option<Size>,
}

pub const GOMOKU_BOARD: Size = Size::new(15, 15);

impl Named {
    pub fn kind(&self) -> Option<&GameKind> {
        match self {
            Named::Nothing => None,
            Named::Required(kind) | Named::Preferred(kind) => Some(kind),
        }
    }

    pub(super) fn is_required(&self) -> bool {
        matches!(self, Named::Required(_))
    }

    /// Accepts the game that a file names in full, unless the user requires another.
    pub(super) fn admit(&self, kind: GameKind) -> Result<GameKind, String> {
        match self {
            Named::Required(named) if *named != kind => {
                Err(format!("the file's game is {kind}, but --game names {named}"))
            }
            _ => Ok(kind),
        }
    }

    /// The game to play. What nobody names is freestyle five in a row, on 15x15.
    pub(super) fn settle(&self, claim: &Claim) -> Result<GameKind, String> {
        let agrees = |kind: &&GameKind| {
            claim.size.is_none_or(|size| size == kind.size())
                && claim.rules.as_ref().is_none_or(|rules| *rules == Ruleset::of(kind))
        };
        let is_usable = |kind: &&GameKind| self.is_required() || kind.line_length().is_some();
        if let Some(kind) = self.kind().filter(agrees).filter(is_usable) {
            return Ok(kind.clone());
        }
        let required =
            self.kind().filter(|kind| self.is_required() && kind.line_length().is_some());
        let rules = claim.rules.clone().or(required.map(Ruleset::of)).unwrap_or(FREESTYLE);
        self.admit(rules.on(claim.size.unwrap_or(GOMOKU_BOARD))?)
    }
}
