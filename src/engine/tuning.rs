//! The search's parameters as options, in a build with the feature `tuning`.

use std::collections::BTreeMap;

use crate::games::{GameKind, playable};
use crate::protocol::ugi::{Declaration, OptionKind};
use crate::search::{Ramp, Style};

const MOST: i32 = Ramp::NEVER.base;

/// The parameters that have been set, by name. The others are the game's own.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tuning(BTreeMap<String, i32>);

impl Tuning {
    /// `None` if no parameter has the name. The error says what was expected.
    pub fn set(&mut self, name: &str, value: &str) -> Option<Result<(), String>> {
        let (name, _) = offered(Style::PLAIN).find(|(own, _)| own.eq_ignore_ascii_case(name))?;
        let number = value.trim().parse().ok().filter(|number| (0..=MOST).contains(number));
        let number = number.ok_or_else(|| format!("a whole number from 0 to {MOST}"));
        Some(number.map(|number| _ = self.0.insert(name, number)))
    }

    pub fn apply(&self, mut style: Style) -> Style {
        if !self.0.is_empty() {
            style.visit(|name, value| *value = self.0.get(&name).copied().unwrap_or(*value));
        }
        style
    }

    pub fn declarations(&self, game: &GameKind) -> impl Iterator<Item = Declaration> + use<> {
        let player = cfg!(feature = "tuning").then(|| playable(game).player(None).ok()).flatten();
        let style = player.map(|player| self.apply(player.style()));
        style.into_iter().flat_map(offered).map(|(name, value)| Declaration {
            name,
            kind: OptionKind::Spin { min: 0, max: MOST.into() },
            default: value.to_string(),
        })
    }
}

fn offered(mut style: Style) -> impl Iterator<Item = (String, i32)> {
    let mut all = Vec::new();
    if cfg!(feature = "tuning") {
        style.visit(|name, value| all.push((name, *value)));
    }
    all.into_iter()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_tuning_build_lets_an_option_change_the_style() {
        let mut tuning = Tuning::default();
        let is_taken = tuning.set("Futility_Per_Ply", "77") == Some(Ok(()));
        assert_eq!(is_taken, cfg!(feature = "tuning"));
        assert_eq!(tuning.apply(Style::PLAIN).futility.per_ply == 77, is_taken);
        assert_eq!(tuning.declarations(&GameKind::default()).count() > 0, is_taken);
    }
}
