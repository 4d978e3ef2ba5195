//! The network's weights and arithmetic. `scripts/training/model.py` is its twin in training.
//!
//! An empty cell's *activation* is the sum of its four lines' rows, clamped. The activations of
//! all empty cells are summed, and small dense layers turn the sums into a value and a *taste*.
//! A move's prior is its cell's activation times the taste.

use std::array;

use crate::base::Side;
use crate::search::{Value, prefetch};

/// The channels of one side's view. `x`'s view comes first in a row, then `o`'s.
pub const CHANNELS: usize = 32;
pub const WIDTH: usize = 2 * CHANNELS;
pub const HIDDEN: usize = 32;
pub const NARROW: usize = 16;

/// What stands for 1 in a row.
const ONE: i16 = 128;
/// Low enough that the changes to all 41 cells that a move touches add up within 16 bits.
const CEILING: i16 = 6 * ONE;
/// Four rows add up within 16 bits.
pub const MOST_ROW: i16 = 32 * ONE;
const VALUE_PER_LOGIT: f32 = 200.0;
const PRIOR_PER_LOGIT: f32 = 100.0;
/// A prior is summed from the high halves of 16-bit products, which vector units are quickest
/// at. Activations are scaled up to fill their 16 bits, and the sum counts parts of a point.
const ACTIVATION_BOOST: i16 = 32;
const PARTS_PER_POINT: i16 = 4;

pub type Channels = [i16; WIDTH];
pub type Sums = [i32; WIDTH];
pub type Hidden = [f32; HIDDEN];

#[repr(align(64))]
pub struct Row(pub Channels);

#[repr(C, align(64))]
struct Dense<const IN: usize, const OUT: usize> {
    weights: [[f32; OUT]; IN],
    biases: [f32; OUT],
}

impl<const IN: usize, const OUT: usize> Dense<IN, OUT> {
    fn read(numbers: &mut impl Iterator<Item = f32>) -> Self {
        let mut row = || array::from_fn(|_| numbers.next().expect("the weights fit the layers"));
        Dense { weights: array::from_fn(|_| row()), biases: row() }
    }

    #[inline(always)]
    fn apply(&self, inputs: &[f32; IN]) -> [f32; OUT] {
        let mut outputs = self.biases;
        for (input, weights) in inputs.iter().zip(&self.weights) {
            for (output, weight) in outputs.iter_mut().zip(weights) {
                *output += input * weight;
            }
        }
        outputs
    }
}

#[inline(always)]
fn rectified<const N: usize>(mut numbers: [f32; N]) -> [f32; N] {
    for number in &mut numbers {
        *number = if *number > 0.0 { *number } else { 0.0 };
    }
    numbers
}

/// The dense layers for one side to move.
pub struct Head {
    hidden: Dense<WIDTH, HIDDEN>,
    narrow: Dense<HIDDEN, NARROW>,
    value: Dense<NARROW, 1>,
    taste: Dense<HIDDEN, WIDTH>,
}

impl Head {
    pub const NUMBERS: usize =
        (WIDTH + 1) * HIDDEN + (HIDDEN + 1) * NARROW + (NARROW + 1) + (HIDDEN + 1) * WIDTH;

    pub fn read(numbers: &mut impl Iterator<Item = f32>) -> Head {
        Head {
            hidden: Dense::read(numbers),
            narrow: Dense::read(numbers),
            value: Dense::read(numbers),
            taste: Dense::read(numbers),
        }
    }
}

pub struct Network {
    /// One for each of the rule's inputs.
    pub(super) rows: Vec<Row>,
    /// Empty in freestyle, where a line's number is its row's.
    pub(super) row_of_line: Vec<u16>,
    /// Black's and White's, or one for both.
    pub(super) heads: Vec<Head>,
}

impl Network {
    #[inline(always)]
    fn head(&self, mover: Side) -> &Head {
        self.heads.get(mover as usize).unwrap_or(&self.heads[0])
    }

