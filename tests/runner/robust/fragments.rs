//! Go as bug reports quote it, and the stubs that complete it.

use planlens::{Report, Status, output};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use crate::{assert_refused, resource, run};

const NAME: &str = "\"name\": schema.StringAttribute{Required: true},\n";
const KEEP: &str = "PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()},";
const STATE: &str = r#"{"id": "1", "name": "a"}"#;
const MODIFY_PLAN: &str = "func (r *thing) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse)";

fn id(fields: &str) -> String {
    format!("\"id\": schema.StringAttribute{{\n\tComputed: true,\n\t{fields}\n}},\n")
}

fn attributes(entries: &str) -> String {
    format!("Attributes: map[string]schema.Attribute{{\n{entries}}},\n")
}

fn schema(entries: &str) -> String {
    format!("resp.Schema = schema.Schema{{\n{}}}\n", attributes(entries))
}

fn plain() -> String {
    schema(&[NAME, &id("")].concat())
}

fn modified_by(call: &str) -> String {
    schema(&[NAME, &id(&format!("PlanModifiers: []planmodifier.String{{{call}}},"))].concat())
}

fn plan(go: &str, arguments: &str, state: &str) -> Report {
    run(&[("provider.go", go), ("main.tf", &resource(arguments)), ("terraform.tfstate", state)])
}

fn renamed(go: &str) -> Report {
    plan(go, "name = \"b\"", STATE)
}

/// Checks the status, and that the output has each of these texts, whatever its spacing.
#[track_caller]
fn check(report: &Report, status: Status, wanted: &[&str]) {
    let said = output::text(report, &output::Options { trace: false }) + &output::diagnostics_text(report);
    let said = said.split_whitespace().collect::<Vec<_>>().join(" ");
    let go: String = report.sources.iter().filter(|file| file.name.ends_with(".go")).map(|file| &*file.text).collect();
    assert!(wanted.iter().all(|text| said.contains(text)), "no {wanted:?} in: {said}\n{go}");
    assert_eq!(report.status(), status, "{said}\n{go}");
}

