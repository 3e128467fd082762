//! Plans that succeed, but show a change that nobody made.

use planlens_engine::{Action, Behaviour, Guard, Party, Pass, Reason, Stage, Step};
use planlens_value::{Key, Path, Value};

use super::{Clue, Finding, Symptom, actor, birth, modifiers, name_of, null_and_empty};
use crate::insight::fixes::Remedy;
use crate::insight::history::{History, beneath, first_within};

/// Words in the names of attributes that an update is expected to change.
const VOLATILE: [&str; 14] = [
    "updated",
    "modified",
    "changed",
    "last",
    "etag",
    "revision",
    "generation",
    "version",
    "status",
    "state",
    "phase",
    "checksum",
    "hash",
    "digest",
];

/// An update that the configuration did not ask for: straight after an apply, or with nothing in it but unknowns.
pub(super) fn never_settles(clue: &Clue) -> Option<Finding> {
    let history = clue.history;
    let action = history.call.action.filter(|action| *action == Action::Update || action.is_replacement())?;
    let marking = history.steps().find(|(_, step)| step.reason == Reason::DiffersFromState);
    let is_next = history.call.pass == Pass::NextPlan;
    let mut unknowns = Vec::new();
    let path = match real_change(history, &history.plan, &history.state, &Path::root(), &mut unknowns) {
        Some(path) if is_next => path,
        None if action == Action::Update || is_next => unknowns.first()?.clone(),
        _ => return None,
    };
    let mut finding = clue.finding(Symptom::NeverSettles, &path, Party::Provider, String::new());
    let cause = match marking.filter(|_| history.planned(&path).is_some_and(Value::is_unknown)) {
        Some((id, marking)) => {
            finding.step = id;
            let cause = hidden_difference(history, marking, &mut finding);
            finding.remedies.extend(settling(history).into_iter().chain([Remedy::each(Remedy::KeepState, unknowns)]));
            format!("{cause} That is enough to mark `{path}` unknown, and nothing takes it back.")
        }
        None => {
            finding.step = history.last_writer(&path)?;
            let writer = history.step(finding.step);
            finding.remedies.extend(Remedy::set_to_list(&path).or(Remedy::remove(writer)));
            match writer.reason {
                Reason::StartsFromConfig => {
                    format!("`{path}` in the state differs from the configuration again, once it is refreshed.")
                }
                _ => history.trace().sentence(writer),
            }
        }
    };
    finding.explanation = format!("Every plan shows a change to `{path}`, with nothing edited. {cause}");
    Some(finding)
}

/// A `ModifyPlan` that takes the unknowns back, for a resource that has none yet.
fn settling(history: &History) -> Option<Remedy> {
    let unknown = history.plan.entries().filter(|(_, value)| value.is_unknown());
    let names: Vec<_> = unknown.map(|(name, _)| name.clone()).collect();
    let first = Path::root().attribute(names.first()?.clone());
    history.steps().all(|(_, step)| step.stage != Stage::ModifyPlan).then(|| Remedy::Settle(first, names))
}

/// The first path at which the plan differs from the state by more than an unknown of the provider's own. Those that
/// come before it are added to `unknowns`.
pub(super) fn real_change(
    history: &History,
    plan: &Value,
    state: &Value,
    path: &Path,
    unknowns: &mut Vec<Path>,
) -> Option<Path> {
    if plan.raw_equals(state) || plan.has_not_simulated() {
        return None;
    }
    let same_shape = plan.is_present()
        && state.is_present()
        && plan.names() == state.names()
        && plan.elements().len() == state.elements().len();
    if same_shape && plan.items().is_some() {
        let pairing = plan.is_set().then(|| history.trace().pairing(history.index, path, Party::Terraform)).flatten();
        return plan.children().enumerate().find_map(|(at, (key, new))| {
            let partner = pairing.and_then(|pairing| pairing.partners.get(at)?.state);
            let old = state.elements().get(partner.map_or(at, |partner| partner as usize))?;
            real_change(history, new, old, &path.child(key), unknowns)
        });
    }
    if plan.is_unknown() && history.configured(path).is_none_or(Value::is_null) {
        unknowns.push(path.clone());
        return None;
    }
    Some(path.clone())
}

