//! Runs many scenarios in one Terraform working folder, and deals the results back to them.
//!
//! Each scenario's names get the tag of its slot. A scenario that fails is taken out, and the rest go on.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use planlens_recording::{Apply, Diagnostic, Outcome, Recording};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use super::answers::Answer;
use super::plan_text;
use crate::case::{APPLIED, CONFIGURATION, Files, STATE, pretty};
use crate::generate::{Scenario, TAG};
use crate::real::{Providers, Terraform, Workspace, sort};
use crate::state;

const ADDRESS: &str = "demo_thing.x";

/// Scenarios by slot.
pub type Batch<'a> = BTreeMap<usize, &'a Scenario>;

pub struct Runner<'a> {
    pub terraform: &'a Terraform,
    pub providers: &'a Providers,
    pub provider: usize,
}

/// As long as [`TAG`], so that plan text is aligned alike.
pub fn tag(slot: usize) -> String {
    format!("zq{slot:03}")
}

fn slot_named_in(text: &str) -> Option<usize> {
    text.split("zq").skip(1).find_map(|rest| rest.get(..3)?.parse().ok())
}

impl Runner<'_> {
    /// A crash is traced to the scenario that was named last before it or, failing that, by halving the batch.
    pub fn run(&self, mut batch: Batch) -> BTreeMap<usize, Answer> {
        let error = match self.attempt(&batch) {
            Ok(answers) => return answers,
            Err(error) => format!("{error:#}"),
        };
        let slots = Vec::from_iter(batch.keys().copied());
        if let [slot] = slots[..] {
            return BTreeMap::from([(slot, Answer { applied: None, recording: Err(error) })]);
        }
        let suspect = slot_named_in(&error).and_then(|slot| batch.remove_entry(&slot));
        let mut answers = suspect.map(|suspect| self.run(Batch::from([suspect]))).unwrap_or_default();
        if answers.values().all(|answer| answer.recording.is_ok()) {
            answers.extend(self.run(batch.split_off(&slots[slots.len() / 2])));
        }
        answers.extend(self.run(batch));
        answers
    }

    fn attempt(&self, batch: &Batch) -> Result<BTreeMap<usize, Answer>> {
        let mut run = Run {
            workspace: self.terraform.workspace(self.providers, self.provider, &module(batch)?)?,
            live: batch.clone(),
        };
        let applies = batch.values().any(|scenario| scenario.api.is_some());
        let mut outcomes = run.plan(applies)?;
        let text = if run.live.is_empty() { String::new() } else { run.workspace.plan_text()? };
        let mut texts = plan_text::by_owner(&text, slot_named_in);
        let mut texts = BTreeMap::from_iter(run.live.keys().map(|&slot| (slot, texts.remove(&slot))));
        let mut applied = if applies && !run.live.is_empty() { run.apply(&mut outcomes)? } else { BTreeMap::new() };

        let answer = |(slot, outcome)| {
            let text = texts.remove(&slot).map(|text| text.unwrap_or(plan_text::NO_CHANGES.to_owned()));
            let recording = renamed(&Recording { outcome, text }, &tag(slot), TAG)?;
            Ok((slot, Answer { applied: applied.remove(&slot), recording: Ok(recording) }))
        };
        outcomes.into_iter().map(answer).collect()
    }
}

struct Run<'a> {
    workspace: Workspace<'a>,
    /// The scenarios that have not failed.
    live: Batch<'a>,
}

