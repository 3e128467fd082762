//! Fixes: small edits to the user's own Go, or a newer framework. One is offered only if running it proves it.

mod go_edit;
mod go_imports;
mod go_text;
mod remedy;

use std::cell::OnceCell;

use planlens_engine::{Behaviour, Release};
use planlens_protocol::{Files, Scenario};

pub(super) use remedy::{Condition, Remedy};

use super::edits::{Trial, trials};
use super::{Finding, Summary, Symptom};
use crate::inserted::Inserted;
use crate::lifecycle::requiring;
use crate::{Options, Report, Repository, Status, run};

/// A fix has to get through this many edits at most, which are spread over the schema.
const EDITS_PER_PROOF: usize = 48;

pub struct Fix {
    pub title: String,
    /// What has to be true for the fix to be right, which no run can show.
    pub assumes: Option<String>,
    /// The new text of each file that changes.
    pub files: Files,
    /// The release to move to.
    pub framework: Option<Release>,
}

impl Fix {
    pub fn applied_to(&self, scenario: &Scenario) -> Scenario {
        let mut fixed = scenario.clone();
        fixed.files.extend(self.files.clone());
        fixed.framework = self.framework.map(|release| release.to_string()).or(fixed.framework);
        fixed
    }
}

/// The hunks of a unified diff.
pub fn diff(old: &str, new: &str) -> String {
    similar::TextDiff::from_lines(old, new).unified_diff().context_radius(2).missing_newline_hint(false).to_string()
}

/// Creating a report's resources and editing them, each with how it ends before any fix. It is made when first needed.
#[derive(Default)]
pub struct Baseline(OnceCell<Vec<(Trial, Summary)>>);

/// Tries out fixes for the findings of one report.
pub struct Prover<'a> {
    scenario: &'a Scenario,
    options: Options,
    report: &'a Report,
    baseline: &'a Baseline,
}

impl<'a> Prover<'a> {
    pub fn new(scenario: &'a Scenario, options: &Options, report: &'a Report, baseline: &'a Baseline) -> Self {
        Self { scenario, options: Options { fixes: false, ..*options }, report, baseline }
    }

    pub fn fixes(&self, finding: &Finding) -> Vec<Fix> {
        let call = self.report.trace.call_of(&self.report.trace.steps[finding.step as usize]);
        let edits =
            finding.remedies.iter().filter_map(|remedy| remedy.fix(self.report, &call.resource.as_ref()?.schema));
        let is_proved = |fix: &Fix| self.cures(fix, finding) && self.breaks_nothing(fix);
        let mut upgrades: Vec<_> =
            Behaviour::ALL.iter().map(|b| b.since()).filter(|release| *release > self.report.release).collect();
        upgrades.dedup();
        let upgrade = upgrades.into_iter().map(|release| self.upgrade(release)).find(is_proved);
        upgrade.into_iter().chain(edits.filter(is_proved)).collect()
    }

    fn upgrade(&self, release: Release) -> Fix {
        let manifests = self.scenario.files.iter().filter(|(name, _)| name.rsplit('/').next() == Some("go.mod"));
        // The outermost one decides the release.
        let moved = manifests.filter_map(|(name, text)| Some((name.clone(), requiring(text, release)?)));
        let files = moved.min_by_key(|(name, _)| name.len()).into_iter().inserted();
        Fix { title: format!("Upgrade to framework {release}"), assumes: None, files, framework: Some(release) }
    }

    /// The symptom is gone from the scenario itself, and nothing worse than an unknown has come in its place.
    fn cures(&self, fix: &Fix, finding: &Finding) -> bool {
        let after = run(&fix.applied_to(self.scenario), &self.options);
        let before: Vec<_> = self.report.findings.iter().map(Finding::key).collect();
        let is_tolerable =
            |key| key != finding.key() && (before.contains(&key) || matches!(key, (Symptom::NeedlessUnknown, ..)));
        is_no_worse(&Summary::of(&after), &Summary::of(self.report))
            && after.findings.iter().map(Finding::key).all(is_tolerable)
    }

    fn breaks_nothing(&self, fix: &Fix) -> bool {
        let options = Options { invent_results: true, ..self.options };
        let baseline = self.baseline.0.get_or_init(|| {
            let (go, scenario) = Repository::split(self.scenario);
            let all = trials(&go, &scenario, &self.options, self.report);
            let stride = all.len().div_ceil(EDITS_PER_PROOF).max(1);
            let chosen = std::iter::once(Trial::creation()).chain(all.into_iter().step_by(stride));
            let tried = |trial: Trial| {
                let summary = Summary::of(&go.run(&trial.applied_to(&scenario), &options));
                (trial, summary)
            };
            chosen.map(tried).collect()
        });
        let (go, fixed) = Repository::split(&fix.applied_to(self.scenario));
        baseline
            .iter()
            .all(|(trial, before)| is_no_worse(&Summary::of(&go.run(&trial.applied_to(&fixed), &options)), before))
    }
}

fn is_no_worse(after: &Summary, before: &Summary) -> bool {
    let has_failed = !before.errors.is_empty();
    // What a run that failed would have done later is not known, so it sets no bar for that.
    after.failures.is_subset(&before.failures)
        && (has_failed || before.is_unsettled || !after.is_unsettled)
        && (after.status != Status::PartlySimulated || before.status != Status::Planned)
}
