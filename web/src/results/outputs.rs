//! The tabs beside the map.

use std::rc::Rc;

use planlens_protocol::Summary;
use yew::prelude::*;

use super::plan_text::PlanText;
use super::problems::{PROBLEMS, problems};
use crate::model::{Dispatch, Same};
use crate::ui::{CopyButton, Tab, focus, tabs};

const PLAN: &str = "Plan";
const WHY: &str = "Why";

#[derive(Properties, PartialEq)]
pub struct Props {
    pub summary: Rc<Summary>,
    pub why: Html,
    pub asked_why: Same<bool>,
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
                { problems(summary, &props.dispatch) }
            }
        </section>
    }
}
