//! The causes behind Terraform's errors.

use planlens_engine::{Behaviour, Guard, Nesting, Party, Pass, Reason, Stage, Step};
use planlens_value::{Path, Value};
use rustc_hash::FxHashSet;

use super::{Clue, Finding, Symptom, actor, null_and_empty};
use crate::insight::fixes::Remedy;
use crate::insight::history::{History, beneath, first_within};

pub(super) fn invalid_plan(clue: &Clue) -> Option<Finding> {
    let (history, path) = (clue.history, &clue.step.path);
    let (attribute, culprit) = (history.attribute(path)?, author(history, path)?);
    let is_unconfigured = history.configured(path).is_none_or(Value::is_null);
    let who = actor(culprit);
    let (explanation, remedies) = match culprit.reason {
        Reason::Converted => {
            let text = format!(
                "The custom type {who} changes `{path}` as the framework converts it, so the plan no longer matches the \
                 configuration. Its conversions must keep null and unknown values as they are."
            );
            (text, Vec::new())
        }
        _ if attribute.is_block() => {
            let text = format!(
                "{who} plans other `{path}` blocks than the configuration has. Blocks cannot be computed, so only a \
                 nested attribute that is `Optional` and `Computed` can hold what the API fills in."
            );
            (text, Vec::from_iter(Remedy::remove(culprit)))
        }
        _ if is_unconfigured && !attribute.computed => {
            let text = format!(
                "{who} plans a value for `{path}`, which is not configured. Only a `Computed` attribute may be filled in."
            );
            (text, vec![Remedy::AddComputed(path.clone())])
        }
        _ => {
            let text = format!(
                "{who} plans a value for `{path}` that is neither the configured one nor the prior one. A provider \
                 cannot change what is configured."
            );
            (text, Vec::from_iter(Remedy::remove(culprit)))
        }
    };
    Some(clue.finding(Symptom::InvalidPlan, path, Party::Provider, explanation).or_try(remedies))
}

/// The provider's step that last changed the value at a path, or else one within it.
fn author<'r>(history: &History<'r>, path: &Path) -> Option<&'r Step> {
    let own = history.last_writer(path).map(|id| history.step(id)).filter(|step| step.actor.is_some());
    own.or_else(|| {
        history
            .steps()
            .map(|(_, step)| step)
            .rfind(|step| step.writes() && step.actor.is_some() && step.path.is_within(path))
    })
}

