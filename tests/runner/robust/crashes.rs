//! Real runs that end in a panic, which no recording can hold.

use planlens::{Status, output};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use crate::{resource, run};

#[track_caller]
fn assert_fails(go: &str, arguments: &str, words: &str) {
    let report = run(&[("provider.go", go), ("main.tf", &resource(arguments))]);
    let said = output::diagnostics_text(&report);
    assert!(said.contains(words) && report.status() == Status::Fails, "{said}");
}

#[test]
fn an_element_that_lacks_its_own_type_crashes_the_provider() {
    assert_fails(include_str!("crashes.go"), r#"zones = ["a"]"#, "an element's Type method");
}

#[test]
fn a_null_element_beside_a_secret_crashes_terraform() {
    for flag in ["Sensitive", "WriteOnly"] {
        let go = format!(
            r#""users": schema.ListNestedAttribute{{
                Optional: true,
                NestedObject: schema.NestedAttributeObject{{Attributes: map[string]schema.Attribute{{
                    "password": schema.StringAttribute{{Optional: true, {flag}: true}},
                }}}},
            }},"#
        );
        assert_fails(&go, "users = [null]", "Terraform crashed");
    }
}
