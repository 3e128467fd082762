use planlens::Options;
use planlens::insight::{Symptom, compare_versions, try_edits};

use crate::{case, run};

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
fn releases_are_grouped_by_result() {
    let groups = compare_versions(&case("030-write-only-diff"), &Options::default());
    let starts: Vec<_> = groups.iter().map(|group| format!("{} {}", group.releases[0], group.summary.plan)).collect();
    assert_eq!(starts[starts.len() - 2..], ["1.14.0 update, 1 unknown", "1.14.1 no changes"]);
    assert!(groups[0].divergence.is_none() && groups[1..].iter().all(|group| group.divergence.is_some()));
}
