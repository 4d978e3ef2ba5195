//! Searches the positions of a game.

use std::sync::Arc;

use crate::analysis::search_afresh;
use crate::analysis::variation::Variation;
use crate::base::{Move, Outcome, Square};
use crate::engine::{Engine, Options};
use crate::records::GameTree;
use crate::rules::Game;
use crate::search::{Limits, Line};

/// A game's main line, all of it legal.
pub struct Script {
    pub start: Game,
    pub moves: Vec<Move>,
}

impl Script {
    pub fn of(tree: &GameTree) -> Arc<Script> {
        Arc::new(Script { start: tree.start.clone(), moves: tree.main_moves() })
    }

    /// What a review has to search: the game after each number of plies, if it has a move.
    pub fn positions(tree: &GameTree) -> Vec<(Arc<Script>, usize)> {
        let script = Script::of(tree);
        let plies = (0..=script.moves.len()).filter(|_| !script.moves.is_empty());
        plies.map(|ply| (script.clone(), ply)).collect()
    }
}

/// What one search shows of a position.
#[derive(Default)]
pub struct Sighting {
    pub fen: String,
    /// Best first. A finished game has none, but an outcome.
    pub lines: Vec<Variation>,
    pub outcome: Option<Outcome>,
    pub winning_squares: Vec<Square>,
}

/// Follows a game move by move. A copy of it for each position would cost the square of its length.
#[derive(Clone)]
pub struct Surveyor {
    limits: Limits,
    place: Option<(Arc<Script>, Game)>,
}

impl Surveyor {
    pub fn new(limits: Limits) -> Surveyor {
        Surveyor { limits, place: None }
    }

    pub fn survey(
        &mut self,
        engine: &mut Engine,
        script: &Arc<Script>,
        ply: usize,
    ) -> anyhow::Result<Sighting> {
        let limits = self.limits.clone();
        let game = self.go_to(script, ply)?;
        let outcome = game.ending().map(|ending| ending.outcome);
        let (lines, winning_squares) = match outcome {
            Some(_) => (Vec::new(), game.position().winning_squares()),
            None => (search(engine, game, &limits)?, Vec::new()),
        };
        Ok(Sighting { fen: game.setup().to_string(), lines, outcome, winning_squares })
    }

    /// The best lines that do not start with the move that was played.
    pub fn rivals(
        &mut self,
        engine: &mut Engine,
        script: &Arc<Script>,
        ply: usize,
    ) -> anyhow::Result<Vec<Variation>> {
        let mut limits = self.limits.clone();
        let game = self.go_to(script, ply)?;
        limits.search_moves = game.legal_moves();
        limits.search_moves.retain(|&mv| mv != script.moves[ply]);
        if limits.search_moves.is_empty() { Ok(Vec::new()) } else { search(engine, game, &limits) }
    }

    fn go_to(&mut self, script: &Arc<Script>, ply: usize) -> anyhow::Result<&Game> {
        self.place.take_if(|(last, game)| !Arc::ptr_eq(last, script) || game.moves().len() > ply);
        let (_, game) = self.place.get_or_insert_with(|| (script.clone(), script.start.clone()));
        for &mv in &script.moves[game.moves().len()..ply] {
            game.play(mv)?;
        }
        Ok(game)
    }
}

fn search(engine: &mut Engine, game: &Game, limits: &Limits) -> anyhow::Result<Vec<Variation>> {
    engine.set_options(Options { game: game.kind().clone(), ..engine.options().clone() })?;
    let shown = |line: Line| Variation { score: line.score.presentable(), pv: line.moves };
    Ok(search_afresh(engine, game, limits)?.lines.into_iter().map(shown).collect())
}
