//! The panel for work that takes many runs, and the worker that does it.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use gloo::timers::callback::Timeout;
use planlens_protocol::{Reply, Request, Scenario, Studied, Study};
use yew::prelude::*;

use super::edits::EditsTable;
use super::{fixes, versions};
use crate::EDITABLE;
use crate::engine::Engine;
use crate::model::{Action, Dispatch, Same};
use crate::ui::{Icon, focus, icon, on_keys, send, use_focus_return};

/// A study starts again only once typing pauses.
const PAUSE_MS: u32 = 400;
const REDRAW_MS: f64 = 150.0;

pub fn study_buttons(open: Option<Study>, dispatch: &Dispatch) -> Html {
    let button = |study, label: &'static str, title: &'static str| {
        let is_open = open == Some(study);
        html! {
            <button class="button quiet" aria-pressed={is_open.to_string()} {title}
                onclick={send(dispatch, Action::Study((!is_open).then_some(study)))}>
                { label }
            </button>
        }
    };
    html! {
        <div class="studies">
            { button(Study::Edits, "Try edits", "Run the edits that break providers") }
            { button(Study::Versions, "Compare versions", "Run this on every release of the framework") }
        </div>
    }
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub study: Study,
    pub scenario: Same<Scenario>,
    /// The release that the page simulates.
    pub framework: AttrValue,
    pub engine: Engine,
    pub dispatch: Dispatch,
}

/// What a study has given so far.
#[derive(Clone, Default)]
struct Progress {
    /// The scenario that it is of.
    of: Option<Same<Scenario>>,
    total: Option<u32>,
    results: Vec<Rc<Studied>>,
    failure: Option<String>,
}

/// Give each study its own key.
#[component]
pub fn StudyPanel(props @ Props { study, scenario, dispatch, .. }: &Props) -> Html {
    let progress = use_state(Progress::default);
    let worker = use_mut_ref(Weak::<Engine>::new);
    let (report, spare, slot, study) = (progress.setter(), props.engine.spare(), worker.clone(), *study);
    let delay = if progress.of.is_some() { PAUSE_MS } else { 0 };
    use_effect_with(scenario.clone(), move |scenario| {
        // The only handle on the worker, so that dropping it ends the worker in mid-run.
        let spare = Rc::new(spare);
        *slot.borrow_mut() = Rc::downgrade(&spare);
        let work = conduct(study, scenario.clone(), Rc::downgrade(&spare), report);
        let pause = Timeout::new(delay, || wasm_bindgen_futures::spawn_local(async { work.await.unwrap_or_default() }));
        move || drop((pause, spare))
    });
    let heading = use_node_ref();
    use_focus_return();
    use_effect_with(heading.clone(), focus);

    let Progress { of, total, results, failure } = &*progress;
    let is_current = of.as_ref() == Some(scenario);
    let is_done = is_current && (failure.is_some() || *total == Some(results.len() as u32));
    let (title, about) = match study {
        Study::Fixes => ("Fixes", "Each is offered only after re-runs show the symptom gone, and no new error."),
        Study::Edits => ("Try edits", "Each edit is planned, applied with made-up results, and planned again."),
        Study::Versions => ("Compare versions", "Releases of the framework that give the same result are grouped."),
    };
    let body = match (failure, study) {
        (Some(cause), _) if results.is_empty() => html! { <p class="nothing">{ cause }</p> },
        _ if results.is_empty() && !is_done => html! { <p class="nothing">{ "Running…" }</p> },
        (_, Study::Edits) if EDITABLE => {
            html! { <EditsTable results={results.clone()} on_open={opener(worker, dispatch)} /> }
        }
        (_, Study::Versions) if EDITABLE => versions::view(results, props),
        _ => fixes::view(results, props),
    };
    html! {
        <section class="panel study" aria-label={title} aria-busy={(!is_done).to_string()}
            onkeydown={on_keys(dispatch, |key| (key == "Escape").then_some(Action::Study(None)))}>
            <div class="bar">
                <h2 ref={heading} tabindex="-1">{ title }</h2>
                <p class="hint">{ about }</p>
                if !is_done {
                    <progress aria-label="Runs done" max={total.unwrap_or(1).to_string()}
                        value={if is_current { results.len() } else { 0 }.to_string()} />
                }
                <button class="button small" onclick={send(dispatch, Action::Study(None))}>{ icon(Icon::Back) }{ "Back to the steps" }</button>
            </div>
            // What is out of date cannot be used: a fix would undo the typing since.
            <div class="results-of" inert={of.is_some() && !is_current} tabindex="0" role="group" aria-label="Results">
                { body }
                if let Some(cause) = failure.as_ref().filter(|_| !results.is_empty()) {
                    <p class="nothing">{ "The rest could not be run. " }{ cause }</p>
                }
            </div>
        </section>
    }
}

/// Ends early, with None, once the worker is dropped.
async fn conduct(
    study: Study,
    of: Same<Scenario>,
    worker: Weak<Engine>,
    report: UseStateSetter<Progress>,
) -> Option<()> {
    let mut request = Request::Begin(study, Scenario::clone(of.0.as_ref()?));
    let mut progress = Progress { of: Some(of), ..Progress::default() };
    let mut drawn_at = js_sys::Date::now();
    while progress.failure.is_none() && progress.total != Some(progress.results.len() as u32) {
        let asked = worker.upgrade()?.ask(std::mem::replace(&mut request, Request::Continue));
        let reply = asked.await;
        worker.upgrade()?;
        match reply {
            Reply::Begun { total } => progress.total = Some(total),
            Reply::Studied(result) => progress.results.push(result.into()),
            Reply::Refused(cause) | Reply::Crashed(cause) => progress.failure = Some(cause),
            _ => return None,
        }
        if js_sys::Date::now() - drawn_at > REDRAW_MS {
            report.set(progress.clone());
            drawn_at = js_sys::Date::now();
        }
    }
    report.set(progress);
    Some(())
}

fn opener(worker: Rc<RefCell<Weak<Engine>>>, dispatch: &Dispatch) -> Callback<(u32, String)> {
    let dispatch = dispatch.clone();
    Callback::from(move |(row, note): (u32, String)| {
        let Some(reply) = worker.borrow().upgrade().map(|worker| worker.ask(Request::OpenTried(row))) else { return };
        let dispatch = dispatch.clone();
        wasm_bindgen_futures::spawn_local(async move {
            if let Reply::Tried(scenario) = reply.await {
                dispatch.emit(Action::OpenTried { scenario, note });
            }
        });
    })
}
