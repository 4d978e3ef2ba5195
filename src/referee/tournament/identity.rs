//! What makes two runs the same match: the header, and the ids of the games.

use sha2::{Digest, Sha256};

use super::Tournament;
use super::schedule::{Fixture, Format};
use crate::client::EngineSpec;
use crate::records::{Entrant, FORMAT, Header, Settings};
use crate::referee::files::hash_file;
use crate::referee::play::Board;

/// The key of the hash of an engine's program.
pub const PROGRAM: &str = "program";

pub fn header_of(tournament: &Tournament) -> Header {
    let Tournament { boards, engines, openings, adjudication, .. } = tournament;
    let format = match tournament.format {
        Format::RoundRobin => "roundrobin".to_owned(),
        Format::Gauntlet { seeds } => {
            let names: Vec<&str> = engines[..seeds].iter().map(|engine| &*engine.name).collect();
            format!("gauntlet of {}", names.join(", "))
        }
    };
    Header {
        format: FORMAT,
        version: env!("CARGO_PKG_VERSION").to_owned(),
        date: format!("{:.0}", jiff::Timestamp::now()),
        games: boards.iter().map(Board::to_string).collect(),
        settings: settings([
            ("tournament", Some(format)),
            ("openings", Some(openings.to_string())),
            ("srand", Some(openings.seed.to_string())),
            ("maxmoves", adjudication.max_moves.map(|moves| moves.to_string())),
            ("draw", adjudication.draw.map(|rule| rule.to_string())),
            ("resign", adjudication.resign.map(|rule| rule.to_string())),
        ]),
        plan: settings([
            ("rounds", tournament.rounds.map(|rounds| rounds.to_string())),
            ("shard", Some(tournament.shard.to_string())),
            ("sprt", tournament.sprt.map(|sprt| sprt.to_string())),
        ]),
        hashes: settings([("openings", openings.book.as_ref().map(|book| book.hash.clone()))]),
        engines: engines.iter().map(|engine| entrant(engine, boards)).collect(),
    }
}

fn entrant(spec: &EngineSpec, boards: &[Board]) -> Entrant {
    let arguments = spec.arguments(None);
    let mut keys = settings([
        ("args", (!arguments.is_empty()).then(|| serde_json::Value::from(arguments).to_string())),
        ("dir", spec.dir.as_ref().map(|dir| dir.display().to_string())),
        ("proto", Some(spec.protocol.to_string())),
        ("limits", Some(spec.limits.to_string())),
        ("timemargin", Some(spec.limits.margin.as_millis().to_string())),
        ("stall", Some(spec.stall.as_secs_f64().to_string())),
        ("restart", spec.restart.then(|| "on".to_owned())),
    ]);
    for (name, value) in &spec.options {
        keys.insert(format!("option.{}", name.to_lowercase()), value.clone());
    }
    let mut hashes = settings([(PROGRAM, spec.program().ok().and_then(|path| hash_file(&path)))]);
    for argument in boards.iter().flat_map(|board| spec.arguments(board.kind())) {
        let key = format!("arg {argument}");
        if !hashes.contains_key(&key) {
            hashes.extend(hash_file(&spec.in_dir(&argument)).map(|hash| (key, hash)));
        }
    }
    let cmd = spec.cmd.clone().unwrap_or_default();
    Entrant { name: spec.name.clone(), cmd, settings: keys, hashes, ..Entrant::default() }
}

fn settings<const N: usize>(entries: [(&str, Option<String>); N]) -> Settings {
    entries.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))).collect()
}

/// The same in every shard and every resumed run, and different in any other match.
pub fn game_id(header: &Header, fixture: Fixture, board: &Board) -> String {
    let players = fixture.engines.map(|engine| &header.engines[engine]);
    let players = players.map(|entrant| (&entrant.name, &entrant.settings, &entrant.hashes));
    let facts = (&header.settings, &header.hashes, board.to_string(), fixture.round, players);
    let digest = Sha256::digest(serde_json::to_vec(&facts).expect("the keys are strings"));
    format!("{digest:.24x}")
}
