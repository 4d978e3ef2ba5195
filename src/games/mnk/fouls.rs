//! Renju's fouls, read plainly off the board.

use super::FIVE;
use crate::base::{Direction, Foul, Piece, Square};
use crate::rules::Setup;

/// The foul that Black would make on the empty point `at`.
pub fn of(setup: &Setup, at: Square) -> Option<Foul> {
    let sketch = Sketch { setup, last: at, earlier: None };
    if sketch.makes_five() { None } else { sketch.foul() }
}

/// A board with some black stones imagined on it.
struct Sketch<'a> {
    setup: &'a Setup,
    last: Square,
    earlier: Option<&'a Sketch<'a>>,
}

impl Sketch<'_> {
    /// What the last stone is, given that it makes no five.
    fn foul(&self) -> Option<Foul> {
        let lines = || Direction::LINES.into_iter();
        if lines().any(|line| self.run(self.last, line) > usize::from(FIVE)) {
            Some(Foul::Overline)
        } else if lines().map(|line| self.fours(line)).sum::<usize>() > 1 {
            Some(Foul::DoubleFour)
        } else {
            // Whether a point is a foul is the costly part, so it is asked only if it matters.
            let seeming = lines().filter(|&line| self.straight_fours(line).next().is_some());
            let is_double =
                seeming.count() > 1 && lines().filter(|&l| self.is_three(l)).count() > 1;
            is_double.then_some(Foul::DoubleThree)
        }
    }

    fn makes_five(&self) -> bool {
        Direction::LINES.into_iter().any(|line| self.run(self.last, line) == usize::from(FIVE))
    }

    /// A straight four has two ways to five, and counts once.
    fn fours(&self, line: Direction) -> usize {
        let ways = self.ways_to_five(self.last, line);
        if self.is_straight_four(self.last, line) { 1 } else { ways }
    }

    fn is_three(&self, line: Direction) -> bool {
        self.straight_fours(line).any(|next| !next.makes_five() && next.foul().is_none())
    }

    /// Each stone more that would put the last one in a straight four.
    fn straight_fours(&self, line: Direction) -> impl Iterator<Item = Sketch<'_>> {
        let next = self.ends(self.last, line).map(|end| self.with(end));
        next.filter(move |next| next.is_straight_four(self.last, line))
    }

    fn is_straight_four(&self, stone: Square, line: Direction) -> bool {
        self.run(stone, line) == 4 && self.ways_to_five(stone, line) == 2
    }

    fn ways_to_five(&self, stone: Square, line: Direction) -> usize {
        self.ends(stone, line).filter(|&end| self.run(end, line) == usize::from(FIVE)).count()
    }

    /// The empty points that touch the run through `stone`.
    fn ends(&self, stone: Square, line: Direction) -> impl Iterator<Item = Square> {
        let end = move |way| self.setup.size().ray(stone, way).find(|&at| !self.is_black(at));
        [line, line.reversed()]
            .into_iter()
            .filter_map(end)
            .filter(|&at| self.setup.at(at).is_none())
    }

    /// The length of the run that a black stone on `at` is, or would be, part of.
    fn run(&self, at: Square, line: Direction) -> usize {
        let arm = |way| self.setup.size().ray(at, way).take_while(|&at| self.is_black(at)).count();
        arm(line) + 1 + arm(line.reversed())
    }

    fn with(&self, stone: Square) -> Sketch<'_> {
        Sketch { setup: self.setup, last: stone, earlier: Some(self) }
    }

    fn is_black(&self, at: Square) -> bool {
        let mut imagined = std::iter::successors(Some(self), |sketch| sketch.earlier);
        self.setup.at(at) == Some(Piece::X) || imagined.any(|sketch| sketch.last == at)
    }
}
