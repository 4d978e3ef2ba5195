//! As much of an m,n,k board as a random mover needs.

const EMPTY: u8 = b'.';
const STONES: [u8; 2] = *b"xo";

pub struct Board {
    rows: usize,
    pub columns: usize,
    k: usize,
    /// Rank by rank from the bottom.
    cells: Vec<u8>,
    pub mover: usize,
    last: Option<usize>,
}

impl Board {
    pub fn new(rows: usize, columns: usize, k: usize) -> Board {
        Board { rows, columns, k, cells: vec![EMPTY; rows * columns], mover: 0, last: None }
    }

    pub fn play(&mut self, cell: usize) {
        self.cells[cell] = STONES[self.mover];
        (self.mover, self.last) = (1 - self.mover, Some(cell));
    }

    /// Reads the words after `position`. Boards are at most 26 files wide.
    pub fn set(&mut self, words: &[&str]) {
        self.clear();
        if let ["fen", ranks, side @ ("x" | "o"), ..] = words {
            self.cells = ranks.rsplit('/').flat_map(expand_rank).collect();
            self.mover = usize::from(*side == "o");
        }
        for name in words.iter().skip_while(|&&word| word != "moves") {
            if let Some(cell) = self.cell_named(name) {
                self.play(cell);
            }
        }
    }

    pub fn clear(&mut self) {
        *self = Board::new(self.rows, self.columns, self.k);
    }

    pub fn stones(&self) -> usize {
        self.cells.iter().filter(|&&cell| cell != EMPTY).count()
    }

    pub fn is_empty(&self, cell: usize) -> bool {
        self.cells[cell] == EMPTY
    }

    pub fn cell_named(&self, name: &str) -> Option<usize> {
        let rank: usize = name.get(1..)?.parse().ok()?;
        Some((rank - 1) * self.columns + usize::from(name.as_bytes()[0] - b'a'))
    }

    pub fn name_of(&self, cell: usize) -> String {
        format!("{}{}", char::from(b'a' + (cell % self.columns) as u8), cell / self.columns + 1)
    }

    fn has_line_through(&self, cell: usize) -> bool {
        let (file, rank) = (cell % self.columns, cell / self.columns);
        let run = |across: isize, up: isize| {
            let stone_at = |steps: isize| {
                let file = file.checked_add_signed(steps * across).filter(|&f| f < self.columns)?;
                self.cells.get(rank.checked_add_signed(steps * up)? * self.columns + file)
            };
            (1..).take_while(|&steps| stone_at(steps) == Some(&self.cells[cell])).count()
        };
        [(1, 0), (0, 1), (1, 1), (1, -1)]
            .iter()
            .any(|&(x, y)| 1 + run(x, y) + run(-x, -y) >= self.k)
    }

    pub fn result(&self) -> &'static str {
        match self.last {
            Some(cell) if self.has_line_through(cell) => ["p2win", "p1win"][self.mover],
            _ if self.cells.contains(&EMPTY) => "none",
            _ => "draw",
        }
    }

    pub fn hash(&self, seed: u64) -> u64 {
        let mix = |hash: u64, &cell: &u8| {
            (hash ^ u64::from(cell)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
        };
        self.cells.iter().fold(seed << 8, mix)
    }

    pub fn random_move(&self, seed: u64) -> usize {
        let empty: Vec<usize> = (0..self.cells.len()).filter(|&c| self.cells[c] == EMPTY).collect();
        empty[(self.hash(seed) % empty.len() as u64) as usize]
    }
}

fn expand_rank(rank: &str) -> Vec<u8> {
    let runs = rank.split_inclusive(['x', 'o']).flat_map(|part| {
        let (count, stone) = part.split_at(part.find(['x', 'o']).unwrap_or(part.len()));
        std::iter::repeat_n(EMPTY, count.parse().unwrap_or(0)).chain(stone.bytes())
    });
    runs.collect()
}
