//! Files as people save them, and the forms in which Terraform gives them. `forms/` holds its real output.

use planlens::{Status, output};
use planlens_engine::Action;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use crate::{assert_refused, resource, run};

const PROVIDER: &str = r#"package provider

// Größe
type größe struct{}

const name = `ünï
code`

func (größe) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
  resp.Schema = schema.Schema{Attributes: map[string]schema.Attribute{
    "id":   schema.StringAttribute{Computed: true},
    "name": schema.StringAttribute{Optional: true, Computed: true, Default: stringdefault.StaticString(name)},
    "size": schema.Int64Attribute{Optional: true},
  }}
}
"#;
const TIDY: [(&str, &str); 5] = [
    ("provider.go", PROVIDER),
    ("main.tf", "variable \"größe\" {}\nresource \"demo_thing\" \"日本\" {\n  size = var.größe # 😀\n}\n"),
    ("terraform.tfvars", "größe = 2\n"),
    ("terraform.tfstate", "{\n  \"id\": \"é\",\n  \"name\": \"ünï\\ncode\",\n  \"size\": 1\n}\n"),
    ("applied.json", "{\n  \"demo_thing.日本\": {\"id\": \"é\"}\n}\n"),
];
const CONFIG: &str = "resource \"terraform_data\" \"x\" {\n  input = { name = \"café\", ports = [80, 443] }\n}\n";

fn with(name: &'static str, text: &'static str) -> Vec<(&'static str, &'static str)> {
    TIDY.into_iter().chain([(name, text)]).collect()
}

#[test]
fn untidy_files_plan_as_tidy_ones_do() {
    let printed = |files: &[(&str, &str)]| {
        let report = run(files);
        output::text(&report, &output::Options { trace: true }) + &output::diagnostics_text(&report)
    };
    let tidy = printed(&TIDY);
    assert!(tidy.contains("~ size = 1 -> 2") && tidy.contains("  name = <<-EOT"), "{tidy}");
    let ways: [fn(&str) -> String; 5] = [
        |text| text.replace('\n', "\r\n"),
        |text| format!("\u{feff}{text}"),
        |text| text.replace("  ", "\t"),
        |text| text.trim_end().into(),
        |text| format!("{text} \n\n"),
    ];
    for untidy in ways {
        let texts = TIDY.map(|(name, text)| (name, untidy(text)));
        let mut files = Vec::from_iter(texts.iter().map(|(name, text)| (*name, text.as_str())));
        files.extend([("empty.go", ""), ("empty.tf", "\n"), ("empty.tf.json", ""), ("empty.auto.tfvars", "\u{feff}")]);
        assert_eq!(printed(&files), tidy, "{texts:?}");
    }
}

#[test]
fn each_form_of_state_and_configuration_plans_alike() {
    let json = r#"{"resource": {"terraform_data": {"x": {"input": {"name": "café", "ports": [80, 443]}}}}}"#;
    let bare =
        r#"{"id": "1", "input": {"name": "café", "ports": [80, 443]}, "output": {"name": "café", "ports": [80, 443]}}"#;
    for (state, action) in [
        (include_str!("forms/state.tfstate"), Action::NoOp),
        (include_str!("forms/shown-state.json"), Action::NoOp),
        (include_str!("forms/shown-plan.json"), Action::NoOp),
        (bare, Action::NoOp),
        (include_str!("forms/empty.tfstate"), Action::Create),
        (include_str!("forms/shown-empty.json"), Action::Create),
        ("", Action::Create),
    ] {
        for (config, name) in [(("main.tf", CONFIG), "terraform.tfstate"), (("main.tf.json", json), "state.json")] {
            let report = run(&[config, (name, state)]);
            assert_eq!((report.status(), report.plan.resources[0].change.action), (Status::Planned, action), "{state}");
        }
    }
}

