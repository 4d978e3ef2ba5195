//! The dense layers, which turn the pooled windows into an outlook and into tastes for moves.

use std::hint::black_box;

use super::field::{CHANNELS, Sum, WIDTH};
use crate::base::Side;
use crate::games::bitboard::bits;

pub const INPUTS: usize = 2 * WIDTH;
pub const HIDDEN: usize = 32;
pub const NARROW: usize = 32;
/// Two views of a cell, two of its surroundings, and the mover's of its neighbourhood.
pub const TASTES: usize = 5;
/// What stands for 1 in a pooled sum.
pub const POOLED_ONE: f32 = 1024.0;

/// No number is above `i16::MAX`.
pub type Pooled = [[u16; CHANNELS]; INPUTS / CHANNELS];
pub type Hidden = [f32; HIDDEN];

#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Dense<const IN: usize, const OUT: usize> {
    pub weights: [[f32; OUT]; IN],
    pub biases: [f32; OUT],
}

impl<const IN: usize, const OUT: usize> Dense<IN, OUT> {
    const ZERO: Self = Dense { weights: [[0.0; OUT]; IN], biases: [0.0; OUT] };

    /// Four sums take the inputs in turn, so that none waits for its last term.
    #[inline(always)]
    pub fn apply(&self, inputs: &[f32; IN]) -> [f32; OUT] {
        let [mut a, mut b, mut c, mut d] = [self.biases, [0.0; OUT], [0.0; OUT], [0.0; OUT]];
        for (inputs, weights) in
            inputs.as_chunks::<4>().0.iter().zip(self.weights.as_chunks::<4>().0)
        {
            add_scaled(&mut a, inputs[0], &weights[0]);
            add_scaled(&mut b, inputs[1], &weights[1]);
            add_scaled(&mut c, inputs[2], &weights[2]);
            add_scaled(&mut d, inputs[3], &weights[3]);
        }
        add_scaled(&mut a, 1.0, &b);
        add_scaled(&mut c, 1.0, &d);
        add_scaled(&mut a, 1.0, &c);
        a
    }

    fn parts(&mut self) -> [&mut [f32]; 2] {
        [self.weights.as_flattened_mut(), &mut self.biases]
    }
}

#[inline(always)]
pub fn add_scaled<const N: usize>(sums: &mut [f32; N], scale: f32, terms: &[f32; N]) {
    let (mut result, terms) = (*sums, *terms);
    for i in 0..N {
        result[i] += scale * terms[i];
    }
    *sums = result;
}

#[inline(always)]
pub fn rectified<const N: usize>(mut numbers: [f32; N]) -> [f32; N] {
    for number in &mut numbers {
        *number = if *number > 0.0 { *number } else { 0.0 };
    }
    numbers
}

/// The layers for one colour to move, in one situation. They take the mover's view before the other
/// side's.
#[derive(Clone)]
pub struct Head {
    pub hidden: Dense<INPUTS, HIDDEN>,
    pub narrow: Dense<HIDDEN, NARROW>,
    /// The logits of the mover's expected points, and of a draw.
    pub outlook: Dense<NARROW, 2>,
    pub tastes: [Dense<HIDDEN, CHANNELS>; TASTES],
    /// The weights of the three parts of a cell's neighbourhood.
    pub kernel: [[f32; CHANNELS]; 3],
}

impl Head {
    pub const ZERO: Head = Head {
        hidden: Dense::ZERO,
        narrow: Dense::ZERO,
        outlook: Dense::ZERO,
        tastes: [Dense::ZERO; TASTES],
        kernel: [[0.0; CHANNELS]; 3],
    };

    /// All the weights, in the order of the file.
    pub fn parts(&mut self) -> impl Iterator<Item = &mut [f32]> {
        let layers = [self.hidden.parts(), self.narrow.parts(), self.outlook.parts()];
        let tastes = self.tastes.iter_mut().map(Dense::parts);
        layers.into_iter().chain(tastes).flatten().chain([self.kernel.as_flattened_mut()])
    }

    #[inline(always)]
    pub fn pooled([sums, squares]: &[Sum; 2], mover: Side) -> Pooled {
        [*sums.view(mover), *sums.view(!mover), *squares.view(mover), *squares.view(!mover)]
    }

    #[inline(always)]
    pub fn narrow(&self, hidden: &Hidden) -> [f32; NARROW] {
        let mut sums = self.narrow.biases;
        for unit in active(hidden) {
            add_scaled(&mut sums, hidden[unit], &self.narrow.weights[unit]);
        }
        // Unhindered, the compiler works this layer in vectors as short as the next one's.
        black_box(rectified(sums))
    }
}

/// The units that are not 0. They are few, so later layers take only these.
#[inline(always)]
pub fn active(hidden: &Hidden) -> impl Iterator<Item = usize> {
    let mut units = 0;
    for (unit, &output) in hidden.iter().enumerate() {
        units |= u32::from(output > 0.0) << unit;
    }
    bits(units.into()).map(|unit| unit % HIDDEN)
}
