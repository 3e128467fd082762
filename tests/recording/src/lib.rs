//! What real Terraform did with a test case, and how a result of planlens differs from it.
//!
//! Nothing here touches a file or a process, so the same comparison runs natively and as wasm.

mod diagnostics;
mod json;
mod outcome;
mod text;

use serde::{Deserialize, Serialize};

pub use outcome::{Apply, Change, Diagnostic, Outcome};
pub use text::diff_lines;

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
        let outcome = match serde_json::from_str(simulation.json) {
            Ok(outcome) => outcome,
            Err(error) => return vec![format!("no JSON result: {error}")],
        };
        let mut found = self.outcome.differences(&outcome, &diagnostics::Authors::new(go_source), "plan");
        let exit_status = i32::from(self.outcome.fails());
        if exit_status != simulation.exit_status {
            found.push(format!("exit status: want {exit_status}, got {}", simulation.exit_status));
        }
        found.extend(self.text.as_deref().and_then(|text| text::first_difference(text, simulation.text)));
        found
    }

    /// Lists where a second recording of the same case departs from this one, prose included.
    pub fn drift(&self, again: &Recording) -> Vec<String> {
        let mut found = json::differences(&self.outcome, &again.outcome, "plan");
        if let (Some(want), Some(got)) = (&self.text, &again.text) {
            found.extend(text::first_difference(want, got));
        }
        found
    }
}

#[cfg(test)]
mod tests;
