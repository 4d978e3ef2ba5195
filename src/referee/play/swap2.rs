//! The Swap2 opening. The opener places x, o, x. The other takes Black, or takes White by playing
//! the fourth stone, or adds o and x and lets the opener choose in the same way.

use super::line::Line;
use crate::base::excerpt;
use crate::protocol::ugi::SWAP;

/// What the side to move did with its choice.
#[derive(Debug, PartialEq, Eq)]
pub enum Answer {
    /// It placed stones of both colours, and the other engine chooses.
    Offered,
    TookBlack,
    /// It played White's next stone.
    TookWhite,
}

/// Places all the stones that `text` names or none, or says what the engine did wrong.
pub fn play(line: &mut Line, text: &str) -> Result<Answer, String> {
    let squares: Vec<&str> = text.split(',').collect();
    let answer = match (line.moves.len(), squares.len()) {
        (3 | 5, _) if text.eq_ignore_ascii_case(SWAP) => return Ok(Answer::TookBlack),
        (0, 3) | (3, 2) => Answer::Offered,
        (3 | 5, 1) => Answer::TookWhite,
        (stones, _) => {
            let wanted = match stones {
                0 => "three stones",
                3 => "a swap, one stone or two",
                _ => "a swap or one stone",
            };
            return Err(format!("answered '{}' where Swap2 asks for {wanted}", excerpt(text)));
        }
    };
    let mut extended = line.clone();
    squares.into_iter().try_for_each(|square| extended.play(square))?;
    *line = extended;
    Ok(answer)
}
