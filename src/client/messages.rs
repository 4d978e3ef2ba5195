//! What a Gomocup engine says of its search. `MESSAGE` has no fixed form:
//!
//! ```text
//! Depth 15-24 | Eval -M6 | Node 58K     Rapfi
//! dep 12-20 ev -v6 nd 58k               PentaZen
//! depth 1-12 ev L6 n 5800               AlphaGomoku
//! depth 9 multipv 2 score mate -6       the words of a UGI `info` line
//! ```
//!
//! A score can end a game under `--resign`, so none is better than a doubtful one.

use std::collections::VecDeque;

use crate::base::Score;
use crate::records::MoveInfo;

const KEPT_LINES: usize = 200;
const KEPT_CHARACTERS: usize = 1000;

/// The messages that came with one move.
#[derive(Default)]
pub struct Messages {
    pub info: MoveInfo,
    pub lines: VecDeque<String>,
    /// The last line that had a score, and no rank below the first.
    scored: Figures,
    /// The depth at which several lines could each have been the best.
    unclear_depth: Option<u64>,
}

#[derive(Default)]
struct Figures {
    rank: Option<u64>,
    depth: Option<u64>,
    nodes: Option<u64>,
    /// `Some(None)` for a score that cannot be read.
    score: Option<Option<Score>>,
    first_move: Option<String>,
}

impl Messages {
    pub fn note(&mut self, message: &str) {
        let message: String = message.chars().take(KEPT_CHARACTERS).collect();
        let lower_case = message.to_ascii_lowercase();
        if self.lines.len() == KEPT_LINES {
            self.lines.pop_front();
        }
        self.lines.push_back(message);
        // A pondering engine speaks of another position.
        if !lower_case.contains("pondering") {
            self.take(Figures::of(&lower_case));
        }
    }

    fn take(&mut self, line: Figures) {
        self.info.nodes = line.nodes.or(self.info.nodes);
        if line.rank.is_some_and(|rank| rank > 1) {
            return;
        }
        self.info.depth = line.depth.or(self.info.depth);
        let Some(score) = line.score else { return };
        if line.may_be_runner_up_to(&self.scored) {
            self.unclear_depth = line.depth;
        }
        let is_unclear = line.depth.is_some() && line.depth == self.unclear_depth;
        self.info.score = score.filter(|_| !is_unclear);
        self.scored = line;
    }
}

impl Figures {
    fn of(message: &str) -> Figures {
        let separates = |c: char| c.is_whitespace() || matches!(c, '|' | ':' | '=' | ';');
        let words = message.split(separates).map(|word| word.trim_end_matches(','));
        let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        let rank = words.first().and_then(|word| bracketed_rank(word));
        let mut figures = Figures { rank, ..Figures::default() };
        let mut rest = &words[..];
        while let [word, tail @ ..] = rest {
            rest = match tail {
                [value, after @ ..] if figures.read(word, value, after.first()) => after,
                _ => {
                    if figures.first_move.is_none() && is_square(word) {
                        figures.first_move = Some((*word).to_owned());
                    }
                    tail
                }
            };
        }
        figures
    }

    /// Whether `key` names a figure, and `value` is spent on it.
    fn read(&mut self, key: &str, value: &str, unit: Option<&&str>) -> bool {
        match (key, value.parse::<u64>()) {
            ("depth" | "dep", _) => {
                self.depth = value.split(['-', '/', '(']).next().and_then(|d| d.parse().ok());
            }
            ("n" | "nd" | "node" | "nodes", _) => {
                let unit = unit.filter(|unit| matches!(**unit, "k" | "m" | "g"));
                self.nodes = count(&format!("{value}{}", unit.unwrap_or(&"")));
            }
            ("multipv" | "pv" | "line" | "rank", Ok(rank)) => self.rank = Some(rank),
            ("eval" | "ev" | "score", _) if matches!(value, "cp" | "mate") => return false,
            ("eval" | "ev" | "evaluation" | "score" | "cp", _) => {
                self.score = Some(evaluation(value));
            }
            ("mate", _) => self.score = Some(value.parse().ok().map(Score::Mate)),
            _ => return false,
        }
        true
    }

    /// An unnumbered line that is worse than the last at the same depth is either the second of
    /// a multi-PV search or a correction of the first.
    fn may_be_runner_up_to(&self, last: &Figures) -> bool {
        let (Some(Some(score)), Some(Some(last_score))) = (self.score, last.score) else {
            return false;
        };
        let may_be_another_move = match (&self.first_move, &last.first_move) {
            (Some(first_move), Some(last_move)) => first_move != last_move,
            (first_move, last_move) => first_move == last_move,
        };
        (self.rank, self.depth) == (None, last.depth)
            && may_be_another_move
            && merit(score) < merit(last_score)
    }
}

fn merit(score: Score) -> (i32, i64) {
    match score {
        Score::Mate(plies) => (plies.signum(), -i64::from(plies)),
        Score::Cp(cp) => (0, cp.into()),
        Score::ProvenDraw => (0, 0),
    }
}

