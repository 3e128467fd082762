//! A report as one JSON object.

mod insight;
mod packed;
mod shapes;
mod text;

use planlens_engine::{Action, Diagnostic, InstanceKey, Mode, Pass, Step, Unresolved};
use planlens_source::{Sources, Span};
use planlens_value::Value;
use planlens_value::json::shown::{self, planned_json};

pub use insight::why_json;
pub use packed::packed_trace;
pub use shapes::*;
pub use text::{Json, compact_json, json_text};

use super::Options;
use crate::inserted::Inserted;
use crate::{Applied, OutputChange, Plan, Report, ResourceChange, Status};

pub fn json(report: &Report, options: &Options) -> Output {
    let steps = || (0..).zip(&report.trace.steps).map(|(id, step)| step_output(report, id, step)).collect();
    let apply = |applied: &Applied| ApplyOutput {
        diagnostics: diagnostics_output(&report.sources, &applied.diagnostics),
        next_plan: applied.next_plan.as_ref().map(|plan| Box::new(plan_output(report, plan, Some(Pass::NextPlan)))),
    };
    Output {
        status: report.status().into(),
        notes: report.notes.clone(),
        findings: insight::findings(report),
        apply: report.apply.as_ref().map(apply),
        trace: options.trace.then(steps),
        ..plan_output(report, &report.plan, None)
    }
}

/// For input that could not even be read.
pub fn json_refusal(problem: Diagnostic) -> Output {
    Output { diagnostics: diagnostics_output(&Sources::default(), &[problem]), ..Output::default() }
}

impl From<Status> for OutputStatus {
    fn from(status: Status) -> Self {
        match status {
            Status::Planned => Self::Planned,
            Status::Fails => Self::Fails,
            Status::Unusable => Self::Unusable,
            Status::PartlySimulated => Self::PartlySimulated,
        }
    }
}

/// Lists what is unresolved in one pass, or else in all.
fn plan_output(report: &Report, plan: &Plan, pass: Option<Pass>) -> Output {
    let pass_of = |id: &u32| report.trace.call_of(&report.trace.steps[*id as usize]).pass;
    let is_listed = |gap: &&Unresolved| pass.is_none_or(|pass| gap.steps.iter().any(|id| pass_of(id) == pass));
    let unresolved: Vec<_> = report.trace.unresolved.iter().filter(is_listed).collect();
    Output {
        status: match plan.failed() {
            true => OutputStatus::Fails,
            false if unresolved.is_empty() => OutputStatus::Planned,
            false => OutputStatus::PartlySimulated,
        },
        framework: report.release.to_string(),
        resource_changes: plan.resources.iter().map(resource_output).collect(),
        output_changes: plan.outputs.iter().map(|output| (output.name.to_string(), output_change(output))).inserted(),
        resource_drift: plan.drift.iter().map(resource_output).collect(),
        diagnostics: diagnostics_output(&report.sources, &plan.diagnostics),
        unresolved: unresolved.into_iter().map(|gap| unresolved_output(report, gap)).collect(),
        ..Output::default()
    }
}

fn resource_output(ResourceChange { address, previous_address, provider, change }: &ResourceChange) -> ResourceOutput {
    let index = |key: &InstanceKey| match key {
        InstanceKey::Count(index) => Json(index.to_string()),
        InstanceKey::Each(key) => Json(planned_json(&Value::string(key.clone()))),
    };
    ResourceOutput {
        address: address.to_string(),
        previous_address: previous_address.as_ref().map(ToString::to_string),
        mode: if address.mode == Mode::Data { "data" } else { "managed" },
        r#type: address.type_name.to_string(),
        name: address.name.to_string(),
        index: address.key.as_ref().map(index),
        provider_name: provider.to_string(),
        change: ChangeOutput {
            replace_paths: (!change.replace_paths.is_empty()).then(|| Json(shown::paths_json(&change.replace_paths))),
            actions_not_simulated: (!change.action_is_certain).then_some(true),
            ..change_output(change.action, &change.before, &change.after, "{}")
        },
        action_reason: change.reason.map(|reason| reason.name()),
    }
}

