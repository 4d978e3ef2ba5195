//! The files that can be replayed.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};
use axum::body::Bytes;

use super::collection::{Collection, Origin, Query};
use super::study::fingerprint;
use crate::games::GameKind;
use crate::records::Named;

/// The files sent by the page that are held at once. The one used longest ago gives way.
const MOST_SENT: usize = 8;

#[derive(Default)]
pub struct Files {
    /// The name of the command line's file.
    pub name: Option<String>,
    named: Mutex<Option<Collection>>,
    sent: Mutex<VecDeque<(String, Collection)>>,
}

impl Files {
    /// `game` fills in what the file leaves out.
    pub fn new(path: Option<PathBuf>, game: Option<GameKind>) -> Result<Files> {
        let Some(origin) = path.map(Origin::Disk) else { return Ok(Files::default()) };
        let name = Some(origin.name());
        let mut file = Collection::read(origin, game.map_or(Named::Nothing, Named::Required))?;
        if let Some(warning) = file.list(&Query::default())?.warning {
            super::tell(&format!("warning: {warning}"));
        }
        Ok(Files { name, named: Mutex::new(Some(file)), ..Files::default() })
    }

    /// Reads a file that the page has sent, and gives the key to ask for it by.
    pub fn receive(&self, name: String, bytes: Bytes, on_the_board: GameKind) -> Result<String> {
        let key = fingerprint(&bytes);
        let file = Collection::read(Origin::Sent { name, bytes }, Named::Preferred(on_the_board))?;
        let mut sent = locked(&self.sent);
        sent.retain(|(other, _)| *other != key);
        sent.push_front((key.clone(), file));
        sent.truncate(MOST_SENT);
        Ok(key)
    }

    /// Asks the file with this key or, with none, the command line's.
    pub fn ask<T>(
        &self,
        key: Option<&str>,
        question: impl FnOnce(&mut Collection) -> Result<T>,
    ) -> Result<T> {
        let Some(key) = key else {
            let mut file = locked(&self.named);
            return question(file.as_mut().context("the board was started without a file")?);
        };
        let mut sent = locked(&self.sent);
        let file = sent.iter().position(|(other, _)| other == key).and_then(|at| sent.remove(at));
        sent.push_front(file.context("the board no longer holds that file: open it again")?);
        question(&mut sent[0].1)
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
