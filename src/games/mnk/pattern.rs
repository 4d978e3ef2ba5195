//! Line patterns and threat classes, defined once for any K.
//!
//! Both describe an empty cell by what a stone there would make. The names are Gomoku's: a
//! "five" is K in a row, a "four" lacks one stone, a "three" two and a "two" three.

/// What a stone would make along one line, judged by the K-cell windows through it that hold no
/// enemy stone.
///
/// The *gap* is the fewest stones that any of them would still lack. The *width* counts such
/// windows that follow one another, each sharing all but one of its empty cells with the last.
/// Filling the shared cells of two leaves two ways to win, so a width above 1 is *open*.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pattern(u8);

impl Pattern {
    pub const COUNT: usize = 128;
    pub const MAX_WIDTH: u32 = 3;
    /// No window is free of enemy stones.
    pub const DEAD: Pattern = Pattern(0);

    /// Under renju, an overline or two fours in the one line.
    pub const FOUL: Pattern = Pattern::new(0, 2);

    pub const fn new(gap: u32, width: u32) -> Pattern {
        Pattern((gap * 4 + width) as u8)
    }

    /// The definition in freestyle. Bit `k - 1` of each mask is the cell itself, and the others are the
    /// `k - 1` cells on either side. `blocked` holds enemy stones and cells off the board.
    pub fn classify(k: u32, own: u64, blocked: u64) -> Pattern {
        let centre = k - 1;
        let own = own | 1 << centre;
        let first_free = 64 - (blocked & ((1 << centre) - 1)).leading_zeros();
        let end = centre + (blocked >> centre).trailing_zeros().min(k);
        if end - first_free < k {
            return Pattern::DEAD;
        }
        let own = (own & ((1 << end) - 1)) >> first_free;
        let last_start = end - first_free - k;
        // Usually some windows hold all the stones, and then those are the best.
        let (from, to) =
            ((own.ilog2() + 1).saturating_sub(k), own.trailing_zeros().min(last_start));
        if from <= to {
            Pattern::capped(k - own.count_ones(), to - from + 1)
        } else {
            Pattern::scan(k, own, last_start)
        }
    }

    /// Judges the windows that start at each bit from 0 to `last_start`.
    fn scan(k: u32, own: u64, last_start: u32) -> Pattern {
        let is_empty = |cell: u32| (!own >> cell & 1) as u32;
        let mut gap = k - (own & ((1 << k) - 1)).count_ones();
        let (mut best_gap, mut width, mut run, mut empties_passed) = (gap, 1, 1, 0);
        for start in 1..=last_start {
            gap = gap + is_empty(start + k - 1) - is_empty(start - 1);
            empties_passed += is_empty(start - 1);
            if gap < best_gap {
                (best_gap, width, run) = (gap, 1, 1);
            } else if gap > best_gap {
                continue;
            } else if empties_passed > 0 {
                run = if empties_passed == 1 { run + 1 } else { 1 };
                width = width.max(run);
            }
            empties_passed = 0;
        }
        Pattern::capped(best_gap, width)
    }

    fn capped(gap: u32, width: u32) -> Pattern {
        Pattern::new(gap, if gap == 0 { 1 } else { width.min(Pattern::MAX_WIDTH) })
    }

    pub fn gap(self) -> u32 {
        u32::from(self.0 / 4)
    }

    pub fn is_open(self) -> bool {
        self.0 % 4 > 1
    }

    /// A foul counts as two fours, of different ranks so that no digit overflows.
    pub fn tally(self) -> Tally {
        let two_fours = Tally(Tally::of(Rank::Four).0 + Tally::of(Rank::OpenFour).0);
        if self == Pattern::FOUL { two_fours } else { Tally::of(self.rank()) }
    }

    pub const fn index(self) -> usize {
        self.0 as usize % Pattern::COUNT
    }

    pub const fn rank(self) -> Rank {
        match (self.0 / 4, self.0 % 4) {
            (0, 1) => Rank::Five,
            (1, 2..) => Rank::OpenFour,
            (1, 1) => Rank::Four,
            (2, 2..) => Rank::OpenThree,
            (2, 1) => Rank::Three,
            (3, 2..) => Rank::OpenTwo,
            _ => Rank::Weak,
        }
    }
}

/// The patterns that matter to tactics, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Weak,
    OpenTwo,
    Three,
    OpenThree,
    Four,
    OpenFour,
    Five,
}

/// How many of a cell's four lines have each rank above `Weak`, as the digits of a number in
/// base 5. It changes by one addition when one line does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tally(pub u16);

impl Tally {
    /// A power of two, so that indexing needs no bounds check.
    pub const COUNT: usize = 1 << 14;

    pub const fn of(rank: Rank) -> Tally {
        Tally([0, 1, 5, 25, 125, 625, 3125][rank as usize])
    }

    pub const fn index(self) -> usize {
        self.0 as usize % Tally::COUNT
    }

    /// The ranks of the best two lines.
    pub const fn best_two(self) -> (Rank, Rank) {
        let best = self.best();
        (best, Tally(self.0 - Tally::of(best).0).best())
    }

    pub const fn best(self) -> Rank {
        match self.0 {
            0 => Rank::Weak,
            1..5 => Rank::OpenTwo,
            5..25 => Rank::Three,
            25..125 => Rank::OpenThree,
            125..625 => Rank::Four,
            625..3125 => Rank::OpenFour,
            3125.. => Rank::Five,
        }
    }

    pub fn threat(self) -> Threat {
        static THREATS: [Threat; Tally::COUNT] = {
            let mut threats = [Threat::None; Tally::COUNT];
            let mut tally = 0;
            while tally < Tally::COUNT {
                threats[tally] = Threat::of(Tally(tally as u16).best_two());
                tally += 1;
            }
            threats
        };
        THREATS[self.index()]
    }

