//! One example on the field, and the slopes by its cells and tiles.

use super::arithmetic::Floats;
use super::examples::{Example, Sight};
use crate::base::Size;
use crate::games::mnk::network::field::{Activation, Field, Place, SQUARE_UNIT, Sum};
use crate::games::mnk::network::head::{INPUTS, POOLED_ONE, add_scaled};
use crate::games::mnk::network::priors::Palate;
use crate::games::mnk::network::weights::Network;

pub struct Bench {
    pub size: Size,
    pub field: Field,
    pub palate: Palate,
    pub places: Vec<Place>,
    pub chances: Vec<f32>,
    pub by_cell: Vec<Floats>,
    pub by_tile: Vec<Floats>,
    pub by_taste: Vec<Floats>,
}

impl Bench {
    pub fn new(size: Size) -> Bench {
        let field = Field::new(size);
        Bench {
            size,
            palate: Palate::new(&field),
            places: Vec::new(),
            chances: Vec::new(),
            by_cell: vec![Floats::default(); field.cells.len()],
            by_tile: vec![Floats::default(); field.tiles.len()],
            by_taste: vec![Floats::default(); field.tiles.len()],
            field,
        }
    }

    /// The field's cells must be silent.
    #[inline(always)]
    pub fn lay_out(&mut self, network: &Network, sights: &[Sight]) {
        self.field.tiles.fill(Sum::default());
        self.by_tile.fill(Floats::default());
        self.places.clear();
        for &Sight { square, rows: [a, b, c, d] } in sights {
            let place = self.field.place(square);
            let activation =
                Activation::of(&network.rows, [a.into(), b.into(), c.into(), d.into()]);
            self.field.editor().replace(place, activation);
            self.by_cell[usize::from(place.cell)] = Floats::default();
            self.places.push(place);
        }
    }

    /// Carries the slopes by the head's inputs back to the tiles.
    #[inline(always)]
    pub fn learn_pools(&mut self, by_inputs: &[f32; INPUTS], example: &Example) {
        let (Bench { field, by_tile, .. }, views) = (self, by_inputs.as_chunks().0);
        let by_sums = Floats::of_views(example.mover, &views[0], &views[1]);
        let by_squares = Floats::of_views(example.mover, &views[2], &views[3]);
        field.for_each_window(
            example.stones,
            #[inline(always)]
            |first, window| {
                let mut slope = by_squares;
                slope.update(window, |slope, sum| {
                    slope * f32::from(sum) * (2.0 / SQUARE_UNIT as f32)
                });
                add_scaled(&mut slope.0, 1.0, &by_sums.0);
                for step in [0, 1, field.tile_stride, field.tile_stride + 1] {
                    add_scaled(&mut by_tile[first + step].0, 1.0 / POOLED_ONE, &slope.0);
                }
            },
        );
    }
}
