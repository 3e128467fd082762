//! Times real Terraform, the real framework and planlens on the same workloads, in one run.

mod wasm;
mod workload;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use clap::ValueEnum;
use planlens::{Status, output};

use crate::case::Case;
use crate::real::{Providers, Release, Terraform, output_of};
use crate::simulate;
use wasm::Wasm;
use workload::Workload;

const COLUMNS: [&str; 11] = [
    "Workload",
    "`terraform plan`",
    "planlens, native",
    "planlens, wasm",
    "Faster by",
    "Wasm, trace exported",
    "`PlanResourceChange`",
    "Stages, wasm",
    "Faster by",
    "Wasm memory",
    "Wasm time per element",
];

/// Past this size the real side takes too long for anyone to wait.
const LARGEST_REAL: usize = 1000;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    terraform: Terraform,
    /// The built npm package
    #[arg(long, default_value = "target/npm")]
    package: PathBuf,
    /// Leave out 100,000 elements, and the real runs that take minutes
    #[arg(long)]
    quick: bool,
    /// Only these workloads
    #[arg(long, value_delimiter = ',')]
    workloads: Vec<Workload>,
    #[arg(long, value_delimiter = ',', default_value = "10,100,1000,10000,100000")]
    sizes: Vec<usize>,
}

/// Seconds.
struct Real {
    terraform: f64,
    framework: f64,
}

/// Prints a Markdown table, a row at a time.
pub fn run(options: &Options) -> Result<()> {
    let wasm = Wasm::build(&options.package)?;
    println!("| {} |\n|---|{}", COLUMNS.join(" | "), "--:|".repeat(COLUMNS.len() - 1));
    for &workload in if options.workloads.is_empty() { Workload::value_variants() } else { &options.workloads } {
        let Case { framework, go, .. } = workload.case(0);
        let provider = Release::download(&framework)?.compile(&[(Path::new("workload"), &go)])?;
        for &size in options.sizes.iter().filter(|&&size| !options.quick || size < 100_000) {
            let case = workload.case(size);
            let is_slow = size > LARGEST_REAL || (options.quick && workload == Workload::Set && size > 100);
            let real = (!is_slow).then(|| time_real(&options.terraform, &provider, &case)).transpose()?;
            println!(
                "| {workload:?}, {size} | {} |",
                row(size, real, time_native(&case)?, &wasm.time(&case)?).join(" | ")
            );
        }
    }
    Ok(())
}

fn time_real(terraform: &Terraform, provider: &Providers, case: &Case) -> Result<Real> {
    let workspace = terraform.workspace(provider, 0, &case.module)?;
    let plan = || workspace.command(&["plan", "-refresh=false", "-input=false"]);
    let timing = tempfile::NamedTempFile::new()?;
    output_of(plan().env("ORACLE_TIMING_FILE", timing.path()))?;
    let framework = fs::read_to_string(timing.path())?.parse()?;
    Ok(Real { terraform: median(|| output_of(&mut plan()).map(drop))?, framework })
}

fn time_native(case: &Case) -> Result<f64> {
    let scenario = simulate::scenario(case);
    median(|| {
        let report = planlens::run(&scenario, &planlens::Options::default());
        std::hint::black_box(output::json_text(&output::json(&report, &output::Options::default())));
        ensure!(report.status() == Status::Planned, "{}", output::diagnostics_text(&report));
        Ok(())
    })
}

/// The median seconds of two seconds' runs, or of one long run.
fn median(mut work: impl FnMut() -> Result<()>) -> Result<f64> {
    let (first, mut times) = (Instant::now(), Vec::new());
    while first.elapsed() < Duration::from_secs(2) {
        let start = Instant::now();
        work()?;
        times.push(start.elapsed());
    }
    times.sort();
    Ok(times[times.len() / 2].as_secs_f64())
}

fn row(size: usize, real: Option<Real>, native: f64, wasm: &wasm::Figures) -> [String; COLUMNS.len() - 1] {
    let against =
        |real: Option<f64>, own: f64| real.map(|real| (time(real), format!("{:.0}×", real / own))).unwrap_or_default();
    let (terraform, whole_ratio) = against(real.as_ref().map(|real| real.terraform), wasm.plan);
    let (framework, stages_ratio) = against(real.as_ref().map(|real| real.framework), wasm.stages);
    [
        terraform,
        time(native),
        time(wasm.plan),
        whole_ratio,
        time(wasm.exported),
        framework,
        time(wasm.stages),
        stages_ratio,
        format!("{:.1} MB", wasm.bytes / 1e6),
        time(wasm.plan / size as f64),
    ]
}

fn time(seconds: f64) -> String {
    format!("{:.2?}", Duration::from_secs_f64(seconds))
}
