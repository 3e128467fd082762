//! The strip under the verdict.

use std::rc::Rc;

use planlens_protocol::{Finding, Seek, Study, Summary};
use yew::prelude::*;

use super::leave_for;
use crate::model::{Action, Dispatch};
use crate::results::source_link;
use crate::ui::{Icon, focus_if_lost, icon, prose, send};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub summary: Rc<Summary>,
    /// While the fixes are open, which tell the same.
    pub hidden: bool,
    pub dispatch: Dispatch,
}

/// The most serious finding. The rest are with the fixes.
#[component]
pub fn Findings(Props { summary, hidden, dispatch }: &Props) -> Html {
    let button = use_node_ref();
    let was_hidden = use_mut_ref(|| false);
    use_effect_with((button.clone(), *hidden), move |(button, hidden)| {
        if was_hidden.replace(*hidden) {
            focus_if_lost(button.cast());
        }
    });
    let Some(first) = summary.findings.first() else { return Html::default() };
    let label = match summary.findings.len() {
        1 => "Find a fix".into(),
        count => format!("Find fixes for all {count}"),
    };
    html! {
        <section class="findings" aria-label="Findings" hidden={*hidden}>
            { finding(first, dispatch) }
            <button ref={button} class="button small" onclick={send(dispatch, Action::Study(Some(Study::Fixes)))}>{ icon(Icon::Wrench) }{ label }</button>
        </section>
    }
}

pub fn finding(Finding { title, address, path, party, explanation }: &Finding, dispatch: &Dispatch) -> Html {
    let to_step = explanation.step.map(|step| Action::Seek(Seek::Step(step)));
    let to_why = to_step.into_iter().chain([Action::Seek(Seek::Path(path.clone())), Action::AskWhy]);
    html! {
        <div class="finding">
            <div class="heading">
                <h2>{ title }</h2>
                <button class="link" title={format!("Show why, in {address}")} onclick={leave_for(dispatch, to_why.collect())}>
                    <code>{ if path.is_empty() { address } else { path } }</code>
                </button>
                <span class="hint">{ "Cause: " }{ party }</span>
                if let Some(range) = &explanation.range { { source_link(range, dispatch) } }
            </div>
            <p class="sentence" title={explanation.text.replace('`', "")}>{ prose(&explanation.text) }</p>
        </div>
    }
}
