//! The `info` line of a search.

use std::fmt;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{success, value};
use nom::sequence::preceded;

use crate::base::{Bound, Score};
use crate::protocol::words::{
    Parsed, keyword, number, owned_words, phrase, word, write_field, write_list,
};

#[rustfmt::skip]
const KEYWORDS: &[&str] = &[
    "depth", "seldepth", "multipv", "score", "nodes", "nps", "hashfull", "time", "tbhits", "wdl",
    "currmove", "currmovenumber", "string",
];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Info {
    pub depth: Option<u64>,
    pub selective_depth: Option<u64>,
    pub multi_pv: Option<u64>,
    /// A mate is counted as it was written, in the unit of the conversation's dialect.
    pub score: Option<(Score, Bound)>,
    /// The odds of a win, a draw and a loss, in thousandths.
    pub wdl: Option<[u16; 3]>,
    pub nodes: Option<u64>,
    pub nodes_per_second: Option<u64>,
    pub hashfull: Option<u64>,
    pub time_ms: Option<u64>,
    pub pv: Vec<String>,
}

impl Info {
    /// Takes the fields that make sense from the words after `info`, and skips the others.
    pub fn parse(mut input: &str) -> Info {
        let mut info = Info::default();
        while let Ok((rest, name)) = word(input) {
            if name == "string" {
                break;
            }
            input = info.read_field(name, rest).map_or(rest, |(rest, ())| rest);
        }
        info
    }

    fn read_field<'a>(&mut self, name: &str, input: &'a str) -> Parsed<'a, ()> {
        let count = match name {
            "depth" => &mut self.depth,
            "seldepth" => &mut self.selective_depth,
            "multipv" => &mut self.multi_pv,
            "nodes" => &mut self.nodes,
            "nps" => &mut self.nodes_per_second,
            "hashfull" => &mut self.hashfull,
            "time" => &mut self.time_ms,
            "score" => return score.map(|score| self.score = Some(score)).parse(input),
            "wdl" => {
                let odds = (number, number, number);
                return odds.map(|(w, d, l)| self.wdl = Some([w, d, l])).parse(input);
            }
            "pv" => return phrase(KEYWORDS).map(|pv| self.pv = owned_words(pv)).parse(input),
            _ => return Ok((input, ())),
        };
        number.map(|number| *count = Some(number)).parse(input)
    }
}

fn score(input: &str) -> Parsed<'_, (Score, Bound)> {
    let amount = alt((
        value(Score::ProvenDraw, (keyword("cp"), keyword("0"), keyword("proven"))),
        preceded(keyword("cp"), number).map(Score::Cp),
        preceded(keyword("mate"), number).map(Score::Mate),
    ));
    let bound = alt((
        value(Bound::Lower, keyword("lowerbound")),
        value(Bound::Upper, keyword("upperbound")),
        success(Bound::Exact),
    ));
    (amount, bound).parse(input)
}

fn score_text((score, bound): (Score, Bound)) -> String {
    let bound = match bound {
        Bound::Exact => "",
        Bound::Lower => " lowerbound",
        Bound::Upper => " upperbound",
    };
    match score {
        Score::Cp(cp) => format!("cp {cp}{bound}"),
        Score::Mate(count) => format!("mate {count}{bound}"),
        Score::ProvenDraw => format!("cp 0 proven{bound}"),
    }
}

impl fmt::Display for Info {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("info")?;
        write_field(f, "depth", self.depth)?;
        write_field(f, "seldepth", self.selective_depth)?;
        write_field(f, "multipv", self.multi_pv)?;
        write_field(f, "score", self.score.map(score_text))?;
        write_field(f, "wdl", self.wdl.map(|[win, draw, loss]| format!("{win} {draw} {loss}")))?;
        write_field(f, "nodes", self.nodes)?;
        write_field(f, "nps", self.nodes_per_second)?;
        write_field(f, "hashfull", self.hashfull)?;
        write_field(f, "time", self.time_ms)?;
        write_list(f, "pv", &self.pv)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nonsense_spoils_only_its_own_field() {
        let info = Info::parse("depth x nodes 7 score cp 1e99 pv a1 b2 time 3 string depth 9");
        assert_eq!(info.to_string(), "info nodes 7 time 3 pv a1 b2");
    }
}