impl Run<'_> {
    /// An error in validation ends the whole run. One in planning leaves a plan of the rest, which cannot be applied.
    fn plan(&mut self, must_be_clean: bool) -> Result<BTreeMap<usize, Outcome>> {
        let mut outcomes = BTreeMap::new();
        while !self.live.is_empty() {
            let (count, reported) = (self.live.len(), self.workspace.plan()?);
            let dealt = self.deal(reported)?;
            outcomes.extend(
                dealt.into_iter().map(|(slot, diagnostics)| (slot, Outcome { diagnostics, ..Outcome::default() })),
            );
            let is_clean = self.live.len() == count;
            if is_clean || (self.workspace.has_plan() && !must_be_clean && !self.live.is_empty()) {
                self.deal_changes(&mut outcomes)?;
                break;
            }
            if must_be_clean {
                self.workspace.write(&module(&self.live)?)?;
            }
        }
        Ok(outcomes)
    }

    /// Applies the saved plan and plans again. Returns each scenario's `applied.json`.
    fn apply(&mut self, outcomes: &mut BTreeMap<usize, Outcome>) -> Result<BTreeMap<usize, String>> {
        let (mut all, mut each) = (Map::new(), BTreeMap::new());
        for (&slot, scenario) in &self.live {
            let address = ADDRESS.replace(TAG, &tag(slot));
            let planned = outcomes[&slot].resource_changes.iter().flatten().find(|change| change.address == address);
            let answer = planned.zip(scenario.api.as_ref()).map_or(json!({}), |(planned, api)| {
                api.answer(&planned.change["after"], &planned.change["after_unknown"])
            });
            each.insert(slot, pretty(&json!({ ADDRESS: answer })));
            all.insert(address, answer);
        }
        self.workspace.write(&Files::from([(APPLIED.to_owned(), pretty(&all))]))?;

        let applied = self.deal(self.workspace.apply()?)?;
        let mut next_plans = self.plan(false)?;
        for (slot, diagnostics) in applied {
            let apply = Apply { diagnostics, next_plan: next_plans.remove(&slot) };
            outcomes.entry(slot).or_default().apply = Some(Box::new(apply));
        }
        Ok(each)
    }

    /// Gives every live scenario its diagnostics, and takes out those that failed.
    fn deal(&mut self, reported: Vec<Value>) -> Result<BTreeMap<usize, Vec<Diagnostic>>> {
        let mut dealt = BTreeMap::from_iter(self.live.keys().map(|&slot| (slot, Vec::new())));
        for report in reported {
            let lone = self.live.keys().next().copied().filter(|_| self.live.len() == 1);
            let slot = slot_named_in(&report.to_string()).or(lone).with_context(|| format!("no owner: {report}"))?;
            let diagnostic: Diagnostic = serde_json::from_value(report)?;
            let crashed = ["Plugin did not respond", "Request cancelled"].contains(&diagnostic.summary.as_str());
            ensure!(!crashed, "the provider crashed");
            dealt.entry(slot).and_modify(|diagnostics| diagnostics.push(diagnostic));
        }
        for (&slot, diagnostics) in &mut dealt {
            sort(diagnostics);
            if diagnostics.iter().any(Diagnostic::is_error) {
                self.live.remove(&slot);
                self.workspace.write(&Files::from([(tag(slot) + ".tf", String::new())]))?;
            }
        }
        Ok(dealt)
    }

    fn deal_changes(&self, outcomes: &mut BTreeMap<usize, Outcome>) -> Result<()> {
        let (resources, outputs) = self.workspace.changes()?;
        for &slot in self.live.keys() {
            let (outcome, tag) = (outcomes.entry(slot).or_default(), tag(slot));
            outcome.resource_changes =
                Some(resources.iter().filter(|change| change.address.contains(&tag)).cloned().collect());
            outcome.output_changes = Some(outputs.get(&tag).map(|change| (tag, change.clone())).into_iter().collect());
        }
        Ok(())
    }
}

/// A configuration file for each scenario, and one state for all.
fn module(batch: &Batch) -> Result<Files> {
    let (mut files, mut resources, mut outputs) = (Files::new(), Vec::new(), Map::new());
    for (&slot, scenario) in batch {
        let (module, tag) = (&scenario.case.module, tag(slot));
        files.insert(format!("{tag}.tf"), module[CONFIGURATION].replace(TAG, &tag));
        if let Some(state) = module.get(STATE) {
            let state: Value = serde_json::from_str(&state.replace(TAG, &tag))?;
            resources.extend(state["resources"].as_array().into_iter().flatten().cloned());
            outputs.extend(state["outputs"].as_object().cloned().unwrap_or_default());
        }
    }
    files.insert(STATE.to_owned(), state::file(&resources, &Value::Object(outputs)));
    Ok(files)
}

fn renamed<T: Serialize + DeserializeOwned>(value: &T, from: &str, to: &str) -> Result<T> {
    Ok(serde_json::from_str(&serde_json::to_string(value)?.replace(from, to))?)
}
