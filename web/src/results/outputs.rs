//! The tabs beside the map.

use std::rc::Rc;

use planlens_protocol::{Gap, Problem, Summary, Window};
use yew::prelude::*;

use super::marks::{source_link, stub_button};
use crate::model::{Dispatch, Same};
use crate::ui::{CopyButton, Scroller, Tab, Track, focus, tabs};

const PLAN: &str = "Plan";
const WHY: &str = "Why";
const PROBLEMS: &str = "Problems";
const LINE_HEIGHT: u32 = 18;
const MOST_PROBLEMS: usize = 100;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub summary: Rc<Summary>,
    pub why: Html,
    pub asked_why: Same<bool>,
    pub editable: bool,
    pub dispatch: Dispatch,
}

#[component]
pub fn Outputs(props @ Props { summary, .. }: &Props) -> Html {
    let active = use_state_eq(|| AttrValue::from(PLAN));
    let failed = summary.problems.iter().any(|problem| problem.is_error);
    let select = active.setter();
    let on_select = Callback::from(move |name| select.set(name));
    let turn_to = on_select.clone();
    use_effect_with(failed || !summary.gaps.is_empty(), move |urgent| {
        turn_to.emit(if *urgent { PROBLEMS } else { PLAN }.into())
    });
    let turn_to = on_select.clone();
    let node = use_node_ref();
    use_effect_with((props.asked_why.clone(), node.clone()), move |(asked, node)| {
        let Some(takes_focus) = asked.0.as_deref() else { return };
        turn_to.emit(WHY.into());
        if *takes_focus {
            focus(node);
        }
    });

    let count = summary.problems.len() + summary.gaps.len() + summary.notes.len();
    let badge = html! { if count > 0 { <span class={classes!("count", failed.then_some("error"))}>{ count }</span> } };
    let all = vec![
        Tab { name: PLAN.into(), label: PLAN.into() },
        Tab { name: WHY.into(), label: WHY.into() },
        Tab { name: PROBLEMS.into(), label: html! { <>{ PROBLEMS }{ badge }</> } },
    ];
    html! {
        <section ref={node} class="panel outputs" tabindex="-1" aria-label="Output">
            <div class="bar">
                { tabs("Output".into(), all, &active, &on_select) }
                if *active == PLAN { <CopyButton label="Copy the plan" text={summary.plan_text.clone()} /> }
            </div>
            if *active == PLAN {
                <PlanText text={summary.plan_text.clone()} />
            } else if *active == WHY {
                { props.why.clone() }
            } else {
                { problems(props) }
            }
        </section>
    }
}

#[derive(Properties, PartialEq)]
struct PlanTextProps {
    text: AttrValue,
}

#[component]
fn PlanText(PlanTextProps { text }: &PlanTextProps) -> Html {
    let window = use_state_eq(Window::default);
    let total = plan_lines(text).count();
    if total == 0 {
        return html! { <p class="nothing">{ "Terraform would print no plan." }</p> };
    }
    let shown = window.within(total);
    let on_window = Callback::from(move |now| window.set(now));
    let rows = Track { total: total as u32, start: shown.start as u32, selected: None, size: LINE_HEIGHT, on_window };
    html! {
        <Scroller class="plan-text" role="tabpanel" label="Plan" {rows}>
            { for plan_lines(text).skip(shown.start).take(shown.len()).map(plan_line) }
        </Scroller>
    }
}

/// Terraform opens every plan with the same key to its symbols, which is left out.
pub fn plan_lines(text: &str) -> impl Iterator<Item = &str> {
    let (opening, changes) = text.split_once("will perform the following actions:\n").unwrap_or(("", text));
    let drift = opening.split("Terraform used the selected providers").next().unwrap_or_default();
    drift.trim_start_matches('\n').lines().chain(changes.trim_matches('\n').lines())
}

pub fn plan_line(line: &str) -> Html {
    const UNKNOWN: &str = "(known after apply)";
    const FORCES: &str = " # forces replacement";
    let (line, forces) = line.strip_suffix(FORCES).map_or((line, false), |line| (line, true));
    let (indent, rest) = line.split_at(line.len() - line.trim_start().len());
    let first = rest.split(' ').next().unwrap_or_default();
    let (class, sign) = match first {
        "+" | "<=" => ("add", first),
        "-" | "-/+" | "+/-" => ("remove", first),
        "~" => ("change", first),
        "#" => ("comment", rest),
        _ => ("", ""),
    };
    let parts = rest[sign.len()..].split(UNKNOWN).enumerate();
    html! {
        <div>
            { indent }<span {class}>{ sign }</span>
            for (index, part) in parts {
                if index > 0 { <mark>{ UNKNOWN }</mark> }
                { part }
            }
            if forces { <span class="remove">{ FORCES }</span> }
        </div>
    }
}

fn problems(Props { summary, editable, dispatch, .. }: &Props) -> Html {
    let problem = |problem: &Problem| {
        let (class, name) = if problem.is_error { ("failed", "Error") } else { ("warning", "Warning") };
        html! {
            <article class={classes!("problem", class)}>
                <h3><span class="outcome">{ name }</span>{ " " }{ &problem.summary }</h3>
                if let Some(range) = &problem.range { { source_link(range, dispatch) } }
                <p class="verbatim">{ &problem.detail }</p>
            </article>
        }
    };
    let gap = |gap: &Gap| {
        html! {
            <article class="problem unresolved">
                <h3><span class="outcome">{ "Not simulated" }</span>{ " " }<code>{ &gap.name }</code></h3>
                if let Some(range) = &gap.range { { source_link(range, dispatch) } }
                <p>
                    { "This could not be run" }
                    if !gap.affects.is_empty() { { ", and could have changed " }<code>{ gap.affects.join(", ") }</code> }
                    { "." }
                </p>
                if *editable { { stub_button(gap, dispatch) } }
            </article>
        }
    };
    let count = summary.problems.len() + summary.gaps.len();
    html! {
        <div class="problems" role="tabpanel" aria-label={PROBLEMS} tabindex="0">
            { for summary.problems.iter().map(problem).chain(summary.gaps.iter().map(gap)).take(MOST_PROBLEMS) }
            for note in &summary.notes {
                <article class="problem unchanged"><p><span class="outcome">{ "Note" }</span>{ " " }{ note }</p></article>
            }
            if count == 0 { <p class="nothing">{ "No errors or warnings, and everything was simulated." }</p> }
            if count > MOST_PROBLEMS { <p class="nothing">{ format!("And {} more.", count - MOST_PROBLEMS) }</p> }
        </div>
    }
}
