//! The share dialog: a link, an embed snippet or a file, and what it will hold.

use std::rc::Rc;

use planlens_protocol::{Redacted, Reply, Request, Scenario, Selection, Shared};
use planlens_share::{file, link, snippet};
use yew::prelude::*;

use super::preview::Preview;
use super::{site, use_redacted, use_reply};
use crate::engine::Engine;
use crate::ui::{Dialog, Download, Icon, Tab, checkbox, copy, icon, prose, send, tabs};

const LINK: &str = "Link";
const ELEMENT: &str = "Embed";
const IFRAME: &str = "Iframe";
const FILE: &str = "File";
const REPORT: &str = "Report";

#[derive(Properties, PartialEq, Clone)]
pub struct Props {
    pub scenario: Rc<Scenario>,
    pub selection: Selection,
    pub engine: Engine,
}

#[component]
pub fn ShareButton(props: &Props) -> Html {
    let open = use_state_eq(|| false);
    let setter = open.setter();
    let set_open = Callback::from(move |now| setter.set(now));
    html! {
        <>
            <button class="button" onclick={send(&set_open, true)}>{ icon(Icon::Share) }{ "Share" }</button>
            if *open {
                <Dialog title="Share" class="share" on_close={send(&set_open, false)}><Sharing ..props.clone() /></Dialog>
            }
        </>
    }
}

#[component]
fn Sharing(Props { scenario, selection, engine }: &Props) -> Html {
    let as_typed = use_memo((scenario.clone(), selection.clone()), |(scenario, selection)| Shared {
        scenario: Scenario::clone(scenario),
        selection: selection.clone(),
    });
    let redacted = use_redacted(engine, Some(as_typed.clone()));
    let replace = use_state(|| true);
    let content = match *replace {
        true => redacted,
        false => Some(Ok(Rc::new(Redacted { shared: Shared::clone(&as_typed), ..Redacted::default() }))),
    };
    let status = match &content {
        None => html! { <p class="hint">{ "Looking for secrets…" }</p> },
        Some(Err(cause)) => caution(&format!("The search for secrets failed, so nothing is shared. {cause}")),
        Some(Ok(_)) if !*replace => caution("Everything is shared as you typed it, secrets included."),
        Some(Ok(content)) => html! {
            <>
                <p class="hint">{ summary(content.placeholders.len()) }</p>
                for note in &content.notes { { caution(note) } }
            </>
        },
    };
    let content = content.and_then(Result::ok);
    html! {
        <>
            <Forms content={content.clone()} engine={engine.clone()} />
            <div class="holds">
                <h3>{ "What it holds" }</h3>
                { checkbox("Replace secrets", *replace, toggle(&replace)) }
            </div>
            <div class="stack" role="status">{ status }</div>
            if let Some(content) = content { <Preview {content} /> }
        </>
    }
}

fn summary(replaced: usize) -> String {
    match replaced {
        0 => "No sensitive, write-only or ephemeral value was found to replace.".into(),
        1 => "1 value is replaced, everywhere it occurs.".into(),
        _ => format!("{replaced} values are replaced, everywhere they occur. Equal values stay equal."),
    }
}

fn caution(text: &str) -> Html {
    html! { <p class="caution">{ prose(text) }</p> }
}

fn toggle(state: &UseStateHandle<bool>) -> Callback<Event> {
    let state = state.clone();
    Callback::from(move |_| state.set(!*state))
}

#[derive(Properties, PartialEq)]
struct FormsProps {
    content: Option<Rc<Redacted>>,
    engine: Engine,
}

#[component]
fn Forms(FormsProps { content, engine }: &FormsProps) -> Html {
    let form = use_state(|| AttrValue::Static(LINK));
    let editable = use_state(|| false);
    let fragment = use_memo(content.clone(), |content| content.as_ref().map(|content| link::write(&content.shared)));
    let select = form.setter();
    let all = [LINK, ELEMENT, IFRAME, FILE, REPORT].map(|name| Tab { name: name.into(), label: name.into() });
    let about = match form.as_str() {
        LINK => "The scenario is in the link itself, and is never uploaded. It opens at this step and path.",
        ELEMENT => "For your docs. It takes the page’s theme, sizes itself and loads when scrolled into view.",
        IFRAME => "For a site that allows no scripts.",
        REPORT => "Markdown for a bug tracker: the result, its explanation and the files.",
        _ => "To open it again, drop it on the page or choose Add files.",
    };
    let result = match (form.as_str(), content, &*fragment) {
        (FILE, Some(content), _) => html! {
            <div class="actions">
                <Download class="primary" name={file::NAME} text={file::write(&content.shared)} />
                <code class="hint">{ file::NAME }</code>
            </div>
        },
        (REPORT, Some(content), _) => html! { <Report content={content.clone()} engine={engine.clone()} /> },
        (LINK, _, Some(Ok(fragment))) => html! { <Copyable name="link" text={format!("{}#{fragment}", site())} /> },
        (form, _, Some(Ok(fragment))) => {
            let write = if form == ELEMENT { snippet::element } else { snippet::iframe };
            html! {
                <Copyable name="snippet" text={write(&site(), fragment, *editable)}>
                    { checkbox("Readers can edit", *editable, toggle(&editable)) }
                </Copyable>
            }
        }
        (.., Some(Err(error))) => caution(&error.to_string()),
        (.., None) => Html::default(),
    };
    html! {
        <>
            <div class="bar">{ tabs("Share as".into(), all.into(), &form, &Callback::from(move |name| select.set(name))) }</div>
            <div class="form stack"><p class="hint">{ about }</p>{ result }</div>
        </>
    }
}

#[derive(Properties, PartialEq)]
struct CopyableProps {
    name: &'static str,
    text: AttrValue,
    #[prop_or_default]
    children: Html,
}

#[component]
fn Copyable(CopyableProps { name, text, children }: &CopyableProps) -> Html {
    let tried = use_state(|| None::<(AttrValue, bool)>);
    let (set_tried, copied) = (tried.setter(), text.clone());
    let outcome = match &*tried {
        Some((copied, true)) if copied == text => "Copied.".into(),
        Some((_, false)) => "This page has no clipboard. Select the text and copy it.".into(),
        _ => format!("{} characters", text.chars().count()),
    };
    html! {
        <>
            <textarea class="field" aria-label={format!("The {name}")} readonly=true value={text} />
            <div class="actions">
                <button class="button primary" onclick={move |_| set_tried.set(Some((copied.clone(), copy(&copied))))}>
                    { icon(Icon::Copy) }{ "Copy " }{ *name }
                </button>
                <span class="hint" role="status">{ outcome }</span>
                { children.clone() }
            </div>
        </>
    }
}

#[derive(Properties, PartialEq)]
struct ReportProps {
    content: Rc<Redacted>,
    engine: Engine,
}

#[component]
fn Report(ReportProps { content, engine }: &ReportProps) -> Html {
    match use_reply(engine, Some(content.clone()), |content| Request::Markdown(content.shared.scenario.clone()))
        .as_deref()
    {
        Some(Reply::Markdown(text)) => html! {
            <Copyable name="report" text={text.clone()}><Download name="planlens-report.md" text={text.clone()} /></Copyable>
        },
        Some(Reply::Refused(cause) | Reply::Crashed(cause)) => caution(cause),
        _ => html! { <p class="hint">{ "Writing the report…" }</p> },
    }
}
