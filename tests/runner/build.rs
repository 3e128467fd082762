//! Writes one test for each case folder, with the folder's files compiled in, since wasm has no file system.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use walkdir::WalkDir;

const ROOTS: [&str; 2] = ["tests/cases", "gallery"];

fn main() -> Result<(), Box<dyn Error>> {
    let repository = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("../..");
    let mut tests = String::new();
    for root in ROOTS.map(|root| repository.join(root)) {
        println!("cargo::rerun-if-changed={}", root.display());
        for manifest in files(&root).filter(|file| file.ends_with("case.json")) {
            let case = manifest.with_file_name("");
            let name = case.strip_prefix(&repository)?.to_string_lossy().replace(|c: char| !c.is_alphanumeric(), "_");
            writeln!(
                tests,
                "#[test]\nfn {}() {{\n    check(&[",
                name.trim_start_matches("tests_cases_").trim_matches('_')
            )?;
            for file in files(&case) {
                let name = file.strip_prefix(&case)?.to_string_lossy().replace('\\', "/");
                writeln!(tests, "        ({name:?}, include_str!({file:?})),")?;
            }
            writeln!(tests, "    ]);\n}}")?;
        }
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("cases.rs"), tests)?)
}

fn files(folder: &Path) -> impl Iterator<Item = std::path::PathBuf> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    entries.filter(|entry| entry.file_type().is_file()).map(walkdir::DirEntry::into_path)
}
