use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use planlens_engine::Action;
use planlens_protocol::{Files, Redacted, Scenario, Selection, Shared};

use crate::{Options, Repository, Status};

const PROVIDER: &str = r#"
resp.Schema = schema.Schema{
    Attributes: map[string]schema.Attribute{
        "name":     schema.StringAttribute{Optional: true},
        "password": schema.StringAttribute{Optional: true, Sensitive: true},
        "once":     schema.StringAttribute{Optional: true, WriteOnly: true},
        "pin":      schema.Int64Attribute{Optional: true, Sensitive: true},
        "size":     schema.Int64Attribute{Optional: true},
        "tokens":   schema.MapAttribute{Optional: true, Sensitive: true, ElementType: types.StringType},
        "payload":  schema.DynamicAttribute{Optional: true, Sensitive: true},
        "users": schema.ListNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{
            Attributes: map[string]schema.Attribute{
                "login": schema.StringAttribute{Required: true},
                "key":   schema.StringAttribute{Optional: true, Sensitive: true},
            },
        }},
    },
}
"#;

/// Checks that no file, note or path holds the word `canary` any more.
fn redact(files: &[(&str, &str)]) -> Redacted {
    let files =
        [("provider.go", PROVIDER)].iter().chain(files).map(|&(name, text)| (name.into(), text.into())).collect();
    let selection = Selection { step: Some(2), path: Some("name".into()) };
    let redacted =
        super::redact(&Shared { scenario: Scenario { files, framework: None }, selection }, &Repository::default());
    let everything = serde_json::to_string_pretty(&redacted).unwrap().replace("\\n", "\n");
    assert!(!everything.to_lowercase().contains("canary"), "{everything}");
    redacted
}

/// Also checks that the result plans as the original does, with this action.
fn redact_planning(action: Action, files: &[(&str, &str)]) -> Files {
    let Redacted { shared, notes, .. } = redact(files);
    assert_eq!(notes, [""; 0], "{:#?}", shared.scenario.files);
    let report = crate::run(&shared.scenario, &Options::default());
    assert_eq!(report.status(), Status::Planned, "{:#?}", report.plan.diagnostics);
    assert_eq!(report.plan.resources[0].change.action, action);
    shared.scenario.files
}

fn resource(arguments: &str) -> String {
    format!("resource \"demo_db\" \"x\" {{\n{arguments}\n}}\n")
}

fn state(instance: &str) -> String {
    format!(
        r#"{{"version": 4, "resources": [{{"mode": "managed", "type": "demo_db", "name": "x",
            "provider": "provider[\"registry.terraform.io/hashicorp/demo\"]", "instances": [{{{instance}}}]}}]}}"#
    )
}

