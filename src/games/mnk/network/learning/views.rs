//! One colour's views while they are learned: each is a sum of vectors, rounded as in play. A
//! diagonal line's view is the straight one's and a second such sum.

use std::{array, slice};

use super::factors::{FACTORS, Factors};
use crate::games::mnk::lines::LineTable;
use crate::games::mnk::network::field::{CHANNELS, ONE};
use crate::games::mnk::network::head::add_scaled;
use crate::games::mnk::network::inputs::{MIDDLES, SHIFTS};
use crate::games::mnk::network::priors::rounded;
use crate::games::mnk::network::weights::View;

pub type Vector = [f32; CHANNELS];
/// Those of every view, and those that a diagonal one adds.
pub type Layers = [Vec<Vector>; 2];

/// How often the vectors are each fitted again to what the others leave of the views.
const FITTING_SWEEPS: usize = 12;

/// How views are made from vectors: the factors' first, and then one for each shift.
pub struct Recipe {
    factors: Factors,
    of_shift: Vec<usize>,
    /// The least and the most that each view's numbers may be.
    limits: Vec<(i8, i8)>,
}

impl Recipe {
    pub fn new() -> Recipe {
        // A cell that sees no stone stays silent, so that the board's size adds no bias.
        let middles = LineTable::five().all_masks().map(|masks| masks.stones == [0; 2]);
        let middles = middles.map(|is_bare| (-i8::MAX, if is_bare { 0 } else { i8::MAX }));
        // Shift 0 is no shift.
        let shifts = (0..2 * SHIFTS).map(|shift| if shift % SHIFTS == 0 { 0 } else { i8::MAX });
        let limits = middles.chain(shifts.map(|most| (-most, most))).collect();
        let factors = Factors::new();
        Recipe { of_shift: (factors.count..).take(2 * SHIFTS).collect(), factors, limits }
    }

    pub fn zeros(&self) -> Layers {
        [(); 2].map(|()| vec![[0.0; CHANNELS]; self.factors.count + 2 * SHIFTS])
    }

    /// The vectors before this are shared between lines.
    pub fn first_own(&self) -> usize {
        self.factors.first_own
    }

    pub fn first_shift(&self) -> usize {
        self.factors.count
    }

    #[inline(always)]
    fn vectors_of(&self, view: usize) -> &[usize] {
        match self.factors.of_line.get(view) {
            Some(vectors) => vectors,
            None => slice::from_ref(&self.of_shift[view - MIDDLES]),
        }
    }

    #[inline(always)]
    fn exact(&self, vectors: &[Vector], view: usize) -> Vector {
        let mut sum = [0.0; CHANNELS];
        for &vector in self.vectors_of(view) {
            add_scaled(&mut sum, 1.0, &vectors[vector]);
        }
        sum
    }

    #[inline(always)]
    pub fn round(&self, layers: &Layers, views: &mut [Vec<View>; 2]) {
        for (number, &(least, most)) in self.limits.iter().enumerate() {
            let mut exact = [0.0; CHANNELS];
            for (vectors, views) in layers.iter().zip(&mut *views) {
                add_scaled(&mut exact, 1.0, &self.exact(vectors, number));
                let (view, integers) =
                    (&mut views[number], rounded(&exact, i8::MAX.into(), ONE.into()));
                for i in 0..CHANNELS {
                    view[i] = integers[i].max(least.into()).min(most.into()) as i8;
                }
            }
        }
    }

    /// Carries the slope of a view back to its vectors, unless that pushes it past a limit.
    #[inline(always)]
    pub fn carry_back(
        &self,
        number: usize,
        view: &View,
        slope: &Vector,
        by_layers: &mut [Vec<Vector>],
    ) {
        let ((least, most), mut slope) = (self.limits[number], *slope);
        if least == most {
            return;
        }
        for i in 0..CHANNELS {
            let is_stuck =
                (view[i] == most) & (slope[i] < 0.0) | (view[i] == least) & (slope[i] > 0.0);
            slope[i] = if is_stuck { 0.0 } else { slope[i] };
        }
        for by_vector in by_layers {
            for &vector in self.vectors_of(number) {
                add_scaled(&mut by_vector[vector], 1.0, &slope);
            }
        }
    }

    pub fn fit(&self, [straight, diagonal]: &[Vec<View>; 2]) -> Layers {
        [
            self.fit_layer(&vec![[0; CHANNELS]; straight.len()], straight),
            self.fit_layer(straight, diagonal),
        ]
    }

    /// Vectors that lead `from` some views `to` others, with as much as possible in the shared ones.
    fn fit_layer(&self, from: &[View], to: &[View]) -> Vec<Vector> {
        let [mut vectors, _] = self.zeros();
        let wanted = |view: usize| -> Vector {
            array::from_fn(|i| (f32::from(to[view][i]) - f32::from(from[view][i])) / f32::from(ONE))
        };
        let shared = (0..FITTING_SWEEPS).flat_map(|_| 0..FACTORS - 1);
        for factor in shared.chain([FACTORS - 1]) {
            let mut misses = vec![([0.0; CHANNELS], 0.0); vectors.len()];
            for (view, its_vectors) in self.factors.of_line.iter().enumerate() {
                let (wanted, exact) = (wanted(view), self.exact(&vectors, view));
                let (sum, count) = &mut misses[its_vectors[factor]];
                add_scaled(sum, 1.0, &array::from_fn(|i| wanted[i] - exact[i]));
                *count += 1.0;
            }
            for (vector, (sum, count)) in vectors.iter_mut().zip(misses) {
                add_scaled(vector, 1.0 / f32::max(count, 1.0), &sum);
            }
        }
        for (&vector, view) in self.of_shift.iter().zip(MIDDLES..) {
            vectors[vector] = wanted(view);
        }
        vectors
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::mnk::network::weights::{VIEWS, Weights};
    use crate::rules::Rule;

    #[test]
    fn fitted_vectors_give_the_views_back() {
        let (recipe, weights) = (Recipe::new(), Weights::built_in(Rule::Freestyle));
        let (views, mut again) =
            (&weights.colours[0].views, [0; 2].map(|zero| vec![[zero; CHANNELS]; VIEWS]));
        recipe.round(&recipe.fit(views), &mut again);
        assert!(again == *views);
    }
}
