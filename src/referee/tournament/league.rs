//! The conditions of Gomocup's leagues, from its rules of 2024 and its judge.

use std::path::Path;

use clap::ValueEnum;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum League {
    Fastgame,
    Freestyle15,
    Freestyle20,
    Standard,
    Renju,
    Caro,
}

impl League {
    pub fn game(self) -> &'static str {
        match self {
            League::Fastgame | League::Freestyle20 => "mnk:20,20,5",
            League::Freestyle15 => "mnk:15,15,5",
            League::Standard => "standard",
            League::Renju => "renju",
            League::Caro => "caro",
        }
    }

    /// The keys that an engine starts from. It is also suspended, unless it is let ponder.
    pub fn engine_keys(self, program: Option<&str>) -> Vec<&'static str> {
        let [clock, cap] =
            if self == League::Fastgame { ["tc=120", "st=5"] } else { ["tc=180", "st=30"] };
        let mut keys = vec![clock, cap, "timemargin=1000", "memory=350"];
        // Gomocup's rules give every entry such a name.
        let name = program.and_then(|program| Path::new(program).file_name()?.to_str());
        keys.extend(name.filter(|name| name.starts_with("pbrain-")).map(|_| "proto=pbrain"));
        keys
    }

    pub fn draw_after(self) -> Option<u64> {
        (self == League::Renju).then_some(200)
    }
}
