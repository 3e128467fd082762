use web_sys::{Blob, Url};
use yew::prelude::*;

use super::{Icon, icon};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub name: &'static str,
    pub text: AttrValue,
    #[prop_or_default]
    pub class: Classes,
}

/// A button that saves a text as a file.
#[component]
pub fn Download(Props { name, text, class }: &Props) -> Html {
    let url = use_memo(text.clone(), |text| {
        let parts = js_sys::Array::of1(&text.as_str().into());
        Blob::new_with_str_sequence(&parts).and_then(|blob| Url::create_object_url_with_blob(&blob)).unwrap_or_default()
    });
    use_effect_with(url.clone(), |url| {
        let url = url.clone();
        move || drop(Url::revoke_object_url(&url))
    });
    html! {
        <a class={classes!("button", class.clone())} href={String::clone(&url)} download={*name}>
            { icon(Icon::File) }{ "Save to a file" }
        </a>
    }
}
