//! The playground's page. It holds no planning logic: it draws the rows that the worker sends.

mod app;
mod draft;
mod engine;
mod glue;
mod inputs;
mod insight;
mod model;
mod results;
mod share;
mod shell;
mod ui;

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
pub fn start() {
    yew::Renderer::<app::App>::new().render();
}
