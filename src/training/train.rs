//! Trains a network on self-play games, holding only a few thousand of them at a time.

use std::num::NonZero;
use std::path::PathBuf;
use std::{fs, thread};

use anyhow::ensure;

use super::blocks::Block;
use super::network_file::{read_weights, rule_of, with_suffix, write_weights};
use super::targets::Horizon;
use crate::base::Random;
use crate::games::learning::{Examples, Learner, Losses, Weights};
use crate::games::{GameKind, Rule};

const BATCH: usize = 2048;
/// The examples that are shuffled together.
const MOST_BYTES: usize = 200 << 20;
/// The rate rises over this many steps, while the optimiser gets to know the slopes.
const WARMING_STEPS: f32 = 50.0;

#[derive(clap::Args)]
pub struct Train {
    /// Self-play files, on any boards
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// A game with the rule of the files
    #[arg(long, default_value = "gomoku")]
    game: GameKind,
    /// A network of any rule to start from, in place of random weights
    #[arg(long, value_name = "FILE")]
    start: Option<PathBuf>,
    /// Passes over the games
    #[arg(long, default_value = "2")]
    epochs: NonZero<u32>,
    /// The highest learning rate. It falls to 0 by the end
    #[arg(long, default_value_t = 0.01, value_parser = parse_rate)]
    rate: f32,
    #[command(flatten)]
    horizon: Horizon,
    /// [default: one for each core]
    #[arg(long)]
    threads: Option<NonZero<u8>>,
    /// The network file to write. Until then, FILE.N holds it after N passes, to resume from
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

fn parse_rate(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|rate| (0.0..=0.1).contains(rate)).ok_or("it must be from 0 to 0.1")
}

impl Train {
    pub fn run(&self) -> anyhow::Result<()> {
        let (rule, epochs) = (rule_of(&self.game)?, self.epochs.get());
        let done = (1..epochs).rfind(|&epoch| self.checkpoint(epoch).exists());
        let weights = match done.map(|epoch| self.checkpoint(epoch)).or(self.start.clone()) {
            Some(path) => read_weights(&path)?.for_rule(rule),
            None => Weights::random(rule, Random::new(0)),
        };
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let threads = self.threads.map_or(cores, |threads| threads.get().into());
        let (mut learner, blocks) = (Learner::new(weights, threads), Block::all_of(&self.files)?);
        for epoch in done.unwrap_or(0)..epochs {
            self.learn_once(rule, epoch, blocks.clone(), &mut learner)?;
            let Losses { examples, value, prior, draw } = learner.take_losses();
            ensure!(examples > 0.0, "the files hold no positions to learn from");
            let losses = format!("value {value:.4}, prior {prior:.3}, draw {draw:.3}");
            println!("epoch {}: {examples} positions, {losses}", epoch + 1);
            let path =
                if epoch + 1 < epochs { self.checkpoint(epoch + 1) } else { self.out.clone() };
            write_weights(learner.weights(), &path)?;
        }
        (1..epochs).map(|epoch| self.checkpoint(epoch)).for_each(|path| _ = fs::remove_file(path));
        Ok(())
    }

    /// One pass over the games. The rate falls with the share of all passes that is left.
    fn learn_once(
        &self,
        rule: Rule,
        epoch: u32,
        mut blocks: Vec<Block>,
        learner: &mut Learner,
    ) -> anyhow::Result<()> {
        let (mut random, mut examples) = (Random::new(epoch.into()), Examples::new(rule));
        random.shuffle(&mut blocks);
        let (epochs, count, mut unread) = (self.epochs.get(), blocks.len(), blocks.into_iter());
        while unread.len() > 0 {
            let before = unread.len() as f32;
            self.load(rule, &mut unread, &mut examples)?;
            let mut order: Vec<usize> = (0..examples.count()).collect();
            random.shuffle(&mut order);
            let blocks_per_example = (before - unread.len() as f32) / order.len() as f32;
            for (number, batch) in order.chunks(BATCH).enumerate() {
                let blocks_left = before - (number * BATCH) as f32 * blocks_per_example;
                let passes_left = (epochs - epoch - 1) as f32 + blocks_left / count as f32;
                let warmth = (learner.steps() + 1) as f32 / WARMING_STEPS;
                learner.learn(
                    &examples,
                    batch,
                    self.rate * warmth.min(passes_left / epochs as f32),
                );
            }
        }
        Ok(())
    }

    fn checkpoint(&self, epoch: u32) -> PathBuf {
        with_suffix(&self.out, &epoch.to_string())
    }

    /// Reads blocks until there are no more, or the examples have their share of memory.
    fn load<'a>(
        &self,
        rule: Rule,
        unread: &mut impl Iterator<Item = Block<'a>>,
        examples: &mut Examples,
    ) -> anyhow::Result<()> {
        examples.clear();
        while examples.bytes() < MOST_BYTES {
            let Some(block) = unread.next() else { break };
            block.for_each_game(|record| {
                let (theirs, game) = record.start()?;
                ensure!(theirs == rule, "its rule is {theirs}, and that of --game is {rule}");
                Ok(examples.add_game(game, &self.horizon.lessons(&record.turns)?)?)
            })?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::super::tests::run;
    use super::*;

    #[test]
    fn training_changes_a_network_into_one_that_plays_and_resumes_from_the_last_pass() {
        let folder = tempfile::tempdir().unwrap();
        let (run, file) = (|words| run(folder.path(), words), |name| folder.path().join(name));
        let bytes = |name| fs::read(file(name)).unwrap();
        run("adapt --game renju --out @start").unwrap();
        run("selfplay --game renju:9,9 --rounds 6 --nodes 50 --out @games").unwrap();
        run("train @games --game renju --start @start --threads 2 --out @new").unwrap();
        assert!(bytes("new") != bytes("start") && !file("new.1").exists());
        run("selfplay --game renju --rounds 1 --nodes 50 --network @new --out @more").unwrap();

        fs::copy(file("new"), file("resumed.1")).unwrap();
        run("train @games --game renju --start @start --rate 0 --out @resumed").unwrap();
        assert!(bytes("resumed") == bytes("new"));

        let refusal = run("train @games --out @other").unwrap_err();
        assert!(
            format!("{refusal:#}").contains("its rule is renju, and that of --game is freestyle")
        );
    }
}
