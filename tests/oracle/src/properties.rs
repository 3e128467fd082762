//! What must hold of every scenario, tried on generated ones. None of it needs Terraform.

use planlens::{Options, Report, import, insight};
use planlens_config::edit::to_hcl;
use planlens_engine::{Action, Call, Pass, Replay, Subject};
use planlens_protocol::{Files, Scenario, Selection, Shared};
use planlens_value::convert::convert;
use planlens_value::{Path, Value, json};

use crate::generate::Recipe;
use crate::simulate::scenario;

const SEED: u64 = 8;
const COUNT: u64 = 390;

fn scenarios() -> impl Iterator<Item = (u64, Scenario)> {
    let frameworks = ["1.9.0", "1.15.0", "1.19.0"].map(String::from);
    (0..COUNT).map(move |number| (number, scenario(&Recipe::new(SEED, &frameworks, number).scenario().case)))
}

/// Each is applied too, with made-up results.
fn reports() -> impl Iterator<Item = (u64, Report)> {
    let options = Options { invent_results: true, ..Options::default() };
    scenarios().map(move |(number, scenario)| (number, planlens::run(&scenario, &options)))
}

/// Each planned resource's values before and after, and the last call that planned it, with its index.
fn plans(report: &Report) -> impl Iterator<Item = (Value, Value, u32, &Call)> {
    let changes = report.plan.resources.iter().filter(|planned| planned.change.action != Action::Delete);
    changes.map(|planned| {
        let is_its = |call: &Call| call.pass == Pass::Plan && call.address == planned.address.to_string();
        let index = report.trace.calls.iter().rposition(|call| is_its(call) && call.resource.is_some()).unwrap();
        (planned.change.before.unmarked(), planned.change.after.unmarked(), index as u32, &report.trace.calls[index])
    })
}

#[test]
fn values_come_back_from_json_and_from_hcl() {
    let mut tried = 0;
    for (number, report) in reports() {
        let outputs = report.plan.outputs.iter().map(|output| output.after.unmarked());
        for value in plans(&report).map(|(before, ..)| before).chain(outputs).filter(Value::is_wholly_known) {
            let dynamic = planlens_value::Type::Dynamic;
            let decoded = json::decode(&json::encode_as(&value, &dynamic), &dynamic).unwrap();
            assert!(decoded.raw_equals(&value), "scenario {number}: {value} came back from JSON as {decoded}");

            let files = Files::from([("main.tf".into(), format!("output \"o\" {{\nvalue = {}\n}}", to_hcl(&value)))]);
            let plan = planlens::run(&Scenario { files, framework: None }, &Options::default()).plan;
            let read = convert(&plan.outputs[0].after, value.type_ref()).unwrap();
            assert_eq!(json::encode(&read), json::encode(&value), "scenario {number}, through HCL");
            tried += 1;
        }
    }
    assert!(tried > COUNT / 2, "only {tried} values were tried");
}

#[test]
fn a_written_state_is_read_and_written_as_it_was() {
    let states: Vec<_> = reports().filter_map(|(_, report)| Some(import::write_state(&report.apply?.state))).collect();
    for text in &states {
        let inputs = import::read(&Files::from([("terraform.tfstate".into(), text.clone())]));
        assert_eq!(import::write_state(&inputs.state), *text);
    }
    assert!(states.len() as u64 > COUNT / 2, "only {} states were tried", states.len());
}

#[test]
fn replaying_a_trace_gives_the_plan() {
    let mut tried = 0;
    for (number, report) in reports() {
        for (_, after, _, call) in plans(&report) {
            let mut replay = Replay::new(call);
            report.trace.steps_of(call).iter().for_each(|step| replay.apply(step));
            let replayed = replay.value(Subject::Plan);
            assert!(replayed.raw_equals(&after), "scenario {number}:\nreplayed {replayed}\n planned {after}");
            tried += 1;
        }
    }
    assert!(tried > COUNT / 2, "only {tried} plans were tried");
}

#[test]
fn every_changed_path_has_a_step_that_explains_it() {
    let mut tried = 0;
    for (number, report) in reports() {
        for (before, after, index, _) in plans(&report) {
            for path in changed_paths(Some(&before), &after, &Path::root()) {
                let why = insight::why(&report, index, &path);
                assert!(why.causes.iter().any(|link| link.step.is_some()), "scenario {number}: {}", why.headline);
                tried += 1;
            }
        }
    }
    assert!(tried > COUNT, "only {tried} paths were tried");
}

/// At every depth, the root excepted.
fn changed_paths(before: Option<&Value>, after: &Value, path: &Path) -> Vec<Path> {
    let children = after.children().map(|(key, new)| (before.and_then(|old| old.child(&key)), new, path.child(key)));
    children
        .filter(|(old, new, _)| old.is_none_or(|old| !old.raw_equals(new)))
        .flat_map(|(old, new, path)| changed_paths(old, new, &path).into_iter().chain([path]))
        .collect()
}

#[test]
fn a_link_and_a_saved_file_give_back_what_went_in() {
    let mut random = fastrand::Rng::with_seed(SEED);
    for (_, mut scenario) in scenarios() {
        let step = Some(random.u32(..));
        let mut noise = || String::from_iter((0..40).map(|n| random.char(..=['\x7f', '\u{ffff}', char::MAX][n % 3])));
        scenario.files.insert(noise(), noise());
        let shared = Shared { scenario, selection: Selection { step, path: Some(noise()) } };
        let (link, file) = (planlens_share::link::write(&shared).unwrap(), planlens_share::file::write(&shared));
        assert_eq!(planlens_share::link::read(&link), Some(Ok(shared.clone())));
        assert_eq!(planlens_share::file::read(&file), Some(Ok(shared)));
    }
}
