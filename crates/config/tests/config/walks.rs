use planlens_config::{Expansion, Module};
use planlens_value::Hop;

use crate::support::{diagnostic, output, plan, sources};

#[test]
fn an_unknown_remembers_how_it_came() {
    let value = output(
        r#"resource "demo_box" "x" {}
        locals { name = "a-${demo_box.x.id}" }
        output "o" { value = upper(local.name) == "A" ? 1 : 2 }"#,
    );
    let origins =
        std::iter::successors(value.as_unknown().unwrap().origin.as_ref(), |origin| origin.earlier.as_deref());
    let hops = [
        Hop::Function("upper".into()),
        Hop::Reference("local.name".into()),
        Hop::Reference("demo_box.x.id".into()),
        Hop::Step(7),
    ];
    assert_eq!(Vec::from_iter(origins.map(|origin| origin.hop.clone())), hops);
}

#[test]
fn what_is_not_simulated_spreads_and_never_passes_for_unknown() {
    let gap = r#"file("f")"#;
    for expr in [
        "X",
        "\"a${X}\"",
        "upper(X)",
        "X == \"a\"",
        "length(X) + 1",
        "X == \"\" ? 1 : 2",
        "[for x in [1] : x if X == \"\"]",
        "{ (X) = 1 }",
        "try(X, 1)",
        "can(X)",
        "jsondecode(X).a[*]",
        "join(\"\", [uuid(), X])",
        "keys(jsondecode(X))",
        "issensitive(X)",
    ] {
        let (walked, recorder) =
            plan(&[("main.tf", &format!("output \"o\" {{ value = [{}][0] }}", expr.replace('X', gap)))]);
        let value = &walked.outputs[0].value;
        assert!(value.is_not_simulated(), "{expr}: {value}");
        assert_eq!(recorder.missing[0], "file");
    }
    assert_eq!(output(&format!("output \"o\" {{ value = length([{gap}]) }}")).to_string(), "1");
}

#[test]
fn a_block_whose_count_is_not_simulated_has_no_instances() {
    let text = "resource \"other_thing\" \"a\" {}\nresource \"demo_box\" \"x\" { count = other_thing.a.size }";
    let (walked, recorder) = plan(&[("main.tf", text)]);
    assert_eq!(recorder.expansions, vec![Expansion::NotSimulated("other_thing".into()); 2]);
    assert_eq!((walked.diagnostics, recorder.instances), (vec![], vec![]));
}

#[test]
fn no_message_shows_a_secret() {
    for expr in [
        "X + 1",
        "{ a = 1 }[X]",
        "tonumber(X)",
        "lookup({}, X)",
        "regex(\"(${X}\", \"\")",
        "jsondecode(X)",
        "yamldecode(\"[${X}\")",
        "cidrhost(X, 1)",
        "timeadd(X, X)",
        "format(\"%d\", X)",
        "{ for k in [X, X] : k => 1 }",
        "{ (X) = 1 }.canary1",
        "convert({ (X) = [] }, map(string))",
        "templatestring(local.t, {})",
    ] {
        let text = format!(
            "locals {{\n  s = sensitive(\"canary\")\n  t = \"$${{${{local.s}}}}\"\n  e = {}\n}}",
            expr.replace('X', "local.s")
        );
        let found = diagnostic(&text);
        assert!(!found.detail.replace("canary1", "").contains("canary"), "{expr}: {}", found.detail);
    }
}

#[test]
fn only_what_depends_on_a_failure_is_skipped() {
    let text = r#"resource "demo_box" "x" { text = demo_box.bad.id }
        resource "demo_box" "bad" { text = [] }
        resource "demo_box" "late" { text = demo_box.early.text }
        resource "demo_box" "early" {}"#;
    let (walked, recorder) = plan(&[("main.tf", text)]);
    assert_eq!(Vec::from_iter(recorder.instances.iter().map(|(name, _)| name)), ["demo_box.early", "demo_box.late"]);
    assert_eq!(Vec::from_iter(walked.diagnostics.iter().map(|found| found.address.as_deref())), [Some("demo_box.bad")]);
}

#[test]
fn a_cycle_names_its_members() {
    let text = "locals { a = demo_box.x.id }\nresource \"demo_box\" \"x\" { text = local.a }";
    assert_eq!(diagnostic(text).summary, "Cycle: local.a (expand), demo_box.x");
}

#[test]
fn reads_go_through_locals() {
    let text = "locals { a = demo_box.y[0].tags[\"k\"] }\nresource \"demo_box\" \"y\" { count = 1 }\noutput \"o\" { value = local.a }";
    let reads = Module::parse(&sources(&[("main.tf", text)])).0.reads("output.o");
    assert_eq!(
        Vec::from_iter(reads.iter().map(|(address, path)| format!("{address} {path}"))),
        ["demo_box.y[0] tags[\"k\"]"]
    );
}
