//! Self-play at a fixed node count. A game depends only on the engine, the settings and its round.

use std::collections::HashSet;
use std::fs::File;
use std::path::PathBuf;

use anyhow::{Context, ensure};

use super::record::{self, FORMAT, Record, Turn, WON};
use crate::base::{Move, Random, Score, Square};
use crate::games::{GameKind, Solo, playable};
use crate::rules::Game;
use crate::search::{Limits, Ramp, Table};

/// A longer game teaches little more, as its positions are so much alike.
const MOST_PLIES: usize = 130;
/// A game this long is given up as drawn once so many scores in a row are so near 0.
const DEAD_AFTER: usize = 40;
const DEAD_TURNS: usize = 10;
const DEAD_SCORE: i32 = 30;
/// An opening that favours either side by more is drawn again.
const MOST_OPENING_SCORE: i32 = 350;
/// One move in this many is not the best, because the search meets such moves all the time.
const DEVIATION_ODDS: usize = 14;
/// The same after such a move, because it meets them in runs.
const RUN_ODDS: usize = 2;
/// A side that is behind by more never deviates, as that would only end the game.
const MOST_DEFICIT: i32 = 60;
/// A hundred hopeless moves at the root would take most of a short search.
pub const ROOT_SHORTFALL: Ramp = Ramp { base: 330, per_ply: 30 };

#[derive(clap::Args)]
pub struct Selfplay {
    #[arg(long, default_value = "gomoku")]
    game: GameKind,
    /// Games to play, over all shards
    #[arg(long)]
    rounds: u64,
    /// Nodes for each move
    #[arg(long, default_value_t = 4000)]
    nodes: u64,
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// A network file to play with, in place of the built-in one
    #[arg(long, value_name = "FILE")]
    network: Option<PathBuf>,
    /// Play only rounds I, I+N, ...
    #[arg(long, value_name = "I/N", default_value = "1/1", value_parser = parse_shard)]
    shard: (u64, usize),
    #[arg(long)]
    out: PathBuf,
}

fn parse_shard(text: &str) -> Result<(u64, usize), &'static str> {
    let numbers = || Some((text.split_once('/')?.0.parse().ok()?, text.split_once('/')?.1));
    numbers()
        .and_then(|(first, step)| Some((first, step.parse().ok()?)))
        .filter(|&(first, step)| (1..=step as u64).contains(&first))
        .ok_or("write I/N, from 1/N to N/N")
}

