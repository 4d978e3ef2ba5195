//! A classic player: the options, completed by the level's preset.

use std::hash::{BuildHasher, RandomState};

use super::value::MAX_DEPTH;
use super::{Algorithm, Evaluation, Level, Ordering, Repertoire, Settings, Step, evaluation_names};
use crate::base::Random;
use crate::search::{Limits, Request};

pub struct Player<'a> {
    pub(super) game: &'a dyn Repertoire,
    pub(super) algorithm: Algorithm,
    pub(super) evaluation: Box<dyn Evaluation>,
    pub(super) ordering: Ordering,
    pub(super) noise: u8,
    seed: u64,
    /// The greatest depth, which only a level has.
    level_depth: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("Eval {name} does not fit this game, whose evaluations are {}", fitting.join(", "))]
pub struct UnfitEvaluation {
    name: &'static str,
    fitting: Vec<&'static str>,
}

impl<'a> Player<'a> {
    /// The player that `settings` ask for, or `None` if that is the tuned search.
    pub fn new(
        game: &'a dyn Repertoire,
        settings: &Settings,
    ) -> Result<Option<Player<'a>>, UnfitEvaluation> {
        let preset = game.preset(settings.level, settings.algorithm);
        let name = settings.evaluation.unwrap_or(preset.evaluation);
        let fitting = evaluation_names(game);
        if !fitting.contains(&name) {
            return Err(UnfitEvaluation { name, fitting });
        }
        let is_level = settings.level != Level::Full;
        if settings.algorithm.is_none() && !is_level {
            return Ok(None);
        }
        let own = game.evaluations().into_iter().find(|&(own, _)| own == name);
        let terminal: Box<dyn Evaluation> = Box::new(|_: &Step| 0);
        let algorithm = settings.algorithm.unwrap_or(preset.algorithm);
        let sorts = matches!(algorithm, Algorithm::Minimax | Algorithm::AlphaBeta);
        Ok(Some(Player {
            game,
            algorithm,
            evaluation: own.map_or(terminal, |(_, evaluation)| evaluation),
            ordering: if sorts { settings.ordering } else { Ordering::None },
            noise: settings.noise,
            seed: settings.seed,
            level_depth: is_level.then_some(preset.depth),
        }))
    }

    pub(super) fn is_level(&self) -> bool {
        self.level_depth.is_some()
    }

    /// The least of the depths that the limits and the level allow.
    pub(super) fn depth_limit(&self, limits: &Limits) -> Option<u64> {
        [limits.depth, limits.mate, self.level_depth.map(u64::from)].into_iter().flatten().min()
    }

    pub(super) fn greatest_depth(&self, limits: &Limits) -> u32 {
        self.depth_limit(limits).map_or(MAX_DEPTH, |depth| depth.min(MAX_DEPTH.into()) as u32)
    }

    /// One search's chances. Those that repeat still differ from move to move.
    pub(super) fn chances(&self, request: &Request) -> Random {
        let Request { game, limits, .. } = request;
        let repeats = self.seed != 0 || limits.depth.is_some() || limits.nodes.is_some();
        let seed = if repeats { self.seed } else { RandomState::new().hash_one(()) };
        Random::new(seed).fork(game.setup().key()).fork(game.moves().len() as u64)
    }
}
