//! Gomocup's game records, as Piskvork saves them.
//!
//! ```text
//! Piskvorky 20x20, 11:11, 0     width x height
//! 10,10,0                       column and row from 1 at the top left, and milliseconds
//! 11,10,412
//! first.zip                     the players and the result follow the moves
//! ```

use std::io::{self, Read};

use nom::Parser;
use nom::bytes::complete::tag_no_case;
use nom::character::complete::{char, i64 as number, one_of, space0, u8 as side};
use nom::combinator::all_consuming;
use nom::multi::separated_list1;
use nom::sequence::{delimited, preceded, separated_pair};

use crate::base::text::{self, TextLine};
use crate::base::{Size, Square};

const SIGNATURE: &str = "piskvorky";

#[derive(Debug, PartialEq, Eq)]
pub struct Psq {
    pub size: Size,
    /// Each stone, and the line of the file that holds it.
    pub moves: Vec<(usize, Square)>,
}

#[derive(Debug, thiserror::Error)]
pub enum PsqError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("a .psq file starts like 'Piskvorky 20x20', with sides of 1 to {}", Size::MAX_SIDE)]
    Header,
    #[error("the stone on line {0} is off the {1} board")]
    OffBoard(usize, Size),
    #[error("line {0} is no move, though more moves follow it")]
    Gap(usize),
    #[error("there are more moves than the {0} board has cells")]
    TooLong(Size),
}

/// Whether a file that starts with this line means to be a `.psq`.
pub fn is_header(line: &str) -> bool {
    line.get(..SIGNATURE.len()).is_some_and(|start| start.eq_ignore_ascii_case(SIGNATURE))
}

impl Psq {
    pub fn read(input: impl Read) -> Result<Psq, PsqError> {
        let is_blank = |line: &TextLine| line.text.trim().is_empty();
        let mut lines = text::lines(input).filter(|line| !line.as_ref().is_ok_and(is_blank));
        let header = lines.next().transpose()?;
        let size = header.and_then(|line| board_size(&line.text)).ok_or(PsqError::Header)?;
        let (mut moves, mut footer) = (Vec::new(), None);
        for line in lines {
            let TextLine { number, text, .. } = line?;
            match (numbers(&text).as_deref(), footer) {
                (Some([_, _, _]), Some(gap)) => return Err(PsqError::Gap(gap)),
                (Some(&[x, y] | &[x, y, _]), None) => {
                    moves.push((
                        number,
                        square(x, y, size).ok_or(PsqError::OffBoard(number, size))?,
                    ));
                }
                _ => footer = footer.or(Some(number)),
            }
            if moves.len() > size.cells() {
                return Err(PsqError::TooLong(size));
            }
        }
        Ok(Psq { size, moves })
    }
}

fn board_size(header: &str) -> Option<Size> {
    let sides = separated_pair(side, (space0, one_of("xX"), space0), side);
    let (_, (columns, rows)) =
        preceded((tag_no_case::<_, _, ()>(SIGNATURE), space0), sides).parse(header.trim()).ok()?;
    let is_valid = |side| (1..=Size::MAX_SIDE).contains(&side);
    (is_valid(rows) && is_valid(columns)).then(|| Size::new(rows, columns))
}

fn numbers(line: &str) -> Option<Vec<i64>> {
    let list = separated_list1(char(','), delimited(space0::<_, ()>, number, space0));
    all_consuming(list).parse(line).ok().map(|(_, numbers)| numbers)
}

fn square(x: i64, y: i64, size: Size) -> Option<Square> {
    let file = u8::try_from(x).ok()?.checked_sub(1)?;
    let rank = size.rows.checked_sub(u8::try_from(y).ok()?)?;
    Some(Square::new(file, rank)).filter(|&square| size.contains(square))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Psq, PsqError> {
        Psq::read(text.as_bytes())
    }

    #[test]
    fn moves_count_from_the_top_left_and_end_at_the_footer() {
        let psq = read("Piskvorky 20x15, 11:11, 0\r\n1,1,0\r\n20,15,7\r\nA.zip\r\n-1\r\n1,Free");
        let moves = vec![(2, Square::new(0, 14)), (3, Square::new(19, 0))];
        assert_eq!(psq.unwrap(), Psq { size: Size::new(15, 20), moves });
    }

    #[test]
    fn a_damaged_file_is_refused() {
        assert!(matches!(read("Piskvorky 0x20"), Err(PsqError::Header)));
        assert!(matches!(read("Piskvorky 9x9\n1,0,0"), Err(PsqError::OffBoard(2, _))));
        assert!(matches!(read("Piskvorky 9x9\n1,1,0\n2;2\n3,3,0"), Err(PsqError::Gap(3))));
    }
}
