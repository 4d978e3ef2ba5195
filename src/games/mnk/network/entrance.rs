//! A head's first layer in 16-bit integers, which take half the time and the cache of floats.

use std::array;

use super::field::CHANNELS;
use super::head::{Dense, HIDDEN, Hidden, INPUTS, POOLED_ONE, Pooled, rectified};
use super::vector::{Pairs, Vectors};

/// The pools' views, each of which has a sum of its own.
const PARTS: usize = INPUTS / CHANNELS;
/// If a part's weights add up to no more than this, signs aside, no input can overflow its sum.
const MOST_WEIGHT: f32 = 65_000.0;

#[derive(Clone)]
#[repr(C, align(64))]
pub struct Entrance {
    weights: [[Pairs; CHANNELS / 2]; PARTS],
    /// What each part's least step is worth.
    steps: [Hidden; PARTS],
    biases: Hidden,
}

impl Entrance {
    pub fn new(layer: &Dense<INPUTS, HIDDEN>) -> Entrance {
        let parts = layer.weights.as_chunks::<CHANNELS>().0;
        let step = |part: usize, unit: usize| {
            let sizes = parts[part].iter().map(|weights| weights[unit].abs());
            let largest = sizes.clone().fold(f32::EPSILON, f32::max);
            (sizes.sum::<f32>() / MOST_WEIGHT).max(largest / f32::from(i16::MAX))
        };
        let steps: [Hidden; PARTS] = array::from_fn(|part| array::from_fn(|unit| step(part, unit)));
        let pairs = |part: usize, pair: usize| {
            let integer = |input: usize, unit: usize| {
                (parts[part][2 * pair + input][unit] / steps[part][unit]).round() as i16
            };
            array::from_fn(|unit| [integer(0, unit), integer(1, unit)])
        };
        Entrance {
            weights: array::from_fn(|part| array::from_fn(|pair| pairs(part, pair))),
            steps: steps.map(|steps| steps.map(|step| step / POOLED_ONE)),
            biases: layer.biases,
        }
    }

    #[inline(always)]
    pub fn hidden(&self, vectors: Vectors, pooled: &Pooled) -> Hidden {
        let mut hidden = self.biases;
        for ((weights, steps), inputs) in self.weights.iter().zip(&self.steps).zip(pooled) {
            let sums = vectors.weighted_sums(weights, inputs.as_chunks().0);
            for unit in 0..HIDDEN {
                hidden[unit] += sums[unit] as f32 * steps[unit];
            }
        }
        rectified(hidden)
    }
}

#[cfg(test)]
mod tests {
    use super::super::head::Head;
    use super::*;
    use crate::base::Random;

    #[test]
    fn every_instruction_set_follows_the_floats_up_to_the_largest_inputs() {
        let (mut random, mut layer) = (Random::new(5), Head::ZERO.hidden);
        // The first unit's weights all agree, and the last one's stay 0.
        for weights in &mut layer.weights {
            weights[..HIDDEN - 1].fill_with(|| random.below(2001) as f32 / 500.0 - 2.0);
            weights[0] = 3.0;
        }
        let mut usual = Pooled::default();
        usual.as_flattened_mut().fill_with(|| random.below(3000) as u16);
        for pooled in [usual, [[i16::MAX as u16; CHANNELS]; PARTS]] {
            let inputs = array::from_fn(|i| f32::from(pooled.as_flattened()[i]) / POOLED_ONE);
            let exact = rectified(layer.apply(&inputs));
            let tolerance = inputs.iter().sum::<f32>() / 2000.0;
            for vectors in Vectors::available() {
                let hidden = Entrance::new(&layer).hidden(vectors, &pooled);
                let is_near = |unit: usize| (hidden[unit] - exact[unit]).abs() < tolerance;
                assert!((0..HIDDEN).all(is_near), "{hidden:?} against {exact:?}");
            }
        }
    }
}
