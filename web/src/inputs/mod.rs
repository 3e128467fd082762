//! The panes that hold a scenario's files.

mod editor;
mod listing;
mod new_file;
mod pane;

use std::rc::Rc;

pub use pane::Pane;
use planlens_protocol::{Files, Frame, Lit, Part, Problem, Range, Scenario, Summary};

use crate::engine::Engine;
use crate::model::{Dispatch, Same};

/// The files, and all that is drawn over them.
#[derive(Clone, PartialEq)]
pub struct Sources {
    pub scenario: Rc<Scenario>,
    pub provider: Same<Files>,
    pub summary: Rc<Summary>,
    pub frame: Rc<Frame>,
    pub wanted: Same<Range>,
    pub revealed: bool,
    pub engine: Engine,
    pub dispatch: Dispatch,
}

impl Sources {
    fn text(&self, file: &str) -> Option<&str> {
        self.scenario.files.get(file).or_else(|| self.provider.0.as_ref()?.get(file)).map(String::as_str)
    }

    /// The source of the selected step, then of the selected path. A stale trace no longer matches the text.
    fn lit(&self) -> Vec<Lit> {
        let step = self.frame.step.iter().flat_map(|step| step.source.iter().cloned());
        let path = self.frame.path.iter().flat_map(|path| &path.source);
        let path = path.map(|range| Lit { range: range.clone(), part: Part::Path });
        step.chain(path).filter(|_| !self.summary.stale).collect()
    }

    /// Where to start reading, when nothing is lit.
    fn schema(&self) -> Option<&Range> {
        self.frame.step.as_ref()?.schema.as_ref()
    }

    fn lit_in(&self, file: &str) -> Vec<Lit> {
        self.lit().into_iter().filter(|lit| lit.range.file == file).collect()
    }

    fn problems_in(&self, file: &str) -> Vec<Problem> {
        let gaps = self.summary.gaps.iter().map(|gap| Problem {
            is_error: false,
            summary: format!("Not simulated: {}", gap.name),
            detail: String::new(),
            range: gap.range.clone(),
        });
        let problems = self.summary.problems.iter().cloned().chain(gaps);
        problems.filter(|problem| problem.range.as_ref().is_some_and(|range| range.file == file)).collect()
    }

    /// What most deserves to be in view, of the source that `among` accepts. Of lines that ran, the last.
    fn focus(&self, among: impl Fn(&str) -> bool) -> Option<Range> {
        let step_path = self.frame.step.as_ref().map(|step| &step.row.path);
        let strayed = self.frame.selection.path.as_ref() != step_path;
        let rank = |lit: &Lit| match lit.part {
            Part::Path if strayed => 0,
            Part::Returned => 1,
            Part::Ran => 2,
            Part::Subject => 3,
            Part::Path => 4,
        };
        self.lit().into_iter().rev().filter(|lit| among(&lit.range.file)).min_by_key(rank).map(|lit| lit.range)
    }
}
