//! An m,n,k engine that moves at random and at once, and misbehaves to order. The referee's tests
//! and benchmark play it. It speaks UGI and the Gomocup protocol.
//!
//! Its move depends only on its seed and the position. Its arguments are `KEY=VALUE` words:
//! - `seed=N`, `delay=MS` before each move, and `play=SQUARE` for a move that it prefers;
//! - `fault=NAME`: see [`Dummy::misbehave`], or `no-start`, `slow-start`, `slow-info`,
//!   `never-over` or `busy`;
//! - `odds=N`: the fault strikes in one position of N;
//! - `score=TEXT`: what it reports, such as `mate 1`, or over the Gomocup protocol its `MESSAGE`;
//! - `hold=MIB`: the memory that it takes as it starts;
//! - `restart=known|unknown|ignored`: `START` clears its board, and this is what `RESTART` is to
//!   it. By default only `RESTART` does, as in Gomocup's templates;
//! - `swap2=black|white|extend`: what it makes of an offer;
//! - `name=NAME`: its answer to `ABOUT`;
//! - `pids=FOLDER`: where it leaves a file named by its process id.

mod board;

use std::collections::HashMap;
use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs, hint, process, thread};

use board::Board;

const AGES: Duration = Duration::from_secs(600);
/// What the faults of memory take.
const HOARD_MIB: usize = 64;

fn numbers(text: &str) -> Vec<usize> {
    text.split([':', ',']).filter_map(|word| word.parse().ok()).collect()
}

fn touch_memory(mib: usize) -> Vec<u8> {
    hint::black_box(vec![1; mib << 20])
}

struct Dummy {
    keys: HashMap<String, String>,
    board: Board,
    may_ponder: bool,
    /// Whether the lines that are being read belong to `SWAP2BOARD`.
    is_offered: bool,
}

impl Dummy {
    fn key(&self, name: &str) -> &str {
        self.keys.get(name).map_or("", String::as_str)
    }

    fn number(&self, name: &str) -> u64 {
        self.key(name).parse().unwrap_or(0)
    }

