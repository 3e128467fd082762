//! A canary, hidden in many places, is looked for in every output.

use std::collections::BTreeSet;

use planlens::view::Session;
use planlens::{Options, Report, Status, insight, output};
use planlens_protocol::{Edit, Place, Position, Query, Reply, Request, Scenario, Selection, Shared, Window};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use crate::{resource, scenario};

const PROVIDER: &str = include_str!("secrets.go");
const VARIABLES: &str = r#"
variable "secret" {
  sensitive = true
  default   = "canary-variable"
}
variable "passing" {
  ephemeral = true
  default   = "canary-ephemeral"
}
"#;

/// A resource's arguments, its prior attributes, and what the API returns.
type Case = (&'static str, &'static str, &'static str);

const SENSITIVE: &[Case] = &[
    (r#"secret = "canary-new""#, r#""secret": "canary-old""#, r#""id": "1""#),
    (r#"name = "a""#, r#""secret": "canary-old""#, r#""id": "1", "secret": "canary-returned""#),
    (r#"name = "db://${upper(var.secret)}@host""#, r#""name": "a""#, r#""name": "canary-returned""#),
    (r#"names = ["a", var.secret]"#, r#""names": ["a"]"#, ""),
    (r#"tags = { (var.secret) = "a", b = var.secret }"#, r#""tags": {"b": "c"}"#, ""),
    (r#"extra = { a = [{ b = jsonencode(var.secret) }] }"#, r#""extra": {"a": [{"b": "c"}]}"#, ""),
    (r#"secret_tags = { canary_key = "canary-1" }"#, r#""secret_tags": {"canary_key": "canary-2"}"#, ""),
    (r#"secret_extra = { canary_key = ["canary-1"] }"#, r#""secret_extra": {"canary_key": ["canary-2"]}"#, ""),
    (
        r#"members = [{ key = "canary-1" }]"#,
        r#""members": [{"key": "canary-2"}]"#,
        r#""members": [{"key": "canary-3"}]"#,
    ),
    (r#"rule { key = "canary-1" }"#, r#""rule": [{"key": "canary-2"}]"#, r#""rule": [{"key": "canary-3"}]"#),
    (r#"list = [{ key = "canary-1" }]"#, r#""list": [{"key": "canary-2"}, {"key": "canary-3"}]"#, r#""list": []"#),
    (
        r#"secret_map = { canary_key = { text = "canary-1" } }"#,
        r#""secret_map": {"canary_key": {"text": "canary-2"}}"#,
        "",
    ),
    (r#"entries = { (var.secret) = { text = "a" } }"#, "", r#""id": "1""#),
    ("dynamic \"rule\" {\nfor_each = [var.secret]\ncontent { text = rule.value }\n}", "", r#""id": "1", "rule": []"#),
];

/// Each ends in an error.
const SENSITIVE_AND_WRONG: &[Case] = &[
    ("size = var.secret", "", ""),
    ("size = tonumber(var.secret)", "", ""),
    ("name = {}[var.secret]", "", ""),
    ("name = lookup({}, var.secret)", "", ""),
    ("name = regex(\"(${var.secret}\", \"a\")", "", ""),
    ("name = templatestring(local.template, {})\n}\nlocals {\ntemplate = \"$${${var.secret}}\"", "", ""),
    ("tags = { for key in [var.secret, var.secret] : key => 1 }", "", ""),
    ("for_each = toset([var.secret])", "", ""),
    ("lifecycle {\nprecondition {\ncondition = var.secret == \"\"\nerror_message = var.secret\n}\n}", "", ""),
    ("short = var.secret", "", ""),
    ("doc = var.secret", "", ""),
    ("unique = { (var.secret) = var.secret }", "", ""),
    ("lower = var.secret", "", ""),
    (r#"members = [{ key = "canary-1", short = "b" }]"#, "", ""),
    (r#"rule { key = ["canary-1"] }"#, "", ""),
    (r#"secret_tags = { canary_key = [] }"#, "", ""),
    // Terraform's own message names the key.
    (r#"secret_map = { key = { lower = "canary-1" } }"#, "", ""),
    (r#"secret_map = { canary_key = { short = "canary-1" } }"#, "", ""),
    (r#"secret_map = { canary_key = { id = "canary-1" } }"#, "", ""),
    (r#"name = "a""#, r#""secret_counts": {"canary_key": "canary-1"}"#, ""),
];

const NEVER_STORED: &[Case] = &[
    (r#"once = "canary-1""#, r#""name": "a""#, r#""id": "1""#),
    (r#"once = "${base64encode(var.passing)}${var.passing}""#, "", r#""id": "1""#),
    (r#"once_tags = { canary_key = "canary-1" }"#, "", r#""id": "1""#),
    (r#"once_map = { canary_key = { text = "canary-1" } }"#, "", r#""id": "1""#),
    (r#"once_map = { canary_key = { text = "a" } }"#, "", ""),
    (r#"once_short = "canary-1""#, "", ""),
    ("name = var.passing", "", ""),
    ("tags = { (var.passing) = 1 }", "", ""),
];

#[test]
fn sensitive_values_are_masked_everywhere() {
    assert_no_leaks(SENSITIVE, false);
}

#[test]
fn errors_do_not_quote_sensitive_values() {
    for case in SENSITIVE_AND_WRONG {
        assert_eq!(planlens::run(&scenario_of(case), &Options::default()).status(), Status::Fails, "{case:?}");
    }
    assert_no_leaks(SENSITIVE_AND_WRONG, false);
}

#[test]
fn write_only_and_ephemeral_values_are_in_no_output() {
    assert_no_leaks(NEVER_STORED, true);
}

#[test]
fn revealing_shows_a_sensitive_value() {
    let scenario = scenario_of(&SENSITIVE[0]);
    let shown = page(&scenario, &planlens::run(&scenario, &Options::default()), true);
    assert!(shown.contains("canary-new") && shown.contains("canary-old"));
}

fn scenario_of((arguments, prior, returned): &Case) -> Scenario {
    let unless_empty = |inner: &str, whole: String| if inner.is_empty() { String::new() } else { whole };
    scenario(&[
        ("provider.go", PROVIDER),
        ("main.tf", &(resource(arguments) + VARIABLES)),
        ("terraform.tfstate", &unless_empty(prior, format!("{{{prior}}}"))),
        ("applied.json", &unless_empty(returned, format!(r#"{{"demo_thing.x": {{{returned}}}}}"#))),
    ])
}

fn assert_no_leaks(cases: &[Case], is_never_stored: bool) {
    let mut leaks = BTreeSet::new();
    for case in cases {
        let scenario = scenario_of(case);
        let report = planlens::run(&scenario, &Options { fixes: true, ..Options::default() });
        assert_ne!(report.status(), Status::Unusable, "{case:?}{}", output::diagnostics_text(&report));
        let outputs = [
            ("text", output::text(&report, &output::Options { trace: true })),
            ("diagnostics", output::diagnostics_text(&report)),
            ("JSON", json(&report, is_never_stored)),
            ("explanations", explanations(&report)),
            ("edits and versions", reruns(&scenario, &report)),
            ("page", page(&scenario, &report, is_never_stored)),
            ("exports", exports(&scenario)),
            ("next state", if is_never_stored { next_state(&scenario) } else { String::new() }),
        ];
        for (name, text) in outputs {
            let text = text.to_lowercase();
            leaks.extend(text.find("canary").map(|at| {
                let around = &text[text.floor_char_boundary(at.saturating_sub(90))..text.ceil_char_boundary(at + 40)];
                format!("{} in {name}: {around:?}", case.0)
            }));
        }
    }
    assert!(leaks.is_empty(), "{}", Vec::from_iter(leaks).join("\n"));
}

/// As in Terraform, a change holds sensitive values in the clear.
fn json(report: &Report, with_changes: bool) -> String {
    let mut output = output::json(report, &output::Options { trace: true });
    if !with_changes {
        output.resource_changes.clear();
        output.apply.iter_mut().flat_map(|apply| &mut apply.next_plan).for_each(|next| next.resource_changes.clear());
    }
    output::json_text(&output)
}

fn explanations(report: &Report) -> String {
    let places = report.trace.steps.iter().flat_map(|step| step.path.ancestors().map(|path| (step.call, path)));
    let mut answers = Vec::from_iter(places.map(|(call, path)| insight::why(report, call, path)));
    let names = report.plan.resources.iter().flat_map(|planned| planned.change.after.names());
    answers.extend(names.flat_map(|name| insight::explain(report, name).unwrap()));
    output::why_text(report, &answers)
}

fn reruns(scenario: &Scenario, report: &Report) -> String {
    let edits = insight::try_edits(scenario, &Options::default(), report);
    let versions = insight::compare_versions(scenario, &Options::default()).into_iter().map(|group| {
        format!("{}{:?}", group.plan_text, group.divergence.map(|divergence| (divergence.older, divergence.newer)))
    });
    edits.map(|edit| format!("{}{:?}", edit.path, edit.summary)).chain(versions).collect()
}

/// What the worker answers at every step, and for a pointer on each word of the resource.
fn page(scenario: &Scenario, report: &Report, revealed: bool) -> String {
    let (mut session, all) = (Session::default(), Window { start: 0, len: 1000 });
    let show = |scenario, step| {
        let selection = Selection { step, path: None };
        let query = Box::new(Query {
            selection,
            revealed,
            tree: all,
            map_columns: Window { start: 0, len: 1 },
            ..Query::default()
        });
        Request::Show { scenario, fresh: false, query }
    };
    let steps = report.trace.steps.len() as u32;
    let mut requests = vec![show(Some(scenario.clone()), None)];
    requests.extend((0..steps).map(|step| show(None, Some(step))));
    requests.extend((1..50).step_by(3).map(|column| {
        let place = Place { file: "main.tf".into(), at: Position { line: 2, column } };
        Request::Hover { place, step: steps.saturating_sub(1), revealed }
    }));
    requests.into_iter().map(|request| format!("{:?}", session.answer(request))).collect()
}

/// A link, a saved file and the Markdown report are all made from the redacted scenario.
fn exports(scenario: &Scenario) -> String {
    let request = Request::Redact(Shared { scenario: scenario.clone(), ..Shared::default() });
    let Reply::Redacted(mut redacted) = Session::default().answer(request) else { panic!("no redaction") };
    let link = planlens_share::link::write(&redacted.shared).unwrap();
    redacted.shared = planlens_share::link::read(&link).unwrap().unwrap();
    let shared = &redacted.shared;
    let markdown = insight::markdown(&planlens::run(&shared.scenario, &Options::default()), &shared.scenario.files);
    format!("{}{markdown}{:?}", planlens_share::file::write(shared), redacted.notes)
}

fn next_state(scenario: &Scenario) -> String {
    match Session::default().answer(Request::Edit { scenario: scenario.clone(), edit: Edit::Apply }) {
        Reply::Edited(edited) => {
            let state = edited.next_round.map(|next| next.files["terraform.tfstate"].clone());
            state.unwrap_or_default() + &edited.scenario.files["applied.json"]
        }
        other => format!("{other:?}"),
    }
}
