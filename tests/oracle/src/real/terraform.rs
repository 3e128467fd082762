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
const OVERRIDES_WARNING: &str = "Provider development overrides are in effect";

/// Logs that nobody reads, eager garbage collection and idle threads take most of a run's time, and change no result.
const THRIFT: [(&str, &str); 5] = [
    ("TF_LOG_SDK", "off"),
    ("TF_LOG_SDK_FRAMEWORK", "off"),
    ("TF_LOG_SDK_PROTO", "off"),
    ("GOGC", "600"),
    ("GOMAXPROCS", "1"),
];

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

impl Terraform {
    /// Such as "Terraform v1.15.5".
    pub fn version(&self) -> Result<String> {
        let text = output_of(Command::new(&self.program).arg("version").env("CHECKPOINT_DISABLE", "1"))?;
        Ok(text.lines().take(1).collect())
    }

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
            let diagnostics = parsed(self.apply()?)?;
            let next_plan = (!diagnostics.iter().any(Diagnostic::is_error)).then(|| self.outcome()).transpose()?;
            outcome.apply = Some(Box::new(Apply { diagnostics, next_plan }));
        }
        Ok(Recording { outcome, text })
    }

    pub fn write(&self, files: &Files) -> Result<()> {
        write_files(self.folder.path(), files)
    }

    /// Saves a plan, and returns the diagnostics as Terraform prints them.
    pub fn plan(&self) -> Result<Vec<Value>> {
        if self.has_plan() {
            fs::remove_file(self.folder.path().join(PLAN_FILE))?;
        }
        self.diagnostics(&["plan", "-json", "-input=false", "-lock=false", "-out", PLAN_FILE])
    }

    /// One resource at a time, so that the last one named before a crash is its cause.
    pub fn apply(&self) -> Result<Vec<Value>> {
        self.diagnostics(&["apply", "-json", "-lock=false", "-parallelism=1", PLAN_FILE])
    }

    pub fn has_plan(&self) -> bool {
        self.folder.path().join(PLAN_FILE).exists()
    }

    /// The resource and output changes of the saved plan.
    pub fn changes(&self) -> Result<(Vec<Change>, Map<String, Value>)> {
        let shown: Outcome = serde_json::from_str(&self.show("-json")?)?;
        Ok((shown.resource_changes.unwrap_or_default(), shown.output_changes.unwrap_or_default()))
    }

    pub fn plan_text(&self) -> Result<String> {
        self.show("-no-color")
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(&self.terraform.program);
        command.args(arguments).current_dir(self.folder.path()).env("ORACLE_PROVIDER", self.provider.to_string());
        command.env("TF_CLI_CONFIG_FILE", self.folder.path().join(SETTINGS_FILE));
        command.env("CHECKPOINT_DISABLE", "1").env("TF_IN_AUTOMATION", "1");
        command
    }

    fn show(&self, format: &str) -> Result<String> {
        output_of(self.command(&["show", format, PLAN_FILE]).envs(THRIFT))
    }

    fn outcome(&self) -> Result<Outcome> {
        let mut outcome = Outcome { diagnostics: parsed(self.plan()?)?, ..Outcome::default() };
        if !outcome.fails() {
            (outcome.resource_changes, outcome.output_changes) = Some(self.changes()?).unzip();
        }
        Ok(outcome)
    }

    fn diagnostics(&self, arguments: &[&str]) -> Result<Vec<Value>> {
        #[derive(Deserialize)]
        struct Message {
            diagnostic: Option<Value>,
        }
        let output =
            self.command(arguments).envs(THRIFT).output().context(format!("cannot run {}", self.terraform.program))?;
        let stream = String::from_utf8(output.stdout)?;
        let messages = stream.lines().filter_map(|line| serde_json::from_str::<Message>(line).ok()?.diagnostic);
        let found = Vec::from_iter(messages.filter(|found| found["summary"] != OVERRIDES_WARNING));
        let explained = output.status.code() == Some(1) && found.iter().any(|found| found["severity"] == "error");
        if !output.status.success() && !explained {
            let last_words = stream.lines().last().unwrap_or_default();
            bail!("{} crashed after {last_words}\n{}", self.terraform.program, String::from_utf8_lossy(&output.stderr));
        }
        Ok(found)
    }
}

fn parsed(reported: Vec<Value>) -> Result<Vec<Diagnostic>> {
    let mut diagnostics: Vec<_> = serde_json::from_value(Value::Array(reported))?;
    sort(&mut diagnostics);
    Ok(diagnostics)
}

/// Terraform works in parallel, so the order in which it reports means nothing.
pub fn sort(diagnostics: &mut [Diagnostic]) {
    diagnostics.sort_by(|a, b| (&a.summary, &a.detail).cmp(&(&b.summary, &b.detail)));
}
