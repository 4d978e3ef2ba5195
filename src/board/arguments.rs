//! The command line.

use std::path::PathBuf;

use clap::error::ErrorKind;
use clap::{CommandFactory, FromArgMatches, Parser};

use crate::client::{EngineSpec, Protocol, make_names_unique};
use crate::games::GameKind;

/// Play, analyse, review and replay Gomoku, renju, Neutreeko and their kin in a browser
#[derive(Parser)]
#[command(name = "plyline-board", version)]
struct Arguments {
    /// The game that a new tab starts with, such as neutron, renju or mnk:7,7,4. It also fills in
    /// the rule and board that FILE leaves out [default: neutreeko]
    #[arg(long, value_name = "G")]
    game: Option<GameKind>,

    /// The port on 127.0.0.1; 0 takes any free one [default: 7595 if it is free]
    #[arg(long, value_name = "P")]
    port: Option<u16>,

    /// A UGI engine to offer, as for plyline-referee: cmd=PROGRAM name=NAME arg=WORD
    /// option.NAME=VALUE ... Repeat it for more engines [default: the plyline beside this program]
    #[arg(long, value_name = "KEY=VALUE", num_args = 1..)]
    engine: Vec<String>,

    /// The folder in which games are kept [default: plyline/games in your data folder]
    #[arg(long, value_name = "DIR")]
    store: Option<PathBuf>,

    /// Print the address without opening a browser
    #[arg(long)]
    no_open: bool,

    /// Games to replay: a match file, SGF, PGN, .psq, .rec, RIF, PlayOK's text or lines of moves
    file: Option<PathBuf>,
}

pub struct Options {
    pub game: Option<GameKind>,
    pub port: Option<u16>,
    pub engines: Vec<EngineSpec>,
    pub opens_browser: bool,
    pub store: Option<PathBuf>,
    pub file: Option<PathBuf>,
}

impl Options {
    /// Exits with status 2 on wrong usage.
    pub fn from_command_line() -> Options {
        let mut command = Arguments::command();
        let matches = command.get_matches_mut();
        let Arguments { game, port, store, no_open, mut file, .. } =
            Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
        let groups = matches.get_occurrences::<String>("engine").into_iter().flatten();
        let mut groups: Vec<Vec<&String>> = groups.map(Iterator::collect).collect();
        // `--engine` takes every word after it, a file included.
        if file.is_none()
            && let Some(words) = groups.last_mut().filter(|words| words.len() > 1)
        {
            file = words.pop_if(|word| !word.contains('=')).map(PathBuf::from);
        }
        let engines = engines(groups).unwrap_or_else(|cause| {
            command.error(ErrorKind::ValueValidation, format!("--engine: {cause}")).exit()
        });
        Options { game, port, engines, opens_browser: !no_open, store, file }
    }
}

fn engines(groups: Vec<Vec<&String>>) -> Result<Vec<EngineSpec>, String> {
    let specs: Result<Vec<_>, _> = groups.into_iter().map(EngineSpec::parse).collect();
    let mut specs = specs.map_err(|error| error.to_string())?;
    if specs.iter().any(|spec| spec.protocol == Protocol::Pbrain) {
        return Err("the board speaks only proto=ugi and proto=uci".to_owned());
    }
    if specs.iter().any(|spec| spec.limits.time_control.is_some()) {
        return Err("the board has no clock: write st=SECONDS in place of tc".to_owned());
    }
    if specs.is_empty() {
        let mut ours = EngineSpec::default();
        ours.name = "Plyline".to_owned();
        specs.push(ours);
    }
    make_names_unique(&mut specs);
    Ok(specs)
}
