//! Every cell's four lines, laid out so that a stone changes four short runs of memory.

use super::lines::{Lines, Masks};
use crate::base::{Direction, Side};
use crate::rules::Setup;
use crate::search::MAX_PLY;

/// A *strip* holds one direction's lines for the cells along one rank, file or diagonal.
///
/// Only an empty cell's lines are sure to be current. A stone's are right again when it is taken
/// back, and until then they show at least the slots that are still empty.
#[derive(Clone)]
pub struct Strips<L: Lines> {
    lines: L,
    /// The strips, with padding between them that no stone reaches across.
    all: Vec<L::Line>,
    /// For each cell and direction, where in `all` the cell in its first slot is.
    starts: Vec<[u32; 4]>,
    /// For each ply and direction, what the stone overwrote.
    saved: Vec<L::Line>,
}

impl<L: Lines> Strips<L> {
    pub fn new(lines: L, setup: &Setup) -> Strips<L> {
        let mut strips = Strips {
            lines,
            all: Vec::with_capacity(8 * setup.size().cells()),
            starts: vec![[0; 4]; setup.size().cells()],
            saved: vec![L::Line::default(); (MAX_PLY + 1) * 4 * lines.span()],
        };
        (0..4).for_each(|direction| strips.read(setup, direction));
        strips.pad(lines.span());
        strips
    }

    fn pad(&mut self, count: usize) {
        self.all.resize(self.all.len() + count, L::Line::default());
    }

    /// Slides a window of slots along every strip in one direction.
    fn read(&mut self, setup: &Setup, direction: usize) {
        let (size, lines, way) = (setup.size(), self.lines, Direction::LINES[direction]);
        let (reach, top) = (lines.reach(), 2 * lines.reach());
        let mut last = None;
        for first in size.squares().filter(|&square| size.step(square, way.reversed()).is_none()) {
            let squares = || [first].into_iter().chain(size.ray(first, way));
            let mut entering = squares().map(|square| setup.at(square));
            let mut masks = Masks { stones: [0; 2], outside: (2 << top) - 1 };
            let mut advance = || {
                let next = entering.next();
                let stone = |side: Side| u64::from(next == Some(Some(side.into()))) << top;
                masks.stones = Side::BOTH.map(|side| masks.stones[side] >> 1 | stone(side));
                masks.outside = masks.outside >> 1 | u64::from(next.is_none()) << top;
                masks
            };
            (0..reach).for_each(|_| _ = advance());
            self.pad(reach as usize);
            for square in squares() {
                let masks = advance();
                self.starts[size.index(square)][direction] = self.all.len() as u32 - reach;
                if setup.at(square).is_some() {
                    self.pad(1);
                    continue;
                }
                // Most of a large board is open space, where one line is like the last.
                let known = last.filter(|&(last_masks, _)| last_masks == masks);
                let line = known.map_or_else(|| lines.line(masks), |(_, line)| line);
                last = Some((masks, line));
                self.all.push(line);
            }
        }
    }

    #[inline(always)]
    pub fn lines_at(&self, index: usize) -> [L::Line; 4] {
        let [a, b, c, d] = self.starts[index];
        let middles = &self.all[self.lines.reach() as usize..];
        [middles[a as usize], middles[b as usize], middles[c as usize], middles[d as usize]]
    }

    #[inline(always)]
    pub fn place(&mut self, ply: usize, index: usize, side: Side) {
        let (span, all) = (self.lines.span(), &mut self.all[..]);
        let saved = &mut self.saved[4 * span * ply..][..4 * span];
        for (direction, start) in self.starts[index].into_iter().enumerate() {
            let run = &mut all[start as usize..][..span];
            saved[direction * span..][..span].copy_from_slice(run);
            self.lines.show_stone(run, side);
        }
    }

    #[inline(always)]
    pub fn take_back(&mut self, ply: usize, index: usize) {
        let (span, all) = (self.lines.span(), &mut self.all[..]);
        let saved = &self.saved[4 * span * ply..][..4 * span];
        for (direction, start) in self.starts[index].into_iter().enumerate() {
            all[start as usize..][..span].copy_from_slice(&saved[direction * span..][..span]);
        }
    }

    /// Tells, by direction and slot, a neighbour's line before and after the last stone.
    #[inline(always)]
    pub fn changes(&self, ply: usize, index: usize) -> impl Fn(usize, usize) -> [L::Line; 2] {
        let (span, all, starts) = (self.lines.span(), &self.all[..], &self.starts[index]);
        let saved = &self.saved[4 * span * ply..][..4 * span];
        move |direction, slot| {
            [saved[direction * span + slot], all[starts[direction] as usize + slot]]
        }
    }
}
