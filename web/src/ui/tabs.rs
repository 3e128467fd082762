use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

pub struct Tab {
    pub name: AttrValue,
    pub label: Html,
}

/// A row of tabs. The arrow keys move among them.
pub fn tabs(label: AttrValue, tabs: Vec<Tab>, active: &str, on_select: &Callback<AttrValue>) -> Html {
    let onkeydown = |event: KeyboardEvent| {
        let tab: Element = event.target_unchecked_into();
        let neighbour = match event.key().as_str() {
            "ArrowLeft" => tab.previous_element_sibling(),
            "ArrowRight" => tab.next_element_sibling(),
            _ => return,
        };
        event.prevent_default();
        if let Some(neighbour) = neighbour.map(Element::unchecked_into::<HtmlElement>) {
            drop(neighbour.focus());
            neighbour.click();
        }
    };
    html! {
        <div class="tabs" role="tablist" aria-label={label} {onkeydown}>
            for Tab { name, label } in tabs {
                <button role="tab" aria-selected={(name == active).to_string()}
                    tabindex={if name == active { "0" } else { "-1" }} onclick={super::send(on_select, name.clone())}>
                    { label }
                </button>
            }
        </div>
    }
}
