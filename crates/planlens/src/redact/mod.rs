//! Replaces a scenario's secrets before it is shared.
//!
//! Whatever cannot be shown to be public counts as secret: a value that no schema describes is replaced, and a file
//! that cannot be read is left out.

mod derived;
mod file;
mod find;
mod layout;
mod parts;
mod replace;
mod secrets;
mod spelling;
#[cfg(test)]
mod tests;

use planlens_engine::Outcome;
use planlens_protocol::{Redacted, Scenario, Selection, Shared};

use crate::inserted::Inserted;
use crate::lifecycle::simulate;
use crate::{Options, Report, Repository};
use derived::Derived;
use replace::Replacer;

/// `repository` is the provider's source, which lies under the scenario's own files and is not shared.
pub fn redact(shared: &Shared, repository: &Repository) -> Redacted {
    let run = |scenario: &Scenario| simulate(repository, scenario, &Options::default(), None);
    let original = run(&shared.scenario);
    let mut notes = Vec::new();
    let (files, is_config_whole) = file::read_all(&shared.scenario.files, &mut notes);
    let secrets = find::secrets(&files, is_config_whole, &original, &mut notes);
    let replacer = Replacer::new(secrets, &files);

    let rewrite = |derived| Scenario {
        files: files.iter().map(|file| (file.name.clone(), replacer.rewrite(file, derived))).inserted(),
        framework: shared.scenario.framework.clone(),
    };
    let nothing_derived = Derived::default();
    let mut redacted = rewrite(&nothing_derived);
    if redacted != shared.scenario {
        let mut report = run(&redacted);
        let derived = Derived::between(&original, &report, &replacer);
        if !derived.is_empty() {
            redacted = rewrite(&derived);
            report = run(&redacted);
        }
        if course(&report) != course(&original) {
            notes.push(
                "What is shared does not plan exactly as yours does. Open it and look before you send it.".into(),
            );
        }
    }
    if !repository.files().is_empty() {
        notes.push("The provider’s folder is not included. Whoever opens this needs to add it too.".into());
    }
    let selection =
        Selection { path: shared.selection.path.as_deref().map(|path| replacer.in_text(path)), ..shared.selection };
    Redacted {
        placeholders: replacer.placeholders_in(&redacted.files),
        shared: Shared { scenario: redacted, selection },
        notes,
    }
}

/// What a run did, without its values. Replacing a map's keys may reorder steps.
fn course(report: &Report) -> impl PartialEq {
    let steps = report.trace.steps.iter().filter(|step| step.outcome != Outcome::Unchanged);
    let mut steps: Vec<_> = steps.map(|step| (step.stage, step.outcome as u8)).collect();
    tiny_sort::stable::sort(&mut steps);
    let actions: Vec<_> = report.trace.calls.iter().map(|call| call.action).collect();
    (report.status(), actions, steps)
}
