//! One thing that a stage did at one path.

use planlens_source::Span;
use planlens_value::{Path, Str, Value};

use super::{Guard, Reason, Stage, StepId};
use crate::hooks::{Effects, Hook};
use crate::run::missing_in;

#[derive(Clone)]
pub struct Step {
    /// A position in [`Trace::calls`](super::Trace::calls).
    pub call: u32,
    pub stage: Stage,
    /// Set elements go by position, which stays the same from the proposed new state on.
    pub path: Path,
    pub outcome: Outcome,
    pub reason: Reason,
    /// The earlier step that brought this one about.
    pub cause: Option<StepId>,
    /// The stage's [subject](Stage::subject) at the path. These carry no marks: pass them through
    /// [`Call::masked`](super::Call::masked) to show them.
    pub before: Value,
    pub after: Value,
    /// The name of the modifier, default, validator or method.
    pub actor: Option<Str>,
    /// Where the schema declares the actor, or else the attribute.
    pub span: Option<Span>,
    /// What the provider's code did, and the step's diagnostics.
    pub effects: Option<Box<Effects>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    Changed,
    Unchanged,
    Skipped,
    Failed,
    NotSimulated,
}

impl Step {
    /// Whether `after` takes the place of the value at the path.
    pub fn writes(&self) -> bool {
        match self.outcome {
            Outcome::Changed => true,
            Outcome::NotSimulated => !self.after.is(&self.before),
            _ => self.reason == Reason::SetSorted,
        }
    }

    /// Whether it bears on the result. That includes some steps that change no value.
    pub fn is_notable(&self) -> bool {
        use Reason::{
            AskedForReplacement, Chosen, DiffersFromState, Refused, ReplacePathKept, SensitivityChanged, Stock,
        };
        self.outcome != Outcome::Unchanged
            || matches!(
                self.reason,
                AskedForReplacement
                    | Chosen(..)
                    | DiffersFromState
                    | Refused
                    | ReplacePathKept
                    | SensitivityChanged
                    | Stock(Guard::Differs)
            )
    }
}

/// Making steps. Recording one gives it its call and its stage.
impl Step {
    /// Changed, unless the two values are equal.
    pub(crate) fn setting(path: &Path, before: &Value, after: &Value, reason: Reason) -> Self {
        let outcome = match () {
            () if after.has_not_simulated() && !before.has_not_simulated() => Outcome::NotSimulated,
            () if before == after => Outcome::Unchanged,
            () => Outcome::Changed,
        };
        Self::new(path, outcome, before, after, reason)
    }

    pub(crate) fn keeping(path: &Path, value: &Value, reason: Reason) -> Self {
        Self::new(path, Outcome::Unchanged, value, value, reason)
    }

    pub(crate) fn skipping(path: &Path, value: &Value, reason: Reason) -> Self {
        Self::new(path, Outcome::Skipped, value, value, reason)
    }

    /// For a value that holds something not simulated.
    pub(crate) fn undecided(path: &Path, value: &Value) -> Self {
        Self::new(path, Outcome::NotSimulated, value, value, Reason::Undecided(missing_in(value)))
    }

    fn new(path: &Path, outcome: Outcome, before: &Value, after: &Value, reason: Reason) -> Self {
        let (path, before, after) = (path.clone(), before.clone(), after.clone());
        let (cause, actor, span, effects) = (None, None, None, None);
        Self { call: 0, stage: Stage::Schema, path, outcome, reason, cause, before, after, actor, span, effects }
    }

    pub(crate) fn at(mut self, span: Option<Span>) -> Self {
        self.span = span.or(self.span);
        self
    }

    pub(crate) fn by(mut self, hook: &dyn Hook) -> Self {
        self.actor = Some(hook.name());
        self.at(hook.span())
    }

    pub(crate) fn because(mut self, cause: impl Into<Option<StepId>>) -> Self {
        self.cause = cause.into();
        self
    }

    pub(crate) fn with(mut self, effects: Effects) -> Self {
        self.effects = (!effects.is_empty()).then(|| Box::new(effects));
        self
    }
}

impl Outcome {
    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Changed => "changed",
            Self::Unchanged => "unchanged",
            Self::Skipped => "skipped",
            Self::Failed => "failed",
            Self::NotSimulated => "not_simulated",
        }
    }
}
