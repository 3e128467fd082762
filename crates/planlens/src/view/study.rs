//! Work that takes many runs. Each result is made when the page asks for it, so it can show progress and stop.

use planlens_engine::Release;
use planlens_protocol::{
    Divergence, Ending, Fix, Grade, Reply, Role, Scenario, Studied, Study, TriedEdit, VersionGroup,
};

use super::{Session, View};
use crate::inserted::Inserted;
use crate::insight::{self, Baseline, Prover, Summary, Symptom};
use crate::{Options, Status};

/// The study under way.
#[derive(Default)]
pub struct Studying {
    /// Without the provider's repository.
    scenario: Scenario,
    rest: Option<Box<dyn ExactSizeIterator<Item = Made>>>,
    tried: Vec<insight::TriedEdit>,
}

/// A result, and for a tried edit the means to make it again.
type Made = (Studied, Option<insight::TriedEdit>);

impl Session {
    pub(super) fn begin(&mut self, study: Study, scenario: Scenario) -> Reply {
        let whole = Scenario { files: self.provider.repository.under(&scenario.files), ..scenario.clone() };
        let options = Options::default();
        let view = View::new(self.run(&scenario, &options));
        if view.report.status() == Status::Unusable {
            return Reply::Refused(
                "The inputs cannot be planned as they stand. Mend them, and this runs again.".into(),
            );
        }
        let baseline = Baseline::default();
        let rest: Box<dyn ExactSizeIterator<Item = Made>> = match study {
            Study::Fixes => Box::new((0..view.report.findings.len()).map(move |index| {
                let finding = &view.report.findings[index];
                let fixes = Prover::new(&whole, &options, &view.report, &baseline).fixes(finding);
                let fixes = fixes.into_iter().map(|proved| fix(proved, &whole)).collect();
                (Studied::Fixes(view.finding(finding), fixes), None)
            })),
            Study::Edits => Box::new(
                insight::try_edits(&whole, &options, &view.report)
                    .map(|tried| (Studied::Edit(row(&tried)), Some(tried))),
            ),
            Study::Versions => Box::new(
                insight::compare_versions(&whole, &options)
                    .into_iter()
                    .map(|same| (Studied::Versions(group(same)), None)),
            ),
        };
        let total = rest.len() as u32;
        self.studying = Studying { scenario, rest: Some(rest), tried: Vec::new() };
        Reply::Begun { total }
    }

    pub(super) fn study_next(&mut self) -> Reply {
        let Some((result, tried)) = self.studying.rest.as_mut().and_then(Iterator::next) else {
            return Reply::Refused("The study has no more results.".into());
        };
        self.studying.tried.extend(tried);
        Reply::Studied(Box::new(result))
    }

    /// It holds the results that were made up for the table, so that it ends as its row says.
    pub(super) fn open_tried(&self, row: u32) -> Reply {
        let Some(tried) = self.studying.tried.get(row as usize) else {
            return Reply::Refused("That edit has not been tried.".into());
        };
        let mut scenario = tried.applied_to(&self.studying.scenario);
        let report = self.run(&scenario, &Options { invent_results: true, ..Options::default() });
        scenario.files.extend(report.apply.map(|applied| (Role::Applied.usual_file().into(), applied.returned)));
        Reply::Tried(scenario)
    }
}

fn fix(insight::Fix { title, assumes, files, framework, .. }: insight::Fix, scenario: &Scenario) -> Fix {
    let old = |name| scenario.files.get(name).map_or("", String::as_str);
    let diffs = files.iter().map(|(name, new)| (name.clone(), insight::diff(old(name), new))).inserted();
    Fix { title, assumes, files, diffs, framework: framework.map(|release| release.to_string()) }
}

fn row(tried: &insight::TriedEdit) -> TriedEdit {
    TriedEdit {
        address: tried.address.clone(),
        path: tried.path.clone(),
        edit: tried.edit.into(),
        ending: ending(&tried.summary, &tried.symptoms),
    }
}

fn group(same: insight::VersionGroup) -> VersionGroup {
    let follows = |a: &Release, b: &Release| Release::ALL.windows(2).any(|pair| pair == [*a, *b]);
    let span = |run: &[Release]| match run {
        [first, .., last] => format!("{first} to {last}"),
        _ => run.iter().map(Release::to_string).collect(),
    };
    VersionGroup {
        title: same.releases.chunk_by(follows).map(span).collect::<Vec<_>>().join(", "),
        releases: same.releases.iter().map(Release::to_string).collect(),
        ending: ending(&same.summary, &[]),
        plan_text: same.plan_text,
        divergence: same.divergence.map(|parting| Divergence {
            step: parting.step,
            older: parting.older,
            newer: parting.newer,
            changes: parting.changes.into_iter().map(String::from).collect(),
        }),
    }
}

fn ending(summary: &Summary, symptoms: &[Symptom]) -> Ending {
    let fails_later = !summary.errors.is_empty() && !summary.afterwards.is_empty();
    let grade = match summary.status {
        _ if fails_later || summary.is_unsettled || !symptoms.is_empty() => Grade::Fault,
        Status::Fails | Status::Unusable => Grade::Refused,
        Status::PartlySimulated => Grade::NotSimulated,
        Status::Planned => Grade::Sound,
    };
    let troubles =
        symptoms.iter().map(|symptom| symptom.title().into()).chain(summary.errors.iter().cloned()).collect();
    Ending { grade, plan: summary.plan.clone(), afterwards: summary.afterwards.clone(), troubles }
}
