//! Neutron's plain rules.

use super::Neutron;
use crate::base::{Ending, Move, Piece, Side, Size, Slide, Square};
use crate::rules::{GameKind, IllegalMove, Rules, Setup, SetupError, Symmetry, sliding};

#[derive(Clone, Debug)]
pub struct Position(Setup);

impl Position {
    pub fn start(size: Size) -> Position {
        let mut setup = Setup::empty(size);
        for file in 0..size.columns {
            setup.set(Square::new(file, 0), Some(Piece::X));
            setup.set(Square::new(file, size.rows - 1), Some(Piece::O));
        }
        setup.set(size.centre(), Some(Piece::Neutron));
        setup.opening = true;
        Position(setup)
    }

    fn home_owner(&self, square: Square) -> Option<Side> {
        let home_ranks = [0, self.0.size().rows - 1];
        Side::BOTH.into_iter().find(|&side| square.rank == home_ranks[side])
    }

    fn neutron_home_owner(&self) -> Option<Side> {
        self.0.squares_of(Piece::Neutron).find_map(|square| self.home_owner(square))
    }

    fn soldier(&self) -> Piece {
        self.0.side_to_move.into()
    }

    fn after(&self, slide: Slide) -> Setup {
        let mut setup = self.0.clone();
        sliding::apply(&mut setup, slide);
        setup
    }

    fn has_turn(&self) -> bool {
        let soldier_can_move = |setup| sliding::slides(&setup, self.soldier()).next().is_some();
        if self.0.opening {
            return soldier_can_move(self.0.clone());
        }
        sliding::slides(&self.0, Piece::Neutron)
            .any(|slide| self.home_owner(slide.to).is_some() || soldier_can_move(self.after(slide)))
    }
}

impl Rules for Position {
    fn kind(&self) -> GameKind {
        GameKind::new(Neutron(self.0.size()))
    }

    fn setup(&self) -> &Setup {
        &self.0
    }

    fn arrange(&self, setup: Setup) -> Result<Box<dyn Rules>, SetupError> {
        setup.require_size(self.0.size())?;
        for side in Side::BOTH {
            setup.require_count(side.into(), setup.size().columns.into())?;
        }
        setup.require_count(Piece::Neutron, 1)?;
        Ok(Box::new(Position(setup)))
    }

    fn ending(&self) -> Option<Ending> {
        match self.neutron_home_owner() {
            Some(owner) => Some(Ending::win(owner, "neutron on the home rank")),
            None if self.has_turn() => None,
            None => Some(Ending::win(!self.0.side_to_move, "no legal turn")),
        }
    }

    fn winning_squares(&self) -> Vec<Square> {
        self.0.squares_of(Piece::Neutron).filter(|_| self.ending().is_some()).collect()
    }

    fn legal_moves(&self) -> Vec<Move> {
        if self.neutron_home_owner().is_some() {
            return Vec::new();
        }
        if self.0.opening {
            return sliding::slides(&self.0, self.soldier()).map(Move::Slide).collect();
        }
        let mut moves = Vec::new();
        for neutron in sliding::slides(&self.0, Piece::Neutron) {
            if self.home_owner(neutron.to).is_some() {
                moves.push(Move::Slide(neutron));
            } else {
                let midway = self.after(neutron);
                let soldiers = sliding::slides(&midway, self.soldier());
                moves.extend(soldiers.map(|soldier| Move::Turn(neutron, soldier)));
            }
        }
        moves
    }

    fn check(&self, mv: Move) -> Result<(), IllegalMove> {
        const OPENING: &str = "the first turn slides only a soldier, such as b1b4";
        const TURN: &str = "a turn slides the neutron and then a soldier, such as c3c2,a5a2";
        const ENDED: &str = "the neutron's slide ends the game, so no soldier follows it";
        let (neutron, soldier) = match mv {
            Move::Slide(slide) if self.0.opening => {
                return sliding::check(&self.0, self.soldier(), slide);
            }
            _ if self.0.opening => return Err(IllegalMove::Shape(OPENING)),
            Move::Place(_) => return Err(IllegalMove::Shape(TURN)),
            Move::Slide(neutron) => (neutron, None),
            Move::Turn(neutron, soldier) => (neutron, Some(soldier)),
        };
        sliding::check(&self.0, Piece::Neutron, neutron)?;
        match (self.home_owner(neutron.to), soldier) {
            (Some(_), None) => Ok(()),
            (Some(_), Some(_)) => Err(IllegalMove::Shape(ENDED)),
            (None, None) => Err(IllegalMove::Shape(TURN)),
            (None, Some(soldier)) => sliding::check(&self.after(neutron), self.soldier(), soldier),
        }
    }

    fn play(&mut self, mv: Move) {
        if let Move::Slide(first) | Move::Turn(first, _) = mv {
            sliding::apply(&mut self.0, first);
        }
        if let Move::Turn(_, soldier) = mv {
            sliding::apply(&mut self.0, soldier);
        }
        self.0.opening = false;
        self.0.side_to_move = !self.0.side_to_move;
    }

    fn can_repeat(&self) -> bool {
        true
    }

    /// The home ranks leave only the left-right mirror.
    fn symmetries(&self) -> Vec<Symmetry> {
        Symmetry::all(self.0.size())[..2].to_vec()
    }

    fn boxed_clone(&self) -> Box<dyn Rules> {
        Box::new(self.clone())
    }
}
