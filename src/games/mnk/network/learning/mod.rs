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
pub use self::slopes::Losses;
use self::slopes::Slopes;
use self::views::{Recipe, Vector};
use super::field::{CHANNELS, ONE};
pub use super::file::built_in;
use super::head::{Head, add_scaled};
use super::inputs::Inputs;
use super::priors::MOST_KERNEL;
use super::vector::Vectors;
pub use super::weights::Weights;
use super::weights::{Colour, Network, VIEWS, colour_count, views_of};
use crate::base::{Random, Side};
use crate::rules::Rule;

const DECAY: f32 = 0.01;
/// A line's own vector is seen seldom, so it is held back harder than the shared ones.
const OWN_DECAY: f32 = 0.1;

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

    pub fn random(rule: Rule, mut random: Random) -> Weights {
        let mut scatter = |weights: &mut [f32], most: f32| {
            weights.fill_with(|| (random.below(2001) as f32 / 1000.0 - 1.0) * most);
        };
        let (recipe, mut head) = (Recipe::new(), Head::ZERO);
        let mut vectors = vec![[0.0; CHANNELS]; recipe.vector_count()];
        scatter(vectors[..recipe.first_own()].as_flattened_mut(), 0.06);
        let mut views = vec![[0; CHANNELS]; VIEWS];
        recipe.round(&vectors, &mut views);
        head.parts().for_each(|part| scatter(part, 0.15));
        scatter(head.hidden.weights.as_flattened_mut(), 0.04);
        scatter(head.kernel.as_flattened_mut(), 1.0);
        Weights { rule, colours: vec![Colour { views, head }] }.for_rule(rule)
    }
}

pub struct Learner {
    /// The views are always the `vectors`, rounded.
    weights: Weights,
    /// These two are for each colour.
    vectors: Vec<Vec<Vector>>,
    by_vector: Vec<Vec<Vector>>,
    inputs: Inputs,
    recipe: Recipe,
    adam: Adam,
    /// One for each thread.
    slopes: Vec<Slopes>,
}

impl Learner {
    pub fn new(weights: Weights, threads: usize) -> Learner {
        let (inputs, recipe) = (Inputs::of(weights.rule), Recipe::new());
        let colours = &weights.colours;
        Learner {
            vectors: colours.iter().map(|colour| recipe.fit(&colour.views)).collect(),
            by_vector: vec![vec![[0.0; CHANNELS]; recipe.vector_count()]; colours.len()],
            slopes: (0..threads).map(|_| Slopes::new(inputs.all.len(), colours.len())).collect(),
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
                self.carry_rows_back();
                self.descend(rate, batch.len());
            },
        );
    }

    /// Moves the slopes by the rows to the vectors that they are made of.
    #[inline(always)]
    fn carry_rows_back(&mut self) {
        for (row, &input) in self.inputs.all.iter().enumerate() {
            let mut total = None;
            for slopes in &mut self.slopes {
                if std::mem::take(&mut slopes.is_row_seen[row]) {
                    let by_row = std::mem::take(&mut slopes.by_row[row]);
                    let total = total.get_or_insert_with(Floats::default);
                    add_scaled(&mut total.0, ONE.into(), &by_row.0);
                }
            }
            let Some(total) = total else { continue };
            for side in Side::BOTH {
                let colour = side as usize % self.vectors.len();
                let (views, by_vector) =
                    (&self.weights.colours[colour].views, &mut self.by_vector[colour]);
                for view in views_of(&self.inputs, input, side) {
                    self.recipe.carry_back(view, &views[view], total.view(side), by_vector);
                }
            }
        }
    }

    #[inline(always)]
    fn descend(&mut self, rate: f32, examples: usize) {
        let mut step = self.adam.step(rate, examples);
        for (number, Colour { views, head }) in self.weights.colours.iter_mut().enumerate() {
            let (vectors, by_vector) = (&mut self.vectors[number], &mut self.by_vector[number]);
            let (own, end) = (self.recipe.first_own(), self.recipe.first_shift());
            for (range, decay) in
                [(0..own, DECAY), (own..end, OWN_DECAY), (end..vectors.len(), DECAY)]
            {
                let slopes = by_vector[range.clone()].as_flattened_mut();
                step.descend(vectors[range].as_flattened_mut(), slopes, decay);
            }
            self.recipe.round(vectors, views);

            let mut by_head = Head::ZERO;
            for slopes in &mut self.slopes {
                let theirs = slopes.by_head[number].parts().flatten();
                by_head
                    .parts()
                    .flatten()
                    .zip(theirs)
                    .for_each(|(sum, slope)| *sum += std::mem::take(slope));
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
