//! Turns self-play games into flat little-endian arrays, which `scripts/training/data.py` reads.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::record::{self, Record, Turn};
use crate::games::features::{self, Sampler};
use crate::games::{GameKind, Rule};

/// The score that multiplies the odds of winning by e.
const SCALE: f32 = 200.0;

#[derive(clap::Args)]
pub struct Samples {
    /// Self-play files, with K = 5 and all of one rule
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The weight of the rest of the game in a position's value, against its own search
    #[arg(long, default_value_t = 0.8)]
    lambda: f32,
    /// The folder to write
    #[arg(long)]
    out: PathBuf,
}

struct Arrays {
    positions: BufWriter<File>,
    cells: BufWriter<File>,
    count: u64,
    /// The rule of the first game, and its sampler.
    sampler: Option<(Rule, Sampler)>,
}

impl Samples {
    pub fn run(&self) -> anyhow::Result<()> {
        ensure!((0.0..=1.0).contains(&self.lambda), "--lambda must be from 0 to 1");
        fs::create_dir_all(&self.out)?;
        let create = |name| {
            let path = self.out.join(name);
            let file = File::create(&path).with_context(|| format!("{}", path.display()));
            file.map(BufWriter::new)
        };
        let mut lines = create("lines.bin")?;
        features::line_facts().try_for_each(|facts| write_numbers(&mut lines, &facts))?;
        let (positions, cells) = (create("positions.bin")?, create("cells.bin")?);
        let mut arrays = Arrays { positions, cells, count: 0, sampler: None };
        self.files.iter().try_for_each(|path| self.add_file(path, &mut arrays))?;
        let (rule, sampler) = arrays.sampler.context("the files hold no games")?;
        let mut rows = create("rows.bin")?;
        write_numbers(&mut rows, sampler.rows.as_flattened())?;
        fs::write(self.out.join("rule.txt"), rule.name())?;
        [lines, rows, arrays.positions, arrays.cells].iter_mut().try_for_each(Write::flush)?;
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
        let kind: GameKind = record.game.parse()?;
        let rule = kind.rule().filter(|_| kind.line_length() == Some(features::K));
        let rule = rule.with_context(|| format!("K is not {}", features::K))?;
        let (first, sampler) = arrays.sampler.get_or_insert_with(|| (rule, Sampler::new(rule)));
        ensure!(rule == *first, "this game is {rule}, and the first was {first}");
        let mut game = kind.new_game();
        game.play_all(record.opening.iter().map(String::as_str))?;
        let targets = targets(&record.turns, self.lambda);
        for (Turn(best, _, other), target) in record.turns.iter().zip(targets) {
            if let Some(sample) = sampler.sample(game.position(), best.parse()?) {
                let best = sample.best.map_or(u16::MAX, |best| best as u16);
                let counts = [sample.cells.len() as u16, sample.candidates as u16, best];
                write_numbers(&mut arrays.positions, &counts)?;
                arrays.positions.write_all(&target.to_le_bytes())?;
                write_numbers(&mut arrays.cells, sample.cells.as_flattened())?;
                arrays.count += 1;
            }
            game.play_text(other.as_ref().unwrap_or(best))?;
        }
        Ok(())
    }
}

fn write_numbers(file: &mut impl Write, numbers: &[u16]) -> std::io::Result<()> {
    numbers.iter().try_for_each(|number| file.write_all(&number.to_le_bytes()))
}

/// Each mover's expected points, by TD(λ). Nothing is learned across a deviation or a proof.
fn targets(turns: &[Turn], lambda: f32) -> Vec<f32> {
    let mut targets = vec![0.0; turns.len()];
    for (index, Turn(_, score, other)) in turns.iter().enumerate().rev() {
        let own = 1.0 / (1.0 + libm::expf(-*score as f32 / SCALE));
        let later = targets.get(index + 1).filter(|_| other.is_none() && score.abs() < record::WON);
        targets[index] = later.map_or(own, |later| own + lambda * (1.0 - later - own));
    }
    targets
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_result_fades_backwards_and_stops_at_a_deviation() {
        let turn = |score, other: Option<&str>| Turn("a1".into(), score, other.map(String::from));
        let turns = [turn(0, Some("b1")), turn(0, None), turn(0, None), turn(record::WON, None)];
        assert_eq!(targets(&turns, 0.5), [0.5, 0.625, 0.25, 1.0]);
    }
}
