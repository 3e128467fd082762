//! The shape that `expected.json` and `planlens plan --json` share.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::diagnostics::{self, Authors};
use crate::json::differences;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Outcome {
    #[serde(default)]
    pub diagnostics: Vec<Diagnostic>,
    /// Absent from the recording of a failed plan.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resource_changes: Option<Vec<Change>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub output_changes: Option<Map<String, Value>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub apply: Option<Box<Apply>>,
    /// Only planlens has these.
    #[serde(default, skip_serializing)]
    pub unresolved: Vec<Value>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Apply {
    #[serde(default)]
    pub diagnostics: Vec<Diagnostic>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_plan: Option<Outcome>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Change {
    pub address: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub action_reason: Option<String>,
    pub change: Map<String, Value>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diagnostic {
    pub severity: String,
    pub summary: String,
    #[serde(default)]
    pub detail: String,
}

impl Diagnostic {
    pub fn is_error(&self) -> bool {
        self.severity == "error"
    }
}

impl Outcome {
    /// The diagnostics of the plan, the apply and the next plan.
    pub fn all_diagnostics(&self) -> Vec<&Diagnostic> {
        let mut all = Vec::from_iter(&self.diagnostics);
        if let Some(apply) = &self.apply {
            all.extend(&apply.diagnostics);
            all.extend(apply.next_plan.iter().flat_map(Outcome::all_diagnostics));
        }
        all
    }

    /// Forgets the warnings of the plan, the apply or the next plan, whichever came last.
    pub fn drop_last_warnings(&mut self) {
        match self.apply.as_deref_mut() {
            Some(Apply { next_plan: Some(next_plan), .. }) => next_plan.drop_last_warnings(),
            Some(apply) => apply.diagnostics.retain(Diagnostic::is_error),
            None => self.diagnostics.retain(Diagnostic::is_error),
        }
    }

    pub fn fails(&self) -> bool {
        self.all_diagnostics().into_iter().any(Diagnostic::is_error)
    }

    pub(crate) fn differences(&self, got: &Outcome, authors: &Authors, at: &str) -> Vec<String> {
        let mut found = diagnostics::differences(&self.diagnostics, &got.diagnostics, authors, at);
        found.extend(got.unresolved.iter().map(|entry| format!("{at}: unresolved {entry}")));
        if self.resource_changes.is_some() {
            found.extend(differences(&self.changes(), &got.changes(), at));
        }
        if let Some(want) = &self.apply {
            let got = got.apply.clone().unwrap_or_default();
            found.extend(diagnostics::differences(&want.diagnostics, &got.diagnostics, authors, "apply"));
            match (&want.next_plan, &got.next_plan) {
                (Some(want), Some(got)) => found.extend(want.differences(got, authors, "next plan")),
                (Some(_), None) => found.push("next plan: absent".to_owned()),
                (None, _) => {}
            }
        }
        found
    }

    /// Changes by address. Terraform keeps replace paths in a hash set, so their order means nothing.
    fn changes(&self) -> BTreeMap<String, Value> {
        let resources = self.resource_changes.iter().flatten().map(|entry| {
            let mut change = entry.change.clone();
            if let Value::Array(paths) = change.entry("replace_paths").or_insert(json!([])) {
                paths.sort_by_cached_key(Value::to_string);
            }
            change.insert("action_reason".to_owned(), json!(entry.action_reason));
            (entry.address.clone(), Value::Object(change))
        });
        let outputs = self.output_changes.iter().flatten();
        resources.chain(outputs.map(|(name, change)| (format!("output.{name}"), change.clone()))).collect()
    }
}