pub(super) fn inconsistent(clue: &Clue) -> Option<Finding> {
    let (history, path) = (clue.history, &clue.step.path);
    let finding = |party, path: &Path, text| clue.finding(Symptom::InconsistentApply, path, party, text);
    let is_final_plan = clue.step.stage == Stage::FinalPlan;
    let method = if history.call.state.is_null() { "`Create`" } else { "`Update`" };
    if clue.step.before.is_unknown() && !is_final_plan {
        let text = format!("`{path}` is still unknown after apply. {method} must set it, if only to null.");
        return Some(finding(Party::Api, path, text));
    }
    let near = |step: &Step| step.path.is_within(path) || path.is_within(&step.path);
    for (_, step) in history.steps().filter(|(_, step)| near(step)) {
        let (party, advice) = match step.reason {
            Reason::EqualIsLoose => {
                (Party::Provider, "`Equal` must compare exactly, and leave equivalence to semantic equality.".into())
            }
            Reason::SetComparedInOrder => {
                let fixed = Behaviour::SetSemanticsIgnoreOrder.since();
                (
                    Party::Framework,
                    format!("From {fixed} their order is ignored. Until then, {method} must keep the planned order."),
                )
            }
            _ => continue,
        };
        return Some(finding(party, &step.path, format!("{} {advice}", history.trace().sentence(step))));
    }

    // The promise that was broken was made in the last plan before this call.
    let promised_in = if is_final_plan { Pass::Plan } else { Pass::Replan };
    let earlier = &history.trace().calls[..history.index as usize];
    let index = earlier.iter().rposition(|call| {
        call.pass == promised_in && call.address == history.call.address && call.resource.is_some()
    })?;
    let plan = History::new(history.report, index as u32);
    let later = if is_final_plan { "the plan made during apply has".into() } else { format!("{method} returns") };
    let within = |wanted: fn(&Reason) -> bool| {
        plan.steps().map(|(_, step)| step).rfind(|step| near(step) && wanted(&step.reason))
    };

    if let Some(step) = within(|reason| *reason == Reason::Stock(Guard::KeptNull)) {
        let text = format!(
            "{} plans null for `{}`, because the state has no value there, and {later} a value. Since framework {} it \
             copies a null too.",
            actor(step),
            step.path,
            Behaviour::KeepStateCopiesNull.since()
        );
        return Some(
            finding(Party::Provider, &step.path, text)
                .or_try([Remedy::keep_only_non_null(step), Remedy::remove(step)].into_iter().flatten()),
        );
    }
    if let Some(step) = within(|reason| *reason == Reason::Stock(Guard::KeptState)) {
        let advice = match is_final_plan {
            true => "It must stay unknown for as long as what it is worked out from is unknown.".into(),
            false => {
                format!("Either leave it unknown whenever it can change, or make {method} return the planned value.")
            }
        };
        let text = format!(
            "{} promises that `{}` keeps its prior value, but {later} another. {advice}",
            actor(step),
            step.path
        );
        let shown = if step.path.is_within(path) { &step.path } else { path };
        let keep_others = Remedy::keep_all_but(&step.path, path);
        return Some(finding(Party::Provider, shown, text).or_try(keep_others.into_iter().chain(Remedy::remove(step))));
    }
    if let Some(step) = within(|reason| *reason == Reason::ElementNotInConfig) {
        let text = format!("{} It is planned as known, and {later} another value.", plan.trace().sentence(step));
        return Some(finding(Party::Framework, &step.path, text).or_try(Remedy::set_to_list(&step.path)));
    }
    if let Some(step) = author(&plan, path) {
        let text = format!(
            "{} plans a known value for `{path}`, but {later} another. While it cannot be sure, it must plan an unknown.",
            actor(step)
        );
        return Some(finding(Party::Provider, path, text).or_try(Remedy::remove(step)));
    }
    Some(returned_otherwise(clue, &plan, method))
}

/// Nothing in the plan is at fault: the result departs from the configuration.
fn returned_otherwise(clue: &Clue, plan: &History, method: &str) -> Finding {
    let (path, returned) = (&clue.step.path, &clue.step.before);
    let planned = plan.planned(path);
    if planned.is_some_and(|planned| null_and_empty(planned, returned)) {
        let [was, now] = if returned.is_null() { ["empty", "null"] } else { ["null", "empty"] };
        let text = format!(
            "`{path}` is planned {was}, but {method} returns it {now}, and Terraform tells the two apart. When the API \
             has nothing there, {method} and `Read` must keep whichever of the two they were given."
        );
        let default = (!returned.is_null()).then(|| Remedy::EmptyDefault(path.clone()));
        return clue.finding(Symptom::NullAgainstEmpty, path, Party::Api, text).or_try(default);
    }
    let is_reordered = |list: &&Path| {
        let (Some(old), Some(new)) = (plan.planned(list), beneath(&clue.history.plan, &list.keys())) else {
            return false;
        };
        let sorted = |list: &Value| Value::set(planlens_value::Type::Dynamic, list.elements().to_vec());
        matches!(old.kind(), planlens_value::Kind::List(_))
            && old != new
            && sorted(old).elements() == sorted(new).elements()
    };
    if let Some(list) = path.ancestors().find(is_reordered) {
        let text = format!(
            "{method} returns the elements of `{list}` in another order. It must return them in the planned order. If \
             their order means nothing, the attribute should be a set."
        );
        return clue.finding(Symptom::InconsistentApply, list, Party::Api, text);
    }
    // Terraform blames a set as a whole.
    let (culprit, was_null) = match differing_child(plan, &clue.history.plan, path) {
        Some(child) => child,
        None => (path.clone(), planned.is_some_and(Value::is_null)),
    };
    let is_unset = was_null && plan.attribute(&culprit).is_some_and(|attribute| !attribute.computed);
    let text = match is_unset {
        true => format!(
            "`{culprit}` is not configured, but {method} returns a value. It must return null, unless the attribute is also `Computed`."
        ),
        false => format!(
            "{method} returns another value for `{culprit}` than was planned. It must return the planned value as it is. If \
             the API only spells it differently, give the attribute a type with semantic equality."
        ),
    };
    clue.finding(Symptom::InconsistentApply, path, Party::Api, text)
        .or_try(is_unset.then_some(Remedy::AddComputed(culprit)))
}

