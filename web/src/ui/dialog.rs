use web_sys::HtmlDialogElement;
use yew::prelude::*;

use super::{Icon, icon_button, send_some, use_focus_return};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub title: AttrValue,
    pub on_close: Callback<()>,
    #[prop_or_default]
    pub class: Classes,
    pub children: Html,
}

/// A modal that is open for as long as it is rendered.
#[component]
pub fn Dialog(props: &Props) -> Html {
    let node = use_node_ref();
    use_focus_return();
    use_effect_with(node.clone(), |node| drop(node.cast::<HtmlDialogElement>().map(|dialog| dialog.show_modal())));
    let backdrop = node.clone();
    let onpointerdown = send_some(&props.on_close, move |event: PointerEvent| {
        (event.target_dyn_into::<web_sys::Node>() == backdrop.get()).then_some(())
    });
    html! {
        <dialog ref={node} class={classes!("dialog", props.class.clone())} aria-label={&props.title}
            onclose={props.on_close.reform(|_| ())} {onpointerdown}>
            <div class="dialog-head">
                <h2>{ &props.title }</h2>
                { icon_button(Icon::Close, "Close", props.on_close.reform(|_| ())) }
            </div>
            <div class="dialog-body">{ props.children.clone() }</div>
        </dialog>
    }
}
