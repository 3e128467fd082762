//! Runs the cases on disk through real Terraform. A recording that exists is compared, and never written.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use planlens_recording::Recording;
use walkdir::WalkDir;

use crate::case::{self, Case};
use crate::real::{Release, Terraform};

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    terraform: Terraform,
    /// Leave out the cases that have a recording
    #[arg(long)]
    new: bool,
    /// Every folder below these that holds a case.json is a case
    #[arg(default_values = ["tests/cases", "gallery"])]
    folders: Vec<PathBuf>,
}

#[derive(Default)]
struct Tally {
    same: usize,
    reworded: usize,
    different: usize,
    new: usize,
    skipped: usize,
}

/// Tells whether every recording still holds.
pub fn run(options: &Options) -> Result<bool> {
    let mut by_release = BTreeMap::<_, Vec<_>>::new();
    for folder in case_folders(&options.folders)? {
        let earlier = case::read_recording(&folder).with_context(|| folder.display().to_string())?;
        if !(options.new && earlier.is_some()) {
            let case = Case::read(&folder).with_context(|| folder.display().to_string())?;
            by_release.entry(case.framework.clone()).or_default().push((folder, case, earlier));
        }
    }

    let mut tally = Tally::default();
    for (version, cases) in by_release {
        let release = match Release::download(&version) {
            Ok(release) => release,
            Err(error) => {
                println!("skipped {} on framework {version}: {}", cases.len(), error.to_string().trim_end());
                tally.skipped += cases.len();
                continue;
            }
        };
        let packages = Vec::from_iter(cases.iter().map(|(folder, case, _)| (folder.as_path(), &case.go)));
        let providers = release.compile(&packages)?;
        for (index, (folder, case, earlier)) in cases.iter().enumerate() {
            let recording = options.terraform.workspace(&providers, index, &case.module)?.record();
            if let Some(earlier) = earlier {
                tally.compare(folder, case, earlier, recording);
            } else {
                case::write_recording(folder, &recording.with_context(|| folder.display().to_string())?)?;
                println!("recorded {}", folder.display());
                tally.new += 1;
            }
        }
    }
    let Tally { same, reworded, different, new, skipped } = tally;
    println!("{same} as recorded, {reworded} reworded, {different} different, {new} newly recorded, {skipped} skipped");
    Ok(different == 0 && (same + reworded + new > 0 || skipped == 0))
}

pub fn case_folders(roots: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let entries = roots.iter().filter(|root| root.exists()).flat_map(|root| WalkDir::new(root).sort_by_file_name());
    let mut folders: Vec<_> = entries.map(|entry| Ok(entry?.into_path())).collect::<Result<_>>()?;
    folders.retain(|folder| folder.join(case::MANIFEST).exists());
    ensure!(!folders.is_empty(), "no {} below {roots:?}", case::MANIFEST);
    Ok(folders)
}

impl Tally {
    fn compare(&mut self, folder: &Path, case: &Case, earlier: &Recording, again: Result<Recording>) {
        let (departures, rewordings) = match again {
            Ok(again) => (earlier.departures(&again, &case.go_source()), earlier.rewordings(&again)),
            Err(crash) => (Vec::from_iter(crash.to_string().lines().take(1).map(str::to_owned)), Vec::new()),
        };
        if !departures.is_empty() {
            println!("DIFFERENT {}\n    {}", folder.display(), departures.join("\n    "));
            self.different += 1;
        } else if let Some(first) = rewordings.first() {
            println!("reworded {}\n    {first}", folder.display());
            self.reworded += 1;
        } else {
            self.same += 1;
        }
    }
}
