//! A plan as Terraform prints it.

use std::fmt::Write;

use planlens_engine::{Action, ActionReason, Change, InstanceKey, Mode, Severity};
use planlens_value::{Marks, Value, json, quote};

use super::diff::{Edit, label, output_diff, resource_diff};
use super::drift::drift_text;
use super::printable;
use crate::{Plan, Report, ResourceChange};

const NO_CHANGES: &str = "
No changes. Your infrastructure matches the configuration.

Terraform has compared your real infrastructure against your configuration
and found no differences, so no changes are needed.
";
const NO_KNOWN_CHANGES: &str = "\nNo change is known, but part of this plan is not simulated.\n";
const FAILED: &str = "\nPlanning failed. Terraform encountered an error while generating this plan.\n";
const LEGEND: &str = "
Terraform used the selected providers to generate the following execution
plan. Resource actions are indicated with the following symbols:
";
const ONLY_OUTPUTS: &str = "
You can apply this plan to save these new output values to the Terraform
state, without changing any real infrastructure.
";
const MEANINGS: [(Action, &str); 6] = [
    (Action::Create, "create"),
    (Action::Update, "update in-place"),
    (Action::Delete, "destroy"),
    (Action::DeleteThenCreate, "destroy and then create replacement"),
    (Action::CreateThenDelete, "create replacement and then destroy"),
    (Action::Read, "read (data resources)"),
];

/// Of the report's plan, or of its next plan. Empty if the input is unusable.
pub fn plan_text(report: &Report, plan: &Plan) -> String {
    text(report, plan, Marks::SENSITIVE)
}

/// The same, but it also hides the secrets that Terraform prints because it has lost their mark.
pub fn masked_plan_text(report: &Report, plan: &Plan) -> String {
    text(report, plan, Marks::SECRET)
}

fn text(report: &Report, plan: &Plan, hides: Marks) -> String {
    if plan.diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Unusable) {
        return String::new();
    }
    let resources: Vec<_> = plan.resources.iter().filter(|resource| is_shown(resource)).collect();
    let outputs = outputs(plan, hides);
    if resources.is_empty() && outputs.is_empty() {
        let without_changes = if report.trace.unresolved.is_empty() { NO_CHANGES } else { NO_KNOWN_CHANGES };
        return if plan.failed() { FAILED } else { without_changes }.to_owned();
    }
    let mut out = report.module.as_ref().map(|module| drift_text(module, plan, hides)).unwrap_or_default();
    let count = |actions: &[Action]| resources.iter().filter(|each| actions.contains(&each.change.action)).count();
    let has_actions = count(&[Action::NoOp]) < resources.len();
    if has_actions {
        out.push_str(LEGEND);
        for (action, meaning) in MEANINGS.into_iter().filter(|(action, _)| count(&[*action]) > 0) {
            _ = writeln!(out, "{} {meaning}", symbol(action));
        }
    }
    if !resources.is_empty() {
        out.push_str(match plan.failed() {
            true => "\nTerraform planned the following actions, but then encountered a problem:\n",
            false => "\nTerraform will perform the following actions:\n",
        });
        resources.iter().for_each(|resource| write_resource(&mut out, resource, hides));
        let replaced = count(&[Action::DeleteThenCreate, Action::CreateThenDelete]);
        let (added, destroyed) = (count(&[Action::Create]) + replaced, count(&[Action::Delete]) + replaced);
        _ = writeln!(out, "\nPlan: {added} to add, {} to change, {destroyed} to destroy.", count(&[Action::Update]));
    }
    if !outputs.is_empty() {
        _ = write!(out, "\nChanges to Outputs:\n{outputs}{}", if has_actions { "" } else { ONLY_OUTPUTS });
    }
    printable(out)
}

fn is_shown(ResourceChange { address, previous_address, change, .. }: &ResourceChange) -> bool {
    match change.action {
        Action::NoOp => previous_address.is_some() || !change.action_is_certain,
        Action::Delete => address.mode == Mode::Managed,
        _ => true,
    }
}

fn write_resource(out: &mut String, resource: &ResourceChange, hides: Marks) {
    let change = &resource.change;
    let margin = if change.action == Action::Forget { " " } else { "  " };
    for comment in comments(resource) {
        _ = write!(out, "\n{margin}# {comment}");
    }
    let after = if change.action == Action::Forget { &change.before } else { &change.after };
    write_diff(out, resource, after, hides);
}

