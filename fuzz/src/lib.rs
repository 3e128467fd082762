//! What each fuzz target does with a text. A panic, a hang or running out of memory is a finding.
//!
//! Where a target has several things to try, the text's length picks one, so that each run stays short.

use std::cell::RefCell;
use std::rc::Rc;

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use planlens::view::Session;
use planlens::{Options, Report, Repository, import, insight, output};
use planlens_go::{Go, Member};
use planlens_protocol::{Files, Request, Scenario, Shared};
use planlens_share::{file, link};
use planlens_source::Sources;

/// Stands in wherever a text brings no configuration of its own.
const USUAL_CONFIG: &str = r#"resource "demo_thing" "x" { name = "a" }"#;

thread_local! {
    static PROVIDER: Repository = Repository::new(usual_go());
    static WORKER: RefCell<Session> = {
        let mut session = Session::default();
        session.answer(Request::LoadProvider(usual_go()));
        session.into()
    };
}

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
        return write(&planlens::run(&scenario("provider.go", text), &Options::default()), text.len());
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
    plan("main.tf", text);
}

/// Takes the text as a state, or as something pasted, which is then shown or shared.
pub fn importers(text: &str) {
    let mut scenario = scenario("terraform.tfstate", "");
    let request = match text.len() % 4 {
        0 | 1 => return plan("terraform.tfstate", text),
        _ if import::import(&mut scenario.files, "", text).is_err() => return,
        2 => Request::Show { scenario: Some(scenario), fresh: true, query: Box::default() },
        _ => Request::Redact(Shared { scenario, ..Shared::default() }),
    };
    WORKER.with_borrow_mut(|worker| worker.answer(request));
}

/// Takes the text as a fragment, as a link's contents and as a saved file. What opens must survive another trip.
pub fn link(text: &str) {
    let opened = [link::read(text), link::read(&format!("v1={}", packed(text))), file::read(text)];
    for shared in opened.into_iter().flatten().flatten() {
        assert_eq!(file::read(&file::write(&shared)), Some(Ok(shared)));
    }
}

/// zlib with one stored block, since setting up a compressor takes longer than all the rest.
fn packed(text: &str) -> String {
    let (length, checksum) = (text.len() as u16, adler2::adler32_slice(text.as_bytes()));
    let parts: [&[u8]; 5] =
        [&[0x78, 1, 1], &length.to_le_bytes(), &(!length).to_le_bytes(), text.as_bytes(), &checksum.to_be_bytes()];
    BASE64_URL_SAFE_NO_PAD.encode(parts.concat())
}

fn usual_go() -> Files {
    [("provider.go".into(), include_str!("provider.go").into())].into()
}

fn load(text: &str) -> Go {
    Go::new([Sources::default().add("main.go", text)], Rc::new(()))
}

/// The text is the named file. A line such as `-- main.tf` starts another.
fn scenario(name: &str, text: &str) -> Scenario {
    let mut parts = text.split("\n-- ");
    let own = [("main.tf", USUAL_CONFIG)].into_iter().chain(parts.next().map(|text| (name, text)));
    let files = own.chain(parts.filter_map(|part| part.split_once('\n')));
    Scenario { files: Files::from_iter(files.map(|(name, text)| (name.into(), text.into()))), framework: None }
}

fn plan(name: &str, text: &str) {
    write(&PROVIDER.with(|provider| provider.run(&scenario(name, text), &Options::default())), text.len());
}

fn write(report: &Report, choice: usize) {
    let options = output::Options { trace: true };
    match choice % 3 {
        0 => assert!(output::json_text(&output::json(report, &options)).starts_with('{')),
        1 => drop(output::text(report, &options)),
        _ => drop(insight::markdown(report, &Files::new())),
    }
}
