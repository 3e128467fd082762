//! Times real Terraform, the real framework and planlens on the same workloads, in one run.

mod wasm;
mod workload;

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::ValueEnum;

use crate::case::Case;
use crate::real::{Providers, Release, Terraform, output_of};
use workload::Workload;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    terraform: Terraform,
    /// Leave out 100,000 elements, and the real runs that take minutes
    #[arg(long)]
    quick: bool,
}

/// Prints Markdown tables, a row at a time.
pub fn run(options: &Options) -> Result<()> {
    against_real(options)?;
    println!();
    growth(options)
}

fn against_real(options: &Options) -> Result<()> {
    heading(&["`terraform plan`", "`plan()`", "With `trace`", "`PlanResourceChange`", "Provider's stages"]);
    for &workload in Workload::value_variants() {
        let Case { framework, go, .. } = workload.case(0);
        let provider = Release::download(&framework)?.compile(&[(Path::new("workload"), &go)])?;
        let is_slow = |size: &usize| options.quick && workload == Workload::Set && *size > 100;
        for size in [10, 100, 1000].into_iter().filter(|size| !is_slow(size)) {
            let case = workload.case(size);
            let (terraform, framework) = time_real(&options.terraform, &provider, &case)?;
            let ([plan, exported, stages], _) = wasm::time(&case, ["plan", "exported", "stages"])?;
            let against = |real: f64, own: f64| format!("{} ({:.0}×)", time(own), real / own);
            let whole = [time(terraform), against(terraform, plan), against(terraform, exported)].join(" | ");
            println!("| {workload:?}, {size} | {whole} | {} | {} |", time(framework), against(framework, stages));
        }
    }
    Ok(())
}

/// Each figure comes with its ratio to the one before.
fn growth(options: &Options) -> Result<()> {
    let sizes = &[1000, 10_000, 100_000][..if options.quick { 2 } else { 3 }];
    let titles = ["Time", "Memory"].map(|what| sizes.iter().map(move |size| format!("{what}, {size}")));
    heading(&Vec::from_iter(titles.into_iter().flatten()));
    for &workload in Workload::value_variants() {
        let figures = sizes.iter().map(|&size| wasm::time(&workload.case(size), ["plan"]));
        let figures = figures.map(|figure| figure.map(|([seconds], bytes)| (seconds, bytes)));
        let (seconds, bytes): (Vec<_>, Vec<_>) = figures.collect::<Result<_>>()?;
        let cells = |all: &[f64], shown: fn(f64) -> String| {
            let later = all.windows(2).map(|pair| format!(" | {} ({:.1}×)", shown(pair[1]), pair[1] / pair[0]));
            shown(all[0]) + &String::from_iter(later)
        };
        let memory = cells(&bytes, |bytes| format!("{:.0} MB", bytes / 1e6));
        println!("| {workload:?} | {} | {memory} |", cells(&seconds, time));
    }
    Ok(())
}

/// The seconds of `terraform plan`, and of the `PlanResourceChange` within it.
fn time_real(terraform: &Terraform, provider: &Providers, case: &Case) -> Result<(f64, f64)> {
    let workspace = terraform.workspace(provider, 0, &case.module)?;
    let plan = || workspace.command(&["plan", "-refresh=false", "-input=false"]);
    let timing = tempfile::NamedTempFile::new()?;
    output_of(plan().env("ORACLE_TIMING_FILE", timing.path()))?;
    let framework = fs::read_to_string(timing.path())?.parse()?;

    let (first, mut times) = (Instant::now(), Vec::new());
    while first.elapsed() < Duration::from_secs(2) {
        let start = Instant::now();
        output_of(&mut plan())?;
        times.push(start.elapsed());
    }
    times.sort();
    Ok((times[times.len() / 2].as_secs_f64(), framework))
}

fn heading(titles: &[impl std::borrow::Borrow<str>]) {
    println!("| Workload | {} |\n|---|{}", titles.join(" | "), "--:|".repeat(titles.len()));
}

fn time(seconds: f64) -> String {
    match seconds {
        ..0.001 => format!("{:.3} ms", seconds * 1e3),
        ..0.1 => format!("{:.1} ms", seconds * 1e3),
        ..1.0 => format!("{:.0} ms", seconds * 1e3),
        _ => format!("{seconds:.1} s"),
    }
}