/// The resource's header and body, on new lines.
pub(super) fn write_diff(
    out: &mut String,
    ResourceChange { address, change, .. }: &ResourceChange,
    after: &Value,
    hides: Marks,
) {
    let keyword = if address.mode == Mode::Data { "data" } else { "resource" };
    _ = write!(out, "\n{} {keyword} {} {} ", symbol(change.action), quote(&address.type_name), quote(&address.name));
    resource_diff(&change.resource.schema.root, &change.before, after, &change.replace_paths, hides).print(out);
    out.push('\n');
}

fn symbol(action: Action) -> &'static str {
    match action {
        Action::NoOp => "   ",
        Action::Create => "  +",
        Action::Read => " <=",
        Action::Update => "  ~",
        Action::DeleteThenCreate => "-/+",
        Action::CreateThenDelete => "+/-",
        Action::Delete => "  -",
        Action::Forget => " .",
    }
}

/// The lines above a resource.
fn comments(resource: &ResourceChange) -> impl Iterator<Item = String> {
    let ResourceChange { address, previous_address, change, .. } = resource;
    let (heading, origin) = match previous_address {
        Some(previous) if change.action == Action::NoOp => (format!("{previous} has moved to {address}"), None),
        previous => (format!("{address} {}", fate(change)), previous.as_ref().map(|from| format!("moved from {from}"))),
    };
    let doubt = (!change.action_is_certain).then(|| "not simulated in full, so the real action may differ".to_owned());
    let remarks = [cause(resource), origin, doubt].into_iter().flatten().map(|remark| format!("({remark})"));
    std::iter::once(heading).chain(remarks)
}

fn fate(change: &Change) -> &'static str {
    match (change.action, change.reason) {
        (Action::NoOp, _) => "has no known change",
        (Action::Create, _) => "will be created",
        (Action::Read, _) => "will be read during apply",
        (Action::Update, _) => "will be updated in-place",
        (Action::Delete, _) => "will be destroyed",
        (Action::Forget, _) => "will no longer be managed by Terraform, but will not be destroyed",
        (_, Some(ActionReason::Tainted)) => "is tainted, so must be replaced",
        (_, Some(ActionReason::Triggered)) => "will be replaced due to changes in replace_triggered_by",
        _ => "must be replaced",
    }
}

fn cause(ResourceChange { address, previous_address, change, .. }: &ResourceChange) -> Option<String> {
    if change.action == Action::Forget {
        return Some("destroy = false is set in the configuration".into());
    }
    Some(match (change.reason?, &address.key) {
        (ActionReason::ConfigUnknown, _) => "config refers to values not yet known".into(),
        (ActionReason::DependencyPending, _) => "depends on a resource or a module with changes pending".into(),
        (ActionReason::NoResourceConfig, _) => format!("because {} is not in configuration", address.with_key(None)),
        (ActionReason::NoMoveTarget, _) => {
            format!("because {} was moved to {address}, which is not in configuration", previous_address.as_ref()?)
        }
        (ActionReason::WrongRepetition, None) => "because resource uses count or for_each".into(),
        (ActionReason::WrongRepetition, Some(InstanceKey::Count(_))) => "because resource does not use count".into(),
        (ActionReason::WrongRepetition, Some(InstanceKey::Each(_))) => "because resource does not use for_each".into(),
        (ActionReason::CountIndex, Some(InstanceKey::Count(index))) => {
            format!("because index [{index}] is out of range for count")
        }
        (ActionReason::EachKey, Some(InstanceKey::Each(key))) => {
            format!("because key [{}] is not in for_each map", json::encode(&Value::string(key.clone())))
        }
        _ => return None,
    })
}

fn outputs(plan: &Plan, hides: Marks) -> String {
    let width = plan.outputs.iter().map(|output| label(&output.name).len()).max().unwrap_or_default();
    let mut out = String::new();
    for output in &plan.outputs {
        let (before, after) = output.displayed();
        let diff = output_diff(&before, &after, hides);
        if diff.edit != Edit::Keep {
            _ = write!(out, "{}{:width$} = ", diff.edit.symbol(), label(&output.name));
            diff.print(&mut out);
            out.push('\n');
        }
    }
    out
}
