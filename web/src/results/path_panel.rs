use std::rc::Rc;

use planlens_protocol::{Edit, Frame, Input, Kind, StepRow};
use yew::prelude::*;

use super::marks::{cell, source_link, step_link};
use crate::EDITABLE;
use crate::model::{Action, Dispatch};
use crate::ui::{CopyButton, send};

/// The selected path: what it is, why it has its value, and what can be done with it.
pub fn path_panel(frame: &Frame, dispatch: &Dispatch) -> Html {
    let Some((path, step)) = frame.path.as_ref().zip(frame.step.as_ref()) else {
        return html! { <div class="path-panel"><p class="hint">{ "Select a path to see where its value comes from." }</p></div> };
    };
    let name = &path.row.label.path;
    let cause = |step: &StepRow| {
        let path = if step.path == *name { String::new() } else { step.path.clone() };
        step_link(&StepRow { path, ..step.clone() }, dispatch)
    };
    let make = |label: &'static str, to| {
        let edit = Edit::SetInput { address: step.address.clone(), path: name.clone(), to };
        html! { <button class="button small" onclick={send(dispatch, Action::Edit(edit))}>{ label }</button> }
    };
    html! {
        <div class="path-panel" role="group" aria-label="Selected path" tabindex="0">
            <div class="line">
                <code class="name">{ name }</code>
                <CopyButton label="Copy path" text={Rc::new(name.clone())} />
                <span>{ path.traits.join(", ") }</span>
                <button class="link source" onclick={send(dispatch, Action::AskWhy)}>{ "Why?" }</button>
                for range in &path.source { { source_link(range, dispatch) } }
            </div>
            <p class="line sides">
                <span>{ "Config " }{ cell(&path.row.config.now) }</span>
                <span>{ "Prior state " }{ cell(&path.row.state.now) }</span>
            </p>
            <div class="line">
                <p class="origin">
                    if path.row.plan.now.kind == Kind::Absent {
                        { "Not in the plan at this step." }
                    } else if let Some(step) = &path.changed_by {
                        { cell(&path.row.plan.now) }{ format!(" since step {}: ", step.position + 1) }{ cause(step) }
                    } else {
                        { cell(&path.row.plan.now) }{ " and no step so far has changed it" }
                    }
                </p>
                if EDITABLE && path.is_input {
                    <span class="actions">{ make("Make unknown", Input::Unknown) }{ make("Make null", Input::Null) }</span>
                }
            </div>
        </div>
    }
}
