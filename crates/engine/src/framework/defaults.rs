//! Defaults, children first, wherever the configuration is null.

use planlens_value::{Path, Value};

use crate::hooks::{Effects, Snapshot};
use crate::run::{Run, born_in, missing_in};
use crate::walk::{At, counterpart};
use crate::{Attribute, Behaviour, Diagnostic, Object, Reason, Stage, Step, Traits};

/// What the framework finds in the configuration at a path of the plan.
#[derive(Clone, Copy)]
enum Found<'v> {
    Value(&'v Value),
    Nothing,
    /// The path passes through a set element that has no equal in the configuration.
    Lost,
}

impl<'v> Found<'v> {
    fn child(self, container: &Value, position: Option<usize>) -> Self {
        let Self::Value(config) = self else { return self };
        match counterpart(config, container, position) {
            Some(child) => Self::Value(child),
            None if config.is_set() => Self::Lost,
            None => Self::Nothing,
        }
    }
}

pub(super) fn apply(run: &mut Run, request: &Snapshot) -> Value {
    run.stage = Stage::Defaults;
    let changed = object(run, &request.schema.root, &request.plan, Found::Value(&request.config), &At::root());
    changed.unwrap_or_else(|| request.plan.clone())
}

fn object(run: &mut Run, schema: &Object, plan: &Value, config: Found, at: &At) -> Option<Value> {
    schema.change_attributes(plan, at, Traits::DEFAULT, &mut |(position, attribute), value, at| {
        let config = config.child(plan, Some(position));
        let within = attribute.nested.as_ref().and_then(|nested| {
            nested.change_objects(value, at, &mut |position, element, at| {
                object(run, &nested.object, element, config.child(value, position), at)
            })
        });
        default(run, attribute, within.as_ref().unwrap_or(value), config, at).or(within)
    })
}

fn default(run: &mut Run, attribute: &Attribute, before: &Value, config: Found, at: &At) -> Option<Value> {
    let (hook, path, ty) = (attribute.default.as_deref()?, at.path(), attribute.ty.terraform());
    let reason = match config {
        Found::Value(config) if config.is_not_simulated() => {
            run.record(Step::undecided(path, config).at(attribute.span).by(hook));
            return None;
        }
        Found::Value(config) if !config.is_null() => {
            run.record(Step::keeping(path, before, Reason::Configured).at(attribute.span).by(hook));
            return None;
        }
        Found::Lost if !before.is_null() && !was_carried_over(run, path) => Reason::DefaultOverwroteConfig,
        _ => Reason::Defaulted,
    };
    let mut effects = Effects::default();
    let mut after = hook.value(path, &attribute.ty, &mut effects);
    if after.is_not_simulated() {
        after = Value::not_simulated(ty.clone(), missing_in(&after));
    } else if !effects.failed() && !after.type_ref().conforms_to(ty) {
        let detail = format!("The default of {path} does not have the attribute's type, {ty}.");
        let reports = run.release.has(Behaviour::DefaultErrors);
        effects.diagnostics.extend(reports.then(|| Diagnostic::error("Error Handling Schema Defaults", detail)));
        after = before.clone();
    }
    let after = born_in(run.next_id(), &after).unwrap_or(after);
    let reason = if after == *before { Reason::Defaulted } else { reason };
    run.record(Step::setting(path, before, &after, reason).at(attribute.span).by(hook).with(effects));
    Some(after)
}

/// Whether the proposed value at a path came from the state, and so not from the configuration.
fn was_carried_over(run: &mut Run, path: &Path) -> bool {
    let steps = run.call().steps.clone();
    let steps = &run.trace.steps[steps.start as usize..steps.end as usize];
    let carried = run.carried_over.get_or_insert_with(|| {
        steps.iter().filter(|step| step.reason == Reason::CarriedOver).map(|step| step.path.to_string()).collect()
    });
    path.ancestors().any(|above| carried.contains(&above.to_string()))
}
