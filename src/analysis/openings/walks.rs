//! Random walks from one position, each to another not seen before.

use std::collections::HashSet;

use crate::base::{Move, Random, Square};
use crate::rules::{Game, Setup, Symmetry};

const FIRST_PLIES: usize = 4;
/// Stones begin within this many steps of the centre.
const FIRST_RADIUS: usize = 3;
/// After this many failures in a row the walks are given more room, if they can be.
const CROWDED: usize = 30;
/// After this many, there is taken to be no position left.
const EXHAUSTED: usize = 5000;
/// Sliding pieces are thoroughly mixed by then.
const MOST_PLIES: usize = 60;
/// A walk is given up if this many random points are all taken.
const MOST_THROWS: usize = 200;

pub struct Walks {
    start: Game,
    symmetries: Vec<Symmetry>,
    random: Random,
    plies: usize,
    may_lengthen: bool,
    centre: Square,
    radius: usize,
    /// The least key of each position among its mirror images.
    seen: HashSet<u64>,
}

impl Walks {
    /// With no `plies`, the walks start short and lengthen as positions run out.
    pub fn new(start: Game, plies: Option<usize>, seed: u64) -> Walks {
        let short = FIRST_PLIES.min(start.setup().size().cells() / 6);
        // A position that is given is there to be extended.
        let short = short.max(start.setup().pieces().count().min(1));
        Walks {
            symmetries: start.position().symmetries(),
            centre: centre_of(start.setup()),
            start,
            random: Random::new(seed),
            plies: plies.unwrap_or(short),
            may_lengthen: plies.is_none(),
            radius: FIRST_RADIUS,
            seen: HashSet::new(),
        }
    }

    /// An unfinished game of the current length, unless this walk ends sooner.
    fn walk(&mut self) -> Option<Game> {
        let mut game = self.start.clone();
        for _ in 0..self.plies {
            let mv =
                if game.kind().rule().is_some() { self.stone(&game) } else { self.slide(&game) };
            game.play(mv?).ok()?;
        }
        game.ending().is_none().then_some(game)
    }

    /// A point near the centre that is empty, and no foul. Listing them all is slow on a wide board.
    fn stone(&mut self, game: &Game) -> Option<Move> {
        let (size, centre, radius) = (game.setup().size(), self.centre, self.radius);
        let mut near = |middle: u8, side: u8| {
            let first = usize::from(middle).saturating_sub(radius);
            let end = (usize::from(middle) + radius + 1).min(side.into());
            (first + self.random.below(end - first)) as u8
        };
        let point = || Square::new(near(centre.file, size.columns), near(centre.rank, size.rows));
        let mut moves = std::iter::repeat_with(point).map(Move::Place).take(MOST_THROWS);
        moves.find(|&mv| game.check(mv).is_ok() && game.foul(mv).is_none())
    }

    fn slide(&mut self, game: &Game) -> Option<Move> {
        let mut moves = game.legal_moves();
        moves.sort_unstable();
        self.random.choose(&moves).copied()
    }

    fn is_new(&mut self, game: &Game) -> bool {
        let keys = self.symmetries.iter().map(|symmetry| symmetry.setup(game.setup()).key());
        keys.min().is_some_and(|key| self.seen.insert(key))
    }

    fn make_room(&mut self) {
        let size = self.start.setup().size();
        let empty = self.start.setup().cells().iter().filter(|cell| cell.is_none()).count();
        let most = if self.start.kind().rule().is_some() { empty } else { size.cells() };
        if self.may_lengthen && self.plies + 1 < MOST_PLIES.min(most) {
            self.plies += 1;
        } else {
            self.radius += 1;
        }
    }
}

/// The middle of the pieces, or of an empty board.
fn centre_of(setup: &Setup) -> Square {
    let squares: Vec<Square> = setup.pieces().map(|(square, _)| square).collect();
    let mean = |coordinate: fn(&Square) -> u8| {
        let sum: usize = squares.iter().map(|square| usize::from(coordinate(square))).sum();
        Some((sum + squares.len() / 2).checked_div(squares.len())? as u8)
    };
    let middle = mean(|square| square.file).zip(mean(|square| square.rank));
    middle.map_or(setup.size().centre(), |(file, rank)| Square::new(file, rank))
}

impl Iterator for Walks {
    type Item = Game;

    fn next(&mut self) -> Option<Game> {
        (1..=EXHAUSTED).find_map(|attempt| {
            if attempt % CROWDED == 0 {
                self.make_room();
            }
            self.walk().filter(|game| self.is_new(game))
        })
    }
}
