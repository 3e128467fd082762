//! Each limit gives one refusal that names it. Without the limit, each of these would exhaust time, memory or the stack.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use planlens::{Status, output};
use planlens_share::link;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use crate::{assert_refused, resource, run};

const MANY: usize = 20_000;

/// A provider whose `name` has a modifier with this body.
fn provider(body: &str) -> String {
    format!(
        r#"resp.Schema = schema.Schema{{Attributes: map[string]schema.Attribute{{
            "name":  schema.StringAttribute{{Optional: true, PlanModifiers: []planmodifier.String{{m{{}}}}}},
            "extra": schema.DynamicAttribute{{Optional: true}},
        }}}}
        type m struct{{}}
        func (m) PlanModifyString(ctx context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse) {{
            {body}
        }}"#
    )
}

#[track_caller]
fn assert_go_refused(body: &str, words: &str) {
    assert_refused(&[("provider.go", &provider(body)), ("main.tf", &resource(""))], words);
}

fn nested((open, core, close): (&str, &str, &str), depth: usize) -> String {
    format!("{}{core}{}", open.repeat(depth), close.repeat(depth))
}

fn output_of(expression: &str) -> String {
    format!("output \"o\" {{\n  value = {expression}\n}}\n")
}

/// Locals up to `local.last`, each of which applies `step` to the one before, which it calls `X`.
fn chain(first: &str, step: &str, count: usize) -> String {
    let steps = (1..=count).map(|n| format!("v{n} = {}\n", step.replace('X', &format!("local.v{}", n - 1))));
    format!("locals {{\nv0 = {first}\n{}last = local.v{count}\n}}\n", String::from_iter(steps))
}

#[test]
fn deeply_nested_go_is_refused() {
    let expressions =
        [("(", "1", ")"), ("- ", "1", ""), ("[]any{", "1", "}"), ("func() any { return ", "1", "}()"), ("", "a", ".b")];
    let statements = [("{", "", "}"), ("if true {", "", "}"), ("switch { default: ", "", "}")];
    let types = [("[]", "int", ""), ("struct{ a ", "int", "}"), ("func() ", "int", "")];
    for (start, shapes) in [("_ = ", &expressions[..]), ("", &statements), ("var _ ", &types)] {
        for &shape in shapes {
            assert_go_refused(&format!("{start}{}", nested(shape, MANY)), "nested too deeply: the limit is 256");
        }
    }
}

#[test]
fn long_chains_in_go_run() {
    for body in [
        format!("if 0{} != {MANY} {{ panic(1) }}", "+1".repeat(MANY)),
        format!("{}{{}}", "if false { panic(1) } else ".repeat(MANY)),
        format!("type node struct{{ next *node }}; var head *node; for range {MANY} {{ head = &node{{head}} }}"),
        format!("f := func() {{}}; for range {MANY} {{ g := f; f = func() {{ g() }} }}"),
        format!("var v attr.Value = types.StringNull(); for range {MANY} {{ v = types.DynamicValue(v) }}"),
    ] {
        let report = run(&[("provider.go", &provider(&body)), ("main.tf", &resource(""))]);
        assert_eq!(report.status(), Status::Planned, "{}", output::diagnostics_text(&report));
    }
}

#[test]
fn endless_go_is_stopped() {
    for body in ["for {}", "again: goto again", "for { func() { defer func() { recover() }(); for {} }() }"] {
        assert_go_refused(body, "step limit");
    }
    for body in [
        "var f func(); f = func() { f() }; f()",
        r#"m := map[string]any{}; m["a"] = m; fmt.Sprint(m)"#,
        r#"m := map[string]any{}; m["a"] = m; json.Marshal(m)"#,
        r#"for p := path.Empty(); ; { p = p.AtName("a") }"#,
        r#"for p := path.MatchRoot("a"); ; { p = p.AtParent() }"#,
        r#"for p := tftypes.NewAttributePath(); ; { p = p.WithElementKeyInt(0) }"#,
        "var v attr.Value = types.StringNull(); for { v = types.ListValueMust(v.Type(ctx), []attr.Value{v}) }",
    ] {
        assert_go_refused(body, "depth limit");
    }
}