/// Words for a difference that starts the marking, although the final plan does not show it.
fn hidden_difference(history: &History, marking: &Step, finding: &mut Finding) -> String {
    let trigger = &marking.path;
    let near = |step: &&Step| step.path.is_within(trigger) || trigger.is_within(&step.path);
    let find =
        |wanted: fn(&Step) -> bool| history.steps().map(|(_, step)| step).filter(near).rfind(|step| wanted(step));
    if let Some(Step { path, reason: Reason::WasConfigured(child), .. }) =
        find(|step| matches!(step.reason, Reason::WasConfigured(_)))
    {
        (finding.party, finding.remedies) = (Party::Terraform, vec![Remedy::MakeComputed(child.clone())]);
        return format!(
            "Terraform proposes null for the omitted `{path}`, because its child `{child}` is not computed, so it differs from the state."
        );
    }
    if let Some(step) = find(|step| step.reason == Reason::WriteOnlyNulled) {
        finding.party = Party::Framework;
        let fixed = Behaviour::WriteOnlyNulledEarly.since();
        return format!(
            "This release compares the plan with the state before it nulls the write-only `{}`, which framework {fixed} mends.",
            step.path
        );
    }
    if marking.before.as_number().is_some()
        && history.prior(trigger).is_some_and(|prior| prior.raw_equals(&marking.before))
    {
        finding.party = Party::Framework;
        return format!(
            "The default of `{trigger}` is a Go float, and its prior value is read back with 512 bits. They print the same, but the framework finds that they differ."
        );
    }
    match find(|step| step.writes() && matches!(step.stage, Stage::Modifiers | Stage::ModifyPlan)) {
        Some(step) => {
            format!("`{trigger}` differs from the state until {} hides that, which comes too late.", actor(step))
        }
        None => match find(|step| step.writes() && step.reason == Reason::Defaulted) {
            Some(step) => format!("The default of `{}` makes `{trigger}` differ from the state.", step.path),
            None => format!("`{trigger}` differs from the state before the modifiers run."),
        },
    }
}

pub(super) fn null_against_empty(clue: &Clue) -> Option<Finding> {
    let (history, path) = (clue.history, &clue.step.path);
    let (planned, prior) = (history.planned(path)?, history.prior(path)?);
    if !null_and_empty(planned, prior) || history.attribute(path)?.is_block() {
        return None;
    }
    let [now, was] = if planned.is_null() { ["null", "empty"] } else { ["empty", "null"] };
    let text = format!(
        "`{path}` is {now} in the plan and {was} in the state, which Terraform counts as a change. When the API has \
         nothing there, `Read` must keep whichever of the two the state had."
    );
    let default = planned.is_null().then(|| Remedy::EmptyDefault(path.clone()));
    Some(clue.finding(Symptom::NullAgainstEmpty, path, Party::Api, text).or_try(default))
}

pub(super) fn element_became_object(clue: &Clue) -> Option<Finding> {
    let (history, path) = (clue.history, &clue.step.path);
    let advice = match history.attribute(path)?.is_block() {
        true => String::new(),
        false => format!(" Framework {} leaves it as it is.", Behaviour::NullElementsStayNull.since()),
    };
    let text = format!("{}{advice}", history.trace().sentence(clue.step));
    Some(clue.finding(Symptom::NullAgainstEmpty, path, Party::Framework, text))
}

