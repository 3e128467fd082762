//! The engine for JavaScript: `plan()`, and the playground's worker.

mod numbers;
mod stages;

use planlens::view::Session;
use planlens::{Options, output, run};
use planlens_allocator as _;
use planlens_protocol::{Files, Scenario, wire};
use serde::Deserialize;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = include_str!("types.d.ts");

#[derive(Deserialize)]
struct Input {
    files: Files,
    framework: Option<String>,
    trace: Option<bool>,
    fixes: Option<bool>,
}

/// Plans a scenario. Bad files give diagnostics: it throws only if the argument has the wrong shape.
#[wasm_bindgen(unchecked_return_type = "Output")]
pub fn plan(#[wasm_bindgen(unchecked_param_type = "Input")] input: JsValue) -> Result<JsValue, JsValue> {
    let Input { files, framework, trace, fixes } = serde_wasm_bindgen::from_value(input)?;
    let report = run(&Scenario { files, framework }, &Options { fixes: fixes.unwrap_or(false), ..Options::default() });
    let output = output::json(&report, &output::Options { trace: trace.unwrap_or(false) });
    numbers::parse_exactly(&serde_json::to_string(&output).unwrap_or_default())
}

/// What the playground's worker keeps between messages. Not a stable interface.
#[wasm_bindgen]
#[derive(Default)]
pub struct Worker(Session);

#[wasm_bindgen]
impl Worker {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn answer(&mut self, request: &[u8]) -> Result<Vec<u8>, JsValue> {
        Ok(wire::encode(&self.0.answer(wire::decode(request).ok_or("The request is damaged")?)))
    }
}
