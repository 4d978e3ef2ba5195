//! Neutreeko's plain rules.

use super::Neutreeko;
use crate::base::{Direction, Ending, Move, Piece, Side, Size, Square};
use crate::rules::{GameKind, IllegalMove, Rules, Setup, SetupError, sliding};

#[derive(Clone, Debug)]
pub struct Position(Setup);

impl Position {
    pub fn start(size: Size) -> Position {
        let mut setup = Setup::empty(size);
        let (centre, top) = (size.columns.div_ceil(2) - 1, size.rows - 1);
        for (file, rank) in [(centre - 1, 0), (centre + 1, 0), (centre, top - 1)] {
            setup.set(Square::new(file, rank), Some(Piece::X));
            setup.set(Square::new(file, top - rank), Some(Piece::O));
        }
        Position(setup)
    }

    fn has_line(&self, side: Side) -> bool {
        let is_own = |square| self.0.at(square) == Some(side.into());
        self.0.squares_of(side.into()).take(1).any(|first| {
            Direction::LINES.into_iter().any(|direction| {
                self.0.size().ray(first, direction).take_while(|&at| is_own(at)).count() == 2
            })
        })
    }
}

impl Rules for Position {
    fn kind(&self) -> GameKind {
        GameKind::new(Neutreeko(self.0.size()))
    }

    fn setup(&self) -> &Setup {
        &self.0
    }

    fn arrange(&self, setup: Setup) -> Result<Box<dyn Rules>, SetupError> {
        setup.require_size(self.0.size())?;
        setup.require_no_neutron()?;
        Side::BOTH.into_iter().try_for_each(|side| setup.require_count(side.into(), 3))?;
        let (mover, position) = (setup.side_to_move, Position(setup));
        if position.has_line(mover) {
            return Err(SetupError::MoverHasWon(mover));
        }
        Ok(Box::new(position))
    }

    // Three pieces cannot all be hemmed in by three others, so the mover always has a slide.
    fn ending(&self) -> Option<Ending> {
        let last_mover = !self.0.side_to_move;
        self.has_line(last_mover).then(|| Ending::win(last_mover, "three in a row"))
    }

    fn winning_squares(&self) -> Vec<Square> {
        let winners = Side::BOTH.into_iter().filter(|&side| self.has_line(side));
        winners.flat_map(|side| self.0.squares_of(side.into())).collect()
    }

    fn legal_moves(&self) -> Vec<Move> {
        if self.ending().is_some() {
            return Vec::new();
        }
        sliding::slides(&self.0, self.0.side_to_move.into()).map(Move::Slide).collect()
    }

    fn check(&self, mv: Move) -> Result<(), IllegalMove> {
        match mv {
            Move::Slide(slide) => sliding::check(&self.0, self.0.side_to_move.into(), slide),
            _ => Err(IllegalMove::Shape("a move is one slide, such as b1c1")),
        }
    }

    fn play(&mut self, mv: Move) {
        if let Move::Slide(slide) = mv {
            sliding::apply(&mut self.0, slide);
        }
        self.0.side_to_move = !self.0.side_to_move;
    }

    fn can_repeat(&self) -> bool {
        true
    }

    fn boxed_clone(&self) -> Box<dyn Rules> {
        Box::new(self.clone())
    }
}
