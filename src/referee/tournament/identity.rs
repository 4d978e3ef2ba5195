//! What makes two runs the same match: the header, and the ids of the games.

use sha2::{Digest, Sha256};

use super::Tournament;
use super::engine_files::Hasher;
use super::schedule::{Fixture, Format};
use crate::client::EngineSpec;
use crate::records::{Entrant, FORMAT, Header, Settings};
use crate::referee::files;
use crate::referee::play::Board;

pub fn header_of(tournament: &Tournament) -> Header {
    let Tournament { boards, engines, openings, adjudication, .. } = tournament;
    let format = match tournament.format {
        Format::RoundRobin => "roundrobin".to_owned(),
        Format::Gauntlet { seeds } => {
            let names: Vec<&str> = engines[..seeds].iter().map(|engine| &*engine.name).collect();
            format!("gauntlet of {}", names.join(", "))
        }
        Format::Listed(_) => "listed".to_owned(),
    };
    let mut hasher = Hasher::default();
    let entrant = |spec| entrant(spec, hasher.hashes_of(spec, boards));
    Header {
        format: FORMAT,
        version: env!("CARGO_PKG_VERSION").to_owned(),
        date: files::now(),
        games: boards.iter().map(Board::to_string).collect(),
        settings: settings([
            ("tournament", Some(format)),
            ("openings", Some(openings.to_string())),
            ("srand", Some(openings.seed.to_string())),
            ("maxmoves", adjudication.max_moves.map(|moves| moves.to_string())),
            ("drawafter", adjudication.draw_after.map(|plies| plies.to_string())),
            ("draw", adjudication.draw.map(|rule| rule.to_string())),
            ("resign", adjudication.resign.map(|rule| rule.to_string())),
        ]),
        plan: settings([
            ("rounds", tournament.rounds.map(|rounds| rounds.to_string())),
            ("shard", Some(tournament.shard.to_string())),
            ("sprt", tournament.sprt.map(|sprt| sprt.to_string())),
            ("penta", (!tournament.counts_pairs).then(|| "false".to_owned())),
        ]),
        hashes: settings([("openings", openings.book.as_ref().map(|book| book.hash.clone()))]),
        engines: engines.iter().map(entrant).collect(),
    }
}

/// A key that was added after the first release is left out at its default, which keeps old ids.
fn entrant(spec: &EngineSpec, hashes: Settings) -> Entrant {
    let switch = |is_on: bool| is_on.then(|| "on".to_owned());
    let arguments = spec.arguments(None);
    let mut keys = settings([
        ("args", (!arguments.is_empty()).then(|| serde_json::Value::from(arguments).to_string())),
        ("dir", spec.dir.as_ref().map(|dir| dir.display().to_string())),
        ("proto", Some(spec.protocol.to_string())),
        ("limits", Some(spec.limits.to_string())),
        ("timemargin", Some(spec.limits.margin.as_millis().to_string())),
        ("stall", Some(spec.stall.as_secs_f64().to_string())),
        ("restart", switch(spec.restart)),
        ("memory", spec.memory_mib.map(|mib| mib.to_string())),
        ("suspend", switch(spec.suspend)),
        ("ponder", switch(spec.ponder)),
        ("sendboard", switch(spec.sends_board)),
        ("overruns", spec.limits.carries_overruns.then(|| "carried".to_owned())),
    ]);
    for (name, value) in &spec.options {
        keys.insert(format!("option.{}", name.to_lowercase()), value.clone());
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::records::{Entry, MatchReader};

    #[test]
    fn a_file_of_format_1_has_the_ids_and_settings_that_its_command_gives() {
        let file = include_bytes!("../../../tests/data/format-1.jsonl");
        let mut entries = MatchReader::new(&file[..]).map(Result::unwrap);
        let Some(Entry::Header(header)) = entries.next() else { panic!("it has no header") };
        let spec = EngineSpec::parse(["name=A", "nodes=300", "option.Tables=false"]).unwrap();
        assert_eq!(entrant(&spec, Settings::new()).settings, header.engines[0].settings);
        for entry in entries {
            let Entry::Game(game) = entry else { panic!("it has one header") };
            let engines = if game.p1 == "A" { [0, 1] } else { [1, 0] };
            let fixture = Fixture { round: game.round, board: 0, engines };
            assert_eq!(game_id(&header, fixture, &game.game.parse().unwrap()), game.id);
        }
    }
}
