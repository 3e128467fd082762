//! Answers the page's requests: a report goes in, and the rows in view come out. Secrets are masked unless revealed.

mod cell;
mod edit;
mod frame;
mod input;
mod moment;
mod outline;
mod pointing;
mod provider;
mod seek;
mod steps;
mod study;
mod summary;
mod why;

use std::cell::RefCell;
use std::rc::Rc;

use planlens_engine::{Address, Call, Step, StepId};
use planlens_protocol::{Frame, Position, Query, Range, Reply, Request, Scenario, Summary};
use planlens_source::Span;
use planlens_value::Path;

use crate::insight::markdown;
use crate::redact::redact;
use crate::{Options, Report, Status};
use moment::Snapshot;
use outline::Outline;
use provider::OpenProvider;

/// What a worker keeps between requests.
#[derive(Default)]
pub struct Session {
    provider: OpenProvider,
    /// Of the last usable scenario.
    view: Option<View>,
    studying: study::Studying,
}

impl Session {
    pub fn answer(&mut self, request: Request) -> Reply {
        match request {
            Request::Show { scenario, fresh, mut query } => {
                if fresh {
                    self.view = None;
                }
                let summary = scenario.map(|scenario| Box::new(self.plan(scenario, &mut query)));
                let frame = self.view.as_ref().map_or_else(Frame::default, |view| view.frame(&query));
                Reply::Shown { summary, frame: Box::new(frame) }
            }
            Request::Hover { place, step, revealed } => {
                Reply::Hover(self.view.as_ref().and_then(|view| view.hover(&place, step, revealed)))
            }
            Request::Edit { scenario, edit } => self.edit(scenario, edit).map_or_else(Reply::Refused, Reply::Edited),
            Request::Redact(shared) => Reply::Redacted(Box::new(redact(&shared, &self.provider.repository))),
            Request::Why { selection, revealed } => {
                Reply::Why(self.view.as_ref().and_then(|view| view.why(&selection, revealed)).map(Box::new))
            }
            Request::Begin(study, scenario) => self.begin(study, scenario),
            Request::Continue => self.study_next(),
            Request::OpenTried(row) => self.open_tried(row),
            Request::Markdown(scenario) => {
                Reply::Markdown(markdown(&self.run(&scenario, &Options::default()), &scenario.files))
            }
            Request::LoadProvider(files) => {
                self.provider = OpenProvider::new(files);
                self.resources(&Scenario::default()).map_or_else(Reply::Refused, Reply::Resources)
            }
        }
    }

    fn run(&self, scenario: &Scenario, options: &Options) -> Report {
        self.provider.run(scenario, options)
    }

    /// Moves the query's selection to the step of the new trace that is most like the old one.
    fn plan(&mut self, scenario: Scenario, query: &mut Query) -> Summary {
        let view = View::new(self.run(&scenario, &Options::default()));
        let mut summary = view.summary(query.revealed);
        match &self.view {
            Some(last) if view.report.status() == Status::Unusable => {
                summary.stale = true;
                summary.plan_text = last.plan_text(query.revealed).into();
                summary.findings = last.findings();
            }
            _ if view.report.status() == Status::Unusable => summary.stale = true,
            last => {
                if let Some((last, step)) = last.as_ref().zip(query.selection.step) {
                    query.selection.step = view.step_like(last, step);
                }
                self.view = Some(view);
            }
        }
        summary
    }
}

/// A report, as the page looks at it.
struct View {
    report: Report,
    /// That of the resource last looked at.
    outline: RefCell<Option<Rc<Outline>>>,
    /// Those of the map's columns, most of which the next frame will show again.
    snapshots: RefCell<Vec<Rc<Snapshot>>>,
}

impl View {
    fn new(report: Report) -> Self {
        Self { report, outline: RefCell::default(), snapshots: RefCell::default() }
    }

    fn step(&self, id: StepId) -> &Step {
        &self.report.trace.steps[id as usize]
    }

    fn address(&self, id: StepId) -> &str {
        &self.report.trace.call_of(self.step(id)).address
    }

    /// The paths of a step's resource.
    fn outline(&self, id: StepId) -> Rc<Outline> {
        let address = self.address(id);
        let mut kept = self.outline.borrow_mut();
        kept.take_if(|outline| outline.address != address);
        kept.get_or_insert_with(|| Rc::new(Outline::new(&self.report.trace, address))).clone()
    }

    /// The expression that sets a path, or else the nearest one around it.
    fn config_span(&self, call: &Call, path: &Path) -> Option<Span> {
        let module = self.report.module.as_ref()?;
        let block = block_address(call)?;
        module.span_of(&block, path).filter(|&span| Some(span) != module.resource(&block).map(|block| block.span))
    }

    fn range(&self, span: Span) -> Option<Range> {
        let file = self.report.sources.get(span.file)?;
        let [start, end] = [span.start, span.end].map(|byte| {
            let position = file.position(byte);
            Position { line: position.line, column: position.column }
        });
        Some(Range { file: file.name.to_string(), start, end })
    }
}

/// That of the block which declares a call's instance.
fn block_address(call: &Call) -> Option<Address> {
    let resource = call.resource.as_ref()?;
    let name = Address::block_of(&call.address).rsplit('.').next()?;
    Some(Address { mode: resource.mode, type_name: resource.type_name.clone(), name: name.into(), key: None })
}
