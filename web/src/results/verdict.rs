use std::rc::Rc;

use planlens_protocol::{Edit, Summary, Tone, Verdict};
use yew::prelude::*;

use super::marks::source_link;
use crate::model::{Action, Dispatch};
use crate::ui::{Icon, icon, prose, send};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub summary: Option<Rc<Summary>>,
    pub crash: Option<AttrValue>,
    pub has_result: bool,
    pub round: usize,
    pub rounds: usize,
    pub editable: bool,
    pub dispatch: Dispatch,
    /// Shown beside Apply.
    pub children: Html,
}

/// The outcome in one line, with the way on to the next round.
#[component]
pub fn VerdictBar(props: &Props) -> Html {
    let dispatch = &props.dispatch;
    let summary = props.summary.as_deref().filter(|_| props.crash.is_none());
    let verdict = match (summary, &props.crash) {
        (Some(summary), _) => summary.verdict.clone(),
        (None, Some(cause)) => Verdict {
            tone: Tone::Failed,
            headline: "The engine stopped".into(),
            details: vec![format!("{cause} Your inputs are kept, and it restarts when you edit them.")],
        },
        (None, None) => Verdict { headline: "Loading the engine…".into(), ..Verdict::default() },
    };
    let (class, sign) = match verdict.tone {
        Tone::Blank => ("blank", "…"),
        Tone::NoChanges => ("no-changes", "="),
        Tone::Create => ("create", "+"),
        Tone::Update => ("update", "~"),
        Tone::Replace => ("replace", "±"),
        Tone::Destroy => ("destroy", "−"),
        Tone::Failed => ("failed", "×"),
        Tone::NotSimulated => ("unresolved", "!"),
    };
    let first_error = summary.and_then(|summary| summary.problems.iter().find(|problem| problem.is_error));
    let stale = props.has_result && (props.crash.is_some() || summary.is_some_and(|summary| summary.stale));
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
            if props.rounds > 1 { { rounds(props) } }
            { props.children.clone() }
            if props.crash.is_some() {
                <button class="button" onclick={send(dispatch, Action::Retry)}>{ "Try again" }</button>
            } else if props.editable {
                <button class="button primary" disabled={!summary.is_some_and(|summary| summary.can_apply)}
                    title="Fill each unknown as an API might, check the result, and make it the new state"
                    onclick={send(dispatch, Action::Edit(Edit::Apply))}>
                    { icon(Icon::Check) }{ "Apply" }
                </button>
            }
        </section>
    }
}

fn rounds(Props { round: current, rounds, dispatch, .. }: &Props) -> Html {
    html! {
        <nav class="rounds" aria-label="Rounds of plan and apply">
            <span aria-hidden="true">{ "Round" }</span>
            for round in 0..*rounds {
                <button aria-label={format!("Round {}", round + 1)} aria-current={(round == *current).then_some("step")}
                    onclick={send(dispatch, Action::Round(round, None))}>
                    { round + 1 }
                </button>
            }
        </nav>
    }
}
