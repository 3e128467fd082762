//! The browser services in `web/js/glue.js`.

use js_sys::{Array, JSON, Object, Promise};
use planlens_protocol::Files;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;
use web_sys::{Element, Worker};

#[wasm_bindgen(raw_module = "#glue")]
extern "C" {
    #[wasm_bindgen(js_name = spawnWorker)]
    pub fn spawn_worker(in_parts: bool) -> Worker;

    /// Takes a `FileList` or a `DataTransfer`, and resolves to texts by path.
    #[wasm_bindgen(js_name = readFiles)]
    pub fn read_files(given: &JsValue, file_limit: usize, total_limit: usize, progress: &Progress) -> Promise;

    #[wasm_bindgen(js_name = keepFolder)]
    pub fn keep_folder(draft: &str, files: &Object);

    #[wasm_bindgen(js_name = keptFolder)]
    pub fn kept_folder(draft: &str) -> Promise;

    #[wasm_bindgen(js_name = forgetFolder)]
    pub fn forget_folder(draft: &str);

    pub type CodeEditor;

    #[wasm_bindgen(js_name = mountEditor)]
    pub fn mount_editor(
        host: &Element,
        on_change: &Closure<dyn Fn(String, bool)>,
        on_cursor: &Closure<dyn Fn(u32, u32)>,
        on_hover: &Closure<dyn Fn(u32, u32) -> Promise>,
    ) -> CodeEditor;

    #[wasm_bindgen(method)]
    pub fn show(this: &CodeEditor, file: &str, text: &str, placeholder: &str);

    /// Takes JSON of the lit source and the problems.
    #[wasm_bindgen(method)]
    pub fn mark(this: &CodeEditor, marks: &str);

    #[wasm_bindgen(method)]
    pub fn reveal(this: &CodeEditor, line: u32, column: u32, focus: bool);

    #[wasm_bindgen(method)]
    pub fn destroy(this: &CodeEditor);
}

// A module of its own, which the read-only build does not import.
#[wasm_bindgen(raw_module = "#gallery")]
extern "C" {
    /// As JSON.
    pub fn examples() -> String;
}

/// Called with the number of files read so far, and of all files.
pub type Progress = Closure<dyn Fn(u32, u32)>;

pub fn from_js<T: DeserializeOwned>(value: &JsValue) -> Option<T> {
    serde_json::from_str(&JSON::stringify(value).ok()?.as_string()?).ok()
}

/// Texts by path. A provider's are too long to go by way of JSON.
pub fn files_from_js(texts: JsValue) -> Option<Files> {
    let mut files = Files::new();
    for entry in Object::entries(&texts.dyn_into::<Object>().ok()?) {
        let entry = entry.unchecked_into::<Array>();
        files.insert(entry.get(0).as_string()?, entry.get(1).as_string()?);
    }
    Some(files)
}

pub fn files_to_js(files: &Files) -> Object {
    let entries: Array = files.iter().map(|(name, text)| Array::of2(&name.into(), &text.into())).collect();
    Object::from_entries(&entries).unwrap_or_default()
}
