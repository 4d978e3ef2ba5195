//! Gomocup's records, as Piskvork and Gomocup's judge save them.
//!
//! ```text
//! Piskvorky 20x20, 11:11, 0     .psq: width x height, and last which name moves first
//! 10,10,0                       column and row from 1 at the top left, and milliseconds
//! first.zip
//! second.zip
//! -1                            an error code
//! 1,Standard1                   from the judge: 0 for a draw, and the league
//! ```
//!
//! A `.rec` has the two names, and then the moves.

use std::path::Path;

use nom::Parser;
use nom::bytes::complete::tag_no_case;
use nom::character::complete::{char, i64 as number, one_of, space0, u8 as side};
use nom::combinator::all_consuming;
use nom::multi::separated_list1;
use nom::sequence::{delimited, preceded, separated_pair};

use super::{Draft, Fault, Unread};
use crate::base::{Move, Outcome, Size, Square, excerpt};
use crate::records::Named;
use crate::records::naming::{Claim, Ruleset};

const SIGNATURE: &str = "piskvorky";
/// Piskvork's codes for a game that the side to move lost off the board.
const CRASH: i64 = -2;
const TIMEOUT: i64 = 15;
/// The board of Gomocup's `.rec` files.
const REC_BOARD: Size = Size::new(20, 20);
/// No game's record has more lines: the largest board's cells, and the footer.
const MOST_LINES: usize = (Size::MAX_SIDE as usize).pow(2) + 8;

/// A line that is not blank, and its number.
type Line<'a> = (&'a str, usize);

pub fn is_psq_header(line: &str) -> bool {
    line.get(..SIGNATURE.len()).is_some_and(|start| start.eq_ignore_ascii_case(SIGNATURE))
        && line[SIGNATURE.len()..].trim_start().starts_with(|c: char| c.is_ascii_digit())
}

/// No position is written as three numbers.
pub fn is_rec(lines: &[String]) -> bool {
    let is_timed_move = |line: &String| numbers(line).is_some_and(|numbers| numbers.len() == 3);
    let Some((names, moves)) = lines.split_at_checked(2) else { return false };
    let timed_moves = moves.iter().filter(|line| is_timed_move(line)).count();
    !names.iter().any(|name| starts_like_move(name)) && 2 * timed_moves > moves.len()
}

/// The first tournaments named a file like `0102AIBe03.rec`, and listed a pair of players in one
/// order for all its games. The second opened those with an even number.
pub fn second_name_opens(path: &Path) -> bool {
    match path.file_stem().unwrap_or_default().as_encoded_bytes() {
        &[a, b, c, d, _, _, _, _, tens, units] => {
            [a, b, c, d, tens, units].iter().all(u8::is_ascii_digit) && units % 2 == 0
        }
        _ => false,
    }
}

pub fn next_psq(unread: &mut Unread, named: &Named) -> Option<Result<Draft, Fault>> {
    let header = std::iter::from_fn(|| next_line(unread)).find(|(text, _)| is_psq_header(text))?;
    Some(psq(header, &lines_until(unread, is_psq_header), named))
}

fn psq((header, line): Line, lines: &[Line], named: &Named) -> Result<Draft, Fault> {
    let size = board_size(header).ok_or_else(|| {
        let sides = Size::MAX_SIDE;
        Fault::new(
            line,
            format!("a .psq starts like 'Piskvorky 20x20', with sides of 1 to {sides}"),
        )
    })?;
    let verdict = lines.last().and_then(|(text, _)| verdict(text));
    let lines = &lines[..lines.len() - usize::from(verdict.is_some())];
    let (lines, is_forfeit) = without_error_code(lines);
    let names = lines.iter().rev().take(2).take_while(|(text, _)| !starts_like_move(text)).count();
    let (moves, names) = lines.split_at(lines.len() - names);

    let rules = verdict.and_then(|(_, league)| Ruleset::mentioned_in(league));
    let mut draft = Draft::claimed(&Claim { rules, size: Some(size) }, named, line)?;
    draft.add_main_line(moves.iter().map(|&line| stone(line, size, 1)));
    draft.is_forfeit = is_forfeit;
    if let [(first, _), (second, _)] = names {
        draft.tree.details.players = [first, second].map(|name| (*name).to_owned());
        if header.rsplit(',').next().is_some_and(|starter| starter.trim() == "1") {
            draft.tree.details.players.reverse();
        }
    }
    if let Some((code, league)) = verdict {
        draft.tree.details.event = league.to_owned();
        // 1 and 2 are places in the tournament's schedule, and not colours. The judge leaves out
        // the move that forfeits, so the loser of an unfinished game is the side to move.
        draft.tree.details.result = (code == 0).then_some(Outcome::Draw);
        draft.is_forfeit = code != 0;
    }
    Ok(draft)
}

