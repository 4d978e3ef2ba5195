//! The slope of the loss by every weight. The way forward is the engine's own code, in integers, so
//! what is learned is what is played. Only the way back is here.

use std::array;

use super::arithmetic::{Floats, gated};
use super::bench::Bench;
use super::examples::{Example, Sight};
use crate::games::mnk::network::field::CEILING;
use crate::games::mnk::network::head::{Head, Hidden, POOLED_ONE, add_scaled};
use crate::games::mnk::network::vector::Vectors;
use crate::games::mnk::network::weights::Network;

/// The weight of the draw's loss beside that of the value.
const DRAW_WEIGHT: f32 = 0.03;

/// Sums over some examples.
#[derive(Clone, Copy, Debug, Default)]
pub struct Losses {
    pub examples: f64,
    /// The cross-entropy of the expected points, less their own entropy.
    pub value: f64,
    /// The cross-entropy of the best move.
    pub prior: f64,
    /// The cross-entropy of whether the game was drawn.
    pub draw: f64,
}

/// Slopes summed over some examples, for activations and rows that count in integers.
pub struct Slopes {
    /// These two are for each input's straight row and its diagonal one.
    pub by_row: Vec<[Floats; 2]>,
    pub is_row_seen: Vec<[bool; 2]>,
    pub by_head: Vec<Head>,
    pub losses: Losses,
    /// One for each size of board that has been met.
    benches: Vec<Bench>,
    vectors: Vectors,
}

impl Slopes {
    pub fn new(rows: usize, heads: usize) -> Slopes {
        Slopes {
            by_row: vec![Default::default(); rows],
            is_row_seen: vec![[false; 2]; rows],
            by_head: vec![Head::ZERO; heads],
            losses: Losses::default(),
            benches: Vec::new(),
            vectors: Vectors::widest(),
        }
    }

    #[inline(always)]
    pub fn add(&mut self, network: &Network, example: &Example, sights: &[Sight]) {
        let known = self.benches.iter().position(|bench| bench.size == example.size);
        let number = known.unwrap_or_else(|| {
            self.benches.push(Bench::new(example.size));
            self.benches.len() - 1
        });
        let (bench, mover) = (&mut self.benches[number], example.mover);
        let head = network.head_number(mover, example.situation);
        let (entrance, by_head) = (&network.entrances[head], &mut self.by_head[head]);
        let head = &network.heads[head];

        bench.lay_out(network, sights);
        let pooled = Head::pooled(&bench.field.pool(example.stones), mover);
        let hidden = entrance.hidden(self.vectors, &pooled);
        let mut by_hidden = learn_outlook(head, by_head, &hidden, example, &mut self.losses);
        if let Some(best) = example.best.filter(|_| example.candidates > 1) {
            let tastes = head.tastes(&hidden);
            self.losses.prior += f64::from(bench.choose(head, &tastes, example, best));
            let by_tastes = bench.learn_priors(head, by_head, &tastes, mover);
            for (number, by_taste) in by_tastes.iter().enumerate() {
                let slope =
                    head.tastes[number].learn(&mut by_head.tastes[number], &hidden, by_taste);
                add_scaled(&mut by_hidden, 1.0, &slope);
            }
        }
        let inputs = array::from_fn(|i| f32::from(pooled.as_flattened()[i]) / POOLED_ONE);
        let by_inputs = head.hidden.learn(&mut by_head.hidden, &inputs, &gated(by_hidden, &hidden));
        bench.learn_pools(&by_inputs, example);

        for (sight, place) in sights.iter().zip(&bench.places) {
            let (cell, tile) = (usize::from(place.cell), usize::from(place.tile));
            let mut slope = bench.by_cell[cell];
            slope.update(&bench.by_tile[tile], |own, tile| own + tile);
            let activation = std::mem::take(&mut bench.field.cells[cell]);
            slope.update(&activation, |slope, number| {
                if number.wrapping_sub(1) < CEILING - 1 { slope } else { 0.0 }
            });
            for (row, slant) in sight.rows.into_iter().zip([0, 1, 0, 1]) {
                add_scaled(&mut self.by_row[usize::from(row)][slant].0, 1.0, &slope.0);
                self.is_row_seen[usize::from(row)][slant] = true;
            }
        }
    }
}

