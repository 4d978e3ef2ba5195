//! `plyline verify`: checks a certificate.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, ensure};
use clap::Args;
use serde_json::json;

use crate::base::{Move, Outcome};
use crate::rules::GameKind;
use crate::verify::{Claim, verify};

#[derive(Args)]
#[command(after_help = "Example:\n  \
    plyline solve --game mnk:7,7,5 --proof 775.proof && plyline verify 775.proof")]
pub struct Verify {
    /// Print the claim as JSON
    #[arg(long)]
    json: bool,

    /// Refuse a certificate that takes more memory than this to check
    #[arg(long, value_name = "MIB", default_value_t = 1024, value_parser = clap::value_parser!(u32).range(1..))]
    memory: u32,

    /// A certificate, as `solve --proof` writes it
    #[arg(value_name = "FILE|-")]
    file: PathBuf,
}

impl Verify {
    /// The certificate names its own game, which must be `expected` if that is given.
    pub fn run(&self, expected: Option<&GameKind>) -> anyhow::Result<ExitCode> {
        let (name, memory) = (self.file.display(), (self.memory as usize).saturating_mul(1 << 20));
        let checked = if self.file == Path::new("-") {
            verify(&mut io::stdin(), memory)
        } else {
            verify(
                &mut File::open(&self.file).with_context(|| format!("cannot read {name}"))?,
                memory,
            )
        };
        let Claim { game, outcome, plies } =
            checked.with_context(|| format!("{name} is refused"))?;
        let (kind, fen, mover) = (game.kind(), game.setup(), game.side_to_move());
        ensure!(expected.is_none_or(|it| it == kind), "{name} is about another game: {kind}");
        let value = match outcome {
            Outcome::Win(side) if side == mover => "win",
            Outcome::Win(_) => "loss",
            Outcome::Draw => "draw",
        };
        let moves: Vec<String> = game.moves().iter().map(Move::to_string).collect();
        let history = (!moves.is_empty())
            .then(|| format!("{} moves {}", game.start().setup(), moves.join(" ")));
        let line = if self.json {
            let (game, fen) = (kind.to_string(), fen.to_string());
            json!({"game": game, "fen": fen, "value": value, "plies": plies, "history": history})
                .to_string()
        } else {
            let position = history.unwrap_or_else(|| fen.to_string());
            let length =
                plies.map_or(String::new(), |plies| format!(" for {mover} within {plies} plies"));
            format!("proven: in {kind}, {position} is a {value}{length}")
        };
        writeln!(io::stdout(), "{line}")?;
        Ok(ExitCode::SUCCESS)
    }
}