#[test]
fn every_form_of_a_schema_gives_the_same_plan() {
    let entries = [NAME, &id(KEEP)].concat();
    let header = "func (r *thing) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse)";
    for go in [
        entries.clone(),
        attributes(&entries),
        schema(&entries),
        schema(&entries).replace("resp.Schema =", "return"),
        schema(&entries).replace("schema.", "rschema."),
        format!("{header} {{\n{}}}", schema(&entries)),
        format!("func (r *thing) Schema(...) {{\n{}}}", schema(&entries)),
        format!("{header} {{\n\t...\n{entries}\t...\n}}"),
        format!("{header} {{\nresp.Schema = schema.Schema{{\nAttributes: map[string]schema.Attribute{{\n{entries}..."),
        format!("> Does it plan?\n- It does\n```go\n{entries}```\n```\n> terraform plan\n```\n```\n- a = 1\n```"),
        format!("I have\n\n```go\n{NAME}```\n\nand also:\n```\n{}```\n```hcl\n{}```", id(KEEP), resource("")),
        format!("{}resp.Schema.Attributes[\"id\"] = {}", schema(NAME), &id(KEEP)[6..].trim_end_matches([',', '\n'])),
    ] {
        check(&renamed(&go), Status::Planned, &[r#"{ id = "1" ~ name = "a" -> "b" }"#]);
    }
}

#[test]
fn a_later_piece_replaces_an_earlier_one_and_says_so() {
    let wanted = [r#"{ id = "1" ~ name"#, "Line 10 of provider.go declares again"];
    check(&renamed(&(plain() + &id(KEEP))), Status::Planned, &wanted);
}

#[test]
fn what_is_left_out_of_a_schema_matters_when_the_scenario_uses_it() {
    for dots in ["...", "…", "// ...", "/* ... */", "... other attributes ...", "[...]", "<snip>", "// rest omitted"]
    {
        let go = schema(&format!("{NAME}{dots}\n{}", id("")));
        check(&renamed(&go), Status::Planned, &["Line 4 of provider.go leaves out part of a schema"]);

        let resized = plan(&go, "name = \"a\"\nsize = 2", r#"{"id": "1", "name": "a", "size": 1}"#);
        let wanted = [r#"id = "1" -> (known after apply)"#, "size = 1 -> (not simulated)", "affects demo_thing.x.size"];
        check(&resized, Status::PartlySimulated, &wanted);
    }
    check(&renamed(&id("")), Status::PartlySimulated, &[r#"name = "a" -> (not simulated)"#]);
}

#[test]
fn a_change_to_a_nested_attribute_that_is_left_out_is_not_lost() {
    let inner = attributes(&format!("{NAME}...\n"));
    let go = format!("\"disk\": schema.SingleNestedAttribute{{\nOptional: true,\n{inner}}},");
    let report = plan(&go, "disk = { name = \"a\", size = 2 }", r#"{"disk": {"name": "a", "size": 1}}"#);
    check(&report, Status::PartlySimulated, &["(not simulated)"]);
}

#[test]
fn an_attribute_with_a_part_left_out_is_not_simulated() {
    for declared in [
        "schema.StringAttribute{...}",
        "schema.StringAttribute{ /* ... */ }",
        &format!("schema.StringAttribute{{\n// ... other fields ...\n{KEEP}\n}}"),
        "schema.StringAttribute{\nComputed: true,\n...\n}",
        "schema.ListAttribute{\nComputed: true,\n...\n}",
        "schema.SingleNestedAttribute{\nComputed: true,\n...\n}",
        "schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{\n// ...\n}}",
    ] {
        let report = renamed(&schema(&format!("{NAME}\"id\": {declared},\n")));
        check(&report, Status::PartlySimulated, &["affects demo_thing.x.id"]);
    }
}

#[test]
fn a_nested_object_or_block_with_a_part_left_out_is_not_simulated() {
    let inner = attributes(NAME);
    for (declared, arguments) in [
        (format!("SingleNestedAttribute{{\nOptional: true,\n...\n{inner}}}"), "= { name = \"a\" }"),
        (format!("SingleNestedBlock{{\n...\n{inner}}}"), "{ name = \"a\" }"),
        (format!("ListNestedBlock{{NestedObject: schema.NestedBlockObject{{\n{inner}...\n}}}}"), "{ name = \"a\" }"),
    ] {
        let report = plan(&format!("\"disk\": schema.{declared},"), &format!("disk {arguments}"), "");
        check(&report, Status::PartlySimulated, &["affects demo_thing.x.disk"]);
    }
}

#[test]
fn code_that_names_a_left_out_attribute_is_not_at_fault() {
    let validated = "\"name\": schema.StringAttribute{Optional: true, Validators: []validator.String{\
                     stringvalidator.ConflictsWith(path.MatchRoot(\"alias\"))}},";
    let reading =
        "var alias types.String\nresp.Diagnostics.Append(req.Plan.GetAttribute(ctx, path.Root(\"alias\"), &alias)...)";
    let model = "type model struct {\nName types.String `tfsdk:\"name\"`\n...\n}";
    let getting = "var plan model\nresp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)";
    for go in [
        format!("{validated}\n{}", id("")),
        format!("{NAME}{}{MODIFY_PLAN} {{\n{reading}\n}}", id("")),
        format!("{}{model}\n{MODIFY_PLAN} {{\n{getting}\n}}", plain()),
    ] {
        check(&renamed(&go), Status::PartlySimulated, &["Not simulated"]);
    }
}

#[test]
fn in_a_whole_file_a_comment_is_only_a_comment() {
    let go = format!("package provider\n\n{}", schema(&format!("{NAME}// ...\n")));
    check(&plan(&go, "name = \"a\"\nsize = 2", "{}"), Status::Fails, &["Unsupported argument"]);
    assert_refused(&[("provider.go", plain().trim_end_matches(['}', '\n'])), ("main.tf", &resource(""))], "closing");
}

#[test]
fn loose_bodies_find_their_methods() {
    let body = "if req.State.Raw.IsNull() {\nreturn\n}\nresp.Plan.SetAttribute(ctx, path.Root(\"id\"), \"z\")\n";
    for go in [format!("{}\n{body}", plain()), format!("{}func (r *thing) ModifyPlan(...) {{\n{body}}}", plain())] {
        check(&renamed(&go), Status::Planned, &[r#"id = "1" -> "z""#]);
    }
    check(&renamed(&format!("{}{MODIFY_PLAN} {{\n// ...\n{body}}}", plain())), Status::PartlySimulated, &[]);

    let go = modified_by("keep()") + "\nIts body is:\n\nresp.PlanValue = req.StateValue\n";
    check(&renamed(&go), Status::Planned, &[r#"{ id = "1" ~ name"#, "taken to be the body of keep"]);
}

#[test]
fn a_second_package_needs_neither_a_clause_nor_an_import() {
    let modifier = "func Keep() planmodifier.String { return keep{} }\n\
                    func (keep) PlanModifyString(_ context.Context, req planmodifier.StringRequest, \
                    resp *planmodifier.StringResponse) { resp.PlanValue = req.StateValue }";
    let (go, config, whole) = (modified_by("own.Keep()"), resource("name = \"b\""), format!("package own\n{modifier}"));
    for other in [("keep.go", modifier), ("keep.go", &whole), ("internal/string/keep.go", &whole)] {
        let report = run(&[("provider.go", &go), other, ("main.tf", &config), ("terraform.tfstate", STATE)]);
        check(&report, Status::Planned, &[r#"{ id = "1" ~ name"#]);
    }
}

#[test]
fn a_function_runs_without_its_type_or_a_terraform_block() {
    let go = "func (f Echo) Definition(ctx context.Context, req function.DefinitionRequest, resp *function.DefinitionResponse) {
        resp.Definition = function.Definition{
            Parameters: []function.Parameter{function.StringParameter{Name: \"text\"}},
            Return: function.StringReturn{},
        }
    }
    func (f Echo) Run(ctx context.Context, req function.RunRequest, resp *function.RunResponse) {
        var text string
        resp.Error = function.ConcatFuncErrors(req.Arguments.Get(ctx, &text), resp.Result.Set(ctx, text + text))
    }";
    let config = ("main.tf", "output \"o\" { value = provider::demo::echo(\"ab\") }");
    check(&run(&[("provider.go", go), config]), Status::Planned, &[r#"o = "abab""#, "required_providers"]);
    let whole = format!("package provider\n{go}");
    check(&run(&[("provider.go", &whole), config]), Status::Fails, &["Unknown provider function"]);
}

/// Adds the stub that is offered for the one thing missing, first as it is and then with its last `...` filled in.
#[track_caller]
fn check_stub(files: &[(&str, &str)], missing: &str, filling: &str) {
    let config = resource("name = \"b\"");
    let with =
        |stub: &[(&str, &str)]| run(&[files, stub, &[("main.tf", &config), ("terraform.tfstate", STATE)]].concat());
    let report = with(&[]);
    check(&report, Status::PartlySimulated, &[missing]);
    let stub = report.provider.stub(&report.trace.unresolved[0].missing).expect(missing);
    check(&with(&[(&stub.file, &stub.text)]), Status::PartlySimulated, &[]);
    let (before, after) = stub.text.rsplit_once("...").unwrap();
    check(&with(&[(&stub.file, &[before, filling, after].concat())]), Status::Planned, &[r#"id = "1" -> "z""#]);
}

fn setting_id(value: &str) -> String {
    format!("{}{MODIFY_PLAN} {{\nresp.Plan.SetAttribute(ctx, path.Root(\"id\"), {value})\n}}\n", plain())
}

#[test]
fn a_stub_that_is_filled_in_completes_the_plan() {
    let check = |go: &str, missing, filling| check_stub(&[("provider.go", go)], missing, filling);
    check(&modified_by("fixed()"), "fixed", "resp.PlanValue = types.StringValue(\"z\")");
    check(&modified_by("own.Fixed{}"), "own.Fixed", "resp.PlanValue = types.StringValue(\"z\")");
    check(&setting_id("nextID(1)"), "nextID", "return \"z\"");
    check(&setting_id("r.nextID()"), "thing.nextID", "return \"z\"");
    check(&setting_id("r.region"), "thing.region", "\"z\"");
    check(&(setting_id("r.region") + "type thing struct{ region string }"), "thing.region", "\"z\"");
    check(&setting_id("os.Getenv(\"ID\")"), "os.Getenv", "return \"z\"");
    let importing = |import: &str, value| format!("import {import}\n{}", setting_id(value));
    check(&importing("\"example.com/go-cloud/v2\"", "cloud.Zone"), "cloud.Zone", "\"z\"");
    check(&importing("api \"example.com/cloud\"", "api.Zone()"), "api.Zone", "return \"z\"");
}

const CONFIGURED: &str = "type client struct{ region string }
type thing struct{ client *client }
func (r *thing) Configure(ctx context.Context, req resource.ConfigureRequest, resp *resource.ConfigureResponse) {
    if req.ProviderData != nil {
        r.client = req.ProviderData.(*client)
    }
}
";

#[test]
fn provider_configuration_comes_from_a_stub_or_a_provider_block() {
    let go = setting_id("r.client.region") + CONFIGURED;
    check_stub(&[("provider.go", &go)], "req.ProviderData", "region: \"z\"");

    let provider = "func (p *demo) Schema(_ context.Context, _ provider.SchemaRequest, resp *provider.SchemaResponse) {
        resp.Schema = schema.Schema{Attributes: map[string]schema.Attribute{\"region\": schema.StringAttribute{Optional: true}}}
    }
    func (p *demo) Configure(ctx context.Context, req provider.ConfigureRequest, resp *provider.ConfigureResponse) {
        var region types.String
        req.Config.GetAttribute(ctx, path.Root(\"region\"), &region)
        if region.IsNull() {
            region = types.StringValue(os.Getenv(\"REGION\"))
        }
        resp.ResourceData = &client{region: region.ValueString()}
    }";
    let files = [("provider.go", &*go), ("settings.go", provider)];
    check_stub(&files, "os.Getenv", "return \"z\"");
    let config = resource("name = \"b\"") + "provider \"demo\" { region = \"z\" }";
    let report = run(&[files[0], files[1], ("main.tf", &config), ("terraform.tfstate", STATE)]);
    check(&report, Status::Planned, &[r#"id = "1" -> "z""#]);
}

#[test]
fn a_repository_is_planned_around_its_configure_and_its_sdk_resources() {
    let go = "package cloud
        import (\"os\"; \"github.com/hashicorp/terraform-plugin-framework/provider\")
        func (p *demo) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
            resp.TypeName = \"demo\"
        }
        func (p *demo) Configure(_ context.Context, _ provider.ConfigureRequest, resp *provider.ConfigureResponse) {
            resp.ResourceData = sdk.Connect()
        }
        func (p *demo) Resources(context.Context) (all []func() resource.Resource) {
            if os.Getenv(\"EXPERIMENTS\") != \"\" {
                return nil
            }
            return append(all, newThing)
        }";
    let thing = format!(
        "package cloud\n{CONFIGURED}
        func newThing() resource.Resource {{ return &thing{{}} }}
        func (r *thing) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {{
            resp.TypeName = req.ProviderTypeName + \"_thing\"
        }}
        func (r *thing) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {{\n{}",
        setting_id("r.client.region").replacen("\nfunc", "}\nfunc", 1)
    );
    let files = [("internal/cloud/provider.go", go), ("internal/cloud/thing.go", &thing)];
    check_stub(&files, "req.ProviderData", "region: \"z\"");
    assert!(run(&files).provider.listing_gap().is_none());

    let sdk = ("internal/old/old.go", "package old\nvar All = map[string]*schema.Resource{\"demo_old\": build()}");
    let config = resource("name = demo_old.o.id") + "resource \"demo_old\" \"o\" {}";
    let wanted = ["name = (not simulated)", "demo_old is written with SDKv2"];
    check(&run(&[files[0], files[1], sdk, ("main.tf", &config)]), Status::PartlySimulated, &wanted);
}

#[test]
fn a_few_files_from_several_folders_find_each_other() {
    let file = |kind: &str, entries: &str| {
        format!(
            "package thing\nimport (\n\"github.com/hashicorp/terraform-plugin-framework/{kind}/schema\"\n\
             own \"example.com/modifiers/string\"\n)\nvar {kind}Schema = schema.Schema{{\n{}}}",
            attributes(entries)
        )
    };
    let kept = [NAME, &id("PlanModifiers: []planmodifier.String{own.Keep()},")].concat();
    let report = run(&[
        ("data.go", &file("datasource", NAME)),
        ("keep.go", "package own\nfunc Keep() planmodifier.String { return stringplanmodifier.UseStateForUnknown() }"),
        ("schema.go", &file("resource", &kept)),
        ("thing.go", &format!("package thing\ntype thing struct{{ shared.Base }}\n{MODIFY_PLAN} {{}}")),
        ("main.tf", &resource("name = \"b\"")),
        ("terraform.tfstate", STATE),
    ]);
    check(&report, Status::Planned, &[r#"{ id = "1" ~ name"#, "Line 2 of thing.go embeds shared.Base"]);
}

#[test]
fn go_without_a_framework_schema_is_said_to_be_so() {
    check(&renamed("func helper() {}"), Status::PartlySimulated, &["The Go holds no resource schema"]);
    let sdk = "package thing\nconst Name = \"demo_thing\"\nfunc Resource() *schema.Resource { return build() }";
    assert_refused(&[("thing/thing.go", sdk), ("main.tf", &resource(""))], "SDKv2");
}
