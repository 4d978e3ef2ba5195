//! What the network is told of a line: its nine middle cells, and how the rule changes their worth.

use std::collections::HashMap;

use crate::base::Side;
use crate::games::mnk::lines::{LineTable, Lines, Masks};
use crate::games::mnk::pattern::Pattern;
use crate::games::mnk::rule_table::RuleTable;
use crate::rules::Rule;

/// The freestyle lines: each half has 121 states, the edges included.
pub const MIDDLES: usize = 121 * 121;
/// The seven ranks, and a foul.
const GRADES: u8 = 8;
pub const SHIFTS: usize = (GRADES * GRADES) as usize;

/// A line as `x` sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Input {
    /// The number of the freestyle line in its middle.
    pub middle: u16,
    /// For each side, the pair of its ranks in freestyle and under the rule, or 0 if they agree.
    pub shifts: [u8; 2],
}

/// Every input that a rule has. The first are the freestyle lines, under their own numbers.
pub struct Inputs {
    pub all: Vec<Input>,
    /// The input of each line of the rule's table. Empty in freestyle.
    pub of_line: Vec<u16>,
    swapped_middles: Vec<u16>,
}

impl Inputs {
    pub fn of(rule: Rule) -> Inputs {
        let middles = LineTable::five();
        let swapped_middles: Vec<u16> =
            middles.all_masks().map(|masks| middles.line(masks.swapped()) as u16).collect();
        let plain = |middle| Input { middle, shifts: [0; 2] };
        let all = (0..MIDDLES as u16).map(plain).collect();
        let mut inputs = Inputs { all, of_line: Vec::new(), swapped_middles };
        if rule != Rule::Freestyle {
            inputs.add_lines(RuleTable::of(rule));
        }
        inputs
    }

    /// The same line as `side` sees it.
    pub fn seen_by(&self, side: Side, input: Input) -> Input {
        let middle = [input.middle, self.swapped_middles[usize::from(input.middle)]][side];
        Input { middle, shifts: [input.shifts[side], input.shifts[!side]] }
    }

    fn add_lines(&mut self, table: &'static RuleTable) {
        let (middles, mut numbers) = (LineTable::five(), HashMap::new());
        for (masks, line) in table.all_masks().zip(0..) {
            let trim = |mask: u64| mask >> 1 & 0x1ff;
            let middle = middles
                .line(Masks { stones: masks.stones.map(trim), outside: trim(masks.outside) });
            let (free, ruled) = (middles.patterns(middle), table.patterns(line));
            let shifts = Side::BOTH.map(|side| shift(free[side], ruled[side]));
            let input = Input { middle: middle as u16, shifts };
            let add = || {
                self.all.push(input);
                self.all.len() as u16 - 1
            };
            let is_plain = shifts == [0; 2];
            self.of_line.push(if is_plain {
                input.middle
            } else {
                *numbers.entry(input).or_insert_with(add)
            });
        }
    }
}

fn shift(free: Pattern, ruled: Pattern) -> u8 {
    let grade =
        |pattern: Pattern| if pattern == Pattern::FOUL { GRADES - 1 } else { pattern.rank() as u8 };
    if grade(free) == grade(ruled) { 0 } else { grade(free) * GRADES + grade(ruled) }
}
