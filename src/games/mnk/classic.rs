//! The published evaluations of m,n,k-games, and their levels.

use super::Mnk;
use crate::base::{Direction, Move, Piece, Random, Side, Square};
use crate::classic::{Algorithm, Evaluation, Level, Preset, Repertoire, Step};
use crate::rules::{Rule, Rules, Setup};

type Cell = Option<Piece>;

impl Repertoire for Mnk {
    fn evaluations(&self) -> Vec<(&'static str, Box<dyn Evaluation>)> {
        let k = self.k.into();
        vec![("series", Box::new(Series { k })), ("windows", Box::new(Windows { k }))]
    }

    fn preset(&self, level: Level, _: Option<Algorithm>) -> Preset {
        let (algorithm, evaluation, depth) = match level {
            Level::Easy => (Algorithm::AlphaBeta, "series", 1),
            // It blocks a win, but no more: at depth 2 it would hold `Hard` to a draw too often.
            Level::Medium => (Algorithm::Negamax, "windows", 1),
            Level::Hard | Level::Full => (Algorithm::Negamax, "windows", 4),
        };
        Preset { algorithm, evaluation, depth }
    }

    /// The cells next to a stone, or around the centre of an empty board.
    fn near_moves(&self, setup: &Setup) -> Option<Vec<Move>> {
        let mut is_near = vec![false; self.size.cells()];
        let mut stones: Vec<_> = setup.pieces().map(|(stone, _)| stone).collect();
        let empty_cells = is_near.len() - stones.len();
        if stones.is_empty() {
            stones.push(self.size.centre());
        }
        for stone in stones {
            let neighbours = Direction::ALL.into_iter().filter_map(|to| self.size.step(stone, to));
            for at in neighbours.chain([stone]) {
                is_near[self.size.index(at)] = setup.at(at).is_none();
            }
        }
        let near = is_near.iter().enumerate().filter(|&(_, &is_near)| is_near);
        let moves: Vec<_> = near.map(|(index, _)| Move::Place(self.size.square(index))).collect();
        (moves.len() < empty_cells).then_some(moves)
    }

    fn winning_moves(&self, setup: &Setup) -> Option<[Vec<Move>; 2]> {
        let completes_line = |at, side| self.winning_line(setup, at, side).is_some();
        if matches!(self.rule, Rule::Caro | Rule::Caro6) {
            return None;
        }
        Some([setup.side_to_move, !setup.side_to_move].map(|side| {
            let wins = |&at: &Square| setup.at(at).is_none() && completes_line(at, side);
            self.size.squares().filter(wins).map(Move::Place).collect()
        }))
    }

    fn longest_game(&self, setup: &Setup) -> Option<usize> {
        Some(setup.cells().iter().filter(|cell| cell.is_none()).count())
    }

    /// Draws cells until one is free, which beats listing thousands of them for every move.
    fn random_move(&self, position: &dyn Rules, random: &mut Random) -> Move {
        let cells = position.setup().cells();
        loop {
            let index = random.below(cells.len());
            let mv = Move::Place(self.size.square(index));
            if cells[index].is_none() && position.foul(mv).is_none() {
                return mv;
            }
        }
    }
}

/// Sums `score` over the four lines through the stone just placed, up to `reach` cells each way.
/// It is given a line's cells, and the stone's place among them.
fn sum_around(step: &Step, reach: usize, score: impl Fn(&mut [Cell], usize) -> i64) -> i64 {
    let Move::Place(stone) = step.mv else { return 0 };
    let arm = |to| step.after.size().ray(stone, to).take(reach).map(|at| step.after.at(at));
    let mut cells = Vec::with_capacity(2 * reach + 1);
    let along = |line: Direction| {
        cells.clear();
        cells.extend(arm(line.reversed()));
        cells.reverse();
        let place = cells.len();
        cells.push(step.after.at(stone));
        cells.extend(arm(line));
        score(&mut cells, place)
    };
    Direction::LINES.into_iter().map(along).sum()
}

/// Koci and Ceroni's evaluation: the runs of stones near the last one.
struct Series {
    k: usize,
}

impl Series {
    fn line(&self, cells: &[Cell], side: Side) -> i64 {
        let rooms = cells.split(|&cell| cell == Some((!side).into()));
        rooms.filter(|room| room.len() >= self.k).map(|room| self.room(room)).sum()
    }

