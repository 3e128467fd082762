//! Planlens as warm wasm in Node.

use std::process::Command;

use anyhow::{Context, Result};
use serde::Deserialize;

use crate::case::Case;
use crate::real::output_of;
use crate::simulate;

const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../bench/workload.js");

#[derive(Deserialize)]
struct Printed {
    seconds: Vec<f64>,
    bytes: f64,
}

/// The seconds of each of the script's measures, and the bytes of wasm memory after one plan.
///
/// Each case gets a new process, since wasm memory never shrinks.
pub fn time<const N: usize>(case: &Case, measures: [&str; N]) -> Result<([f64; N], f64)> {
    let scenario = tempfile::NamedTempFile::new()?;
    std::fs::write(&scenario, serde_json::to_vec(&simulate::scenario(case))?)?;
    let printed = output_of(Command::new("node").arg(SCRIPT).arg(scenario.path()).args(measures))?;
    let Printed { seconds, bytes } = serde_json::from_str(&printed)?;
    Ok((seconds.try_into().ok().context("a figure is missing")?, bytes))
}
