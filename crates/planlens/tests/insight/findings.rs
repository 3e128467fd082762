use crate::{case, found, names_in, run};

/// The case, its first finding, and words from the cause.
#[rustfmt::skip]
const FAULTS: &[(&str, &str, &str)] = &[
    ("added-element-makes-others-unknown", "needless_unknown rules[0].rid", "the change to `rules[2]`"),
    ("child-default-skipped-under-omitted-parent", "never_runs retention.locked", "while `retention` is left out"),
    ("computed-child-forces-replacement", "surprise_replacement network", "makes its computed `network.gateway` unknown"),
    ("custom-object-turns-unknown-list-empty", "invalid_plan entries[0].hosts", "custom type `EntryType`"),
    ("default-meets-null-in-old-state", "surprise_replacement digits", "default differs from that null"),
    ("default-without-computed", "never_runs size", "refuses the whole schema"),
    ("dynamic-block-into-go-slice", "refused_config channel", "the type `types.Set`"),
    ("edit-makes-stable-computed-flag-unknown", "needless_unknown archived", "the change to `summary`"),
    ("empty-list-comes-back-null", "null_against_empty tags", "`Create` returns it null"),
    ("empty-state-against-null", "null_against_empty tags", "null in the plan and empty in the state"),
    ("function-fed-by-deferred-data-source", "needless_unknown merged", "`settings` of the function in `output.known_part` is unknown, because it comes from the deferred data source"),
    ("list-comes-back-reordered", "inconsistent_apply panels", "must return them in the planned order"),
    ("loose-equal-defeats-semantic-equality", "inconsistent_apply spec", "`Equal` must compare exactly"),
    ("modifier-default-on-non-computed", "invalid_plan paused", "Only a `Computed` attribute"),
    ("modifier-hides-diff-counter-stays-unknown", "never_settles revision", "until `equivalentJSON` hides that"),
    ("modifier-under-unknown-parent-1.6.1", "never_runs status.version", "its parent `status` is unknown"),
    ("modify-plan-replace-path-unchanged", "never_runs region", "drops a path whose value does not change"),
    ("new-map-entry-keeps-null-state", "inconsistent_apply queues[\"outbound\"].uid", "plans null"),
    ("new-set-element-takes-other-element-state", "wrong_element members[0].seat", "the apply fails"),
    ("null-list-element-1.8.0", "null_against_empty members[1]", "makes it an object"),
    ("number-default-differs-in-precision", "never_settles checked_at", "default of `rate` is a Go float"),
    ("object-default-nulls-computed-child", "never_settles settings.b", "The default of `settings`"),
    ("omitted-computed-set-with-required-child", "never_settles hostname", "`zones[0].code` is not computed"),
    ("omitted-single-block-with-required-child", "refused_config proxy.host", "still validates its children"),
    ("pinned-status-changes-during-update", "inconsistent_apply status", "make `Update` return the planned value"),
    ("reordered-set-semantic-equality-1.8.0", "inconsistent_apply aliases", "by position"),
    ("semantically-equal-string-forces-replacement", "surprise_replacement body", "plays no part in planning"),
    ("server-filled-list-block-kept-by-modifier", "invalid_plan subnet", "Blocks cannot be computed"),
    ("set-default-overwrites-configured-bool", "default_overwrites_config grants[0].read", "never settles"),
    ("set-element-comes-back-filled", "inconsistent_apply rules", "`rules[0].proto` is not configured"),
    ("shortened-list-keeps-wrong-element-state", "wrong_element members[0].seat", "prior value of another element"),
    ("stale-digest-breaks-final-plan", "inconsistent_apply digest", "the plan made during apply"),
    ("timeout-edit-forces-replacement", "surprise_replacement zone", "the change to `timeouts.create`"),
    ("unknown-id-replaces-dependant", "surprise_replacement id", "`demo_server.b` refers to it in `parent_id`"),
    ("unset-comes-back-empty", "null_against_empty description", "`Create` returns it empty"),
    ("write-only-dynamic-1.14.0", "never_settles response", "before it nulls the write-only `secret_payload`"),
    ("write-only-requires-replace", "never_runs passphrase", "null in both the plan and the state"),
];

#[test]
fn each_fault_is_named_with_its_path_and_cause() {
    for (name, expected, cause) in FAULTS {
        let report = run(&case(name));
        assert_eq!(found(&report).first().map(String::as_str), Some(*expected), "{name}");
        assert!(report.findings[0].explanation.contains(cause), "{name}: {}", report.findings[0].explanation);
    }
}

#[test]
fn a_mended_provider_has_no_finding() {
    let twins: Vec<_> = names_in("tests/cases/reports").filter(|name| name.ends_with("-fixed")).collect();
    assert!(!twins.is_empty());
    for name in twins {
        assert!(FAULTS.iter().any(|(faulty, ..)| name.strip_suffix("-fixed") == Some(faulty)), "{name}");
        assert_eq!(found(&run(&case(&name))), [""; 0], "{name}");
    }
}

#[test]
fn an_unknown_that_must_be_unknown_is_no_fault() {
    for name in [
        "custom-object-modifier-keeps-one-child",
        "function-partly-unknown-argument",
        "keepers-value-unknown",
        "new-map-entry-stays-unknown-1.14.1",
        "server-filled-optional-object-is-nulled",
    ] {
        assert_eq!(found(&run(&case(name))), [""; 0], "{name}");
    }
}

#[test]
fn resources_of_one_type_share_a_finding() {
    let mut scenario = case("140-invalid-plan");
    let config = scenario.files.get_mut("main.tf").unwrap();
    *config += &config.replace("\"main\"", "\"other\"");
    assert_eq!(found(&run(&scenario)), ["invalid_plan slug"]);
}
