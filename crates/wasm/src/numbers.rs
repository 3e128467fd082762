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
    let runs = text.as_bytes().split(|byte| !byte.is_ascii_digit() && *byte != b'.');
    if runs.map(<[u8]>::len).all(|length| length <= SAFE_DIGITS) {
        return JSON::parse(text);
    }
    parse_with(text, &mut |_, value, context| {
        let Some(number) = value.as_f64() else { return Ok(value) };
        let source = context.source()?;
        if number.to_string() == source { Ok(value) } else { raw_json(&source) }
    })
}
