//! The verdict, the problems and the gaps of a whole report.

use planlens_engine::{Action, Diagnostic, Release, Unresolved};
use planlens_protocol::{Gap, Problem, Stub, Summary, Tone, Verdict};

use super::View;
use crate::insight::count_unknowns;
use crate::{Plan, Status, output};

const MOST_PATHS_NAMED: usize = 8;

impl View {
    pub(super) fn summary(&self, revealed: bool) -> Summary {
        let report = &self.report;
        let problem = |diagnostic: &Diagnostic| Problem {
            is_error: diagnostic.is_error(),
            summary: diagnostic.summary.clone(),
            detail: diagnostic.detail.clone(),
            range: diagnostic.span.and_then(|span| self.range(span)),
        };
        Summary {
            verdict: self.verdict(),
            stale: false,
            notes: report.notes.clone(),
            plan_text: self.plan_text(revealed).into(),
            findings: self.findings(),
            problems: report.diagnostics().map(problem).collect(),
            gaps: report.trace.unresolved.iter().map(|unresolved| self.gap(unresolved)).collect(),
            framework: report.release.to_string(),
            frameworks: Release::ALL.iter().rev().map(Release::to_string).collect(),
            can_apply: !report.plan.failed() && has_changes(&report.plan),
        }
    }

    pub(super) fn plan_text(&self, revealed: bool) -> String {
        let text = if revealed { output::plan_text } else { output::masked_plan_text };
        text(&self.report, &self.report.plan)
    }

    pub(super) fn gap(&self, Unresolved { missing, steps }: &Unresolved) -> Gap {
        let mut affects = Vec::new();
        for &id in steps {
            let name = self.path_of(id).unwrap_or_else(|| self.address(id).into());
            if affects.len() < MOST_PATHS_NAMED && !affects.contains(&name) {
                affects.push(name);
            }
        }
        Gap {
            name: missing.name.to_string(),
            range: missing.span.and_then(|span| self.range(span)),
            affects,
            stub: self.report.provider.stub(missing).map(|stub| Stub { file: stub.file, text: stub.text }),
        }
    }

    fn verdict(&self) -> Verdict {
        let report = &self.report;
        let verdict = |tone, headline: &str, details| Verdict { tone, headline: headline.into(), details };
        if let Some(error) =
            report.diagnostics().filter(|it| it.is_error()).min_by_key(|it| std::cmp::Reverse(it.severity))
        {
            let headline = match &report.apply {
                _ if report.status() == Status::Unusable => "Cannot plan this",
                None => "The plan fails",
                Some(applied) if applied.next_plan.is_none() => "The apply fails",
                Some(_) => "The next plan fails",
            };
            return verdict(Tone::Failed, headline, vec![error.summary.clone()]);
        }
        if report.trace.steps.is_empty() && report.plan.outputs.is_empty() {
            return verdict(Tone::Blank, "Nothing to plan yet", Vec::new());
        }

        let (tone, headline) = outcome(&report.plan);
        let planned = report.plan.resources.iter().map(|resource| &resource.change.after);
        let unknowns: usize =
            planned.chain(report.plan.outputs.iter().map(|output| &output.after)).map(count_unknowns).sum();
        let mut details = Vec::new();
        let forcing = report.plan.resources.iter().flat_map(|resource| &resource.change.replace_paths);
        details.extend(forcing.take(1).map(|path| format!("forced by `{path}`")));
        details.extend((unknowns > 0).then(|| format!("{} unknown until apply", counted(unknowns, "value"))));
        if let Some(next) = report.next_plan() {
            details.push(if has_changes(next) { "the next plan changes again" } else { "applies and settles" }.into());
        }
        match report.trace.unresolved.first() {
            Some(first) => {
                let details = vec![
                    format!("`{}` could not be run", first.missing.name),
                    format!("otherwise: {}", headline.to_lowercase()),
                ];
                verdict(Tone::NotSimulated, "Partly not simulated", details)
            }
            None => verdict(tone, &headline, details),
        }
    }
}

/// Gravest first.
const ACTIONS: [(Tone, &str, &[Action]); 5] = [
    (Tone::Replace, "Replace", &[Action::DeleteThenCreate, Action::CreateThenDelete]),
    (Tone::Destroy, "Destroy", &[Action::Delete]),
    (Tone::Update, "Update in place", &[Action::Update]),
    (Tone::Create, "Create", &[Action::Create]),
    (Tone::Update, "Read during apply", &[Action::Read]),
];

pub fn action_title(action: Action) -> &'static str {
    let other = if action == Action::Forget { "Forget" } else { "No changes" };
    ACTIONS.iter().find(|(.., actions)| actions.contains(&action)).map_or(other, |(_, title, _)| title)
}

fn outcome(plan: &Plan) -> (Tone, String) {
    let count = |actions: &[Action]| plan.resources.iter().filter(|it| actions.contains(&it.change.action)).count();
    let planned = ACTIONS.iter().map(|(tone, title, actions)| (*tone, *title, count(actions)));
    match planned.filter(|(.., count)| *count > 0).collect::<Vec<_>>().as_slice() {
        [] if has_changes(plan) => (Tone::Update, "Only the state changes".into()),
        [] => (Tone::NoChanges, "No changes".into()),
        [(tone, title, 1)] => (*tone, (*title).into()),
        several @ [(tone, ..), ..] => {
            let part = |(_, title, count): &(Tone, &str, usize)| {
                format!("{count} to {}", title.split(' ').next().unwrap_or(title).to_lowercase())
            };
            (*tone, several.iter().map(part).collect::<Vec<_>>().join(", "))
        }
    }
}

fn has_changes(plan: &Plan) -> bool {
    let resources = plan.resources.iter().map(|resource| resource.change.action);
    resources.chain(plan.outputs.iter().map(|output| output.action)).any(|action| action != Action::NoOp)
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
