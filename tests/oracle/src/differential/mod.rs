//! Gives generated scenarios to real Terraform and to planlens, and compares what they say.

mod answers;
mod batch;
mod plan_text;
mod shrink;
mod tally;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use planlens_recording::{Recording, Simulation};

use crate::case::{self, APPLIED, Case};
use crate::generate::{PLANS_PER_SCHEMA, Recipe, SCENARIOS_PER_SCHEMA, TAG};
use crate::real::{Release, Terraform, output_of};
use crate::simulate::simulate;
use answers::{Answer, Oracle, SLOTS};
use tally::Tally;

const SHOWN: usize = 10;
/// What Terraform prints when it panics.
const PANIC: &str = "TERRAFORM CRASH";

/// Which scenarios, on which Terraform.
#[derive(clap::Args)]
struct Series {
    #[command(flatten)]
    terraform: Terraform,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Releases of the framework
    #[arg(long, value_delimiter = ',', default_value = "1.19.0,1.15.0,1.9.0")]
    frameworks: Vec<String>,
}

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    series: Series,
    /// How many resource plans to compare. Applies, next plans and expressions come on top
    #[arg(long, default_value_t = 900)]
    count: u64,
    /// How many plans of the series to leave out first, to take a long run in parts
    #[arg(long, default_value_t = 0)]
    skip: u64,
    /// Where to write each disagreement, as a case
    #[arg(long, default_value = "target/disagreements")]
    out: PathBuf,
}

#[derive(clap::Args)]
pub struct ShrinkOptions {
    #[command(flatten)]
    series: Series,
    /// The number of the scenario, as `generate` printed it
    number: u64,
    /// Where to write the case, such as tests/cases/generated/NAME
    folder: PathBuf,
    /// What the case shows, in a sentence
    about: String,
}

/// A scenario after both sides have seen it.
struct Verdict {
    recipe: Recipe,
    /// With its `applied.json`.
    case: Case,
    answer: Answer,
    differences: Vec<String>,
}

/// Tells whether both sides agree on every scenario.
pub fn run(options: &Options) -> Result<bool> {
    let Series { terraform, seed, frameworks } = &options.series;
    let oracle = Oracle::new(terraform)?;
    let number_after = |plans: u64| plans.div_ceil(PLANS_PER_SCHEMA) * SCENARIOS_PER_SCHEMA;
    let numbers = Vec::from_iter(number_after(options.skip)..number_after(options.skip + options.count));
    let (mut tally, mut disagreements) = (Tally::default(), Vec::new());
    // A window fills one provider for each release.
    for window in numbers.chunks(frameworks.len() * SLOTS * SCENARIOS_PER_SCHEMA as usize) {
        let recipes = window.iter().map(|&number| Recipe::new(*seed, frameworks, number));
        for verdict in judge(&oracle, recipes.collect())? {
            tally.count(&verdict.case, &verdict.answer);
            disagreements.extend((!verdict.differences.is_empty()).then_some(verdict));
        }
        eprintln!("{} of {} scenarios", window[window.len() - 1] + 1 - numbers[0], numbers.len());
    }
    print!("{tally}");
    report(&mut disagreements, &options.out.join(seed.to_string()))?;
    Ok(disagreements.is_empty())
}

/// Shrinks one disagreement, and records it alone. Tells whether there was one.
pub fn keep(options: &ShrinkOptions) -> Result<bool> {
    let Series { terraform, seed, frameworks } = &options.series;
    let oracle = Oracle::new(terraform)?;
    let recipe = Recipe::new(*seed, frameworks, options.number);
    let Some(verdict) = judge(&oracle, vec![recipe])?.into_iter().find(|verdict| !verdict.differences.is_empty())
    else {
        println!("both sides agree on scenario {}", options.number);
        return Ok(false);
    };
    let smallest = shrink::shrink(&oracle, verdict)?;
    smallest.case.write(&options.folder, &options.about)?;
    output_of(Command::new("gofmt").arg("-w").arg(&options.folder))?;
    let case = Case::read(&options.folder)?;
    let providers = Release::download(&case.framework)?.compile(&[(&options.folder, &case.go)])?;
    case::write_recording(&options.folder, &terraform.workspace(&providers, 0, &case.module)?.record()?)?;
    println!("{}\n    {}", options.folder.display(), smallest.differences.join("\n    "));
    Ok(true)
}

fn judge(oracle: &Oracle, recipes: Vec<Recipe>) -> Result<Vec<Verdict>> {
    let scenarios = Vec::from_iter(recipes.iter().map(Recipe::scenario));
    let answers = oracle.answers(&scenarios)?;
    let verdicts = recipes.into_iter().zip(scenarios).zip(answers).map(|((recipe, scenario), answer)| {
        let mut case = scenario.case;
        case.module.extend(answer.applied.clone().map(|text| (APPLIED.to_owned(), text)));
        // A crash leaves no applied.json, without which planlens cannot get as far.
        let is_comparable = answer.recording.is_ok() || scenario.api.is_none();
        let differences = if is_comparable { differences(&case, &answer.recording) } else { Vec::new() };
        Verdict { recipe, case, answer, differences }
    });
    Ok(verdicts.collect())
}

fn differences(case: &Case, recording: &Result<Recording, String>) -> Vec<String> {
    let Ok(simulated) = std::panic::catch_unwind(|| simulate(case)) else {
        return vec!["planlens panicked".to_owned()];
    };
    let recording = match recording {
        Ok(recording) => recording,
        Err(crash) if crash.contains(PANIC) && !simulated.json.contains("Terraform crashed") => {
            return vec![format!("planlens does not foresee this:\n{crash}")];
        }
        Err(_) => return Vec::new(),
    };
    let part = plan_text::by_owner(&simulated.text, |line| line.contains(TAG).then_some(())).remove(&());
    let text = part.as_ref().unwrap_or(&simulated.text);
    let mut found = recording.differences(
        &Simulation { json: &simulated.json, text, exit_status: simulated.exit_status },
        &case.go_source(),
    );
    // Which other modifiers ran before this error depends on Go's map order.
    if recording.outcome.all_diagnostics().iter().any(|diagnostic| diagnostic.summary == "Duplicate Set Element") {
        found = errors_alone(recording, &simulated.json, &case.go_source()).unwrap_or(found);
    }
    found
}

fn errors_alone(recording: &Recording, simulated: &str, go_source: &str) -> Option<Vec<String>> {
    let mut sides = [recording.clone(), Recording::parse(simulated, None).ok()?];
    sides.iter_mut().for_each(|side| side.outcome.drop_last_warnings());
    Some(sides[0].departures(&sides[1], go_source))
}

/// Writes every disagreement as a case, and prints the smallest.
fn report(disagreements: &mut [Verdict], out: &Path) -> Result<()> {
    if out.exists() {
        fs::remove_dir_all(out)?;
    }
    disagreements.sort_by_key(|verdict| verdict.case.size());
    for (rank, verdict) in disagreements.iter().enumerate() {
        let folder = out.join(verdict.recipe.number.to_string());
        verdict.case.write(&folder, &verdict.differences.join("\n"))?;
        verdict.answer.recording.iter().try_for_each(|recording| case::write_recording(&folder, recording))?;
        if rank < SHOWN {
            println!("DIFFERENT {}\n    {}", folder.display(), verdict.differences.join("\n    "));
        }
    }
    println!("{} disagreements", disagreements.len());
    Ok(())
}
