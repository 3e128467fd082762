use std::rc::Rc;

use gloo::timers::callback::Timeout;
use yew::prelude::*;

use super::{Icon, icon_button};

const CONFIRM_MS: u32 = 1500;

/// Puts text on the clipboard. False on a page served over plain HTTP, which has none.
pub fn copy(text: &str) -> bool {
    let clipboard = gloo::utils::window().navigator().clipboard();
    (!clipboard.is_undefined()).then(|| clipboard.write_text(text)).is_some()
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub label: &'static str,
    pub text: Rc<String>,
}

#[component]
pub fn CopyButton(Props { label, text }: &Props) -> Html {
    let confirming = use_state(|| None::<Timeout>);
    let (text, confirm) = (text.clone(), confirming.setter());
    let onclick = Callback::from(move |_| {
        let done = confirm.clone();
        confirm.set(copy(&text).then(|| Timeout::new(CONFIRM_MS, move || done.set(None))));
    });
    if confirming.is_some() {
        icon_button(Icon::Check, "Copied", onclick)
    } else {
        icon_button(Icon::Copy, label, onclick)
    }
}
