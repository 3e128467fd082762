//! A canary, hidden in many places, is looked for in every output.

use std::collections::BTreeSet;

use planlens::view::Session;
use planlens::{Options, Report, Status, insight, output};
use planlens_protocol::{
    Edit, Edited, Files, Place, Position, Query, Reply, Request, Scenario, Selection, Shared, Window,
};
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
    ("name = provider::demo::twice(var.secret)", r#""name": "a""#, r#""id": "1""#),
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

/// A resource that is replaced while its secret changes, and the start of one that takes the secret up.
macro_rules! replaced {
    ($($rest:literal),*) => {
        concat!("zone = \"b\"\nsecret = \"canary-new\"\nlist = [{ key = \"canary-1\" }]\n}\n", $($rest),*)
    };
}

/// Terraform loses the mark on the way, and so its plan may print the value.
const LAPSED: &[Case] = &[
    (replaced!("resource \"terraform_data\" \"b\" {\ninput = demo_thing.x.secret"), r#""zone": "a""#, r#""id": "1""#),
    (replaced!("resource \"terraform_data\" \"b\" {\ninput = demo_thing.x"), r#""zone": "a""#, r#""id": "1""#),
    (replaced!("output \"o\" {\nvalue = [for entry in demo_thing.x.list : entry.key]"), r#""zone": "a""#, ""),
    (
        replaced!(
            "resource \"terraform_data\" \"b\" {\nfor_each = { a = upper(demo_thing.x.secret) }\n",
            "input = { (each.value) = jsonencode(each.value) }"
        ),
        r#""zone": "a""#,
        "",
    ),
    (
        replaced!(
            "resource \"terraform_data\" \"b\" {\nlifecycle {\nprecondition {\n",
            "condition = demo_thing.x.zone == \"a\"\nerror_message = demo_thing.x.list[0].key\n}\n}"
        ),
        r#""zone": "a""#,
        "",
    ),
    (
        "zone = \"b\"\nname = var.secret\nlifecycle { ignore_changes = [name] }",
        r#""zone": "a", "name": "a""#,
        r#""id": "1""#,
    ),
    (
        "zone = \"b\"\ntags = { a = var.secret }\nlifecycle { ignore_changes = [tags[\"a\"]] }",
        r#""zone": "a", "tags": {"a": "b"}"#,
        r#""id": "1""#,
    ),
    (
        "names = [terraform_data.a.output]\nrule { text = terraform_data.a.output }\n}\n\
         output \"o\" { value = terraform_data.a.output }\nresource \"terraform_data\" \"a\" {\ninput = var.secret",
        "",
        r#""id": "1""#,
    ),
    (
        "tags = terraform_data.a.output\n}\nresource \"terraform_data\" \"a\" {\ninput = { a = var.secret }",
        "",
        r#""id": "1", "tags": {"a": "canary-returned"}"#,
    ),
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
    (r#"secret_map = { canary_key = { lower = "canary-1" } }"#, "", ""),
    ("rule { notes = { canary_key = var.secret } }", "", r#""id": "1", "rule": [{"notes": {"canary_other": "a"}}]"#),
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
    ("once = provider::demo::twice(var.passing)", "", r#""id": "1""#),
    (r#"once_short = "canary-1""#, "", ""),
    ("name = var.passing", "", ""),
    ("tags = { (var.passing) = 1 }", "", ""),
];

#[test]
fn sensitive_values_are_masked_everywhere() {
    assert_no_leaks(SENSITIVE.iter().map(scenario_of), Kind::Sensitive);
}

#[test]
fn a_secret_stays_masked_where_terraform_loses_its_mark() {
    assert_no_leaks(LAPSED.iter().map(scenario_of), Kind::Lapsed);
}

#[test]
fn an_old_secret_stays_masked_in_what_terraform_data_handed_on() {
    let config = "name = terraform_data.a.output\nlist = [{ text = terraform_data.a.output }]\n}\n\
                  output \"o\" { value = [terraform_data.a.output] }\nresource \"terraform_data\" \"a\" {\ninput = var.secret";
    let request = Request::Edit { scenario: scenario_of(&(config, "", "")), edit: Edit::Apply };
    let Reply::Edited(Edited { next_round: Some(applied), .. }) = Session::default().answer(request) else {
        panic!("no apply")
    };
    let edited = |input: &str| {
        let mut next = applied.clone();
        next.files.insert("main.tf".into(), resource(&config.replace("var.secret", input)) + VARIABLES);
        next
    };
    assert_no_leaks(["var.secret", "upper(var.secret)", "\"public\""].map(edited), Kind::Lapsed);
}

#[test]
fn an_attribute_that_is_not_simulated_stays_masked() {
    let quoted = |declared| {
        let mut scenario = scenario_of(&(SENSITIVE[0].0, SENSITIVE[0].1, ""));
        scenario.files.insert("provider.go".into(), format!("\"secret\": schema.{declared},"));
        scenario
    };
    let declared = [
        "StringAttribute{\nSensitive: true,\n...\n}",
        "ListAttribute{\nSensitive: true,\n...\n}",
        "ListAttribute{Optional: true, Sensitive: true, ElementType: elsewhere}",
    ];
    assert_no_leaks(declared.map(quoted), Kind::Sensitive);
}

#[test]
fn revealing_shows_the_plan_that_terraform_prints() {
    let plan = |revealed| {
        let query = Box::new(Query { revealed, ..Query::default() });
        match Session::default().answer(Request::Show { scenario: Some(scenario_of(&LAPSED[0])), fresh: true, query }) {
            Reply::Shown { summary: Some(summary), .. } => summary.plan_text,
            other => panic!("{other:?}"),
        }
    };
    assert!(plan(true).contains(r#"+ input  = "canary-new""#));
    assert_eq!(*plan(false), plan(true).replace(r#""canary-new""#, "(sensitive value)"));
}

#[test]
fn errors_do_not_quote_sensitive_values() {
    for case in SENSITIVE_AND_WRONG {
        assert_eq!(planlens::run(&scenario_of(case), &Options::default()).status(), Status::Fails, "{case:?}");
    }
    assert_no_leaks(SENSITIVE_AND_WRONG.iter().map(scenario_of), Kind::Sensitive);
}

#[test]
fn write_only_and_ephemeral_values_are_in_no_output() {
    assert_no_leaks(NEVER_STORED.iter().map(scenario_of), Kind::NeverStored);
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

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Sensitive,
    Lapsed,
    NeverStored,
}

fn assert_no_leaks(scenarios: impl IntoIterator<Item = Scenario>, kind: Kind) {
    let (mut leaks, is_never_stored) = (BTreeSet::new(), kind == Kind::NeverStored);
    for scenario in scenarios {
        let case = scenario.files["main.tf"].replace(VARIABLES, "");
        let report = planlens::run(&scenario, &Options { fixes: true, ..Options::default() });
        assert_ne!(report.status(), Status::Unusable, "{case}{}", output::diagnostics_text(&report));
        let outputs = [
            ("text", text(&report, kind)),
            ("diagnostics", output::diagnostics_text(&report)),
            ("JSON", json(&report, is_never_stored)),
            ("explanations", explanations(&report)),
            ("edits and versions", reruns(&scenario, &report)),
            ("page", page(&scenario, &report, is_never_stored)),
            ("Markdown", insight::markdown(&report, &Files::new())),
            ("exports", exports(&scenario)),
            ("next state", if is_never_stored { next_state(&scenario) } else { String::new() }),
        ];
        for (name, text) in outputs {
            let text = text.to_lowercase();
            leaks.extend(text.find("canary").map(|at| {
                let around = &text[text.floor_char_boundary(at.saturating_sub(90))..text.ceil_char_boundary(at + 40)];
                format!("{case} in {name}: {around:?}")
            }));
        }
    }
    assert!(leaks.is_empty(), "{}", Vec::from_iter(leaks).join("\n"));
}

/// The command line prints Terraform's own plans, whatever they give away.
fn text(report: &Report, kind: Kind) -> String {
    let next = report.apply.iter().flat_map(|applied| &applied.next_plan);
    let plans = [&report.plan].into_iter().chain(next).filter(|_| kind == Kind::Lapsed);
    let text = output::text(report, &output::Options { trace: true });
    plans.fold(text, |text, plan| text.replace(&output::plan_text(report, plan), ""))
}

/// As in Terraform, a change holds sensitive values in the clear, and an invalid plan is reported at its whole path.
fn json(report: &Report, with_changes: bool) -> String {
    let mut output = output::json(report, &output::Options { trace: true });
    if !with_changes {
        output.resource_changes.clear();
        output.output_changes.clear();
        for next in output.apply.iter_mut().flat_map(|apply| &mut apply.next_plan) {
            next.resource_changes.clear();
            next.output_changes.clear();
        }
    }
    output::json_text(&output).replacen("invalid value for demo_thing.x.secret_map.canary_key", "", 1)
}

fn explanations(report: &Report) -> String {
    let places = report.trace.steps.iter().flat_map(|step| step.path.ancestors().map(|path| (step.call, path)));
    let mut answers = Vec::from_iter(places.map(|(call, path)| insight::why(report, call, path)));
    for planned in &report.plan.resources {
        let paths = planned.change.after.names().iter().map(|name| format!("{}.{name}", planned.address));
        answers.extend(paths.flat_map(|path| insight::explain(report, &path).unwrap()));
    }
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
    let (mut session, all) = (Session::default(), Window { len: 1000, ..Window::default() });
    let show = |scenario, step| {
        let selection = Selection { step, path: None };
        let query = Box::new(Query {
            selection,
            revealed,
            tree: all,
            map_columns: Window { len: 1, ..Window::default() },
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