#[test]
fn what_cannot_be_read_is_refused_with_its_cause_and_cure() {
    let (plan_text, state_text) = (include_str!("forms/plan.txt"), include_str!("forms/state.txt"));
    for (name, text, words) in [
        ("provider.go", "“id”: schema.StringAttribute{Computed: true},", "Go needs straight quotes"),
        ("provider.go", "\"id\": {\nType: schema.TypeString,\n},", "written with terraform-plugin-sdk (SDKv2)"),
        ("provider.go", "> \"id\": schema.StringAttribute{Computed: true},", "is quoted with `>`"),
        ("provider.go", "\"id\": schema.StringAttribute{\n-\tOptional: true,\n+\tComputed: true,\n},", "is a diff"),
        ("provider.go", "Try:\n```diff\n+\"id\": schema.StringAttribute{Computed: true},\n```", "is a diff"),
        ("main.tf", "> locals {}", "is quoted with `>`"),
        ("main.tf", "locals {\n+  a = 1\n}", "is a diff"),
        ("terraform.tfstate", "> {}", "is quoted with `>`"),
        ("main.tf", "resource “a” “b” {}", "This is a curly quote"),
        ("main.tf", "```hcl\nlocals {}\n```", "Markdown fence"),
        ("main.tf", plan_text, "what Terraform prints for people"),
        ("main.tf", PROVIDER, "This looks like Go"),
        ("main.tf", include_str!("forms/state.tfstate"), "belongs in terraform.tfstate"),
        ("terraform.tfstate", "{“id”: 1}", "straight double quotes"),
        ("terraform.tfstate", "```json\n{}\n```", "Markdown fences"),
        ("terraform.tfstate", "\u{fffd}\u{fffd}{\0}\0", "is UTF-16"),
        ("terraform.tfstate", r#"{"version": 3, "modules": []}"#, "Only version 4 can be read"),
        ("terraform.tfstate", plan_text, "Plan text is not a state"),
        ("terraform.tfstate", state_text, "Plan text is not a state"),
        ("more.tf", "module \"a\" { source = \"a/b/c\" }", "Modules are not simulated"),
        ("more.tf", "import {\nto = a.b\nid = 1\n}", "Import blocks are not simulated"),
        (
            "more.tf",
            "resource \"terraform_data\" \"a\" {\nprovisioner \"file\" {}\n}",
            "Provisioners are not simulated",
        ),
    ] {
        assert_refused(&with(name, text), words);
    }
}

#[test]
fn identity_and_the_outside_world_are_said_not_to_be_simulated() {
    let go = format!("{PROVIDER}func (größe) IdentitySchema() {{}}");
    let notes = run(&[("provider.go", &go), ("main.tf", &resource(""))]).notes;
    assert_eq!(notes, ["The identity of demo_thing is not simulated, and neither are its checks."]);

    for call in ["os.ReadFile", "http.Get"] {
        let go = PROVIDER.replace("stringdefault.StaticString(name)", "fetched()")
            + &format!(
                "func fetched() defaults.String {{ x, _ := {call}(\"a\"); return stringdefault.StaticString(fmt.Sprint(x)) }}"
            );
        let report = run(&[("provider.go", &go), ("main.tf", &resource(""))]);
        assert_eq!(
            (report.status(), report.trace.unresolved[0].missing.name.as_str()),
            (Status::PartlySimulated, call)
        );
    }
}

#[test]
fn a_data_source_that_needs_the_api_says_what_stands_for_its_result() {
    let report = run(&[
        ("provider.go", r#""id": schema.StringAttribute{Computed: true},"#),
        ("main.tf", r#"data "demo_thing" "x" {}"#),
        ("applied.json", r#"{"data.demo_thing.x": {"id": "1"}}"#),
    ]);
    let text = output::text(&report, &output::Options { trace: true });
    assert!(text.contains("assumed to read what applied.json gives"), "{text}");
}

#[test]
fn an_upgrader_skips_undefined_attributes_only_if_it_asks_to() {
    let status = |read: &str, attributes: &str| {
        let go = PROVIDER.replace("schema.Schema{", "schema.Schema{Version: 1, ")
            + &format!(
                "func (größe) UpgradeState(context.Context) map[int64]resource.StateUpgrader {{
                    return map[int64]resource.StateUpgrader{{0: {{StateUpgrader: func(
                        ctx context.Context, req resource.UpgradeStateRequest, resp *resource.UpgradeStateResponse,
                    ) {{
                        ty := resp.State.Schema.Type().TerraformType(ctx)
                        resp.State.Raw, _ = req.RawState.{read}
                    }}}}}}
                }}"
            );
        let state = format!(r#"{{"schema_version": 0, "attributes": {attributes}}}"#);
        run(&[("provider.go", &go), ("main.tf", &resource("")), ("terraform.tfstate", &state)]).status()
    };
    let lenient = "UnmarshalWithOpts(ty, tfprotov6.UnmarshalOpts{
        ValueFromJSONOpts: tftypes.ValueFromJSONOpts{IgnoreUndefinedAttributes: true}})";
    assert_eq!(status("Unmarshal(ty)", r#"{"id": "1"}"#), Status::Planned);
    assert_eq!(status("Unmarshal(ty)", r#"{"id": "1", "gone": 1}"#), Status::PartlySimulated);
    assert_eq!(status(lenient, r#"{"id": "1", "gone": 1}"#), Status::Planned);
}

#[test]
fn made_up_identifiers_differ() {
    let go = r#""uuid": schema.StringAttribute{Computed: true},"#;
    let scenario = crate::scenario(&[("provider.go", go), ("main.tf", &resource("count = 2"))]);
    let report = planlens::run(&scenario, &planlens::Options { invent_results: true, ..Default::default() });
    let next = report.apply.unwrap().next_plan.unwrap();
    assert_ne!(next.resources[0].change.after, next.resources[1].change.after);
}
