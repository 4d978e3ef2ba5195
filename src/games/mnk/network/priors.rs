//! A move's prior: its cell's activation and neighbourhood, times what the position has a taste for.
//!
//! It is summed from the high halves of 16-bit products, which vector units are quickest at. So
//! each factor is scaled up to fill its 16 bits.

use std::ops::RangeInclusive;

use super::field::{CHANNELS, Channels, Field, Neighbourhoods, ONE, Place};
use super::head::{Head, Hidden, TASTES, active, add_scaled};
use crate::base::Side;

/// A logit counts in these parts.
pub const PARTS_PER_LOGIT: i16 = 200;
/// The limits within which everything fits 16 bits.
pub const MOST_TASTE: f32 = 5.0;
pub const MOST_KERNEL: f32 = 1.75;
pub const MOST_SURROUNDINGS: u16 = 4095;
/// What stands for 1 in a tile's surroundings, in a kernel's weight and in a mixed neighbourhood.
pub const SURROUNDINGS_ONE: f32 = 2048.0;
const KERNEL_ONE: f32 = 32.0;
pub const MIXTURE_ONE: f32 = 4.0 * KERNEL_ONE * ONE as f32;

const ACTIVATION_BOOST: i16 = 512;
const SURROUNDINGS_BOOST: u16 = 8;
/// What stands for 1 in the taste for an activation, for surroundings and for a mixture.
pub const TASTE_ONE: f32 =
    PARTS_PER_LOGIT as f32 * 65536.0 / (ONE as i16 * ACTIVATION_BOOST) as f32;
const LEANING_ONE: f32 = TASTE_ONE * 65536.0 / (SURROUNDINGS_ONE * SURROUNDINGS_BOOST as f32);
const MIXTURE_TASTE_ONE: f32 = PARTS_PER_LOGIT as f32 * 65536.0 / MIXTURE_ONE;

pub type Tastes = [[f32; CHANNELS]; TASTES];

/// Rates the moves of one position at a time.
#[derive(Clone)]
pub struct Palate {
    mover: Side,
    /// For each tile that was prepared, the taste for an activation there.
    pub by_tile: Vec<Channels<i16>>,
    for_mixture: [i16; CHANNELS],
    kernel: [[i16; CHANNELS]; 3],
}

impl Head {
    #[inline(always)]
    pub fn tastes(&self, hidden: &Hidden) -> Tastes {
        let mut tastes = Tastes::default();
        for (taste, layer) in tastes.iter_mut().zip(&self.tastes) {
            *taste = layer.biases;
        }
        for unit in active(hidden) {
            for (taste, layer) in tastes.iter_mut().zip(&self.tastes) {
                add_scaled(taste, hidden[unit], &layer.weights[unit]);
            }
        }
        tastes
    }
}

impl Palate {
    /// What a kernel's weight of 1 and an activation's least step add to a mixture.
    #[cfg(feature = "training")]
    pub const MIXTURE_PER_PRODUCT: f32 = KERNEL_ONE / MIXTURE_ONE;

    pub fn new(field: &Field) -> Palate {
        let by_tile = vec![Channels::default(); field.tiles.len()];
        Palate { mover: Side::X, by_tile, for_mixture: [0; CHANNELS], kernel: [[0; CHANNELS]; 3] }
    }

    /// Gets ready for moves on some `tiles`.
    #[inline(always)]
    pub fn prepare(
        &mut self,
        field: &Field,
        tiles: RangeInclusive<usize>,
        mover: Side,
        head: &Head,
        tastes: &Tastes,
    ) {
        let (mut plain, mut leaning) = (Channels::default(), Channels::default());
        for (order, side) in [mover, !mover].into_iter().enumerate() {
            *plain.view_mut(side) = rounded(&tastes[order], MOST_TASTE, TASTE_ONE);
            *leaning.view_mut(side) = rounded(&tastes[2 + order], MOST_TASTE, LEANING_ONE);
        }
        self.mover = mover;
        self.for_mixture = rounded(&tastes[4], MOST_TASTE, MIXTURE_TASTE_ONE);
        for (integers, exact) in self.kernel.iter_mut().zip(&head.kernel) {
            *integers = rounded(exact, MOST_KERNEL, KERNEL_ONE);
        }
        field.for_each_tile(
            tiles,
            #[inline(always)]
            |tile, surroundings| {
                let mut taste = leaning;
                taste.update(surroundings, |leaning, sum| {
                    high_half(leaning, (sum.min(MOST_SURROUNDINGS) * SURROUNDINGS_BOOST) as i16)
                });
                taste.update(&plain, i16::wrapping_add);
                self.by_tile[tile] = taste;
            },
        );
    }

    #[inline(always)]
    pub fn rater<'a>(&'a self, field: &'a Field) -> Rater<'a> {
        let Palate { mover, ref by_tile, for_mixture, kernel } = *self;
        Rater { neighbourhoods: field.neighbourhoods(), mover, by_tile, for_mixture, kernel }
    }
}

/// A prepared palate and its field. Unlike theirs, its parts stay in registers during a loop.
pub struct Rater<'a> {
    neighbourhoods: Neighbourhoods<'a>,
    mover: Side,
    by_tile: &'a [Channels<i16>],
    for_mixture: [i16; CHANNELS],
    kernel: [[i16; CHANNELS]; 3],
}

impl Rater<'_> {
    /// A cell's neighbourhood under the kernel, rectified.
    #[inline(always)]
    pub fn mixture(&self, [own, straight, diagonal]: &[[u8; CHANNELS]; 3]) -> [i16; CHANNELS] {
        let (mut mixture, [a, b, c]) = ([0; CHANNELS], &self.kernel);
        for i in 0..CHANNELS {
            let around = b[i] * i16::from(straight[i]) + c[i] * i16::from(diagonal[i]);
            mixture[i] = (a[i] * i16::from(own[i]) + around).max(0);
        }
        mixture
    }

    /// A move's logit, in parts.
    #[inline(always)]
    pub fn rate(&self, place: Place) -> i16 {
        let (activation, neighbourhood) = self.neighbourhoods.of(place.cell, self.mover);
        let mixture = self.mixture(&neighbourhood);
        let mut terms = self.by_tile[usize::from(place.tile)];
        terms.update(activation, |taste, activation| {
            high_half(taste, i16::from(activation) * ACTIVATION_BOOST)
        });
        let (x, o, mut parts) = (terms.view(Side::X), terms.view(Side::O), 0i16);
        for i in 0..CHANNELS {
            let around = high_half(mixture[i], self.for_mixture[i]);
            parts = parts.wrapping_add(x[i].wrapping_add(o[i]).wrapping_add(around));
        }
        parts
    }
}

#[inline(always)]
fn high_half(a: i16, b: i16) -> i16 {
    ((i32::from(a) * i32::from(b)) >> 16) as i16
}

/// Clamps, scales and rounds to the nearest. Unlike a cast, this compiles to vector instructions.
#[inline(always)]
pub fn rounded(numbers: &[f32; CHANNELS], most: f32, one: f32) -> [i16; CHANNELS] {
    /// Adding this leaves the integer in the lowest bits.
    const SHIFTER: f32 = (3 << 22) as f32;
    let mut integers = [0; CHANNELS];
    for i in 0..CHANNELS {
        integers[i] = (numbers[i].clamp(-most, most) * one + SHIFTER).to_bits() as i16;
    }
    integers
}
