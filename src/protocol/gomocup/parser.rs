//! Gathers a manager's lines into commands.

use nom::Parser;
use nom::branch::alt;
use nom::character::complete::char;
use nom::combinator::{all_consuming, opt, value};
use nom::sequence::delimited;

use super::{Cell, Command, Owner, Reply, Setting, Stone};
use crate::base::{Size, excerpt};
use crate::protocol::LongLine;
use crate::protocol::words::{Parsed, blank, number, split_verb, word};

const MOST_STONES: usize = (Size::MAX_SIDE as usize).pow(2);

#[derive(Default)]
pub struct CommandParser {
    block: Option<Block>,
}

/// The lines up to a `DONE`.
enum Block {
    Stones(fn(Vec<Stone>) -> Command, Vec<Stone>),
    Cells(fn(Vec<Cell>) -> Command, Vec<Cell>),
    /// After a bad line the rest are still read, so that the whole command gets one `ERROR`.
    Spoilt(String),
    /// The cells that may follow an extension that is not ours.
    Skipped,
}

impl Block {
    fn with_line(mut self, line: &str) -> Block {
        let added = match &mut self {
            Block::Stones(_, stones) => add(stones, stone, line, "a stone: write X,Y,1 or X,Y,2"),
            Block::Cells(_, cells) => add(cells, Cell::parse, line, "a cell: write X,Y"),
            Block::Spoilt(_) | Block::Skipped => Ok(()),
        };
        added.map_or_else(Block::Spoilt, |()| self)
    }

    fn finish(self) -> Option<Result<Command, Reply>> {
        match self {
            Block::Stones(command, stones) => Some(Ok(command(stones))),
            Block::Cells(command, cells) => Some(Ok(command(cells))),
            Block::Spoilt(cause) => Some(Err(Reply::Error(cause))),
            Block::Skipped => None,
        }
    }
}

impl CommandParser {
    /// The command that this line completes, if any, or the reply that refuses it.
    pub fn feed(&mut self, line: Result<String, LongLine>) -> Option<Result<Command, Reply>> {
        let line = match line {
            Ok(line) => line,
            Err(long) => return self.refuse(&long),
        };
        let (verb, arguments) = split_verb(&line)?;
        match (self.block.take(), verb.as_str()) {
            (Some(block), "done") => block.finish(),
            (Some(Block::Skipped), _) if Cell::parse(&line).is_err() => {
                self.begin(&verb, arguments)
            }
            (Some(block), verb) if verb != "end" => {
                self.block = Some(block.with_line(line.trim()));
                None
            }
            _ => self.begin(&verb, arguments),
        }
    }

    fn refuse(&mut self, long: &LongLine) -> Option<Result<Command, Reply>> {
        if !matches!(self.block, None | Some(Block::Skipped)) {
            return self.open(Block::Spoilt(long.to_string()));
        }
        let is_info = split_verb(&long.start).is_some_and(|(verb, _)| verb == "info");
        (!is_info).then(|| Err(Reply::Error(long.to_string())))
    }

    fn open(&mut self, block: Block) -> Option<Result<Command, Reply>> {
        self.block = Some(block);
        None
    }

