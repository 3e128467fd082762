//! Modifiers and defaults that do nothing, or do it to the wrong value.

use planlens_engine::{Absence, Guard, Object, Party, Pass, Reason, Stage, Step};
use planlens_value::{Key, Path, Value};

use super::{Clue, Finding, Symptom, actor};
use crate::insight::fixes::Remedy;
use crate::insight::history::History;
use crate::insight::pairing::strangers;

pub(super) fn default_overwrites(clue: &Clue) -> Option<Finding> {
    let path = &clue.step.path;
    let text = format!(
        "{} The element differs from its configuration because it carries a computed value from the state.",
        clue.history.trace().sentence(clue.step)
    );
    Some(clue.finding(Symptom::DefaultOverwritesConfig, path, Party::Framework, text).or_try(Remedy::set_to_list(path)))
}

pub(super) fn never_called(clue: &Clue) -> Option<Finding> {
    let Clue { history, step, .. } = *clue;
    let Reason::ParentIs(absence, parent) = &step.reason else { return None };
    // Without a prior value there is nothing to keep, and nothing to replace.
    let has_prior = |path: &Path| history.prior(path).is_some_and(Value::is_present);
    let is_in_collection = step.path.keys().iter().any(|key| matches!(key, Key::Member { position: None, .. }));
    if !has_prior(if is_in_collection { parent } else { &step.path }) {
        return None;
    }
    let (name, path) = (step.actor.as_deref()?, &step.path);
    let sentence = history.trace().sentence(step);
    let finding =
        |advice: &str| clue.finding(Symptom::NeverRuns, path, Party::Framework, format!("{sentence} {advice}"));
    match absence {
        Absence::Unknown
            if history.configured(parent).is_some_and(Value::is_null) && history.planned(path)?.is_unknown() =>
        {
            let advice = format!(
                "`{parent}` is computed, so any update makes it unknown as a whole. Only a modifier on `{parent}` itself can change that."
            );
            let keeps = |sibling: &&Step| {
                sibling.reason == step.reason
                    && sibling.actor.as_deref().is_some_and(|name| name.ends_with("StateForUnknown"))
            };
            let kept = history.steps().map(|(_, sibling)| sibling).filter(keeps).map(|sibling| sibling.path.clone());
            let remedies = [Remedy::keep_children(parent, kept), Some(Remedy::KeepState(parent.clone()))];
            Some(finding(&advice).or_try(remedies.into_iter().flatten()))
        }
        Absence::Null if name == "RequiresReplace" && !history.call.action?.is_replacement() => Some(finding(
            &format!("So removing `{parent}` updates in place. To replace then too, put a modifier on `{parent}`."),
        )),
        _ => None,
    }
}

/// `step` marked an object unknown, so the defaults within it were never reached.
pub(super) fn default_never_applies(clue: &Clue) -> Option<Finding> {
    let (history, parent) = (clue.history, &clue.step.path);
    let object = &history.attribute(parent)?.nested.as_ref()?.object;
    let children = object
        .attributes()
        .iter()
        .filter(|child| child.default.is_some())
        .map(|child| parent.attribute(child.name.clone()));
    let path =
        { children }.find(|path| clue.step.before.is_null() && history.planned(path).is_some_and(Value::is_unknown))?;
    let text = format!(
        "The default of `{path}` never applies while `{parent}` is left out. Defaults reach only into objects that \
         exist, and `{parent}` is null at that stage, then unknown as a whole."
    );
    let remedies = [Remedy::ObjectDefault(parent.clone()), Remedy::FillDefaults(parent.clone())];
    Some(clue.finding(Symptom::NeverRuns, &path, Party::Framework, text).or_try(remedies))
}

pub(super) fn default_not_computed(clue: &Clue) -> Option<Finding> {
    fn gather(object: &Object, parent: &Path, found: &mut Vec<Path>) {
        for attribute in object.attributes() {
            let path = parent.attribute(attribute.name.clone());
            found.extend((attribute.default.is_some() && !attribute.computed).then(|| path.clone()));
            attribute.nested.iter().for_each(|nested| gather(&nested.object, &path, found));
        }
    }
    let mut paths = Vec::new();
    gather(&clue.history.call.resource.as_ref()?.schema.root, &Path::root(), &mut paths);
    let path = paths.first()?.clone();
    let text = format!(
        "`{path}` has a default, but only a `Computed` attribute may be planned otherwise than it is configured. The \
         framework refuses the whole schema."
    );
    let remedy = Remedy::each(Remedy::MakeComputed, paths);
    Some(clue.finding(Symptom::NeverRuns, &path, Party::Provider, text).or_try([remedy]))
}

