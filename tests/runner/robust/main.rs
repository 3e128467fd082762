//! Untidy, oversized and secret input, through the library's public interface. It runs natively and as wasm.

#![cfg(test)]

mod crashes;
mod fragments;
mod inputs;
mod limits;
mod markup;
mod secrets;

use planlens::{Options, Report, Status, output};
use planlens_protocol::Scenario;

fn scenario(files: &[(&str, &str)]) -> Scenario {
    Scenario { files: files.iter().map(|&(name, text)| (name.into(), text.into())).collect(), framework: None }
}

fn run(files: &[(&str, &str)]) -> Report {
    planlens::run(&scenario(files), &Options::default())
}

/// Checks that the files are refused with one error, which holds these words.
#[track_caller]
fn assert_refused(files: &[(&str, &str)], words: &str) {
    let report = run(files);
    let (said, errors) = (output::diagnostics_text(&report), report.diagnostics().filter(|it| it.is_error()).count());
    let input =
        Vec::from_iter(files.iter().map(|(_, text)| &text[text.ceil_char_boundary(text.len().saturating_sub(300))..]));
    assert!(said.contains(words), "no {words:?} for {input:#?} in: {said:.1000}");
    assert_eq!((report.status(), errors), (Status::Unusable, 1), "{said:.1000}");
}

fn resource(arguments: &str) -> String {
    format!("resource \"demo_thing\" \"x\" {{\n{arguments}\n}}\n")
}