    fn begin(&mut self, verb: &str, arguments: &str) -> Option<Result<Command, Reply>> {
        let usage = |form| Reply::Error(format!("write: {} {form}", verb.to_ascii_uppercase()));
        let pair = |form| whole(Cell::parse, arguments).ok_or_else(|| usage(form));
        let count = |form| whole(number::<i64>, arguments).ok_or_else(|| usage(form));
        Some(match verb {
            "start" => whole(start, arguments).ok_or_else(|| usage("SIZE")),
            "rectstart" => {
                pair("WIDTH,HEIGHT").map(|sides| Command::Start { width: sides.x, height: sides.y })
            }
            "restart" => Ok(Command::Restart),
            "info" => Ok(info(arguments)?),
            "begin" => Ok(Command::Begin),
            "turn" => pair("X,Y").map(Command::Turn),
            "play" => pair("X,Y").map(Command::Play),
            "takeback" => pair("X,Y").map(Command::Takeback),
            "about" => Ok(Command::About),
            "end" => Ok(Command::End),
            "yxnbest" => count("LINES").map(Command::BestLines),
            "yxstop" => Ok(Command::Stop),
            "yxshowinfo" => Ok(Command::ShowLimits),
            "yxhashclear" => Ok(Command::ClearHash),
            "yxshowforbid" => Ok(Command::ShowFouls),
            "yxsearchdefend" => Ok(Command::Defend),
            "yxbalanceone" => count("SCORE").map(Command::BalanceOne),
            "yxbalancetwo" => count("SCORE").map(Command::BalanceTwo),
            "yxblockreset" => Ok(Command::UnblockAll),
            "yxswap2step1" => Ok(Command::Swap2Step(1)),
            "yxswap2step2" => Ok(Command::Swap2Step(2)),
            "yxswap2step3" => Ok(Command::Swap2Step(3)),
            "board" => return self.open(Block::Stones(Command::Board, Vec::new())),
            "yxboard" => return self.open(Block::Stones(Command::SetBoard, Vec::new())),
            "swap2board" => return self.open(Block::Cells(Command::Swap2Board, Vec::new())),
            "yxblock" => return self.open(Block::Cells(Command::Block, Vec::new())),
            "yxblockundo" => return self.open(Block::Cells(Command::Unblock, Vec::new())),
            // Yixin-Board sends these unasked, and needs no answer.
            _ if verb.starts_with("yxquerydatabase") => return self.open(Block::Skipped),
            _ => {
                self.block = verb.starts_with("yx").then_some(Block::Skipped);
                Err(Reply::Unknown(format!("command '{}'", excerpt(verb))))
            }
        })
    }
}

/// The original Yixin-Board gives a width and a height, but writes each cell row first.
fn start(input: &str) -> Parsed<'_, Command> {
    (number, opt(number))
        .map(|(columns, rows)| Command::Start { width: rows.unwrap_or(columns), height: columns })
        .parse(input)
}

fn whole<'a, T>(parser: fn(&'a str) -> Parsed<'a, T>, input: &'a str) -> Option<T> {
    all_consuming(parser).parse(input).ok().map(|(_, parsed)| parsed)
}

/// `INFO` never gets a reply, so one that is not understood is dropped.
fn info(arguments: &str) -> Option<Command> {
    let (_, (name, value)) = (word, number::<i128>).parse(arguments).ok()?;
    let value = value.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
    Some(Command::Info(Setting::named(name)?, value))
}

fn stone(input: &str) -> Parsed<'_, Stone> {
    let owner = alt((value(Owner::Own, char('1')), value(Owner::Opponent, char('2'))));
    (Cell::parse, delimited((char(','), blank), owner, blank))
        .map(|(cell, owner)| Stone { cell, owner })
        .parse(input)
}

fn add<'a, T>(
    items: &mut Vec<T>,
    parser: fn(&'a str) -> Parsed<'a, T>,
    line: &'a str,
    expected: &str,
) -> Result<(), String> {
    if items.len() == MOST_STONES {
        return Err("there are more cells than any board holds".to_owned());
    }
    let misspelt = || format!("'{}' is not {expected}", excerpt(line));
    items.push(whole(parser, line).ok_or_else(misspelt)?);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Vec<Result<Command, Reply>> {
        let mut parser = CommandParser::default();
        text.lines().filter_map(|line| parser.feed(Ok(line.to_owned()))).collect()
    }

    #[test]
    fn commands_round_trip_in_any_case() {
        for text in [
            "RECTSTART 20,15",
            "INFO time_left -4",
            "TURN 7,8",
            "BOARD\n1,2,2\n3,4,1\nDONE",
            "SWAP2BOARD\n7,7\n8,7\n9,9\nDONE",
            "YXBLOCKUNDO\n1,2\nDONE",
            "YXBALANCETWO -30",
            "YXSWAP2STEP3",
        ] {
            assert_eq!(parse(&text.to_lowercase())[0].as_ref().unwrap().to_string(), text);
        }
    }

    #[test]
    fn a_database_query_is_not_a_request_to_move() {
        let text = "yxquerydatabaseallt\n7,7\n8,8\ndone\nINFO folder C:\\x\nyxstop";
        assert_eq!(parse(text), [Ok(Command::Stop)]);
    }

    #[test]
    fn a_bad_board_gets_one_error() {
        let replies = parse("BOARD\n1,1,7\nx\n2,2,1\nDONE\nBEGIN");
        assert!(matches!(replies[..], [Err(Reply::Error(_)), Ok(Command::Begin)]));
    }
}
