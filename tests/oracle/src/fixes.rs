//! Confirms the fixes that planlens offers: each must compile, and real Terraform must then do just what planlens
//! predicted when it proved the symptom gone.

use std::path::PathBuf;

use anyhow::Result;
use planlens::insight::Fix;
use planlens_recording::Simulation;

use crate::case::Case;
use crate::real::{Release, Terraform};
use crate::record::case_folders;
use crate::simulate::{Simulated, scenario, simulate};

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    terraform: Terraform,
    /// Every folder below these that holds a case.json is a case
    #[arg(default_values = ["tests/cases/starter", "tests/cases/reports", "tests/cases/faults", "gallery"])]
    folders: Vec<PathBuf>,
}

/// Tells whether every fix holds.
pub fn run(options: &Options) -> Result<bool> {
    let (mut confirmed, mut failed, mut skipped) = (0, 0, 0);
    for folder in case_folders(&options.folders)? {
        let case = Case::read(&folder)?;
        let report = planlens::run(&scenario(&case), &planlens::Options { fixes: true, ..Default::default() });
        for fix in report.findings.iter().flat_map(|finding| &finding.fixes) {
            let (name, fixed) = (format!("{}: {}", folder.display(), fix.title), with_fix(&case, fix));
            let Ok(release) = Release::download(&fixed.framework) else {
                println!("skipped {name}: that release cannot be had");
                skipped += 1;
                continue;
            };
            let recorded = release.compile(&[(folder.as_path(), &fixed.go)]);
            let recorded =
                recorded.and_then(|providers| options.terraform.workspace(&providers, 0, &fixed.module)?.record());
            let Simulated { json, text, exit_status } = &simulate(&fixed);
            let simulation = Simulation { json, text, exit_status: *exit_status };
            let problems = recorded
                .map_or_else(|error| vec![error.to_string()], |real| real.differences(&simulation, &fixed.go_source()));
            if problems.is_empty() {
                confirmed += 1;
            } else {
                println!("FAILED {name}\n    {}", problems.join("\n    "));
                failed += 1;
            }
        }
    }
    println!("{confirmed} fixes confirmed, {failed} failed, {skipped} skipped");
    Ok(failed == 0)
}

fn with_fix(case: &Case, fix: &Fix) -> Case {
    let mut fixed = case.clone();
    fixed.go.extend(fix.files.clone());
    fixed.framework = fix.framework.map_or(fixed.framework, |release| release.to_string());
    fixed
}