#[test]
fn a_scenario_without_secrets_stays_as_it_is() {
    let (config, state) = (resource("name = \"db\" # main"), state(r#""attributes": {"name": "db"}"#));
    let files = redact_planning(Action::NoOp, &[("main.tf", &config), ("terraform.tfstate", &state)]);
    assert_eq!([&files["main.tf"], &files["terraform.tfstate"], &files["provider.go"]], [&config, &state, PROVIDER]);
}

#[test]
fn equal_secrets_stay_equal_and_different_ones_different() {
    let config = resource(r#"password = "canary-1""#);
    for (stored, action) in [("canary-1", Action::NoOp), ("canary-2", Action::Update), ("canary-1\\n", Action::Update)]
    {
        let state = state(&format!(r#""attributes": {{"password": "{stored}"}}"#));
        let files = redact_planning(action, &[("main.tf", &config), ("terraform.tfstate", &state)]);
        assert_eq!(files["main.tf"], resource(r#"password = "redacted_1""#));
    }
}

#[test]
fn a_secret_is_replaced_where_it_is_not_marked() {
    let config = resource("password = \"canary-1\"\nname = \"db://u:canary-1@host\" # was canary-1");
    let go = format!("{PROVIDER}\n// canary-1\nconst fallback = `canary-1`\n");
    let applied = r#"{"demo_db.x": {"password": "canary-1"}}"#;
    let files =
        redact_planning(Action::Create, &[("main.tf", &config), ("provider.go", &go), ("applied.json", applied)]);
    assert!(files["main.tf"].contains("\"db://u:redacted_1@host\" # was redacted_1"));
}

#[test]
fn every_spelling_gets_the_same_placeholder() {
    let config = resource(r#"password = "caf\u00e9 \"canary\" $${x} <😀>""#);
    let spellings = [
        r#"café \"canary\" ${x} <😀>"#,
        r#"caf\u00e9 \"\u0063anary\" ${x} \u003c\ud83d\ude00\u003e"#,
        "cafe\u{301} \\\"canary\\\" ${x} <😀>",
        r#"café \\\"canary\\\" ${x} \\u003c😀\\u003e"#,
        "caf%C3%A9%20%22canary%22%20%24%7Bx%7D%20%3C%F0%9F%98%80%3E",
    ];
    for spelling in spellings {
        let state = state(&format!(r#""attributes": {{"name": "{spelling}"}}"#));
        let files = redact(&[("main.tf", &config), ("terraform.tfstate", &state)]).shared.scenario.files;
        assert!(files["terraform.tfstate"].contains(r#"{"name": "redacted_1"}"#), "{spelling}");
    }
}

#[test]
fn a_heredoc_equals_its_quoted_form() {
    let config = resource("password = <<-EOT\n    canary one\n      canary two\n    EOT");
    let state = state(r#""attributes": {"password": "canary one\n  canary two\n"}"#);
    redact_planning(Action::NoOp, &[("main.tf", &config), ("terraform.tfstate", &state)]);
    redact(&[("main.tf", &format!("\u{feff}{}", config.replace('\n', "\r\n")))]);
}

#[test]
fn private_state_is_opened() {
    let private = |text: &str| {
        BASE64_STANDARD.encode(format!(r#"{{"seen":"{}"}}"#, BASE64_STANDARD.encode(format!("\"{text}\""))))
    };
    let state = state(&format!(r#""attributes": {{}}, "private": "{}""#, private("canary-1")));
    let files =
        redact_planning(Action::NoOp, &[("main.tf", &resource(r#"once = "canary-1""#)), ("terraform.tfstate", &state)]);
    assert!(files["terraform.tfstate"].contains(&private("redacted_1")));
}

#[test]
fn variables_are_secret_in_every_place_that_sets_them() {
    let config = r#"
        variable "used" {
          sensitive = true
          default   = "canary-default"
        }
        variable "unused" {
          ephemeral = true
          type      = object({ field = optional(string, "canary-optional") })
          default   = {}
        }
        variable "plain" {}
        variable "region" { default = "north" }
    "#
    .to_owned()
        + &resource("name = \"${var.used}-${var.region}\"\nonce = var.plain");
    let files = redact_planning(
        Action::Create,
        &[
            ("main.tf", &config),
            ("terraform.tfvars", "used = \"canary-set\""),
            ("a.auto.tfvars.json", r#"{"plain": "canary-json"}"#),
        ],
    );
    assert!(files["main.tf"].contains("\"north\""));
}

#[test]
fn what_a_secret_is_made_from_is_secret_and_its_neighbours_are_not() {
    let locals = r#"locals {
      db    = { host = "north", secret = "canary-member" }
      tail  = lower("CANARY-TAIL")
      users = [{ login = "ada", key = "canary-key" }]
    }
    "#;
    let arguments = [
        r#"password = upper(local.db.secret)"#,
        r#"password = format("%s:canary-verb:%s", local.db["secret"], local.tail)"#,
        r#"password = local.db.host == "north" ? "canary-yes" : "canary-no""#,
        r#"password = join("-", [for user in local.users : user.key])"#,
        r#"password = substr(lookup(local.db, "secret", "canary-else"), 0, 12)"#,
        r#"users = local.users"#,
        r#"users = [for user in local.users : { login = user.login, key = "${user.key}!" }]"#,
        r#"name = sensitive("canary-call")"#,
        "for_each = { one = local.db }\npassword = each.value.secret",
        "count = 0\nonce = local.tail",
    ];
    for argument in arguments {
        // Each case has only the canaries that it reaches.
        let reached = [("secret", "canary-member"), ("tail", "CANARY-TAIL"), ("users", "canary-key")];
        let unused = reached.iter().filter(|(name, _)| !argument.contains(name));
        let config =
            unused.fold(locals.to_owned(), |locals, (_, canary)| locals.replace(canary, "plain")) + &resource(argument);
        let Redacted { shared, notes, .. } = redact(&[("main.tf", &config)]);
        assert_eq!(notes, [""; 0], "{}", shared.scenario.files["main.tf"]);
        assert!(shared.scenario.files["main.tf"].contains("login = \"ada\""), "{argument}");
    }
}

#[test]
fn the_states_copy_of_a_computed_value_is_computed_again() {
    let config = "locals { word = \"canary\" }\n".to_owned()
        + &resource("password = \"${upper(local.word)}:${local.word}\"\nname = md5(local.word)");
    let hash = "1a93b59c9a4c9da9b85259447e678c76";
    let state = state(&format!(r#""attributes": {{"password": "CANARY:canary", "name": "{hash}"}}"#));
    let files = redact_planning(Action::NoOp, &[("main.tf", &config), ("terraform.tfstate", &state)]);
    assert!(!files["terraform.tfstate"].contains(hash));
}

#[test]
fn the_states_own_marks_count() {
    let instance = r#""attributes": {"name": "canary-1", "users": [{"login": "ada"}, {"login": "canary-2"}]},
        "sensitive_attributes": [[{"type": "get_attr", "value": "name"}],
          [{"type": "get_attr", "value": "users"}, {"type": "index", "value": {"value": 1, "type": "number"}}]]"#;
    let outputs =
        r#""outputs": {"o": {"value": ["canary-3"], "type": ["list", "string"], "sensitive": true}}, "version""#;
    let state = state(instance).replace(r#""version""#, outputs);
    let files = redact_planning(Action::Update, &[("main.tf", &resource("")), ("terraform.tfstate", &state)]);
    assert!(files["terraform.tfstate"].contains("\"ada\""));
}

#[test]
fn numbers_keys_and_dynamic_values_keep_their_types() {
    let config = resource(
        "pin = 4711\nsize = 47\ntokens = { canary_key = \"canary-1\" }\npayload = { canary_field = \"string\" }",
    );
    let state = state(
        r#""attributes": {"pin": 4711, "size": 47, "tokens": {"canary_key": "canary-1"},
            "payload": {"value": {"canary_field": "string"}, "type": ["object", {"canary_field": "string"}]}}"#,
    );
    let files = redact_planning(Action::NoOp, &[("main.tf", &config), ("terraform.tfstate", &state)]);
    assert!(files.values().all(|text| !text.contains("4711")));
    assert!(files["main.tf"].contains("size = 47\n"));
}

#[test]
fn a_secret_that_is_also_a_name_leaves_the_name() {
    for weak in ["password", "x", "demo", "managed", "resource", "String", "true", "4"] {
        let config = resource(&format!("password = \"{weak}\""));
        let state = state(&format!(r#""attributes": {{"password": "{weak}"}}"#));
        let files = redact_planning(Action::NoOp, &[("main.tf", &config), ("terraform.tfstate", &state)]);
        assert!(!files["main.tf"].contains(&format!("= \"{weak}\"")));
        assert_eq!(files["provider.go"], PROVIDER);
    }
}

#[test]
fn a_placeholder_never_equals_a_value_that_stays() {
    let files =
        redact_planning(Action::Create, &[("main.tf", &resource("name = \"redacted_1\"\npassword = \"canary\""))]);
    assert_eq!(files["main.tf"], resource("name = \"redacted_1\"\npassword = \"redacted1_1\""));
}

#[test]
fn a_scenario_that_fails_is_searched_all_the_same() {
    let config = resource("name = local.absent\npassword = \"canary-1\"");
    let redacted = redact(&[("main.tf", &config), ("terraform.tfstate", r#"{"name": "db", "password": "canary-2"}"#)]);
    assert_eq!(redacted.placeholders, ["redacted_1", "redacted_2"]);
    assert_eq!(redacted.shared.scenario.files["terraform.tfstate"], r#"{"name": "db", "password": "redacted_2"}"#);
}

#[test]
fn what_nothing_describes_is_replaced_and_said() {
    let cases = [
        ("provider.go", "func broken( {".to_owned(), "`demo_db`"),
        ("main.tf", resource(r#"pasword = "canary-1""#), "`pasword`"),
        ("more.tf", r#"provider "demo" { token = "canary-1" }"#.to_owned(), "`provider \"demo\"`"),
        ("more.tf", "terraform {\nbackend \"s3\" { secret_key = \"canary-1\" }\n}".to_owned(), "`backend`"),
        ("terraform.tfvars", r#"undeclared = "canary-1""#.to_owned(), "`var.undeclared`"),
    ];
    for (name, text, named) in cases {
        let notes = redact(&[("main.tf", &resource(r#"password = "canary-2""#)), (name, &text)]).notes;
        assert!(notes[0].contains(named), "{notes:?}");
    }
}

#[test]
fn a_file_that_cannot_be_read_is_left_out_and_said() {
    let cases = [
        ("main.tf", "resource \"demo_db\" \"x\" { password = \"canary"),
        ("terraform.tfstate", r#"{"password": "canary",}"#),
        ("terraform.tfvars", "canary canary"),
        ("applied.json", "{canary"),
        ("notes.txt", "canary"),
    ];
    for (name, text) in cases {
        let Redacted { shared, notes, .. } = redact(&[("main.tf", &resource("")), (name, text)]);
        assert!(!shared.scenario.files.contains_key(name));
        assert!(notes[0].starts_with(&format!("`{name}` is left out")), "{notes:?}");
    }
}

#[test]
fn a_config_that_cannot_be_read_makes_every_other_value_secret() {
    let more = "locals { word = \"canary-1\" }\nvariable \"v\" { default = \"canary-2\" }";
    redact(&[
        ("main.tf", "{"),
        ("more.tf", more),
        ("terraform.tfstate", &state(r#""attributes": {"name": "canary-3"}"#)),
    ]);
}

#[test]
fn a_config_in_json_is_searched_too() {
    let config = r#"{"locals": {"word": "canary-1"}, "variable": {"v": {"sensitive": true, "default": "canary-2"}},
        "resource": {"demo_db": {"x": {"name": "db", "password": "${local.word}", "users": [{"login": "ada", "key": "canary-3"}]}}}}"#;
    assert!(redact_planning(Action::Create, &[("main.tf.json", config)])["main.tf.json"].contains("\"ada\""));
}

#[test]
fn a_shown_plan_is_cut_down_to_its_prior_state() {
    let shown = r#"{"format_version": "1.2", "terraform_version": "1.15.5", "variables": {"v": {"value": "canary-1"}},
        "prior_state": {"values": {"root_module": {"resources": [{"address": "demo_db.x", "mode": "managed", "type": "demo_db",
          "name": "x", "values": {"name": "db", "password": "canary-2"}}]}}}}"#;
    let Redacted { shared, notes, .. } = redact(&[("main.tf", &resource("")), ("terraform.tfstate", shown)]);
    assert_eq!(notes, ["Of `terraform.tfstate`, only the prior state is included."]);
    assert!(shared.scenario.files["terraform.tfstate"].contains("\"db\""));
}

#[test]
fn a_plan_that_the_placeholders_change_is_said() {
    let config = resource("password = \"canary\"\nname = \"db\"\ncount = length(\"canary\") == 6 ? 1 : 0");
    assert!(redact(&[("main.tf", &config)]).notes[0].contains("does not plan exactly as yours does"));
}

#[test]
fn the_selected_path_loses_its_secret_too() {
    let files = [("provider.go", PROVIDER.into()), ("main.tf", resource(r#"tokens = { canary = "a-1" }"#))];
    let scenario = Scenario { files: files.map(|(name, text)| (name.into(), text)).into(), framework: None };
    let selection = Selection { step: Some(1), path: Some(r#"tokens["canary"]"#.into()) };
    let redacted = super::redact(&Shared { scenario, selection }, &Repository::default());
    assert_eq!(redacted.shared.selection, Selection { step: Some(1), path: Some(r#"tokens["redacted_2"]"#.into()) });
}
