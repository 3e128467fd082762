// The playground's page. It holds no planning logic: it draws the rows that the worker sends.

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

/// False in the build for read-only embeds, from which the compiler then drops whatever only editing needs.
const EDITABLE: bool = !matches!(env!("CARGO_CRATE_NAME").as_bytes(), b"planlens_reader");

fn main() {
    yew::Renderer::<app::App>::new().render();
}
