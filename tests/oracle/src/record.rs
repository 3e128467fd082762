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
            tally.count(folder, earlier.as_ref(), &recording.with_context(|| folder.display().to_string())?)?;
        }
    }
    let Tally { same, different, new, skipped } = tally;
    println!("{same} as recorded, {different} different, {new} newly recorded, {skipped} skipped");
    Ok(different == 0 && (same + new > 0 || skipped == 0))
}

fn case_folders(roots: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let entries = roots.iter().filter(|root| root.exists()).flat_map(|root| WalkDir::new(root).sort_by_file_name());
    let mut folders: Vec<_> = entries.map(|entry| Ok(entry?.into_path())).collect::<Result<_>>()?;
    folders.retain(|folder| folder.join(case::MANIFEST).exists());
    ensure!(!folders.is_empty(), "no {} below {roots:?}", case::MANIFEST);
    Ok(folders)
}

impl Tally {
    fn count(&mut self, folder: &Path, earlier: Option<&Recording>, recording: &Recording) -> Result<()> {
        match earlier.map(|earlier| earlier.drift(recording)) {
            None => {
                case::write_recording(folder, recording)?;
                println!("recorded {}", folder.display());
                self.new += 1;
            }
            Some(drift) if drift.is_empty() => self.same += 1,
            Some(drift) => {
                println!("DIFFERENT {}\n    {}", folder.display(), drift.join("\n    "));
                self.different += 1;
            }
        }
        Ok(())
    }
}
