use std::rc::Rc;

use planlens_protocol::Summary;
use web_sys::{HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

use super::gallery::Gallery;
use super::intake::read_files;
use crate::draft::Draft;
use crate::model::{Action, Dispatch};
use crate::ui::{Icon, icon, send};

#[derive(Properties, PartialEq)]
pub struct Props {
    /// The release that the visitor chose.
    pub framework: Option<String>,
    pub summary: Rc<Summary>,
    pub has_resources: bool,
    pub dispatch: Dispatch,
    #[prop_or_default]
    pub children: Html,
}

#[component]
pub fn Header(Props { framework, summary, has_resources, dispatch, children }: &Props) -> Html {
    let browsing = use_state_eq(|| false);
    let set_browsing = browsing.setter();
    let browse = Callback::from(move |now| set_browsing.set(now));
    let close = browse.clone();
    let on_open = dispatch.reform(move |draft: Draft| {
        close.emit(false);
        Action::Open(draft.into())
    });
    html! {
        <header class="masthead">
            <h1><span class="logo" aria-hidden="true" />{ "planlens" }</h1>
            <p class="tagline">{ "Terraform’s plan, step by step" }</p>
            <button class="button quiet" onclick={send(&browse, true)}>{ icon(Icon::Book) }{ "Examples" }</button>
            <button class="button quiet" title="Start empty. Your work stays under Examples."
                onclick={dispatch.reform(|_| Action::Open(Draft::blank().into()))}>
                { icon(Icon::Plus) }{ "New" }
            </button>
            { picker("Add files", Icon::File, false, dispatch) }
            { picker("Open provider", Icon::Folder, true, dispatch) }
            if *has_resources {
                <button class="button quiet" onclick={send(dispatch, Action::PickResource(true))}>
                    { icon(Icon::Search) }{ "Resources" }
                </button>
            }
            <span class="gap" />
            <VersionPicker version={framework.clone().unwrap_or_else(|| summary.framework.clone())}
                versions={summary.frameworks.clone()} {dispatch} />
            { children.clone() }
            if *browsing { <Gallery {on_open} on_close={send(&browse, false)} /> }
        </header>
    }
}

fn picker(label: &'static str, symbol: Icon, folder: bool, dispatch: &Dispatch) -> Html {
    let dispatch = dispatch.clone();
    let onchange = move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        if let Some(picked) = input.files() {
            read_files(&dispatch, &picked);
        }
        input.set_value("");
    };
    html! {
        <label class="button quiet picker">
            { icon(symbol) }{ label }
            <input class="unseen" type="file" multiple=true webkitdirectory={folder} {onchange} />
        </label>
    }
}

#[derive(Properties, PartialEq)]
struct VersionProps {
    version: String,
    versions: Vec<String>,
    dispatch: Dispatch,
}

#[component]
fn VersionPicker(VersionProps { version, versions, dispatch }: &VersionProps) -> Html {
    let node = use_node_ref();
    // Once a visitor has used a `select`, it ignores its options' `selected` attributes.
    use_effect_with((node.clone(), version.clone(), versions.len()), |(node, version, _)| {
        node.cast::<HtmlSelectElement>().inspect(|select| select.set_value(version));
    });
    let onchange = dispatch
        .reform(|event: Event| Action::SetFramework(event.target_unchecked_into::<HtmlSelectElement>().value()));
    let unlisted = (!versions.contains(version)).then_some(version);
    html! {
        <label class="version" title="The release of terraform-plugin-framework to simulate">
            <span>{ "Framework" }</span>
            <select ref={node} class="field" {onchange}>
                for name in unlisted.into_iter().chain(versions) { <option key={name.clone()} value={name.clone()}>{ name }</option> }
            </select>
        </label>
    }
}
