//! JSON text to JavaScript values, with no number rounded.

use js_sys::JSON;
use wasm_bindgen::prelude::*;

/// Any decimal of up to this many digits survives a trip through a double.
const SAFE_DIGITS: usize = 15;

#[wasm_bindgen]
extern "C" {
    type Context;

    #[wasm_bindgen(method, getter, catch)]
    fn source(this: &Context) -> Result<String, JsValue>;

    #[wasm_bindgen(js_namespace = JSON, js_name = parse, catch)]
    fn parse_with(
        text: &str,
        revive: &mut dyn FnMut(JsValue, JsValue, Context) -> Result<JsValue, JsValue>,
    ) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(js_namespace = JSON, js_name = rawJSON, catch)]
    fn raw_json(text: &str) -> Result<JsValue, JsValue>;
}

/// A reviver is slow, so it is used only if some number is long. Terraform writes numbers without exponents.
pub fn parse_exactly(text: &str) -> Result<JsValue, JsValue> {
    if !has_long_number(text.as_bytes()) {
        return JSON::parse(text);
    }
    parse_with(text, &mut |_, value, context| {
        let Some(number) = value.as_f64() else { return Ok(value) };
        let source = context.source()?;
        if number.to_string() == source { Ok(value) } else { raw_json(&source) }
    })
}

/// Looks for the run from its end, so that most bytes are never read.
fn has_long_number(bytes: &[u8]) -> bool {
    let mut start = 0;
    while let Some(run) = bytes.get(start..=start + SAFE_DIGITS) {
        match run.iter().rposition(|byte| !matches!(byte, b'0'..=b'9' | b'.')) {
            Some(other) => start += other + 1,
            None => return true,
        }
    }
    false
}
