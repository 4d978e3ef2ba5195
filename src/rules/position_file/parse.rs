//! The ways to write one position.

use nom::Parser;
use nom::bytes::complete::take_while;
use nom::character::complete::{char, i32 as number};
use nom::combinator::{all_consuming, opt};
use nom::multi::many1;
use nom::sequence::{delimited, separated_pair, terminated};

use crate::base::{Move, Size, Square, excerpt};
use crate::rules::{FenError, Game, IllegalMove, MoveListError};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PositionError {
    #[error("the line is longer than 1 MiB")]
    TooLong,
    #[error("a position is 'startpos', a FEN or a list of moves")]
    Missing,
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error(transparent)]
    Move(#[from] MoveListError),
    #[error("'{0}' is not a list of offsets from the centre, such as 0,0, 1,-2")]
    Offsets(String),
    #[error("the offset {0},{1} is off the {2} board")]
    OffsetOffBoard(i32, i32, Size),
}

/// Reads a position of `start`'s game, in any form that a line of a position file may take.
pub fn parse_position(text: &str, start: &Game) -> Result<Game, PositionError> {
    let words: Vec<&str> = text.split_whitespace().collect();
    let words = after_keyword(&words, "position").unwrap_or(&words);
    let after_fen = after_keyword(words, "fen");
    let words = after_fen.unwrap_or(words);
    let (mut game, moves) = if words.is_empty() {
        return Err(PositionError::Missing);
    } else if let Some(moves) = after_keyword(words, "startpos") {
        (start.clone(), moves)
    } else if after_fen.is_some() || starts_with_fen(words) {
        let end = words.iter().position(|word| is_moves_keyword(word)).unwrap_or(words.len());
        (start.with_fen(&words[..end].join(" "))?, &words[end..])
    } else {
        (start.clone(), words)
    };
    let moves = moves.iter().filter(|word| !is_moves_keyword(word));
    let moves: Vec<&str> = moves.map(|word| without_move_number(word)).collect();
    let moves = if places_stones(start) {
        placements(&moves.join(" "), start.setup().size())?
    } else {
        slides(&moves)
    };
    game.play_all(moves)?;
    Ok(game)
}

fn after_keyword<'a, 'b>(words: &'a [&'b str], keyword: &str) -> Option<&'a [&'b str]> {
    let (first, rest) = words.split_first()?;
    first.eq_ignore_ascii_case(keyword).then_some(rest)
}

fn is_moves_keyword(word: &str) -> bool {
    word.eq_ignore_ascii_case("moves")
}

/// The FEN of a board of one rank has no slash, and is known by its side to move.
fn starts_with_fen(words: &[&str]) -> bool {
    words[0].contains('/') || matches!(words.get(1), Some(&("x" | "o" | "X" | "O")))
}

fn without_move_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
    if rest.len() < word.len() && rest.starts_with('.') {
        rest.trim_start_matches('.')
    } else {
        word
    }
}

fn places_stones(start: &Game) -> bool {
    !matches!(start.position().check(Move::Place(Square::new(0, 0))), Err(IllegalMove::Shape(_)))
}

/// Joins the halves of a Neutron turn that has spaces around its comma.
fn slides(words: &[&str]) -> Vec<String> {
    let words: Vec<&str> = words.iter().copied().filter(|word| !word.is_empty()).collect();
    words.chunk_by(|a, b| a.ends_with(',') || b.starts_with(',')).map(<[_]>::concat).collect()
}

fn placements(text: &str, size: Size) -> Result<Vec<String>, PositionError> {
    if text.contains(',') && !text.contains(char::is_alphabetic) {
        return offsets(text, size);
    }
    let is_same_square = |a: &u8, b: &u8| !(a.is_ascii_digit() && b.is_ascii_alphabetic());
    let squares =
        text.split([' ', ',', '_', '-']).flat_map(|word| word.as_bytes().chunk_by(is_same_square));
    Ok(squares.map(|square| String::from_utf8_lossy(square).into_owned()).collect())
}

/// Gomocup's offsets run right and down from the central cell.
fn offsets(text: &str, size: Size) -> Result<Vec<String>, PositionError> {
    let spaces = || take_while::<_, _, ()>(|c| c == ' ');
    let padded = || delimited(spaces(), number, spaces());
    let pair = terminated(separated_pair(padded(), char(','), padded()), opt(char(',')));
    let (_, pairs) = all_consuming(many1(pair))
        .parse(text.trim())
        .map_err(|_| PositionError::Offsets(excerpt(text)))?;
    let square = |right: i32, down: i32| {
        let file = u8::try_from(right.checked_add((size.columns / 2).into())?).ok()?;
        let row = u8::try_from(down.checked_add((size.rows / 2).into())?).ok()?;
        Some(Square::new(file, (size.rows - 1).checked_sub(row)?)).filter(|&at| size.contains(at))
    };
    let name = |(right, down)| match square(right, down) {
        Some(square) => Ok(square.to_string()),
        None => Err(PositionError::OffsetOffBoard(right, down, size)),
    };
    pairs.into_iter().map(name).collect()
}
