use serde_json::{Value, json};

use super::{Recording, Simulation};

const GO: &str = r#"resp.Diagnostics.AddAttributeError(req.Path, "Too big", text)"#;

fn differences(want: &Value, got: &Value) -> Vec<String> {
    let recording = Recording::parse(&want.to_string(), None).unwrap();
    let exit_status = i32::from(recording.outcome.fails());
    recording.differences(&Simulation { json: &got.to_string(), text: "", exit_status }, GO)
}

fn planned(change: Value) -> Value {
    json!({"resource_changes": [{"address": "demo_a.x", "change": change}]})
}

fn failed(summary: &str, detail: &str) -> Value {
    json!({"diagnostics": [{"severity": "error", "summary": summary, "detail": detail}]})
}

#[test]
fn names_the_path_of_a_different_value() {
    let found = differences(&planned(json!({"after": {"a": [1, null]}})), &planned(json!({"after": {"a": [1, 2]}})));
    assert_eq!(found, ["plan.demo_a.x.after.a[1]: want null, got 2"]);
}

#[test]
fn ignores_random_ids_and_the_order_of_replace_paths() {
    let want = planned(json!({"after": "00000000-0000-0000-0000-000000000000", "replace_paths": [["a"], ["b"]]}));
    let got = planned(json!({"after": "12345678-0000-0000-0000-0000000000ff", "replace_paths": [["b"], ["a"]]}));
    assert_eq!(differences(&want, &got), [""; 0]);
}

#[test]
fn the_providers_text_is_exact() {
    let found = differences(&failed("Too big", "9"), &failed("Too big", "8"));
    assert_eq!(found, [r#"plan: missing "Too big": 9"#, r#"plan: extra "Too big": 8"#]);
}

#[test]
fn terraforms_prose_may_differ_but_not_its_path() {
    let want = failed("Invalid plan", "planned an invalid value for demo_a.x.name: no.");
    assert_eq!(differences(&want, &failed("Invalid plan", "See demo_a.x.name.")), [""; 0]);
    let found = differences(&want, &failed("Invalid plan", "See demo_a.x.size."));
    assert_eq!(found, [r#"plan: "Invalid plan" does not name demo_a.x.name"#]);
}

#[test]
fn a_missing_next_plan_or_unresolved_code_is_a_difference() {
    let found = differences(&json!({"apply": {"next_plan": {}}}), &json!({"unresolved": ["client"]}));
    assert_eq!(found, [r#"plan: unresolved "client""#, "next plan: absent"]);
}

#[test]
fn text_is_compared_without_its_prose() {
    let recording = Recording::parse("{}", Some("Prose\n  + legend\n\n  # a\n  + b\n")).unwrap();
    let differences = |text| recording.differences(&Simulation { json: "{}", text, exit_status: 0 }, "");
    assert_eq!(differences("  # a\n  + b\n\nFindings\n  c\n"), [""; 0]);
    assert_eq!(differences("  # a\n"), [r#"text line 2: want "  + b", got "(absent)""#]);
}
