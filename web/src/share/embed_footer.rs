use std::rc::Rc;

use gloo::timers::callback::Timeout;
use planlens_protocol::{Scenario, Selection, Shared};
use planlens_share::link;
use yew::prelude::*;

use super::{site, use_redacted};
use crate::engine::Engine;

/// Typing and stepping come first, so the link waits for a pause.
const PAUSE_MS: u32 = 250;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub scenario: Rc<Scenario>,
    pub selection: Selection,
    /// What the host published is public already. What a visitor typed may hold secrets.
    pub edited: bool,
    pub engine: Engine,
}

/// The way from an embed to the full page.
#[component]
pub fn EmbedFooter(Props { scenario, selection, edited, engine }: &Props) -> Html {
    let settled = use_state(|| None::<(Rc<Shared>, bool)>);
    let settle = settled.setter();
    use_effect_with((scenario.clone(), selection.clone(), *edited), |(scenario, selection, edited)| {
        let (scenario, selection, edited) = (scenario.clone(), selection.clone(), *edited);
        let now = move || Some((Rc::new(Shared { scenario: Scenario::clone(&scenario), selection }), edited));
        let pause = Timeout::new(PAUSE_MS, move || settle.set(now()));
        move || drop(pause)
    });
    let typed = (*settled).clone().and_then(|(shared, edited)| edited.then_some(shared));
    let redacted = use_redacted(engine, typed).and_then(Result::ok);
    let fragment = use_memo(((*settled).clone(), redacted), |latest| match latest {
        (Some((published, false)), _) => link::write(published).ok(),
        (_, redacted) => link::write(&redacted.as_ref()?.shared).ok(),
    });
    html! {
        <footer class="embed-footer">
            <span><span class="logo" aria-hidden="true" />{ "planlens" }</span>
            if let Some(fragment) = &*fragment {
                <a class="link" href={format!("{}#{fragment}", site())} target="_blank">{ "Open in the playground" }</a>
            }
        </footer>
    }
}
