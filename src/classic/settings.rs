//! The options that choose a player.

/// The value of `Algorithm` or `Eval` that leaves the choice to `Level`.
pub const DEFAULT: &str = "auto";

/// An option that takes one of a few names.
pub trait Choice: Copy + PartialEq + 'static {
    /// Every value, the default first.
    const NAMED: &[(&str, Self)];

    fn names() -> Vec<&'static str> {
        Self::NAMED.iter().map(|&(name, _)| name).collect()
    }

    /// The value with this name, in any case.
    fn named(wanted: &str) -> Option<Self> {
        Self::NAMED.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted)).map(|named| named.1)
    }

    fn name(self) -> &'static str {
        Self::NAMED.iter().find(|&&(_, value)| value == self).expect("every value is named").0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Algorithm {
    Minimax,
    AlphaBeta,
    Negamax,
    Mcts,
}

impl Choice for Option<Algorithm> {
    const NAMED: &[(&str, Self)] = &[
        (DEFAULT, None),
        ("minimax", Some(Algorithm::Minimax)),
        ("alphabeta", Some(Algorithm::AlphaBeta)),
        ("negamax", Some(Algorithm::Negamax)),
        ("mcts", Some(Algorithm::Mcts)),
    ];
}

/// Which moves minimax and alpha-beta try first, by their static score for the mover.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ordering {
    #[default]
    None,
    Best,
    Worst,
}

impl Choice for Ordering {
    const NAMED: &[(&str, Self)] =
        &[("none", Ordering::None), ("best", Ordering::Best), ("worst", Ordering::Worst)];
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Level {
    #[default]
    Full,
    Hard,
    Medium,
    Easy,
}

impl Choice for Level {
    const NAMED: &[(&str, Self)] = &[
        ("full", Level::Full),
        ("hard", Level::Hard),
        ("medium", Level::Medium),
        ("easy", Level::Easy),
    ];
}

/// The six options as the user set them. The default selects the tuned search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    pub algorithm: Option<Algorithm>,
    pub evaluation: Option<&'static str>,
    pub ordering: Ordering,
    /// The most that chance adds to a leaf.
    pub noise: u8,
    /// With 0, a search that has no `depth` or `nodes` limit draws fresh chances.
    pub seed: u64,
    pub level: Level,
}

impl Settings {
    pub const MAX_NOISE: u8 = 100;
}
