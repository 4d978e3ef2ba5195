//! A game's tuned search without an engine around it, for self-play and for tests.

use std::sync::Arc;

use super::player::{NetworkError, Playable, Player};
use crate::rules::Game;
use crate::search::{Conclusion, Control, Crew, Limits, Means, Request, Style, Table};

pub struct Solo {
    pub player: Arc<dyn Player>,
    pub style: Style,
    pub table: Table,
    pub crew: Crew,
    pub multi_pv: usize,
}

impl Solo {
    pub fn new(
        game: &dyn Playable,
        network: Option<&[u8]>,
        table: Table,
    ) -> Result<Solo, NetworkError> {
        let player = game.player(network)?;
        Ok(Solo { style: player.style(), player, table, crew: Crew::default(), multi_pv: 1 })
    }

    /// Searches on this thread, and on each of the crew's.
    pub fn search(&self, game: &Game, limits: &Limits) -> Conclusion {
        let Solo { player, style, table, crew, multi_pv } = self;
        let (control, threads) = (Control::now(), crew.size() + 1);
        let request =
            Request { multi_pv: *multi_pv, threads, ..Request::new(game, limits, &control) };
        player.search(&request, &Means { table, crew, style: *style }, &mut |_, _| {})
    }
}
