use web_sys::Element;
use yew::prelude::*;

use crate::ui::{on_keys, send_some, set_variable};

/// The inputs' share of the page's width, in percent.
const USUAL: i32 = 33;
const LEAST: i32 = 20;
const MOST: i32 = 60;

/// The handle between the inputs and the results.
#[component]
pub fn Splitter() -> Html {
    let share = use_state_eq(|| USUAL);
    let now = *share;
    use_effect_with(now, |now| set_variable(&gloo::utils::document_element(), "--inputs-width", &format!("{now}%")));
    let resize = Callback::from(move |to: i32| share.set(to.clamp(LEAST, MOST)));
    let onpointerdown = |event: PointerEvent| {
        drop(event.target_unchecked_into::<Element>().set_pointer_capture(event.pointer_id()));
    };
    let onpointermove = send_some(&resize, |event: PointerEvent| {
        let held = event.target_unchecked_into::<Element>().has_pointer_capture(event.pointer_id());
        held.then(|| event.client_x() * 100 / gloo::utils::document_element().client_width().max(1))
    });
    let onkeydown = on_keys(&resize, move |key| match key {
        "ArrowLeft" => Some(now - 2),
        "ArrowRight" => Some(now + 2),
        _ => None,
    });
    html! {
        <div class="splitter" role="separator" tabindex="0" aria-label="Width of the inputs" aria-orientation="vertical"
            aria-valuenow={now.to_string()} aria-valuemin={LEAST.to_string()} aria-valuemax={MOST.to_string()}
            {onpointerdown} {onpointermove} {onkeydown} />
    }
}