    #[inline(always)]
    fn row(&self, line: u32) -> &Channels {
        &self.rows[line as usize].0
    }

    /// Starts to fetch a row, which spans two cache lines.
    pub fn prefetch(&self, line: u32) {
        prefetch(&self.row(line)[0]);
        prefetch(&self.row(line)[CHANNELS]);
    }

    #[inline(always)]
    pub fn activation(&self, [a, b, c, d]: [u32; 4]) -> Channels {
        let (a, b, c, d) = (self.row(a), self.row(b), self.row(c), self.row(d));
        let mut activation = [0; WIDTH];
        for (i, channel) in activation.iter_mut().enumerate() {
            *channel = (a[i] + b[i] + c[i] + d[i]).clamp(0, CEILING);
        }
        activation
    }

    /// Adds to `gain` what a cell's activation gains when its first line becomes `new`.
    #[inline(always)]
    pub fn add_change(&self, gain: &mut Channels, [old, b, c, d]: [u32; 4], new: u32) {
        let (old, new) = (self.row(old), self.row(new));
        let (b, c, d) = (self.row(b), self.row(c), self.row(d));
        for (i, gain) in gain.iter_mut().enumerate() {
            let others = b[i] + c[i] + d[i];
            *gain += (others + new[i]).clamp(0, CEILING) - (others + old[i]).clamp(0, CEILING);
        }
    }

    #[inline(always)]
    pub fn hidden(&self, sums: &Sums, mover: Side) -> Hidden {
        let mut inputs = [0.0; WIDTH];
        for (input, sum) in inputs.iter_mut().zip(movers_view_first(sums, mover)) {
            *input = sum as f32;
        }
        rectified(self.head(mover).hidden.apply(&inputs))
    }

    #[inline(always)]
    pub fn value(&self, hidden: &Hidden, mover: Side) -> Value {
        let Head { narrow, value, .. } = self.head(mover);
        let [logit] = value.apply(&rectified(narrow.apply(hidden)));
        (logit * VALUE_PER_LOGIT) as Value
    }

    #[inline(always)]
    pub fn taste(&self, hidden: &Hidden, mover: Side) -> Channels {
        const PARTS_PER_LOGIT: f32 = PRIOR_PER_LOGIT * PARTS_PER_POINT as f32;
        const SCALE: f32 = PARTS_PER_LOGIT * 65536.0 / (ONE * ACTIVATION_BOOST) as f32;
        let mut taste = [0; WIDTH];
        for (rounded, exact) in taste.iter_mut().zip(self.head(mover).taste.apply(hidden)) {
            *rounded = to_integer(exact * SCALE);
        }
        movers_view_first(&taste, mover)
    }

    #[inline(always)]
    pub fn prior(&self, lines: [u32; 4], taste: &Channels) -> i16 {
        let (activation, mut parts) = (self.activation(lines), 0i16);
        for i in 0..WIDTH {
            let product = i32::from(activation[i] * ACTIVATION_BOOST) * i32::from(taste[i]);
            parts = parts.wrapping_add((product >> 16) as i16);
        }
        parts / PARTS_PER_POINT
    }
}

/// Rounds to the nearest. Unlike a cast, this compiles to vector instructions.
#[inline(always)]
fn to_integer(number: f32) -> i16 {
    /// Adding this leaves the integer in the lowest bits.
    const SHIFTER: f32 = (3 << 22) as f32;
    (number.clamp(i16::MIN.into(), i16::MAX.into()) + SHIFTER).to_bits() as i16
}

/// Exchanges the two views if `o` is to move. Doing so twice changes nothing.
#[inline(always)]
fn movers_view_first<T: Copy>(channels: &[T; WIDTH], mover: Side) -> [T; WIDTH] {
    let (views, mut ordered) = (channels.as_chunks::<CHANNELS>().0, *channels);
    ordered[..CHANNELS].copy_from_slice(&views[mover as usize]);
    ordered[CHANNELS..].copy_from_slice(&views[!mover as usize]);
    ordered
}
