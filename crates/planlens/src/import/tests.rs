use planlens_engine::Release;
use planlens_protocol::{Files, Scenario};
use planlens_source::Sources;
use planlens_value::{Type, json};

use super::*;
use crate::{Options, State, Status, output, run};

const STATE: &str = r#"{"version": 4, "terraform_version": "1.15.5", "serial": 1,
  "outputs": {"ids": {"value": ["a"], "type": ["set", "string"], "sensitive": true}},
  "resources": [{"mode": "managed", "type": "demo_box", "name": "a", "provider": "provider[\"example.com/acme/demo\"]",
    "instances": [{"index_key": "k", "status": "tainted", "schema_version": 2,
      "attributes": {"name": "old", "tags": {"a": "1", "b": "2"}},
      "sensitive_attributes": [[{"type": "get_attr", "value": "tags"},
        {"type": "index", "value": {"value": "b", "type": "string"}}]],
      "private": "eyJub3RlIjoiZTMwPSJ9", "dependencies": ["demo_box.b"], "create_before_destroy": true}]}]}"#;
const SHOWN_RESOURCE: &str = r#"{"address": "demo_box.a[\"k\"]", "mode": "managed", "type": "demo_box", "name": "a",
  "index": "k", "values": {"name": "old", "tags": {"a": "1", "b": "2"}}, "sensitive_values": {"tags": {"b": true}}}"#;
const SCHEMA: &str = r#"{"format_version": "1.0", "provider_schemas": {"example.com/acme/demo": {"resource_schemas": {
  "demo_\"\n}": {"block": {"attributes": {"a\"`\n": {"type": "bool", "optional": true}}}},
  "demo_box": {"version": 1, "block": {
    "attributes": {
      "name": {"type": "string", "required": true},
      "limits": {"type": ["map", ["object", {"pair": ["tuple", ["bool", "number"]]}]], "optional": true},
      "rules": {"nested_type": {"nesting_mode": "list", "attributes": {"port": {"type": "number", "required": true}}},
        "required": true}},
    "block_types": {"disk": {"nesting_mode": "set", "block": {"attributes": {"id": {"type": "string", "computed": true}}}}}
  }}}}}}"#;

fn files(entries: &[(&str, &str)]) -> Files {
    entries.iter().map(|&(name, text)| (name.to_owned(), text.to_owned())).collect()
}

fn state(text: &str) -> State {
    let inputs = read(&files(&[("terraform.tfstate", text)]));
    assert_eq!(inputs.diagnostics, []);
    inputs.state
}

