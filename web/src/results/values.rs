use yew::prelude::*;

use super::path_panel::path_panel;
use super::tree::{Paths, ValueTree};
use crate::model::{Action, Dispatch, Model, Switch};
use crate::ui::{Icon, checkbox, icon, send, typed};

/// The tree, with its filters above and the selected path below.
pub fn values(Model { frame, query, .. }: &Model, dispatch: &Dispatch) -> Html {
    let filter = &query.filter;
    let result_title = frame.step.as_ref().map(|step| step.result_title.clone()).unwrap_or_default();
    html! {
        <section class="panel values" aria-label="Values">
            <div class="bar">
                <h2>{ "Values" }</h2>
                if let Some(step) = &frame.step { <code class="address" title={step.address.clone()}>{ &step.address }</code> }
                <label class="search">
                    { icon(Icon::Search) }
                    <input id="path-search" type="search" placeholder="Find a path" aria-label="Find a path" spellcheck="false"
                        value={filter.search.clone()} oninput={dispatch.reform(|event: InputEvent| Action::Search(typed(&event)))} />
                </label>
                if frame.has_secrets { { checkbox("Reveal", query.revealed, send(dispatch, Action::Toggle(Switch::Revealed))) } }
                { checkbox("Hide unchanged", filter.hide_unchanged_paths, send(dispatch, Action::Toggle(Switch::HideUnchangedPaths))) }
            </div>
            <ValueTree page={&frame.tree} {result_title} paths={Paths::of(frame)} {dispatch} />
            if frame.tree.total == 0 { <p class="nothing">{ "No path to show." }</p> }
            { path_panel(frame, dispatch) }
        </section>
    }
}
