//! Which game a file holds, from what it says and what the user says.

use std::fmt;

use crate::base::Size;
use crate::games::{GameKind, Rule};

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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ruleset {
    InARow(u8, Rule),
    /// The family, as `--game` names it.
    Sliding(&'static str),
}

const FIVE: u8 = 5;
const OR_MORE: &str = " or more in a row";
/// The first that occurs in a league's or a rule's name decides. Renju's include its openings.
const KEYWORDS: [(Ruleset, &[&str]); 7] = [
    (Ruleset::five(Rule::Freestyle), &["free", "fastgame"]),
    (
        Ruleset::five(Rule::Renju),
        &["renju", "yamaguchi", "soosyrv", "taraguchi", "tarannikov", "sakata"],
    ),
    (Ruleset::five(Rule::Caro6), &["caro6"]),
    (Ruleset::five(Rule::Caro), &["caro"]),
    (Ruleset::five(Rule::Standard), &["standard", "exact", "swap2"]),
    (Ruleset::Sliding("neutreeko"), &["neutreeko"]),
    (Ruleset::Sliding("neutron"), &["neutron"]),
];

impl Ruleset {
    pub const fn five(rule: Rule) -> Ruleset {
        Ruleset::InARow(FIVE, rule)
    }

    pub fn of(kind: &GameKind) -> Ruleset {
        match kind.line_length().zip(kind.rule()) {
            Some((length, rule)) => Ruleset::InARow(length, rule),
            None => Ruleset::Sliding(kind.family()),
        }
    }

    /// The rules that a text such as `Standard1`, `Renju (RIF)` or Gomocup's `4` speaks of.
    pub fn mentioned_in(text: &str) -> Option<Ruleset> {
        let text = text.trim().to_ascii_lowercase();
        if let Some(length) = text.strip_suffix(OR_MORE) {
            return Some(Ruleset::InARow(length.parse().ok()?, Rule::Freestyle));
        }
        // Yixin's programs number renju 2.
        if ["2", "rif"].contains(&text.as_str()) {
            return Some(Ruleset::five(Rule::Renju));
        }
        if let Ok(number) = text.parse::<u8>() {
            return Rule::from_gomocup_number(number).map(Ruleset::five);
        }
        let text = text.replace([' ', '-'], "");
        let found = KEYWORDS.iter().find(|(_, words)| words.iter().any(|word| text.contains(word)));
        found.map(|&(rules, _)| rules)
    }

    fn on(self, Size { rows, columns }: Size) -> Result<GameKind, String> {
        let name = match self {
            Ruleset::InARow(length, Rule::Freestyle) => format!("mnk:{rows},{columns},{length}"),
            _ => format!("{self}:{rows},{columns}"),
        };
        name.parse::<GameKind>().map_err(|error| error.to_string())
    }
}

impl fmt::Display for Ruleset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Ruleset::InARow(length, Rule::Freestyle) => write!(f, "{length}{OR_MORE}"),
            Ruleset::InARow(_, rule) => rule.fmt(f),
            Ruleset::Sliding(family) => f.write_str(family),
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
                && claim.rules.is_none_or(|rules| rules == Ruleset::of(kind))
        };
        let is_usable = |kind: &&GameKind| self.is_required() || kind.line_length().is_some();
        if let Some(kind) = self.kind().filter(agrees).filter(is_usable) {
            return Ok(kind.clone());
        }
        let required =
            self.kind().filter(|kind| self.is_required() && kind.line_length().is_some());
        let rules =
            claim.rules.or(required.map(Ruleset::of)).unwrap_or(Ruleset::five(Rule::Freestyle));
        self.admit(rules.on(claim.size.unwrap_or(GOMOKU_BOARD))?)
    }
}
