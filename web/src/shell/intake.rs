//! Keys, pastes and drops that land anywhere on the page.

use gloo::events::{EventListener, EventListenerOptions};
use planlens_protocol::{Edit, MAX_FILE_BYTES, MAX_TOTAL_BYTES, Seek};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{ClipboardEvent, Element, HtmlElement};
use yew::prelude::*;

use crate::EDITABLE;
use crate::glue::{self, Progress};
use crate::model::{Action, Dispatch, Notice};
use crate::ui::is_plain;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub dispatch: Dispatch,
}

#[component]
pub fn Intake(Props { dispatch }: &Props) -> Html {
    let dragging = use_state_eq(|| false);
    let set_dragging = dragging.setter();
    use_effect_with(dispatch.clone(), move |dispatch| {
        let mut listeners = vec![listen("keydown", dispatch, on_key)];
        if EDITABLE {
            listeners.push(listen("paste", dispatch, on_paste));
            listeners.push(listen("dragenter", dispatch, move |event: &DragEvent, _| {
                set_dragging.set(event.data_transfer().is_some_and(|data| data.types().includes(&"Files".into(), 0)));
            }));
        }
        move || drop(listeners)
    });
    if !EDITABLE || !*dragging {
        return Html::default();
    }
    let (dispatch, dropped) = (dispatch.clone(), dragging.setter());
    let ondrop = move |event: DragEvent| {
        event.prevent_default();
        dropped.set(false);
        if let Some(data) = event.data_transfer() {
            read_files(&dispatch, &data);
        }
    };
    html! {
        <div class="drop-zone" {ondrop} ondragover={|event: DragEvent| event.prevent_default()}
            ondragleave={move |_| dragging.set(false)}>
            <p><strong>{ "Drop to open" }</strong>{ "Go, config, state or plan files, or a provider’s folder" }</p>
        </div>
    }
}

/// Reads picked or dropped files, with a notice of how far it has got.
pub fn read_files(dispatch: &Dispatch, given: &JsValue) {
    let (dispatch, notify) = (dispatch.clone(), dispatch.reform(|notice| Action::Notify(Some(notice))));
    notify.emit(Notice::working("Looking for files…".into()));
    let progress = Progress::new(move |done, total| {
        notify.emit(Notice { progress: Some((done, total)), ..Notice::new(format!("Reading {total} files…")) });
    });
    let files = JsFuture::from(glue::read_files(given, MAX_FILE_BYTES, MAX_TOTAL_BYTES, &progress));
    spawn_local(async move {
        let files = files.await.map(|files| glue::files_from_js(files).unwrap_or_default());
        drop(progress);
        dispatch.emit(files.map(Action::ReadFiles).unwrap_or_else(|error| {
            Action::Notify(Some(Notice::new(error.unchecked_into::<js_sys::Error>().message())))
        }));
    });
}

fn listen<E: JsCast>(
    name: &'static str,
    dispatch: &Dispatch,
    handle: impl Fn(&E, &Dispatch) + 'static,
) -> EventListener {
    let (dispatch, options) = (dispatch.clone(), EventListenerOptions::enable_prevent_default());
    EventListener::new_with_options(&gloo::utils::document(), name, options, move |event| {
        handle(event.unchecked_ref(), &dispatch);
    })
}

/// Whether something on the page has its own use for keys and pastes.
fn is_taken(event: &Event) -> bool {
    let takers = ".editor, dialog, select, textarea, input:not([type=checkbox])";
    event.target_dyn_into::<Element>().is_some_and(|target| matches!(target.closest(takers), Ok(Some(_))))
}

fn on_key(event: &KeyboardEvent, dispatch: &Dispatch) {
    if !is_plain(event) || is_taken(event) {
        return;
    }
    match event.key().as_str() {
        "ArrowLeft" => dispatch.emit(Action::Seek(Seek::By(-1))),
        "ArrowRight" => dispatch.emit(Action::Seek(Seek::By(1))),
        "/" => drop(
            gloo::utils::document()
                .get_element_by_id("path-search")
                .map(|search| search.unchecked_into::<HtmlElement>().focus()),
        ),
        _ => return,
    }
    event.prevent_default();
}

fn on_paste(event: &ClipboardEvent, dispatch: &Dispatch) {
    let text = event.clipboard_data().and_then(|data| data.get_data("text/plain").ok());
    if let Some(text) = text.filter(|text| !text.trim().is_empty() && !is_taken(event)) {
        dispatch.emit(Action::Edit(Edit::Paste { file: String::new(), text }));
    }
}
