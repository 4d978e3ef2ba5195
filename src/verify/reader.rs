//! A certificate's lines, and the account of the memory that checking them takes.

use std::io::Read;
use std::str::FromStr;

use anyhow::{Context, Result, ensure};

use crate::base::excerpt;
use crate::base::text::{self, Decoded, TextLines};
use crate::rules::Symmetry;

pub struct Reader<'a> {
    lines: TextLines<Decoded<&'a mut dyn Read>>,
    line: usize,
    memory: usize,
    used: usize,
}

/// A line that is neither blank nor a comment.
pub struct Step(String);

impl Step {
    pub fn words(&self) -> Vec<&str> {
        self.0.split_ascii_whitespace().collect()
    }

    pub fn unexpected(&self, wanted: &str) -> anyhow::Error {
        anyhow::anyhow!("expected {wanted}, not '{}'", excerpt(&self.0))
    }
}

impl<'a> Reader<'a> {
    pub fn new(input: &'a mut dyn Read, memory: usize) -> Reader<'a> {
        Reader { lines: text::lines(input), line: 1, memory, used: 0 }
    }

    /// The number of the last line read.
    pub fn line(&self) -> usize {
        self.line
    }

    pub fn next(&mut self) -> Result<Option<Step>> {
        for line in &mut self.lines {
            let mut line = line.context("cannot read on")?;
            self.line = line.number;
            ensure!(!line.is_cut, "the line is longer than 1 MiB");
            line.text.truncate(line.text.find('#').unwrap_or(line.text.len()));
            if !line.text.trim_ascii().is_empty() {
                return Ok(Some(Step(line.text)));
            }
        }
        Ok(None)
    }

    pub fn step(&mut self) -> Result<Step> {
        self.next()?.context("the file ends before the proof does")
    }

    /// The words after `name`, which must begin the next line.
    pub fn field(&mut self, name: &str) -> Result<String> {
        let step = self.step()?;
        let words = step.words();
        ensure!(words[0] == name, step.unexpected(&format!("the {name}")));
        Ok(words[1..].join(" "))
    }

    pub fn reserve(&mut self, bytes: usize) -> Result<()> {
        self.used += bytes;
        let mib = self.memory >> 20;
        ensure!(
            self.used <= self.memory,
            "checking it takes more than the {mib} MiB that --memory allows"
        );
        Ok(())
    }

    pub fn release(&mut self, bytes: usize) {
        self.used -= bytes;
    }
}

pub fn number<T: FromStr>(word: &str) -> Result<T> {
    word.parse().ok().with_context(|| format!("'{}' is not a number in range", excerpt(word)))
}

/// The symmetry that an optional last word names. The first is the identity.
pub fn symmetry(words: &[&str], allowed: &[Symmetry]) -> Result<Symmetry> {
    ensure!(words.len() <= 1, "the line has too many words");
    let index: usize = words.first().map_or(Ok(0), |word| number(word))?;
    allowed.get(index).copied().with_context(|| format!("symmetry {index} does not hold here"))
}
