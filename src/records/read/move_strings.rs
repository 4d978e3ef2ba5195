//! A position file, with each line taken as a game.

use std::io::Read;

use super::{Draft, Fault};
use crate::base::text::{self, TextLine};
use crate::games::GameKind;
use crate::records::naming::Claim;
use crate::records::{GameTree, Named};
use crate::rules::position_file::{PositionError, PositionLine};
use crate::rules::{FenError, Game, IllegalMove, MoveError, SetupError};

pub fn games(input: impl Read, named: Named) -> impl Iterator<Item = Result<Draft, Fault>> {
    text::lines(input).zip(1..).filter_map(move |(line, number)| {
        let game = line.map_err(|error| Fault::new(number, error));
        game.and_then(|line| read(&line, &named)).transpose()
    })
}

/// Unless a game is required, a line that belongs on another board is taken for Gomoku.
fn read(line: &TextLine, named: &Named) -> Result<Option<Draft>, Fault> {
    let fault = |cause: String| Fault::new(line.number, cause);
    let parse = |kind: &GameKind| PositionLine::parse(line, &kind.new_game()).map(|read| read.game);
    let mut kind = named.kind().cloned().unwrap_or_default();
    let mut game = parse(&kind);
    if let Some(Err(error)) = &game
        && let Some(claim) = other_board(error).filter(|_| !named.is_required())
    {
        kind = Named::Nothing.settle(&claim).map_err(fault)?;
        game = parse(&kind);
    }
    let game = game.transpose().map_err(|error| fault(error.to_string()))?;
    Ok(game.map(|game: Game| {
        let mut draft = Draft::new(GameTree::new(kind, game.truncated(0)));
        draft.add_main_line(game.moves().iter().map(|&mv| Ok((mv, line.number))));
        Draft { is_rule_assumed: !named.is_required(), ..draft }
    }))
}

fn other_board(error: &PositionError) -> Option<Claim> {
    use IllegalMove::{OffBoard, Shape};
    match error {
        PositionError::Fen(FenError::Invalid(SetupError::Size { found, .. })) => {
            Some(Claim { rules: None, size: Some(*found) })
        }
        PositionError::Move(error) if error.number == 1 => match error.cause {
            MoveError::Syntax(_) | MoveError::Illegal(Shape(_) | OffBoard(..)) => {
                Some(Claim::default())
            }
            MoveError::Illegal(_) => None,
        },
        _ => None,
    }
}
