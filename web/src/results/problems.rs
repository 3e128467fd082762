use planlens_protocol::{Gap, Problem, Summary};
use yew::prelude::*;

use super::marks::{source_link, stub_button};
use crate::EDITABLE;
use crate::model::Dispatch;

pub const PROBLEMS: &str = "Problems";
const MOST_PROBLEMS: usize = 100;

/// The errors and warnings, what was not simulated, and what was assumed.
pub fn problems(summary: &Summary, dispatch: &Dispatch) -> Html {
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
                if EDITABLE { { stub_button(gap, dispatch) } }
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
