//! Every finding, with the fixes that were proved for it.

use std::rc::Rc;

use planlens_protocol::{Fix, Position, Range, Scenario, Studied};
use yew::prelude::*;

use super::findings::finding;
use super::leave_for;
use super::study::Props;
use crate::EDITABLE;
use crate::model::Action;
use crate::ui::{Icon, icon, prose};

pub fn view(results: &[Rc<Studied>], props: &Props) -> Html {
    let entry = |result: &Rc<Studied>| {
        let Studied::Fixes(found, fixes) = &**result else { return None };
        Some(html! {
            <article class="fixable">
                { finding(found, &props.dispatch) }
                for offered in fixes { { fix(offered, props) } }
                if fixes.is_empty() {
                    <p class="hint">{ "No small edit to the schema, and no newer framework, cures this without breaking something else." }</p>
                }
            </article>
        })
    };
    html! {
        <>
            { for results.iter().filter_map(entry) }
            if results.is_empty() { <p class="nothing">{ "There is nothing to fix." }</p> }
        </>
    }
}

fn fix(fix: &Fix, props: &Props) -> Html {
    html! {
        <div class="fix" role="group" aria-label={fix.title.replace('`', "")}>
            <div class="offer">
                <div>
                    <h3 class="sentence">{ prose(&fix.title) }</h3>
                    if let Some(assumption) = &fix.assumes {
                        <p class="sentence"><span class="outcome warning">{ "Assumes" }</span>{ " " }{ prose(assumption) }</p>
                    }
                </div>
                if EDITABLE {
                    <button class="button primary" onclick={apply(fix, props)}>{ icon(Icon::Check) }{ "Apply this fix" }</button>
                }
            </div>
            for (file, hunks) in &fix.diffs { { diff(file, hunks) } }
            if let Some(release) = fix.framework.as_ref().filter(|_| fix.diffs.is_empty()) {
                { diff("go.mod", &format!("-{MODULE} v{}\n+{MODULE} v{release}", props.framework)) }
            }
        </div>
    }
}

const MODULE: &str = "github.com/hashicorp/terraform-plugin-framework";

fn apply(fix: &Fix, Props { scenario, dispatch, .. }: &Props) -> Callback<MouseEvent> {
    let (fix, scenario, dispatch) = (fix.clone(), scenario.0.clone().unwrap_or_default(), dispatch.clone());
    Callback::from(move |event| {
        let mut fixed = Scenario::clone(&scenario);
        fixed.files.extend(fix.files.clone());
        fixed.framework = fix.framework.clone().or(fixed.framework);
        let replace =
            Action::Replace { scenario: fixed.into(), note: Some(format!("Applied the fix: {}.", fix.title)) };
        let show = fix.diffs.iter().find_map(|(file, hunks)| {
            let at = Position { line: first_change(hunks)?, column: 1 };
            Some(Action::ShowSource(Range { file: file.clone(), start: at, end: at }))
        });
        leave_for(&dispatch, [replace].into_iter().chain(show).collect()).emit(event);
    })
}

/// The first line of the new text that changes, imports apart.
fn first_change(hunks: &str) -> Option<u32> {
    let mut number = 0;
    for line in hunks.lines() {
        let is_import = line.ends_with('"') || line.ends_with("import (");
        if line.starts_with(['+', '-']) && !is_import {
            return Some(number);
        }
        number = new_start(line).unwrap_or(number + u32::from(!line.starts_with('-')));
    }
    None
}

/// The 7 of `@@ -3,4 +7,5 @@`.
fn new_start(header: &str) -> Option<u32> {
    header.strip_prefix("@@")?.split_once('+')?.1.split([',', ' ']).next()?.parse().ok()
}

fn diff(file: &str, hunks: &str) -> Html {
    let line = |text: &str| match (new_start(text), text.split_at_checked(1).unwrap_or_default()) {
        (Some(line), _) => html! { <span class="hunk">{ format!("{file}:{line}") }</span> },
        (_, ("+", added)) => html! { <ins>{ added }</ins> },
        (_, ("-", removed)) => html! { <del>{ removed }</del> },
        (_, (_, kept)) => html! { <span>{ kept }</span> },
    };
    html! {
        <pre class="diff" tabindex="0" role="group" aria-label={format!("Changes to {file}")}>
            <code>{ for hunks.lines().map(line) }</code>
        </pre>
    }
}
