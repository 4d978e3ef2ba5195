//! AdamW: steps scaled by each weight's recent slopes, and a decay towards 0.

const MOMENTUM: f32 = 0.9;
const MEMORY: f32 = 0.998;
/// A weight whose slopes are far smaller than this hardly moves.
const LEAST_SPREAD: f32 = 1e-5;
/// Keeps an unused weight's means out of the subnormal numbers, which some processors are slow at.
const WHISPER: f32 = 1e-15;

/// The running means for all the weights, which each step must visit in the same order.
#[derive(Default)]
pub struct Adam {
    means: Vec<f32>,
    squares: Vec<f32>,
    pub steps: i32,
}

/// One step's pass over the weights.
pub struct Step<'a> {
    adam: &'a mut Adam,
    visited: usize,
    rate: f32,
    slope_scale: f32,
    /// What the two means are multiplied by, as they start from 0.
    corrections: [f32; 2],
}

impl Adam {
    /// The slopes will be sums over `examples`.
    pub fn step(&mut self, rate: f32, examples: usize) -> Step<'_> {
        self.steps += 1;
        let corrections = [MOMENTUM, MEMORY].map(|kept| 1.0 / (1.0 - kept.powi(self.steps)));
        Step { adam: self, visited: 0, rate, slope_scale: 1.0 / examples as f32, corrections }
    }
}

impl Step<'_> {
    /// Moves the next weights down their slopes, and clears those.
    #[inline(always)]
    pub fn descend(&mut self, weights: &mut [f32], slopes: &mut [f32], decay: f32) {
        let (Adam { means, squares, .. }, range) =
            (&mut *self.adam, self.visited..self.visited + weights.len());
        self.visited = range.end;
        if means.len() < range.end {
            means.resize(range.end, 0.0);
            squares.resize(range.end, 0.0);
        }
        let (kept, stride) = (1.0 - self.rate * decay, self.rate * self.corrections[0]);
        let (scale, correction) = (self.slope_scale, self.corrections[1]);
        let moments = means[range.clone()].iter_mut().zip(&mut squares[range]);
        for ((weight, slope), (mean, square)) in weights.iter_mut().zip(slopes).zip(moments) {
            let slope = std::mem::take(slope) * scale + WHISPER;
            *mean += (1.0 - MOMENTUM) * (slope - *mean);
            *square += (1.0 - MEMORY) * (slope * slope - *square);
            *weight =
                *weight * kept - stride * *mean / ((*square * correction).sqrt() + LEAST_SPREAD);
        }
    }
}