    /// Returns what to send instead of the move, if anything.
    fn misbehave(&self) -> Option<&'static str> {
        if !self.board.hash(!self.number("seed")).is_multiple_of(self.number("odds").max(1)) {
            return None;
        }
        match self.key("fault") {
            "illegal" => return Some("z99"),
            "blank" => return Some(""),
            "late" => thread::sleep(Duration::from_secs(3)),
            "stall" => thread::sleep(AGES),
            "crash" => {
                eprintln!("the dummy's last words");
                process::exit(3);
            }
            "flood" => while io::stdout().write_all(&b"info depth 1\n".repeat(5000)).is_ok() {},
            "endless-line" => while io::stdout().write_all(&[b'x'; 1 << 16]).is_ok() {},
            "noise" => {
                eprintln!("{}", "noise ".repeat(50_000));
                println!("info depth many score cp\n\u{1}\nreadyok");
            }
            "brief-hoard" => drop(touch_memory(HOARD_MIB)),
            "hidden-hoard" => hoard_in_children().expect("it can run itself"),
            _ => {}
        }
        None
    }

    fn choose(&mut self) -> usize {
        let preferred = self.board.cell_named(self.key("play")).filter(|&c| self.board.is_empty(c));
        let cell = preferred.unwrap_or_else(|| self.board.random_move(self.number("seed")));
        self.board.play(cell);
        cell
    }

    /// Plays `count` stones, and returns them as `spell` writes them.
    fn think(&mut self, count: usize, spell: fn(&Board, usize) -> String) -> Vec<String> {
        thread::sleep(Duration::from_millis(self.number("delay")));
        if let Some(instead) = self.misbehave() {
            return vec![instead.to_owned()];
        }
        let cells: Vec<usize> = (0..count).map(|_| self.choose()).collect();
        cells.into_iter().map(|cell| spell(&self.board, cell)).collect()
    }

    /// None to take Black.
    fn stones_for_swap2(&self) -> Option<usize> {
        match (self.board.stones(), self.key("swap2")) {
            (0, _) => Some(3),
            (_, "black") => None,
            (_, "extend") => Some(2),
            _ => Some(1),
        }
    }

    fn move_over_ugi(&mut self) {
        let name = self.think(1, Board::name_of).concat();
        if !self.key("score").is_empty() {
            println!("info score {}", self.key("score"));
        }
        if self.may_ponder && self.board.result() == "none" {
            let expected = self.choose();
            return println!("bestmove {name} ponder {}", self.board.name_of(expected));
        }
        println!("bestmove {name}");
    }

    fn answer_ugi(&mut self, words: &[&str]) {
        match *words {
            ["ugi"] => println!(
                "id name Dummy\noption name Game type string default gomoku\n\
                 option name Ponder type check default false\nugiok"
            ),
            ["isready"] => println!("readyok"),
            ["setoption", "name", "Game", "value", game] => match numbers(game)[..] {
                [] => {}
                [rows, columns, k] if columns <= 26 => self.board = Board::new(rows, columns, k),
                _ => process::exit(4),
            },
            ["setoption", "name", "Ponder", "value", "true"] => self.may_ponder = true,
            ["position", ..] => self.board.set(&words[1..]),
            ["query", "gameover"] if self.key("fault") == "never-over" => {
                println!("response false")
            }
            ["query", "p1turn"] => println!("response {}", self.board.mover == 0),
            ["query", "gameover"] => println!("response {}", self.board.result() != "none"),
            ["query", "result"] => println!("response {}", self.board.result()),
            ["go", "swap2", ..] => match self.stones_for_swap2() {
                Some(count) => println!("bestmove {}", self.think(count, Board::name_of).join(",")),
                None => println!("bestmove swap"),
            },
            ["go", "ponder", ..] => {}
            ["go" | "ponderhit", ..] => self.move_over_ugi(),
            ["stop"] if self.may_ponder => self.move_over_ugi(),
            ["quit"] => process::exit(0),
            _ => {}
        }
    }

    /// A random mover does not care whose a stone is, or which way up the board lies.
    fn answer_gomocup(&mut self, words: &[&str]) {
        match (words, &numbers(words.last().unwrap_or(&""))[..]) {
            (["ABOUT"], _) => println!("name=\"{}\"", self.keys.get("name").map_or("Dummy", |n| n)),
            (["START", _], &[side]) => {
                if self.board.stones() == 0 || !self.key("restart").is_empty() {
                    self.board = Board::new(side, side, 5);
                }
                println!("OK");
            }
            (["RESTART"], _) => self.restart(),
            (["INFO", "rule", _], [8 | 9]) => println!("ERROR it knows no caro"),
            (["INFO", "max_memory", _], _) if self.key("fault") == "slow-info" => {
                thread::sleep(Duration::from_millis(1500));
                println!("ERROR it wanted more");
            }
            (["SWAP2BOARD"], _) => {
                self.board.clear();
                self.is_offered = true;
            }
            (["TURN", _] | [_], &[x, y, ..]) => match y * self.board.columns + x {
                cell if self.board.is_empty(cell) => self.board.play(cell),
                _ => println!("ERROR {x},{y} is taken"),
            },
            (["END"], _) => process::exit(0),
            _ => {}
        }
        if let ["BEGIN" | "DONE" | "TURN", ..] = words {
            self.move_over_gomocup();
        }
    }

    fn restart(&mut self) {
        match self.key("restart") {
            "unknown" => println!("UNKNOWN command"),
            "ignored" => {}
            _ => {
                self.board.clear();
                println!("OK");
            }
        }
    }

    fn move_over_gomocup(&mut self) {
        let is_offered = std::mem::take(&mut self.is_offered);
        let Some(count) = (if is_offered { self.stones_for_swap2() } else { Some(1) }) else {
            return println!("SWAP");
        };
        let spell =
            |board: &Board, cell| format!("{},{}", cell % board.columns, cell / board.columns);
        let cells = self.think(count, spell).join(" ");
        self.key("score").lines().for_each(|line| println!("MESSAGE {line}"));
        println!("{cells}");
    }
}

/// Shares a hoard among copies of itself, outside its process group, and waits for them.
fn hoard_in_children() -> io::Result<()> {
    let mut command = Command::new(env::current_exe()?);
    command.arg(format!("hold={}", HOARD_MIB / 4)).stdin(Stdio::piped()).stdout(Stdio::null());
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let _children = (0..4).map(|_| command.spawn()).collect::<io::Result<Vec<_>>>()?;
    thread::sleep(AGES);
    Ok(())
}

fn main() -> io::Result<()> {
    let split = |word: String| word.split_once('=').map(|(key, value)| (key.into(), value.into()));
    let (keys, board) = (env::args().filter_map(split).collect(), Board::new(15, 15, 5));
    let mut dummy = Dummy { keys, board, may_ponder: false, is_offered: false };
    if let Some(folder) = dummy.keys.get("pids") {
        fs::write(Path::new(folder).join(process::id().to_string()), "")?;
    }
    let _held = touch_memory(dummy.number("hold") as usize);
    match dummy.key("fault") {
        "no-start" => return Err(io::Error::other("the dummy lacks its weights")),
        "slow-start" => thread::sleep(Duration::from_secs(3)),
        "busy" => drop(thread::spawn(|| {
            loop {
                hint::spin_loop();
            }
        })),
        _ => {}
    }
    for line in io::stdin().lines() {
        let line = line?;
        let words: Vec<&str> = line.split_whitespace().collect();
        if line.starts_with(char::is_lowercase) {
            dummy.answer_ugi(&words);
        } else {
            dummy.answer_gomocup(&words);
        }
    }
    Ok(())
}
