//! Links, saved files and embeds.

mod dialog;
mod embed_footer;
mod host;
mod launch;
mod preview;

use std::rc::Rc;

pub use dialog::ShareButton;
pub use embed_footer::EmbedFooter;
pub use launch::{is_full_page, use_opened};
use planlens_protocol::{Files, Redacted, Reply, Request, Shared};
use yew::prelude::*;

use crate::draft::Draft;
use crate::engine::Engine;
use crate::model::{Action, Notice, Same};

/// What to do about picked or dropped files, if they are one saved scenario.
pub fn open_saved(files: &Files) -> Option<Action> {
    Some(match saved_among(files)? {
        Ok(shared) => Action::Open(draft_of(shared).into()),
        Err(error) => Action::Notify(Some(Notice::new(error.to_string()))),
    })
}

fn saved_among(files: &Files) -> Option<Result<Shared, planlens_share::Error>> {
    files.values().next().filter(|_| files.len() == 1).and_then(|text| planlens_share::file::read(text))
}

/// A draft of its own, so that the visitor's other drafts stay as they are.
fn draft_of(shared: Shared) -> Draft {
    Draft::new(shared.scenario, None, shared.selection)
}

/// The URL of the playground's folder.
fn site() -> String {
    let page = gloo::utils::window().location().href().unwrap_or_default();
    web_sys::Url::new_with_base(".", &page).map_or(page, |url| url.href())
}

/// The scenario with its secrets replaced, or why that failed. None until the engine has answered for this scenario.
#[hook]
fn use_redacted(engine: &Engine, shared: Option<Rc<Shared>>) -> Option<Result<Rc<Redacted>, AttrValue>> {
    let reply = use_reply(engine, shared, |shared| Request::Redact(shared.clone()));
    let result = use_memo(Same(reply), |reply| match reply.0.as_deref()? {
        Reply::Redacted(redacted) => Some(Ok(Rc::from(redacted.clone()))),
        Reply::Refused(cause) | Reply::Crashed(cause) => Some(Err(cause.clone().into())),
        _ => None,
    });
    Option::clone(&result)
}

/// The engine's reply about the present subject. One about an earlier subject is never given.
#[hook]
fn use_reply<T>(engine: &Engine, subject: Option<Rc<T>>, request: fn(&T) -> Request) -> Option<Rc<Reply>>
where
    T: PartialEq + 'static,
{
    let answer = use_state(|| None);
    let (engine, set_answer) = (engine.clone(), answer.setter());
    use_effect_with(subject.clone(), move |subject| {
        let Some(subject) = subject.clone() else { return };
        let reply = engine.ask(request(&subject));
        wasm_bindgen_futures::spawn_local(async move { set_answer.set(Some((subject, Rc::new(reply.await)))) });
    });
    (*answer).clone().filter(|(asked, _)| Some(asked) == subject.as_ref()).map(|(_, reply)| reply)
}
