//! The ways to write a book's lines.

use anyhow::{Context, ensure};
use clap::ValueEnum;

use crate::analysis::variation::written;
use crate::base::{Move, Side, Square};
use crate::rules::Game;

const LETTERS: u8 = 26;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Notation {
    /// startpos moves h8 i9, for Plyline
    Lines,
    /// h8i9, for c-gomoku-cli's type=pos
    Pos,
    /// 0,0, 1,-1, for Piskvork and c-gomoku-cli's type=offset
    Offsets,
}

impl Notation {
    /// `start` as a game that this notation can write, with all that follows it.
    pub fn admit(self, start: Game) -> anyhow::Result<Game> {
        if self == Notation::Lines {
            return Ok(start);
        }
        let kind = start.kind();
        ensure!(kind.rule().is_some(), "{kind} places no stones, so it has only --format lines");
        ensure!(
            self != Notation::Pos || kind.size().columns <= LETTERS,
            "--format pos has letters for {LETTERS} columns: use offsets or lines"
        );
        if starts_as_usual(&start) {
            return Ok(start);
        }
        from_empty_board(&start).context(
            "this --format lists moves from the empty board, and they do not lead to --from's stones",
        )
    }

    pub fn write(self, game: &Game) -> String {
        let moves = written(game.moves());
        match self {
            Notation::Lines => {
                let fen = format!("fen {}", game.start().setup());
                let head = if starts_as_usual(game) { "startpos" } else { &fen };
                let keyword = if moves.is_empty() { "" } else { " moves " };
                format!("{head}{keyword}{}", moves.join(" "))
            }
            Notation::Pos => moves.concat(),
            Notation::Offsets => offsets(game).join(", "),
        }
    }
}

fn starts_as_usual(game: &Game) -> bool {
    game.start().setup() == game.kind().new_game().setup()
}

/// The same stones, placed in turns.
fn from_empty_board(game: &Game) -> Option<Game> {
    let (setup, mut replay) = (game.setup(), game.kind().new_game());
    let mut stones = Side::BOTH.map(|side| setup.squares_of(side.into()).collect::<Vec<_>>());
    loop {
        let is_playable = |&at: &Square| replay.foul(Move::Place(at)).is_none();
        let own = &mut stones[replay.side_to_move()];
        let Some(index) = own.iter().position(is_playable) else { break };
        replay.play(Move::Place(own.remove(index))).ok()?;
    }
    (replay.setup() == setup).then_some(replay)
}

/// Right and down from the cell that is half the board from the top left.
fn offsets(game: &Game) -> Vec<String> {
    let size = game.setup().size();
    let offset = |mv: &Move| match *mv {
        Move::Place(at) => {
            let right = i16::from(at.file) - i16::from(size.columns / 2);
            let down = i16::from(size.rows - 1 - at.rank) - i16::from(size.rows / 2);
            Some(format!("{right},{down}"))
        }
        _ => None,
    };
    game.moves().iter().filter_map(offset).collect()
}
