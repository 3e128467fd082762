//! An embed's talk with the `<plan-lens>` element around it, in `web/js/embed.js`.
//!
//! Any page may be the host, so it is told nothing but the embed's height.

use gloo::events::EventListener;
use gloo::utils::{body, window};
use planlens_protocol::{Files, Scenario, Selection, Shared};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;
use web_sys::{MessageEvent, ResizeObserver};

use super::launch::set_theme;
use crate::glue::to_js;

#[derive(Deserialize)]
enum FromHost {
    Theme(String),
    Show(Sources),
    /// Why the sources could not be had.
    Fail(String),
}

/// The files lie over the link's. The settings win over those of a link or a saved file.
#[derive(Deserialize)]
struct Sources {
    link: String,
    files: Files,
    framework: Option<String>,
    step: Option<u32>,
    path: Option<String>,
}

#[derive(Serialize)]
struct ToHost {
    height: f64,
}

/// The talk lasts until this is dropped.
pub struct Connection {
    _messages: EventListener,
    _on_resize: Closure<dyn Fn()>,
    observer: Option<ResizeObserver>,
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.observer.iter().for_each(ResizeObserver::disconnect);
    }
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
        match serde_wasm_bindgen::from_value(event.data()) {
            Ok(FromHost::Theme(theme)) => set_theme(&theme),
            Ok(FromHost::Show(sources)) => show(sources.combined().map_err(|error| error.to_string())),
            Ok(FromHost::Fail(cause)) => show(Err(cause)),
            Err(_) => {}
        }
    });
    let report =
        move || drop(host.post_message(&to_js(&ToHost { height: body().get_bounding_client_rect().height() }), "*"));
    // Browsers run no observers in a frame that is still out of view.
    report();
    let on_resize = Closure::<dyn Fn()>::new(report);
    let observer =
        ResizeObserver::new(on_resize.as_ref().unchecked_ref()).ok().inspect(|observer| observer.observe(&body()));
    Some(Connection { _messages: messages, _on_resize: on_resize, observer })
}

impl Sources {
    fn combined(self) -> Result<Shared, planlens_share::Error> {
        let mut base = planlens_share::link::read(&self.link).transpose()?.unwrap_or_default();
        let mut files = Files::new();
        for (name, text) in self.files {
            match planlens_share::file::read(&text) {
                Some(saved) => base = saved?,
                None => drop(files.insert(name, text)),
            }
        }
        base.scenario.files.extend(files);
        Ok(Shared {
            scenario: Scenario { files: base.scenario.files, framework: self.framework.or(base.scenario.framework) },
            selection: Selection { step: self.step.or(base.selection.step), path: self.path.or(base.selection.path) },
        })
    }
}
