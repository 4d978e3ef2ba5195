//! The games that the page offers, and their titles, from the registry of games.

use std::sync::LazyLock;

use serde::Serialize;

use crate::base::Size;
use crate::games::{self, GameKind, Name};

/// What a game's numbers mean, in their order.
const LABELS: [&str; 3] = ["Rows", "Columns", "In a row"];

pub static CHOICES: LazyLock<Vec<Choice>> =
    LazyLock::new(|| games::names().flat_map(choices).collect());

#[derive(Serialize)]
pub struct Choice {
    /// The game's name: the whole of it, or what precedes the numbers of `dimensions`.
    pub name: &'static str,
    title: String,
    dimensions: Vec<Dimension>,
    /// The game in its usual size.
    #[serde(skip)]
    game: String,
}

#[derive(Serialize)]
struct Dimension {
    label: &'static str,
    usual: u8,
    min: u8,
    max: u8,
    step: u8,
}

/// Each size that has a name of its own, and then the game in any size.
fn choices(name: &'static Name) -> impl Iterator<Item = Choice> {
    let fixed = name.aliases.iter().copied().filter(|&(alias, _)| alias != name.word);
    let sized = name.aliases.first().map(|&(_, numbers)| (name.word, numbers));
    fixed.chain(sized).filter_map(|(word, numbers)| {
        let kind = (name.build)(numbers)?;
        let adjustable = if word == name.word { numbers.len() } else { 0 };
        Some(Choice {
            name: word,
            title: spelt_out(word),
            dimensions: (0..adjustable).filter_map(|at| dimension(name, numbers, at)).collect(),
            game: kind.to_string(),
        })
    })
}

/// The values that the game accepts for one of its numbers.
fn dimension(name: &Name, usual: &[u8], index: usize) -> Option<Dimension> {
    let is_accepted = |&value: &u8| {
        let mut numbers = usual.to_vec();
        numbers[index] = value;
        (name.build)(&numbers).is_some()
    };
    let values: Vec<u8> = (1..=Size::MAX_SIDE).filter(is_accepted).collect();
    let (&min, &max) = values.first().zip(values.last())?;
    let step = values.get(1).map_or(1, |second| second - min);
    Some(Dimension { label: LABELS.get(index)?, usual: usual[index], min, max, step })
}

fn spelt_out(word: &str) -> String {
    match word {
        "mnk" => "m,n,k-game".to_owned(),
        "tictactoe" => "Tic-tac-toe".to_owned(),
        _ => word[..1].to_ascii_uppercase() + &word[1..],
    }
}

pub fn choice_of(kind: &GameKind) -> &'static Choice {
    let name = kind.to_string();
    let is_it =
        |choice: &&Choice| choice.game == name || name.split(':').next() == Some(choice.name);
    CHOICES.iter().find(is_it).expect("every kind of game is registered")
}

/// Such as `Renju · 15×15`. K is named where it can be chosen.
pub fn title(kind: &GameKind) -> String {
    let (choice, Size { rows, columns }) = (choice_of(kind), kind.size());
    let length = kind.line_length().filter(|_| choice.dimensions.len() == LABELS.len());
    let goal = length.map(|length| format!(", {length} in a row")).unwrap_or_default();
    format!("{} · {rows}×{columns}{goal}", choice.title)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_game_has_a_title() {
        assert!(games::samples().all(|kind| title(&kind).contains('×')));
        for (name, expected) in [
            ("gomoku", "Gomoku · 15×15"),
            ("mnk:15,15,6", "m,n,k-game · 15×15, 6 in a row"),
            ("caro6:9,10", "Caro6 · 9×10"),
        ] {
            assert_eq!(title(&name.parse().unwrap()), expected);
        }
    }
}
