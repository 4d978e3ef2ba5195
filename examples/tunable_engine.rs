//! An m,n,k engine whose best values are known, on which `plyline-referee tune` can be tried.
//!
//! It races along its own edge of the board, and the further its options lie from `Width=70` and
//! `Weight=0.3`, the more moves it wastes. Its luck depends only on the options and the position.
//!
//! ```text
//! plyline-referee tune --game mnk:9,9,4 --engine cmd=target/debug/examples/tunable_engine \
//!     --param Width=20,0,100 Weight=0.8,0,1 --openings random=2 --rounds 300 --out tune.jsonl
//! ```

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;

struct Racer {
    rows: usize,
    columns: usize,
    width: f64,
    weight: f64,
    moves: Vec<String>,
}

impl Racer {
    fn set_option(&mut self, name: &str, value: &str) {
        let number = |text: &str| text.parse::<f64>().expect("the value is a number");
        match (name, &value.split([':', ',']).collect::<Vec<_>>()[..]) {
            ("Game", ["mnk", rows, columns, _]) => {
                (self.rows, self.columns) = (number(rows) as usize, number(columns) as usize);
            }
            ("Width", _) => self.width = number(value),
            ("Weight", _) => self.weight = number(value),
            _ => {}
        }
    }

    fn choose_move(&self) -> String {
        let mut hasher = DefaultHasher::new();
        (self.width.to_bits(), self.weight.to_bits(), &self.moves).hash(&mut hasher);
        let luck = hasher.finish();
        let distance = ((self.width - 70.0) / 100.0).hypot(self.weight - 0.3);
        let is_wasted = ((luck % 1000) as f64) < 1000.0 * (0.1 + distance);

        let edge = [1, self.rows][self.moves.len() % 2];
        let squares = (1..=self.rows)
            .flat_map(|rank| (b'a'..).take(self.columns).map(move |file| (rank, file)));
        let squares = squares.map(|(rank, file)| (rank, format!("{}{rank}", char::from(file))));
        let (on_edge, elsewhere): (Vec<_>, Vec<_>) = squares
            .filter(|(_, name)| !self.moves.contains(name))
            .partition(|&(rank, _)| rank == edge);
        let waste = elsewhere.get((luck >> 32) as usize % elsewhere.len().max(1));
        let choice = waste.filter(|_| is_wasted).or(on_edge.first()).or(waste);
        choice.expect("a square is free").1.clone()
    }
}

fn main() -> io::Result<()> {
    let mut racer = Racer { rows: 9, columns: 9, width: 20.0, weight: 0.8, moves: Vec::new() };
    for line in io::stdin().lines() {
        match line?.split_whitespace().collect::<Vec<_>>()[..] {
            ["ugi"] => {
                println!("option name Game type string default mnk:9,9,4");
                println!("option name Width type spin default 20 min 0 max 100");
                println!("option name Weight type string default 0.8");
                println!("ugiok");
            }
            ["isready"] => println!("readyok"),
            ["setoption", "name", name, "value", value] => racer.set_option(name, value),
            ["position", "startpos", ref rest @ ..] => {
                racer.moves = rest.iter().skip(1).map(|&name| name.to_owned()).collect();
            }
            ["go", ..] => println!("bestmove {}", racer.choose_move()),
            ["quit"] => break,
            _ => {}
        }
    }
    Ok(())
}
