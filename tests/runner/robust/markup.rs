//! Users' text stays text in whatever is written from it.

use planlens::{Options, Status, import, insight, output};
use pulldown_cmark::{Event, Parser};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use crate::{resource, run, scenario};

const UNRULY: [&str; 9] = [
    "<img src=x>",
    "`<b>`",
    "``` <b> `` [a](b)",
    "a`\n\n# <b>\n```\n<b>",
    "![a](b) **c** <http://a.example>",
    "\"]`` <b> \\",
    "${a} %{ if b } $${c}",
    "*/ \"}} // \u{2028}",
    "\u{1b}[2J\u{9b}\u{7}\r\u{202e}\u{2066}",
];

/// Its `id` gets a finding.
const PROVIDER: &str = r#"
resp.Schema = schema.Schema{Attributes: map[string]schema.Attribute{
    "entries": schema.MapNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{
        Attributes: map[string]schema.Attribute{
            "name": schema.StringAttribute{Optional: true},
            "id":   schema.StringAttribute{Computed: true},
        },
    }},
}}"#;

fn json(text: &str) -> String {
    serde_json::to_string(text).unwrap()
}

fn hcl(text: &str) -> String {
    json(text).replace("${", "$${").replace("%{", "%%{")
}

/// A scenario with the text in an address, a key, a value and a file's name.
fn holding(text: &str) -> planlens_protocol::Scenario {
    let (key, stored) = (hcl(text), json(text));
    let config = resource(&format!("for_each = toset([{key}])\nentries = {{ ({key}) = {{ name = {key} }} }}"));
    let state = format!(
        r#"{{"mode": "managed", "type": "demo_thing", "name": "x", "instances": [{{"index_key": {stored},
            "attributes": {{"entries": {{{stored}: {{"id": "1", "name": "old"}}}}}}}}]}}"#
    );
    let name = format!("{}.go", text.replace('/', ""));
    scenario(&[(&name, PROVIDER), ("main.tf", &config), ("terraform.tfstate", &state)])
}

#[test]
fn a_markdown_report_gains_no_markup() {
    let markup = |text: &str| -> Vec<String> {
        let scenario = holding(text);
        let report = planlens::run(&scenario, &Options::default());
        assert_eq!(
            (report.status(), report.findings.len()),
            (Status::Planned, 1),
            "{}",
            output::diagnostics_text(&report)
        );
        let markdown = insight::markdown(&report, &scenario.files);
        let structure = Parser::new(&markdown).filter(|event| !matches!(event, Event::Text(_) | Event::Code(_)));
        structure.map(|event| format!("{event:?}")).collect()
    };
    for text in UNRULY {
        assert_eq!(markup(text), markup("plain"), "{text:?}");
    }
}

#[test]
fn nothing_printed_can_steer_a_terminal() {
    for text in UNRULY {
        let (report, options) = (planlens::run(&holding(text), &Options::default()), output::Options { trace: true });
        let printed = [
            output::text(&report, &options),
            output::json_text(&output::json(&report, &options)),
            output::why_text(&report, &insight::explain(&report, "entries").unwrap()),
            output::diagnostics_text(&run(&[(&format!("{text}.tf").replace('/', ""), &format!("a = [ # {text}"))])),
        ];
        let steers = |c: char| c.is_control() && c != '\n' && c != '\t' || "\u{202e}\u{2066}".contains(c);
        assert!(!printed.concat().contains(steers), "{printed:#?}");
    }
}

#[test]
fn generated_go_holds_names_as_strings() {
    for text in UNRULY {
        let schema = format!(
            r#"{{"provider_schemas": {{"demo": {{"resource_schemas": {{"demo_thing": {{"block": {{"attributes":
                {{"a": {{"type": ["object", {{{}: "string"}}], "optional": true}}}}}}}}}}}}}}}}"#,
            json(text)
        );
        let mut pasted = scenario(&[("main.tf", &resource(&format!("a = {{ ({}) = \"b\" }}", hcl(text))))]);
        import::import(&mut pasted.files, "", &schema).unwrap();
        let report = planlens::run(&pasted, &Options::default());
        let planned =
            report.plan.resources.first().map(|planned| planned.change.after.elements()[0].names()[0].as_str());
        assert_eq!(planned, Some(text), "{}", output::diagnostics_text(&report));
    }
}

#[test]
fn generated_configuration_holds_values_as_strings() {
    for text in UNRULY {
        let scenario = scenario(&[
            ("provider.go", PROVIDER),
            ("main.tf", &resource(&format!("entries = {{ ({0}) = {{ name = {0} }} }}", hcl(text)))),
        ]);
        let report = planlens::run(&scenario, &Options::default());
        let edits = Vec::from_iter(insight::try_edits(&scenario, &Options::default(), &report));
        assert!(edits.len() > 3);
        for edit in edits {
            assert_eq!(edit.summary.status, Status::Planned, "{}", edit.applied_to(&scenario).files["main.tf"]);
        }
    }
}
