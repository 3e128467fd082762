//! The chains of causes behind the selected path and its resource's action.

use std::rc::Rc;

use planlens_protocol::{Chain, Reply, Request, Seek, Selection, Sentence, Summary, Why};
use yew::prelude::*;

use super::pairing::pairing;
use crate::engine::Engine;
use crate::model::{Action, Dispatch, Same};
use crate::results::source_link;
use crate::ui::{prose, send};

#[derive(Properties, PartialEq)]
pub struct Props {
    /// A new one stands for a new plan.
    pub summary: Same<Summary>,
    pub selection: Selection,
    pub revealed: bool,
    pub engine: Engine,
    pub dispatch: Dispatch,
}

/// It asks for its own content, so that it costs nothing while its tab is not in front.
#[component]
pub fn WhyPanel(Props { summary, selection, revealed, engine, dispatch }: &Props) -> Html {
    let answer = use_state(|| None::<Option<Rc<Why>>>);
    let (engine, set_answer) = (engine.clone(), answer.setter());
    use_effect_with((summary.clone(), selection.clone(), *revealed), move |(_, selection, revealed)| {
        let reply = engine.ask(Request::Why { selection: selection.clone(), revealed: *revealed });
        wasm_bindgen_futures::spawn_local(async move {
            if let Reply::Why(why) = reply.await {
                set_answer.set(Some(why.map(Rc::from)));
            }
        });
    });
    let chain =
        |when, chain: &Option<Chain>| chain.as_ref().map(|chain| self::chain(when, chain, selection.step, dispatch));
    let parts = |why: &Why| {
        let planned = chain(why.applied.as_ref().map(|_| "In the plan"), &why.path);
        let mut parts = [chain(Some("After apply"), &why.applied), planned, why.pairing.as_ref().map(pairing)];
        // A mismatch explains more than the steps that follow from it.
        if why.pairing.as_ref().is_some_and(|pairing| pairing.mismatched > 0) {
            parts.rotate_right(1);
        }
        parts.into_iter().chain([chain(None, &why.action)]).flatten().collect::<Html>()
    };
    html! {
        <div class="why-panel" role="tabpanel" aria-label="Why" tabindex="0">
            if let Some(Some(why)) = &*answer { { parts(why) } }
            if answer.as_ref().is_some_and(|why| why.as_ref().is_none_or(|why| why.path.is_none())) {
                <p class="hint">{ "Select a path to see why it has its value." }</p>
            }
        </div>
    }
}

fn chain(
    when: Option<&str>,
    Chain { headline, causes, besides }: &Chain,
    selected: Option<u32>,
    dispatch: &Dispatch,
) -> Html {
    let item = |is_cause: bool, Sentence { text, step, range }: &Sentence| {
        html! {
            <li aria-current={(step.is_some() && *step == selected).then_some("step")}>
                <span class="lead" role="img" aria-label={if is_cause { "because" } else { "also" }}>{ if is_cause { "←" } else { "+" } }</span>
                <p class="sentence">
                    { prose(text) }
                    if let Some(step) = step {
                        { " " }
                        <button class="link source" onclick={send(dispatch, Action::Seek(Seek::StepAlone(*step)))}>{ "Show step" }</button>
                    }
                    if let Some(range) = range { { " " }{ source_link(range, dispatch) } }
                </p>
            </li>
        }
    };
    html! {
        <section class="chain">
            <h3 class="sentence">if let Some(when) = when { <span class="hint">{ when }{ ": " }</span> }{ prose(headline) }</h3>
            <ol>
                for cause in causes { { item(true, cause) } }
                for aside in besides { { item(false, aside) } }
            </ol>
        </section>
    }
}
