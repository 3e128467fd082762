//! Which requests for replacement count.

use planlens_value::{Key, Path, Type, Value};
use rustc_hash::FxHashSet;

use super::go_path;
use super::validity::INVALID_PLAN;
use crate::run::Run;
use crate::walk::child_or_absent;
use crate::{Diagnostic, Reason, Schema, Step, StepId};

/// The paths that force replacement, each with the step that says so. Values carry no marks.
pub(crate) fn replace_paths(
    run: &mut Run,
    schema: &Schema,
    asked: &[(Path, StepId)],
    prior: &Value,
    plan: &Value,
) -> Vec<(Path, StepId)> {
    let (mut seen, mut kept) = (FxHashSet::default(), Vec::new());
    for (path, cause) in asked {
        let path = path.up_to_set();
        if !seen.insert(path.clone()) {
            continue;
        }
        let attribute = schema.attribute_at(&path);
        let span = attribute.and_then(|attribute| attribute.span);
        let (old, new) = (lookup(prior, &path), lookup(plan, &path));
        let shown = new.clone().unwrap_or(Value::null(Type::Dynamic));
        let reason = match (old, new) {
            _ if prior.is_null() => Reason::ReplacePathOnCreate,
            (None, None) => {
                let address = &run.call().address;
                let detail = format!(
                    "The provider asked to replace {address} because of {}, which is in neither the prior state nor \
                     the plan.",
                    go_path(&path)
                );
                run.report(&path, &shown, span, Diagnostic::error(INVALID_PLAN, detail));
                continue;
            }
            _ if attribute.is_some_and(|attribute| attribute.write_only) => Reason::ReplacePathKept,
            (Some(old), Some(new)) if new.equals(&old) == Some(true) => Reason::ReplacePathUnchanged,
            _ if shown.has_not_simulated() => {
                run.record(Step::undecided(&path, &shown).at(span).because(*cause));
                continue;
            }
            _ => Reason::ReplacePathKept,
        };
        let is_kept = reason == Reason::ReplacePathKept;
        let id = run.record(Step::keeping(&path, &shown, reason).at(span).because(*cause));
        kept.extend(is_kept.then_some((path, id)));
    }
    kept
}

/// Beneath an unknown everything is unknown, and beneath a null there is nothing.
fn lookup(value: &Value, path: &Path) -> Option<Value> {
    path.keys().into_iter().try_fold(value.clone(), |parent, key| {
        let child = match key {
            Key::Attribute(name) | Key::Entry(name) => parent.get(name),
            _ => parent.child(key),
        };
        let has_children = parent.is_present() || parent.is_null();
        (child.is_some() || !has_children).then(|| child_or_absent(&parent, child, &Type::Dynamic))
    })
}
