//! One scenario across all releases of the framework.

use planlens_engine::{Behaviour, Release, Step, StepId};
use planlens_protocol::Scenario;

use super::Summary;
use crate::output::{diagnostics_text, masked_plan_text, plan_text};
use crate::{Options, Report, Status, run};

/// Releases that give the same plan, errors and next plan.
pub struct VersionGroup {
    /// Oldest first.
    pub releases: Vec<Release>,
    pub summary: Summary,
    pub plan_text: String,
    /// Where this group first parts from the one before it.
    pub divergence: Option<Divergence>,
}

pub struct Divergence {
    /// In the trace of this group's oldest release. Absent if that has fewer steps.
    pub step: Option<StepId>,
    /// What each of the two does there.
    pub older: String,
    pub newer: String,
    /// What the release changed.
    pub changes: Vec<&'static str>,
}

/// Groups are in order of their oldest release.
pub fn compare_versions(scenario: &Scenario, options: &Options) -> Vec<VersionGroup> {
    let mut groups: Vec<(String, VersionGroup)> = Vec::new();
    let mut last: Option<Report> = None;
    let (mut scenario, mut next) = (scenario.clone(), Some(Release::OLDEST));
    let mut run_on = |release: Release| {
        scenario.framework = Some(release.to_string());
        run(&scenario, options)
    };
    while let Some(release) = next {
        let report;
        (report, next) = release.until_change(|| run_on(release));
        let result = result_of(&report);
        let group = groups.iter().position(|(other, _)| *other == result).unwrap_or_else(|| {
            // A refusal names the release, which must be the one just before.
            let before = Release::ALL.iter().rfind(|&&other| other < release);
            let refused = before.filter(|_| last.as_ref().is_some_and(|older| older.status() == Status::Unusable));
            let divergence =
                refused.map(|&before| run_on(before)).or(last.take()).map(|older| diverge(&older, &report));
            let (summary, plan_text) = (Summary::of(&report), masked_plan_text(&report, &report.plan));
            let plan_text = if report.plan.failed() { diagnostics_text(&report) } else { plan_text };
            groups.push((result, VersionGroup { releases: Vec::new(), summary, plan_text, divergence }));
            groups.len() - 1
        });
        let alike = Release::ALL.iter().filter(|other| other.is_within(release, next));
        groups[group].1.releases.extend(alike);
        last = Some(report);
    }
    groups.into_iter().map(|(_, group)| group).collect()
}

/// Errors count by title alone, since their details may name the release.
fn result_of(report: &Report) -> String {
    let next = report.next_plan().map(|next| plan_text(report, next));
    format!("{:?}{}{}", Summary::of(report), plan_text(report, &report.plan), next.unwrap_or_default())
}

fn diverge(older: &Report, newer: &Report) -> Divergence {
    let same = |a: &Step, b: &Step| {
        (a.stage, a.outcome) == (b.stage, b.outcome) && a.path.same_place(&b.path) && a.after == b.after
    };
    let shared = older.trace.steps.iter().zip(&newer.trace.steps).take_while(|(a, b)| same(a, b)).count();
    let words = |report: &Report| match (report.trace.steps.get(shared), report.diagnostics().find(|d| d.is_error())) {
        (Some(step), _) => report.trace.sentence(step),
        (None, Some(error)) => format!("{}: {}", error.summary, error.detail),
        (None, None) => "There is no further step.".into(),
    };
    let step = (shared < newer.trace.steps.len()).then_some(shared as StepId);
    let changes = Behaviour::ALL.iter().filter(|it| it.since() == newer.release).map(|it| it.about()).collect();
    Divergence { step, older: words(older), newer: words(newer), changes }
}
