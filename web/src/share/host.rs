//! An embed's talk with the `<plan-lens>` element around it, in `web/js/embed.js`.
//!
//! Any page may be the host, so it is told nothing but the embed's height.

use gloo::events::EventListener;
use gloo::utils::{body, window};
use js_sys::{Object, Reflect};
use planlens_protocol::{Files, Scenario, Selection, Shared};
use wasm_bindgen::prelude::*;
use web_sys::MessageEvent;

use super::launch::set_theme;
use crate::glue::from_js;
use crate::ui::Resizes;

/// The talk lasts until this is dropped.
pub struct Connection {
    _messages: EventListener,
    _resizes: Resizes,
}

/// The first report of the height also tells the host that the embed is listening.
pub fn connect(show: impl Fn(Result<Shared, String>) + 'static) -> Option<Connection> {
    let host = window().parent().ok().flatten()?;
    let sender = JsValue::from(&host);
    let messages = EventListener::new(&window(), "message", move |event| {
        let event: &MessageEvent = event.unchecked_ref();
        if event.source().is_none_or(|source| JsValue::from(source) != sender) {
            return;
        }
        let [theme, failure, sources] = ["Theme", "Fail", "Show"].map(|name| member(&event.data(), name));
        if let Some(theme) = theme.as_string() {
            set_theme(&theme);
        } else if let Some(cause) = failure.as_string() {
            show(Err(cause));
        } else if let Some((scenario, selection)) = from_js(&sources).zip(from_js(&sources)) {
            let link = member(&sources, "link").as_string().unwrap_or_default();
            show(combined(&link, scenario, selection).map_err(|error| error.to_string()));
        }
    });
    let report = move || {
        let message = Object::new();
        drop(Reflect::set(&message, &"height".into(), &body().get_bounding_client_rect().height().into()));
        drop(host.post_message(&message, "*"));
    };
    // Browsers run no observers in a frame that is still out of view.
    report();
    Some(Connection { _messages: messages, _resizes: Resizes::of(&body(), report) })
}

fn member(object: &JsValue, name: &str) -> JsValue {
    Reflect::get(object, &name.into()).unwrap_or_default()
}

/// The element's files lie over the link's. Its settings win over those of a link or a saved file.
fn combined(link: &str, own: Scenario, selection: Selection) -> Result<Shared, planlens_share::Error> {
    let mut base = planlens_share::link::read(link).transpose()?.unwrap_or_default();
    let mut files = Files::new();
    for (name, text) in own.files {
        match planlens_share::file::read(&text) {
            Some(saved) => base = saved?,
            None => drop(files.insert(name, text)),
        }
    }
    base.scenario.files.extend(files);
    Ok(Shared {
        scenario: Scenario { files: base.scenario.files, framework: own.framework.or(base.scenario.framework) },
        selection: Selection {
            step: selection.step.or(base.selection.step),
            path: selection.path.or(base.selection.path),
        },
    })
}