impl Selfplay {
    pub fn run(&self) -> anyhow::Result<()> {
        let (size, name) = (self.game.size(), self.out.display());
        let is_roomy = self.game.line_length().is_some_and(|k| k >= 4 && size.cells() >= 49);
        ensure!(is_roomy, "self-play needs an m,n,k-game with K of 4 or more and 49 cells or more");
        let opened = File::options().create(true).append(true).open(&self.out);
        let mut file = opened.with_context(|| format!("cannot write {name}"))?;
        file.try_lock().with_context(|| format!("{name} is being written by another run"))?;
        let (played, whole_bytes) = record::read(&self.out)?;
        let is_ours = |old: &Record| old.seed == self.seed && old.game == self.game.to_string();
        ensure!(played.iter().all(is_ours), "{name} holds games of another --game or --seed");
        file.set_len(whole_bytes)?;

        let done: HashSet<u64> = played.into_iter().map(|old| old.round).collect();
        let network = self.network.as_ref().map(|path| {
            std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))
        });
        let mut solo =
            Solo::new(playable(&self.game), network.transpose()?.as_deref(), Table::new(2)?)?;
        solo.style.root_shortfall = ROOT_SHORTFALL;
        let (first, step) = self.shard;
        for round in (first..=self.rounds).step_by(step).filter(|round| !done.contains(round)) {
            record::append(&mut file, &self.play(round, &solo)?)?;
        }
        Ok(())
    }

    fn play(&self, round: u64, solo: &Solo) -> anyhow::Result<Record> {
        let mut random = Random::new(self.seed).fork(round);
        solo.table.clear();
        let mut game = self.level_opening(&mut random, solo);
        let opening = game.moves().iter().map(Move::to_string).collect();
        let mut turns: Vec<Turn> = Vec::new();
        while game.ending().is_none() && game.moves().len() < MOST_PLIES && !is_dead(&turns) {
            let is_decided = turns.last().is_some_and(|turn| turn.1.abs() == WON);
            let nodes = if is_decided { self.nodes / 4 } else { self.nodes };
            let (best, score) = self.search(&game, nodes, Vec::new(), solo);
            let is_in_run = turns.last().is_some_and(|turn| turn.2.is_some());
            let odds = if is_in_run { RUN_ODDS } else { DEVIATION_ODDS };
            let deviates = random.below(odds) == 0 && score > -MOST_DEFICIT;
            let other = deviates.then(|| self.deviation(&game, best, &mut random, solo)).flatten();
            turns.push(Turn(best.to_string(), score, other.map(|mv| mv.to_string())));
            game.play(other.unwrap_or(best))?;
        }
        let game = self.game.to_string();
        Ok(Record { format: FORMAT, game, seed: self.seed, round, opening, turns })
    }

    /// A loose cluster of stones anywhere on the board. The bar is lowered with every try, since
    /// a board may have no level opening.
    fn level_opening(&self, random: &mut Random, solo: &Solo) -> Game {
        let size = self.game.size();
        let mut bar = MOST_OPENING_SCORE;
        loop {
            let (centre, radius) = (size.square(random.below(size.cells())), 2 + random.below(3));
            let is_near = |square: &Square| square.distance(centre) <= radius;
            let mut cluster: Vec<Square> = size.squares().filter(is_near).collect();
            random.shuffle(&mut cluster);
            let mut game = self.game.new_game();
            let mut stones = cluster.into_iter().take(1 + random.below(8));
            if stones.all(|stone| game.play(Move::Place(stone)).is_ok())
                && game.ending().is_none()
                && self.search(&game, self.nodes / 4, Vec::new(), solo).1.abs() <= bar
            {
                return game;
            }
            bar += 10;
        }
    }

    /// A hasty choice among about half of the other moves, unless it loses by force.
    fn deviation(&self, game: &Game, best: Move, random: &mut Random, solo: &Solo) -> Option<Move> {
        let mut others = game.legal_moves();
        others.retain(|&mv| mv != best && random.below(2) == 0);
        let found = (!others.is_empty()).then(|| self.search(game, self.nodes / 8, others, solo));
        found.filter(|&(_, score)| score != -WON).map(|(mv, _)| mv)
    }

    fn search(&self, game: &Game, nodes: u64, among: Vec<Move>, solo: &Solo) -> (Move, i32) {
        let limits = Limits { nodes: Some(nodes), search_moves: among, ..Limits::default() };
        let conclusion = solo.search(game, &limits);
        let line = &conclusion.lines[0];
        let score = match line.score {
            Score::Cp(score) => score,
            Score::Mate(plies) => WON * plies.signum(),
            Score::ProvenDraw => 0,
        };
        (line.moves[0], score)
    }
}

fn is_dead(turns: &[Turn]) -> bool {
    let mut latest = turns.iter().rev().take(DEAD_TURNS);
    turns.len() >= DEAD_AFTER && latest.all(|Turn(_, score, _)| score.abs() <= DEAD_SCORE)
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::Path;

    use super::*;

    fn play(out: &Path, rounds: u64, shard: (u64, usize)) -> Vec<Record> {
        let game = "mnk:9,9,5".parse().unwrap();
        Selfplay { game, rounds, nodes: 200, seed: 7, network: None, shard, out: out.into() }
            .run()
            .unwrap();
        record::read(out).unwrap().0
    }

    #[test]
    fn resumed_and_sharded_runs_play_the_games_of_an_unbroken_one() {
        let folder = tempfile::tempdir().unwrap();
        let [whole, broken, shard] = ["a", "b", "c"].map(|name| folder.path().join(name));
        let games = play(&whole, 4, (1, 1));
        let bytes = fs::read(&whole).unwrap();
        fs::write(&broken, &bytes[..bytes.len() * 2 / 3]).unwrap();
        assert_eq!(play(&broken, 4, (1, 1)), games);
        assert!(play(&shard, 4, (2, 2)).iter().eq(games.iter().skip(1).step_by(2)));
    }
}
