//! Match files written by hand.

use std::sync::atomic::{AtomicU64, Ordering};

use serde_json::{Value, json};

use crate::harness::Folder;

/// A game with an id and moves of its own. `more` replaces or adds fields.
pub fn game([p1, p2]: [&str; 2], result: &str, more: Value) -> Value {
    static COUNT: AtomicU64 = AtomicU64::new(0);
    let id = COUNT.fetch_add(1, Ordering::Relaxed);
    let mut game = json!({
        "type": "game", "id": id.to_string(), "game": "mnk:99,99,5", "round": 1, "p1": p1, "p2": p2,
        "fen": format!("{} x", ["99"; 99].join("/")), "moves": [format!("a{}", id % 99 + 1)],
        "result": result, "termination": "normal", "reason": "five in a row",
    });
    game.as_object_mut().unwrap().extend(more.as_object().cloned().unwrap_or_default());
    game
}

pub fn header(engines: Value, plan: Value) -> Value {
    json!({"type": "header", "format": 1, "engines": engines, "plan": plan})
}

impl Folder {
    pub fn write_records(&self, name: &str, records: &[Value]) {
        self.write(name, records.iter().map(|record| format!("{record}\n")).collect::<String>());
    }

    pub fn report(&self, flags: &str) -> Value {
        self.run(&format!("report --json {flags}")).expect(0, "").json()
    }
}

/// Some keys of each overall row.
pub fn overall(report: &Value, keys: &[&str]) -> Value {
    let rows = report["standings"].as_array().unwrap().iter().filter(|row| row["game"].is_null());
    rows.map(|row| keys.iter().map(|&key| row[key].clone()).collect::<Value>()).collect()
}