#[test]
fn every_form_of_state_gives_the_same_instance() {
    let values = format!(r#""values": {{"root_module": {{"resources": [{SHOWN_RESOURCE}]}}}}"#);
    let shown_state = format!(r#"{{"format_version": "1.0", {values}}}"#);
    let shown_plan = format!(r#"{{"format_version": "1.2", "planned_values": {{}}, "prior_state": {shown_state}}}"#);
    let as_saved_on_windows = format!("\u{feff}{}", STATE.replace('\n', "\r\n"));
    let ty = Type::object(vec![("name".into(), Type::String), ("tags".into(), Type::map(Type::String))]);
    for text in [STATE, &as_saved_on_windows, &shown_state, &shown_plan, SHOWN_RESOURCE] {
        let (address, instance) = state(text).instances.pop_first().unwrap();
        let value = instance.marked(&json::decode(instance.attributes.text(), &ty).unwrap());
        assert_eq!(address.to_string(), r#"demo_box.a["k"]"#);
        assert_eq!(value.to_string(), r#"{ name = "old", tags = { "a" = "1", "b" = (sensitive value) } }"#);
    }
}

#[test]
fn a_written_state_loses_nothing() {
    let written = write_state(&state(STATE));
    assert_eq!(json::decode_implied(&written).unwrap(), json::decode_implied(STATE).unwrap());
    assert!(written.starts_with("{\n  \"version\": 4,\n"));
}

#[test]
fn a_state_may_be_empty() {
    for text in ["", " \r\n", "{}", r#"{"version": 4}"#, r#"{"format_version": "1.0"}"#] {
        let inputs = read(&files(&[("terraform.tfstate", text)]));
        assert!(inputs.diagnostics.is_empty() && inputs.state.instances.is_empty() && inputs.bare_state.is_none());
    }
}

#[test]
fn attributes_may_have_the_names_of_a_state_s_keys() {
    for text in [r#"{"version": 3}"#, r#"{"version": 4, "id": "a"}"#, r#"{"data": {}}"#, r#"{"resources": ["a"]}"#] {
        assert_eq!(read(&files(&[("terraform.tfstate", text)])).bare_state.unwrap().attributes.text(), text);
    }
}

#[test]
fn an_unusable_state_is_refused_at_its_cause() {
    for (text, summary, at) in [
        (r#"{"version": 3, "serial": 1, "modules": []}"#, "Unsupported state version", "3"),
        ("\n  # demo_box.a will be created\n  + resource", "Plan text is not a state", "# demo_box.a will be created"),
        ("# demo_box.a:\nresource \"demo_box\" \"a\" {\n}", "Plan text is not a state", "# demo_box.a:"),
        ("name = \"a\"", "Not a state", "name = \"a\""),
        ("[]", "Not a state", "[]"),
        ("{\"name\": “a”}", "Invalid JSON", "“"),
        (
            &STATE.replace(r#""mode""#, r#""module": "module.m", "mode""#),
            "Resources in modules are not simulated",
            r#""module.m""#,
        ),
        (&STATE.replace(r#""status""#, r#""deposed""#), "Deposed objects are not simulated", r#""tainted""#),
        (&STATE.replace(r#""k""#, "-1"), "Unexpected JSON value", "-1"),
    ] {
        let mut sources = Sources::default();
        let problem = read_state(&sources.add("terraform.tfstate", text)).err().unwrap();
        assert_eq!((problem.summary.as_str(), sources.text(problem.span.unwrap())), (summary, Some(at)));
    }
}

#[test]
fn a_state_is_found_under_another_name() {
    assert_eq!(read(&files(&[("prod.json", STATE), ("package.json", r#"{"name": "x"}"#)])).state.instances.len(), 1);
    assert_eq!(read(&files(&[("a.json", STATE), ("b.tfstate", STATE)])).diagnostics[0].summary, "More than one state");
    assert!(read(&files(&[("box.json", r#"{"name": "x"}"#)])).notes[0].starts_with("box.json is not used."));
}

#[test]
fn pasted_text_goes_to_the_file_for_its_content() {
    for (text, file) in [
        ("package p\n\nconst config = `\nresource \"a\" \"b\" {}\n`\n", "provider.go"),
        ("\"name\": schema.StringAttribute{\n\tRequired: true,\n},", "provider.go"),
        ("resp.Schema = schema.Schema{}", "provider.go"),
        ("if req.StateValue.IsNull() {\n\treturn\n}", "provider.go"),
        ("module example.com/demo\n\ngo 1.26\n", "go.mod"),
        ("# This will be created.\nresource \"demo_box\" \"a\" {\n  name = \"schema.json\"\n}", "main.tf"),
        ("locals{\n  a = 1\n}", "main.tf"),
        (r#"{"resource": {"demo_box": {"a": {}}}}"#, "main.tf.json"),
        ("// sizes\ndata = { a = 1 }\n", "terraform.tfvars"),
        (STATE, "terraform.tfstate"),
        (r#"{"name": "old"}"#, "terraform.tfstate"),
        (r#"{"demo_box.a": {"id": "1"}}"#, "applied.json"),
    ] {
        let mut imported = Files::new();
        import(&mut imported, "", text).unwrap();
        assert_eq!(imported, files(&[(file, text)]));
    }
    assert!(import(&mut Files::new(), "", "  ~ resource \"a\" \"b\" {").unwrap_err().contains("prints for people"));
    assert!(import(&mut Files::new(), "notes.txt", "Hello.").unwrap_err().starts_with("notes.txt is not Go"));
}

#[test]
fn a_bug_report_is_taken_apart() {
    let report = "It fails:\n```go\nfunc a() {}\n```\nand\n```\nfunc b() {}\n```\n```hcl\nlocals {}\n```\n```\n+ resource \"a\n```";
    let mut imported = Files::new();
    import(&mut imported, "", report).unwrap();
    assert_eq!(imported, files(&[("provider.go", "func a() {}\n\nfunc b() {}\n"), ("main.tf", "locals {}\n")]));
}

#[test]
fn the_marks_of_a_reply_or_a_diff_are_taken_off() {
    let config = "locals {\n  a = 2\n\n}\n";
    let diff = " locals {\n-  a = 1\n+  a = 2\n \n }\n";
    let listing = "locals {\n  a = <<EOT\n- b = {}\nEOT\n}\n";
    for (text, read) in [
        ("> locals {\r\n>   a = 2\r\n>\r\n> }", config),
        ("> > ```hcl\n> > locals {\n> >   a = 2\n> >\n> > }\n> > ```", config),
        ("# She wrote\n> locals {\n>   a = 2\n>\n> }", &format!("# She wrote\n{config}")),
        (diff, config),
        (&format!("diff --git a/x.tf b/x.tf\nindex 1..2\n--- a/x.tf\n+++ b/x.tf\n@@ -1,4 +1,4 @@\n{diff}"), config),
        (&format!("I tried:\n- this\n```diff\n{diff}```"), config),
        (listing, listing),
    ] {
        let mut imported = Files::new();
        let note = import(&mut imported, "", text).unwrap().note;
        assert_eq!((imported, note.starts_with("Took")), (files(&[("main.tf", read)]), text != read));
    }
}

#[test]
fn a_chosen_resource_of_a_schema_becomes_go_that_has_the_same_schema() {
    let mut imported = Files::new();
    let choices = import(&mut imported, "", SCHEMA).unwrap().choices;
    assert_eq!(choices, ["demo_\"\n}", "demo_box"]);
    for choice in choices {
        let mut started = imported.clone();
        start(&mut started, &crate::Repository::default(), &choice, Release::NEWEST).unwrap();
        assert_eq!(Vec::from_iter(started.keys()), ["main.tf", "provider.go"]);

        let block = |text: &str| {
            let schemas = json::decode_implied(&text.replace(r#""description_kind":"plain","#, "")).unwrap();
            let provider = &schemas.get("provider_schemas").unwrap().elements()[0];
            provider.get("resource_schemas").unwrap().get(&choice).unwrap().get("block").unwrap().clone()
        };
        let printed = output::json_text(&output::schemas(&started)).replace(r#","description_kind":"plain""#, "");
        assert_eq!(block(&printed), block(SCHEMA));
    }
}

#[test]
fn a_starter_configuration_passes_the_validators() {
    let provider = r#"
        Attributes: map[string]schema.Attribute{
            "tier": schema.StringAttribute{Required: true, Validators: []validator.String{stringvalidator.OneOf("gold")}},
            "cidr": schema.StringAttribute{Required: true, Validators: []validator.String{
                stringvalidator.RegexMatches(regexp.MustCompile(`^[0-9.]+/[0-9]+$`), ""),
            }},
            "port": schema.Int64Attribute{Required: true, Validators: []validator.Int64{int64validator.Between(2000, 3000)}},
            "zones": schema.SetAttribute{Required: true, ElementType: types.StringType, Validators: []validator.Set{
                setvalidator.SizeAtLeast(2),
            }},
            "image": schema.StringAttribute{Optional: true, Validators: []validator.String{
                stringvalidator.ExactlyOneOf(path.MatchRoot("snapshot")),
            }},
            "snapshot": schema.StringAttribute{Optional: true},
            "note": schema.StringAttribute{Optional: true},
        },
        Blocks: map[string]schema.Block{
            "disk": schema.SingleNestedBlock{Attributes: map[string]schema.Attribute{
                "size": schema.Int64Attribute{Required: true},
            }},
        },"#;
    let mut files = files(&[("provider.go", provider)]);
    start(&mut files, &crate::Repository::default(), "demo_vm", Release::NEWEST).unwrap();
    let config = r#"resource "demo_vm" "example" {
  cidr     = "10.0.0.0/24"
  port     = 2000
  snapshot = "example"
  tier     = "gold"
  zones    = ["example", "a"]

  disk {
    size = 1
  }
}
"#;
    assert_eq!(files["main.tf"], config);
    assert_eq!(run(&Scenario { files, framework: None }, &Options::default()).status(), Status::Planned);
}
