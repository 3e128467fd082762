//! Links, saved files and embeds.

mod dialog;
mod embed_footer;
mod host;
mod launch;
mod preview;

use std::rc::Rc;

pub use dialog::ShareButton;
pub use embed_footer::EmbedFooter;
pub use launch::{Launch, use_launch};
use planlens_protocol::{Files, Redacted, Reply, Request, Shared};
use yew::prelude::*;

use crate::draft::Draft;
use crate::engine::Engine;
use crate::model::{Action, Notice};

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
    let answer = use_state(|| None);
    let (engine, set_answer) = (engine.clone(), answer.setter());
    use_effect_with(shared.clone(), move |shared| {
        let Some(shared) = shared.clone() else { return };
        let reply = engine.ask(Request::Redact(Shared::clone(&shared)));
        wasm_bindgen_futures::spawn_local(async move {
            let result = match reply.await {
                Reply::Redacted(redacted) => Ok(Rc::from(redacted)),
                Reply::Refused(cause) | Reply::Crashed(cause) => Err(cause.into()),
                _ => return,
            };
            set_answer.set(Some((shared, result)));
        });
    });
    (*answer).clone().filter(|(asked, _)| Some(asked) == shared.as_ref()).map(|(_, result)| result)
}