/// A known value that an update turns unknown, with nothing to suggest that the update changes it.
pub(super) fn unknown(clue: &Clue) -> Option<Finding> {
    let Clue { history, step, .. } = *clue;
    let path = &step.path;
    if step.before.is_null() {
        return modifiers::default_never_applies(clue);
    }
    let attribute = history.attribute(path)?;
    let is_considered = |other: &Step| {
        other.stage == Stage::Modifiers
            && other.path.is_within(path)
            && !matches!(other.reason, Reason::Stock(Guard::Differs))
    };
    if history.call.action != Some(Action::Update)
        || !history.planned(path)?.is_unknown()
        || history.steps().any(|(_, other)| is_considered(other))
    {
        return None;
    }
    let applied =
        history.trace().calls.iter().position(|call| call.pass == Pass::Apply && call.address == history.call.address);
    let result =
        applied.filter(|_| history.call.pass == Pass::Plan).map(|index| History::new(history.report, index as u32));
    let evidence = match result.as_ref().and_then(|result| result.planned(path)).filter(|value| value.is_wholly_known())
    {
        Some(returned) if returned.raw_equals(&step.before) => "The API returns the same value, so",
        Some(_) => return None,
        None if name_of(path)?.split('_').any(|word| VOLATILE.contains(&word)) => return None,
        None => "If an update cannot change it,",
    };
    let kind = if attribute.optional { "computed and not configured" } else { "computed" };
    let text = format!(
        "`{path}` is {kind}, so the change to `{}` makes it unknown, and with it everything that refers to it. \
         {evidence} it can keep its prior value.",
        history.step(step.cause?).path
    );
    // A stock modifier would take an element's prior value from whichever element stood in its place.
    let remedy = match path.ancestors().find(|above| matches!(above.last(), Some(Key::Index(_) | Key::Member { .. }))) {
        None => Some(Remedy::KeepState(path.clone())),
        Some(element) if path.parent() == Some(element) => {
            element.parent().and_then(|collection| Remedy::match_by_key(history, collection, name_of(path).cloned()))
        }
        Some(_) => None,
    };
    Some(clue.finding(Symptom::NeedlessUnknown, path, Party::Provider, text).or_try(remedy))
}

/// An older `UseStateForUnknown`, which leaves an attribute unknown when its prior value is null.
pub(super) fn null_not_kept(clue: &Clue) -> Option<Finding> {
    let Clue { history, step, .. } = *clue;
    // A new element has no prior value at all, so its unknown is needed.
    let had_parent = history.prior(step.path.parent()?)?.is_present();
    let is_unknown = history.planned(&step.path)?.is_unknown() && history.configured(&step.path)?.is_null();
    if !had_parent
        || !is_unknown
        || step.actor.as_deref()? != "UseStateForUnknown"
        || history.call.action? != Action::Update
    {
        return None;
    }
    let text = format!(
        "`{}` is null in the state, and `UseStateForUnknown` keeps a null only from framework {}. Until then, every \
         update makes it unknown.",
        step.path,
        Behaviour::KeepStateCopiesNull.since()
    );
    Some(clue.finding(Symptom::NeedlessUnknown, &step.path, Party::Framework, text))
}

/// A function's argument that is wholly unknown only because a data source could not be read yet.
pub(super) fn argument_from_deferred_read(clue: &Clue) -> Option<Finding> {
    let trace = clue.history.trace();
    clue.history.call.config.entries().find_map(|(parameter, argument)| {
        let id = birth(argument)?;
        let birth = Some(&trace.steps[id as usize]).filter(|birth| birth.reason == Reason::UnknownUntilRead)?;
        let source = trace.call_of(birth);
        let culprit = source.veiled(&first_within(&source.config, &Path::root(), Value::has_unknown));
        let cause = match beneath(&source.config, &culprit.keys())?.is_unknown() {
            true => format!("its `{culprit}` is unknown"),
            false => "it depends on a resource with changes".into(),
        };
        let text = format!(
            "The whole argument `{parameter}` of the function in `{}` is unknown, because it comes from the deferred data source `{}`. \
             That is not read until apply, since {cause}, and until then all of `{}` is unknown. Build the argument in \
             the configuration instead, and only its unknown parts are unknown.",
            clue.history.call.address, source.address, birth.path
        );
        let finding = clue.finding(Symptom::NeedlessUnknown, &birth.path, Party::Terraform, text);
        Some(Finding { address: source.address.clone(), step: id, ..finding })
    })
}
