//! Runs real Terraform, or OpenTofu, as a black box.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result, bail};
use planlens_recording::{Apply, Change, Diagnostic, Outcome, Recording};
use serde::Deserialize;
use serde_json::{Map, Value};
use tempfile::TempDir;

use super::{Providers, output_of};
use crate::case::{APPLIED, Files, write_files};

const PLAN_FILE: &str = "saved.tfplan";
const SETTINGS_FILE: &str = "settings.tfrc";

#[derive(clap::Args)]
pub struct Terraform {
    /// The program to run, such as tofu
    #[arg(long = "terraform", default_value = "terraform")]
    program: String,
}

/// A temporary folder with a module, in which Terraform finds one provider.
pub struct Workspace<'a> {
    terraform: &'a Terraform,
    folder: TempDir,
    provider: usize,
}

/// A diagnostic, and where Terraform says that it arose.
#[derive(Deserialize)]
pub struct Located {
    #[serde(flatten)]
    pub diagnostic: Diagnostic,
}

impl Terraform {
    pub fn workspace(&self, providers: &Providers, provider: usize, module: &Files) -> Result<Workspace<'_>> {
        let workspace = Workspace { terraform: self, folder: tempfile::tempdir()?, provider };
        let overrides = format!("dev_overrides {{ \"hashicorp/demo\" = {:?} }}", providers.folder());
        workspace.write(module)?;
        workspace
            .write(&Files::from([(SETTINGS_FILE.into(), format!("provider_installation {{\n{overrides}\n}}\n"))]))?;
        Ok(workspace)
    }
}

impl Workspace<'_> {
    /// Plans and, if the module has an `applied.json`, applies and plans again.
    pub fn record(&self) -> Result<Recording> {
        let mut outcome = self.outcome()?;
        if outcome.fails() {
            return Ok(Recording { outcome, text: None });
        }
        let text = Some(self.plan_text()?);
        if self.folder.path().join(APPLIED).exists() {
            let diagnostics = sorted(self.apply()?);
            let next_plan = (!diagnostics.iter().any(Diagnostic::is_error)).then(|| self.outcome()).transpose()?;
            outcome.apply = Some(Box::new(Apply { diagnostics, next_plan }));
        }
        Ok(Recording { outcome, text })
    }

    pub fn write(&self, files: &Files) -> Result<()> {
        write_files(self.folder.path(), files)
    }

    pub fn plan(&self) -> Result<Vec<Located>> {
        self.diagnostics(&["plan", "-json", "-input=false", "-lock=false", "-out", PLAN_FILE])
    }

    pub fn apply(&self) -> Result<Vec<Located>> {
        let diagnostics = self.diagnostics(&["apply", "-json", "-lock=false", PLAN_FILE]);
        fs::remove_file(self.folder.path().join(PLAN_FILE))?;
        diagnostics
    }

    /// The resource and output changes of the saved plan.
    pub fn changes(&self) -> Result<(Vec<Change>, Map<String, Value>)> {
        let shown: Outcome = serde_json::from_str(&output_of(&mut self.command(&["show", "-json", PLAN_FILE]))?)?;
        Ok((shown.resource_changes.unwrap_or_default(), shown.output_changes.unwrap_or_default()))
    }

    pub fn plan_text(&self) -> Result<String> {
        output_of(&mut self.command(&["show", "-no-color", PLAN_FILE]))
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(&self.terraform.program);
        command.args(arguments).current_dir(self.folder.path()).env("ORACLE_PROVIDER", self.provider.to_string());
        command.env("TF_CLI_CONFIG_FILE", self.folder.path().join(SETTINGS_FILE));
        command.env("CHECKPOINT_DISABLE", "1").env("TF_IN_AUTOMATION", "1");
        command
    }

    fn outcome(&self) -> Result<Outcome> {
        let mut outcome = Outcome { diagnostics: sorted(self.plan()?), ..Outcome::default() };
        if !outcome.fails() {
            (outcome.resource_changes, outcome.output_changes) = Some(self.changes()?).unzip();
        }
        Ok(outcome)
    }

    fn diagnostics(&self, arguments: &[&str]) -> Result<Vec<Located>> {
        #[derive(Deserialize)]
        struct Message {
            diagnostic: Option<Located>,
        }
        let output = self.command(arguments).output().context(format!("cannot run {}", self.terraform.program))?;
        let stream = String::from_utf8(output.stdout)?;
        let messages = stream.lines().filter_map(|line| serde_json::from_str::<Message>(line).ok()?.diagnostic);
        let found =
            Vec::from_iter(messages.filter(|found| !found.diagnostic.summary.contains("development overrides")));
        let explained = output.status.code() == Some(1) && found.iter().any(|found| found.diagnostic.is_error());
        if !output.status.success() && !explained {
            bail!("{} crashed:\n{}", self.terraform.program, String::from_utf8_lossy(&output.stderr));
        }
        Ok(found)
    }
}

/// Terraform works in parallel, so the order in which it reports means nothing.
pub fn sorted(found: Vec<Located>) -> Vec<Diagnostic> {
    let mut diagnostics = Vec::from_iter(found.into_iter().map(|found| found.diagnostic));
    diagnostics.sort_by(|a, b| (&a.summary, &a.detail).cmp(&(&b.summary, &b.detail)));
    diagnostics
}
