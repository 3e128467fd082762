//! A scenario's files, and their folder on disk.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use planlens_recording::{Manifest, Recording};
use serde::Serialize;
use serde_json::ser::{PrettyFormatter, Serializer};

pub const MANIFEST: &str = "case.json";
pub const SOURCE: &str = "provider.go";
pub const CONFIGURATION: &str = "main.tf";
pub const STATE: &str = "terraform.tfstate";
pub const APPLIED: &str = "applied.json";
const EXPECTED_JSON: &str = "expected.json";
const EXPECTED_TEXT: &str = "expected.txt";

/// Texts by file name.
pub type Files = BTreeMap<String, String>;

/// The input that both Terraform and planlens get.
#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Case {
    pub framework: String,
    pub go: Files,
    /// The configuration, and perhaps variables, a state and `applied.json`.
    pub module: Files,
}

impl Case {
    pub fn read(folder: &Path) -> Result<Self> {
        let manifest: Manifest = serde_json::from_str(&read(&folder.join(MANIFEST))?).context(MANIFEST)?;
        let mut case = Self { framework: manifest.framework, go: Files::new(), module: Files::new() };
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().into_owned();
            if entry.path().is_file() && ![MANIFEST, EXPECTED_JSON, EXPECTED_TEXT].contains(&name.as_str()) {
                let files = if name.ends_with(".go") { &mut case.go } else { &mut case.module };
                files.insert(name, read(&entry.path())?);
            }
        }
        Ok(case)
    }

    pub fn write(&self, folder: &Path, about: &str) -> Result<()> {
        let manifest = Manifest { about: about.to_owned(), framework: self.framework.clone() };
        write_files(folder, &Files::from([(MANIFEST.to_owned(), pretty(&manifest))]))?;
        write_files(folder, &self.go)?;
        write_files(folder, &self.module)
    }

    pub fn size(&self) -> usize {
        self.go.values().chain(self.module.values()).map(String::len).sum()
    }

    pub fn go_source(&self) -> String {
        self.go.values().map(String::as_str).collect()
    }
}

pub fn read_recording(folder: &Path) -> Result<Option<Recording>> {
    let [json, text] = [EXPECTED_JSON, EXPECTED_TEXT].map(|name| folder.join(name));
    if !json.exists() {
        return Ok(None);
    }
    let text = text.exists().then(|| read(&text)).transpose()?;
    Ok(Some(Recording::parse(&read(&json)?, text.as_deref())?))
}

pub fn write_recording(folder: &Path, recording: &Recording) -> Result<()> {
    let mut files = Files::from([(EXPECTED_JSON.to_owned(), pretty(&recording.outcome))]);
    files.extend(recording.text.clone().map(|text| (EXPECTED_TEXT.to_owned(), text)));
    write_files(folder, &files)
}

pub fn write_files(folder: &Path, files: &Files) -> Result<()> {
    fs::create_dir_all(folder)?;
    files.iter().try_for_each(|(name, text)| fs::write(folder.join(name), text).context(name.clone()))
}

pub fn pretty(value: &impl Serialize) -> String {
    let mut bytes = Vec::new();
    let mut serializer = Serializer::with_formatter(&mut bytes, PrettyFormatter::with_indent(b" "));
    value.serialize(&mut serializer).expect("keys are strings");
    String::from_utf8_lossy(&bytes).into_owned() + "\n"
}

fn read(file: &Path) -> Result<String> {
    fs::read_to_string(file).with_context(|| format!("cannot read {}", file.display()))
}
