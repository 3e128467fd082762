//! What real Terraform says to each scenario, asked in batches and kept by content.

use std::collections::BTreeMap;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use anyhow::Result;
use planlens_recording::Recording;
use serde::{Deserialize, Serialize};

use super::batch::{Batch, Runner, tag};
use crate::case::{Files, SOURCE};
use crate::generate::{SCENARIOS_PER_SCHEMA, Scenario, TAG};
use crate::real::{Release, Terraform, cache_folder};

/// Enough to pay for Terraform's start; few enough that its quadratic costs do not show.
pub const SLOTS: usize = 150;

#[derive(Serialize, Deserialize)]
pub struct Answer {
    /// The `applied.json` that was made to fit the real plan.
    pub applied: Option<String>,
    /// Or how Terraform or the provider crashed.
    pub recording: Result<Recording, String>,
}

pub struct Oracle<'a> {
    terraform: &'a Terraform,
    cache: PathBuf,
}

/// Scenarios that share a schema, and so take turns in one slot.
type Queue<'a> = Vec<&'a Scenario>;

impl<'a> Oracle<'a> {
    pub fn new(terraform: &'a Terraform) -> Result<Self> {
        let cache = cache_folder()?.join(terraform.version()?.replace(' ', "-"));
        fs::create_dir_all(&cache)?;
        Ok(Self { terraform, cache })
    }

    pub fn answers(&self, scenarios: &[Scenario]) -> Result<Vec<Answer>> {
        let mut unasked = BTreeMap::<_, Vec<_>>::new();
        for scenario in scenarios.iter().filter(|scenario| !self.file(scenario).exists()) {
            unasked.entry(&scenario.case.framework).or_default().push(scenario);
        }
        for (framework, scenarios) in unasked {
            self.ask(&Release::download(framework)?, &queues(scenarios))?;
        }
        scenarios.iter().map(|scenario| Ok(serde_json::from_slice(&fs::read(self.file(scenario))?)?)).collect()
    }

    fn ask(&self, release: &Release, queues: &[Queue]) -> Result<()> {
        let packages = Vec::from_iter(queues.chunks(SLOTS).map(package));
        let providers =
            release.compile(&Vec::from_iter(packages.iter().map(|files| (Path::new("generated"), files))))?;
        for (provider, queues) in queues.chunks(SLOTS).enumerate() {
            let runner = Runner { terraform: self.terraform, providers: &providers, provider };
            for batch in batches(queues) {
                for (slot, answer) in runner.run(batch.clone()) {
                    fs::write(self.file(batch[&slot]), serde_json::to_vec(&answer)?)?;
                }
            }
        }
        Ok(())
    }

    fn file(&self, scenario: &Scenario) -> PathBuf {
        let mut hasher = DefaultHasher::new();
        (&scenario.case, scenario.api.is_some()).hash(&mut hasher);
        self.cache.join(format!("{:016x}.json", hasher.finish()))
    }
}

/// Queues are no longer than it takes to fill the slots, since each turn is a run of Terraform.
fn queues(mut scenarios: Vec<&Scenario>) -> Vec<Queue<'_>> {
    scenarios.sort_by_key(|scenario| &scenario.case.go);
    let longest = scenarios.len().div_ceil(SLOTS).min(SCENARIOS_PER_SCHEMA as usize);
    let shared = scenarios.chunk_by(|a, b| a.case.go == b.case.go && !a.case.go.is_empty());
    shared.flat_map(|scenarios| scenarios.chunks(longest)).map(<[_]>::to_vec).collect()
}

fn package(queues: &[Queue]) -> Files {
    let source = |(slot, queue): (usize, &Queue)| {
        Some((format!("{}.go", tag(slot)), queue[0].case.go.get(SOURCE)?.replace(TAG, &tag(slot))))
    };
    queues.iter().enumerate().filter_map(source).collect()
}

/// A batch takes one scenario from each queue. Either all in it are applied, or none.
fn batches<'a>(queues: &[Queue<'a>]) -> Vec<Batch<'a>> {
    let mut batches = BTreeMap::<_, Batch>::new();
    for (slot, queue) in queues.iter().enumerate() {
        for applies in [false, true] {
            for (turn, scenario) in queue.iter().filter(|scenario| scenario.api.is_some() == applies).enumerate() {
                batches.entry((applies, turn)).or_default().insert(slot, scenario);
            }
        }
    }
    batches.into_values().collect()
}