/// Returns the slope by the hidden layer's outputs.
#[inline(always)]
fn learn_outlook(
    head: &Head,
    by_head: &mut Head,
    hidden: &Hidden,
    &Example { points, ends_drawn, .. }: &Example,
    losses: &mut Losses,
) -> Hidden {
    let narrow = head.narrow(hidden);
    let [expected, draw] = head.outlook.apply(&narrow).map(|logit| 1.0 / (1.0 + (-logit).exp()));
    let surprise = |truth: f32, guess: f32| truth * ((truth + 1e-7) / (guess + 1e-7)).ln();
    let loss =
        |truth, guess| f64::from(surprise(truth, guess) + surprise(1.0 - truth, 1.0 - guess));
    losses.value += loss(points, expected);
    losses.draw += loss(ends_drawn.into(), draw);
    losses.examples += 1.0;
    let by_outlook = [expected - points, DRAW_WEIGHT * (draw - f32::from(ends_drawn))];
    let by_narrow = head.outlook.learn(&mut by_head.outlook, &narrow, &by_outlook);
    head.narrow.learn(&mut by_head.narrow, hidden, &gated(by_narrow, &narrow))
}

#[cfg(test)]
mod tests {
    use super::super::choice::PRIOR_WEIGHT;
    use super::super::examples::{Examples, Lesson};
    use super::*;
    use crate::base::{Move, Random, Square};
    use crate::games::GameKind;
    use crate::games::mnk::network::inputs::Inputs;
    use crate::games::mnk::network::weights::Weights;
    use crate::rules::Rule;

    fn examples() -> Examples {
        let (mut examples, mut random) = (Examples::new(Rule::Freestyle), Random::new(1));
        let kind: GameKind = "mnk:11,13,5".parse().unwrap();
        for _ in 0..12 {
            let mut squares: Vec<_> = (0..36).map(|i| Square::new(2 + i % 6, 3 + i / 6)).collect();
            random.shuffle(&mut squares);
            let lesson = |&square| {
                let played = Move::Place(square);
                Lesson { best: played, points: 0.9, ends_drawn: true, played }
            };
            let lessons: Vec<_> = squares[..8].iter().map(lesson).collect();
            examples.add_game(kind.new_game(), &lessons).unwrap();
        }
        examples
    }

    fn measure(network: &Network, examples: &Examples) -> (f64, Slopes) {
        let mut slopes = Slopes::new(network.rows.len(), network.heads.len());
        for example in &examples.all {
            slopes.add(network, example, &examples.sights[example.sights.clone()]);
        }
        let Losses { value, prior, draw, .. } = slopes.losses;
        (value + f64::from(PRIOR_WEIGHT) * prior + f64::from(DRAW_WEIGHT) * draw, slopes)
    }

    fn assert_near(measured: f64, foretold: f32, what: &str) {
        let ratio = measured / f64::from(foretold);
        assert!((0.7..1.3).contains(&ratio), "{what}: {measured} against {foretold}");
    }

    #[test]
    fn the_slopes_foretell_what_a_small_step_does_to_the_loss() {
        let (examples, inputs) = (examples(), Inputs::of(Rule::Freestyle));
        let weights = Weights::built_in(Rule::Freestyle);
        let (_, mut slopes) = measure(&Network::new(&weights, &inputs), &examples);
        let across = |step: &dyn Fn(f32) -> Network| {
            (measure(&step(1.0), &examples).0 - measure(&step(-1.0), &examples).0) / 2.0
        };

        for (number, slopes) in slopes.by_head[0].parts().enumerate() {
            // A kernel's weights are rounded to 32nds.
            let length = if slopes.len() == 96 { 1.0 / 32.0 } else { 0.003 };
            let step = |sign: f32| {
                let mut weights = weights.clone();
                let part = weights.colours[0].heads[0].parts().nth(number).unwrap();
                part.iter_mut().zip(&*slopes).for_each(|(w, s)| *w += sign * length * s.signum());
                Network::new(&weights, &inputs)
            };
            let foretold = slopes.iter().map(|slope| length * slope.abs()).sum();
            assert_near(across(&step), foretold, &format!("part {number}"));
        }

        // Only some rows, so that most cells move by one step and no more.
        let is_stepped = |row: usize| row % 7 == 3;
        let step = |sign: f32| {
            let mut network = Network::new(&weights, &inputs);
            for row in (0..2 * network.rows.len()).filter(|&row| is_stepped(row)) {
                let step = |number: i8, slope: f32| {
                    number.saturating_add(if slope == 0.0 {
                        0
                    } else {
                        (sign * slope.signum()) as i8
                    })
                };
                network.rows.as_flattened_mut()[row]
                    .update(&slopes.by_row.as_flattened()[row], step);
            }
            network
        };
        let rows =
            slopes.by_row.as_flattened().iter().enumerate().filter(|&(row, _)| is_stepped(row));
        assert_near(across(&step), rows.flat_map(|(_, row)| row.0).map(f32::abs).sum(), "rows");
    }
}
