//! Successive halving: each rung searches three times as long as the one below, and takes the
//! best of it. All rungs get about the same effort.

use crate::base::{Move, Score};
use crate::search::Line;

const FIRST_NODES: u64 = 200;
const GROWTH: u64 = 3;
/// The top rung searches 437,400 nodes, and the whole ladder about ten million.
const MOST_RUNGS: usize = 8;
/// What a search's word is discounted by, in points of score, for each rung below the highest.
const DOUBT: u64 = 40;

pub struct Trial {
    pub stones: Vec<Move>,
    pub rung: usize,
    pub nodes: u64,
}

#[derive(Default)]
struct Rung {
    /// The lines that have not gone on to the next rung, the nearest to the target last.
    lines: Vec<Line>,
    trials: u64,
}

pub struct Ladder {
    target: i32,
    rungs: Vec<Rung>,
    has_proposals: bool,
}

impl Ladder {
    /// A `depth` limit allows a rung for every two plies.
    pub fn new(target: i32, depth: Option<u64>) -> Ladder {
        let height =
            depth.map_or(MOST_RUNGS, |depth| (depth / 2 + 1).min(MOST_RUNGS as u64) as usize);
        Ladder {
            target,
            rungs: (0..height).map(|_| Rung::default()).collect(),
            has_proposals: true,
        }
    }

    /// What to search next, until the top rung has had its share or nothing is left.
    pub fn next_trial(&mut self, proposals: &mut impl Iterator<Item = Vec<Move>>) -> Option<Trial> {
        if self.rungs.last()?.trials >= GROWTH {
            return None;
        }
        let nodes = |rung: usize| FIRST_NODES * GROWTH.pow(rung as u32);
        let has_entrant = |&rung: &usize| match rung.checked_sub(1) {
            Some(below) => !self.rungs[below].lines.is_empty(),
            None => self.has_proposals,
        };
        let effort = |&rung: &usize| (self.rungs[rung].trials + 1) * nodes(rung);
        let rung = (0..self.rungs.len()).filter(has_entrant).min_by_key(effort)?;
        let stones = match rung.checked_sub(1) {
            Some(below) => self.rungs[below].lines.last().map(|line| line.moves.clone()),
            None => proposals.next(),
        };
        let Some(stones) = stones else {
            self.has_proposals = false;
            return self.next_trial(proposals);
        };
        Some(Trial { stones, rung, nodes: nodes(rung) })
    }

    /// Takes the result of the last trial.
    pub fn record(&mut self, rung: usize, mut line: Line) {
        let earlier = rung.checked_sub(1).and_then(|below| self.rungs[below].lines.pop());
        // Scores swing from one depth to the next, so the shorter search keeps a say.
        if let (Some(Score::Cp(old)), Score::Cp(new)) = (earlier.map(|line| line.score), line.score)
        {
            line.score = Score::Cp((old + 2 * new) / 3);
        }
        let lines = &self.rungs[rung].lines;
        let place = lines.partition_point(|other| self.miss(other) > self.miss(&line));
        self.rungs[rung].lines.insert(place, line);
        self.rungs[rung].trials += 1;
    }

    pub fn best(&self) -> Option<&Line> {
        let leaders = self.rungs.iter().rev().zip(0..).filter_map(|(rung, steps_down)| {
            let line = rung.lines.last()?;
            Some((self.miss(line).saturating_add(DOUBT * steps_down), line))
        });
        leaders.min_by_key(|&(doubted_miss, _)| doubted_miss).map(|(_, line)| line)
    }

    /// Any estimate is nearer than a proof, and a slow mate is nearer than a quick one.
    fn miss(&self, line: &Line) -> u64 {
        line.score.merit().abs_diff(self.target.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::{Bound, Square};

    /// Each file is worth 100 more than the last. Short searches take file 2 for level.
    fn climb(target: i32) -> (Move, u64) {
        let mut ladder = Ladder::new(target, Some(8));
        let mut proposals = (0..30).map(|file| vec![Move::Place(Square::new(file, 0))]);
        let mut spent = 0;
        while let Some(Trial { stones, rung, nodes }) = ladder.next_trial(&mut proposals) {
            let Move::Place(Square { file, .. }) = stones[0] else { unreachable!() };
            let is_misled = file == 2 && rung < 2;
            let score = Score::Cp(if is_misled { 0 } else { 100 * i32::from(file) - 1990 });
            let bound = Bound::Exact;
            ladder.record(
                rung,
                Line {
                    depth: 1,
                    selective_depth: 1,
                    rank: 1,
                    score,
                    bound,
                    draw_chance: None,
                    moves: stones,
                },
            );
            spent += nodes;
        }
        (ladder.best().unwrap().moves[0], spent)
    }

    #[test]
    fn longer_searches_correct_short_ones_and_go_to_the_promising() {
        let (level, spent) = climb(0);
        assert_eq!(level, Move::Place(Square::new(20, 0)));
        assert!(spent < 30 * FIRST_NODES * GROWTH.pow(4) / 2, "{spent}");
        assert_eq!(climb(500).0, Move::Place(Square::new(25, 0)));
    }
}
