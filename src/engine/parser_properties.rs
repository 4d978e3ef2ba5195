//! No input makes a parser panic, and whatever one accepts means the same when written back.

use std::fmt::{Debug, Display};
use std::io::BufReader;
use std::str::FromStr;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::Assignment;
use crate::base::Move;
use crate::games::GameKind;
use crate::protocol::{LineReader, gomocup, ugi};
use crate::rules::Setup;

const GOOD_LINES: &[&str] = &[
    "position fen 1o1o1/2x2/5/2o2/1x1x1 x 0 1 moves b1b4 moves c2e4",
    "position startpos moves h8",
    "setoption name Move Overhead value 25",
    "go p1time 1000 p2time -5 p1inc 10 movestogo 3 searchmoves a1 b2 depth 4",
    "go perft 3",
    "query p1turn",
    "option name Eval type combo default default var default var lines",
    "info depth 3 score mate -2 upperbound nodes 9 pv a1 b2",
    "RECTSTART 20,15",
    "INFO time_left -4",
    "BOARD\n1,2,2\n3,4,1\nDONE",
    "SWAP2BOARD\n7,7\n8,7\n9,9\nDONE",
    "start 15 15\nyxblock\n1,2\ndone\nyxbalanceone 0",
    "go swap2 ponder movetime 9",
    "SUGGEST 7,8",
    "ooooo/5/2n2/5/xxxxx x opening",
    "c3-c2,A5a2",
    "bi70",
    "mnk:15,15,5",
    "Hash=16",
];

const SPLINTERS: &[&str] =
    &["", " ", "\t", "\r", "\n", ",", "/", "-", "0", "128", "99999999999999999999", "é", "\u{a0}"];

/// Random bytes seldom get past a first word, so most inputs are good lines with a little damage.
fn input() -> impl Strategy<Value = Vec<u8>> {
    let splinter = prop_oneof![select(SPLINTERS).prop_map(Vec::from), vec(any::<u8>(), 1..3)];
    let edits = vec((any::<prop::sample::Index>(), 0..4usize, splinter), 0..4);
    let damaged = (select(GOOD_LINES), edits).prop_map(|(line, edits)| {
        let mut bytes = Vec::from(line);
        for (place, length, splinter) in edits {
            let start = place.index(bytes.len() + 1);
            bytes.splice(start..bytes.len().min(start + length), splinter);
        }
        bytes
    });
    prop_oneof![1 => vec(any::<u8>(), 0..200), 4 => damaged]
}

fn lines(bytes: &[u8]) -> Vec<String> {
    LineReader::new(bytes).map(Result::unwrap).collect()
}

fn assert_one_short_line(message: impl Display) {
    let message = message.to_string();
    assert!(message.len() < 500 && !message.contains(char::is_control), "{message:?}");
}

fn assert_round_trip<T: FromStr<Err: Display> + Display + Debug + PartialEq>(text: &str) {
    match text.parse::<T>() {
        Ok(parsed) => assert_eq!(parsed.to_string().parse().ok(), Some(parsed)),
        Err(error) => assert_one_short_line(error),
    }
}

fn gomocup_commands(bytes: &[u8]) -> Vec<Result<gomocup::Command, gomocup::Reply>> {
    let mut parser = gomocup::CommandParser::default();
    LineReader::new(bytes).filter_map(|line| parser.feed(line)).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 5000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn lines_do_not_depend_on_where_reads_fall(bytes in input(), capacity in 1..9usize) {
        let in_pieces = LineReader::new(BufReader::with_capacity(capacity, &bytes[..]));
        prop_assert_eq!(in_pieces.map(Result::unwrap).collect::<Vec<_>>(), lines(&bytes));
    }

    #[test]
    fn ugi_commands(bytes in input()) {
        for line in lines(&bytes) {
            match ugi::Command::parse(&line) {
                Some(Ok(command)) => {
                    prop_assert_eq!(ugi::Command::parse(&command.to_string()), Some(Ok(command)));
                }
                Some(Err(refusal)) => assert_one_short_line(refusal),
                None => prop_assert_eq!(line.trim(), ""),
            }
        }
    }

    #[test]
    fn gomocup_commands_and_blocks(bytes in input()) {
        for command in gomocup_commands(&bytes) {
            match command {
                Ok(command) => {
                    prop_assert_eq!(gomocup_commands(command.to_string().as_bytes()), [Ok(command)]);
                }
                Err(refusal) => assert_one_short_line(refusal),
            }
        }
    }

    #[test]
    fn replies(bytes in input()) {
        for line in lines(&bytes) {
            if let Some(reply) = gomocup::Reply::parse(&line) {
                prop_assert_eq!(gomocup::Reply::parse(&reply.to_string()), Some(reply));
            }
            // These are read leniently, so only the kind of reply has to survive.
            if let Some(reply) = ugi::Reply::parse(&line) {
                let again = ugi::Reply::parse(&reply.to_string());
                let kind = std::mem::discriminant;
                prop_assert_eq!(again.as_ref().map(kind), Some(kind(&reply)));
            }
        }
    }

    #[test]
    fn notation_and_options(bytes in input()) {
        let text = String::from_utf8_lossy(&bytes);
        assert_round_trip::<Move>(&text);
        assert_round_trip::<Setup>(&text);
        assert_round_trip::<GameKind>(&text);
        if let Err(error) = text.parse::<Assignment>() {
            assert_one_short_line(error);
        }
    }
}
