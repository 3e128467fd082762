use planlens_protocol::{Edit, Tone, Verdict};
use yew::prelude::*;

use super::marks::source_link;
use crate::EDITABLE;
use crate::draft::Draft;
use crate::model::{Action, Dispatch, Model};
use crate::ui::{Icon, icon, prose, send};

/// The outcome in one line, with the way on to the next round.
pub fn verdict(model: &Model, beside_apply: Html, dispatch: &Dispatch) -> Html {
    let summary = model.summary.as_deref().filter(|_| model.crash.is_none());
    let verdict = match (summary, &model.crash) {
        (Some(summary), _) => summary.verdict.clone(),
        (None, Some(cause)) => Verdict {
            tone: Tone::Failed,
            headline: "The engine stopped".into(),
            details: vec![format!("{cause} Your inputs are kept, and it restarts when you edit them.")],
        },
        (None, None) => Verdict { headline: "Loading the engine…".into(), ..Verdict::default() },
    };
    let (class, sign) = match verdict.tone {
        Tone::Blank => ("unchanged", "…"),
        Tone::NoChanges => ("sound", "="),
        Tone::Create => ("sound", "+"),
        Tone::Update => ("changed", "~"),
        Tone::Replace => ("failed", "±"),
        Tone::Destroy => ("failed", "−"),
        Tone::Failed => ("failed", "×"),
        Tone::NotSimulated => ("unresolved", "!"),
    };
    let first_error = summary.and_then(|summary| summary.problems.iter().find(|problem| problem.is_error));
    let stale = model.frame.step.is_some() && (model.crash.is_some() || summary.is_some_and(|summary| summary.stale));
    html! {
        <section class={classes!("verdict", class)} aria-label="Verdict">
            <span class="sign" aria-hidden="true">{ sign }</span>
            <p role="status">
                <strong>{ &verdict.headline }</strong>
                for detail in &verdict.details { { " " }<span class="detail">{ prose(detail) }</span> }
                if let Some(range) = first_error.and_then(|error| error.range.as_ref()) {
                    { " " }{ source_link(range, dispatch) }
                }
            </p>
            if stale { <span class="badge">{ "Stale: last good result" }</span> }
            if model.draft.round_count() > 1 { { rounds(&model.draft, dispatch) } }
            { beside_apply }
            if model.crash.is_some() {
                <button class="button" onclick={send(dispatch, Action::Retry)}>{ "Try again" }</button>
            } else if EDITABLE {
                <button class="button primary" disabled={!summary.is_some_and(|summary| summary.can_apply)}
                    title="Fill each unknown as an API might, check the result, and make it the new state"
                    onclick={send(dispatch, Action::Edit(Edit::Apply))}>
                    { icon(Icon::Check) }{ "Apply" }
                </button>
            }
        </section>
    }
}

fn rounds(draft: &Draft, dispatch: &Dispatch) -> Html {
    html! {
        <nav class="rounds" aria-label="Rounds of plan and apply">
            <span aria-hidden="true">{ "Round" }</span>
            for round in 0..draft.round_count() {
                <button aria-label={format!("Round {}", round + 1)} aria-current={(round == draft.round()).then_some("step")}
                    onclick={send(dispatch, Action::Round(round, None))}>
                    { round + 1 }
                </button>
            }
        </nav>
    }
}
