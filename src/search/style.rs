//! The search's parameters, which each game sets for itself.

use super::Value;
use super::value::{Depth, INFINITE, PLY};

/// An amount that grows with the depth left to search.
#[derive(Clone, Copy, Debug)]
pub struct Ramp {
    pub base: i32,
    pub per_ply: i32,
}

impl Ramp {
    /// As a margin or a count, one that is never reached.
    pub const NEVER: Ramp = Ramp { base: 1 << 20, per_ply: 0 };

    pub fn at(self, depth: Depth) -> i32 {
        self.base + self.per_ply * depth / PLY
    }
}

/// A number or a ramp, whose parts can be reached by name.
trait Parameter {
    fn visit(&mut self, name: &str, visit: &mut impl FnMut(String, &mut i32));
}

impl Parameter for i32 {
    fn visit(&mut self, name: &str, visit: &mut impl FnMut(String, &mut i32)) {
        visit(name.to_owned(), self);
    }
}

impl Parameter for Ramp {
    fn visit(&mut self, name: &str, visit: &mut impl FnMut(String, &mut i32)) {
        visit(format!("{name}_base"), &mut self.base);
        visit(format!("{name}_per_ply"), &mut self.per_ply);
    }
}

/// Declares each parameter once: as a field, and as an option of a tuning build.
macro_rules! style {
    ($($(#[$doc:meta])* $name:ident: $type:ty,)*) => {
        /// How a game is best searched. Depths are in 64ths of a ply.
        #[derive(Clone, Copy, Debug)]
        pub struct Style {
            $($(#[$doc])* pub $name: $type,)*
        }

        impl Style {
            /// Visits each number, with its name.
            pub fn visit(&mut self, mut visit: impl FnMut(String, &mut i32)) {
                $(self.$name.visit(stringify!($name), &mut visit);)*
            }
        }
    };
}

style! {
    /// How far past the horizon checks are still answered.
    quiescence: Depth,
    /// The most that a move's history adds to its prior.
    history_weight: i32,
    /// The same for its history after the opponent's last move, and after the mover's own.
    reply_weight: i32,
    sequel_weight: i32,
    /// What a move's prior gains by having refuted a sibling position.
    killer_bonus: i32,
    /// What a cutoff adds to a move's history, for each ply of its depth.
    reward: Ramp,
    /// What the moves before it lose, in sixteenths of that.
    penalty: i32,
    /// The most that each of the two errors seen after the last moves adds to an evaluation.
    correction_weight: Value,
    /// The same for the error seen after the last move in the same surroundings.
    local_correction_weight: Value,
    /// Beyond this lead the game is as good as won, and evaluations are damped.
    clear_lead: Value,
    /// Half the width of the first window around the last iteration's score.
    aspiration: Value,
    /// An evaluation this far above beta is taken for a cutoff.
    futility: Ramp,
    /// With an evaluation this far below alpha, only checks are tried.
    razoring: Ramp,
    /// How many moves are tried, in sixteenths.
    move_count: Ramp,
    /// A move whose prior falls this far short of the best one's is not tried.
    shortfall: Ramp,
    /// How much less it may fall short for each 100 points that the position is below alpha.
    deficit_strictness: i32,
    /// How much more along the principal variation.
    principal_leniency: i32,
    /// The limit at the root, where only hasty searches gain by it.
    root_shortfall: Ramp,
    /// The reduction for each unit of ln(depth) times ln(moves tried).
    lateness_reduction: Depth,
    /// The reduction for each 100 points of shortfall.
    shortfall_reduction: Depth,
    /// What that gains for each unit of ln(depth).
    shortfall_reduction_growth: Depth,
    /// The reduction for each 100 points that the position is below alpha.
    deficit_reduction: Depth,
    /// The reduction where the evaluation has not risen since the mover's last turn.
    decline_reduction: Depth,
    /// The reduction for each move lately refuted at this ply, beyond the usual number.
    refutation_reduction: Depth,
    /// How much less a move is reduced if it makes a threat.
    threat_relief: Depth,
    /// The further reduction of later defences against a clear lead, which are many and alike.
    siege_reduction: Depth,
    /// The further reduction of later moves where the first was expected to cut off.
    cutoff_reduction: Depth,
    /// How much less moves are reduced along the principal variation.
    principal_relief: Depth,
    /// The reduction of a deep node that has no move in the table.
    unhinted_reduction: Depth,
    /// The extension of an answer to a check.
    check_extension: Depth,
    /// The extension of an answer to a slower threat.
    threat_extension: Depth,
    /// The same against a clear lead, where what is left to find is the mate.
    siege_extension: Depth,
    /// The extension of a move that is better than all others by `singular_margin`.
    singular_extension: Depth,
    singular_margin: Ramp,
}

impl Style {
    /// Prunes, reduces and extends nothing.
    pub const PLAIN: Style = Style {
        quiescence: 0,
        history_weight: 150,
        killer_bonus: 100,
        reply_weight: 0,
        sequel_weight: 0,
        reward: Ramp { base: 0, per_ply: 32 },
        penalty: 16,
        correction_weight: 0,
        local_correction_weight: 0,
        clear_lead: INFINITE,
        aspiration: 40,
        futility: Ramp::NEVER,
        razoring: Ramp::NEVER,
        move_count: Ramp::NEVER,
        shortfall: Ramp::NEVER,
        deficit_strictness: 0,
        principal_leniency: 0,
        root_shortfall: Ramp::NEVER,
        lateness_reduction: 0,
        shortfall_reduction: 0,
        shortfall_reduction_growth: 0,
        deficit_reduction: 0,
        decline_reduction: 0,
        refutation_reduction: 0,
        threat_relief: 0,
        siege_reduction: 0,
        cutoff_reduction: 0,
        principal_relief: 0,
        unhinted_reduction: 0,
        check_extension: 0,
        threat_extension: 0,
        siege_extension: 0,
        singular_extension: 0,
        singular_margin: Ramp::NEVER,
    };
}
