//! The plan as Terraform prints it.

use std::rc::Rc;

use planlens_protocol::Window;
use yew::prelude::*;

use crate::ui::{Scroller, Track};

const LINE_HEIGHT: u32 = 18;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub text: Rc<String>,
}

#[component]
pub fn PlanText(Props { text }: &Props) -> Html {
    let window = use_state_eq(Window::default);
    let lines = use_memo(text.clone(), |text| plan_lines(text).map(String::from).collect::<Vec<_>>());
    if lines.is_empty() {
        return html! { <p class="nothing">{ "Terraform would print no plan." }</p> };
    }
    let shown = window.within(lines.len());
    let on_window = Callback::from(move |now| window.set(now));
    let drawn = shown.start as u32..shown.end as u32;
    let rows = Track { total: lines.len() as u32, drawn, selected: None, size: LINE_HEIGHT, on_window };
    html! {
        <Scroller class="plan-text" role="tabpanel" label="Plan" {rows}>
            { for lines[shown].iter().map(|line| plan_line(line)) }
        </Scroller>
    }
}

/// Terraform opens every plan with the same key to its symbols, which is left out.
pub fn plan_lines(text: &str) -> impl Iterator<Item = &str> {
    let (opening, changes) = text.split_once("will perform the following actions:\n").unwrap_or(("", text));
    let drift = opening.split("Terraform used the selected providers").next().unwrap_or_default();
    drift.trim_start_matches('\n').lines().chain(changes.trim_matches('\n').lines())
}

pub fn plan_line(line: &str) -> Html {
    const UNKNOWN: &str = "(known after apply)";
    const FORCES: &str = " # forces replacement";
    let (line, forces) = line.strip_suffix(FORCES).map_or((line, false), |line| (line, true));
    let (indent, rest) = line.split_at(line.len() - line.trim_start().len());
    let first = rest.split(' ').next().unwrap_or_default();
    let (class, sign) = match first {
        "+" | "<=" => ("add", first),
        "-" | "-/+" | "+/-" => ("remove", first),
        "~" => ("change", first),
        "#" => ("comment", rest),
        _ => ("", ""),
    };
    let parts = rest[sign.len()..].split(UNKNOWN).enumerate();
    html! {
        <div>
            { indent }<span {class}>{ sign }</span>
            for (index, part) in parts {
                if index > 0 { <mark>{ UNKNOWN }</mark> }
                { part }
            }
            if forces { <span class="remove">{ FORCES }</span> }
        </div>
    }
}
