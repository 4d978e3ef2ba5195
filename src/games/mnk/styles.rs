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
    history_weight: 120,
    reply_weight: 295,
    sequel_weight: 55,
    killer_bonus: 14,
    reward: Ramp { base: 75, per_ply: 32 },
    penalty: 25,
    correction_weight: 185,
    local_correction_weight: 190,
    clear_lead: 400,
    aspiration: 42,
    futility: Ramp { base: 48, per_ply: 60 },
    razoring: Ramp { base: 80, per_ply: 160 },
    move_count: Ramp { base: 30, per_ply: 21 },
    shortfall: Ramp { base: 265, per_ply: 95 },
    deficit_strictness: 35,
    principal_leniency: 100,
    lateness_reduction: 33,
    shortfall_reduction: 19,
    shortfall_reduction_growth: 10,
    deficit_reduction: 32,
    decline_reduction: 26,
    refutation_reduction: 6,
    threat_relief: 48,
    principal_relief: 86,
    unhinted_reduction: 66,
    check_extension: 91,
    threat_extension: 22,
    siege_extension: 44,
    singular_extension: 60,
    singular_margin: Ramp { base: 65, per_ply: 5 },
    ..Style::PLAIN
};