/// In a set of objects, a child whose planned value in some element comes back in none, and whether that value is null.
fn differing_child(plan: &History, result: &Value, set: &Path) -> Option<(Path, bool)> {
    let (planned, returned) = (plan.planned(set).filter(|set| set.is_set())?, result.at(set)?.elements());
    let comes_back: FxHashSet<_> = returned.iter().flat_map(|element| element.elements().iter().enumerate()).collect();
    let mut elements = planned.children().filter(|_| planned.elements().len() == returned.len());
    elements.find_map(|(key, element)| {
        let mut children = element.entries().enumerate();
        let (_, (name, value)) =
            children.find(|(at, (_, value))| value.is_wholly_known() && !comes_back.contains(&(*at, *value)))?;
        Some((set.child(key).attribute(name.clone()), value.is_null()))
    })
}

/// Errors that the configuration is not to blame for.
pub(super) fn refused(clue: &Clue) -> Option<Finding> {
    let (history, step) = (clue.history, clue.step);
    let error = step.effects.as_ref()?.diagnostics.iter().find(|diagnostic| diagnostic.is_error())?;
    if error.summary == "Value Conversion Error" {
        let whole = if step.stage == Stage::Validate { &history.config } else { &history.plan };
        let path = error.path.clone().filter(|path| whole.at(path).is_some_and(Value::has_unknown));
        let path =
            path.or_else(|| whole.has_unknown().then(|| first_within(whole, &Path::root(), Value::has_unknown)))?;
        let path = history.call.veiled(&path);
        let when =
            if history.call.pass == Pass::Validation { " during validation, where every variable is" } else { "" };
        let base = history.attribute(&path).map_or("Object", |attribute| attribute.ty.base().name());
        let text = format!(
            "`{path}` is unknown{when}, and {} reads it into a plain Go type, which cannot hold an unknown. Give that \
             field of the model the type `types.{base}`, and return early while it is unknown.",
            actor(step)
        );
        return Some(clue.finding(Symptom::RefusedConfig, &path, Party::Provider, text));
    }
    let (path, parent) = (&step.path, step.path.parent()?);
    if error.summary != "Missing Configuration for Required Attribute"
        || history.config.at(parent).is_some_and(Value::is_present)
    {
        return None;
    }
    let is_block = history
        .attribute(parent)?
        .nested
        .as_ref()
        .is_some_and(|nested| nested.is_block && nested.nesting == Nesting::Single);
    let absence = if history.config.at(parent).is_some_and(Value::is_unknown) { "is unknown" } else { "is left out" };
    let text = format!(
        "`{parent}` {absence}, but the framework still validates its children, and finds the required `{path}` null."
    );
    Some(
        clue.finding(Symptom::RefusedConfig, path, Party::Framework, text)
            .or_try(is_block.then(|| Remedy::RequireWithBlock(path.clone()))),
    )
}
