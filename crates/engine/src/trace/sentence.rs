//! Steps in words. Backticks enclose names and paths. No sentence quotes a value, since it could be secret.

use planlens_value::Path;

use super::{Absence, Guard, Outcome, Reason, Stage, Step, Trace};
use crate::{Action, ActionReason};

impl Trace {
    /// What the step did, and why.
    pub fn sentence(&self, step: &Step) -> String {
        Self::sentence_about(step, &named(&step.path))
    }

    /// A step's sentence, cut in two where it names the path, if it does.
    pub fn words_around_path(&self, step: &Step) -> (String, Option<String>) {
        if step.path.is_root() {
            return (self.sentence(step), None);
        }
        let [mut words, marked] = ["``", "`\0`"].map(|path| Self::sentence_about(step, path));
        let place = words.bytes().zip(marked.bytes()).position(|(a, b)| a != b);
        let after = place.map(|at| words.split_off(at));
        (words, after)
    }

    /// No sentence names the path twice.
    fn sentence_about(step: &Step, path: &str) -> String {
        let actor = step.actor.as_ref().map_or("The framework".into(), |name| format!("`{name}`"));
        match &step.reason {
            Reason::Passed => passed(step, &actor, path),
            Reason::Refused => refused(step, path),
            Reason::Ran if step.outcome == Outcome::Changed => format!("{actor} ran and changed {path}."),
            Reason::Ran => format!("{actor} ran and left {path} as it was."),
            Reason::Undecided(missing) => {
                format!("Not simulated: {path} depends on `{missing}`, which could not be run.")
            }

            Reason::UpgradedFrom(version) => format!("{actor} upgraded the state from schema version {version}."),
            Reason::NeedsApi(missing) if step.stage == Stage::ReadData => {
                format!(
                    "{actor} needs `{missing}`, so it is assumed to read what applied.json gives, or what it last read."
                )
            }
            Reason::NeedsApi(missing) => {
                format!("{actor} needs `{missing}`, so the API is assumed to return what the state holds.")
            }
            Reason::Gone => "`Read` removed the resource from the state, so it is planned as new.".into(),

            Reason::Ignored => format!("`ignore_changes` puts the prior value of {path} into the configuration."),
            Reason::IgnoredAll => "`ignore_changes = all` puts the prior state in place of the configuration, with \
                read-only attributes null."
                .into(),
            Reason::NothingToIgnore => format!(
                "`ignore_changes` does nothing for {path}: it is unchanged, or the path is not in both the \
                 configuration and the state."
            ),

            Reason::StartsFromConfig => {
                "The plan starts as a copy of the configuration. What is not set is null.".into()
            }
            Reason::SetSorted => format!("The set {path} is sorted by its planned values, not its configured ones."),
            Reason::UnknownElementOpened => format!("Terraform turns the unknown {path} into an object of unknowns."),
            Reason::CarriedOver => format!("{path} is computed and not configured, so it takes its prior value."),
            Reason::WasConfigured(child) => format!(
                "{path} is not configured, but stays null instead of taking its prior value: {} is set in the state \
                 and is not computed, so Terraform takes it that the configuration was removed.",
                named(child)
            ),

            Reason::EmptyBlockIsNull => format!("{path} has no blocks, so the framework hands it over as null."),
            Reason::NullBlockIsEmpty => format!("The null blocks of {path} go back to Terraform as empty."),
            Reason::Normalized => format!("Terraform merges equal set elements and normalises Unicode in {path}."),

            Reason::Defaulted => format!("{path} is not configured, so it takes its default."),
            Reason::DefaultOverwroteConfig => format!(
                "The default overwrites the configured {path}. The framework looks for a set element in the \
                 configuration by its whole value, does not find this one, and takes that as not configured."
            ),
            Reason::Configured => format!("{path} is configured, so its default does not apply."),
            Reason::WriteOnlyNulled => format!("{path} is write-only, so the framework makes it null."),

            Reason::NewResource => {
                "There is no prior state, so computed attributes that are not configured become unknown.".into()
            }
            Reason::DiffersFromState => format!(
                "{path} differs from the state, so every computed attribute that is not configured becomes unknown."
            ),
            Reason::NoDifference => "The plan equals the state, so nothing is marked unknown.".into(),
            Reason::MarkedUnknown => format!("{path} is computed and not configured, so it becomes unknown."),
            Reason::HasDefault => format!("{path} has a default, so it is not marked unknown."),
            Reason::ElementNotInConfig => format!(
                "{path} is not marked unknown. The framework looks for its element in the configuration, does not \
                 find it, and takes that as configured."
            ),

            Reason::Stock(guard) => stock(*guard, &actor, path),
            Reason::AskedForReplacement => format!("{actor} ran and asked for replacement because of {path}."),
            Reason::ParentIs(absence, parent) => format!(
                "{actor} on {path} is never called, because its parent {} is {}.",
                named(parent),
                absence.word()
            ),
            Reason::ElementRemoved => {
                format!("The modifiers within {path} are not called for elements that are no longer planned.")
            }
            Reason::EarlierError => format!("{actor} is not called, because an earlier step failed."),
            Reason::Destroying => "Attribute modifiers do not run when a resource is destroyed.".into(),
            Reason::ElementBecameObject(absence) => format!(
                "{path} was {0}, but the framework's walk over its children makes it an object whose attributes \
                 are {0}.",
                absence.word()
            ),
            Reason::Converted => format!("The custom type {actor} changed {path} while converting it."),

            Reason::ReplacePathKept => {
                format!("{path} forces replacement: it was asked for, and the value may change.")
            }
            Reason::ReplacePathUnchanged => {
                format!("Terraform drops the request to replace because of {path}, whose value does not change.")
            }
            Reason::ReplacePathOnCreate => format!("{path} cannot force replacement of a resource that is new."),
            Reason::Chosen(action, reason) => chosen(*action, *reason).into(),
            Reason::SensitivityChanged => {
                "The values are the same but their sensitivity is not, so Terraform plans an \
                update in place."
                    .into()
            }
            Reason::ActionUndecided => "Not simulated: the action depends on code that could not be run.".into(),
            Reason::NotChecked => "Terraform does not check the second plan of a replacement.".into(),

            Reason::OldObjectDestroyed => {
                format!("{actor} is asked about destroying the old object, which has no bearing on the new one.")
            }
            Reason::Returned => format!("The API returns {path}."),
            Reason::ReturnedAsPlanned => "The provider returns the planned values as they are.".into(),
            Reason::SemanticallyEqual => {
                format!("{actor} finds the new {path} equivalent, so the earlier value stays.")
            }
            Reason::SemanticallyDifferent => format!("{actor} finds that the new {path} is not equivalent."),
            Reason::EqualIsLoose => format!(
                "{actor} finds the new {path} equivalent, but its `Equal` finds the two equal as well. The framework \
                 takes it that there is nothing to restore, and keeps the new value."
            ),
            Reason::SetComparedInOrder => {
                format!("This release compares the elements of {path} by position, and finds no pair equivalent.")
            }

            Reason::FunctionFailed => format!("{actor} ran and returned an error."),
            Reason::Deferred(ActionReason::DependencyPending) => "The data source depends on a resource with pending \
                changes, so it is not read until apply."
                .into(),
            Reason::Deferred(_) => format!("{path} is unknown, so the data source is not read until apply."),
            Reason::UnknownUntilRead => format!("{path} is computed, so it is wholly unknown until the read."),
            Reason::UnknownArgument(parameter) => format!(
                "{actor} is not called and its result is unknown: the argument `{parameter}` holds an unknown, and \
                 the parameter does not set `AllowUnknownValues`."
            ),
        }
    }
}

