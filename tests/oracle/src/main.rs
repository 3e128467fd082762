//! Holds planlens against real Terraform and the real framework. `docs/fidelity.md` tells the method.

mod case;
mod real;
mod record;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

/// Holds planlens against real Terraform. Needs go and terraform on PATH.
#[derive(Parser)]
#[command(name = "planlens-oracle")]
enum Command {
    /// Run cases on real Terraform: write the recordings that are missing, and report where the others differ
    Record(record::Options),
}

fn main() -> Result<ExitCode> {
    let agrees = match Command::parse() {
        Command::Record(options) => record::run(&options)?,
    };
    Ok(if agrees { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
