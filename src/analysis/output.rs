//! Prints records as a table for people, as JSON Lines or as CSV.

use std::io::{self, IsTerminal, Write};
use std::marker::PhantomData;
use std::process::ExitCode;

use clap::Args;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

use super::csv_row;
use crate::base::Score;

/// An answer about one position or move. Its JSON form is also the source of its CSV row.
pub trait Answer: Serialize {
    /// The first line of the table.
    const HEADING: &str;

    /// The answer's lines of the table.
    fn table_rows(&self) -> String;
}

/// A part of the input that could not be used.
#[derive(Debug, Serialize)]
pub struct Refusal {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub input: Option<String>,
    pub error: String,
}

#[derive(Serialize)]
pub struct Record<A> {
    /// The line of the input, from 1. It is 0 for a file that cannot be read.
    pub line: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<String>,
    #[serde(flatten, serialize_with = "either", bound = "A: Serialize")]
    pub body: Result<A, Refusal>,
}

fn either<A: Serialize, S: serde::Serializer>(
    body: &Result<A, Refusal>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    match body {
        Ok(answer) => answer.serialize(serializer),
        Err(refusal) => refusal.serialize(serializer),
    }
}

impl<A> Record<A> {
    pub fn answered(line: usize, answer: A) -> Record<A> {
        Record { line, file: None, body: Ok(answer) }
    }

    pub fn refused(line: usize, input: Option<String>, cause: impl ToString) -> Record<A> {
        Record { line, file: None, body: Err(Refusal { input, error: cause.to_string() }) }
    }

    /// For one of several files, which could not be read at all.
    pub fn unreadable(failure: &anyhow::Error) -> Record<A> {
        Record::refused(0, None, format!("{failure:#}"))
    }

    pub fn in_file(self, name: String) -> Record<A> {
        Record { file: Some(name), ..self }
    }

    /// The file's name, fit for a terminal, unless it is stdin.
    fn shown_file(&self) -> Option<String> {
        let name = self.file.as_ref().filter(|&name| name != "-");
        name.map(|name| name.replace(char::is_control, "?"))
    }
}

#[derive(Args, Clone, Copy)]
#[group(multiple = false)]
pub struct Format {
    /// Print JSON Lines
    #[arg(long)]
    json: bool,

    /// Print CSV with a header row
    #[arg(long)]
    csv: bool,
}

impl Format {
    /// Prints each record as it comes, and fails at the end if any was a refusal.
    pub fn print<A: Answer>(
        self,
        records: impl Iterator<Item = anyhow::Result<Record<A>>>,
        csv_columns: &[&str],
        progress: &ProgressBar,
    ) -> anyhow::Result<ExitCode> {
        let mut printer = self.printer(csv_columns.to_vec(), progress)?;
        for record in records {
            let record = record?;
            printer.print(&record)?;
            progress.set_position(record.line as u64);
        }
        Ok(printer.status())
    }

    /// Prints the heading.
    pub fn printer<'a, A: Answer>(
        self,
        columns: Vec<&'a str>,
        progress: &'a ProgressBar,
    ) -> anyhow::Result<Printer<'a, A>> {
        let (file, has_refused, answers) = (None, false, PhantomData);
        let printer = Printer { format: self, columns, progress, file, has_refused, answers };
        if self.csv {
            printer.emit(&csv_row::of_cells(&printer.columns)?)?;
        } else if !self.json {
            printer.emit(&format!("{:>6}  {}\n", "line", A::HEADING))?;
        }
        Ok(printer)
    }
}

pub struct Printer<'a, A> {
    format: Format,
    columns: Vec<&'a str>,
    progress: &'a ProgressBar,
    /// The file that the table named last.
    file: Option<String>,
    has_refused: bool,
    answers: PhantomData<A>,
}

impl<A: Answer> Printer<'_, A> {
    pub fn print(&mut self, record: &Record<A>) -> anyhow::Result<()> {
        let Format { json, csv } = self.format;
        if let Err(Refusal { error, .. }) = &record.body {
            self.has_refused = true;
            if json || csv || !io::stdout().is_terminal() {
                let place = match (record.shown_file(), record.line) {
                    (_, 0) => String::new(),
                    (Some(file), line) => format!("{file}: line {line}: "),
                    (None, line) => format!("line {line}: "),
                };
                self.progress.suspend(|| writeln!(io::stderr(), "error: {place}{error}").ok());
            }
        }
        let text = if json {
            serde_json::to_string(record)? + "\n"
        } else if csv {
            csv_row::of_record(&serde_json::to_value(record)?, &self.columns)?
        } else {
            self.table_rows(record)
        };
        Ok(self.emit(&text)?)
    }

    /// A failure, if any record was a refusal.
    pub fn status(&self) -> ExitCode {
        if self.has_refused { ExitCode::FAILURE } else { ExitCode::SUCCESS }
    }

    fn table_rows(&mut self, record: &Record<A>) -> String {
        let before = std::mem::replace(&mut self.file, record.shown_file());
        let title = self.file.as_ref().filter(|_| self.file != before);
        let text = match &record.body {
            Ok(answer) => answer.table_rows().replace('\n', "\n        "),
            Err(Refusal { error, .. }) => format!("error: {error}"),
        };
        let title = title.map(|file| format!("{file}:\n")).unwrap_or_default();
        format!("{title}{:>6}  {}\n", record.line, text.trim_end())
    }

    fn emit(&self, text: &str) -> io::Result<()> {
        self.progress.suspend(|| io::stdout().write_all(text.as_bytes()))
    }
}

/// A bar on stderr that counts `unit`s, if that is a terminal. Only then is `total` asked for.
pub fn progress_bar(unit: &str, total: impl FnOnce() -> Option<u64>) -> ProgressBar {
    if !io::stderr().is_terminal() {
        return ProgressBar::hidden();
    }
    let (bar, template) = match total() {
        Some(total) => (ProgressBar::new(total), "{wide_bar} {pos}/{len} {msg}, {eta} left"),
        None => (ProgressBar::no_length(), "{spinner} {pos} {msg} in {elapsed}"),
    };
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    bar.with_style(style).with_message(unit.to_owned()).with_finish(ProgressFinish::AndClear)
}

/// A score as the tables show it.
pub fn score_text(score: Score) -> String {
    match score {
        Score::Cp(cp) => format!("{cp:+}"),
        Score::Mate(plies) if plies > 0 => format!("win in {plies}"),
        Score::Mate(plies) => format!("loss in {}", -plies),
        Score::ProvenDraw => "draw".to_owned(),
    }
}
