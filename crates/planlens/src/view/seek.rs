//! Which step and path are selected.

use std::cmp::Reverse;

use planlens_engine::{Guard, Outcome, Pass, Reason, Step, StepId};
use planlens_protocol::{Query, Seek};

use super::View;

pub struct Selected {
    pub step: StepId,
    pub path: Option<String>,
    /// Whether the visitor chose it. A click on source that stands for nothing is no choice.
    pub is_chosen: bool,
}

impl View {
    /// None if the trace is empty.
    pub(super) fn select(&self, query: &Query) -> Option<Selected> {
        let asked = query.selection.step.filter(|&id| (id as usize) < self.report.trace.steps.len());
        let step = asked.or_else(|| self.most_telling_step())?;
        let path = query.selection.path.clone().or_else(|| self.path_of(step));
        let start = Selected { step, path, is_chosen: query.selection.step.is_some() };
        Some(query.seeks.iter().fold(start, |from, seek| self.seek(from, seek, query)))
    }

    fn seek(&self, from: Selected, seek: &Seek, query: &Query) -> Selected {
        let listed = || self.listed(query.filter.hide_unchanged_steps, from.step);
        let rows = || self.visible_nodes(from.step, &self.moment(from.step), query);
        let outline = self.outline(from.step);
        let to_step = |step: Option<StepId>| (step, step.and_then(|step| self.path_of(step)));
        let to_row = |node: Option<usize>| (None, node.map(|node| outline.nodes[node].text.clone()));
        let (step, path) = match seek {
            Seek::By(count) => {
                let listed = listed();
                to_step(nearest(&listed.0, listed.position(from.step).saturating_add_signed(*count as isize)))
            }
            Seek::To(position) => to_step(nearest(&listed().0, *position as usize)),
            Seek::Step(id) | Seek::StepAlone(id) if *id as usize >= self.report.trace.steps.len() => (None, None),
            Seek::StepAlone(id) if self.address(*id) == self.address(from.step) => (Some(*id), None),
            Seek::Step(id) | Seek::StepAlone(id) => to_step(Some(*id)),
            Seek::Path(path) => (None, Some(path.clone())),
            Seek::Row(row) => to_row(nearest(&rows(), *row as usize)),
            Seek::RowBy(count) => {
                let rows = rows();
                let row = rows.iter().position(|&node| Some(&outline.nodes[node].text) == from.path.as_ref());
                to_row(nearest(&rows, row.map_or(0, |row| row.saturating_add_signed(*count as isize))))
            }
            Seek::Source(place) => self.pointed_at(place, from.step),
        };
        let is_chosen = from.is_chosen || step.is_some() || path.is_some();
        Selected { step: step.unwrap_or(from.step), path: path.or(from.path), is_chosen }
    }

    /// Where a visitor who has chosen nothing should start: at the worst finding, else at the first of the most
    /// surprising steps.
    fn most_telling_step(&self) -> Option<StepId> {
        let trace = &self.report.trace;
        if let Some(finding) = self.report.findings.first().filter(|_| trace.unresolved.is_empty()) {
            return Some(finding.step);
        }
        let interest = |step: &Step| {
            let call = trace.call_of(step);
            match (&step.reason, step.outcome) {
                (_, Outcome::Failed) => 8,
                (_, Outcome::NotSimulated) => 7,
                _ if call.pass != Pass::Plan || call.is_replacement => 0,
                (Reason::DefaultOverwroteConfig | Reason::ElementBecameObject(_) | Reason::Deferred(_), _) => 6,
                (Reason::AskedForReplacement | Reason::Stock(Guard::Differs), _) => 6,
                (Reason::ParentIs(..), _) if !call.state.is_null() => 5,
                (Reason::Ran | Reason::UnknownArgument(_), _) if !step.path.is_root() || step.writes() => 4,
                (Reason::MarkedUnknown, _) => 3,
                (Reason::Chosen(..), _) => 2,
                _ => 1,
            }
        };
        (0..).zip(&trace.steps).min_by_key(|(_, step)| Reverse(interest(step))).map(|(id, _)| id)
    }

    /// The step that stands in this trace for one of an earlier trace.
    pub(super) fn step_like(&self, earlier: &View, id: StepId) -> Option<StepId> {
        let old = earlier.report.trace.steps.get(id as usize)?;
        let old_call = earlier.report.trace.call_of(old);
        let same_stage = |(_, step): &(StepId, &Step)| {
            let call = self.report.trace.call_of(step);
            step.stage == old.stage && call.pass_name() == old_call.pass_name() && call.address == old_call.address
        };
        let distance = |(new, step): &(StepId, &Step)| {
            (!step.path.same_place(&old.path), step.actor != old.actor, new.abs_diff(id))
        };
        (0..).zip(&self.report.trace.steps).filter(same_stage).min_by_key(distance).map(|(id, _)| id)
    }
}

fn nearest<T: Copy>(items: &[T], index: usize) -> Option<T> {
    items.get(index).or(items.last()).copied()
}
