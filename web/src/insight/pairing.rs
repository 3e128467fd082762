//! Which config and state elements Terraform and the framework each took a planned element to be.

use planlens_protocol::{Paired, Pairing};
use yew::prelude::*;

pub fn pairing(Pairing { path, elements, total, mismatched }: &Pairing) -> Html {
    let rest = *total as usize - elements.len();
    html! {
        <section aria-label="Paired elements">
            <h3 class="sentence">
                { "How the elements of " }<code>{ path }</code>{ " were paired " }
                if *mismatched > 0 { <span class="outcome warning">{ format!("{mismatched} of {total} mismatched") }</span> }
            </h3>
            for paired in elements { { element(path, paired) } }
            if rest > 0 { <p class="hint">{ format!("And {rest} more. Select one to see it here.") }</p> }
        </section>
    }
}

fn element(path: &str, Paired { position, planned, by_terraform, by_framework, is_mismatched }: &Paired) -> Html {
    let partner = |text: &Option<String>| match text {
        Some(text) => html! { <code>{ text }</code> },
        None => html! { <span class="hint">{ "no element" }</span> },
    };
    let side = |name: &'static str, own: &Option<String>, other: Option<&Option<String>>| {
        html! {
            <>
                <dt>{ name }</dt>
                if let Some(other) = other.filter(|&other| other != own) {
                    <dd><strong>{ "Terraform: " }</strong>{ partner(own) }</dd>
                    <dd class="differs"><strong>{ "The framework: " }</strong>{ partner(other) }</dd>
                } else {
                    <dd>{ partner(own) }</dd>
                }
            </>
        }
    };
    let by_framework = by_framework.as_ref();
    let is_agreed = by_framework.is_none_or(|other| other == by_terraform);
    html! {
        <div class={classes!("paired", is_mismatched.then_some("mismatched"))}>
            <p>
                <code>{ format!("{path}[{position}]") }</code>
                if *is_mismatched {
                    <strong>
                        { if is_agreed { " is paired by position, with another element’s state" } else { " is paired differently by the two" } }
                    </strong>
                }
            </p>
            <dl>
                <dt>{ "Plan" }</dt><dd><code>{ planned }</code></dd>
                { side("Config", &by_terraform.config, by_framework.map(|other| &other.config)) }
                { side("State", &by_terraform.state, by_framework.map(|other| &other.state)) }
            </dl>
        </div>
    }
}
