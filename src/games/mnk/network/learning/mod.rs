//! Learns a network's weights from examples, by gradient descent.

mod adam;
mod arithmetic;
mod bench;
mod choice;
mod examples;
mod factors;
mod slopes;
mod views;

use std::thread;

use self::adam::Adam;
use self::arithmetic::Floats;
pub use self::examples::{Examples, Lesson};
pub use self::factors::Factors;
pub use self::slopes::Losses;
use self::slopes::Slopes;
use self::views::{Layers, Recipe};
use super::field::{CHANNELS, ONE};
use super::head::{Head, add_scaled};
use super::inputs::Inputs;
use super::priors::MOST_KERNEL;
use super::situation::SITUATIONS;
use super::vector::Vectors;
pub use super::weights::Weights;
use super::weights::{Colour, Network, VIEWS, views_of};
use crate::base::{Random, Side};
use crate::rules::Rule;

const DECAY: f32 = 0.01;
/// A line's own vector is seen seldom, so it is held back harder than the shared ones.
const OWN_DECAY: f32 = 0.1;

impl Weights {
    pub fn random(rule: Rule, mut random: Random) -> Weights {
        let mut scatter = |weights: &mut [f32], most: f32| {
            weights.fill_with(|| (random.below(2001) as f32 / 1000.0 - 1.0) * most);
        };
        let (recipe, mut head) = (Recipe::new(), Head::ZERO);
        let mut layers = recipe.zeros();
        scatter(layers[0][..recipe.first_own()].as_flattened_mut(), 0.06);
        let mut views = [0; 2].map(|zero| vec![[zero; CHANNELS]; VIEWS]);
        recipe.round(&layers, &mut views);
        head.parts().for_each(|part| scatter(part, 0.15));
        scatter(head.hidden.weights.as_flattened_mut(), 0.04);
        scatter(head.kernel.as_flattened_mut(), 1.0);
        let heads = vec![head; SITUATIONS];
        Weights { rule, colours: vec![Colour { views, heads }] }.for_rule(rule)
    }
}

pub struct Learner {
    /// The views are always the `layers`, rounded.
    weights: Weights,
    /// These two are for each colour.
    layers: Vec<Layers>,
    by_layers: Vec<Layers>,
    inputs: Inputs,
    recipe: Recipe,
    adam: Adam,
    /// One for each thread.
    slopes: Vec<Slopes>,
}

impl Learner {
    pub fn new(weights: Weights, threads: usize) -> Learner {
        let (inputs, recipe) = (Inputs::of(weights.rule), Recipe::new());
        let (colours, heads) = (&weights.colours, weights.colours.len() * SITUATIONS);
        Learner {
            layers: colours.iter().map(|colour| recipe.fit(&colour.views)).collect(),
            by_layers: vec![recipe.zeros(); colours.len()],
            slopes: (0..threads).map(|_| Slopes::new(inputs.all.len(), heads)).collect(),
            adam: Adam::default(),
            weights,
            inputs,
            recipe,
        }
    }

    pub fn weights(&self) -> Weights {
        self.weights.clone()
    }

    pub fn steps(&self) -> i32 {
        self.adam.steps
    }

    /// The mean losses of the examples since the last call, each from before it was learned.
    pub fn take_losses(&mut self) -> Losses {
        let all: Vec<_> = self.slopes.iter_mut().map(|of| std::mem::take(&mut of.losses)).collect();
        let examples: f64 = all.iter().map(|losses| losses.examples).sum();
        let mean = |part: fn(&Losses) -> f64| all.iter().map(part).sum::<f64>() / examples;
        let (value, prior) = (mean(|losses| losses.value), mean(|losses| losses.prior));
        Losses { examples, value, prior, draw: mean(|losses| losses.draw) }
    }

    /// Takes one step, on the examples with these numbers.
    pub fn learn(&mut self, examples: &Examples, batch: &[usize], rate: f32) {
        let network = &Network::new(&self.weights, &self.inputs);
        let work = |slopes: &mut Slopes, share: &[usize]| {
            Vectors::widest().run(
                #[inline(always)]
                || {
                    for &number in share {
                        let example = &examples.all[number];
                        slopes.add(network, example, &examples.sights[example.sights.clone()]);
                    }
                },
            );
        };
        let shares = batch.chunks(batch.len().div_ceil(self.slopes.len()));
        thread::scope(|scope| {
            let mut shares = self.slopes.iter_mut().zip(shares);
            let own = shares.next();
            shares.for_each(|(slopes, share)| _ = scope.spawn(move || work(slopes, share)));
            if let Some((slopes, share)) = own {
                work(slopes, share);
            }
        });
        Vectors::widest().run(
            #[inline(always)]
            || {
                self.carry_rows_back(0);
                self.carry_rows_back(1);
                self.descend(rate, batch.len());
            },
        );
    }

    /// Moves the slopes by the rows to the vectors that they are made of.
    #[inline(always)]
    fn carry_rows_back(&mut self, slant: usize) {
        for (row, &input) in self.inputs.all.iter().enumerate() {
            let mut total = None;
            for slopes in &mut self.slopes {
                if std::mem::take(&mut slopes.is_row_seen[row][slant]) {
                    let by_row = std::mem::take(&mut slopes.by_row[row][slant]);
                    let total = total.get_or_insert_with(Floats::default);
                    add_scaled(&mut total.0, ONE.into(), &by_row.0);
                }
            }
            let Some(total) = total else { continue };
            for side in Side::BOTH {
                let colour = side as usize % self.layers.len();
                let views = &self.weights.colours[colour].views[slant];
                let by_layers = &mut self.by_layers[colour][..=slant];
                for view in views_of(&self.inputs, input, side) {
                    self.recipe.carry_back(view, &views[view], total.view(side), by_layers);
                }
            }
        }
    }

    #[inline(always)]
    fn descend(&mut self, rate: f32, examples: usize) {
        let mut step = self.adam.step(rate, examples);
        let (own, end) = (self.recipe.first_own(), self.recipe.first_shift());
        for (number, Colour { views, .. }) in self.weights.colours.iter_mut().enumerate() {
            let layers = &mut self.layers[number];
            for (vectors, by_vector) in layers.iter_mut().zip(&mut self.by_layers[number]) {
                for (range, decay) in
                    [(0..own, DECAY), (own..end, OWN_DECAY), (end..vectors.len(), DECAY)]
                {
                    let slopes = by_vector[range.clone()].as_flattened_mut();
                    step.descend(vectors[range].as_flattened_mut(), slopes, decay);
                }
            }
            self.recipe.round(layers, views);
        }

        let heads = self.weights.colours.iter_mut().flat_map(|colour| &mut colour.heads);
        for (number, head) in heads.enumerate() {
            let mut by_head = Head::ZERO;
            for slopes in &mut self.slopes {
                for (sums, theirs) in by_head.parts().zip(slopes.by_head[number].parts()) {
                    sums.iter_mut()
                        .zip(theirs)
                        .for_each(|(sum, slope)| *sum += std::mem::take(slope));
                }
            }
            for (weights, slopes) in head.parts().zip(by_head.parts()) {
                step.descend(weights, slopes, DECAY);
            }
            for weight in head.kernel.as_flattened_mut() {
                *weight = weight.clamp(-MOST_KERNEL, MOST_KERNEL);
            }
        }
    }
}
