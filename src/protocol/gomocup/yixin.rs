//! What a brain says to Yixin-Board alone. Other managers would take some of it for a move.

use std::fmt;

use super::Cell;
use crate::base::{Score, Square};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    /// Marks the best move so far. The GUI's `bestline` command prints `line` and `score`.
    Best { cell: Cell, score: Score, line: String },
    /// Marks a move that loses.
    Loses(Cell),
    /// Writes a line's win rate, or its distance to the end, on its first cell.
    Line { rank: usize, lines: usize, depth: u32, score: Score, cells: Vec<Cell> },
    /// The answer to `YXSHOWFORBID`.
    Fouls(Vec<Cell>),
    /// One of the opener's stones in Swap2, counted from 1.
    Swap2Stone(usize, Cell),
    /// The answer to the first or second offer of Swap2.
    Swap2Choice { offer: u8, takes_black: bool },
    /// How far the settings may go.
    Limits { threads: usize, hash_kib: usize },
}

/// The GUI's number for a win, from which the plies to it are taken.
const WIN: i32 = 30_000;

fn value(score: Score) -> i32 {
    match score {
        Score::Cp(cp) => cp,
        Score::Mate(plies) => plies.signum() * WIN - plies,
        Score::ProvenDraw => 0,
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Notice::Best { cell, score, line } => {
                writeln!(f, "MESSAGE REALTIME BEST {cell}")?;
                writeln!(f, "MESSAGE REALTIME VAL {}", value(*score))?;
                write!(f, "MESSAGE REALTIME PV {line}")
            }
            Notice::Loses(cell) => write!(f, "MESSAGE REALTIME LOSE {cell}"),
            Notice::Line { rank, lines, depth, score, cells } => {
                writeln!(f, "INFO PV {}\nINFO NUMPV {lines}\nINFO DEPTH {depth}", rank - 1)?;
                match *score {
                    Score::Mate(plies @ 0..) => writeln!(f, "INFO EVAL +M{plies}")?,
                    Score::Mate(plies) => writeln!(f, "INFO EVAL -M{}", -plies)?,
                    estimate => writeln!(f, "INFO EVAL {}", value(estimate))?,
                }
                write!(f, "INFO WINRATE {}\nINFO BESTLINE", score.win_rate())?;
                cells.iter().try_for_each(|cell| write!(f, " {cell}"))?;
                f.write_str("\nINFO PV DONE")
            }
            Notice::Fouls(cells) => {
                f.write_str("FORBID ")?;
                cells.iter().try_for_each(|Cell { x, y }| write!(f, "{x:02}{y:02}"))?;
                f.write_str(".")
            }
            Notice::Swap2Stone(number, Cell { x, y }) => {
                write!(f, "MESSAGE SWAP2 MOVE{number} {x} {y}")
            }
            Notice::Swap2Choice { offer, takes_black } => {
                write!(f, "MESSAGE SWAP2 SWAP{offer} {}", if *takes_black { "YES" } else { "NO" })
            }
            Notice::Limits { threads, hash_kib } => {
                writeln!(f, "MESSAGE INFO MAX_THREAD_NUM {threads}")?;
                write!(f, "MESSAGE INFO MAX_HASH_SIZE {}", hash_kib.ilog2())
            }
        }
    }
}

/// A cell as the GUI labels it, which takes `x` for the row.
pub fn label(cell: Cell, rows: u8) -> String {
    let square = Square::new(cell.y as u8, rows - 1 - cell.x as u8);
    square.to_string().to_ascii_uppercase()
}
