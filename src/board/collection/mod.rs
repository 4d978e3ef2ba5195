//! The games of a file to replay: the one on the command line, or one that the page has sent.
//!
//! A file is read once, and again only if it changes. A match file that grows is read on from
//! where it ended.

mod listing;
mod match_index;
mod origin;
mod read_whole;
mod recorded;

use anyhow::{Context, Result, bail};

pub use listing::{GameList, Query};
pub use origin::Origin;
pub use recorded::RecordedGame;

use crate::records::{Format, Named, Source};
use listing::{Damage, Summary};
use match_index::MatchIndex;
use origin::Stamp;
use read_whole::ReadWhole;

pub struct Collection {
    origin: Origin,
    named: Named,
    stamp: Stamp,
    contents: Contents,
}

enum Contents {
    Match(MatchIndex),
    Other(ReadWhole),
}

impl Collection {
    /// Fails only if the file has no game, and is no match that has yet to finish one.
    pub fn read(origin: Origin, named: Named) -> Result<Collection> {
        let stamp = origin.stamp()?;
        let contents = Contents::read(&origin, &named)?;
        Ok(Collection { origin, named, stamp, contents })
    }

    pub fn list(&mut self, query: &Query) -> Result<GameList> {
        self.refresh()?;
        let (summaries, damage) = self.contents.listed();
        let warning = damage.warning(&self.origin.name(), self.is_match());
        Ok(GameList::new(summaries, query, warning, self.is_match()))
    }

    /// The game with this index, as far as its moves are legal.
    pub fn game(&mut self, index: usize) -> Result<RecordedGame> {
        self.refresh()?;
        let number = index.saturating_add(1);
        let summary = self.contents.listed().0.get(index).cloned();
        let summary = summary.with_context(|| format!("there is no game {number}"))?;
        let game = match &self.contents {
            Contents::Match(games) => games.game(&self.origin, index, summary),
            Contents::Other(games) => games.game(index, summary),
        };
        let mut game = game.with_context(|| format!("game {number} cannot be shown"))?;
        game.warning =
            game.warning.map(|fault| format!("Game {number} is shown only up to {fault}"));
        Ok(game)
    }

    fn is_match(&self) -> bool {
        matches!(self.contents, Contents::Match(_))
    }

    fn refresh(&mut self) -> Result<()> {
        let stamp = self.origin.stamp()?;
        if stamp != self.stamp {
            match &mut self.contents {
                Contents::Match(games) if stamp.length > self.stamp.length => {
                    games.read_on(&self.origin)?;
                }
                contents => *contents = Contents::read(&self.origin, &self.named)?,
            }
            self.stamp = stamp;
        }
        Ok(())
    }
}

impl Contents {
    fn read(origin: &Origin, named: &Named) -> Result<Contents> {
        let mut source = Source::new(origin.open()?)?;
        source.path = Some(origin.name().into());
        let mut damage = None;
        if source.format != Format::Match {
            let games = ReadWhole::new(source.games(named.clone()));
            if !games.summaries.is_empty() {
                return Ok(Contents::Other(games));
            }
            // It may yet be a match file whose first line is damaged.
            damage = Some(games.damage);
        }
        let mut games = MatchIndex::default();
        games.read_on(origin)?;
        if !games.has_header && games.summaries.is_empty() {
            let cause = damage.unwrap_or(games.damage()).first;
            bail!("{} holds no game: {}", origin.name(), cause.as_deref().unwrap_or("it is empty"));
        }
        Ok(Contents::Match(games))
    }

    fn listed(&self) -> (&[Summary], Damage) {
        match self {
            Contents::Match(games) => (&games.summaries, games.damage()),
            Contents::Other(games) => (&games.summaries, games.damage.clone()),
        }
    }
}
