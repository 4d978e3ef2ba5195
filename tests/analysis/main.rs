//! `plyline analyse`, `solve` and `openings`, and the player's use of proofs, through pipes.

mod analyse;
mod openings;
mod player;
mod proofs;
mod review;
mod solve;

use std::io::Write;
use std::process::{Command, Stdio};
use std::thread;

use serde_json::Value;

const PLYLINE: &str = env!("CARGO_BIN_EXE_plyline");

struct Run {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Run {
    fn records(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    fn records_without_times(&self) -> Vec<Value> {
        let mut records = self.records();
        for record in &mut records {
            record.as_object_mut().unwrap().remove("time_ms");
        }
        records
    }
}

fn run(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    let mut command = Command::new(PLYLINE);
    command.args(arguments.split_whitespace());
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
    thread::spawn(move || stdin.write_all(&input));
    let output = child.wait_with_output().unwrap();
    Run {
        status: output.status.code().unwrap(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

/// The fields of each row of a file in `tests/data`.
fn rows(table: &str) -> Vec<Vec<&str>> {
    table.lines().skip(1).map(|row| row.split('\t').collect()).collect()
}
