//! Planlens as warm wasm in Node.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use serde::Deserialize;
use tempfile::TempDir;

use crate::case::Case;
use crate::real::output_of;
use crate::simulate;

const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/bench/wasm.js");
const TARGET: &str = "wasm32-unknown-unknown";

pub struct Wasm {
    package: PathBuf,
    stages: TempDir,
}

/// Times are in seconds.
#[derive(Deserialize)]
pub struct Figures {
    /// `plan()`: source text to the plan, with the whole trace recorded.
    pub plan: f64,
    /// The same, with every step also handed to JavaScript.
    pub exported: f64,
    pub stages: f64,
    /// Wasm memory after one run.
    pub bytes: f64,
}

impl Wasm {
    pub fn build(package: &Path) -> Result<Self> {
        let stages = tempfile::tempdir()?;
        let build = ["build", "--package", "planlens-stages", "--profile", "wasm", "--target", TARGET];
        output_of(Command::new("cargo").args(build).args(["--target-dir", "target"]))?;
        let built = format!("target/{TARGET}/wasm/planlens_stages.wasm");
        output_of(Command::new("wasm-bindgen").args([&built, "--target", "web", "--out-dir"]).arg(stages.path()))?;
        fs::write(stages.path().join("package.json"), r#"{"type": "module"}"#)?;
        Ok(Self { package: package.to_owned(), stages })
    }

    /// Each case gets a new process, since wasm memory never shrinks.
    pub fn time(&self, case: &Case) -> Result<Figures> {
        let scenario = self.stages.path().join("scenario.json");
        fs::write(&scenario, serde_json::to_vec(&simulate::scenario(case))?)?;
        let printed = output_of(Command::new("node").arg(SCRIPT).args([&self.package, self.stages.path(), &scenario]))?;
        Ok(serde_json::from_str(&printed)?)
    }
}
