//! Runs the built command as a user would.

#![cfg(test)]

use std::fs;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

const PROVIDER: &str = r#"package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
)

type box struct{}

func (*box) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = "demo_box"
}

func (*box) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{Attributes: map[string]schema.Attribute{
		"id":     schema.StringAttribute{Computed: true /* more */},
		"name":   schema.StringAttribute{Required: true},
		"size":   schema.NumberAttribute{Optional: true},
		"secret": schema.StringAttribute{Optional: true, Sensitive: true},
		"token":  schema.StringAttribute{Optional: true, WriteOnly: true},
	}}
}
"#;

struct Ran {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Ran {
    fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}

fn folder(files: &[(&str, &[u8])]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    folder
}

fn scenario(provider: &str, arguments: &str) -> TempDir {
    let config = format!("resource \"demo_box\" \"a\" {{\n{arguments}\n}}\n");
    folder(&[("provider.go", provider.as_bytes()), ("main.tf", config.as_bytes())])
}

fn run(folder: &TempDir, arguments: &str) -> Ran {
    let mut command = Command::new(env!("CARGO_BIN_EXE_planlens"));
    let output = command.args(arguments.split(' ')).current_dir(folder).output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Ran { status: output.status.code().unwrap(), stdout, stderr }
}

#[test]
fn a_plan_is_printed_as_terraform_prints_it() {
    let ran = run(&scenario(PROVIDER, r#"name = "a""#), "plan .");
    let resource = r#"
  + resource "demo_box" "a" {
      + id    = (known after apply)
      + name  = "a"
      + token = (write-only attribute)
    }

Plan: 1 to add, 0 to change, 0 to destroy.
"#;
    assert!(ran.stdout.ends_with(resource), "{}", ran.stdout);
    assert_eq!((ran.status, ran.stderr.as_str()), (0, ""));
}

#[test]
fn no_number_is_rounded() {
    let digits = "9007199254740993.000000000000000000000000000001";
    let ran = run(&scenario(PROVIDER, &format!("name = \"a\"\nsize = {digits}")), "plan . --json");
    assert!(ran.stdout.contains(&format!(r#""size":{digits},"#)), "{}", ran.stdout);
}

#[test]
fn an_error_goes_to_standard_error_with_its_line() {
    let folder =
        scenario(&PROVIDER.replace("Sensitive", "Computed").replace("WriteOnly", "Computed"), "\tname = var.é");
    let ran = run(&folder, "plan .");
    let place = "  on main.tf line 2, column 9\n    2:     name = var.é\n                  ^^^^^\n";
    assert!(ran.stderr.contains("Error: Reference to undeclared input variable") && ran.stderr.contains(place));
    assert_eq!(ran.status, 1);

    let ran = run(&folder, "plan . --json");
    let range = &ran.json()["diagnostics"][0]["range"];
    assert_eq!(
        (&range["filename"], &range["start"]),
        (&json!("main.tf"), &json!({"line": 2, "column": 9, "byte": 34}))
    );
    assert_eq!((ran.status, &ran.json()["status"]), (1, &json!("fails")));
}

#[test]
fn what_is_not_simulated_never_looks_like_a_value() {
    let provider = PROVIDER.replace("/* more */", ", PlanModifiers: []planmodifier.String{helpers.Keep()}");
    let folder = scenario(&provider, r#"name = "a""#);
    let ran = run(&folder, "plan . --json");
    let change = &ran.json()["resource_changes"][0]["change"];
    assert_eq!(change["after"]["id"], json!({"$not_simulated": "helpers.Keep"}));
    assert_eq!(change["after_not_simulated"], json!({"id": true}));
    assert_eq!(ran.json()["unresolved"][0]["name"], "helpers.Keep");
    assert_eq!(ran.status, 3);

    let text = run(&folder, "plan .").stdout;
    assert!(text.contains("+ id    = (not simulated)") && text.contains("helpers.Keep at provider.go:18"), "{text}");
}

#[test]
fn unusable_input_is_refused_by_name() {
    let utf16: Vec<u8> = "\u{feff}{}".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let oversize = vec![b' '; (32 << 20) + 1];
    for (bytes, arguments, cause) in [
        (&utf16[..], "plan .", "terraform.tfstate is UTF-16"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "plan .", "terraform.tfstate is not UTF-8 text"),
        (&utf16[2..], "plan .", "terraform.tfstate is UTF-16"),
        (b"{\"name\": \"caf\xe9\"}", "plan .", "terraform.tfstate is not UTF-8"),
        (&oversize, "plan .", "terraform.tfstate is larger than the limit of 32 MiB"),
        (b"PK\x03\x04\x14\0\xff", "plan .", "is an archive, as a saved plan is"),
        (b"", "plan go", "go holds no *.tf file"),
        (b"", "plan absent", "absent: "),
        (b"", "plan . --framework 0.1", "is not one of the framework releases"),
        (b"", "plan . --fast", "unexpected argument '--fast'"),
    ] {
        let folder = folder(&[("terraform.tfstate", bytes), ("main.tf", b"locals {}"), ("go/a.go", b"")]);
        let (text, json) = (run(&folder, arguments), run(&folder, &format!("{arguments} --json")));
        assert!(text.stderr.contains(cause), "{}", text.stderr);
        assert!(json.json()["diagnostics"][0]["detail"].as_str().unwrap().contains(cause), "{}", json.stdout);
        assert_eq!((text.status, json.status, text.stdout.as_str()), (2, 2, ""));
    }
}

#[test]
fn secrets_stay_out_of_the_text_and_the_trace() {
    let secrets = "name = \"a\"\nsecret = \"canary-sensitive\"\ntoken = \"canary-write-only\"";
    let folder = scenario(PROVIDER, secrets);
    fs::write(folder.path().join("applied.json"), r#"{"demo_box.a": {"id": "1"}}"#).unwrap();
    let text = run(&folder, "plan . --trace").stdout;
    assert!(text.contains("\nApply\n") && text.contains("\nTrace\n") && !text.contains("canary"), "{text}");

    let ran = run(&folder, "plan . --trace --json");
    let trace = ran.json()["trace"].to_string();
    assert!(trace.contains("$sensitive") && trace.contains("$ephemeral") && !trace.contains("canary"), "{trace}");
    assert!(!ran.stdout.contains("canary-write-only"));

    let failed = run(&scenario(PROVIDER, "name = \"a\"\ntoken = [\"canary\"]"), "plan .").stderr;
    assert!(failed.contains("token = …") && !failed.contains("canary"), "{failed}");
}

#[test]
fn control_characters_never_reach_the_terminal() {
    for arguments in [r#"name = "\u001b[2J\u009b\n\u202e.""#, "name = \"a\" \u{1b}[2J"] {
        for command in ["plan . --trace", "plan . --trace --json"] {
            let ran = run(&scenario(PROVIDER, arguments), command);
            let printed = ran.stdout + &ran.stderr;
            assert!(!printed.is_empty() && !printed.contains(['\u{1b}', '\u{9b}', '\u{202e}']), "{printed:?}");
        }
    }
}

#[test]
fn a_repository_gives_the_go_and_the_framework_release() {
    let folder = folder(&[
        (
            "repo/go.mod",
            b"module example.com/demo\n\nrequire github.com/hashicorp/terraform-plugin-framework v1.15.0\n",
        ),
        ("repo/internal/provider/box.go", PROVIDER.as_bytes()),
        ("repo/examples/main.tf", b"not read"),
        ("scenario/main.tf", b"resource \"demo_box\" \"a\" { name = \"new\" }"),
        ("scenario/prior-state.json", br#"{"id": "1", "name": "old"}"#),
    ]);
    let plan = run(&folder, "plan scenario --provider repo --json").json();
    assert_eq!(plan["framework"], "1.15.0");
    assert_eq!(plan["resource_changes"][0]["change"]["before"]["name"], "old");
    assert_eq!(run(&folder, "schema repo").stdout, "resource demo_box\n");
}

#[test]
fn a_printed_schema_can_stand_in_for_the_go() {
    let folder = scenario(PROVIDER, r#"name = "a""#);
    let (from_go, schema) = (run(&folder, "plan ."), run(&folder, "schema . --json"));
    let providers = schema.json()["provider_schemas"].as_object().unwrap().clone();
    let attributes = &providers.values().next().unwrap()["resource_schemas"]["demo_box"]["block"]["attributes"];
    assert_eq!(
        attributes["secret"],
        json!({"type": "string", "description_kind": "plain", "optional": true, "sensitive": true})
    );

    fs::remove_file(folder.path().join("provider.go")).unwrap();
    fs::write(folder.path().join("schema.json"), schema.stdout).unwrap();
    let from_schema = run(&folder, "plan .");
    assert_eq!(from_schema.stdout, from_go.stdout);
    assert!(from_schema.stderr.contains("no plan modifiers"));
}

#[test]
fn a_long_list_loads_no_schema() {
    let broken = |n| PROVIDER.replace("box", &format!("box{n}")).replace("resp.Schema =", "panic(1)\nresp.Schema =");
    let files = Vec::from_iter((1..=9).map(|n| (format!("box{n}/box.go"), broken(n))));
    let folder = folder(&Vec::from_iter(files.iter().map(|(name, text)| (name.as_str(), text.as_bytes()))));
    let ran = run(&folder, "schema .");
    assert_eq!((ran.status, ran.stdout), (0, String::from_iter((1..=9).map(|n| format!("resource demo_box{n}\n")))));
}

#[test]
fn coverage_counts_resources_and_names_what_is_missing() {
    let other = |name: &str, more: &str| PROVIDER.replace("box", name).replace("/* more */", more);
    let (helped, shapeless) = (other("bag", ", PlanModifiers: keep()"), other("tin", ", Optional: isOpen()"));
    let folder = folder(&[
        ("box/box.go", PROVIDER.as_bytes()),
        ("bag/bag.go", helped.as_bytes()),
        ("tin/tin.go", shapeless.as_bytes()),
    ]);
    let ran = run(&folder, "coverage .");
    let lines: Vec<_> = ran.stdout.lines().filter(|line| !line.starts_with(' ')).collect();
    let totals = "0 syntax errors, 3 resources, 2 schemas loaded in full, 1 through create, apply and update";
    assert_eq!(
        lines,
        ["demo_bag: create and apply: keep (bag/bag.go:18)", "demo_tin: schema: isOpen (tin/tin.go:18)", totals]
    );
    assert_eq!(run(&folder, "coverage . --only crate").status, 2);
}

#[test]
fn one_schema_past_a_limit_leaves_the_others_usable() {
    let endless = PROVIDER.replace("box", "bag").replace("resp.Schema =", "for {}\nresp.Schema =");
    let folder = folder(&[("box/box.go", PROVIDER.as_bytes()), ("bag/bag.go", endless.as_bytes())]);
    let ran = run(&folder, "schema . --json");
    assert_eq!((ran.status, &ran.json()["unresolved"][0]["resource"]), (3, &json!("demo_bag")));
    assert_eq!(run(&folder, "schema bag").status, 2);
}
