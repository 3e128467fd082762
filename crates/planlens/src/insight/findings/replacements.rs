//! Replacements that no edit to the configuration asked for.

use planlens_engine::hooks::Effects;
use planlens_engine::{Party, Reason, Step};
use planlens_value::{Path, Value};

use super::surprises::{self, real_change};
use super::{Clue, Finding, Symptom, actor, birth};
use crate::insight::fixes::{Condition, Remedy};
use crate::insight::history::{History, first_within};

pub(super) fn unasked(clue: &Clue) -> Option<Finding> {
    let (history, path) = (clue.history, &clue.step.path);
    let (planned, prior, asker) = (history.planned(path)?, history.prior(path)?, history.step(clue.step.cause?));
    let writer = history.step(history.last_writer(path)?);
    let finding = |party, text| clue.finding(Symptom::SurpriseReplacement, path, party, text);
    let (who, only_if) = (actor(asker), |condition| Remedy::replace_if(asker, condition));
    if writer.reason == Reason::MarkedUnknown {
        let trigger = &history.step(writer.cause?).path;
        let text = format!(
            "`{path}` is computed and not configured, so the change to `{trigger}` makes it unknown. {who} then finds that \
             the unknown differs from the state, and replaces the resource."
        );
        return Some(
            finding(Party::Provider, text)
                .or_try([Some(Remedy::KeepState(path.clone())), only_if(Condition::Configured)].into_iter().flatten()),
        );
    }
    if writer.reason == Reason::Defaulted && prior.is_null() {
        let text = format!(
            "The state has no value for `{path}`, as when it was written before the attribute existed. Its default \
             differs from that null, so {who} replaces the resource. A state upgrader could fill the default in."
        );
        return Some(finding(Party::Provider, text).or_try(only_if(Condition::NotNewDefault)));
    }
    if planned.has_unknown() {
        return unknown_child(clue, planned, prior, asker).or_else(|| unknown_reference(clue, planned, asker));
    }
    let custom = history.attribute(path)?.ty.custom().filter(|custom| custom.has_semantic_equality());
    let comparable = planned.is_present() && prior.is_present();
    if comparable && custom?.semantically_equal(planned, prior, &mut Effects::default()) == Some(true) {
        let text = format!(
            "The new `{path}` is semantically equal to the prior one, but semantic equality plays no part in planning. \
             {who} compares the two exactly, and replaces the resource."
        );
        return Some(finding(Party::Framework, text).or_try(only_if(Condition::NotEquivalent)));
    }
    None
}

/// All that differs within the value are its computed children.
fn unknown_child(clue: &Clue, planned: &Value, prior: &Value, asker: &Step) -> Option<Finding> {
    let (history, path, mut unknowns) = (clue.history, &clue.step.path, Vec::new());
    if real_change(history, planned, prior, path, &mut unknowns).is_some() {
        return None;
    }
    let child = unknowns.first()?;
    let marking =
        Some(history.step(history.last_writer(child)?)).filter(|step| step.reason == Reason::MarkedUnknown)?;
    let text = format!(
        "Nothing in `{path}` was edited, but the change to `{}` makes its computed `{}` unknown. {} compares all of \
         `{path}` with the state, and replaces the resource.",
        history.step(marking.cause?).path,
        marking.path,
        actor(asker)
    );
    let remedy = Remedy::each(Remedy::KeepState, unknowns);
    Some(clue.finding(Symptom::SurpriseReplacement, path, Party::Provider, text).or_try([remedy]))
}

/// The value refers to a needless unknown of another resource, which is where the cure belongs.
fn unknown_reference(clue: &Clue, planned: &Value, asker: &Step) -> Option<Finding> {
    let (report, path) = (clue.history.report, &clue.step.path);
    let within = first_within(planned, &Path::root(), Value::has_unknown);
    let id = birth(clue.history.configured(path)?.at(&within)?)?;
    let step = Some(clue.history.step(id)).filter(|step| step.reason == Reason::MarkedUnknown)?;
    let needless = surprises::unknown(&Clue { history: &History::new(report, step.call), id, step })?;
    let explanation = format!(
        "{} `{}` refers to it in `{path}`, where {} takes the unknown for a change, and replaces that resource.",
        needless.explanation,
        clue.history.call.address,
        actor(asker)
    );
    (needless.symptom == Symptom::NeedlessUnknown).then_some(Finding {
        symptom: Symptom::SurpriseReplacement,
        explanation,
        ..needless
    })
}
