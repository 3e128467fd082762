//! What the page was opened for: the settings in its URL's fragment, and what an embedding page sends.

use std::rc::Rc;

use gloo::events::EventListener;
use gloo::utils::{document_element, window};
use planlens_protocol::Shared;
use yew::prelude::*;

use super::{draft_of, host};
use crate::EDITABLE;
use crate::draft::Draft;

/// Whether this is the playground itself, and no embed. Another link in the address does not change that.
pub fn is_full_page() -> bool {
    thread_local!(static IS_EMBED: bool = setting("embed").is_some());
    EDITABLE && !IS_EMBED.with(bool::clone)
}

/// What a link or an embedding page asks for, or why it cannot be read.
#[hook]
pub fn use_opened() -> Option<Result<Rc<Draft>, String>> {
    let opened = use_state(|| {
        setting("theme").inspect(|theme| set_theme(theme));
        from_fragment()
    });
    let set_opened = opened.setter();
    use_effect_with((), move |()| {
        let set_from_host = set_opened.clone();
        let on_link = EventListener::new(&window(), "hashchange", move |_| set_opened.set(from_fragment()));
        let host = (!is_full_page()).then(|| host::connect(move |shared| set_from_host.set(Some(open(shared)))));
        move || drop((on_link, host))
    });
    (*opened).clone()
}

/// `light` or `dark`. Anything else follows the visitor's system.
pub fn set_theme(theme: &str) {
    drop(document_element().set_attribute("data-theme", theme));
}

fn fragment() -> String {
    window().location().hash().unwrap_or_default()
}

/// The value of `name=value`, or an empty one for a bare `name`.
fn setting(name: &str) -> Option<String> {
    fragment().split(['#', '&']).find_map(|setting| {
        let (key, value) = setting.split_once('=').unwrap_or((setting, ""));
        (key == name).then(|| value.to_owned())
    })
}

fn from_fragment() -> Option<Result<Rc<Draft>, String>> {
    planlens_share::link::read(&fragment()).map(|shared| open(shared.map_err(|error| error.to_string())))
}

fn open(shared: Result<Shared, String>) -> Result<Rc<Draft>, String> {
    shared.map(|shared| Rc::new(draft_of(shared)))
}
