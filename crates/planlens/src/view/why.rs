//! The findings of a report, and the causes and paired elements behind the selected path.

use planlens_engine::{Call, Party, Pass, Stage};
use planlens_protocol::{Chain, Finding, Paired, Pairing, Partners, Selection, Sentence, Why};
use planlens_value::{Key, Path, Value};

use super::View;
use super::cell::shortened;
use crate::insight::{self, Link};

const MOST_ELEMENTS_PAIRED: usize = 12;

impl View {
    pub(super) fn findings(&self) -> Vec<Finding> {
        self.report.findings.iter().map(|finding| self.finding(finding)).collect()
    }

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
        let calls = &self.report.trace.calls;
        let own = self.step(id).call;
        let Call { pass, address, resource, .. } = &calls[own as usize];
        if resource.is_none() {
            return Some(Why {
                applied: None,
                path: Some(self.chain(own, &Path::root())),
                pairing: None,
                action: None,
            });
        }
        // Validation and apply plan nothing, so their steps stand for the plan.
        let planning = if matches!(pass, Pass::Validation | Pass::Apply) { Pass::Plan } else { *pass };
        let first =
            calls.iter().position(|call| call.pass == planning && call.address == *address && call.resource.is_some());
        let first = first.map(|index| index as u32);
        let plan = first.filter(|_| planning != *pass).unwrap_or(own);
        let decides = |&call: &u32| calls[call as usize].steps.clone().any(|id| self.step(id).stage == Stage::Action);
        let outline = self.outline(id);
        let node = selection.path.as_deref().and_then(|path| outline.named(path)).map(|node| &outline.nodes[node]);
        Some(Why {
            applied: node.filter(|_| *pass == Pass::Apply).map(|node| self.chain(own, &node.path)),
            path: node.map(|node| self.chain(plan, &node.path)),
            pairing: node
                .filter(|node| !node.is_masked(revealed))
                .and_then(|node| self.pairing(plan, &node.path, revealed)),
            action: first.filter(decides).map(|call| self.chain(call, &Path::root())),
        })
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
        let all = all.as_slice();
        let own = match selected.keys().get(path.depth()) {
            Some(Key::Index(index)) => Some(*index),
            Some(Key::Member { position, .. }) => position.map(|position| position as usize),
            _ => None,
        };
        let own = own.filter(|&position| position < all.len());
        let others =
            |mismatched| (0..all.len()).filter(move |&at| Some(at) != own && all[at].is_mismatched == mismatched);
        let shown = own.into_iter().chain(others(true)).chain(others(false)).take(MOST_ELEMENTS_PAIRED);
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
            elements: shown.map(paired).collect(),
            total: all.len() as u32,
            mismatched: all.iter().filter(|element| element.is_mismatched).count() as u32,
        })
    }
}
