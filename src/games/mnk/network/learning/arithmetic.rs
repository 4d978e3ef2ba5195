//! Small steps on the way back through the network, written so that they compile to vectors.

use crate::base::Side;
use crate::games::mnk::network::field::{CHANNELS, Channels, WIDTH};
use crate::games::mnk::network::head::{Dense, add_scaled};

pub type Floats = Channels<f32>;

impl Floats {
    #[inline(always)]
    pub fn of_views(mover: Side, own: &[f32; CHANNELS], other: &[f32; CHANNELS]) -> Floats {
        let mut both = Channels([0.0; WIDTH]);
        *both.view_mut(mover) = *own;
        *both.view_mut(!mover) = *other;
        both
    }
}

impl<const IN: usize, const OUT: usize> Dense<IN, OUT> {
    /// Adds to the slopes by this layer's weights, and returns those by its inputs.
    #[inline(always)]
    pub fn learn(
        &self,
        by_layer: &mut Self,
        inputs: &[f32; IN],
        by_output: &[f32; OUT],
    ) -> [f32; IN] {
        add_scaled(&mut by_layer.biases, 1.0, by_output);
        let mut by_input = [0.0; IN];
        // Unhindered, the compiler makes vectors across the inputs, which is five times as slow.
        for i in (0..IN).map(std::hint::black_box) {
            add_scaled(&mut by_layer.weights[i], inputs[i], by_output);
            by_input[i] = total(product(self.weights[i], by_output));
        }
        by_input
    }
}

/// The slopes before a rectifier, from those after it.
#[inline(always)]
pub fn gated<const N: usize>(mut slopes: [f32; N], outputs: &[f32; N]) -> [f32; N] {
    for i in 0..N {
        slopes[i] = if outputs[i] > 0.0 { slopes[i] } else { 0.0 };
    }
    slopes
}

#[inline(always)]
pub fn product<const N: usize>(mut factors: [f32; N], others: &[f32; N]) -> [f32; N] {
    for i in 0..N {
        factors[i] *= others[i];
    }
    factors
}

#[inline(always)]
pub fn floats<T: Copy + Into<f32>>(integers: &[T; CHANNELS]) -> [f32; CHANNELS] {
    let mut floats = [0.0; CHANNELS];
    for i in 0..CHANNELS {
        floats[i] = integers[i].into();
    }
    floats
}

/// Adds by halves, as vector units can. `N` is a power of two, up to 32.
#[inline(always)]
fn total<const N: usize>(mut terms: [f32; N]) -> f32 {
    #[inline(always)]
    fn fold<const HALF: usize>(terms: &mut [f32]) {
        if let Some((low, high)) = terms.split_first_chunk_mut::<HALF>()
            && let Some(high) = high.first_chunk()
        {
            add_scaled(low, 1.0, high);
        }
    }
    fold::<16>(&mut terms);
    fold::<8>(&mut terms);
    fold::<4>(&mut terms);
    fold::<2>(&mut terms);
    terms[0] + terms[1]
}
