//! The examples, and the visitor's own drafts.

use planlens_protocol::{Role, Scenario, Selection};
use wasm_bindgen::JsValue;
use yew::prelude::*;

use crate::draft::{Draft, Lesson};
use crate::glue;
use crate::ui::{Dialog, Icon, icon_button, prose, send};

/// The folders of `gallery/`.
fn examples() -> impl Iterator<Item = Draft> {
    let examples: Vec<(Lesson, Scenario)> = serde_json::from_str(&glue::examples()).unwrap_or_default();
    examples.into_iter().map(|(lesson, scenario)| Draft::new(scenario, Some(lesson), Selection::default()))
}

pub fn first_example() -> Option<Draft> {
    examples().next()
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub on_open: Callback<Draft>,
    pub on_close: Callback<()>,
}

#[component]
pub fn Gallery(Props { on_open, on_close }: &Props) -> Html {
    let redraw = use_force_update();
    let drafts: Vec<Draft> = Draft::stored().into_iter().filter(|draft| draft.edited).collect();
    let example = |draft: Draft| {
        let Lesson { title, about } = draft.lesson.clone()?;
        Some(html! {
            <li>
                <button class="card" onclick={send(on_open, draft)}>
                    <strong>{ prose(&title) }</strong><span>{ prose(&about) }</span>
                </button>
            </li>
        })
    };
    let own = |draft: &Draft| {
        let (doomed, redraw) = (draft.clone(), redraw.clone());
        let delete = Callback::from(move |_| {
            doomed.forget();
            redraw.force_update();
        });
        let saved = js_sys::Date::new(&(draft.saved_at as f64).into()).to_locale_string("default", &JsValue::UNDEFINED);
        html! {
            <li>
                <button class="choice" onclick={send(on_open, draft.clone())}>
                    { name(draft) }<span class="hint">{ String::from(saved) }</span>
                </button>
                { icon_button(Icon::Trash, "Delete this draft", delete) }
            </li>
        }
    };
    html! {
        <Dialog title="Examples" class="wide" {on_close}>
            if !drafts.is_empty() {
                <h3>{ "Your drafts" }</h3>
                <ul class="choices drafts">{ for drafts.iter().map(own) }</ul>
                <h3>{ "Lessons" }</h3>
            }
            <ul class="cards">{ for examples().filter_map(example) }</ul>
        </Dialog>
    }
}

/// Its lesson's title, else the first resource of its configuration.
fn name(draft: &Draft) -> Html {
    let config = draft.scenario().files.iter().filter(|(name, _)| Role::of(name) == Role::Config);
    let resource = config.flat_map(|(_, text)| text.lines()).find(|line| line.starts_with("resource "));
    match (&draft.lesson, resource) {
        (Some(lesson), _) => html! { <span>{ prose(&lesson.title) }{ " (edited)" }</span> },
        (None, Some(line)) => html! { <code>{ line.trim_end_matches(['{', '}', ' ']) }</code> },
        (None, None) => html! { <span>{ "Untitled" }</span> },
    }
}
