//! The findings of a report, and the causes and paired elements behind the selected path.

use planlens_engine::{Party, Pass, Stage, StepId};
use planlens_protocol::{Chain, Finding, Paired, Pairing, Partners, Selection, Sentence, Why};
use planlens_value::{Key, Path, Value};

use super::View;
use super::cell::shortened;
use crate::insight::{self, Link};

const MOST_ELEMENTS_PAIRED: usize = 12;

impl View {
    pub(super) fn finding(&self, finding: &insight::Finding) -> Finding {
        let party = match finding.party {
            Party::Terraform => "Terraform",
            Party::Framework => "the framework",
            Party::Provider => "the provider",
            Party::Api => "the API",
        };
        let (text, step) = (finding.explanation.clone(), finding.step);
        Finding {
            title: finding.symptom.title().into(),
            address: finding.address.to_string(),
            path: finding.path.to_string(),
            party: party.into(),
            explanation: self.linked(Link { text, step: Some(step), span: self.step(step).span }),
        }
    }

    pub(super) fn why(&self, selection: &Selection, revealed: bool) -> Option<Why> {
        let id = selection.step.filter(|&id| (id as usize) < self.report.trace.steps.len())?;
        let call = self.call_to_explain(id);
        let outline = self.outline(id);
        let node = selection.path.as_deref().and_then(|path| outline.named(path)).map(|node| &outline.nodes[node]);
        let is_function = self.report.trace.calls[call as usize].resource.is_none();
        let node = node.filter(|_| !is_function);
        let decision =
            self.report.trace.calls[call as usize].steps.clone().any(|id| self.step(id).stage == Stage::Action);
        Some(Why {
            path: node.map(|node| self.chain(call, &node.path)),
            pairing: node
                .filter(|node| !node.is_masked(revealed))
                .and_then(|node| self.pairing(call, &node.path, revealed)),
            action: (decision || is_function).then(|| self.chain(call, &Path::root())),
        })
    }

    /// Validation plans nothing, so a step of it stands for the plan that follows.
    fn call_to_explain(&self, id: StepId) -> u32 {
        let trace = &self.report.trace;
        let own = trace.call_of(self.step(id));
        let mut plans =
            (0..).zip(&trace.calls).filter(|(_, call)| call.pass == Pass::Plan && call.address == own.address);
        plans.next().filter(|_| own.pass == Pass::Validation).map_or(self.step(id).call, |(index, _)| index)
    }

    fn chain(&self, call: u32, path: &Path) -> Chain {
        let insight::Why { headline, causes, besides, .. } = insight::why(&self.report, call, path);
        let linked = |links: Vec<Link>| links.into_iter().map(|link| self.linked(link)).collect();
        Chain { headline, causes: linked(causes), besides: linked(besides) }
    }

    fn linked(&self, Link { text, step, span }: Link) -> Sentence {
        Sentence { text, step, range: span.and_then(|span| self.range(span)) }
    }

    fn pairing(&self, call: u32, selected: &Path, revealed: bool) -> Option<Pairing> {
        let (path, all) = insight::pairing(&self.report, call, selected)?;
        let own = match selected.keys().get(path.depth()) {
            Some(Key::Index(index)) => Some(*index),
            Some(Key::Member { position, .. }) => position.map(|position| position as usize),
            _ => None,
        };
        let mut shown: Vec<_> = (0..all.len()).collect();
        shown.sort_by_key(|&position| (Some(position) != own, !all[position].is_mismatched));
        shown.truncate(MOST_ELEMENTS_PAIRED);
        shown.sort_unstable();
        let text = |value: &Value| shortened(if revealed { format!("{value:#.8}") } else { format!("{value:.8}") });
        let partners = |[config, state]: &[Option<Value>; 2]| Partners {
            config: config.as_ref().map(text),
            state: state.as_ref().map(text),
        };
        let paired = |position: usize| Paired {
            position: position as u32,
            planned: text(&all[position].planned),
            by_terraform: partners(&all[position].by_terraform),
            by_framework: all[position].by_framework.as_ref().map(partners),
            is_mismatched: all[position].is_mismatched,
        };
        Some(Pairing {
            path: path.to_string(),
            elements: shown.into_iter().map(paired).collect(),
            total: all.len() as u32,
            mismatched: all.iter().filter(|element| element.is_mismatched).count() as u32,
        })
    }
}
