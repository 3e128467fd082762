//! One scenario across the framework's releases.

use std::rc::Rc;

use planlens_protocol::{Divergence, Seek, Studied, VersionGroup};
use yew::prelude::*;

use super::study::Props;
use super::{ending, leave_for};
use crate::model::Action;
use crate::results::{plan_line, plan_lines};
use crate::ui::prose;

const MOST_PLAN_LINES: usize = 200;

pub fn view(results: &[Rc<Studied>], props: &Props) -> Html {
    let groups =
        results.iter().filter_map(|result| if let Studied::Versions(same) = &**result { Some(same) } else { None });
    html! {
        <>
            if results.len() == 1 { <p class="agreed"><strong>{ "Every release gives the same result." }</strong></p> }
            for same in groups { { group(same, props) } }
        </>
    }
}

fn group(same: &VersionGroup, Props { framework, dispatch, .. }: &Props) -> Html {
    let oldest = same.releases.first().cloned().unwrap_or_default();
    let newest = same.releases.last().cloned().unwrap_or_default();
    let is_in_use = same.releases.iter().any(|release| release == framework.as_str());
    let parting = |Divergence { step, older, newer, changes }: &Divergence| {
        let to_step = |step| vec![Action::SetFramework(oldest.clone()), Action::Seek(Seek::Step(step))];
        html! {
            <div class="divergence">
                <h3>{ "The first step that differs" }</h3>
                <dl>
                    <dt>{ "Before" }</dt><dd class="sentence">{ prose(older) }</dd>
                    <dt>{ "In " }{ &oldest }</dt>
                    <dd class="sentence">
                        { prose(newer) }{ " " }
                        if let Some(step) = step {
                            <button class="link source" onclick={leave_for(dispatch, to_step(*step))}>{ "Show step in " }{ &oldest }</button>
                        }
                    </dd>
                    <dt>{ "Changed" }</dt>
                    for change in changes { <dd class="sentence">{ prose(change) }</dd> }
                </dl>
            </div>
        }
    };
    let total = plan_lines(&same.plan_text).count();
    html! {
        <>
            { same.divergence.as_ref().map(parting) }
            <article class="releases" aria-label={same.title.clone()}>
                <div class="offer">
                    <div><h3>{ &same.title }</h3>{ ending(&same.ending) }</div>
                    if is_in_use {
                        <span class="outcome changed">{ "In use: " }{ framework }</span>
                    } else {
                        <button class="button" onclick={leave_for(dispatch, vec![Action::SetFramework(newest.clone())])}>
                            { "Use " }{ &newest }
                        </button>
                    }
                </div>
                <details>
                    <summary>{ "What Terraform prints" }</summary>
                    <div class="plan-text" tabindex="0" role="group" aria-label={format!("The plan with {}", same.title)}>
                        { for plan_lines(&same.plan_text).take(MOST_PLAN_LINES).map(plan_line) }
                        if total > MOST_PLAN_LINES { <div class="comment">{ format!("… and {} more lines", total - MOST_PLAN_LINES) }</div> }
                    </div>
                </details>
            </article>
        </>
    }
}
