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
    let chain = |chain: &Option<Chain>| chain.as_ref().map(|chain| self::chain(chain, selection.step, dispatch));
    html! {
        <div class="why-panel" role="tabpanel" aria-label="Why" tabindex="0">
            if let Some(Some(why)) = &*answer {
                { chain(&why.path) }
                { why.pairing.as_ref().map(pairing) }
                { chain(&why.action) }
            }
            if answer.as_ref().is_some_and(|why| why.as_ref().is_none_or(|why| why.path.is_none())) {
                <p class="hint">{ "Select a path to see why it has its value." }</p>
            }
        </div>
    }
}

fn chain(Chain { headline, causes, besides }: &Chain, selected: Option<u32>, dispatch: &Dispatch) -> Html {
    let item = |lead: &'static str, Sentence { text, step, range }: &Sentence| {
        html! {
            <li aria-current={(step.is_some() && *step == selected).then_some("step")}>
                <span class="lead">{ lead }</span>{ " " }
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
            <h3 class="sentence">{ prose(headline) }</h3>
            <ol>
                for cause in causes { { item("because", cause) } }
                for aside in besides { { item("also", aside) } }
            </ol>
        </section>
    }
}
