//! The provider's stages alone, which the benchmark sets beside the framework's `PlanResourceChange`.

use planlens::{Options, Report};
use planlens_engine::{Engine, Instance, Pass, Replay, Stage, Subject};
use planlens_value::Value;
use wasm_bindgen::prelude::*;

/// A scenario of one resource, with what Terraform asks its provider. Not a stable interface.
#[wasm_bindgen]
pub struct Stages {
    report: Report,
    /// The config, the state and the proposed new state.
    request: [Value; 3],
}

#[wasm_bindgen]
impl Stages {
    pub fn of(scenario: &JsValue) -> Option<Self> {
        let report = planlens::run(&crate::input::scenario(scenario).ok()?, &Options::default());
        let call = report.trace.calls.iter().find(|call| call.pass == Pass::Plan)?;
        let mut replay = Replay::new(call);
        let earlier = report.trace.steps_of(call).iter().take_while(|step| step.stage < Stage::Send);
        earlier.for_each(|step| replay.apply(step));
        let request = [Subject::Config, Subject::State, Subject::Plan].map(|subject| replay.value(subject));
        Some(Self { report, request })
    }

    /// Plans into a new trace, and counts its steps.
    pub fn run(&self) -> Option<usize> {
        let call = self.report.trace.calls.iter().find(|call| call.pass == Pass::Plan)?;
        let instance = Instance { address: &call.address, resource: call.resource.as_ref()?, pass: Pass::Plan };
        let ([config, state, proposed], mut engine) = (&self.request, Engine::new(self.report.release));
        engine.plan_in_provider(instance, config, state, proposed).ok()?;
        Some(engine.trace.steps.len())
    }
}
