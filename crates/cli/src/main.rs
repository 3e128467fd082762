//! The `planlens` command: reads folders, calls the library, and prints.

mod coverage;
mod folder;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Parser};
use planlens::{Status, insight, output};
use planlens_engine::Diagnostic;
use planlens_protocol::{Files, Scenario};
use planlens_source::Sources;

const EXIT_STATUSES: &str = "Exit status:
  0  Planned
  1  Terraform would fail, in plan or apply
  2  The input is unusable, or past a limit
  3  Planned, but partly not simulated";

/// Simulates Terraform's planning for a terraform-plugin-framework provider, straight from its Go source
#[derive(Parser)]
#[command(name = "planlens", version, after_help = EXIT_STATUSES)]
enum Command {
    /// Plan the scenario in a folder
    #[command(after_help = EXIT_STATUSES)]
    Plan(Plan),
    /// List what a provider offers, or print its schemas
    Schema(Schema),
    /// Create, apply and update every resource of a provider, and list what could not be simulated
    Coverage(Coverage),
}

#[derive(Args)]
struct Plan {
    /// A folder of *.go, *.tf and *.tfvars, and perhaps terraform.tfstate and applied.json
    dir: PathBuf,
    /// The framework release to simulate [default: the one in go.mod, else the newest]
    #[arg(long, value_name = "VERSION")]
    framework: Option<String>,
    /// Read the Go from a provider's repository
    #[arg(long, value_name = "SOURCE_DIR")]
    provider: Option<PathBuf>,
    /// Do not run the provider's Read on the prior state
    #[arg(long)]
    no_refresh: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Include every step
    #[arg(long)]
    trace: bool,
    /// Search for a fix for each finding, and prove it by running it
    #[arg(long)]
    fixes: bool,
    /// Say why a path has its value, as in status.version, demo_vm.x.id, demo_vm.x or output.name
    #[arg(long, value_name = "PATH")]
    explain: Option<String>,
}

#[derive(Args)]
struct Schema {
    /// A provider's repository, or any folder of its Go
    source_dir: PathBuf,
    /// Print what `terraform providers schema -json` would
    #[arg(long)]
    json: bool,
}

#[derive(Args)]
struct Coverage {
    /// A provider's repository
    source_dir: PathBuf,
    /// Try only the resources whose type name contains this
    #[arg(long, value_name = "TEXT")]
    only: Option<String>,
}

struct Printout {
    stdout: String,
    stderr: String,
    status: Status,
}

fn main() -> ExitCode {
    let printout = match Command::try_parse() {
        Ok(Command::Plan(plan)) => plan.run().unwrap_or_else(|problem| refusal(problem, plan.json)),
        Ok(Command::Schema(schema)) => schema.run().unwrap_or_else(|problem| refusal(problem, schema.json)),
        Ok(Command::Coverage(coverage)) => coverage.run().unwrap_or_else(|problem| refusal(problem, false)),
        Err(error) if error.use_stderr() && std::env::args_os().any(|argument| argument == "--json") => {
            refusal(Diagnostic::unusable("Invalid arguments", error.to_string()), true)
        }
        Err(error) => error.exit(),
    };
    // A reader such as `head` may close the pipe early, which is no failure.
    let written = io::stdout().write_all(printout.stdout.as_bytes()).and_then(|()| io::stdout().flush());
    _ = io::stderr().write_all(printout.stderr.as_bytes());
    if let Some(error) = written.err().filter(|error| error.kind() != io::ErrorKind::BrokenPipe) {
        _ = writeln!(io::stderr(), "Cannot write the result: {error}");
        return ExitCode::from(Status::Unusable as u8);
    }
    ExitCode::from(printout.status as u8)
}

impl Plan {
    fn run(&self) -> Result<Printout, Diagnostic> {
        let mut files = self.provider.as_deref().map_or(Ok(Files::new()), folder::read_provider)?;
        files.extend(folder::read_scenario(&self.dir)?);
        let scenario = Scenario { files, framework: self.framework.clone() };
        let options = planlens::Options { refresh: !self.no_refresh, fixes: self.fixes, invent_results: false };
        let report = planlens::run(&scenario, &options);
        let (options, status) = (output::Options { trace: self.trace }, report.status());
        let why = match self.explain.as_ref().map(|path| insight::explain(&report, path)) {
            // After an error there may be no plan to have the path, and the error says more.
            Some(Err(problem)) if !report.plan.failed() => return Err(Diagnostic::unusable("No such path", problem)),
            answer => answer.and_then(Result::ok),
        };
        if self.json {
            let why = why.map(|answers| output::why_json(&report, answers));
            return Ok(Printout::json(
                output::json_text(&output::Output { why, ..output::json(&report, &options) }),
                status,
            ));
        }
        let stdout = output::text(&report, &options)
            + &why.map(|answers| output::why_text(&report, &answers)).unwrap_or_default();
        Ok(Printout { stdout, stderr: output::diagnostics_text(&report), status })
    }
}

impl Schema {
    fn run(&self) -> Result<Printout, Diagnostic> {
        let files = folder::read_provider(&self.source_dir)?;
        let schemas = if self.json { output::schemas(&files) } else { output::schema_listing(&files) };
        Ok(match self.json {
            true => Printout::json(output::json_text(&schemas), schemas.status),
            false => Printout { stdout: schemas.listing, stderr: schemas.diagnostics_text, status: schemas.status },
        })
    }
}

impl Coverage {
    fn run(&self) -> Result<Printout, Diagnostic> {
        let stdout = coverage::measure(folder::read_provider(&self.source_dir)?, self.only.as_deref())?;
        Ok(Printout { stdout: output::printable(stdout), stderr: String::new(), status: Status::Planned })
    }
}

impl Printout {
    fn json(text: String, status: Status) -> Self {
        Self { stdout: text + "\n", stderr: String::new(), status }
    }
}

fn refusal(problem: Diagnostic, json: bool) -> Printout {
    if json {
        return Printout::json(output::json_text(&output::json_refusal(problem)), Status::Unusable);
    }
    let stderr = output::diagnostic_text(&Sources::default(), [&problem]);
    Printout { stdout: String::new(), stderr, status: Status::Unusable }
}