impl Step {
    /// Whether the two sentences can differ only in the path that they name.
    pub fn is_worded_as(&self, other: &Self) -> bool {
        let facts = |step: &Self| (step.stage, step.outcome, step.path.is_root(), step.before.is_unknown());
        // These quote a diagnostic, or another path, and equal paths may be shown differently.
        !matches!(self.reason, Reason::Refused | Reason::ParentIs(..) | Reason::WasConfigured(_))
            && self.reason == other.reason
            && self.actor == other.actor
            && facts(self) == facts(other)
    }
}

impl Absence {
    pub fn word(self) -> &'static str {
        match self {
            Self::Null => "null",
            Self::Unknown => "unknown",
            Self::NotSimulated => "not simulated",
        }
    }
}

fn named(path: &Path) -> String {
    if path.is_root() { "the whole value".into() } else { format!("`{path}`") }
}

fn passed(step: &Step, actor: &str, path: &str) -> String {
    match step.stage {
        Stage::Schema => "The schema has no implementation errors.".into(),
        Stage::Validate if step.actor.is_none() => "The configuration passes validation.".into(),
        Stage::Validate if step.before.is_unknown() => format!("{actor} raises no error: {path} is still unknown."),
        Stage::Validate => format!("{actor} accepts {path}."),
        Stage::FinalPlan => "The plan made during apply keeps every value that the saved plan knew.".into(),
        Stage::AfterApply => "The result is wholly known, and keeps every value that the plan knew.".into(),
        _ => "The plan is valid: it keeps what is configured, and sets only what is computed.".into(),
    }
}