    /// False only if a black stone with this tally is legal under renju.
    pub fn may_be_foul(self) -> bool {
        self.0 >= 2 * Tally::of(Rank::OpenThree).0
    }

    pub fn suspicion(self) -> Suspicion {
        let count = |rank| self.0 / Tally::of(rank).0 % 5;
        if self.best() == Rank::Five {
            Suspicion::Legal
        } else if count(Rank::Four) + count(Rank::OpenFour) > 1 {
            Suspicion::Foul
        } else if count(Rank::OpenThree) > 1 {
            Suspicion::TwoThrees
        } else {
            Suspicion::Legal
        }
    }

    /// Black's class under renju. Only a cell that is surely legal ranks above a four. A foul
    /// that holds a four still counts as one, since any stone may make it legal.
    pub fn threat_with_fouls(self) -> Threat {
        match self.suspicion() {
            Suspicion::Legal => self.threat(),
            _ if self.best() >= Rank::Four => Threat::Four,
            _ => Threat::None,
        }
    }
}

/// Both sides' tallies in one word, so that one instruction serves for both.
fn packed([x, o]: [Tally; 2]) -> u32 {
    u32::from(x.0) | u32::from(o.0) << 16
}

/// A cell's tallies once one of its lines goes from `old` to `new`.
pub fn retally(tallies: [Tally; 2], old: [Tally; 2], new: [Tally; 2]) -> [Tally; 2] {
    let both = packed(tallies) - packed(old) + packed(new);
    [Tally(both as u16), Tally((both >> 16) as u16)]
}

/// False only if no threat is made, changed or lost. The weakest threat is two open threes.
pub fn is_sharp_change(old: [Tally; 2], new: [Tally; 2]) -> bool {
    // This carries into a side's top bit just if it has that much.
    let lift = packed([Tally(0x8000 - 2 * Tally::of(Rank::OpenThree).0); 2]);
    (((packed(old) | packed(new)) + lift) & 0x8000_8000 != 0) & (packed(old) != packed(new))
}

/// What a tally says of a black stone under renju.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Suspicion {
    Legal,
    /// A foul, unless the points that would complete the threes are fouls themselves.
    TwoThrees,
    Foul,
}

/// What a stone would make along all four lines together, weakest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Threat {
    #[default]
    None,
    DoubleThree,
    Four,
    /// A four and a closed three, so that another four can follow.
    FourPlus,
    FourThree,
    /// Two distinct cells to win on, along one line or two.
    OpenFour,
    Five,
}

impl Threat {
    pub const COUNT: usize = 7;

    const fn of(best_two: (Rank, Rank)) -> Threat {
        match best_two {
            (Rank::Five, _) => Threat::Five,
            (Rank::OpenFour, _) | (Rank::Four, Rank::Four) => Threat::OpenFour,
            (Rank::Four, Rank::OpenThree) => Threat::FourThree,
            (Rank::Four, Rank::Three) => Threat::FourPlus,
            (Rank::Four, _) => Threat::Four,
            (Rank::OpenThree, Rank::OpenThree) => Threat::DoubleThree,
            _ => Threat::None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `*` is the cell, `x` an own stone and `o` a block.
    fn rank_of(line: &str) -> Rank {
        let mask =
            |wanted| line.chars().rev().fold(0, |mask, c| mask << 1 | u64::from(c == wanted));
        Pattern::classify(line.len().div_ceil(2) as u32, mask('x'), mask('o')).rank()
    }

    #[test]
    fn familiar_shapes_have_their_names() {
        for (line, rank) in [
            ("..xx*xxx.", Rank::Five),
            (".xxx*....", Rank::OpenFour),
            ("x.xx*.x..", Rank::OpenFour),
            ("oxxx*....", Rank::Four),
            ("xx.x*....", Rank::Four),
            (".x.x*....", Rank::OpenThree),
            ("o.xx*.o..", Rank::Three),
            ("...x*....", Rank::OpenTwo),
            ("oxxx*o...", Rank::Weak),
            ("..x*x..", Rank::OpenFour),
        ] {
            assert_eq!(rank_of(line), rank, "{line}");
        }
    }

    /// The cells that would complete a row through the centre.
    fn winning_cells(k: u32, own: u64, blocked: u64) -> u64 {
        let windows = (0..k).map(|start| ((1 << k) - 1) << start);
        let lacking = windows.filter(|window| window & blocked == 0).map(|window| window & !own);
        lacking.filter(|cells| cells.count_ones() == 1).fold(0, |all, cell| all | cell)
    }

    /// Whether `stones` more can make two ways to win.
    fn can_open(k: u32, own: u64, blocked: u64, stones: u32) -> bool {
        if stones == 0 {
            return winning_cells(k, own, blocked).count_ones() >= 2;
        }
        (0..2 * k - 1)
            .filter(|cell| (own | blocked) >> cell & 1 == 0)
            .any(|cell| can_open(k, own | 1 << cell, blocked, stones - 1))
    }

    #[test]
    fn open_means_that_two_ways_to_win_can_be_made() {
        for k in 2..=5 {
            let centre = 1 << (k - 1);
            let masks = || (0..1u64 << (2 * k - 1)).filter(|mask| mask & centre == 0);
            for (own, blocked) in masks().flat_map(|own| masks().map(move |other| (own, other))) {
                let pattern = Pattern::classify(k, own, blocked);
                let (gap, width) = (u32::from(pattern.0 / 4), pattern.0 % 4);
                if own & blocked == 0 && gap > 0 {
                    assert_eq!(width > 1, can_open(k, own | centre, blocked, gap - 1));
                }
            }
        }
    }
}
