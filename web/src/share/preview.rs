//! The files that are about to be shared, with the placeholders marked.

use std::rc::Rc;

use planlens_protocol::Redacted;
use yew::prelude::*;

use crate::ui::{Tab, tabs};

/// More would stall the page, and nobody would read it.
const MAX_SHOWN_BYTES: usize = 200_000;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub content: Rc<Redacted>,
}

#[component]
pub fn Preview(Props { content }: &Props) -> Html {
    let chosen = use_state(|| None::<AttrValue>);
    let mut placeholders: Vec<&str> = content.placeholders.iter().map(String::as_str).collect();
    tiny_sort::unstable::sort(&mut placeholders);
    let is_placeholder = |word: &str| placeholders.binary_search(&word).is_ok();
    let files = content.shared.scenario.files.iter().filter(|(_, text)| !text.is_empty());
    let counted: Vec<_> =
        files.map(|(name, text)| (name, text, words(text).filter(|word| is_placeholder(word)).count())).collect();
    let shown = (counted.iter().find(|(name, ..)| chosen.as_deref() == Some(name)))
        .or(counted.iter().find(|(.., count)| *count > 0))
        .or(counted.first());
    let Some((active, text, _)) = shown else { return Html::default() };

    let all = counted.iter().map(|(name, _, count)| Tab {
        name: name.as_str().to_owned().into(),
        label: html! { <>{ name.as_str() } if *count > 0 { <span class="count">{ count }<span class="unseen">{ " replaced" }</span></span> }</> },
    });
    let (start, rest) = text.split_at(text.floor_char_boundary(MAX_SHOWN_BYTES));
    html! {
        <div class="preview">
            <div class="bar">{ tabs("Files".into(), all.collect(), active, &Callback::from(move |name| chosen.set(Some(name)))) }</div>
            <pre tabindex="0" role="tabpanel" aria-label={active.to_string()}>
                { marked(start, is_placeholder) }
                if !rest.is_empty() { <span class="hint">{ format!("\n… and {} more lines", rest.lines().count()) }</span> }
            </pre>
        </div>
    }
}

/// The whole text, as words and the single characters between them.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_break = |character: char| !character.is_ascii_alphanumeric() && character != '_';
    text.split_inclusive(is_break).flat_map(move |piece| {
        let (word, after) = piece.split_at(piece.trim_end_matches(is_break).len());
        [word, after]
    })
}

fn marked(text: &str, is_placeholder: impl Fn(&str) -> bool) -> Html {
    let (mut parts, mut plain) = (Vec::new(), String::new());
    for word in words(text) {
        match is_placeholder(word) {
            true => parts.extend([std::mem::take(&mut plain).into(), html! { <mark>{ word }</mark> }]),
            false => plain.push_str(word),
        }
    }
    parts.into_iter().chain([plain.into()]).collect()
}
