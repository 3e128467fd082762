//! Runs a scenario that holds all of its files.

use planlens_protocol::Scenario;

use crate::insight::{Baseline, Prover, findings};
use crate::{Report, Repository, lifecycle};

#[derive(Clone, Copy)]
pub struct Options {
    /// Run `Read` before planning.
    pub refresh: bool,
    /// Apply even without `applied.json`, and make up a plausible result for each unknown that it leaves.
    pub invent_results: bool,
    /// Search for fixes, which takes many more runs.
    pub fixes: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { refresh: true, invent_results: false, fixes: false }
    }
}

/// Plans a scenario. If it says what the API returns, also applies the plan and plans again.
pub fn run(scenario: &Scenario, options: &Options) -> Report {
    let mut report = lifecycle::simulate(&Repository::default(), scenario, options, None);
    report.findings = findings(&report);
    if options.fixes {
        let baseline = Baseline::default();
        let prover = Prover::new(scenario, options, &report, &baseline);
        let fixes: Vec<_> = report.findings.iter().map(|finding| prover.fixes(finding)).collect();
        report.findings.iter_mut().zip(fixes).for_each(|(finding, fixes)| finding.fixes = fixes);
    }
    report
}