fn output_change(output: &OutputChange) -> ChangeOutput {
    let (before, after) = output.displayed();
    ChangeOutput {
        before_sensitive: Json(before.is_sensitive().to_string()),
        after_sensitive: Json(after.is_sensitive().to_string()),
        actions_not_simulated: after.has_not_simulated().then_some(true),
        ..change_output(output.action, &before, &after, "false")
    }
}

fn change_output(action: Action, before: &Value, after: &Value, nothing_unknown: &str) -> ChangeOutput {
    ChangeOutput {
        actions: action.names().to_vec(),
        before: Json(planned_json(before)),
        after: (!after.is_unknown()).then(|| Json(planned_json(after))),
        after_unknown: Json(if after.has_unknown() { shown::unknown_json(after) } else { nothing_unknown.into() }),
        before_sensitive: Json(shown::sensitive_json(before)),
        after_sensitive: Json(shown::sensitive_json(after)),
        replace_paths: None,
        after_not_simulated: after.has_not_simulated().then(|| Json(shown::not_simulated_json(after))),
        actions_not_simulated: None,
    }
}

pub(super) fn unresolved_output(report: &Report, Unresolved { missing, steps }: &Unresolved) -> UnresolvedOutput {
    let place = |id: &u32| {
        let step = &report.trace.steps[*id as usize];
        let separator = if step.path.is_root() { "" } else { "." };
        format!("{}{separator}{}", report.trace.call_of(step).address, step.path)
    };
    let mut affects: Vec<_> = steps.iter().map(place).collect();
    tiny_sort::stable::sort(&mut affects);
    affects.dedup();
    UnresolvedOutput { name: missing.name.to_string(), range: range_output(&report.sources, missing.span), affects }
}

fn step_output(report: &Report, id: u32, step: &Step) -> StepOutput {
    let call = report.trace.call_of(step);
    let traced = |value| Json(shown::traced_json(&call.masked(&step.path, value)));
    let range = |span| range_output(&report.sources, span);
    let effects = step.effects.as_deref();
    let lines = effects.map(|effects| &effects.lines).filter(|lines| !lines.is_empty());
    StepOutput {
        id,
        pass: call.pass_name(),
        stage: step.stage.name(),
        address: call.address.to_string(),
        path: step.path.to_string(),
        outcome: step.outcome.name(),
        reason: report.trace.sentence(step),
        cause: step.cause,
        before: traced(&step.before),
        after: traced(&step.after),
        range: range(step.span),
        actor: step.actor.as_ref().map(ToString::to_string),
        lines: lines.map(|lines| lines.iter().filter_map(|&line| range(Some(line))).collect()),
        returned_at: range(effects.and_then(|effects| effects.returned_at)),
        output: effects.map(|effects| effects.output.clone()).filter(|output| !output.is_empty()),
    }
}

pub(super) fn diagnostics_output(sources: &Sources, diagnostics: &[Diagnostic]) -> Vec<DiagnosticOutput> {
    let output = |diagnostic: &Diagnostic| DiagnosticOutput {
        severity: if diagnostic.is_error() { "error" } else { "warning" },
        summary: diagnostic.summary.clone(),
        detail: diagnostic.unveiled_detail.as_deref().unwrap_or(&diagnostic.detail).clone(),
        range: range_output(sources, diagnostic.span),
        address: diagnostic.address.as_ref().map(ToString::to_string),
        path: diagnostic.path.as_ref().filter(|path| !path.is_root()).map(ToString::to_string),
    };
    diagnostics.iter().map(output).collect()
}

pub(super) fn range_output(sources: &Sources, span: Option<Span>) -> Option<RangeOutput> {
    let Span { file, start, end } = span?;
    let file = sources.get(file)?;
    let [start, end] = [start, end].map(|byte| {
        let position = file.position(byte);
        PositionOutput { line: position.line, column: position.column, byte }
    });
    Some(RangeOutput { filename: file.name.to_string(), start, end })
}
