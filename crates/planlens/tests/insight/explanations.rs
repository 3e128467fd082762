use planlens::insight::{explain, markdown, pairing};
use planlens_engine::Pass;
use planlens_value::Path;

use crate::{case, run};

/// Each of `words` is in a later link of the chain than the one before it.
fn check(name: &str, path: &str, headline: &str, words: &[&str]) {
    let answers = explain(&run(&case(name)), path).unwrap();
    let [why] = &answers[..] else { panic!("{} answers", answers.len()) };
    assert_eq!(why.headline, headline);
    let chain: Vec<_> = why.causes.iter().chain(&why.besides).map(|link| link.text.as_str()).collect();
    let mut rest = chain.iter();
    assert!(words.iter().all(|word| rest.any(|text| text.contains(word))), "{chain:#?}");
}

#[test]
fn an_unknown_is_traced_through_its_parent() {
    let words = ["Its parent `status`", "`status` is computed", "`name` differs", "is never called"];
    check("010-unknown-parent", "status.version", "`status.version` is unknown.", &words);
}

#[test]
fn an_unknown_is_traced_through_functions_data_sources_and_resources() {
    let words = ["provider::demo::pick", "data.demo_settings.x.merged", "not read until apply", "terraform_data.later"];
    check("function-fed-by-deferred-data-source", "output.known_part", "`output.known_part` is unknown.", &words);
}

#[test]
fn an_unknown_in_a_replacement_is_traced_to_what_forced_it() {
    let words = ["no prior state", "planned a second time", "`keepers` forces replacement", "terraform_data.later"];
    check("keepers-value-unknown", "id", "`id` is unknown.", &words);
}

#[test]
fn an_update_is_traced_to_the_argument_that_changed() {
    let headline = "The plan differs from the prior state, so the resource is updated in place.";
    check("060-unknown-id", "demo_queue.main", headline, &["`retention_days` differs", "configuration sets"]);
}

#[test]
fn a_path_that_is_not_there_is_refused() {
    assert!(explain(&run(&case("060-unknown-id")), "nope").is_err_and(|message| message.contains("the path nope")));
}

#[test]
fn pairing_points_at_the_element_with_anothers_state() {
    let report = run(&case("shortened-list-keeps-wrong-element-state"));
    let call = report.trace.calls.iter().position(|call| call.pass == Pass::Plan).unwrap();
    let (_, elements) = pairing(&report, call as u32, &Path::root().attribute("members")).unwrap();
    assert_eq!(elements.iter().map(|element| element.is_mismatched).collect::<Vec<_>>(), [true]);
}

#[test]
fn the_markdown_report_holds_the_finding_the_plan_and_the_files() {
    let scenario = case("060-unknown-id");
    let text = markdown(&run(&scenario), &scenario.files);
    for part in ["### Needless unknown: `demo_queue.main.id`", "(known after apply)", "```go\n", "```hcl\n"] {
        assert!(text.contains(part), "{part} is not in {text}");
    }
}
