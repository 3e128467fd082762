//! The argument of `plan()`.

use js_sys::{Array, Object, Reflect, TypeError};
use planlens_protocol::{Files, Scenario};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    type TextEncoder;

    #[wasm_bindgen(constructor)]
    fn new() -> TextEncoder;

    /// Many times quicker on a long text than wasm-bindgen's own conversion, which goes by the character.
    #[wasm_bindgen(method)]
    fn encode(this: &TextEncoder, text: &JsValue) -> Vec<u8>;
}

pub fn scenario(input: &JsValue) -> Result<Scenario, JsValue> {
    let encoder = TextEncoder::new();
    let text = |value: &JsValue, what| {
        let bytes = value.is_string().then(|| encoder.encode(value));
        bytes.and_then(|bytes| String::from_utf8(bytes).ok()).ok_or_else(|| misfit(what, "a string"))
    };
    let given = field(input, "files")?.filter(|files| files.is_object() && !Array::is_array(files));
    let given: Object = given.ok_or_else(|| misfit("files", "an object of texts by name"))?.unchecked_into();
    let mut files = Files::new();
    for name in Object::keys(&given) {
        files.insert(text(&name, "a file's name")?, text(&Reflect::get(&given, &name)?, "each file")?);
    }
    Ok(Scenario { files, framework: field(input, "framework")?.map(|name| text(&name, "framework")).transpose()? })
}

pub fn flag(input: &JsValue, key: &str) -> Result<bool, JsValue> {
    field(input, key)?.map_or(Ok(false), |value| value.as_bool().ok_or_else(|| misfit(key, "true or false")))
}

fn field(input: &JsValue, key: &str) -> Result<Option<JsValue>, JsValue> {
    let value = Reflect::get(input, &key.into()).map_err(|_| misfit("the argument", "an object"))?;
    Ok(Some(value).filter(|value| !value.is_null_or_undefined()))
}

fn misfit(what: &str, wanted: &str) -> JsValue {
    TypeError::new(&format!("plan() needs {what} to be {wanted}.")).into()
}
