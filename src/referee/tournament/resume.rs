//! Whether a file's match may be carried on by today's command.

use anyhow::{bail, ensure};

use super::engine_files::PROGRAM;
use crate::records::{Entrant, Header, Settings};

/// The header that holds from now on. An engine that `has_played` no game is free to change.
pub fn reconcile(
    stored: &Header,
    mut wanted: Header,
    has_played: impl Fn(&str) -> bool,
    allow_changed: bool,
) -> anyhow::Result<Header> {
    let has_same_games = stored.games.len() == wanted.games.len()
        && stored.games.iter().all(|game| wanted.games.contains(game));
    ensure!(has_same_games, "it was played with --game {}", stored.games.join(" "));
    require_same("", &stored.settings, &wanted.settings)?;
    if let ([before, _], [now, _]) = (&stored.engines[..], &wanted.engines[..])
        && [stored, &wanted].iter().all(|header| header.plan.contains_key("sprt"))
        && has_played(&before.name)
        && wanted.engines[1].name == before.name
    {
        bail!("its SPRT tests {}, which must stay the first engine, not {}", before.name, now.name);
    }
    let mut changed: Vec<String> = Vec::new();
    if stored.hashes != wanted.hashes {
        changed.push("the opening file".to_owned());
    }
    for before in stored.engines.iter().filter(|entrant| has_played(&entrant.name)) {
        let Some(now) = wanted.engines.iter_mut().find(|now| now.name == before.name) else {
            bail!("it has games of {}, which is not among the engines", before.name);
        };
        require_same(&format!("{}'s ", before.name), &before.settings, &now.settings)?;
        let files = changed_files(before, now);
        if files.is_empty() {
            now.hashes.clone_from(&before.hashes);
        }
        changed.extend(files);
    }
    ensure!(
        changed.is_empty() || allow_changed,
        "the hash of {} has changed; pass --allow-changed to go on all the same",
        changed.join(" and of ")
    );
    Ok(wanted)
}

/// Whether `header` says something that a reader of `stored` must learn.
pub fn is_news(stored: &Header, header: &Header) -> bool {
    (&stored.engines, &stored.hashes) != (&header.engines, &header.hashes)
        || ["sprt", "penta"].iter().any(|&key| stored.plan.get(key) != header.plan.get(key))
}

fn require_same(owner: &str, stored: &Settings, wanted: &Settings) -> anyhow::Result<()> {
    let shown = |value: Option<&String>| value.map_or("unset".to_owned(), |v| format!("'{v}'"));
    for key in stored.keys().chain(wanted.keys()) {
        let (before, now) = (stored.get(key), wanted.get(key));
        ensure!(before == now, "{owner}{key} was {}, and is now {}", shown(before), shown(now));
    }
    Ok(())
}

/// A program that has gone is no change: its engine will fail to start, and be named for that.
fn changed_files(before: &Entrant, now: &Entrant) -> Vec<String> {
    if !now.hashes.contains_key(PROGRAM) {
        return Vec::new();
    }
    let changed = before.hashes.iter().filter(|&(file, hash)| now.hashes.get(file) != Some(hash));
    changed.map(|(file, _)| format!("{}'s {file}", before.name)).collect()
}
