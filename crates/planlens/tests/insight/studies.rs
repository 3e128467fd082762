use planlens::Options;
use planlens::insight::{Summary, Symptom, compare_versions, try_edits};
use planlens::output::masked_plan_text;
use planlens_engine::Release;
use planlens_protocol::Scenario;

use crate::{case, names_in, run};

const LINK: &str = r#"
    "id": schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()}},
    "etag": schema.StringAttribute{Computed: true},
    "name": schema.StringAttribute{Optional: true},
    "zone": schema.StringAttribute{Optional: true, PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()}},"#;
const CHAIN: &str = r#"
    resource "demo_link" "a" { name = "a" }
    resource "demo_link" "b" { zone = demo_link.a.id }
    locals { tag = demo_link.b.etag }
    resource "demo_link" "c" { name = local.tag }
    resource "demo_link" "d" {
        count = 2
        name  = demo_link.c.name
    }
    resource "demo_link" "e" { zone = demo_link.d[1].etag }
    resource "demo_link" "f" {
        lifecycle { replace_triggered_by = [demo_link.e] }
    }"#;

#[test]
fn an_edit_finds_the_fault_that_the_scenario_does_not_show() {
    // With no state, this is a healthy creation.
    let mut scenario = case("070-replaced-by-a-label");
    scenario.files.remove("terraform.tfstate");
    let report = run(&scenario);
    assert!(report.findings.is_empty());

    let rows: Vec<_> = try_edits(&scenario, &Options::default(), &report).collect();
    assert_eq!((rows[0].edit, rows[0].summary.plan.as_str()), ("nothing", "no changes"));
    let row = rows.iter().find(|row| row.path == "label" && row.edit == "change").unwrap();
    assert_eq!(row.symptoms, [Symptom::SurpriseReplacement]);
    assert_eq!(run(&row.applied_to(&scenario)).findings[0].symptom, Symptom::SurpriseReplacement);
}

#[test]
fn a_row_ends_as_its_scenario_does_when_all_of_it_is_planned() {
    let files = [("provider.go".into(), LINK.into()), ("main.tf".into(), CHAIN.into())].into();
    let chain = Scenario { files, framework: None };
    for scenario in names_in("gallery").map(|name| case(&name)).chain([chain]) {
        for row in try_edits(&scenario, &Options::default(), &run(&scenario)) {
            let whole =
                planlens::run(&row.applied_to(&scenario), &Options { invent_results: true, ..Options::default() });
            assert_eq!(row.summary, Summary::of(&whole), "{} {} {}", row.address, row.path, row.edit);
        }
    }
}

#[test]
fn a_release_that_is_not_run_plans_as_its_group_does() {
    for name in names_in("tests/cases/releases").chain(names_in("gallery")).filter(|name| !name.ends_with(".md")) {
        let mut scenario = case(&name);
        let groups = compare_versions(&scenario, &Options::default());
        for &release in Release::ALL {
            scenario.framework = Some(release.to_string());
            let (report, group) = (run(&scenario), groups.iter().find(|it| it.releases.contains(&release)).unwrap());
            assert_eq!(Summary::of(&report), group.summary, "{name} {release}");
            assert!(
                report.plan.failed() || masked_plan_text(&report, &report.plan) == group.plan_text,
                "{name} {release}"
            );
        }
    }
}

#[test]
fn releases_are_grouped_by_result() {
    let groups = compare_versions(&case("030-write-only-diff"), &Options::default());
    let starts: Vec<_> = groups.iter().map(|group| format!("{} {}", group.releases[0], group.summary.plan)).collect();
    assert_eq!(starts[starts.len() - 2..], ["1.14.0 update, 1 unknown", "1.14.1 no changes"]);
    let older = &groups[groups.len() - 2].divergence.as_ref().unwrap().older;
    assert!(older.ends_with("the chosen release is 1.13.0."), "{older}");
    assert!(groups[0].divergence.is_none() && groups[1..].iter().all(|group| group.divergence.is_some()));
}
