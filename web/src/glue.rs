//! The browser services in `web/js/glue.js`.

use js_sys::Promise;
use serde::Serialize;
use wasm_bindgen::prelude::*;
use web_sys::{DataTransfer, Element, FileList, Worker};

#[wasm_bindgen(raw_module = "#glue")]
extern "C" {
    #[wasm_bindgen(js_name = spawnWorker)]
    pub fn spawn_worker() -> Worker;

    pub fn examples() -> JsValue;

    /// Resolves to texts by path.
    #[wasm_bindgen(js_name = readDropped)]
    pub fn read_dropped(dropped: &DataTransfer, progress: &Progress) -> Promise;

    #[wasm_bindgen(js_name = readPicked)]
    pub fn read_picked(picked: &FileList, progress: &Progress) -> Promise;

    #[wasm_bindgen(js_name = keepFolder)]
    pub fn keep_folder(draft: &str, files: JsValue);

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

    #[wasm_bindgen(method)]
    pub fn mark(this: &CodeEditor, lit: JsValue, problems: JsValue);

    #[wasm_bindgen(method)]
    pub fn reveal(this: &CodeEditor, range: JsValue, focus: bool);

    #[wasm_bindgen(method)]
    pub fn destroy(this: &CodeEditor);
}

/// Called with the number of files read so far, and of all files.
pub type Progress = Closure<dyn Fn(u32, u32)>;

pub fn to_js(value: &impl Serialize) -> JsValue {
    serde_wasm_bindgen::to_value(value).unwrap_or_default()
}
