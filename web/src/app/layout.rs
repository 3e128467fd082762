//! Where the panels go, on the full page and in an embed.

use std::rc::Rc;

use planlens_protocol::{Role, Study, Tone};
use yew::prelude::*;

use crate::EDITABLE;
use crate::engine::Engine;
use crate::inputs::{Pane, Sources};
use crate::insight::{Findings, StudyPanel, WhyPanel, study_buttons};
use crate::model::{Dispatch, Model, Same};
use crate::results::{self, Outputs, Paths, PropagationMap, StepList};
use crate::share::{EmbedFooter, ShareButton, is_full_page};
use crate::shell::{self, Header, Intake, ResourcePicker, Split, Splitter};

pub fn view(model: &Model, engine: &Engine, dispatch: &Dispatch) -> Html {
    let summary = model.summary.clone().unwrap_or_default();
    let frame = &model.frame;
    let sources = Sources {
        scenario: model.draft.scenario().clone(),
        provider: model.provider.clone(),
        summary: if model.carried_over { Rc::default() } else { summary.clone() },
        frame: if model.carried_over { Rc::default() } else { frame.clone() },
        wanted: model.wanted.clone(),
        revealed: model.query.revealed,
        engine: engine.clone(),
        dispatch: dispatch.clone(),
    };
    let pane = |title: &'static str, roles: &'static [Role]| html! { <Pane key={format!("{title} {}", model.draft.id)} {title} {roles} sources={sources.clone()} /> };

    let studies = html! { if is_full_page() && frame.step.is_some() { { study_buttons(model.study, dispatch) } } };
    let verdict = results::verdict(model, studies, dispatch);
    let findings =
        html! { <Findings summary={summary.clone()} hidden={model.study == Some(Study::Fixes)} {dispatch} /> };
    let study = model.study.map(|study| {
        html! {
            <StudyPanel key={study as u8} {study} scenario={Same(Some(model.draft.scenario().clone()))}
                framework={summary.framework.clone()} engine={engine.clone()} {dispatch} />
        }
    });
    let why = html! {
        <WhyPanel summary={Same(model.summary.clone())} selection={frame.selection.clone()} revealed={model.query.revealed}
            engine={engine.clone()} {dispatch} />
    };
    let step = results::step_card(frame, model.playing, dispatch);
    let values = results::values(model, dispatch);
    let map = html! { <PropagationMap map={&frame.map} paths={Paths::of(frame)} {dispatch} /> };
    let outputs = html! { <Outputs summary={summary.clone()} {why} asked_why={model.asked_why.clone()} {dispatch} /> };
    let has_steps = frame.steps.total > 0 || frame.step.is_some();
    let stale = (summary.stale || model.crash.is_some()).then_some("stale");

    let body = match is_full_page() {
        true => html! {
            <div class="page">
                <Header framework={model.draft.scenario().framework.clone()} summary={summary.clone()}
                    has_resources={!model.resources.is_empty()} {dispatch}>
                    <a class="button quiet" href="docs/" target="_blank">{ "Docs" }</a>
                    <ShareButton scenario={model.draft.scenario()} selection={frame.selection.clone()} engine={engine.clone()} />
                </Header>
                <main class="workspace">
                    { shell::lesson(&model.draft, dispatch) }
                    <div class="inputs">
                        { pane("Provider", &[Role::Provider]) }
                        { pane("Config", &[Role::Config]) }
                        { pane("State", &[Role::State, Role::Applied]) }
                    </div>
                    <Splitter of={Split::Inputs} />
                    <div class={classes!("results", stale)}>
                        { verdict }
                        { findings }
                        if let Some(study) = study {
                            { study }
                        } else if has_steps {
                            <div class="trace">
                                <StepList page={&frame.steps} count={frame.step.as_ref().map_or(0, |step| step.count)}
                                    hide_unchanged={model.query.filter.hide_unchanged_steps} {dispatch} />
                                { step }
                                { values }
                            </div>
                            <div class="overview"><Splitter of={Split::Overview} />{ map }{ outputs }</div>
                        } else if summary.verdict.tone == Tone::Blank {
                            if model.summary.is_some() { { results::welcome(model.draft.scenario(), dispatch) } }
                        } else {
                            { outputs }
                        }
                    </div>
                </main>
            </div>
        },
        false => html! {
            <main class={classes!("embed", stale)}>
                { verdict }
                { findings }
                { pane("Source", &Role::ALL) }
                if let Some(study) = study {
                    { study }
                } else {
                    if has_steps { <div class="trace">{ step }{ values }</div> }
                    <div class="overview">if has_steps { { map } }{ outputs }</div>
                }
                <EmbedFooter scenario={model.draft.scenario()} selection={frame.selection.clone()} engine={engine.clone()}
                    edited={model.draft.edited} />
            </main>
        },
    };
    html! {
        <>
            { body }
            <Intake {dispatch} />
            { shell::notice(model.notice.as_ref(), dispatch) }
            if EDITABLE && model.picking_resource { <ResourcePicker resources={model.resources.clone()} {dispatch} /> }
        </>
    }
}
