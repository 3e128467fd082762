//! The edits that break providers, tried one at a time on a scenario's resources as they stand once applied.

mod editor;

use std::cell::OnceCell;
use std::rc::Rc;

use planlens_protocol::{Files, Role, Scenario};
use planlens_source::Sources;

use super::{Summary, Symptom, findings};
use crate::import::write_state;
use crate::inserted::Inserted;
use crate::lifecycle::{Settled, simulate};
use crate::{Options, Report, Repository};
pub(super) use editor::{Edit, edits};

pub struct TriedEdit {
    pub address: String,
    pub path: String,
    /// Such as "change" or "drop the first element".
    pub edit: &'static str,
    pub summary: Summary,
    /// Of its findings, the most serious first.
    pub symptoms: Vec<Symptom>,
    start: Rc<Start>,
    made: Option<Edit>,
}

impl TriedEdit {
    /// The scenario that it was tried on, with the edit made.
    pub fn applied_to(&self, scenario: &Scenario) -> Scenario {
        self.start.scenario(scenario, self.made.as_ref())
    }
}

/// Plans each edit, applies it with plausible results, and plans again. The work is done as the result is iterated.
pub fn try_edits(
    scenario: &Scenario,
    options: &Options,
    report: &Report,
) -> impl ExactSizeIterator<Item = TriedEdit> + use<> {
    let (go, scenario) = Repository::split(scenario);
    let start = Rc::new(Start::new(&go, &scenario, options, report));
    let (scenario, options) = (stateless(&scenario), inventing(options));
    Vec::from_iter([None].into_iter().chain(edits(report).into_iter().map(Some))).into_iter().map(move |made| {
        let report = start.run(&go, &scenario, &options, made.as_ref());
        // Made-up results keep every prior value, which would make any unknown look needless.
        let mut symptoms: Vec<_> =
            findings(&report).iter().map(|f| f.symptom).filter(|s| *s != Symptom::NeedlessUnknown).collect();
        symptoms.dedup();
        let (address, path, edit) = match &made {
            Some(edit) => (edit.block.to_string(), edit.path.to_string(), edit.name),
            None => (String::new(), String::new(), "nothing"),
        };
        TriedEdit { address, path, edit, summary: Summary::of(&report), symptoms, start: start.clone(), made }
    })
}

/// What every edit starts from.
pub(super) struct Start {
    sources: Sources,
    /// None if the scenario cannot be applied. Edits then start from its own state.
    settled: Option<Settled>,
    state_files: OnceCell<Files>,
}

impl Start {
    pub fn new(go: &Repository, scenario: &Scenario, options: &Options, report: &Report) -> Self {
        let settled = Settled::after(simulate(go, &without(scenario, &[Role::Applied]), &inventing(options), None));
        let state_files = match settled {
            Some(_) => OnceCell::new(),
            None => without(scenario, &[Role::Provider, Role::Config, Role::Applied]).files.into(),
        };
        Self { sources: report.sources.clone(), settled, state_files }
    }

    pub fn scenario(&self, scenario: &Scenario, edit: Option<&Edit>) -> Scenario {
        let written = |settled: &Settled| (Role::State.usual_file().into(), write_state(&settled.state));
        let mut edited = stateless(scenario);
        edited.files.extend(self.state_files.get_or_init(|| self.settled.iter().map(written).inserted()).clone());
        self.edited(edited, edit)
    }

    /// As running [`Self::scenario`] would, but no state is written or read, and only what the edit reaches is planned.
    fn run(&self, go: &Repository, stateless: &Scenario, options: &Options, edit: Option<&Edit>) -> Report {
        let Some(settled) = &self.settled else { return simulate(go, &self.scenario(stateless, edit), options, None) };
        simulate(
            go,
            &self.edited(stateless.clone(), edit),
            options,
            Some(settled.editing(edit.map(|edit| &edit.block))),
        )
    }

    fn edited(&self, mut scenario: Scenario, edit: Option<&Edit>) -> Scenario {
        let config = edit.and_then(|edit| edit.rewrite.apply(&self.sources));
        scenario.files.extend(config.map(|(name, text)| (name.to_string(), text)));
        scenario
    }
}

pub(super) fn inventing(options: &Options) -> Options {
    Options { invent_results: true, fixes: false, ..*options }
}

pub(super) fn stateless(scenario: &Scenario) -> Scenario {
    without(scenario, &[Role::State, Role::Applied])
}

fn without(scenario: &Scenario, roles: &[Role]) -> Scenario {
    let kept = scenario.files.iter().filter(|(name, _)| !roles.contains(&Role::of(name)));
    Scenario {
        files: kept.map(|(name, text)| (name.clone(), text.clone())).inserted(),
        framework: scenario.framework.clone(),
    }
}