    /// What one side has in `cells`, which hold no stone of the other.
    fn room(&self, cells: &[Cell]) -> i64 {
        let runs = cells.split(Option::is_none).filter(|run| !run.is_empty());
        let run_score = |run: &[Cell]| match self.k.saturating_sub(run.len()) {
            1 => 5_000_000,
            2 => 500_000,
            3 => 10_000,
            _ => 0,
        };
        match runs.map(run_score).sum() {
            0 => self.stretch(cells).unwrap_or(0),
            score => score,
        }
    }

    /// The score of the stretch from the first stone to the last, if it has enough and a gap.
    fn stretch(&self, cells: &[Cell]) -> Option<i64> {
        let first = cells.iter().position(Option::is_some)?;
        let length = cells.iter().rposition(Option::is_some)? + 1 - first;
        let stones = cells.iter().flatten().count();
        let score = (100_000 * stones).checked_div(length - stones)?;
        (stones + 1 >= self.k).then_some(score as i64)
    }
}

impl Evaluation for Series {
    fn score(&self, step: &Step) -> i64 {
        let mover = step.before.side_to_move;
        sum_around(step, self.k, |cells, _| self.line(cells, mover) - self.line(cells, !mover))
    }
}

/// Every window of K cells that one side alone occupies, over the whole board.
struct Windows {
    k: usize,
}

impl Windows {
    /// The windows along `cells`: those of `side` minus the opponent's.
    fn line(&self, cells: &[Cell], side: Side) -> i64 {
        const WORTH: [i64; 8] = [0, 1, 10, 100, 1000, 10_000, 100_000, 1_000_000];
        let worth = |stones: usize| WORTH[stones.min(WORTH.len() - 1)];
        let (mut stones, mut sum) = ([0; 2], 0);
        for (last, cell) in cells.iter().enumerate() {
            cell.and_then(Piece::owner).into_iter().for_each(|owner| stones[owner] += 1);
            if let Some(first) = (last + 1).checked_sub(self.k) {
                if stones.contains(&0) {
                    sum += worth(stones[side]) - worth(stones[!side]);
                }
                cells[first]
                    .and_then(Piece::owner)
                    .into_iter()
                    .for_each(|owner| stones[owner] -= 1);
            }
        }
        sum
    }
}

impl Evaluation for Windows {
    fn score(&self, step: &Step) -> i64 {
        let mover = step.before.side_to_move;
        sum_around(step, self.k - 1, |cells, place| {
            let with_stone = self.line(cells, mover);
            cells[place] = None;
            with_stone - self.line(cells, mover)
        })
    }

    fn running_total(&self, setup: &Setup) -> Option<i64> {
        let size = setup.size();
        let mut sum = 0;
        for line in Direction::LINES {
            for start in size.squares().filter(|&at| size.step(at, line.reversed()).is_none()) {
                let squares = [start].into_iter().chain(size.ray(start, line));
                let cells: Vec<_> = squares.map(|at| setup.at(at)).collect();
                sum += self.line(&cells, setup.side_to_move);
            }
        }
        Some(sum)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Size;

    fn rank(text: &str) -> Vec<Cell> {
        format!("{text} x").parse::<Setup>().unwrap().cells().to_vec()
    }

    #[test]
    fn series_scores_runs_with_room_and_else_stretches() {
        for (k, cells, score) in [
            (5, "oxxxx1", 5_000_000),
            (5, "oxxxxo", 0),
            (5, "1xxx1xx", 510_000),
            (5, "2x2", 0),
            (5, "x1x1x1x2", 133_333),
            (3, "1x1", 500_000),
            (2, "3", 0),
        ] {
            assert_eq!(Series { k }.line(&rank(cells), Side::X), score, "{cells}");
        }
    }

    #[test]
    fn windows_counts_only_those_that_one_side_holds() {
        assert_eq!(Windows { k: 3 }.line(&rank("1xx1o1"), Side::X), 10 + 10 - 1);
        assert_eq!(Windows { k: 10 }.line(&rank("xxxxxxxxx1"), Side::O), -1_000_000);
    }

    #[test]
    fn the_running_total_of_windows_is_the_whole_boards() {
        let (windows, mut random) = (Windows { k: 4 }, Random::new(1));
        let mut before = Setup::empty(Size::new(6, 9));
        let mut squares: Vec<_> = before.size().squares().collect();
        random.shuffle(&mut squares);
        for at in squares {
            let mut after = before.clone();
            after.set(at, Some(before.side_to_move.into()));
            after.side_to_move = !before.side_to_move;
            let change =
                windows.score(&Step { before: &before, mv: Move::Place(at), after: &after });
            let total = |setup| windows.running_total(setup).unwrap();
            assert_eq!(total(&before) + change, -total(&after));
            before = after;
        }
    }
}
