//! Faults that the trace shows. Each rule looks for one kind of step, and asks the rest of the call what came of it.

mod failures;
mod modifiers;
mod replacements;
mod surprises;

use std::cell::OnceCell;

use planlens_engine::{Address, Guard, Outcome, Party, Pass, Reason, Stage, Step, StepId};
use planlens_source::Span;
use planlens_value::{Hop, Key, Path, Str, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::fixes::{Fix, Remedy};
use super::history::{History, attribute_of};
use crate::Report;

/// Causes come before what follows from them, and the serious before the mild.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Symptom {
    InvalidPlan,
    RefusedConfig,
    DefaultOverwritesConfig,
    WrongElement,
    InconsistentApply,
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

/// One finding for each symptom at each attribute, however many resources and elements show it.
pub fn findings(report: &Report) -> Vec<Finding> {
    let mut found = Vec::new();
    let pairings = report.trace.pairings.iter().filter(|pairing| pairing.by == Party::Framework);
    let pairing_calls: FxHashSet<_> = pairings.map(|pairing| pairing.call).collect();
    for (index, call) in (0..).zip(&report.trace.calls) {
        let history = OnceCell::new();
        let mut looked_at = FxHashSet::default();
        let steps = report.trace.steps_of(call);
        for (id, step) in call.steps.clone().zip(steps) {
            let Some(rule) = rule_for(step, call.pass) else { continue };
            // The attribute's declaration is the same for every element, and one look at it is enough.
            let is_new = |span: Span| looked_at.insert((span, step.path.depth(), name_of(&step.path), rule as usize));
            if step.span.is_none_or(is_new) {
                found.extend(rule(&Clue { history: history.get_or_init(|| History::new(report, index)), id, step }));
            }
        }
        if pairing_calls.contains(&index) {
            found.extend(modifiers::wrong_elements(history.get_or_init(|| History::new(report, index))));
        }
    }
    distinct(found)
}

/// Leaves out repeats, and what only follows from another fault at the same attribute.
fn distinct(mut found: Vec<Finding>) -> Vec<Finding> {
    tiny_sort::stable::sort_by_key(&mut found, |finding| finding.symptom);
    let (mut kept, mut seen) = (Vec::<Finding>::new(), FxHashSet::default());
    let mut worst_at = FxHashMap::default();
    for finding in found.into_iter().filter(|finding| seen.insert(finding.key())) {
        let (symptom, resource, attribute) = finding.key();
        let position = *worst_at.entry((resource, attribute)).or_insert(kept.len());
        match kept.get_mut(position).map(|worst| (worst.symptom, symptom, &mut worst.explanation)) {
            Some((_, Symptom::NeedlessUnknown, _)) => {}
            Some((Symptom::DefaultOverwritesConfig | Symptom::WrongElement, Symptom::InconsistentApply, text)) => {
                *text += " Until then, the apply fails.";
            }
            Some((Symptom::DefaultOverwritesConfig | Symptom::WrongElement, Symptom::NeverSettles, text)) => {
                *text += " The plan never settles.";
            }
            _ => kept.push(finding),
        }
    }
    kept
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
        (_, Stage::Schema) if step.outcome == Outcome::Failed => modifiers::default_not_computed,
        _ if !is_planning => return None,
        (Reason::DefaultOverwroteConfig, _) => modifiers::default_overwrites,
        (Reason::ParentIs(..), _) => modifiers::never_called,
        (Reason::ReplacePathUnchanged, _) => modifiers::replacement_dropped,
        (Reason::Stock(Guard::SameAsState), _) => modifiers::replacement_checked_too_early,
        (Reason::Stock(Guard::StateIsNull), _) => surprises::null_not_kept,
        (Reason::WriteOnlyNulled, _) => modifiers::write_only_never_replaces,
        (Reason::ElementBecameObject(_), _) => surprises::element_became_object,
        (Reason::ReplacePathKept, _) => replacements::unasked,
        (Reason::Chosen(..), _) => surprises::never_settles,
        (Reason::DiffersFromState, _) => surprises::null_against_empty,
        (Reason::MarkedUnknown, _) if !step.before.is_null() || step.before.type_ref().as_object().is_some() => {
            surprises::unknown
        }
        (_, Stage::Function) => surprises::argument_from_deferred_read,
        _ => return None,
    })
}

fn name_of(path: &Path) -> Option<&Str> {
    if let Key::Attribute(name) = path.last()? { Some(name) } else { name_of(path.parent()?) }
}

impl Finding {
    /// What makes two findings the same one: the symptom, the resource type and the attribute.
    pub(super) fn key(&self) -> (Symptom, Str, String) {
        let block = Address::block_of(&self.address).rsplit_once('.');
        (self.symptom, block.map_or(self.address.as_str(), |(ty, _)| ty).into(), attribute_of(&self.path))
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

/// The step in which an unknown was born, however far it has come since.
fn birth(value: &Value) -> Option<StepId> {
    let origins = std::iter::successors(value.as_unknown()?.origin.as_ref(), |origin| origin.earlier.as_deref());
    if let Hop::Step(id) = origins.last()?.hop { Some(id) } else { None }
}

/// One is null, and the other is empty.
fn null_and_empty(a: &Value, b: &Value) -> bool {
    let is_empty = |value: &Value| {
        value.as_str() == Some("")
            || value.type_ref().element().is_some() && value.is_present() && value.elements().is_empty()
    };
    a.is_null() && is_empty(b) || b.is_null() && is_empty(a)
}
