//! The engine's options. An option is a field of [`Options`] and an entry in [`SPECS`].

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use super::tuning::Tuning;
use crate::base::{Size, excerpt};
use crate::classic::{self, Choice};
use crate::games::{self, GameKind, GameNameError};
use crate::protocol::ugi::{Declaration, OptionKind};
use crate::search::Table;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Options {
    pub game: GameKind,
    pub hash_mib: usize,
    pub threads: usize,
    pub multi_pv: usize,
    pub move_overhead: Duration,
    /// Whether solved tables and pairing strategies may answer in place of the search.
    pub tables: bool,
    /// A network file in place of the built-in network.
    pub eval_file: Option<PathBuf>,
    /// Whether to think on the opponent's time.
    pub ponder: bool,
    /// Whether lines show the odds of a win, a draw and a loss.
    pub show_wdl: bool,
    pub classic: classic::Settings,
    pub tuning: Tuning,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            game: GameKind::default(),
            hash_mib: Table::DEFAULT_MIB,
            threads: 1,
            multi_pv: 1,
            move_overhead: Duration::from_millis(10),
            tables: true,
            eval_file: None,
            ponder: false,
            show_wdl: false,
            classic: classic::Settings::default(),
            tuning: Tuning::default(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OptionError {
    #[error("unknown option '{0}': the options are {names}", names = option_names())]
    Unknown(String),
    #[error("{name} takes {expected}, not '{found}'")]
    Value { name: &'static str, expected: String, found: String },
    #[error(transparent)]
    Game(#[from] GameNameError),
    #[error("'{0}' is not of the form NAME=VALUE")]
    Assignment(String),
}

impl Options {
    pub const MAX_THREADS: usize = 256;
    /// Every move of the largest board.
    pub const MAX_MULTI_PV: usize = (Size::MAX_SIDE as usize).pow(2);

    /// Sets an option by its name, in any case, or leaves it as it was.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), OptionError> {
        if let Some(outcome) = self.tuning.set(name, value) {
            let (name, found) = ("a search parameter", excerpt(value));
            return outcome.map_err(|expected| OptionError::Value { name, expected, found });
        }
        Spec::named(name)
            .ok_or_else(|| OptionError::Unknown(excerpt(name)))?
            .set(self, value.trim())
    }

    /// Whether `name` is a spelling of `option`.
    pub fn spells(name: &str, option: &str) -> bool {
        Spec::named(name).is_some_and(|spec| spec.name == option)
    }

    /// The handshake's `option` lines, with the current values as their defaults.
    pub fn declarations(&self) -> impl Iterator<Item = Declaration> {
        SPECS.iter().map(|spec| spec.declare(self)).chain(self.tuning.declarations(&self.game))
    }
}

/// `NAME=VALUE`, as on the command line and in `plyline.cfg`.
#[derive(Clone, Debug)]
pub struct Assignment {
    pub name: String,
    pub value: String,
}

impl FromStr for Assignment {
    type Err = OptionError;

    /// Refuses what [`Options::set`] would refuse.
    fn from_str(text: &str) -> Result<Assignment, OptionError> {
        let (name, value) =
            text.split_once('=').ok_or_else(|| OptionError::Assignment(excerpt(text)))?;
        let (name, value) = (name.trim().to_owned(), value.trim().to_owned());
        Options::default().set(&name, &value)?;
        Ok(Assignment { name, value })
    }
}

struct Spec {
    name: &'static str,
    control: Control,
}

/// The values that an option takes, then how to read it and how to write it.
enum Control {
    Game,
    EvalFile,
    Check(fn(&Options) -> bool, fn(&mut Options, bool)),
    Spin(RangeInclusive<u64>, fn(&Options) -> u64, fn(&mut Options, u64)),
    Combo(fn() -> Vec<&'static str>, fn(&Options) -> &'static str, fn(&mut Options, &'static str)),
}

const SPECS: &[Spec] = &[
    Spec { name: "Game", control: Control::Game },
    Spec {
        name: "Hash",
        control: Control::Spin(
            1..=Table::MAX_MIB as u64,
            |options| options.hash_mib as u64,
            |options, mib| options.hash_mib = mib as usize,
        ),
    },
    Spec {
        name: "Threads",
        control: Control::Spin(
            1..=Options::MAX_THREADS as u64,
            |options| options.threads as u64,
            |options, threads| options.threads = threads as usize,
        ),
    },
    Spec {
        name: "MultiPV",
        control: Control::Spin(
            1..=Options::MAX_MULTI_PV as u64,
            |options| options.multi_pv as u64,
            |options, lines| options.multi_pv = lines as usize,
        ),
    },
    Spec {
        name: "MoveOverhead",
        control: Control::Spin(
            0..=60_000,
            |options| options.move_overhead.as_millis() as u64,
            |options, ms| options.move_overhead = Duration::from_millis(ms),
        ),
    },
    Spec {
        name: "Tables",
        control: Control::Check(|options| options.tables, |options, on| options.tables = on),
    },
    Spec {
        name: "Level",
        control: Control::Combo(
            classic::Level::names,
            |options| options.classic.level.name(),
            |options, name| options.classic.level = Choice::named(name).unwrap_or_default(),
        ),
    },
    Spec {
        name: "Algorithm",
        control: Control::Combo(
            Option::<classic::Algorithm>::names,
            |options| options.classic.algorithm.name(),
            |options, name| options.classic.algorithm = Choice::named(name).unwrap_or_default(),
        ),
    },
    Spec {
        name: "Eval",
        control: Control::Combo(
            games::all_evaluations,
            |options| options.classic.evaluation.unwrap_or(classic::DEFAULT),
            |options, name| options.classic.evaluation = (name != classic::DEFAULT).then_some(name),
        ),
    },
    Spec {
        name: "Ordering",
        control: Control::Combo(
            classic::Ordering::names,
            |options| options.classic.ordering.name(),
            |options, name| options.classic.ordering = Choice::named(name).unwrap_or_default(),
        ),
    },
    Spec {
        name: "Noise",
        control: Control::Spin(
            0..=classic::Settings::MAX_NOISE as u64,
            |options| options.classic.noise.into(),
            |options, noise| options.classic.noise = noise as u8,
        ),
    },
    Spec {
        name: "Seed",
        control: Control::Spin(
            0..=u64::MAX,
            |options| options.classic.seed,
            |options, seed| options.classic.seed = seed,
        ),
    },
    Spec { name: "EvalFile", control: Control::EvalFile },
    Spec {
        name: "Ponder",
        control: Control::Check(|options| options.ponder, |options, on| options.ponder = on),
    },
    Spec {
        name: "ShowWDL",
        control: Control::Check(|options| options.show_wdl, |options, on| options.show_wdl = on),
    },
];

/// UCI's way to write a string that is empty.
const EMPTY: &str = "<empty>";

fn option_names() -> String {
    SPECS.iter().map(|spec| spec.name).collect::<Vec<_>>().join(", ")
}

impl Spec {
    /// Spaces are ignored, since chess GUIs know `MoveOverhead` as `Move Overhead`.
    fn named(name: &str) -> Option<&'static Spec> {
        let squeezed = name.replace(' ', "");
        SPECS.iter().find(|spec| spec.name.eq_ignore_ascii_case(&squeezed))
    }

    fn set(&self, options: &mut Options, value: &str) -> Result<(), OptionError> {
        let refuse =
            |expected| OptionError::Value { name: self.name, expected, found: excerpt(value) };
        match &self.control {
            Control::Game => options.game = value.parse()?,
            Control::EvalFile => {
                options.eval_file = (!["", EMPTY].contains(&value)).then(|| value.into());
            }
            Control::Check(_, set) => {
                let on = value.to_ascii_lowercase().parse();
                set(options, on.map_err(|_| refuse("true or false".to_owned()))?);
            }
            Control::Spin(range, _, set) => {
                let number = value.parse().ok().filter(|number| range.contains(number));
                let expected = format!("a whole number from {} to {}", range.start(), range.end());
                set(options, number.ok_or_else(|| refuse(expected))?);
            }
            Control::Combo(names, _, set) => {
                // Taken but not declared, since runners read it as a keyword of the `option` line.
                let is_synonym = value.eq_ignore_ascii_case("default");
                let value = if is_synonym { classic::DEFAULT } else { value };
                let name = names().into_iter().find(|name| name.eq_ignore_ascii_case(value));
                set(options, name.ok_or_else(|| refuse(format!("one of {}", names().join(", "))))?);
            }
        }
        Ok(())
    }

    fn declare(&self, options: &Options) -> Declaration {
        let (kind, default) = match &self.control {
            Control::Game => (OptionKind::String, options.game.to_string()),
            Control::EvalFile => {
                let path = options.eval_file.as_ref().map(|path| path.display().to_string());
                (OptionKind::String, path.unwrap_or(EMPTY.to_owned()))
            }
            Control::Check(get, _) => (OptionKind::Check, get(options).to_string()),
            Control::Spin(range, get, _) => {
                // GUIs read a spin's limits into 32 bits, so a wider range is not advertised.
                let max = (*range.end()).min(i32::MAX as u64).max(get(options)).into();
                (OptionKind::Spin { min: (*range.start()).into(), max }, get(options).to_string())
            }
            Control::Combo(names, get, _) => {
                let names = names().into_iter().map(str::to_owned).collect();
                (OptionKind::Combo(names), get(options).to_owned())
            }
        };
        Declaration { name: self.name.to_owned(), kind, default }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(kind: &OptionKind) -> Vec<String> {
        match kind {
            OptionKind::Check => vec!["true".into(), "false".into()],
            OptionKind::Spin { min, max } => vec![min.to_string(), max.to_string()],
            OptionKind::Combo(names) => names.clone(),
            OptionKind::Button | OptionKind::String => vec!["mnk:4,5,3".into()],
        }
    }

    #[test]
    fn every_declared_value_is_taken_and_read_back() {
        let mut options = Options::default();
        for (index, Declaration { name, kind, .. }) in Options::default().declarations().enumerate()
        {
            for value in values(&kind) {
                options.set(&name.to_uppercase(), &value.to_uppercase()).unwrap();
                let read = options.declarations().nth(index).unwrap().default;
                assert_eq!(read.to_lowercase(), value);
            }
        }
    }

    #[test]
    fn no_declared_value_is_a_keyword_but_default_is_taken() {
        let mut options = Options::default();
        for Declaration { kind, default, .. } in Options::default().declarations() {
            for value in values(&kind).into_iter().chain([default]) {
                assert!(!["name", "type", "default", "min", "max", "var"].contains(&&*value));
            }
        }
        for (name, other) in [("Algorithm", "mcts"), ("Eval", "terminal")] {
            options.set(name, other).unwrap();
            options.set(name, "Default").unwrap();
        }
        assert_eq!(options, Options::default());
    }

    #[test]
    fn a_refused_value_changes_nothing() {
        let mut options = Options::default();
        for spec in SPECS.iter().filter(|spec| spec.name != "EvalFile") {
            for value in ["", "-1", "99999999999999999999", "maybe"] {
                assert!(options.set(spec.name, value).is_err(), "{} {value}", spec.name);
            }
        }
        assert_eq!(options, Options::default());
    }
}
