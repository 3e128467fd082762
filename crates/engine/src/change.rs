//! What Terraform decides to do with one resource instance.

use std::rc::Rc;

use planlens_value::{Path, Value};

use crate::Resource;
use crate::hooks::Private;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    NoOp,
    Create,
    Read,
    Update,
    DeleteThenCreate,
    CreateThenDelete,
    Delete,
    Forget,
}

impl Action {
    pub fn is_replacement(self) -> bool {
        matches!(self, Self::DeleteThenCreate | Self::CreateThenDelete)
    }

    /// Its `actions` in Terraform's JSON.
    pub fn names(self) -> &'static [&'static str] {
        match self {
            Self::NoOp => &["no-op"],
            Self::Create => &["create"],
            Self::Read => &["read"],
            Self::Update => &["update"],
            Self::DeleteThenCreate => &["delete", "create"],
            Self::CreateThenDelete => &["create", "delete"],
            Self::Delete => &["delete"],
            Self::Forget => &["forget"],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ActionReason {
    Tainted,
    CannotUpdate,
    Triggered,
    NoResourceConfig,
    WrongRepetition,
    CountIndex,
    EachKey,
    NoMoveTarget,
    ConfigUnknown,
    DependencyPending,
}

impl ActionReason {
    /// Its `action_reason` in Terraform's JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Tainted => "replace_because_tainted",
            Self::CannotUpdate => "replace_because_cannot_update",
            Self::Triggered => "replace_by_triggers",
            Self::NoResourceConfig => "delete_because_no_resource_config",
            Self::WrongRepetition => "delete_because_wrong_repetition",
            Self::CountIndex => "delete_because_count_index",
            Self::EachKey => "delete_because_each_key",
            Self::NoMoveTarget => "delete_because_no_move_target",
            Self::ConfigUnknown => "read_because_config_unknown",
            Self::DependencyPending => "read_because_dependency_pending",
        }
    }
}

#[derive(Clone)]
pub struct Change {
    pub resource: Rc<Resource>,
    pub action: Action,
    /// False when code that could not be run might have led to another action.
    pub action_is_certain: bool,
    pub reason: Option<ActionReason>,
    /// Both carry their sensitive marks, those that the schema gives included.
    pub before: Value,
    pub after: Value,
    /// What references see instead of `after`. In the second plan of a replacement, the schema's marks lapse.
    pub referenced: Option<Value>,
    pub replace_paths: Vec<Path>,
    pub private: Private,
}

impl Change {
    pub fn new(resource: &Rc<Resource>, action: Action, before: Value, after: Value) -> Self {
        let (resource, replace_paths, private) = (resource.clone(), Vec::new(), Private::new());
        Self {
            resource,
            action,
            action_is_certain: true,
            reason: None,
            before,
            after,
            referenced: None,
            replace_paths,
            private,
        }
    }
}
