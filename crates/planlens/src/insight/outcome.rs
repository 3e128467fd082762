//! A report in a few words, for comparing runs.

use std::collections::BTreeSet;

use planlens_engine::{Action, Diagnostic};
use planlens_value::Value;

use super::history::attribute_of;
use crate::inserted::Inserted;
use crate::{Plan, Report, Status};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    pub status: Status,
    /// Such as "update, 2 unknown".
    pub plan: String,
    /// Such as "applies and settles". Empty without an apply.
    pub afterwards: String,
    /// The titles of all errors.
    pub errors: BTreeSet<String>,
    /// The same, each with the attribute that it is about.
    pub(super) failures: BTreeSet<(String, String)>,
    /// The apply succeeded, and the next plan has changes.
    pub is_unsettled: bool,
}

impl Summary {
    pub fn of(report: &Report) -> Self {
        let failure = |error: &Diagnostic| (error.summary.clone(), error.path.iter().map(attribute_of).collect());
        let failures: BTreeSet<_> = report.diagnostics().filter(|d| d.is_error()).map(failure).inserted();
        let next = report.next_plan();
        let is_unsettled = next.is_some_and(|plan| !plan.failed() && changes(plan).next().is_some());
        let afterwards = match (&report.apply, next) {
            (None, _) => "",
            (_, None) => "the apply fails",
            (_, Some(plan)) if plan.failed() => "the next plan fails",
            _ if is_unsettled => "applies, but does not settle",
            _ => "applies and settles",
        };
        Self {
            status: report.status(),
            plan: plan_words(&report.plan),
            afterwards: afterwards.into(),
            errors: failures.iter().map(|(title, _)| title.clone()).inserted(),
            failures,
            is_unsettled,
        }
    }
}

/// Those of the provider's own resources.
fn changes(plan: &Plan) -> impl Iterator<Item = &planlens_engine::Change> {
    plan.resources
        .iter()
        .map(|planned| &planned.change)
        .filter(|change| change.resource.uses_framework && change.action != Action::NoOp)
}

fn plan_words(plan: &Plan) -> String {
    if plan.failed() {
        return "the plan fails".into();
    }
    let word = |action: Action| if action.is_replacement() { "replace" } else { action.names()[0] };
    let actions: BTreeSet<_> = changes(plan).map(|change| word(change.action)).inserted();
    let actions = if actions.is_empty() { "no changes".into() } else { Vec::from_iter(actions).join(", ") };
    match changes(plan).map(|change| count_unknowns(&change.after)).sum() {
        0 => actions,
        count => format!("{actions}, {count} unknown"),
    }
}

pub fn count_unknowns(value: &Value) -> usize {
    let within = value.elements().iter().filter(|child| child.has_unknown());
    usize::from(value.is_unknown()) + within.map(count_unknowns).sum::<usize>()
}
