//! How m,n,k-games are searched with each evaluation.

use crate::search::{PLY, Ramp, Style};

pub const PATTERNS: Style = Style {
    quiescence: 16 * PLY,
    history_weight: 60,
    killer_bonus: 40,
    aspiration: 30,
    futility: Ramp { base: 20, per_ply: 60 },
    razoring: Ramp { base: 80, per_ply: 70 },
    move_count: Ramp { base: 40, per_ply: 32 },
    shortfall: Ramp { base: 2000, per_ply: 60 },
    lateness_reduction: 36,
    shortfall_reduction: 8,
    cutoff_reduction: 32,
    principal_relief: 40,
    unhinted_reduction: 40,
    check_extension: 72,
    threat_extension: 16,
    singular_extension: 56,
    singular_margin: Ramp { base: 0, per_ply: 5 },
    ..Style::PLAIN
};

pub const NETWORK: Style = Style {
    quiescence: 16 * PLY,
    history_weight: 284,
    reply_weight: 407,
    sequel_weight: 102,
    killer_bonus: 14,
    correction_weight: 130,
    aspiration: 53,
    futility: Ramp { base: 59, per_ply: 77 },
    razoring: Ramp { base: 123, per_ply: 161 },
    move_count: Ramp { base: 22, per_ply: 16 },
    shortfall: Ramp { base: 297, per_ply: 77 },
    lateness_reduction: 35,
    shortfall_reduction: 32,
    cutoff_reduction: 2,
    principal_relief: 94,
    unhinted_reduction: 56,
    check_extension: 98,
    threat_extension: 24,
    singular_extension: 71,
    singular_margin: Ramp { base: 38, per_ply: 5 },
    ..Style::PLAIN
};
