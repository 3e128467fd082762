//! The engine for JavaScript: `plan()`, and the playground's worker.

mod input;
mod numbers;
mod stages;

use js_sys::Array;
use planlens::view::Session;
use planlens::{Options, output, run};
use planlens_allocator as _;
use planlens_protocol::wire;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = include_str!("types.d.ts");

/// The output without its trace, and the packed trace if that was asked for. Not a stable interface.
#[wasm_bindgen(js_name = planPacked, unchecked_return_type = "[Output, any]")]
pub fn plan_packed(#[wasm_bindgen(unchecked_param_type = "Input")] input: &JsValue) -> Result<JsValue, JsValue> {
    let (has_trace, fixes) = (input::flag(input, "trace")?, input::flag(input, "fixes")?);
    let report = run(&input::scenario(input)?, &Options { fixes, ..Options::default() });
    let output = output::compact_json(&output::json(&report, &output::Options { trace: false }));
    let trace = has_trace.then(|| numbers::parse_exactly(&output::packed_trace(&report))).transpose()?;
    Ok(Array::of2(&numbers::parse_exactly(&output)?, &trace.into()).into())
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
