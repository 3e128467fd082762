//! The list of steps, and the selected one in full.

use planlens_engine::{self as engine, Call, Party, Pass, Reason, Step, StepId};
use planlens_protocol::{Lit, Outcome, Page, Part, StepDetail, StepListRow, StepRow, Window};
use planlens_source::Span;

use super::View;
use super::moment::shown_path;

/// The steps on offer, in order.
pub struct Listed(pub Vec<StepId>);

impl Listed {
    /// That of the next listed step, if this one is hidden.
    pub fn position(&self, id: StepId) -> usize {
        self.0.partition_point(|&listed| listed < id)
    }
}

#[derive(Clone, Copy)]
enum Entry {
    Call(StepId),
    Stage(StepId),
    Step(StepId),
    Lone(StepId),
}

/// The items of a window, made only when they are in it.
pub fn page<T, U>(all: &[T], window: Window, selected: Option<usize>, make: impl FnMut(&T) -> U) -> Page<U> {
    let selected = selected.map(|index| index as u32);
    let shown = window.following(selected).within(all.len());
    Page { total: all.len() as u32, start: shown.start as u32, items: all[shown].iter().map(make).collect(), selected }
}

impl View {
    /// The selected step is listed whatever it did.
    pub(super) fn listed(&self, hide_unchanged: bool, selected: StepId) -> Listed {
        let steps = (0..).zip(&self.report.trace.steps);
        Listed(
            steps
                .filter(|&(id, step)| !hide_unchanged || id == selected || step.is_notable())
                .map(|(id, _)| id)
                .collect(),
        )
    }

    pub(super) fn step_list(&self, listed: &Listed, window: Window, selected: StepId) -> Page<StepListRow> {
        let trace = &self.report.trace;
        let heading = |id: StepId| {
            let call = trace.call_of(self.step(id));
            (&call.address, call.pass, call.is_replacement)
        };
        let mut entries = Vec::with_capacity(listed.0.len());
        for ids in listed.0.chunk_by(|&a, &b| self.step(a).call == self.step(b).call || heading(a) == heading(b)) {
            entries.push(Entry::Call(ids[0]));
            for ids in ids.chunk_by(|&a, &b| self.step(a).stage == self.step(b).stage) {
                match *ids {
                    [id] if self.step(id).path.is_root() => entries.push(Entry::Lone(id)),
                    _ => entries.extend([Entry::Stage(ids[0])].into_iter().chain(ids.iter().copied().map(Entry::Step))),
                }
            }
        }
        let selected =
            entries.iter().position(|entry| matches!(entry, Entry::Step(id) | Entry::Lone(id) if *id == selected));
        page(&entries, window, selected, |entry| match *entry {
            Entry::Call(id) => StepListRow::Resource {
                address: self.address(id).into(),
                pass: pass_title(trace.call_of(self.step(id))).into(),
            },
            Entry::Stage(id) => StepListRow::Stage(self.step(id).stage.title().into()),
            Entry::Step(id) => StepListRow::Step(self.step_row(listed, id)),
            Entry::Lone(id) => {
                StepListRow::Lone(StepRow { label: self.step(id).stage.title().into(), ..self.step_row(listed, id) })
            }
        })
    }

    pub(super) fn step_row(&self, listed: &Listed, id: StepId) -> StepRow {
        let step = self.step(id);
        let outcome = match step.outcome {
            engine::Outcome::Changed => Outcome::Changed,
            engine::Outcome::Unchanged if step.is_notable() => Outcome::Decisive,
            engine::Outcome::Unchanged => Outcome::Unchanged,
            engine::Outcome::Skipped => Outcome::Skipped,
            engine::Outcome::Failed => Outcome::Failed,
            engine::Outcome::NotSimulated => Outcome::NotSimulated,
        };
        let label = step.actor.as_deref().unwrap_or_else(|| label(step)).into();
        StepRow { id, position: listed.position(id) as u32, outcome, path: step.path.to_string(), label }
    }

