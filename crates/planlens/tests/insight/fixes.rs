use planlens::{Options, Report, Status};
use planlens_protocol::Scenario;

use crate::{case, found, names_in, run};

fn search(scenario: &Scenario) -> Report {
    planlens::run(scenario, &Options { fixes: true, ..Options::default() })
}

/// The case, and its first fix.
#[rustfmt::skip]
const FIXES: &[(&str, &str)] = &[
    ("190-modifier-order", "Run `followChannel` before `RequiresReplace` on `image`"),
    ("added-element-makes-others-unknown", "Match the elements of `rules` with the state by `port`"),
    ("child-default-skipped-under-omitted-parent", "Add an object modifier to `retention` that fills in its children's defaults"),
    ("computed-child-forces-replacement", "Add `UseStateForUnknown` to `network.gateway`"),
    ("default-meets-null-in-old-state", "Do not replace when the default of `digits` fills a null"),
    ("default-without-computed", "Make `size` `Optional` and `Computed`"),
    ("empty-state-against-null", "Make `tags` empty by default"),
    ("modifier-default-on-non-computed", "Make `paused` `Computed`"),
    ("modifier-hides-diff-counter-stays-unknown", "Add a `ModifyPlan` that keeps `revision` when nothing else changes"),
    ("modifier-under-unknown-parent-1.6.1", "Add an object modifier to `status` that keeps `version` alone"),
    ("new-map-entry-keeps-null-state", "Use `UseNonNullStateForUnknown` on `queues.uid`"),
    ("new-set-element-takes-other-element-state", "Match the elements of `members` with the state by `login`"),
    ("null-map-element-1.8.0", "Upgrade to framework 1.9.0"),
    ("null-prior-value-turns-unknown-1.14.1", "Upgrade to framework 1.15.1"),
    ("omitted-computed-set-with-required-child", "Make `zones.code` `Optional` and `Computed`"),
    ("omitted-single-block-with-required-child", "Make `proxy.host` optional, and require it only with its block"),
    ("semantically-equal-string-forces-replacement", "Replace only when `body` is not semantically equal"),
    ("set-default-overwrites-configured-bool", "Make `grants` a list"),
    ("set-element-comes-back-filled", "Make `rules.proto` `Computed`"),
    ("shortened-list-keeps-wrong-element-state", "Match the elements of `members` with the state by `login`"),
    ("stale-digest-breaks-final-plan", "Remove `UseStateForUnknown` from `digest`"),
    ("timeout-edit-forces-replacement", "Add `UseStateForUnknown` to `zone`"),
    ("unknown-id-replaces-dependant", "Add `UseStateForUnknown` to `id`"),
    ("write-only-dynamic-1.14.0", "Upgrade to framework 1.14.1"),
];

#[test]
fn the_first_fix_removes_the_symptom() {
    for (name, title) in FIXES {
        let scenario = case(name);
        let report = search(&scenario);
        let fix = report.findings[0].fixes.first().expect(name);
        assert_eq!(fix.title, *title, "{name}");
        let after = run(&fix.applied_to(&scenario));
        assert_eq!(after.status(), Status::Planned, "{name}");
        assert!(!found(&after).contains(&found(&report)[0]), "{name}");
    }
}

#[test]
fn a_fix_that_the_api_contradicts_is_not_offered() {
    let mut scenario = case("010-unknown-parent");
    let titles = |scenario: &Scenario| -> Vec<_> {
        search(scenario).findings.iter().flat_map(|finding| &finding.fixes).map(|fix| fix.title.clone()).collect()
    };
    let narrow = "Add an object modifier to `status` that keeps `version` alone";
    assert_eq!(titles(&scenario), [narrow, "Add `UseStateForUnknown` to `status`"]);
    scenario.files.insert(
        "applied.json".into(),
        r#"{"demo_cluster.main": {"status": {"version": "7.5", "phase": "busy"}}}"#.into(),
    );
    assert_eq!(titles(&scenario), [narrow]);
}

#[test]
fn a_fix_keeps_windows_line_ends() {
    let mut scenario = case("060-unknown-id");
    scenario.files.values_mut().for_each(|text| *text = text.replace('\n', "\r\n"));
    let report = search(&scenario);
    let text = &report.findings[0].fixes[0].files["provider.go"];
    assert!(text.contains("schema/stringplanmodifier\"\r\n"), "{text}");
    assert_eq!(text.matches('\n').count(), text.matches("\r\n").count());
}

#[test]
fn an_upgrade_edits_go_mod_whatever_version_it_names() {
    const FRAMEWORK: &str = "github.com/hashicorp/terraform-plugin-framework";
    let manifest =
        |version| format!("module x\r\nrequire (\r\n\t{FRAMEWORK}  {version}\r\n\t{FRAMEWORK}-validators v1.8.0\r\n)");
    for version in ["v1.8.0", "v1.8.1-0.20240501000000-abcdef012345"] {
        let mut scenario = Scenario { framework: None, ..case("null-map-element-1.8.0") };
        scenario.files.insert("go.mod".into(), manifest(version));
        assert_eq!(search(&scenario).findings[0].fixes[0].files["go.mod"], manifest("v1.9.0"));
    }
}

#[test]
fn the_gallery_has_fifteen_lessons_with_a_fix() {
    let has_fix = |name: &String| search(&case(name)).findings.first().is_some_and(|finding| !finding.fixes.is_empty());
    assert!(names_in("gallery").filter(has_fix).count() >= 15);
}
