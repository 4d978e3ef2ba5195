//! Line patterns for five in a row under the rules that see past a row's ends.
//!
//! A line reaches five cells each way, one more than in freestyle. Its pattern is worked out from
//! [`Rule::is_won_by`] alone, by trying each stone that could be added to it.

use std::sync::OnceLock;

use super::FIVE;
use super::lines::{LineTable, Lines, Masks, Row};
use super::pattern::{Pattern, Rank, Tally, Threat};
use crate::base::Side;
use crate::games::bitboard::bits;
use crate::rules::{Rule, Run};

const REACH: u32 = FIVE as u32;
/// No tactic looks further ahead than an open two.
const WIDEST_GAP: u32 = 3;

pub struct RuleTable {
    rule: Rule,
    table: LineTable,
    /// For each side, the class of each tally.
    threats: Box<[[Threat; Tally::COUNT]; 2]>,
}

impl RuleTable {
    pub fn of(rule: Rule) -> &'static RuleTable {
        static BY_RULE: [OnceLock<RuleTable>; Rule::ALL.len()] = [const { OnceLock::new() }; _];
        BY_RULE[rule as usize].get_or_init(|| RuleTable::new(rule))
    }

    fn new(rule: Rule) -> RuleTable {
        let table = LineTable::from_fullest(REACH, |table, line, masks| {
            let patterns = Side::BOTH.map(|side| classify(rule, side, table, line, masks));
            Row::new(patterns, masks.empty_slots(REACH))
        });
        let threats = Side::BOTH.map(|side| {
            let class = if rule.has_fouls(side) { Tally::threat_with_fouls } else { Tally::threat };
            std::array::from_fn(|tally| class(Tally(tally as u16)))
        });
        RuleTable { rule, table, threats: Box::new(threats) }
    }

    /// The masks of every line, in the order of their numbers.
    pub fn all_masks(&self) -> impl Iterator<Item = Masks> + use<> {
        self.table.all_masks()
    }
}

/// `table` must already hold every line that has a stone more than `line`.
fn classify(rule: Rule, side: Side, table: &LineTable, line: u32, masks: Masks) -> Pattern {
    let run = run_through_centre(masks, side);
    if rule.is_won_by(run, FIVE) {
        return Pattern::new(0, 1);
    }
    if rule.has_fouls(side) && run.length > usize::from(FIVE) {
        return Pattern::FOUL;
    }
    let slots = || bits(masks.empty_slots(REACH));
    let after = |slot, owner| table.patterns(table.with_stone(line, slot, owner))[side];
    // Stones that make a foul count as closed fours, so a line one stone from a foul is never weak.
    let outlook = |slot| match after(slot, side) {
        Pattern::FOUL => (1, false),
        Pattern::DEAD => (WIDEST_GAP, false),
        pattern => (pattern.gap(), pattern.is_open()),
    };
    match slots().map(outlook).min_by_key(|&(gap, is_open)| (gap, !is_open)) {
        Some((0, _)) => {
            // Under caro one stone can spoil two ways to win, by enclosing the row.
            let still_wins = |left: Pattern| left == Pattern::FOUL || left.rank() >= Rank::Four;
            let is_open = slots().all(|slot| still_wins(after(slot, !side)));
            let is_two_fours = is_open && run.length != 4;
            if rule.has_fouls(side) && is_two_fours {
                Pattern::FOUL
            } else {
                Pattern::new(1, 1 + u32::from(is_open))
            }
        }
        Some((gap @ ..WIDEST_GAP, is_open)) => Pattern::new(gap + 1, 1 + u32::from(is_open)),
        _ => Pattern::DEAD,
    }
}

fn run_through_centre(masks: Masks, side: Side) -> Run {
    let own = masks.stones[side] | 1 << REACH;
    let (behind, ahead) = ((own << (63 - REACH)).leading_ones(), (own >> REACH).trailing_ones());
    // A run that reaches the end of the line is too long for its ends to matter.
    let ends = 1 << REACH >> behind | 1 << (REACH + ahead);
    let is_enclosed = (masks.stones[!side] & ends).count_ones() == 2;
    Run { side, length: (behind + ahead - 1) as usize, is_enclosed }
}

impl Lines for &'static RuleTable {
    type Line = u32;

    const IS_FREESTYLE: bool = false;

    fn rule(self) -> Rule {
        self.rule
    }

    fn k(self) -> u32 {
        FIVE.into()
    }

    fn reach(self) -> u32 {
        REACH
    }

    fn line(self, masks: Masks) -> u32 {
        self.table.line(masks)
    }

    fn with_stone(self, line: u32, slot: usize, side: Side) -> u32 {
        self.table.with_stone(line, slot, side)
    }

    #[inline(always)]
    fn show_stone(self, run: &mut [u32], side: Side) {
        self.table.show_stone(run, side);
    }

    fn patterns(self, line: u32) -> [Pattern; 2] {
        self.table.patterns(line)
    }

    fn tallies(self, line: u32) -> [Tally; 2] {
        self.table.tallies(line)
    }

    fn threat(self, tally: Tally, side: Side) -> Threat {
        self.threats[side][tally.index()]
    }

    fn empty_slots(self, line: u32) -> u64 {
        self.table.empty_slots(line)
    }
}
