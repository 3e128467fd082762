//! Holds planlens against real Terraform and the real framework. `docs/fidelity.md` tells the method.

mod bench;
mod case;
mod differential;
mod fixes;
mod generate;
#[cfg(test)]
mod properties;
mod real;
mod record;
mod simulate;
mod state;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

/// Holds planlens against real Terraform. Needs go and terraform on PATH.
#[derive(Parser)]
#[command(name = "planlens-oracle")]
enum Command {
    /// Run cases on real Terraform: write the recordings that are missing, and report where the others differ
    Record(record::Options),
    /// Compare planlens with real Terraform on generated scenarios
    Generate(differential::Options),
    /// Shrink a generated scenario on which they disagree, and record it as a case
    Shrink(differential::ShrinkOptions),
    /// Confirm on real Terraform each fix that planlens offers for the cases
    Fixes(fixes::Options),
    /// Time real Terraform, the real framework and planlens. Also needs node, and the package of `./dev build`
    Bench(bench::Options),
}

fn main() -> Result<ExitCode> {
    let succeeded = match Command::parse() {
        Command::Record(options) => record::run(&options)?,
        Command::Generate(options) => differential::run(&options)?,
        Command::Shrink(options) => differential::keep(&options)?,
        Command::Fixes(options) => fixes::run(&options)?,
        Command::Bench(options) => bench::run(&options).map(|()| true)?,
    };
    Ok(if succeeded { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
