use web_sys::Element;
use yew::prelude::*;

use crate::ui::{on_keys, send_some, set_variable};

/// Shares of the window, in percent.
const LEAST: i32 = 15;
const MOST: i32 = 60;

/// What a splitter sizes.
#[derive(Clone, Copy, PartialEq)]
pub enum Split {
    /// The width to its left.
    Inputs,
    /// The height below it.
    Overview,
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub of: Split,
}

/// A handle between two parts of the page.
#[component]
pub fn Splitter(&Props { of }: &Props) -> Html {
    let (label, orientation, variable, usual, [less, more]) = match of {
        Split::Inputs => ("Width of the inputs", "vertical", "--inputs-share", 34, ["ArrowLeft", "ArrowRight"]),
        Split::Overview => {
            ("Height of the map and the plan", "horizontal", "--overview-share", 29, ["ArrowDown", "ArrowUp"])
        }
    };
    let share = use_state_eq(|| usual);
    let now = *share;
    use_effect_with(now, move |now| set_variable(&gloo::utils::document_element(), variable, &now.to_string()));
    let resize = Callback::from(move |to: i32| share.set(to.clamp(LEAST, MOST)));
    let onpointerdown = |event: PointerEvent| {
        drop(event.target_unchecked_into::<Element>().set_pointer_capture(event.pointer_id()));
    };
    let onpointermove = send_some(&resize, move |event: PointerEvent| {
        let held = event.target_unchecked_into::<Element>().has_pointer_capture(event.pointer_id());
        let window = gloo::utils::document_element();
        held.then(|| match of {
            Split::Inputs => event.client_x() * 100 / window.client_width().max(1),
            Split::Overview => 99 - event.client_y() * 100 / window.client_height().max(1),
        })
    });
    let onkeydown = on_keys(&resize, move |key| (key == less).then_some(now - 2).or((key == more).then_some(now + 2)));
    html! {
        <div class={classes!("splitter", orientation)} role="separator" tabindex="0" aria-label={label}
            aria-orientation={orientation} aria-valuenow={now.to_string()} aria-valuemin={LEAST.to_string()}
            aria-valuemax={MOST.to_string()} {onpointerdown} {onpointermove} {onkeydown} />
    }
}
