//! Notices when one name stood for different engines, whose games a report then pools.

use std::collections::{BTreeMap, HashMap};

use crate::records::{Entrant, Header};

#[derive(Default)]
pub struct Lineage {
    /// The entrants of the header in force that have yet to play under it. Only a game makes an
    /// entry count, since one that never started is free to change.
    idle: HashMap<String, Entrant>,
    /// Each name as it first played, and in which file.
    originals: HashMap<String, (Entrant, String)>,
    /// By name and setting, the first difference that was seen.
    differences: BTreeMap<String, BTreeMap<String, String>>,
}

impl Lineage {
    pub fn note_header(&mut self, header: &Header) {
        let entries = header.engines.iter().map(|entrant| (entrant.name.clone(), entrant.clone()));
        self.idle = entries.collect();
    }

    pub fn note_player(&mut self, name: &str, file: &str) {
        let Some(now) = self.idle.remove(name) else { return };
        let Some((before, origin)) = self.originals.get(name) else {
            self.originals.insert(name.to_owned(), (now, file.to_owned()));
            return;
        };
        let mut differ = |topic: &String, difference: String| {
            let known = self.differences.entry(name.to_owned()).or_default();
            known.entry(topic.clone()).or_insert(difference);
        };
        let shown = |value: Option<&String>| value.map_or("unset".to_owned(), |v| format!("'{v}'"));
        for key in before.settings.keys().chain(now.settings.keys()) {
            let [was, is] = [before, &now].map(|entrant| shown(entrant.settings.get(key)));
            if was != is {
                differ(key, format!("{key} is {was} in {origin} and {is} in {file}"));
            }
        }
        // Which files are hashed depends on the boards, so only those in both can be compared.
        for (key, hash) in &before.hashes {
            if now.hashes.get(key).is_some_and(|other| other != hash) {
                differ(key, format!("its {key} has one hash in {origin} and another in {file}"));
            }
        }
    }

    /// For every name, or for `only` one.
    pub fn warnings(&self, only: Option<&str>) -> Vec<String> {
        let warning = |(name, differences): (&String, &BTreeMap<String, String>)| {
            let differences: Vec<&str> = differences.values().map(String::as_str).collect();
            format!("{name}'s games are pooled, although {}", differences.join(", and "))
        };
        let is_wanted = |name: &str| only.is_none_or(|only| only == name);
        self.differences.iter().filter(|(name, _)| is_wanted(name)).map(warning).collect()
    }
}