    pub(super) fn step_detail(&self, listed: &Listed, id: StepId) -> StepDetail {
        let trace = &self.report.trace;
        let step = self.step(id);
        let call = trace.call_of(step);
        let effects = step.effects.as_deref();
        // The last line stands for the call, so the file that it began in comes after those of its helpers.
        let lines = effects.map_or(&[][..], |effects| &effects.lines);
        let in_first_file = |span: &&Span| Some(span.file) == lines.first().map(|first| first.file);
        let ran = lines.iter().filter(|span| !in_first_file(span)).chain(lines.iter().filter(in_first_file));
        let ran = ran.map(|&span| (span, Part::Ran));
        let returned = effects.and_then(|effects| effects.returned_at).map(|span| (span, Part::Returned));
        let source = step.span.map(|span| (span, Part::Subject)).into_iter().chain(ran).chain(returned);
        let actor = match step.stage.party() {
            Party::Terraform => "by Terraform",
            Party::Framework => "by the framework",
            Party::Provider => "by the provider",
            Party::Api => "by the API",
        };
        StepDetail {
            row: self.step_row(listed, id),
            count: listed.0.len() as u32,
            address: call.address.to_string(),
            pass: pass_title(call).into(),
            stage: step.stage.title().into(),
            actor: actor.into(),
            result_title: if call.pass == Pass::Apply { "Result at this step" } else { "Plan at this step" }.into(),
            sentence: trace.sentence(step),
            cause: step.cause.map(|cause| self.step_row(listed, cause)),
            source: source.filter_map(|(span, part)| Some(Lit { range: self.range(span)?, part })).collect(),
            schema: call.resource.as_ref().and_then(|resource| self.range(resource.span?)),
            output: effects.iter().flat_map(|effects| effects.output.lines()).map(String::from).collect(),
            gap: trace.unresolved.iter().find(|gap| gap.steps.contains(&id)).map(|gap| self.gap(gap)),
        }
    }

    pub(super) fn path_of(&self, id: StepId) -> Option<String> {
        let step = self.step(id);
        Some(shown_path(self.report.trace.call_of(step), step).to_string()).filter(|path| !path.is_empty())
    }
}

fn pass_title(call: &Call) -> &'static str {
    match call.pass {
        Pass::Validation => "validation",
        Pass::Plan if call.is_replacement => "replacement",
        Pass::Plan => "plan",
        Pass::Replan => "plan at apply",
        Pass::Apply => "apply",
        Pass::NextPlan => "next plan",
    }
}

/// A few words for a step that no named code made.
fn label(step: &Step) -> &'static str {
    match step.reason {
        Reason::StartsFromConfig => "Start from the config",
        Reason::CarriedOver => "takes its prior value",
        Reason::WasConfigured(_) => "stays null",
        Reason::SetSorted => "is sorted",
        Reason::Ignored => "is ignored",
        Reason::Defaulted | Reason::DefaultOverwroteConfig => "takes its default",
        Reason::Configured => "is configured",
        Reason::WriteOnlyNulled | Reason::EmptyBlockIsNull => "becomes null",
        Reason::NullBlockIsEmpty => "becomes empty",
        Reason::NewResource => "No prior state",
        Reason::DiffersFromState => "differs from state",
        Reason::MarkedUnknown | Reason::UnknownUntilRead => "becomes unknown",
        Reason::HasDefault | Reason::ElementNotInConfig => "is not marked",
        Reason::ElementBecameObject(_) => "becomes an object",
        Reason::ReplacePathKept => "forces replacement",
        Reason::ReplacePathUnchanged | Reason::ReplacePathOnCreate => "forces nothing",
        Reason::Chosen(action, _) => super::summary::action_title(action),
        Reason::Returned => "is returned",
        Reason::Deferred(_) => "defers the read",
        Reason::ElementRemoved => "has dropped elements",
        Reason::Normalized => "is normalised",
        Reason::UnknownElementOpened => "is opened up",
        Reason::Undecided(_) => "is not simulated",
        Reason::Refused => "is refused",
        _ => step.stage.title(),
    }
}