pub(super) fn replacement_dropped(clue: &Clue) -> Option<Finding> {
    let (history, path) = (clue.history, &clue.step.path);
    let asker = history.step(clue.step.cause?);
    if asker.reason != Reason::AskedForReplacement || history.call.action?.is_replacement() {
        return None;
    }
    let text = format!(
        "{} asks for replacement because of `{path}`, but Terraform drops a path whose value does not change. Name a \
         path that does change, or plan `{path}` as unknown.",
        actor(asker)
    );
    Some(clue.finding(Symptom::NeverRuns, path, Party::Terraform, text))
}

/// A stock modifier found nothing to replace for, and a later one then changed the value.
pub(super) fn replacement_checked_too_early(clue: &Clue) -> Option<Finding> {
    let Clue { history, step, .. } = *clue;
    let path = &step.path;
    let is_later = |other: &&Step| other.stage == Stage::Modifiers && other.writes() && other.path == *path;
    let run = history.trace().steps.get(clue.id as usize + 1..history.call.steps.end as usize)?;
    let writer = run.iter().take_while(|other| other.path == *path).filter(is_later).last()?;
    if history.call.action?.is_replacement() || history.planned(path)?.raw_equals(history.prior(path)?) {
        return None;
    }
    let text = format!(
        "{} finds `{path}` unchanged, and only then does {} change it, so the resource is updated in place. Modifiers \
         run in the order of their list.",
        actor(step),
        actor(writer)
    );
    Some(clue.finding(Symptom::NeverRuns, path, Party::Provider, text).or_try(Remedy::swap(step, writer)))
}

pub(super) fn write_only_never_replaces(clue: &Clue) -> Option<Finding> {
    let path = &clue.step.path;
    let idle = |step: &Step| step.reason == Reason::Stock(Guard::SameAsState) && step.path.same_place(path);
    let (_, step) = clue.history.steps().find(|(_, step)| idle(step))?;
    let text = format!(
        "{} can never fire on `{path}`: a write-only value is null in both the plan and the state. Put it on a second \
         attribute, such as a version number, that changes with the value.",
        actor(step)
    );
    Some(clue.finding(Symptom::NeverRuns, path, Party::Provider, text))
}

/// Modifiers that acted on the prior state of another element.
pub(super) fn wrong_elements(history: &History) -> Vec<Finding> {
    if !matches!(history.call.pass, Pass::Plan | Pass::NextPlan) {
        return Vec::new();
    }
    let own = history
        .trace()
        .pairings
        .iter()
        .filter(|pairing| pairing.call == history.index && pairing.by == Party::Framework);
    let in_state = own.filter(|pairing| pairing.partners.iter().any(|partners| partners.state.is_some()));
    let finding = |collection: &Path| {
        let strangers = Some(strangers(history, collection)).filter(|strangers| strangers.contains(&true))?;
        let is_stranger = |element: &Path| match element.last() {
            _ if !element.parent().is_some_and(|parent| parent.same_place(collection)) => false,
            Some(Key::Index(at)) => strangers.get(*at) == Some(&true),
            Some(Key::Member { position: Some(at), .. }) => strangers.get(*at as usize) == Some(&true),
            _ => false,
        };
        let acted = |step: &Step| {
            matches!(step.reason, Reason::Stock(Guard::KeptState | Guard::Differs)) && step.stage == Stage::Modifiers
        };
        let is_kept = |step: &Step| history.planned(&step.path).is_none_or(|planned| *planned == step.after);
        let (id, step) =
            history.steps().find(|(_, step)| acted(step) && step.path.ancestors().any(is_stranger) && is_kept(step))?;
        let deed = if step.reason == Reason::Stock(Guard::Differs) { "compares it with" } else { "gives it" };
        let text = format!(
            "`{}` belongs to an element that moved, but {} {deed} the prior value of another element. The framework pairs \
             the elements of `{collection}` with the state by position alone. Match them by a key, or use a map.",
            step.path,
            actor(step)
        );
        let by_key = Remedy::match_by_key(history, collection, None);
        let keeps_state = step.reason == Reason::Stock(Guard::KeptState);
        let remedies = [by_key, Remedy::remove(step)].into_iter().flatten().filter(|_| keeps_state);
        Some(
            Clue { history, id, step }
                .finding(Symptom::WrongElement, &step.path, Party::Framework, text)
                .or_try(remedies),
        )
    };
    // One is enough to tell, and each costs a pass over the steps.
    in_state.take(64).filter_map(|pairing| finding(&pairing.path)).collect()
}
