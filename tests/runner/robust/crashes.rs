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
fn a_known_plan_for_an_unknown_of_known_length_crashes_terraform() {
    for (kind, step, later) in
        [("List", "AtListIndex(0)", "[{ name = 1 }]"), ("Map", r#"AtMapKey("a")"#, "{ a = { name = 1 } }")]
    {
        let go = format!(
            r#""rules": schema.{kind}NestedAttribute{{
                Optional: true,
                NestedObject: schema.NestedAttributeObject{{Attributes: map[string]schema.Attribute{{
                    "name": schema.StringAttribute{{Optional: true}},
                }}}},
            }},
            func (r *thing) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {{
                resp.Plan.SetAttribute(ctx, path.Root("rules").{step}.AtName("name"), "c")
            }}"#
        );
        let arguments =
            format!("rules = terraform_data.a.output\n}}\nresource \"terraform_data\" \"a\" {{\ninput = {later}");
        assert_fails(&go, &arguments, "Terraform crashed");
    }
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
