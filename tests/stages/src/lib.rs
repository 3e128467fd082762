//! The engine's stages alone as wasm, to set beside the framework's `PlanResourceChange`.

use planlens::{Options, Report};
use planlens_engine::{Engine, Instance, Lifecycle, Pass, Stored, StoredAttributes};
use planlens_protocol::Scenario;
use wasm_bindgen::prelude::*;

/// A scenario of one resource whose files have been read.
#[wasm_bindgen]
pub struct Stages(Report);

#[wasm_bindgen]
impl Stages {
    #[wasm_bindgen(constructor)]
    pub fn new(scenario_json: &str) -> Result<Self, JsError> {
        let scenario: Scenario = serde_json::from_str(scenario_json)?;
        Ok(Self(planlens::run(&scenario, &Options::default())))
    }

    /// Plans the resource again into a new trace, and counts its steps.
    ///
    /// This is more than the provider's share: validation, the proposed new state and the validity check run too.
    pub fn run(&self) -> Option<usize> {
        let call = self.0.trace.calls.iter().find(|call| call.pass == Pass::Plan)?;
        let instance = Instance { address: &call.address, resource: call.resource.as_ref()?, pass: Pass::Plan };
        let stored = Stored {
            attributes: StoredAttributes::Current(call.state.clone()),
            mark: &Clone::clone,
            private: Default::default(),
            tainted: false,
            refresh: false,
        };
        let mut engine = Engine::new(self.0.release);
        engine.plan(instance, &call.config, Some(stored), &Lifecycle::default()).ok()?;
        Some(engine.trace.steps.len())
    }
}
