//! A file that cannot be edited, drawn without loading CodeMirror.

use planlens_protocol::{Part, Place, Position, Seek};
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use super::editor::Props;
use crate::model::Action;
use crate::ui::send;

#[component]
pub fn Listing(Props { file, sources }: &Props) -> Html {
    let node = use_node_ref();
    let wanted = sources.wanted.0.as_ref().filter(|range| range.file == **file).map(|range| range.start.line);
    let focus = sources.focus(|name| name == file).map(|range| range.start.line);
    use_effect_with((node.clone(), focus), |(node, line)| scroll_to(node, *line));
    use_effect_with((node.clone(), wanted, sources.wanted.clone()), |(node, line, _)| scroll_to(node, *line));

    let lit = sources.lit_in(file);
    let problems = sources.problems_in(file);
    let line = |(number, text): (u32, &str)| {
        let parts = lit.iter().filter(|lit| lit.range.start.line == number).map(|lit| match lit.part {
            Part::Subject => "lit-subject",
            Part::Ran => "lit-ran",
            Part::Returned => "lit-returned",
            Part::Path => "lit-path",
        });
        let problem = problems.iter().find(|problem| problem.range.iter().any(|range| range.start.line == number));
        let column = text.chars().count() as u32;
        let seek = Seek::Source(Place { file: file.to_string(), at: Position { line: number, column } });
        html! {
            <div class={classes!(Vec::from_iter(parts), problem.map(|_| "faulty"))}
                title={problem.map(|problem| problem.summary.clone())} onclick={send(&sources.dispatch, Action::Seek(seek))}>
                { highlight(text) }
            </div>
        }
    };
    html! {
        <div ref={node} class="listing" role="group" tabindex="0" aria-label={file}>
            { for (1..).zip(sources.text(file).unwrap_or_default().lines()).map(line) }
        </div>
    }
}

/// Scrolls the listing alone: `scrollIntoView` would move the embedding page too.
fn scroll_to(listing: &NodeRef, line: Option<u32>) {
    use wasm_bindgen::JsCast;
    let Some((listing, line)) = listing.cast::<Element>().zip(line) else { return };
    if let Ok(Some(line)) = listing.query_selector(&format!(":scope > :nth-child({line})")) {
        listing.set_scroll_top(line.unchecked_into::<HtmlElement>().offset_top() - listing.client_height() / 2);
    }
}

/// Colours strings and line comments, which Go, HCL and JSON write alike.
fn highlight(line: &str) -> Html {
    let mut spans = Vec::new();
    let mut rest = line;
    while let Some(start) = [rest.find(['"', '#']), rest.find("//")].into_iter().flatten().min() {
        let (plain, token) = rest.split_at(start);
        let (class, length) =
            if token.starts_with('"') { ("string", string_length(token)) } else { ("comment", token.len()) };
        spans.push(html! { <>{ plain }<span {class}>{ &token[..length] }</span></> });
        rest = &token[length..];
    }
    html! { <>{ for spans }{ rest }</> }
}

fn string_length(text: &str) -> usize {
    let mut escaped = true;
    let closes = |character| {
        let closes = character == '"' && !escaped;
        escaped = character == '\\' && !escaped;
        closes
    };
    text.find(closes).map_or(text.len(), |end| end + 1)
}
