//! The note on what the refresh changed. Terraform shows only the parts that something with a planned change reads.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use planlens_config::Module;
use planlens_engine::{Action, Address};
use planlens_value::{Key, Marks, Path, Value};

use super::plan::write_diff;
use crate::Plan;
use crate::inserted::Inserted;

const OPENING: &str = "
Note: Objects have changed outside of Terraform

Terraform detected the following changes made outside of Terraform since the
last \"terraform apply\" which may have affected this plan:
";
const CLOSING: &str = "

Unless you have made equivalent changes to your configuration, or ignored the
relevant attributes using ignore_changes, the following plan may include
actions to undo or respond to these changes.
";
const RULE_WIDTH: usize = 77;

pub(super) fn drift_text(module: &Module, plan: &Plan, hides: Marks) -> String {
    if plan.drift.is_empty() {
        return String::new();
    }
    let relevant = read_by_changes(module, plan);
    let mut out = String::new();
    for resource in &plan.drift {
        let (before, refreshed) = (&resource.change.before, &resource.change.after);
        let paths = relevant.get(&resource.address).into_iter().flatten();
        let after = paths.fold(before.clone(), |shown, path| updated_at(&shown, refreshed, &path.keys()));
        if !after.raw_equals(before) || refreshed.is_null() && relevant.contains_key(&resource.address) {
            let event = if refreshed.is_null() { "has been deleted" } else { "has changed" };
            _ = write!(out, "\n  # {} {event}", resource.address);
            write_diff(&mut out, resource, &after, hides);
        }
    }
    if out.is_empty() { out } else { format!("{OPENING}{out}{CLOSING}\n{}\n", "─".repeat(RULE_WIDTH)) }
}

fn read_by_changes(module: &Module, plan: &Plan) -> BTreeMap<Address, Vec<Path>> {
    let resources = plan.resources.iter().filter(|resource| resource.change.action != Action::NoOp);
    let outputs = plan.outputs.iter().filter(|output| output.action != Action::NoOp);
    let mut readers: BTreeSet<_> = resources.map(|resource| resource.address.with_key(None).to_string()).inserted();
    readers.extend(outputs.map(|output| format!("output.{}", output.name)));
    let mut paths = BTreeMap::<_, Vec<_>>::new();
    for (address, path) in readers.iter().flat_map(|reader| module.reads(reader)) {
        paths.entry(address).or_default().push(path);
    }
    paths
}

/// `old`, with what `new` has at a path. A path that leads nowhere in `old` counts as far as it goes.
fn updated_at(old: &Value, new: &Value, keys: &[&Key]) -> Value {
    let Some((at, rest)) = keys.split_first().and_then(|(key, rest)| Some((old.position_by_name(key)?, rest))) else {
        return new.clone();
    };
    let child = &old.elements()[at];
    let gone = Value::null(child.ty());
    old.with_element(at, updated_at(child, new.child(&old.key_at(at)).unwrap_or(&gone), rest))
}
