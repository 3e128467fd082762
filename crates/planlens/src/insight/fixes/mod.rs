//! Fixes: small edits to the user's own Go, or a newer framework. One is offered only if running it proves it.

mod go_edit;
mod go_imports;
mod go_text;
mod remedy;

use std::cell::OnceCell;

use planlens_engine::{Behaviour, Release};
use planlens_protocol::{Files, Scenario};
use planlens_value::Str;

pub(super) use remedy::{Condition, Remedy};

use super::edits::{Edit, Start, edits, inventing, stateless};
use super::{Finding, Summary, Symptom};
use crate::inserted::Inserted;
use crate::lifecycle::{requiring, simulate};
use crate::{Options, Report, Repository, Status, run};

/// If there are more edits than this, a fix gets those of the attribute that it changes, and a few of the others.
const EDITS_PER_PROOF: usize = 48;
const FAR_EDITS: usize = 6;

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

/// The runs that the proofs of all fixes share. Each is made when first needed.
#[derive(Default)]
pub struct Baseline {
    trials: OnceCell<Trials>,
    /// How the scenario ends on each later release that changes planning.
    upgrades: OnceCell<Vec<(Release, Ending)>>,
}

struct Trials {
    go: Repository,
    scenario: Scenario,
    start: Start,
    /// Each with how it ends before any fix.
    all: Vec<(Trial, OnceCell<Summary>)>,
}

enum Trial {
    Creation,
    Unchanged,
    Edited(Edit),
}

#[derive(Clone)]
struct Ending {
    summary: Summary,
    findings: Vec<(Symptom, Str, String)>,
}

/// Tries out fixes for the findings of one report.
pub struct Prover<'a> {
    scenario: &'a Scenario,
    options: Options,
    report: &'a Report,
    before: Ending,
    baseline: &'a Baseline,
}

impl<'a> Prover<'a> {
    pub fn new(scenario: &'a Scenario, options: &Options, report: &'a Report, baseline: &'a Baseline) -> Self {
        Self { scenario, options: Options { fixes: false, ..*options }, report, before: Ending::of(report), baseline }
    }

    pub fn fixes(&self, finding: &Finding) -> Vec<Fix> {
        let curing = self.upgrades().iter().filter(|(_, after)| self.cures(after, finding));
        let upgrade = curing.map(|(release, _)| self.upgrade(*release)).find(|fix| {
            let (go, fixed) = Repository::split(&fix.applied_to(self.scenario));
            self.breaks_nothing(&go, &fixed, &|_| false)
        });
        let call = self.report.trace.call_of(&self.report.trace.steps[finding.step as usize]);
        let edits = finding.remedies.iter().filter_map(|remedy| {
            let resource = call.resource.as_ref()?;
            let fix = remedy.fix(self.report, &resource.schema)?;
            let (go, fixed) = Repository::split(&fix.applied_to(self.scenario));
            let is_near = |edit: &Edit| edit.block.type_name == resource.type_name && remedy.is_beside(&edit.path);
            let is_cured = self.cures(&Ending::of(&go.run(&fixed, &self.options)), finding);
            (is_cured && self.breaks_nothing(&go, &fixed, &is_near)).then_some(fix)
        });
        upgrade.into_iter().chain(edits).collect()
    }

    fn upgrades(&self) -> &[(Release, Ending)] {
        self.baseline.upgrades.get_or_init(|| {
            let mut later = Vec::from_iter(Behaviour::ALL.iter().map(|it| it.since()));
            later.retain(|release| *release > self.report.release);
            later.dedup();
            let (mut endings, mut next) = (Vec::new(), later.first().copied());
            while let Some(release) = next {
                let scenario = self.upgrade(release).applied_to(self.scenario);
                let ending;
                (ending, next) = release.until_change(|| Ending::of(&run(&scenario, &self.options)));
                let alike = later.iter().filter(|other| other.is_within(release, next));
                endings.extend(alike.map(|&other| (other, ending.clone())));
            }
            endings
        })
    }

    fn upgrade(&self, release: Release) -> Fix {
        let manifests = self.scenario.files.iter().filter(|(name, _)| name.rsplit('/').next() == Some("go.mod"));
        // The outermost one decides the release.
        let moved = manifests.filter_map(|(name, text)| Some((name.clone(), requiring(text, release)?)));
        let files = moved.min_by_key(|(name, _)| name.len()).into_iter().inserted();
        Fix { title: format!("Upgrade to framework {release}"), assumes: None, files, framework: Some(release) }
    }

    /// The symptom is gone from the scenario itself, and nothing worse than an unknown has come in its place.
    fn cures(&self, after: &Ending, finding: &Finding) -> bool {
        let cured = finding.key();
        let is_tolerable = |key: &(_, _, _)| {
            *key != cured && (key.0 == Symptom::NeedlessUnknown || self.before.findings.contains(key))
        };
        is_no_worse(&after.summary, &self.before.summary) && after.findings.iter().all(is_tolerable)
    }

    /// `go` and `fixed` are the scenario with the fix made.
    fn breaks_nothing(&self, go: &Repository, fixed: &Scenario, is_near: &dyn Fn(&Edit) -> bool) -> bool {
        let trials = self.baseline.trials.get_or_init(|| {
            let (go, scenario) = Repository::split(self.scenario);
            let start = Start::new(&go, &scenario, &self.options, self.report);
            let edits = edits(self.report).into_iter().map(Trial::Edited);
            let all = [Trial::Creation, Trial::Unchanged].into_iter().chain(edits).map(|it| (it, OnceCell::new()));
            Trials { go, scenario, start, all: all.collect() }
        });
        let ending = |go, scenario, trial: &Trial| {
            let scenario = match trial {
                Trial::Creation => stateless(scenario),
                Trial::Unchanged => trials.start.scenario(scenario, None),
                Trial::Edited(edit) => trials.start.scenario(scenario, Some(edit)),
            };
            Summary::of(&simulate(go, &scenario, &inventing(&self.options), None))
        };
        let (always, edits) = trials.all.split_at(2);
        let (near, far): (Vec<_>, Vec<_>) =
            edits.iter().partition(|(trial, _)| matches!(trial, Trial::Edited(edit) if is_near(edit)));
        let most_far = if near.is_empty() || edits.len() <= EDITS_PER_PROOF { EDITS_PER_PROOF } else { FAR_EDITS };
        always.iter().chain(spread(near, EDITS_PER_PROOF)).chain(spread(far, most_far)).all(|(trial, before)| {
            is_no_worse(&ending(go, fixed, trial), before.get_or_init(|| ending(&trials.go, &trials.scenario, trial)))
        })
    }
}

impl Ending {
    fn of(report: &Report) -> Self {
        Self { summary: Summary::of(report), findings: report.findings.iter().map(Finding::key).collect() }
    }
}

fn spread<T>(all: Vec<T>, most: usize) -> impl Iterator<Item = T> {
    let stride = all.len().div_ceil(most).max(1);
    all.into_iter().step_by(stride)
}

fn is_no_worse(after: &Summary, before: &Summary) -> bool {
    let has_failed = !before.errors.is_empty();
    // What a run that failed would have done later is not known, so it sets no bar for that.
    after.failures.is_subset(&before.failures)
        && (has_failed || before.is_unsettled || !after.is_unsettled)
        && (after.status != Status::PartlySimulated || before.status != Status::Planned)
}
