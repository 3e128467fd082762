//! Counts how the scenarios ended in real Terraform, to show that a run is not mostly trivial.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display};

use planlens_recording::{Diagnostic, Outcome};

use super::PANIC;
use super::answers::Answer;
use crate::case::Case;

/// Counts by topic, then by ending.
#[derive(Default)]
pub struct Tally(BTreeMap<&'static str, BTreeMap<String, usize>>);

impl Tally {
    pub fn count(&mut self, case: &Case, answer: &Answer) {
        let recording = match &answer.recording {
            Ok(recording) => recording,
            Err(crash) if crash.contains(PANIC) => return self.add("Without a result", "Terraform panicked"),
            Err(_) => {
                return self.add("Without a result", "not compared: the provider crashed, or the plan cannot be shown");
            }
        };
        let outcome = &recording.outcome;
        if case.go.is_empty() {
            let output = outcome.output_changes.iter().flatten().next();
            let is_unknown = output.is_some_and(|(_, change)| change["after_unknown"].to_string().contains("true"));
            return self.ending("Expressions", &outcome.diagnostics, if is_unknown { "unknown" } else { "known" });
        }
        self.add("Resource plans, by framework", &case.framework);
        self.ending("Resource plans", &outcome.diagnostics, &actions(outcome));
        if let Some(apply) = &outcome.apply {
            self.ending("Applies", &apply.diagnostics, "applied");
            apply.next_plan.iter().for_each(|plan| self.ending("Next plans", &plan.diagnostics, &actions(plan)));
        }
        for diagnostic in outcome.all_diagnostics().into_iter().filter(|diagnostic| !diagnostic.is_error()) {
            self.add("Warnings, and values reported by generated code", &diagnostic.summary);
        }
    }

    /// Counts the first error, or else the success.
    fn ending(&mut self, topic: &'static str, diagnostics: &[Diagnostic], success: &str) {
        match diagnostics.iter().find(|diagnostic| diagnostic.is_error()) {
            Some(error) => self.add(topic, &format!("error: {}", error.summary)),
            None => self.add(topic, success),
        }
    }

    fn add(&mut self, topic: &'static str, ending: &str) {
        *self.0.entry(topic).or_default().entry(ending.to_owned()).or_default() += 1;
    }
}

fn actions(outcome: &Outcome) -> String {
    let changes = outcome.resource_changes.iter().flatten().filter(|change| change.address.starts_with("demo_"));
    let each =
        BTreeSet::from_iter(changes.map(|change| change.change["actions"].to_string().replace(['"', '[', ']'], "")));
    match each.first() {
        None => "no instance".to_owned(),
        Some(only) if each.len() == 1 => only.replace(',', ", then "),
        Some(_) => "several actions".to_owned(),
    }
}

impl Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (topic, endings) in &self.0 {
            writeln!(f, "{topic}: {}", endings.values().sum::<usize>())?;
            let mut endings = Vec::from_iter(endings);
            endings.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
            endings.iter().try_for_each(|(ending, count)| writeln!(f, "{count:>8}  {ending}"))?;
        }
        Ok(())
    }
}
