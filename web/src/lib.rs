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
pub async fn start() {
    if share::mode() == app::Mode::Page {
        drop(wasm_bindgen_futures::JsFuture::from(glue::load_examples()).await);
    }
    yew::Renderer::<app::App>::new().render();
}
