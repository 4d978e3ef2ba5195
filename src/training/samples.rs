//! Turns self-play games into flat little-endian arrays, which `scripts/training/data.py` reads.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{self, Path, PathBuf};

use anyhow::{Context, ensure};

use super::record::{self, Record};
use super::targets::Horizon;
use crate::games::Rule;
use crate::games::features::{self, Sample};

#[derive(clap::Args)]
pub struct Samples {
    /// Self-play files of freestyle, with K = 5
    #[arg(required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    horizon: Horizon,
    /// The folder to write
    #[arg(long)]
    out: PathBuf,
}

struct Arrays {
    positions: BufWriter<File>,
    cells: BufWriter<File>,
    count: u64,
}

impl Samples {
    pub fn run(&self) -> anyhow::Result<()> {
        fs::create_dir_all(&self.out)?;
        let create = |name| {
            let path = self.out.join(name);
            let file = File::create(&path).with_context(|| format!("{}", path.display()));
            file.map(BufWriter::new)
        };
        let mut lines = create("lines.bin")?;
        features::line_facts().try_for_each(|facts| write_numbers(&mut lines, &facts))?;
        let (positions, cells) = (create("positions.bin")?, create("cells.bin")?);
        let mut arrays = Arrays { positions, cells, count: 0 };
        self.files.iter().try_for_each(|path| self.add_file(path, &mut arrays))?;
        // `scripts/training/train.py` learns from the games themselves.
        let files = self.files.iter().map(path::absolute).collect::<Result<Vec<_>, _>>()?;
        let mut sources = create("sources.json")?;
        let lambda = self.horizon.lambda;
        serde_json::to_writer(
            &mut sources,
            &serde_json::json!({ "files": files, "lambda": lambda }),
        )?;
        [lines, sources, arrays.positions, arrays.cells].iter_mut().try_for_each(Write::flush)?;
        println!("{} positions", arrays.count);
        Ok(())
    }

    fn add_file(&self, path: &Path, arrays: &mut Arrays) -> anyhow::Result<()> {
        for record in record::read(path)?.0 {
            self.add_game(&record, arrays)
                .with_context(|| format!("{}, round {}", path.display(), record.round))?;
        }
        Ok(())
    }

    fn add_game(&self, record: &Record, arrays: &mut Arrays) -> anyhow::Result<()> {
        let (rule, mut game) = record.start()?;
        ensure!(rule == Rule::Freestyle, "its rule is {rule}, and samples are of freestyle");
        for lesson in self.horizon.lessons(&record.turns)? {
            if let Some(sample) = Sample::of(game.position(), lesson.best) {
                let best = sample.best.map_or(u16::MAX, |best| best as u16);
                let counts = [sample.cells.len() as u16, sample.candidates as u16, best];
                write_numbers(&mut arrays.positions, &counts)?;
                arrays.positions.write_all(&lesson.points.to_le_bytes())?;
                write_numbers(&mut arrays.cells, sample.cells.as_flattened())?;
                arrays.count += 1;
            }
            game.play(lesson.played)?;
        }
        Ok(())
    }
}

pub fn write_numbers(file: &mut impl Write, numbers: &[u16]) -> std::io::Result<()> {
    numbers.iter().try_for_each(|number| file.write_all(&number.to_le_bytes()))
}
