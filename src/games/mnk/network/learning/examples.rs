//! Positions as the learner sees them: the rows of each empty cell that sees a stone.

use std::ops::Range;

use crate::base::{Move, Side, Size, Square};
use crate::games::mnk::board::Board;
use crate::games::mnk::features::judged_moves;
use crate::games::mnk::lines::{LineTable, Lines};
use crate::games::mnk::network::field::Area;
use crate::games::mnk::network::inputs::Inputs;
use crate::games::mnk::network::rows;
use crate::games::mnk::network::situation::situation;
use crate::games::mnk::rule_table::RuleTable;
use crate::rules::{Game, IllegalMove, Rule};
use crate::search::MAX_PLY;

/// What one turn of a game teaches, and how the game went on.
pub struct Lesson {
    pub best: Move,
    /// The mover's expected points.
    pub points: f32,
    pub ends_drawn: bool,
    pub played: Move,
}

#[derive(Clone, Copy)]
pub struct Sight {
    pub square: Square,
    pub rows: [u16; 4],
}

pub struct Example {
    pub size: Size,
    pub mover: Side,
    pub situation: usize,
    pub stones: Area,
    /// The cells that the search would try come first.
    pub sights: Range<usize>,
    pub candidates: usize,
    /// The best move's place among the candidates.
    pub best: Option<usize>,
    pub points: f32,
    pub ends_drawn: bool,
}

pub struct Examples {
    rule: Rule,
    row_of_line: Vec<u16>,
    sees_stone: Vec<bool>,
    pub(super) sights: Vec<Sight>,
    pub(super) all: Vec<Example>,
}

impl Examples {
    pub fn new(rule: Rule) -> Examples {
        let Inputs { all, of_line: row_of_line, .. } = Inputs::of(rule);
        let stones: Vec<_> = LineTable::five().all_masks().map(|masks| masks.stones).collect();
        let sees_stone =
            all.iter().map(|input| stones[usize::from(input.middle)] != [0; 2]).collect();
        Examples { rule, row_of_line, sees_stone, sights: Vec::new(), all: Vec::new() }
    }

    pub fn count(&self) -> usize {
        self.all.len()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.sights[..]) + size_of_val(&self.all[..])
    }

    pub fn clear(&mut self) {
        self.sights.clear();
        self.all.clear();
    }

    /// Plays a game on, and keeps the positions that the search would evaluate.
    pub fn add_game(&mut self, mut game: Game, lessons: &[Lesson]) -> Result<(), IllegalMove> {
        // A board has room for as many moves as a search makes.
        lessons.chunks(MAX_PLY).try_for_each(|lessons| match self.rule {
            Rule::Freestyle => self.add_turns(LineTable::five(), &mut game, lessons),
            rule => self.add_turns(RuleTable::of(rule), &mut game, lessons),
        })
    }

    fn add_turns<L: Lines<Line = u32>>(
        &mut self,
        lines: L,
        game: &mut Game,
        lessons: &[Lesson],
    ) -> Result<(), IllegalMove> {
        let mut board = Board::new(lines, game.position());
        for lesson in lessons {
            self.add_position(&board, lesson);
            game.play(lesson.played)?;
            if let Move::Place(square) = lesson.played {
                board.place(board.size().index(square), &mut ());
            }
        }
        Ok(())
    }

    fn add_position<L: Lines<Line = u32>>(&mut self, board: &Board<L>, lesson: &Lesson) {
        let Some(moves) = judged_moves(board) else { return };
        let (first, mut stones) = (self.sights.len(), Area::NOWHERE);
        let sight = |index: usize| {
            let cell = board.cell(index);
            let rows = rows::<L>(&self.row_of_line, cell.lines).map(|row| row as u16);
            Sight { square: cell.square, rows }
        };
        let mut is_listed = vec![false; board.size().cells()];
        for &index in &moves {
            is_listed[index] = true;
            self.sights.push(sight(index));
        }
        for index in (0..is_listed.len()).filter(|&index| !is_listed[index]) {
            let sight = sight(index);
            if !board.is_empty(index) {
                stones = stones.including(sight.square);
            } else if sight.rows.iter().any(|&row| self.sees_stone[usize::from(row)]) {
                self.sights.push(sight);
            }
        }
        self.all.push(Example {
            size: board.size(),
            mover: board.mover(),
            situation: situation(board),
            stones,
            sights: first..self.sights.len(),
            candidates: moves.len(),
            best: moves.iter().position(|&at| Move::Place(board.square(at)) == lesson.best),
            points: lesson.points,
            ends_drawn: lesson.ends_drawn,
        });
    }
}
