//! Reads the files of a scenario, or of a provider's repository.

use std::fs;
use std::path::Path;

use planlens::import::{self, MAX_FILE_BYTES, MAX_TOTAL_BYTES};
use planlens_engine::Diagnostic;
use planlens_protocol::Files;
use planlens_provider::is_provider_source;
use walkdir::{DirEntry, WalkDir};

/// Go may be in packages beneath the folder. Everything else is at its top, as for Terraform.
pub fn read_scenario(folder: &Path) -> Result<Files, Diagnostic> {
    let files = read(folder, |name| is_provider_source(name) || !name.contains('/') && import::may_be_input(name))?;
    if !files.iter().any(|(name, text)| import::is_configuration(name, text)) {
        let detail = format!("{} holds no *.tf file. Write one with the resource to plan.", folder.display());
        return Err(Diagnostic::unusable("No configuration files", detail));
    }
    Ok(files)
}

pub fn read_provider(folder: &Path) -> Result<Files, Diagnostic> {
    read(folder, is_provider_source)
}

fn read(folder: &Path, is_wanted: fn(&str) -> bool) -> Result<Files, Diagnostic> {
    fs::read_dir(folder).map_err(|error| unreadable(folder, &error))?;
    // Go and Terraform both pass over hidden files, among which are editors' lock files.
    let is_visible = |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
    let (mut files, mut total) = (Files::new(), 0);
    for entry in WalkDir::new(folder).into_iter().filter_entry(is_visible) {
        let entry = entry.map_err(|error| unreadable(error.path().unwrap_or(folder), &error))?;
        let path = entry.path();
        let name = path.strip_prefix(folder).unwrap_or(path).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
        if !is_wanted(&name) {
            continue;
        }
        let metadata = fs::metadata(path).map_err(|error| unreadable(path, &error))?;
        total += metadata.len();
        if metadata.len() > MAX_FILE_BYTES as u64 {
            return Err(import::too_large(&name, MAX_FILE_BYTES));
        } else if total > MAX_TOTAL_BYTES as u64 {
            return Err(import::too_large(&folder.to_string_lossy(), MAX_TOTAL_BYTES));
        } else if metadata.is_file() {
            let bytes = fs::read(path).map_err(|error| unreadable(path, &error))?;
            let text = String::from_utf8(bytes).map_err(|error| import::not_utf8(&name, error.as_bytes()))?;
            files.insert(name, text);
        }
    }
    Ok(files)
}

fn unreadable(path: &Path, error: &dyn std::error::Error) -> Diagnostic {
    Diagnostic::unusable("Cannot read the input", format!("{}: {error}.", path.display()))
}
