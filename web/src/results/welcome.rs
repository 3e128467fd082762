use planlens_protocol::{Edit, Role, Scenario};
use yew::prelude::*;

use crate::model::{Action, Dispatch};
use crate::ui::{prose, send};

/// What to do while there is nothing to plan.
pub fn welcome(scenario: &Scenario, dispatch: &Dispatch) -> Html {
    let has = |role| scenario.has(role);
    let item = |role, title: &'static str, text, extra: Html| {
        html! {
            <li class={classes!(has(role).then_some("done"))}>
                <strong>{ title }if has(role) { <span class="unseen">{ " (done)" }</span> }</strong>
                <p>{ prose(text) }</p>
                { extra }
            </li>
        }
    };
    let starter = html! {
        if has(Role::Provider) {
            <button class="button primary" onclick={send(dispatch, Action::Edit(Edit::Start { resource: None }))}>
                { "Write one for me" }
            </button>
        }
    };
    html! {
        <section class="welcome" aria-label="Getting started">
            <h2>{ "Watch Terraform plan your own resource" }</h2>
            <ol>
                { item(Role::Provider, "Paste your provider’s Go", "A schema, a whole file, or one attribute. Your own plan modifiers run as written. You can also drop a provider’s folder here.", Html::default()) }
                { item(Role::Config, "Add a config", "A `resource` block that uses the schema.", starter) }
                { item(Role::State, "Add a state, or let Apply make one", "Without a state the plan is a create. Apply it, change the config, and you have an update.", Html::default()) }
            </ol>
            <p class="hint">{ "Paste anywhere: each text finds its editor. Nothing leaves your browser." }</p>
        </section>
    }
}
