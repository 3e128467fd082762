//! Compiles cases' Go against one release of the framework.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use regex_lite::Regex;
use tempfile::TempDir;

use super::entry_point::{entry_point, main_package};
use super::output_of;
use crate::case::{Files, write_files};

pub const FRAMEWORK: &str = "github.com/hashicorp/terraform-plugin-framework";

const HARNESS: [(&str, &str); 4] = [
    ("applied.go", include_str!("../../harness/applied.go")),
    ("provider.go", include_str!("../../harness/provider.go")),
    ("timing.go", include_str!("../../harness/timing.go")),
    ("go.sum", include_str!("../../harness/go.sum")),
];

/// Companion modules, each with the span of framework releases that it is used with.
const COMPANIONS: [(&str, [u32; 3], [u32; 3]); 7] = [
    ("jsontypes v0.2.0", [1, 11, 0], [2, 0, 0]),
    ("timeouts v0.5.0", [1, 13, 0], [1, 16, 1]),
    ("timeouts v0.7.0", [1, 16, 1], [2, 0, 0]),
    ("timetypes v0.5.0", [1, 11, 0], [2, 0, 0]),
    ("validators v0.13.0", [1, 10, 0], [1, 14, 1]),
    ("validators v0.18.0", [1, 14, 1], [1, 16, 1]),
    ("validators v0.19.0", [1, 16, 1], [2, 0, 0]),
];

/// A release of the framework that Go could download.
pub struct Release {
    version: String,
}

/// One program that serves many providers, told apart by their index.
pub struct Providers {
    folder: TempDir,
}

impl Release {
    pub fn download(version: &str) -> Result<Self> {
        output_of(go(&std::env::temp_dir()).args(["mod", "download", &format!("{FRAMEWORK}@v{version}")]))?;
        Ok(Self { version: version.to_owned() })
    }

    /// Compiles each set of files as the package of one provider. Go's messages place the files in the given folder.
    pub fn compile(&self, packages: &[(&Path, &Files)]) -> Result<Providers> {
        let folder = tempfile::tempdir()?;
        let module = folder.path();
        let mut files = Files::from(HARNESS.map(|(name, text)| (name.to_owned(), text.to_owned())));
        files.insert("go.mod".to_owned(), self.go_mod()?);
        write_files(module, &files)?;

        let package_clause = Regex::new(r"(?m)^package \w+")?;
        let mut import_paths = Vec::new();
        for (index, &(origin, package)) in packages.iter().enumerate() {
            let mut files = package.clone();
            for (name, text) in &mut files {
                let renamed = package_clause.replace(text.trim_start_matches('\u{feff}'), "package provider");
                *text = format!("//line {}:1:1\n{renamed}", std::path::absolute(origin.join(name))?.display());
            }
            files.insert("oracle.go".to_owned(), entry_point(&String::from_iter(package.values().cloned())));
            write_files(&module.join(format!("case{index}")), &files)?;
            import_paths.push(format!("harness/case{index}"));
        }
        write_files(&module.join("main"), &Files::from([("main.go".to_owned(), main_package(&import_paths))]))?;

        let flags = ["-mod=mod", "-ldflags=-s -w", "-o", "bin/terraform-provider-demo"];
        output_of(go(module).arg("build").args(flags).arg("./main"))?;
        let kept = fs::read_to_string(module.join("go.mod"))?.contains(&self.requirement());
        ensure!(kept, "the Go imports a module that needs a framework newer than {}", self.version);
        Ok(Providers { folder })
    }

    fn requirement(&self) -> String {
        format!("{FRAMEWORK} v{}", self.version)
    }

    /// The harness's own requirements, so that all releases share one compiled gRPC. Each picks its protocol module.
    fn go_mod(&self) -> Result<String> {
        let version: Vec<u32> = self.version.split('.').map(str::parse).collect::<Result<_, _>>()?;
        let shared = include_str!("../../harness/go.mod").lines().filter(|line| !line.contains("/terraform-"));
        let mut lines = Vec::from_iter(shared.map(str::to_owned));
        lines.push(format!("require {}", self.requirement()));
        let companions = COMPANIONS.iter().filter(|(_, from, until)| (&from[..]..&until[..]).contains(&&version[..]));
        lines.extend(companions.map(|(module, ..)| format!("require {FRAMEWORK}-{module}")));
        Ok(lines.join("\n"))
    }
}

impl Providers {
    /// The folder that holds `terraform-provider-demo`.
    pub fn folder(&self) -> PathBuf {
        self.folder.path().join("bin")
    }
}

fn go(folder: &Path) -> Command {
    let mut command = Command::new("go");
    command.current_dir(folder).env("GOWORK", "off");
    command
}
