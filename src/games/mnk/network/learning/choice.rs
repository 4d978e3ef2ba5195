//! The loss of the priors in choosing the best move, and its way back to the field.

use super::arithmetic::{Floats, floats, gated, product};
use super::bench::Bench;
use super::examples::Example;
use crate::base::Side;
use crate::games::mnk::network::field::{Activation, CHANNELS, ONE, Place};
use crate::games::mnk::network::head::{Head, add_scaled};
use crate::games::mnk::network::priors::{
    MIXTURE_ONE, MOST_SURROUNDINGS, MOST_TASTE, PARTS_PER_LOGIT, Palate, SURROUNDINGS_ONE,
    TASTE_ONE, Tastes,
};

/// The weight of this loss beside that of the value.
pub const PRIOR_WEIGHT: f32 = 0.06;
/// Most moves are less likely than this, and teach too little to pay for their time.
const LEAST_CHANCE: f32 = 2e-4;

impl Bench {
    /// Leaves each candidate's chance, less 1 for the best. Returns the loss.
    #[inline(always)]
    pub fn choose(&mut self, head: &Head, tastes: &Tastes, example: &Example, best: usize) -> f32 {
        let Bench { field, palate, places, chances, .. } = self;
        palate.prepare(field, field.inner_tiles(), example.mover, head, tastes);
        chances.clear();
        let rater = palate.rater(field);
        for &place in &places[..example.candidates] {
            chances.push(f32::from(rater.rate(place)) / f32::from(PARTS_PER_LOGIT));
        }
        let highest = chances.iter().copied().fold(f32::MIN, f32::max);
        chances.iter_mut().for_each(|logit| *logit = (*logit - highest).max(-20.0).exp());
        let total: f32 = chances.iter().sum();
        chances.iter_mut().for_each(|odds| *odds /= total);
        let loss = -chances[best].ln();
        chances[best] -= 1.0;
        loss
    }

    /// Returns the slope by each taste.
    #[inline(always)]
    pub fn learn_priors(
        &mut self,
        head: &Head,
        by_head: &mut Head,
        tastes: &Tastes,
        mover: Side,
    ) -> Tastes {
        let mut by_tastes = Tastes::default();
        self.by_taste.fill(Floats::default());
        for number in 0..self.chances.len() {
            if self.chances[number].abs() >= LEAST_CHANCE {
                let (place, slope) = (self.places[number], PRIOR_WEIGHT * self.chances[number]);
                self.learn_activation(place, slope);
                let of_mixture = (&tastes[4], &mut by_tastes[4]);
                self.learn_mixture(place, slope, mover, (head, by_head), of_mixture);
            }
        }
        self.learn_surroundings(tastes, &mut by_tastes, mover);
        for (slope, taste) in by_tastes.as_flattened_mut().iter_mut().zip(tastes.as_flattened()) {
            let is_stuck = (taste.abs() >= MOST_TASTE) & (*slope * taste < 0.0);
            *slope = if is_stuck { 0.0 } else { *slope };
        }
        by_tastes
    }

    #[inline(always)]
    fn learn_activation(&mut self, Place { cell, tile }: Place, by_logit: f32) {
        let (cell, tile, scale) = (usize::from(cell), usize::from(tile), by_logit / f32::from(ONE));
        let activation: &Activation = &self.field.cells[cell];
        self.by_taste[tile].update(activation, |slope, number| slope + scale * f32::from(number));
        let (taste, scale) = (&self.palate.by_tile[tile], scale / TASTE_ONE);
        self.by_cell[cell].update(taste, |slope, taste| slope + scale * f32::from(taste));
    }

    #[inline(always)]
    fn learn_mixture(
        &mut self,
        place: Place,
        by_logit: f32,
        mover: Side,
        (head, by_head): (&Head, &mut Head),
        (taste, by_taste): (&[f32; CHANNELS], &mut [f32; CHANNELS]),
    ) {
        let (_, neighbourhood) = self.field.neighbourhoods().of(place.cell, mover);
        let mixture = floats(&self.palate.rater(&self.field).mixture(&neighbourhood));
        add_scaled(by_taste, by_logit / MIXTURE_ONE, &mixture);
        let (by_mixture, scale) = (gated(*taste, &mixture), by_logit * Palate::MIXTURE_PER_PRODUCT);
        let stride = self.field.cell_stride as isize;
        let steps: [&[isize]; 3] =
            [&[0], &[-stride, -1, 1, stride], &[-stride - 1, -stride + 1, stride - 1, stride + 1]];
        for (part, steps) in steps.into_iter().enumerate() {
            let by_weight = product(by_mixture, &floats(&neighbourhood[part]));
            add_scaled(&mut by_head.kernel[part], scale, &by_weight);
            let by_neighbour = product(by_mixture, &head.kernel[part]);
            for &step in steps {
                let neighbour = usize::from(place.cell).wrapping_add_signed(step);
                add_scaled(self.by_cell[neighbour].view_mut(mover), scale, &by_neighbour);
            }
        }
    }

    /// Carries the slope by each tile's taste back to the tastes, and to the tiles around it.
    #[inline(always)]
    fn learn_surroundings(&mut self, tastes: &Tastes, by_tastes: &mut Tastes, mover: Side) {
        let Bench { field, by_taste, by_tile, .. } = self;
        let (mut by_plain, mut by_leaning) = (Floats::default(), Floats::default());
        let leaning = Floats::of_views(mover, &tastes[2], &tastes[3]);
        field.for_each_tile(
            field.inner_tiles(),
            #[inline(always)]
            |tile, surroundings| {
                let (slope, mut by_sum) = (by_taste[tile], by_taste[tile]);
                add_scaled(&mut by_plain.0, 1.0, &slope.0);
                let mut weighted = slope;
                weighted.update(surroundings, |slope, sum| {
                    slope * f32::from(sum.min(MOST_SURROUNDINGS))
                });
                add_scaled(&mut by_leaning.0, 1.0 / SURROUNDINGS_ONE, &weighted.0);
                by_sum.update(&leaning, |slope, leaning| slope * leaning / SURROUNDINGS_ONE);
                by_sum.update(
                    surroundings,
                    |slope, sum| if sum < MOST_SURROUNDINGS { slope } else { 0.0 },
                );
                let stride = field.tile_stride;
                for (middle, weight) in [(tile - stride, 1.0), (tile, 2.0), (tile + stride, 1.0)] {
                    add_scaled(&mut by_tile[middle - 1].0, weight, &by_sum.0);
                    add_scaled(&mut by_tile[middle].0, 2.0 * weight, &by_sum.0);
                    add_scaled(&mut by_tile[middle + 1].0, weight, &by_sum.0);
                }
            },
        );
        for (order, side) in [mover, !mover].into_iter().enumerate() {
            (by_tastes[order], by_tastes[2 + order]) =
                (*by_plain.view(side), *by_leaning.view(side));
        }
    }
}
