//! An engine's `info` lines, gathered into its current best lines.

use std::collections::{BTreeMap, HashSet};

use serde::Serialize;

use super::position::names;
use crate::base::{Bound, Score};
use crate::protocol::ugi::Info;
use crate::rules::Game;

/// The most moves of a line that are shown.
const LONGEST_LINE: usize = 16;

#[derive(Debug, PartialEq, Serialize)]
pub struct Progress {
    lines: Vec<Variation>,
    depth: Option<u64>,
    nodes: Option<u64>,
    /// Of the best line, for the side to move.
    win_rate: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct Variation {
    score: Option<Score>,
    pv: Vec<String>,
}

pub struct Gatherer<'a> {
    game: &'a Game,
    wanted: u64,
    by_rank: BTreeMap<u64, Variation>,
    /// The best line's latest score, which some engines send apart from any moves.
    score: Option<Score>,
    depth: Option<u64>,
    nodes: Option<u64>,
}

impl<'a> Gatherer<'a> {
    pub fn new(game: &'a Game, wanted: u64) -> Gatherer<'a> {
        Gatherer { game, wanted, by_rank: BTreeMap::new(), score: None, depth: None, nodes: None }
    }

    /// `info` counts a mate in plies.
    pub fn note(&mut self, mut info: Info) {
        let rank = info.multi_pv.unwrap_or(1).max(1);
        self.nodes = info.nodes.or(self.nodes);
        let score = match info.score {
            None => None,
            Some(
                (score, Bound::Exact)
                | (score @ Score::Mate(0..), Bound::Lower)
                | (score @ Score::Mate(..0), Bound::Upper),
            ) => Some(score),
            Some(_) => return,
        };
        if rank == 1 {
            self.depth = info.depth.or(self.depth);
            self.score = score.or(self.score);
        }
        if rank <= self.wanted && !info.pv.is_empty() {
            info.pv.truncate(LONGEST_LINE);
            self.by_rank.insert(rank, Variation { score, pv: info.pv });
        }
    }

    /// The last report. The engine's move stands in for the lines that it did not send.
    pub fn finish(mut self, bestmove: &str) -> Progress {
        if self.progress().lines.is_empty() {
            self.by_rank.insert(1, Variation { score: self.score, pv: vec![bestmove.to_owned()] });
        }
        self.progress()
    }

    /// Each line as far as it is legal. While an engine reorders its lines, two ranks can start
    /// with one move; the better rank is then the newer.
    pub fn progress(&self) -> Progress {
        let mut first_moves = HashSet::new();
        let legal_part = |line: &Variation| {
            let mut game = self.game.clone();
            let _ = game.play_all(&line.pv);
            let moves = &game.moves()[self.game.moves().len()..];
            let is_new = first_moves.insert(*moves.first()?);
            is_new.then(|| Variation { score: line.score, pv: names(moves) })
        };
        let mut lines: Vec<_> = self.by_rank.values().filter_map(legal_part).collect();
        let win_rate = lines.first_mut().and_then(|best| {
            best.score = best.score.or(self.score);
            best.score.map(Score::win_rate)
        });
        Progress { lines, depth: self.depth, nodes: self.nodes, win_rate }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::GameKind;

    fn lines_after(infos: &[&str]) -> Vec<(Option<Score>, String)> {
        let game = "tictactoe".parse::<GameKind>().unwrap().new_game();
        let mut gatherer = Gatherer::new(&game, 3);
        infos.iter().for_each(|info| gatherer.note(Info::parse(info)));
        let lines = gatherer.finish("c3").lines.into_iter();
        lines.map(|line| (line.score, line.pv.join(" "))).collect()
    }

    #[test]
    fn only_legal_moves_are_shown() {
        let lines = lines_after(&["score cp 5 pv B2 a1 b2 c3", "multipv 2 score cp 1 pv z9 a1"]);
        assert_eq!(lines, [(Some(Score::Cp(5)), "b2 a1".to_owned())]);
    }

    #[test]
    fn a_move_that_rises_is_listed_once() {
        let lines =
            lines_after(&["score cp 5 pv b2", "multipv 2 score cp 1 pv a1", "score cp 9 pv a1"]);
        assert_eq!(lines, [(Some(Score::Cp(9)), "a1".to_owned())]);
    }

    #[test]
    fn a_score_that_comes_alone_is_the_best_lines() {
        let five = Some(Score::Cp(5));
        assert_eq!(lines_after(&["pv b2", "score cp 5"]), [(five, "b2".to_owned())]);
        assert_eq!(lines_after(&["score cp 5"]), [(five, "c3".to_owned())]);
    }

    #[test]
    fn a_bound_is_shown_only_if_it_proves_a_mate() {
        let after = |info| lines_after(&["score cp 5 pv b2", info])[0].0;
        assert_eq!(after("score cp 90 lowerbound pv a1"), Some(Score::Cp(5)));
        assert_eq!(after("score mate 5 upperbound pv a1"), Some(Score::Cp(5)));
        assert_eq!(after("score mate 5 lowerbound pv a1"), Some(Score::Mate(5)));
    }
}