pub fn next_rec(unread: &mut Unread, named: &Named) -> Option<Result<Draft, Fault>> {
    let names = [next_line(unread)?, next_line(unread).unwrap_or_default()];
    // In files that were joined, the next game starts with two names. One line is just damage.
    let mut lines = Vec::new();
    while lines.len() <= MOST_LINES && !starts_with_names(*unread) {
        let Some(line) = next_line(unread) else { break };
        lines.push(line);
    }
    let (moves, is_forfeit) = without_error_code(&lines);
    Some(rec(names, moves, named).map(|draft| Draft { is_forfeit, ..draft }))
}

fn rec(names: [Line; 2], moves: &[Line], named: &Named) -> Result<Draft, Fault> {
    let claim = Claim { rules: None, size: (!named.is_required()).then_some(REC_BOARD) };
    let mut draft = Draft::claimed(&claim, named, names[0].1)?;
    let size = draft.tree.start.setup().size();
    // Piskvork counts these from 0, and opens them on no smaller board than Gomocup's. One for a
    // smaller board is numbered like a .psq, unless it holds a 0.
    let has_zero =
        |(text, _): &Line| numbers(text).is_some_and(|n| n.iter().take(2).any(|&n| n == 0));
    let is_from_zero = size.rows.min(size.columns) >= REC_BOARD.rows || moves.iter().any(has_zero);
    draft.add_main_line(moves.iter().map(|&line| stone(line, size, i64::from(!is_from_zero))));
    draft.tree.details.players = names.map(|(name, _)| name.to_owned());
    Ok(draft)
}

fn next_line<'a>(unread: &mut Unread<'a>) -> Option<Line<'a>> {
    unread.skip_blanks();
    let line = unread.line;
    Some((unread.take_until(|c| c == '\n').trim_end(), line)).filter(|(text, _)| !text.is_empty())
}

/// Lines past the most that a game can have are left out: an earlier one is at fault already.
fn lines_until<'a>(unread: &mut Unread<'a>, ends: fn(&str) -> bool) -> Vec<Line<'a>> {
    let lines = std::iter::from_fn(|| {
        let mut ahead = *unread;
        let line = next_line(&mut ahead).filter(|(text, _)| !ends(text))?;
        *unread = ahead;
        Some(line)
    });
    lines.take(MOST_LINES).collect()
}

fn starts_with_names(mut unread: Unread) -> bool {
    let is_name = |(text, _): Line| !starts_like_move(text) && numbers(text).is_none();
    (0..2).all(|_| next_line(&mut unread).is_some_and(is_name))
}

/// Splits off Piskvork's last line, and says whether it blames the side to move.
fn without_error_code<'a>(lines: &'a [Line<'a>]) -> (&'a [Line<'a>], bool) {
    let Some(((last, _), rest)) = lines.split_last() else { return (lines, false) };
    match numbers(last).as_deref() {
        Some(&[CRASH | TIMEOUT]) => (rest, true),
        Some([-1..=9]) => (rest, false),
        _ => (lines, false),
    }
}

/// The judge's last line, such as `2,Caro`.
fn verdict(line: &str) -> Option<(u8, &str)> {
    let (code, league) = line.split_once(',')?;
    let code = code.trim().parse().ok().filter(|&code| code <= 2)?;
    league.trim().starts_with(char::is_alphabetic).then(|| (code, league.trim()))
}

/// Whether the line is a move, whole or damaged, and so no player's name.
fn starts_like_move(line: &str) -> bool {
    let rest = line.trim_start_matches(|c: char| c.is_ascii_digit() || c == '-');
    let has_numbers =
        line.split(',').filter(|field| field.trim().parse::<u64>().is_ok()).count() > 1;
    has_numbers
        || (rest.len() < line.len()
            && (rest.starts_with([',', ';']) || !rest.contains(char::is_alphabetic)))
}

fn board_size(header: &str) -> Option<Size> {
    let sides = separated_pair(side, (space0, one_of("xX"), space0), side);
    let (_, (columns, rows)) =
        preceded((tag_no_case::<_, _, ()>(SIGNATURE), space0), sides).parse(header).ok()?;
    let is_valid = |side| (1..=Size::MAX_SIDE).contains(&side);
    (is_valid(rows) && is_valid(columns)).then(|| Size::new(rows, columns))
}

fn numbers(line: &str) -> Option<Vec<i64>> {
    let list = separated_list1(char(','), delimited(space0::<_, ()>, number, space0));
    all_consuming(list).parse(line).ok().map(|(_, numbers)| numbers)
}

/// `first` is the number of the top row, and of the left column.
fn stone((text, line): Line, size: Size, first: i64) -> Result<(Move, usize), Fault> {
    let fault = |cause: &str| Fault::new(line, format!("'{}' {cause}", excerpt(text)));
    let Some(&[x, y] | &[x, y, _]) = numbers(text).as_deref() else {
        return Err(fault("is no move: write column,row,milliseconds"));
    };
    let index = |n: i64, side: u8| u8::try_from(n.checked_sub(first)?).ok().filter(|&n| n < side);
    match (index(x, size.columns), index(y, size.rows)) {
        (Some(file), Some(row)) => Ok((Move::Place(Square::new(file, size.rows - 1 - row)), line)),
        _ => Err(fault(&format!("is off the {size} board"))),
    }
}
