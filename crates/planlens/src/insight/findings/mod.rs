//! Faults that the trace shows. Each rule looks for one kind of step, and asks the rest of the call what came of it.

mod failures;
mod modifiers;
mod surprises;

use std::cell::OnceCell;

use planlens_engine::{Outcome, Party, Pass, Reason, Stage, Step, StepId};
use planlens_value::{Key, Path, Str, Value};
use rustc_hash::FxHashSet;

use super::fixes::{Fix, Remedy};
use super::history::History;
use crate::Report;

/// The most serious first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Symptom {
    InvalidPlan,
    InconsistentApply,
    RefusedConfig,
    DefaultOverwritesConfig,
    WrongElement,
    SurpriseReplacement,
    NeverSettles,
    NullAgainstEmpty,
    NeverRuns,
    NeedlessUnknown,
}

impl Symptom {
    /// Its name in JSON, and its title.
    const fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::InvalidPlan => ("invalid_plan", "Invalid plan"),
            Self::InconsistentApply => ("inconsistent_apply", "Inconsistent apply"),
            Self::RefusedConfig => ("refused_config", "A sound configuration is refused"),
            Self::DefaultOverwritesConfig => ("default_overwrites_config", "A default overwrites the configuration"),
            Self::WrongElement => ("wrong_element", "State from the wrong element"),
            Self::SurpriseReplacement => ("surprise_replacement", "Surprise replacement"),
            Self::NeverSettles => ("never_settles", "The plan never settles"),
            Self::NullAgainstEmpty => ("null_against_empty", "Null against empty"),
            Self::NeverRuns => ("never_runs", "A modifier or default has no effect"),
            Self::NeedlessUnknown => ("needless_unknown", "Needless unknown"),
        }
    }

    pub fn name(self) -> &'static str {
        self.words().0
    }

    pub fn title(self) -> &'static str {
        self.words().1
    }
}

pub struct Finding {
    pub symptom: Symptom,
    pub address: Str,
    pub path: Path,
    /// Whose doing it is.
    pub party: Party,
    /// The step that shows it best.
    pub step: StepId,
    /// Backticks enclose names and paths. It quotes no value.
    pub explanation: String,
    /// Empty unless they were searched for.
    pub fixes: Vec<Fix>,
    /// Edits that might cure it. None is offered until a run proves it.
    pub(super) remedies: Vec<Remedy>,
}

/// One finding for each symptom at each attribute, however many instances and elements show it.
pub fn findings(report: &Report) -> Vec<Finding> {
    let mut found = Vec::new();
    for (index, call) in (0..).zip(&report.trace.calls) {
        let history = OnceCell::new();
        let mut looked_at = FxHashSet::default();
        let steps = report.trace.steps_of(call);
        for (id, step) in call.steps.clone().zip(steps) {
            let Some(rule) = rule_for(step, call.pass) else { continue };
            // The attribute's declaration is the same for every element, and one look at it is enough.
            if step.span.is_none()
                || looked_at.insert((step.span, step.path.depth(), name_of(&step.path), rule as usize))
            {
                found.extend(rule(&Clue { history: history.get_or_init(|| History::new(report, index)), id, step }));
            }
        }
        if report.trace.pairings.iter().any(|pairing| pairing.call == index && pairing.by == Party::Framework) {
            found.extend(modifiers::wrong_elements(history.get_or_init(|| History::new(report, index))));
        }
    }
    found.sort_by_key(|finding| finding.symptom);
    let mut seen = FxHashSet::default();
    let mut explained = FxHashSet::default();
    found.retain(|finding| {
        let (symptom, resource, attribute) = finding.key();
        // An unknown that is part of a worse fault needs no finding of its own.
        let is_new = explained.insert((resource.clone(), attribute.clone()));
        (is_new || symptom != Symptom::NeedlessUnknown) && seen.insert((symptom, resource, attribute))
    });
    found
}

type Rule = fn(&Clue) -> Option<Finding>;

fn rule_for(step: &Step, pass: Pass) -> Option<Rule> {
    let is_planning = matches!(pass, Pass::Plan | Pass::NextPlan);
    Some(match (&step.reason, step.stage) {
        (_, Stage::Validity) if step.outcome == Outcome::Failed => failures::invalid_plan,
        (_, Stage::AfterApply | Stage::FinalPlan) if step.outcome == Outcome::Failed => failures::inconsistent,
        (_, Stage::Validate | Stage::Modifiers | Stage::ModifyPlan) if step.outcome == Outcome::Failed => {
            failures::refused
        }
        _ if !is_planning => return None,
        (Reason::DefaultOverwroteConfig, _) => modifiers::default_overwrites,
        (Reason::ParentIs(..), _) => modifiers::never_called,
        (Reason::ReplacePathUnchanged, _) => modifiers::replacement_dropped,
        (Reason::WriteOnlyNulled, _) => modifiers::write_only_never_replaces,
        (Reason::ElementBecameObject(_), _) => surprises::element_became_object,
        (Reason::ReplacePathKept, _) => surprises::replacement,
        (Reason::Chosen(..), _) => surprises::never_settles,
        (Reason::DiffersFromState, _) => surprises::null_against_empty,
        (Reason::MarkedUnknown, _) if !step.before.is_null() || step.before.type_ref().as_object().is_some() => {
            surprises::unknown
        }
        (_, Stage::Function) => surprises::argument_from_deferred_read,
        _ => return None,
    })
}

fn name_of(path: &Path) -> Option<Str> {
    path.ancestors()
        .find_map(|above| if let Some(Key::Attribute(name)) = above.last() { Some(name.clone()) } else { None })
}

impl Finding {
    /// What makes two findings the same one: the symptom, the resource and the attribute, whichever the instance or element.
    pub(super) fn key(&self) -> (Symptom, Str, String) {
        let names =
            self.path.keys().into_iter().filter(|key| matches!(key, Key::Attribute(_))).map(ToString::to_string);
        (self.symptom, self.address.split('[').next().unwrap_or_default().into(), names.collect())
    }

    fn or_try(mut self, remedies: impl IntoIterator<Item = Remedy>) -> Self {
        self.remedies.extend(remedies);
        self
    }
}

/// A step that a rule looks into.
struct Clue<'a, 'r> {
    history: &'a History<'r>,
    id: StepId,
    step: &'r Step,
}

impl Clue<'_, '_> {
    fn finding(&self, symptom: Symptom, path: &Path, party: Party, explanation: String) -> Finding {
        let address = self.history.call.address.clone();
        Finding {
            symptom,
            address,
            path: path.clone(),
            party,
            step: self.id,
            explanation,
            fixes: Vec::new(),
            remedies: Vec::new(),
        }
    }
}

fn actor(step: &Step) -> String {
    format!("`{}`", step.actor.as_deref().unwrap_or("the provider"))
}

/// One is null, and the other is empty.
fn null_and_empty(a: &Value, b: &Value) -> bool {
    let is_empty = |value: &Value| {
        value.as_str() == Some("")
            || value.type_ref().element().is_some() && value.is_present() && value.elements().is_empty()
    };
    a.is_null() && is_empty(b) || b.is_null() && is_empty(a)
}
