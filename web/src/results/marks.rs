//! How values, outcomes and links look, wherever they appear. Each has a glyph and a name as well as a colour.

use planlens_protocol::{Cell, Gap, Kind, Outcome, Range, Seek, StepRow};
use yew::prelude::*;

use crate::model::{Action, Dispatch};
use crate::ui::{Icon, icon, send};

/// The CSS class and the name.
pub fn kind(kind: Kind) -> (&'static str, &'static str) {
    match kind {
        Kind::Absent => ("absent", "absent"),
        Kind::Known => ("known", "known"),
        Kind::Null => ("null", "null"),
        Kind::Empty => ("empty", "empty"),
        Kind::Unknown => ("unknown", "unknown"),
        Kind::HoldsUnknown => ("holds-unknown", "holds an unknown"),
        Kind::Sensitive => ("sensitive", "sensitive"),
        Kind::NotSimulated => ("not-simulated", "not simulated"),
    }
}

/// The CSS class and the name.
pub fn outcome(outcome: Outcome) -> (&'static str, &'static str) {
    match outcome {
        Outcome::Changed => ("changed", "Changed"),
        Outcome::Decisive => ("decisive", "Decision"),
        Outcome::Unchanged => ("unchanged", "No change"),
        Outcome::Skipped => ("skipped", "Skipped"),
        Outcome::Failed => ("failed", "Failed"),
        Outcome::NotSimulated => ("unresolved", "Not simulated"),
    }
}

pub fn cell(cell: &Cell) -> Html {
    let (class, name) = kind(cell.kind);
    let title = match &cell.from_parent {
        Some(parent) => format!("{name}, because its parent {parent} is"),
        None => cell.text.clone(),
    };
    html! {
        <span class={classes!("value", class, cell.from_parent.as_ref().map(|_| "inherited"))} {title}>
            <span class="text">
                { &cell.text }
                if let Some(parent) = &cell.from_parent { <small>{ " via " }{ parent }</small> }
                if matches!(cell.kind, Kind::HoldsUnknown | Kind::Absent) { <span class="unseen">{ " " }{ name }</span> }
            </span>
        </span>
    }
}

pub fn step_link(step: &StepRow, dispatch: &Dispatch) -> Html {
    html! {
        <button class="link" onclick={send(dispatch, Action::Seek(Seek::Step(step.id)))}>
            if !step.path.is_empty() { <code>{ &step.path }</code>{ " " } }
            { &step.label }
        </button>
    }
}

pub fn source_link(range: &Range, dispatch: &Dispatch) -> Html {
    let name = range.file.rsplit('/').next().unwrap_or_default();
    html! {
        <button class="link source" title={format!("Show line {} of {}", range.start.line, range.file)}
            onclick={send(dispatch, Action::ShowSource(range.clone()))}>
            { format!("{name}:{}", range.start.line) }
        </button>
    }
}

pub fn stub_button(gap: &Gap, dispatch: &Dispatch) -> Html {
    html! {
        if let Some(stub) = &gap.stub {
            <button class="button small" onclick={send(dispatch, Action::AddStub(stub.clone()))}>
                { icon(Icon::Plus) }{ "Add a stub for " }<code>{ &gap.name }</code>
            </button>
        }
    }
}
