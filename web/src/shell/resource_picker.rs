use std::rc::Rc;

use planlens_protocol::Edit;
use yew::prelude::*;

use crate::model::{Action, Dispatch};
use crate::ui::{Dialog, send, send_some, typed};

const MOST_SHOWN: usize = 100;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub resources: Rc<Vec<String>>,
    pub dispatch: Dispatch,
}

#[component]
pub fn ResourcePicker(Props { resources, dispatch }: &Props) -> Html {
    let search = use_state_eq(String::new);
    let words = search.to_ascii_lowercase();
    let found: Vec<_> =
        resources.iter().filter(|name| words.split_ascii_whitespace().all(|word| name.contains(word))).collect();
    let start = |name: &String| Action::Edit(Edit::Start { resource: Some(name.clone()) });
    let first = found.iter().find(|name| ***name == words).or(found.first()).map(|name| start(name));
    let onsubmit = send_some(dispatch, move |event: SubmitEvent| {
        event.prevent_default();
        first.clone()
    });
    html! {
        <Dialog title="Choose a resource" on_close={send(dispatch, Action::PickResource(false))}>
            <form class="stack" {onsubmit}>
                <input class="field" type="search" autofocus=true aria-label="Search resources" placeholder="Search"
                    spellcheck="false" oninput={move |event: InputEvent| search.set(typed(&event))} />
                <p class="hint" role="status">
                    { format!("{} of {}. Choosing one writes a config with its required arguments.", found.len(), resources.len()) }
                </p>
            </form>
            <ul class="choices tall">
                for name in found.into_iter().take(MOST_SHOWN) {
                    <li><button class="choice" onclick={send(dispatch, start(name))}><code>{ name }</code></button></li>
                }
            </ul>
        </Dialog>
    }
}
