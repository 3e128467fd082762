//! The real side: providers compiled against the framework, and Terraform run on them.

mod entry_point;
mod provider;
mod terraform;

use std::env;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};

pub use provider::{FRAMEWORK, Providers, Release};
pub use terraform::{Terraform, Workspace, sort};

/// Where Go modules and Terraform's answers are kept between runs.
pub fn cache_folder() -> Result<PathBuf> {
    let cache = env::var_os("XDG_CACHE_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cache")));
    Ok(cache.context("no home folder")?.join("planlens/oracle"))
}

/// The standard output of a command that must succeed.
pub fn output_of(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output = command.output().with_context(|| format!("cannot run {program}"))?;
    ensure!(output.status.success(), "{program} failed:\n{}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}
