//! A proof by moves, read off the table.

use std::collections::VecDeque;
use std::io::Write;

use rustc_hash::FxHashMap;

use super::values::{Position, Values};
use crate::base::{Move, Side, Size};
use crate::games::bitboard::{Bitboard, bitboard_of, bits, square_of};
use crate::rules::{Game, Setup, Symmetry};
use crate::solve::{Brief, Effort, Uncertified};

pub fn write(
    values: &Values,
    game: &Game,
    effort: &mut Effort,
    brief: &mut Brief,
) -> Result<(), Uncertified> {
    if !values.is_complete() {
        return Err(Uncertified::Exhausted);
    }
    let (size, root) = (game.setup().size(), Position::of(game.setup()));
    let mut symmetries = Symmetry::all(size);
    symmetries.truncate(if game.stood_twice().next().is_none() { usize::MAX } else { 1 });
    let images_of_cells = |symmetry: &Symmetry| {
        let image = |cell| size.contains(square_of(cell)).then(|| symmetry.square(square_of(cell)));
        std::array::from_fn(|cell| bitboard_of(image(cell).into_iter()))
    };
    let images: Vec<_> = symmetries.iter().map(images_of_cells).collect();
    for &hero in brief.heroes {
        writeln!(brief.out, "proof {hero} moves")?;
        let (stated, owed) = Default::default();
        let must_win = brief.within.is_some();
        let mut strategy = Strategy { values, size, images: &images, must_win, stated, owed };
        if root.side == hero {
            writeln!(brief.out, "move {}", strategy.answer(root, u8::MAX)?.0)?;
        } else {
            strategy.state(root);
        }
        while let Some(position) = strategy.owed.pop_front() {
            effort.spend()?;
            strategy.write_answers(position, brief.out)?;
        }
        writeln!(brief.out, "end")?;
    }
    Ok(())
}

struct Strategy<'a> {
    values: &'a Values<'a>,
    size: Size,
    /// Where each symmetry takes each cell.
    images: &'a [[Bitboard; 64]],
    must_win: bool,
    /// The positions that the hero moves to, by the least of their images.
    stated: FxHashMap<[Bitboard; 2], [Bitboard; 2]>,
    /// Those whose answers are still to be written.
    owed: VecDeque<Position>,
}

impl Strategy<'_> {
    fn images_of(&self, position: Position) -> impl Iterator<Item = [Bitboard; 2]> {
        self.images.iter().map(move |cells| {
            let image = |pieces| bits(pieces).fold(0, |all, cell| all | cells[cell]);
            [image(position.mover), image(position.waiting)]
        })
    }

    fn least_image(&self, position: Position) -> [Bitboard; 2] {
        self.images_of(position).min().expect("the identity is a symmetry")
    }

    /// The symmetry that takes `position` to one that is stated, or now will be.
    fn state(&mut self, position: Position) -> usize {
        let stated = *self.stated.entry(self.least_image(position)).or_insert_with(|| {
            self.owed.push_back(position);
            [position.mover, position.waiting]
        });
        self.images_of(position).position(|image| image == stated).unwrap_or(0)
    }

    /// The hero's move, which leaves fewer than `plies` of a win, and its symmetry. The proof
    /// stays small if it leads back to a stated position, and else to a quick end.
    fn answer(&mut self, position: Position, plies: u8) -> Result<(Move, usize), Uncertified> {
        let values = self.values;
        let is_good = |&(_, next): &(Move, Position)| match values.distance(next) {
            Some(left) => left % 2 == 0 && (left < plies || !self.must_win),
            None => !self.must_win,
        };
        let cost = |&(_, next): &(Move, Position)| {
            let is_new = || !self.stated.contains_key(&self.least_image(next));
            (!values.is_end(next) && is_new(), values.distance(next).unwrap_or(u8::MAX))
        };
        let best = values.successors(position).filter(is_good).min_by_key(cost);
        let (mv, next) = best.ok_or(Uncertified::Inexpressible)?;
        Ok((mv, if values.is_end(next) { 0 } else { self.state(next) }))
    }

    fn write_answers(
        &mut self,
        position: Position,
        out: &mut dyn Write,
    ) -> Result<(), Uncertified> {
        let values = self.values;
        let plies = values.distance(position).filter(|_| self.must_win);
        match plies {
            Some(plies) => writeln!(out, "at {} within {plies}", self.setup(position))?,
            None => writeln!(out, "at {}", self.setup(position))?,
        }
        for (reply, next) in values.successors(position).filter(|&(_, next)| !values.is_end(next)) {
            match self.answer(next, plies.unwrap_or(u8::MAX))? {
                (mv, 0) => writeln!(out, "{reply} {mv}")?,
                (mv, symmetry) => writeln!(out, "{reply} {mv} {symmetry}")?,
            }
        }
        Ok(())
    }

    fn setup(&self, Position { mover, waiting, side }: Position) -> Setup {
        let mut setup = Setup::empty(self.size);
        setup.side_to_move = side;
        let mut place = |pieces, side: Side| {
            bits(pieces).for_each(|cell| setup.set(square_of(cell), Some(side.into())));
        };
        place(mover, side);
        place(waiting, !side);
        setup
    }
}
