//! The plain rules of the games of K in a row: the one place that says what is legal.

use super::{Mnk, fouls};
use crate::base::{Direction, Ending, Foul, Move, Side, Square};
use crate::rules::{GameKind, IllegalMove, Rule, Rules, Run, Setup, SetupError, Variant};

impl Variant for Mnk {
    fn family(&self) -> &'static str {
        "mnk"
    }

    fn summary(&self) -> &'static str {
        match self.rule {
            Rule::Freestyle => {
                "Place a stone on any empty cell. The first to have K or more stones side by side \
                 in a straight or diagonal line wins. A full board is a draw."
            }
            Rule::Standard => {
                "Place a stone on any empty cell. Exactly five side by side in a straight or \
                 diagonal line win; six or more do not. A full board is a draw."
            }
            Rule::Renju => {
                "Place a stone on any empty cell. Black (x) wins with exactly five in a row, and \
                 White (o) with five or more. Unless it makes five, Black loses by a stone that \
                 makes six or more, two fours or two open threes. A full board is a draw."
            }
            Rule::Caro => {
                "Place a stone on any empty cell. Exactly five in a row win, unless opposing \
                 stones touch both ends. The edge blocks nothing. A full board is a draw."
            }
            Rule::Caro6 => {
                "Place a stone on any empty cell. Five in a row win, unless opposing stones touch \
                 both ends, and six or more always win. A full board is a draw."
            }
        }
    }

    fn start(&self) -> Box<dyn Rules> {
        Box::new(Position::start(*self))
    }

    fn row(&self) -> Option<(u8, Rule)> {
        Some((self.k, self.rule))
    }
}

impl Mnk {
    /// The line along which a stone of `side` on `at` wins, whether or not it stands there yet.
    pub(super) fn winning_line(&self, setup: &Setup, at: Square, side: Side) -> Option<Direction> {
        Direction::LINES.into_iter().find(|&line| {
            let behind = arm(setup, at, line.reversed(), side).count();
            let ahead = arm(setup, at, line, side).count();
            let length = behind + 1 + ahead;
            let is_blocked = |way, stones| {
                self.size.ray(at, way).nth(stones).is_some_and(|end| setup.at(end).is_some())
            };
            length >= usize::from(self.k) && {
                let is_enclosed = is_blocked(line.reversed(), behind) && is_blocked(line, ahead);
                self.rule.is_won_by(Run { side, length, is_enclosed }, self.k)
            }
        })
    }
}

/// The stones of `side` that follow `from` unbroken in one direction.
fn arm(setup: &Setup, from: Square, way: Direction, side: Side) -> impl Iterator<Item = Square> {
    setup.size().ray(from, way).take_while(move |&at| setup.at(at) == Some(side.into()))
}

#[derive(Clone, Debug)]
pub struct Position {
    game: Mnk,
    setup: Setup,
    empty_cells: usize,
    /// What the last mover did to end the game.
    finish: Option<Finish>,
}

#[derive(Clone, Copy, Debug)]
enum Finish {
    Row(Square, Direction),
    Foul(Square, Foul),
}

impl Position {
    pub fn start(game: Mnk) -> Position {
        let (setup, empty_cells) = (Setup::empty(game.size), game.size.cells());
        Position { game, setup, empty_cells, finish: None }
    }

    fn row_through(&self, stone: Square, side: Side) -> Option<Finish> {
        Some(Finish::Row(stone, self.game.winning_line(&self.setup, stone, side)?))
    }

    fn find_row(&self, side: Side) -> Option<Finish> {
        self.setup.squares_of(side.into()).find_map(|stone| self.row_through(stone, side))
    }

    fn free_moves(&self) -> impl Iterator<Item = Move> {
        let empty = self.game.size.squares().filter(|&at| self.setup.at(at).is_none());
        empty.map(Move::Place).filter(|&mv| self.foul(mv).is_none())
    }

    fn winning_reason(&self) -> String {
        const WORDS: [&str; 10] =
            ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
        match WORDS.get(usize::from(self.game.k) - 1) {
            Some(word) => format!("{word} in a row"),
            None => format!("{} in a row", self.game.k),
        }
    }
}

impl Rules for Position {
    fn kind(&self) -> GameKind {
        GameKind::new(self.game)
    }

    fn setup(&self) -> &Setup {
        &self.setup
    }

    fn arrange(&self, setup: Setup) -> Result<Box<dyn Rules>, SetupError> {
        setup.require_size(self.setup.size())?;
        setup.require_no_neutron()?;
        let mover = setup.side_to_move;
        let empty_cells = setup.size().cells() - setup.pieces().count();
        let mut position = Position { game: self.game, setup, empty_cells, finish: None };
        if position.find_row(mover).is_some() {
            return Err(SetupError::MoverHasWon(mover));
        }
        position.finish = position.find_row(!mover);
        Ok(Box::new(position))
    }

    fn ending(&self) -> Option<Ending> {
        let mover = self.setup.side_to_move;
        match self.finish {
            Some(Finish::Row(..)) => Some(Ending::win(!mover, self.winning_reason())),
            Some(Finish::Foul(_, foul)) => Some(Ending::win(mover, format!("foul: {foul}"))),
            None if self.empty_cells == 0 => Some(Ending::draw("full board")),
            None => (self.game.rule.has_fouls(mover) && self.free_moves().next().is_none())
                .then(|| Ending::draw("Black has only forbidden points left")),
        }
    }

    fn winning_squares(&self) -> Vec<Square> {
        let mut squares = match self.finish {
            Some(Finish::Row(stone, line)) => {
                let arm = |way| arm(&self.setup, stone, way, !self.setup.side_to_move);
                arm(line).chain([stone]).chain(arm(line.reversed())).collect()
            }
            Some(Finish::Foul(stone, _)) => vec![stone],
            None => Vec::new(),
        };
        squares.sort();
        squares
    }

    fn legal_moves(&self) -> Vec<Move> {
        if self.finish.is_some() { Vec::new() } else { self.free_moves().collect() }
    }

    fn check(&self, mv: Move) -> Result<(), IllegalMove> {
        let size = self.setup.size();
        match mv {
            Move::Place(at) if !size.contains(at) => Err(IllegalMove::OffBoard(at, size)),
            Move::Place(at) if self.setup.at(at).is_some() => Err(IllegalMove::Occupied(at)),
            Move::Place(_) => Ok(()),
            _ => Err(IllegalMove::Shape("a move is one square, such as h8")),
        }
    }

    fn foul(&self, mv: Move) -> Option<Foul> {
        match mv {
            Move::Place(at) if self.game.rule.has_fouls(self.setup.side_to_move) => {
                fouls::of(&self.setup, at)
            }
            _ => None,
        }
    }

    fn play(&mut self, mv: Move) {
        let mover = self.setup.side_to_move;
        if let Move::Place(stone) = mv {
            let foul = self.foul(mv).map(|foul| Finish::Foul(stone, foul));
            self.setup.set(stone, Some(mover.into()));
            self.empty_cells -= 1;
            self.finish = foul.or_else(|| self.row_through(stone, mover));
        }
        self.setup.side_to_move = !mover;
    }

    fn can_repeat(&self) -> bool {
        false
    }

    fn boxed_clone(&self) -> Box<dyn Rules> {
        Box::new(self.clone())
    }
}
