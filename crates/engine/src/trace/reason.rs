use planlens_value::{Path, Str};

use crate::{Action, ActionReason};

/// Why a step did what it did.
#[derive(Clone, Debug, PartialEq)]
pub enum Reason {
    /// A check found nothing wrong.
    Passed,
    /// The step's diagnostics say what is wrong.
    Refused,
    /// The provider's own code ran. The step's effects hold its lines.
    Ran,
    /// It depends on code that could not be run.
    Undecided(Str),

    UpgradedFrom(i64),
    /// `Read` or `Configure` needs this, so it is assumed to change nothing.
    NeedsApi(Str),
    Gone,

    Ignored,
    IgnoredAll,
    NothingToIgnore,

    StartsFromConfig,
    SetSorted,
    /// An unknown element becomes an object of unknowns.
    UnknownElementOpened,
    /// A computed attribute that is not configured takes its prior value.
    CarriedOver,
    /// An optional, computed nested attribute does not, because this child of it was once configured.
    WasConfigured(Path),

    EmptyBlockIsNull,
    NullBlockIsEmpty,
    /// Terraform normalises what the provider returns: repeats in sets, and Unicode.
    Normalized,

    Defaulted,
    /// The element was not found in the configuration, so a default took the place of a configured value.
    DefaultOverwroteConfig,
    Configured,
    WriteOnlyNulled,

    /// The marking runs, because there is no prior state.
    NewResource,
    /// The marking runs, because the plan differs from the state at the step's path.
    DiffersFromState,
    NoDifference,
    MarkedUnknown,
    HasDefault,
    /// The set element was not found in the configuration, so it counts as configured.
    ElementNotInConfig,

    Stock(Guard),
    /// A custom modifier or `ModifyPlan` asked for replacement.
    AskedForReplacement,
    /// Never called, because the value at this path has no children.
    ParentIs(Absence, Path),
    /// Never called, because the element at the step's path is no longer planned.
    ElementRemoved,
    EarlierError,
    /// Attribute modifiers do not run for a destroy.
    Destroying,
    /// The framework's walk made an object of a null or unknown element.
    ElementBecameObject(Absence),
    /// A custom type's conversion changed the value.
    Converted,

    ReplacePathKept,
    ReplacePathUnchanged,
    ReplacePathOnCreate,
    Chosen(Action, Option<ActionReason>),
    SensitivityChanged,
    ActionUndecided,
    /// Terraform does not check the second plan of a replacement.
    NotChecked,

    /// `applied.json` gives this value.
    Returned,
    ReturnedAsPlanned,
    SemanticallyEqual,
    SemanticallyDifferent,
    /// The earlier value was to be kept, but the type's `Equal` says that keeping it changes nothing.
    EqualIsLoose,
    /// The elements of a set were compared by position, and none was equivalent.
    SetComparedInOrder,
    /// `ModifyPlan` is asked about the object that `create_before_destroy` left over.
    OldObjectDestroyed,

    Deferred(ActionReason),
    UnknownUntilRead,
    /// The function was not called, because this parameter holds an unknown.
    UnknownArgument(Str),
    FunctionFailed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Absence {
    Null,
    Unknown,
    NotSimulated,
}

/// The condition on which a stock modifier decided.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Guard {
    Creating,
    StateIsNull,
    PlanIsKnown,
    ConfigIsUnknown,
    KeptState,
    KeptNull,
    NotConfigured,
    SameAsState,
    ConditionIsFalse,
    /// It asked for replacement.
    Differs,
    /// Its input is not simulated.
    Undecided,
}
