//! Random scenarios, as the source text that both Terraform and planlens read.
//!
//! Every name that a scenario declares holds [`TAG`], so that many can be renamed to share one provider and one run.

mod api;
mod dice;
mod expression;
mod hcl;
mod hooks;
mod module;
mod provider;
mod schema;
mod value;

use std::collections::BTreeSet;

use serde_json::json;

pub use api::Api;
use dice::Dice;
pub use dice::Place;

use crate::case::{CONFIGURATION, Case, Files, SOURCE, STATE};
use crate::state;

pub const TAG: &str = "thing";

/// Compiling a schema costs as much as planning it several times, so each serves a run of consecutive scenarios.
pub const PLANS_PER_SCHEMA: u64 = 10;
const APPLIED_PER_SCHEMA: u64 = 2;
/// The rest of the run are expressions, which need no schema.
pub const SCENARIOS_PER_SCHEMA: u64 = 13;

/// All that determines a scenario.
#[derive(Clone)]
pub struct Recipe {
    pub seed: u64,
    pub framework: String,
    pub number: u64,
    pub muted: BTreeSet<Place>,
}

pub struct Scenario {
    pub case: Case,
    /// If the plan is to be applied.
    pub api: Option<Api>,
    /// The places that could be muted to shrink it.
    pub places: Vec<Place>,
}

impl Recipe {
    /// Schemas take the framework's releases in turn.
    pub fn new(seed: u64, frameworks: &[String], number: u64) -> Self {
        let framework = frameworks[(number / SCENARIOS_PER_SCHEMA) as usize % frameworks.len()].clone();
        Self { seed, framework, number, muted: BTreeSet::new() }
    }

    pub fn scenario(&self) -> Scenario {
        let (schema, turn) = (self.number / SCENARIOS_PER_SCHEMA, self.number % SCENARIOS_PER_SCHEMA);
        let minor_release = self.framework.split('.').nth(1).and_then(|minor| minor.parse().ok()).unwrap_or_default();
        let dice = Dice::new(self.seed, &self.muted).at(schema);
        let (source, module, api) = if turn < PLANS_PER_SCHEMA {
            let fields = schema::random(&dice.at("schema"), minor_release);
            let source = provider::source(&dice.at("provider"), &fields, minor_release);
            let applies = turn < APPLIED_PER_SCHEMA;
            let module = module::resource(&dice.at(turn), &fields, applies);
            (Some(source), module, applies.then(|| Api { dice: dice.at(("api", turn)), fields }))
        } else {
            (None, module::output(&dice.at(turn)), None)
        };

        let mut files = Files::from([(CONFIGURATION.to_owned(), module.configuration)]);
        if !module.resources.is_empty() || module.outputs != json!({}) {
            files.insert(STATE.to_owned(), state::file(&module.resources, &module.outputs));
        }
        let go = Files::from_iter(source.map(|source| (SOURCE.to_owned(), source)));
        let case = Case { framework: self.framework.clone(), go, module: files };
        Scenario { case, api, places: dice.visited() }
    }
}

fn join(items: impl Iterator<Item = String>) -> String {
    Vec::from_iter(items).join(", ")
}