#[test]
fn go_that_grows_is_stopped() {
    for body in [
        r#"for s := "a"; ; { s += s }"#,
        "_ = make([]int, 1<<40)",
        r#"_ = strings.Repeat("a", 1<<40)"#,
        r#"s := strings.Repeat("a", 1<<20); _ = strings.ReplaceAll(s, "a", s)"#,
        "var v attr.Value = types.StringNull(); for { v = types.ListValueMust(v.Type(ctx), []attr.Value{v, v}) }",
    ] {
        assert_go_refused(body, "memory limit");
    }
    assert_go_refused("_ = 1e999999999", "too large");

    let doubling = r#"all := map[string]schema.Attribute{}
        for range 30 {
            nested := schema.SingleNestedAttribute{Optional: true, Attributes: all}
            all = map[string]schema.Attribute{"a": nested, "b": nested}
        }
        resp.Schema = schema.Schema{Attributes: all}"#;
    assert_refused(&[("provider.go", doubling), ("main.tf", &resource(""))], "memory limit");
}

#[test]
fn many_calls_share_one_budget() {
    let refused = |body, words| {
        assert_refused(&[("provider.go", &provider(body)), ("main.tf", &resource("count = 3000"))], words);
    };
    refused("for {}", "step limit");
    refused(r#"fmt.Print(strings.Repeat("a", 1<<19))"#, "all its calls together");
    refused("for range 100000 {}", "all its calls together");
}

#[test]
fn many_errors_in_a_set_are_all_reported_and_the_first_at_their_elements() {
    let schema = r#""o": schema.SetNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{
        Attributes: map[string]schema.Attribute{
            "a": schema.StringAttribute{Required: true, Validators: []validator.String{stringvalidator.OneOf("")}},
        },
    }},"#;
    let config = resource(&format!("o = [{}]", String::from_iter((0..150).map(|n| format!("{{ a = \"{n:03}\" }},")))));
    let report = run(&[("provider.go", schema), ("main.tf", &config)]);
    let places = Vec::from_iter(report.diagnostics().map(|error| report.sources.text(error.span.unwrap()).unwrap()));
    assert_eq!((places.len(), places[99], &places[100][..3]), (150, r#""099""#, "[{ "));
}

#[test]
fn deeply_nested_configuration_is_refused() {
    for shape in [
        ("[", "1", "]"),
        ("abs(", "1", ")"),
        ("\"a${", "1", "}\""),
        ("true ? 1 : ", "1", ""),
        ("(", "1", ")"),
        ("{ a = ", "1", " }"),
        ("-", "1", ""),
    ] {
        assert_eq!(run(&[("main.tf", &output_of(&nested(shape, 60)))]).status(), Status::Planned);
        assert_refused(&[("main.tf", &output_of(&nested(shape, MANY)))], "more than 64 levels");
    }
    for config in ["a {\n".repeat(MANY), output_of(&format!("a{}", "[*]".repeat(MANY)))] {
        assert_refused(&[("main.tf", &config)], "more than 64 levels");
    }
    let ignoring = resource(&format!("lifecycle {{ ignore_changes = [extra{}] }}", ".a".repeat(MANY)));
    for config in [chain("1", "[X]", 300), ignoring, output_of(r#"yamldecode(join("", [for i in range(600) : "- "]))"#)]
    {
        assert_refused(&[("main.tf", &config)], "more than 256 levels");
    }
}

#[test]
fn the_deepest_value_goes_through_every_stage_and_output() {
    let config = chain("1", "{ a = X }", 250) + &resource("extra = local.last");
    let state = format!(r#"{{"extra": {}}}"#, nested((r#"{"a":"#, "2", "}"), 250));
    let report = run(&[
        ("provider.go", &provider("")),
        ("main.tf", &config),
        ("terraform.tfstate", &state),
        ("applied.json", "{}"),
    ]);
    let options = output::Options { trace: true };
    assert!(output::text(&report, &options).contains("~ a = 2 -> 1"));
    assert!(output::json_text(&output::json(&report, &options)).contains(&nested((r#"{"a":"#, "1", "}"), 250)));
}

#[test]
fn a_fragment_of_thousands_of_attributes_is_within_the_limits() {
    let go = String::from_iter((0..4000).map(|n| format!("\"a{n}\": schema.BoolAttribute{{Optional: true}},\n")));
    let report = run(&[("provider.go", &go), ("main.tf", &resource("a3999 = true"))]);
    assert_eq!(report.status(), Status::Planned);
}

#[test]
fn deeply_nested_sets_are_applied() {
    const SET: &str = r#""inner": schema.SetNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{
        Attributes: map[string]schema.Attribute{"#;
    let go = nested((SET, r#""size": schema.Int64Attribute{Computed: true},"#, "}}},"), 28);
    let config = resource(&nested(("inner = [{", "", "}]"), 28));
    let applied = format!(r#"{{"demo_thing.x": {}}}"#, nested((r#"{"inner": ["#, r#"{"size": 1}"#, "]}"), 28));
    let report = run(&[("provider.go", &go), ("main.tf", &config), ("applied.json", &applied)]);
    assert_eq!(report.status(), Status::Planned);
}

#[test]
fn long_chains_in_configuration_run() {
    for config in
        [output_of(&format!("0{}", " + 1".repeat(MANY))), chain("0", "X + 1", MANY) + &output_of("local.last")]
    {
        assert_eq!(run(&[("main.tf", &config)]).plan.outputs[0].after.to_string(), MANY.to_string());
    }
}

#[test]
fn configuration_that_grows_is_refused() {
    for (config, words) in [
        (output_of("1e999999999"), "past the limit of 10000"),
        (output_of("jsondecode(\"1e999999999\")"), "more than 10000 digits"),
        (output_of("setproduct(range(1000), range(1000), range(1000))"), "5000000 values"),
        (output_of("[for a in range(1000) : [for b in range(1000) : [for c in range(1000) : 1]]]"), "5000000 values"),
        (output_of("[for a in range(1000) : [for b in range(1000) : 1 / 7]]"), "5000000 values"),
        (output_of("[for a in range(1000) : [for b in range(1000) : regex(\"a{0,900}\", \"\")]]"), "5000000 values"),
        (output_of(r#"try(format("%999999999999s", 1), 1)"#), "32 MiB"),
        (output_of(r#"indent(999999999999, "a\nb")"#), "32 MiB"),
        (output_of(r#"replace(format("%99999s", 1), " ", format("%99999s", 1))"#), "32 MiB"),
        (chain("\"ab\"", "\"${X}${X}\"", 60), "32 MiB"),
        (chain("10", "X * X", 60), "more than 10000 digits"),
        (chain("1", "[X, X]", 60), "5000000 values"),
        (resource("count = 1e12"), "100000 resource instances"),
        (chain("1", "[X, X]", 16) + &resource("count = 1000\nextra = local.last"), "5000000 values"),
    ] {
        assert_refused(&[("provider.go", &provider("")), ("main.tf", &config)], words);
    }
    // Terraform has a limit of its own here.
    assert!(output::diagnostics_text(&run(&[("main.tf", &output_of("range(1e12)"))])).contains("at most 1024 values"));
}

#[test]
fn oversized_json_is_refused() {
    let (go, config) = (provider(""), resource(""));
    for (value, words) in
        [(nested(("[", "", "]"), MANY), "limit of 256 levels"), ("1e999999999".into(), "limit of 10000")]
    {
        for (name, text) in [
            ("terraform.tfstate", format!(r#"{{"extra": {value}}}"#)),
            ("applied.json", format!(r#"{{"demo_thing.x": {{"extra": {value}}}}}"#)),
            ("more.tf.json", format!(r#"{{"locals": {{"a": {value}}}}}"#)),
        ] {
            assert_refused(&[("provider.go", &go), ("main.tf", &config), (name, &text)], words);
        }
    }
    let path = vec![r#"{"type": "get_attr", "value": "extra"}"#; 5 * MANY].join(",");
    let state = format!(r#"{{"schema_version": 0, "attributes": {{}}, "sensitive_attributes": [[{path}]]}}"#);
    assert_eq!(
        run(&[("provider.go", &go), ("main.tf", &config), ("terraform.tfstate", &state)]).status(),
        Status::Planned
    );
}

#[test]
fn an_oversized_file_is_refused() {
    assert_refused(&[("main.tf", &"#".repeat((32 << 20) + 1))], "main.tf is larger than the limit of 32 MiB");
}

#[test]
fn a_link_that_unpacks_to_gigabytes_is_refused() {
    use miniz_oxide::deflate::core::{CompressorOxide, TDEFLFlush, compress_to_output};
    // After a full flush a block stands alone, so that one megabyte's can be repeated.
    let mut block = Vec::new();
    compress_to_output(&mut CompressorOxide::new(16), &vec![b' '; 1 << 20], TDEFLFlush::Full, |bytes| {
        block.extend_from_slice(bytes);
        true
    });
    let packed = BASE64_URL_SAFE_NO_PAD.encode([&[0x78, 0x9c], &block.repeat(2048)[..]].concat());
    assert_eq!(link::read(&format!("v1={packed}")), Some(Err(planlens_share::Error::UnpacksTooLarge)));
}
