//! A scenario saved as JSON, whose first key is `planlens` and holds the format's version.

use planlens_protocol::{Scenario, Selection};
use serde::{Deserialize, Serialize};

use crate::{Error, FORMAT, Shared};

pub const NAME: &str = "scenario.planlens.json";

#[derive(Serialize)]
struct Saved<'a> {
    planlens: u32,
    scenario: &'a Scenario,
    selection: &'a Selection,
}

#[derive(Deserialize)]
struct Header {
    planlens: u32,
}

pub fn write(Shared { scenario, selection }: &Shared) -> String {
    serde_json::to_string_pretty(&Saved { planlens: FORMAT, scenario, selection }).unwrap_or_default() + "\n"
}

/// None if the text is no saved scenario.
pub fn read(text: &str) -> Option<Result<Shared, Error>> {
    let text = text.trim_start_matches('\u{feff}');
    let members = text.trim_start().strip_prefix('{')?.trim_start();
    let damaged = |error: serde_json::Error| Error::DamagedFile(error.to_string());
    match serde_json::from_str(text) {
        Ok(Header { planlens: FORMAT }) => Some(serde_json::from_str(text).map_err(damaged)),
        Ok(Header { planlens }) => Some(Err(Error::Format(planlens))),
        Err(error) => members.starts_with("\"planlens\"").then(|| Err(damaged(error))),
    }
}
