//! What real Terraform did with a test case, and how a result of planlens differs from it.
//!
//! Nothing here touches a file or a process, so the same comparison runs natively and as wasm.

mod diagnostics;
mod json;
mod outcome;
mod text;

use serde::{Deserialize, Serialize};

pub use outcome::{Apply, Change, Diagnostic, Outcome};

/// The content of `case.json`.
#[derive(Debug, Serialize, Deserialize)]
pub struct Manifest {
    pub about: String,
    pub framework: String,
}

/// What real Terraform did.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Recording {
    /// The content of `expected.json`.
    pub outcome: Outcome,
    /// The content of `expected.txt`, which a failed plan does not have.
    pub text: Option<String>,
}

/// What planlens did.
pub struct Simulation<'a> {
    /// The output of `planlens plan --json`.
    pub json: &'a str,
    /// The output of `planlens plan`.
    pub text: &'a str,
    pub exit_status: i32,
}

impl Recording {
    /// Reads the texts of `expected.json` and `expected.txt`.
    pub fn parse(json: &str, text: Option<&str>) -> serde_json::Result<Self> {
        Ok(Self { outcome: serde_json::from_str(json)?, text: text.map(str::to_owned) })
    }

    /// Lists, a line each, where planlens departs from Terraform.
    ///
    /// Terraform's explaining prose may differ. `go_source` tells which diagnostics the provider wrote: those may not.
    pub fn differences(&self, simulation: &Simulation, go_source: &str) -> Vec<String> {
        let mut found = match Self::parse(simulation.json, Some(simulation.text)) {
            Ok(simulated) => self.departures(&simulated, go_source),
            Err(error) => vec![format!("no JSON result: {error}")],
        };
        let exit_status = i32::from(self.outcome.fails());
        if exit_status != simulation.exit_status {
            found.push(format!("exit status: want {exit_status}, got {}", simulation.exit_status));
        }
        found
    }

    /// Holds another recording of the same case to the standard that planlens is held to.
    pub fn departures(&self, other: &Recording, go_source: &str) -> Vec<String> {
        let mut found = self.outcome.differences(&other.outcome, &diagnostics::Authors::new(go_source), "plan");
        if let (Some(want), Some(got)) = (&self.text, &other.text) {
            found.extend(text::first_difference(want, got));
        }
        found
    }

    /// Lists where another recording's JSON differs at all, prose included.
    pub fn rewordings(&self, other: &Recording) -> Vec<String> {
        json::differences(&self.outcome, &other.outcome, "plan")
    }
}

#[cfg(test)]
mod tests;
