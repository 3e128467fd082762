//! Causes, findings and fixes, on the recorded cases and the gallery.

#![cfg(test)]

mod explanations;
mod findings;
mod fixes;
mod studies;

use std::fs;
use std::path::{Path, PathBuf};

use planlens::{Options, Report};
use planlens_protocol::Scenario;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn case(name: &str) -> Scenario {
    let folders =
        ["tests/cases/starter", "tests/cases/reports", "tests/cases/faults", "tests/cases/releases", "gallery"]
            .map(|kind| root().join(kind).join(name));
    let mut scenario = Scenario::default();
    for entry in fs::read_dir(folders.iter().find(|folder| folder.exists()).expect(name)).unwrap().flatten() {
        let (file, text) = (entry.file_name().into_string().unwrap(), fs::read_to_string(entry.path()).unwrap());
        if file == "case.json" {
            let manifest: serde_json::Value = serde_json::from_str(&text).unwrap();
            scenario.framework = manifest["framework"].as_str().map(Into::into);
        } else if !file.starts_with("expected") {
            scenario.files.insert(file, text);
        }
    }
    scenario
}

fn names_in(folder: &str) -> impl Iterator<Item = String> {
    fs::read_dir(root().join(folder)).unwrap().flatten().map(|entry| entry.file_name().into_string().unwrap())
}

fn run(scenario: &Scenario) -> Report {
    planlens::run(scenario, &Options::default())
}

/// The symptom and path of each finding.
fn found(report: &Report) -> Vec<String> {
    report.findings.iter().map(|finding| format!("{} {}", finding.symptom.name(), finding.path)).collect()
}
