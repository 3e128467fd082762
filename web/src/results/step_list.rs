use std::rc::Rc;

use planlens_protocol::{Page, Seek, StepListRow};
use yew::prelude::*;

use super::marks::outcome;
use crate::model::{Action, Axis, Dispatch, Switch};
use crate::ui::{Scroller, Track, checkbox, on_keys, send};

const ROW_HEIGHT: u32 = 24;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub page: Rc<Page<StepListRow>>,
    /// Of the listed steps.
    pub count: u32,
    pub hide_unchanged: bool,
    pub dispatch: Dispatch,
}

/// Every step, under its resource and stage.
#[component]
pub fn StepList(Props { page, count, hide_unchanged, dispatch }: &Props) -> Html {
    let row = |(index, row): (u32, &StepListRow)| match row {
        StepListRow::Resource { address, pass } => html! {
            <div class="resource" aria-hidden="true" title={address.clone()}>
                <code>{ address }</code><span>{ pass }</span>
            </div>
        },
        StepListRow::Stage(stage) => html! { <div class="stage" aria-hidden="true">{ stage }</div> },
        StepListRow::Step(step) | StepListRow::Lone(step) => {
            let grouped = matches!(row, StepListRow::Step(_)).then_some("grouped");
            let (class, name) = outcome(step.outcome);
            html! {
                <div id={format!("step-{index}")} class={classes!("step", class, grouped)} role="option"
                    aria-selected={(page.selected == Some(index)).to_string()}
                    aria-posinset={(step.position + 1).to_string()} aria-setsize={count.to_string()}
                    title={format!("{name}: {} {}", step.path, step.label)}
                    onclick={send(dispatch, Action::Seek(Seek::Step(step.id)))}>
                    if !step.path.is_empty() { <code><bdi>{ &step.path }</bdi></code>{ " " } }
                    <span class="label">{ &step.label }</span>
                    <span class="unseen">{ ", " }{ name }</span>
                </div>
            }
        }
    };
    let onkeydown = on_keys(dispatch, |key| {
        Some(Action::Seek(match key {
            "ArrowUp" => Seek::By(-1),
            "ArrowDown" => Seek::By(1),
            "PageUp" => Seek::By(-10),
            "PageDown" => Seek::By(10),
            "Home" => Seek::To(0),
            "End" => Seek::To(u32::MAX),
            _ => return None,
        }))
    });
    html! {
        <section class="panel steps" aria-label="Steps">
            <div class="bar">
                <h2>{ "Steps" }</h2>
                { checkbox("Hide unchanged", *hide_unchanged, send(dispatch, Action::Toggle(Switch::HideUnchangedSteps))) }
            </div>
            <Scroller class="step-list" role="listbox" label="Steps" {onkeydown}
                rows={Track::new(page, ROW_HEIGHT, dispatch.reform(|window| Action::Scroll(Axis::Steps, window)))}
                active={page.selected_in_view().map(|index| AttrValue::from(format!("step-{index}")))}>
                { for page.indexed().map(row) }
            </Scroller>
        </section>
    }
}
