//! A network's weights as they are learned and stored, and as they are laid out for play.

use super::entrance::Entrance;
use super::field::{CHANNELS, Row, Slants};
use super::head::Head;
use super::inputs::{Input, Inputs, MIDDLES, SHIFTS};
use super::situation::SITUATIONS;
use crate::base::Side;
use crate::rules::Rule;

/// One for each middle, then for each of the viewer's shifts, then for the other side's.
pub const VIEWS: usize = MIDDLES + 2 * SHIFTS;

/// What a side makes of a line, or of a part of one.
pub type View = [i8; CHANNELS];

#[derive(Clone)]
pub struct Colour {
    /// Of straight lines, and of diagonal ones.
    pub views: [Vec<View>; 2],
    /// One for each situation.
    pub heads: Vec<Head>,
}

#[derive(Clone)]
pub struct Weights {
    pub rule: Rule,
    /// Black's and White's, or one for both.
    pub colours: Vec<Colour>,
}

impl Weights {
    /// One colour's weights serve for two. Of two, White's serve for one, as it has no fouls.
    pub fn for_rule(self, rule: Rule) -> Weights {
        let Weights { mut colours, .. } = self;
        if colours.len() != colour_count(rule) {
            let white = colours.pop().expect("a network has a colour");
            colours = vec![white; colour_count(rule)];
        }
        Weights { rule, colours }
    }
}

/// Black and White play different games only where one of them has fouls.
pub fn colour_count(rule: Rule) -> usize {
    if rule.has_fouls(Side::X) { 2 } else { 1 }
}

/// The three views that add up to what `side` makes of an input.
pub fn views_of(inputs: &Inputs, input: Input, side: Side) -> [usize; 3] {
    let Input { middle, shifts: [own, other] } = inputs.seen_by(side, input);
    [middle.into(), MIDDLES + usize::from(own), MIDDLES + SHIFTS + usize::from(other)]
}

pub struct Network {
    /// One for each of the rule's inputs.
    pub(super) rows: Vec<Slants>,
    /// Empty in freestyle, where a line's number is its row's.
    pub(super) row_of_line: Vec<u16>,
    /// Each colour's in turn.
    pub(super) heads: Vec<Head>,
    /// One for each head.
    pub(super) entrances: Vec<Entrance>,
}

impl Network {
    pub(super) fn new(Weights { colours, .. }: &Weights, inputs: &Inputs) -> Network {
        let row = |input: Input, slant: usize| {
            let mut row = Row::default();
            for side in Side::BOTH {
                let views = &colours[side as usize % colours.len()].views[slant];
                let [a, b, c] = views_of(inputs, input, side).map(|view| views[view]);
                for (i, sum) in row.view_mut(side).iter_mut().enumerate() {
                    *sum = a[i].saturating_add(b[i]).saturating_add(c[i]);
                }
            }
            row
        };
        let heads: Vec<Head> = colours.iter().flat_map(|colour| colour.heads.clone()).collect();
        Network {
            rows: inputs.all.iter().map(|&input| [row(input, 0), row(input, 1)]).collect(),
            row_of_line: inputs.of_line.clone(),
            entrances: heads.iter().map(|head| Entrance::new(&head.hidden)).collect(),
            heads,
        }
    }

    #[inline(always)]
    pub(super) fn head_number(&self, mover: Side, situation: usize) -> usize {
        situation + if mover == Side::X { 0 } else { self.heads.len() - SITUATIONS }
    }
}
