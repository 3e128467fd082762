//! One test for each folder under `tests/cases` and `gallery` that has a `case.json`.

#![cfg(test)]

use planlens::output;
use planlens_protocol::{Files, Scenario};
use planlens_recording::{Manifest, Recording, Simulation};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

include!(concat!(env!("OUT_DIR"), "/cases.rs"));

fn check(folder: &[(&str, &str)]) {
    let mut files: Files = folder.iter().map(|&(name, text)| (name.to_owned(), text.to_owned())).collect();
    let manifest: Manifest = serde_json::from_str(&files.remove("case.json").unwrap()).unwrap();
    let (json, text) = (files.remove("expected.json").expect("a recording"), files.remove("expected.txt"));
    let recording = Recording::parse(&json, text.as_deref()).unwrap();
    let go_source: String = files.iter().filter(|(name, _)| name.ends_with(".go")).map(|(_, text)| &**text).collect();

    let report = planlens::run(&Scenario { files, framework: Some(manifest.framework) }, &planlens::Options::default());
    let options = output::Options { trace: true };
    let (json, text) = (output::json_text(&output::json(&report, &options)), output::text(&report, &options));
    let simulation = Simulation { json: &json, text: &text, exit_status: report.status() as i32 };

    let differences = recording.differences(&simulation, &go_source);
    assert!(differences.is_empty(), "{}\n{}", differences.join("\n"), output::diagnostics_text(&report));
}
