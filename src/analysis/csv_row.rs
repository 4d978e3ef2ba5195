//! Flattens a JSON record into a row of CSV.

use serde_json::Value;

/// The columns that hold a user's own text, which need not be a position.
const FREE_TEXT: [&str; 4] = ["file", "id", "player", "error"];

pub fn of_cells(cells: impl IntoIterator<Item = impl AsRef<[u8]>>) -> anyhow::Result<String> {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(512).from_writer(Vec::new());
    writer.write_record(cells)?;
    Ok(String::from_utf8(writer.into_inner()?)?)
}

pub fn of_record(record: &Value, columns: &[&str]) -> anyhow::Result<String> {
    let is_refusal = record.get("error").is_some();
    of_cells(columns.iter().map(|&column| {
        let text = cell(field(record, column));
        if is_refusal || FREE_TEXT.contains(&column) { as_plain_text(&text) } else { text }
    }))
}

/// A score's parts have columns of their own: `best_cp` is `cp` of `best_score`.
fn field<'a>(record: &'a Value, column: &str) -> &'a Value {
    let in_score = ["cp", "mate", "proven"].into_iter().find_map(|part| {
        let prefix = column.strip_suffix(part)?;
        Some(&record[format!("{prefix}score")][part])
    });
    in_score.unwrap_or(&record[column])
}

/// A list of moves is written with spaces. A list of objects stays JSON.
fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) if items.iter().all(Value::is_string) => {
            items.iter().map(cell).collect::<Vec<_>>().join(" ")
        }
        other => other.to_string(),
    }
}

/// Keeps a spreadsheet from running the text as a formula, and a NUL from ending it.
fn as_plain_text(text: &str) -> String {
    let quote = if text.starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    quote.to_owned() + &text.replace(|c: char| c.is_control() && c != '\t', "\u{fffd}")
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn scores_and_lines_become_flat() {
        let record = json!({"score": {"cp": -3}, "best_score": {"mate": 5}, "pv": ["a,b", "c"]});
        let row = of_record(&record, &["cp", "mate", "best_mate", "pv"]).unwrap();
        assert_eq!(row, "-3,,5,\"a,b c\"\n");
    }

    #[test]
    fn a_refused_line_is_no_formula() {
        let record = json!({"input": "=1+1\0", "error": "bad"});
        assert_eq!(of_record(&record, &["input", "error"]).unwrap(), "'=1+1\u{fffd},bad\n");
    }
}