fn refused(step: &Step, path: &str) -> String {
    let diagnostics = step.effects.iter().flat_map(|effects| &effects.diagnostics);
    let summary = diagnostics.max_by_key(|diagnostic| diagnostic.severity).map_or("", |worst| &worst.summary);
    let verb = if step.outcome == Outcome::Failed { "fails" } else { "warns" };
    match &step.actor {
        Some(actor) => format!("`{actor}` {verb} on {path}: {summary}."),
        None => format!("The check {verb} on {path}: {summary}."),
    }
}

fn stock(guard: Guard, actor: &str, path: &str) -> String {
    let idle = |why: &str| format!("{actor} does nothing for {path}, because {why}.");
    match guard {
        Guard::Creating => idle("there is no prior state"),
        Guard::StateIsNull => idle("its prior value is null"),
        Guard::PlanIsKnown => idle("its planned value is not unknown"),
        Guard::ConfigIsUnknown => idle("the configuration itself is unknown"),
        Guard::NotConfigured => idle("it is not configured"),
        Guard::SameAsState => idle("its planned value equals its prior value"),
        Guard::ConditionIsFalse => idle("its condition does not ask for replacement"),
        Guard::KeptState => format!("{actor} replaces the unknown {path} with its prior value."),
        Guard::KeptNull => format!("{actor} replaces the unknown {path} with null, as the state has no value there."),
        Guard::Differs => format!("{actor} asks for replacement, because {path} differs from its prior value."),
        Guard::Undecided => format!("Not simulated: {actor} depends on {path}, which is not simulated."),
    }
}

fn chosen(action: Action, reason: Option<ActionReason>) -> &'static str {
    match (action, reason) {
        (Action::NoOp, _) => "The plan equals the prior state: no changes.",
        (Action::Create, _) => "There is no prior state, so the resource is created.",
        (Action::Read, _) => "The data source is read during apply.",
        (Action::Update, _) => "The plan differs from the prior state, so the resource is updated in place.",
        (Action::Forget, _) => "The resource is removed from the state, but not destroyed.",
        (Action::Delete, Some(ActionReason::CountIndex)) => "The instance is past `count`, so it is destroyed.",
        (Action::Delete, Some(ActionReason::EachKey)) => "The key is not in `for_each`, so the instance is destroyed.",
        (Action::Delete, _) => "The configuration no longer declares this instance, so it is destroyed.",
        (_, Some(ActionReason::Tainted)) => "The instance is tainted, so it is replaced.",
        (_, Some(ActionReason::Triggered)) => "`replace_triggered_by` fires, so the resource is replaced.",
        _ => "A path that forces replacement changes, so the resource is replaced, and planned again as new.",
    }
}
