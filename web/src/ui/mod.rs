//! Small parts that know nothing of planning.

mod copy;
mod dialog;
mod download;
mod icon;
mod resizes;
mod scroller;
mod tabs;

pub use copy::{CopyButton, copy};
pub use dialog::Dialog;
pub use download::Download;
use gloo::utils::{body, document};
pub use icon::{Icon, icon};
pub use resizes::Resizes;
pub use scroller::{Scroller, Track};
pub use tabs::{Tab, tabs};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

/// A sentence in which code stands between backticks.
pub fn prose(text: &str) -> Html {
    let part = |(index, part)| {
        if index % 2 == 0 {
            html! { { part } }
        } else {
            html! { <code>{ part }</code> }
        }
    };
    text.split('`').enumerate().map(part).collect()
}

/// A callback that sends the same message whatever the event.
pub fn send<Event: 'static, Message: Clone + 'static>(to: &Callback<Message>, message: Message) -> Callback<Event> {
    to.reform(move |_| message.clone())
}

/// A callback that sends a message for some events.
pub fn send_some<Event: 'static, Message: 'static>(
    to: &Callback<Message>,
    choose: impl Fn(Event) -> Option<Message> + 'static,
) -> Callback<Event> {
    let to = to.clone();
    Callback::from(move |event| choose(event).into_iter().for_each(|message| to.emit(message)))
}

/// A button that shows only an icon.
pub fn icon_button(symbol: Icon, label: &'static str, onclick: Callback<MouseEvent>) -> Html {
    html! { <button class="button quiet square" aria-label={label} title={label} {onclick}>{ icon(symbol) }</button> }
}

pub fn checkbox(label: &'static str, checked: bool, onchange: Callback<Event>) -> Html {
    html! { <label class="check"><input type="checkbox" {checked} {onchange} />{ label }</label> }
}

/// Sets a CSS variable. The Content-Security-Policy forbids `style` attributes, but not this.
pub fn set_variable(element: &Element, name: &str, value: &str) {
    drop(element.unchecked_ref::<HtmlElement>().style().set_property(name, value));
}

pub fn focus(node: &NodeRef) {
    drop(node.cast::<HtmlElement>().map(|element| element.focus()));
}

/// Focuses an element, unless something else in view has the focus.
pub fn focus_if_lost(element: Option<Element>) {
    let is_lost = document().active_element().is_none_or(|active| active == *body());
    drop(element.filter(|_| is_lost).map(|element| element.unchecked_into::<HtmlElement>().focus()));
}

/// When the component goes and takes the focus with it, gives the focus back to what had it before.
#[hook]
pub fn use_focus_return() {
    let opener = use_memo((), |()| document().active_element());
    // Only after the component has left the document is the focus lost, and the page behind a modal no longer inert.
    use_effect_with((), |()| {
        move || wasm_bindgen_futures::spawn_local(async move { focus_if_lost(Option::clone(&opener)) })
    });
}

/// Whether a key press is the page's to use, and not a shortcut of the browser.
pub fn is_plain(event: &KeyboardEvent) -> bool {
    !(event.alt_key() || event.ctrl_key() || event.meta_key() || event.default_prevented())
}

/// Handles the keys for which `choose` has a message.
pub fn on_keys<Message: 'static>(
    to: &Callback<Message>,
    choose: impl Fn(&str) -> Option<Message> + 'static,
) -> Callback<KeyboardEvent> {
    send_some(to, move |event: KeyboardEvent| {
        choose(&event.key()).filter(|_| is_plain(&event)).inspect(|_| event.prevent_default())
    })
}

/// The text of the field that an event came from.
pub fn typed(event: &Event) -> String {
    event.target_unchecked_into::<web_sys::HtmlInputElement>().value()
}
