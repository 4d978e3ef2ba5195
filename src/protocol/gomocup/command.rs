//! What a manager says to a brain.

use std::fmt;

use super::Cell;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    /// `START` if the sides are equal, or else `RECTSTART`.
    Start {
        width: i64,
        height: i64,
    },
    Restart,
    Info(Setting, i64),
    /// Move first, on the board as it stands.
    Begin,
    /// The opponent has played here: answer.
    Turn(Cell),
    /// Set the board, and move.
    Board(Vec<Stone>),
    /// Take a turn of Swap2 after these 0, 3 or 5 stones, Black's first.
    Swap2Board(Vec<Cell>),
    /// Put an own stone here.
    Play(Cell),
    Takeback(Cell),
    About,
    End,
    /// `YXBOARD`: set the board, and do not move.
    SetBoard(Vec<Stone>),
    /// `YXNBEST`: show this many lines, and move.
    BestLines(i64),
    /// `YXSTOP`: move now.
    Stop,
    /// `YXHASHCLEAR`.
    ClearHash,
    /// `YXSHOWINFO`: tell the GUI how far its settings may go.
    ShowLimits,
    /// `YXSHOWFORBID`: list Black's forbidden points.
    ShowFouls,
    /// `YXSEARCHDEFEND`: show a line for every move, and move.
    Defend,
    /// `YXBALANCEONE`: make the move that leaves the score nearest this.
    BalanceOne(i64),
    /// `YXBALANCETWO`: the same with a move and a reply.
    BalanceTwo(i64),
    /// `YXBLOCK`: do not choose these cells.
    Block(Vec<Cell>),
    /// `YXBLOCKUNDO`.
    Unblock(Vec<Cell>),
    /// `YXBLOCKRESET`.
    UnblockAll,
    /// `YXSWAP2STEP1` to `3`: take the turn of Swap2 that follows 0, 3 or 5 stones.
    Swap2Step(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stone {
    pub cell: Cell,
    pub owner: Owner,
}

/// Whose a stone is, as the brain sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Own = 1,
    Opponent = 2,
}

/// A key of `INFO`. Times are in milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    /// 0 means at once.
    TimeoutTurn,
    /// 0 means no limit.
    TimeoutMatch,
    TimeLeft,
    TimeIncrement,
    /// In bytes; 0 means no limit.
    MaxMemory,
    /// In KiB.
    HashSize,
    /// A bit mask: 1 exact five, 2 continuous game, 4 renju, 8 caro.
    Rule,
    MaxDepth,
    MaxNode,
    ThreadNum,
    /// 1 allows thinking on the opponent's time.
    Pondering,
    /// A bit mask of what Yixin-Board draws: 1 the best move, 2 the value of each line.
    ShowDetail,
}

impl Setting {
    const NAMES: [(Setting, &str); 12] = [
        (Setting::TimeoutTurn, "timeout_turn"),
        (Setting::TimeoutMatch, "timeout_match"),
        (Setting::TimeLeft, "time_left"),
        (Setting::TimeIncrement, "time_increment"),
        (Setting::MaxMemory, "max_memory"),
        (Setting::HashSize, "hash_size"),
        (Setting::Rule, "rule"),
        (Setting::MaxDepth, "max_depth"),
        (Setting::MaxNode, "max_node"),
        (Setting::ThreadNum, "thread_num"),
        (Setting::Pondering, "pondering"),
        (Setting::ShowDetail, "show_detail"),
    ];

    pub fn named(name: &str) -> Option<Setting> {
        Self::NAMES.iter().find(|entry| entry.1.eq_ignore_ascii_case(name)).map(|entry| entry.0)
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Self::NAMES[*self as usize].1)
    }
}

fn write_board(f: &mut fmt::Formatter<'_>, verb: &str, stones: &[Stone]) -> fmt::Result {
    writeln!(f, "{verb}")?;
    stones.iter().try_for_each(|stone| writeln!(f, "{},{}", stone.cell, stone.owner as u8))?;
    f.write_str("DONE")
}

fn write_cells(f: &mut fmt::Formatter<'_>, verb: &str, cells: &[Cell]) -> fmt::Result {
    writeln!(f, "{verb}")?;
    cells.iter().try_for_each(|cell| writeln!(f, "{cell}"))?;
    f.write_str("DONE")
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Command::Start { width, height } if width == height => write!(f, "START {width}"),
            Command::Start { width, height } => write!(f, "RECTSTART {width},{height}"),
            Command::Restart => f.write_str("RESTART"),
            Command::Info(setting, value) => write!(f, "INFO {setting} {value}"),
            Command::Begin => f.write_str("BEGIN"),
            Command::Turn(cell) => write!(f, "TURN {cell}"),
            Command::Board(stones) => write_board(f, "BOARD", stones),
            Command::Swap2Board(cells) => write_cells(f, "SWAP2BOARD", cells),
            Command::Play(cell) => write!(f, "PLAY {cell}"),
            Command::Takeback(cell) => write!(f, "TAKEBACK {cell}"),
            Command::About => f.write_str("ABOUT"),
            Command::End => f.write_str("END"),
            Command::SetBoard(stones) => write_board(f, "YXBOARD", stones),
            Command::BestLines(count) => write!(f, "YXNBEST {count}"),
            Command::Stop => f.write_str("YXSTOP"),
            Command::ShowLimits => f.write_str("YXSHOWINFO"),
            Command::ClearHash => f.write_str("YXHASHCLEAR"),
            Command::ShowFouls => f.write_str("YXSHOWFORBID"),
            Command::Defend => f.write_str("YXSEARCHDEFEND"),
            Command::BalanceOne(score) => write!(f, "YXBALANCEONE {score}"),
            Command::BalanceTwo(score) => write!(f, "YXBALANCETWO {score}"),
            Command::Block(cells) => write_cells(f, "YXBLOCK", cells),
            Command::Unblock(cells) => write_cells(f, "YXBLOCKUNDO", cells),
            Command::UnblockAll => f.write_str("YXBLOCKRESET"),
            Command::Swap2Step(step) => write!(f, "YXSWAP2STEP{step}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_setting_displays_its_own_name() {
        for (setting, name) in Setting::NAMES {
            assert_eq!(setting.to_string(), name);
        }
    }
}
