//! What each fuzz target does with a text. A panic, a hang or running out of memory is a finding.

use std::rc::Rc;

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use planlens::view::Session;
use planlens::{Options, import, insight, output};
use planlens_go::{Go, Member};
use planlens_protocol::{Files, Request, Scenario, Shared};
use planlens_share::{file, link};
use planlens_source::Sources;

/// Stands in wherever a text brings no Go or no configuration of its own.
const USUAL_FILES: [(&str, &str); 2] =
    [("provider.go", include_str!("provider.go")), ("main.tf", r#"resource "demo_thing" "x" { name = "a" }"#)];

pub fn go_parser(text: &str) {
    let go = load(text);
    for problem in go.check() {
        assert!(problem.span.start <= problem.span.end && problem.span.end as usize <= text.len(), "{problem:?}");
    }
    go.pieces();
}

/// Runs a program's `main`, or else plans with the text as the provider.
pub fn interpreter(text: &str) {
    if !text.contains("package main") {
        return plan(&scenario("provider.go", text));
    }
    load(text).run(|go| {
        go.packages().iter().try_for_each(|package| go.initialize(package))?;
        match go.member("main", "main")? {
            Some(Member::Value(main)) => go.call(&main, &[]).map(drop),
            _ => Ok(()),
        }
    });
}

pub fn hcl(text: &str) {
    plan(&scenario("main.tf", text));
}

/// Takes the text as a state, and as something pasted, which is then shown and shared.
pub fn importers(text: &str) {
    plan(&scenario("terraform.tfstate", text));
    let mut scenario = scenario("terraform.tfstate", "");
    if import::import(&mut scenario.files, "", text).is_ok() {
        let mut session = Session::default();
        session.answer(Request::Show { scenario: Some(scenario.clone()), fresh: true, query: Box::default() });
        session.answer(Request::Redact(Shared { scenario, ..Shared::default() }));
    }
}

/// Takes the text as a fragment, as a link's contents and as a saved file. What opens must survive another trip.
pub fn link(text: &str) {
    let packed = BASE64_URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec_zlib(text.as_bytes(), 0));
    for shared in
        [link::read(text), link::read(&format!("v1={packed}")), file::read(text)].into_iter().flatten().flatten()
    {
        if let Ok(fragment) = link::write(&shared) {
            assert_eq!(link::read(&fragment), Some(Ok(shared)));
        }
    }
}

fn load(text: &str) -> Go {
    Go::new([Sources::default().add("main.go", text)], Rc::new(()))
}

/// The text is the named file. A line such as `-- main.tf` starts another.
fn scenario(name: &str, text: &str) -> Scenario {
    let mut parts = text.split("\n-- ");
    let own = parts.next().map(|text| (name, text));
    let files = USUAL_FILES.into_iter().chain(own).chain(parts.filter_map(|part| part.split_once('\n')));
    Scenario { files: Files::from_iter(files.map(|(name, text)| (name.into(), text.into()))), framework: None }
}

fn plan(scenario: &Scenario) {
    let (report, options) = (planlens::run(scenario, &Options::default()), output::Options { trace: true });
    assert!(output::json_text(&output::json(&report, &options)).starts_with('{'));
    output::text(&report, &options);
    insight::markdown(&report, &Files::new());
}