/// `(2)`, `[2]`, `#2`, `2.`, `2)` or `pv2`.
fn bracketed_rank(word: &str) -> Option<u64> {
    let digits = word.trim_start_matches("pv").trim_matches(['(', ')', '[', ']', '#', '.']);
    digits.parse().ok().filter(|_| digits.len() < word.len())
}

/// `h8` or `7,7`.
fn is_square(word: &str) -> bool {
    let rank = word.strip_prefix(|c: char| c.is_ascii_lowercase());
    rank.or_else(|| Some(word.split_once(',')?.1)).is_some_and(|rank| rank.parse::<u8>().is_ok())
}

/// `5800`, `5,800` or `5.8k`.
fn count(text: &str) -> Option<u64> {
    let units = [('k', 1e3), ('m', 1e6), ('g', 1e9), ('t', 1e12)];
    if let Some(&(unit, size)) = units.iter().find(|(unit, _)| text.ends_with(*unit)) {
        let number: f64 = text.strip_suffix(unit)?.parse().ok()?;
        return (0.0..1e6).contains(&number).then(|| (number * size).round() as u64);
    }
    let is_grouped = text.split(',').skip(1).all(|group| group.len() == 3);
    text.replace(',', "").parse().ok().filter(|_| is_grouped)
}

/// A whole number, or the plies to the end: `+m5`, `+v5` or `w5`, and `-m6`, `-v6` or `l6`.
fn evaluation(text: &str) -> Option<Score> {
    let Some(at) = text.find(|c: char| c.is_ascii_alphabetic()) else {
        return text.parse().ok().map(Score::Cp);
    };
    let plies: i32 = text[at + 1..].parse().ok().filter(|&plies| plies != 0)?;
    match (&text[..=at], plies) {
        ("m" | "v", _) | ("+m" | "+v" | "w" | "+w", 1..) => Some(Score::Mate(plies)),
        ("-m" | "-v" | "l" | "-l", 1..) => Some(Score::Mate(-plies)),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Score::{Cp, Mate};

    fn figures(lines: &str) -> (Option<u64>, Option<Score>, Option<u64>) {
        let mut messages = Messages::default();
        lines.lines().for_each(|line| messages.note(line));
        (messages.info.depth, messages.info.score, messages.info.nodes)
    }

    #[test]
    fn each_engines_form_gives_up_its_figures() {
        for (line, depth, score, nodes) in [
            ("dep 12-20 ev -v6 nd 58k tm 101 sp 574", 12, Mate(-6), 58_000),
            ("dep 9-9 ev +v5 nd 12m", 9, Mate(5), 12_000_000),
            ("depth 1-12 ev L6 n 5800 n/s 900 pv h8", 1, Mate(-6), 5800),
            ("depth 1-12 ev W7 n 5.8K", 1, Mate(7), 5800),
            ("depth 7-9 ev -M6 n 58K n/ms 580 tm 100 pv H8 N5", 7, Mate(-6), 58_000),
            ("Speed 585K | Depth 15-24 | Eval -236 | Node 58K | Time 100ms", 15, Cp(-236), 58_000),
            ("depth 3 score mate -2 nodes 9 pv 7,7", 3, Mate(-2), 9),
            ("Depth: 4/9, Score: +31, Nodes: 1,234,567", 4, Cp(31), 1_234_567),
            ("depth=4 eval=0 nodes=58 K", 4, Cp(0), 58_000),
        ] {
            assert_eq!(figures(line), (Some(depth), Some(score), Some(nodes)), "{line}");
        }
    }

    #[test]
    fn of_several_lines_the_best_counts() {
        for lines in [
            "depth 9 multipv 1 ev 40 n 5\ndepth 8 multipv 2 ev -M4 n 7",
            "(1) depth 9 ev 40 n 5\n(2) depth 9 ev -900 n 7",
            "depth 9 pv 1 ev 40\ndepth 9 pv 2 ev -900 n 7",
            "depth 9 ev 90 pv h8\ndepth 9 ev 40 n 7 pv h8",
            "depth 9 ev 10 pv h8\ndepth 9 ev 40 n 7 pv g7",
            "Depth 9-12 | Eval 90 | H8 G7\nSpeed 1K | Depth 9-12 | Eval 40 | Node 7",
            "depth 9 ev 40 n 7\n[Pondering] Depth 11-12 | Eval -900",
        ] {
            assert_eq!(figures(lines), (Some(9), Some(Cp(40)), Some(7)), "{lines}");
        }
    }

    #[test]
    fn an_unclear_score_is_none() {
        for lines in [
            "depth 9 ev 40 pv h8\ndepth 9 ev -900 pv g7\ndepth 9 ev -900 pv f6",
            "depth 9 ev 40\ndepth 9 ev -900",
            "depth 8 ev -900\ndepth 9 ev +M*",
            "ev 0.53",
            "ev 53%",
            "ev +L6",
            "ev -M-6",
            "ev Lé",
        ] {
            assert_eq!(figures(lines).1, None, "{lines}");
        }
    }
}
