//! The framework's own plan modifiers and defaults, once for all twelve types.

use std::rc::Rc;

use planlens_source::Span;
use planlens_value::{Path, Str, Value};

use crate::hooks::{DefaultValue, Effects, Hook, Modifier, ModifierRequest, ModifierResponse};
use crate::{AttrType, Behaviour, Guard};

pub struct StockModifier {
    pub kind: StockKind,
    pub span: Option<Span>,
}

#[derive(Clone)]
pub enum StockKind {
    UseStateForUnknown,
    UseNonNullStateForUnknown,
    RequiresReplace,
    RequiresReplaceIfConfigured,
    /// Holds the provider's function, as a modifier that may only set `requires_replace`.
    RequiresReplaceIf(Rc<dyn Modifier>),
}

impl Hook for StockModifier {
    fn name(&self) -> Str {
        thread_local! {
            // Too long to be stored inline, and asked for once for each element of a collection.
            static NAMES: [Str; 5] = [
                "UseStateForUnknown",
                "UseNonNullStateForUnknown",
                "RequiresReplace",
                "RequiresReplaceIfConfigured",
                "RequiresReplaceIf",
            ]
            .map(Str::from);
        }
        let position = match self.kind {
            StockKind::UseStateForUnknown => 0,
            StockKind::UseNonNullStateForUnknown => 1,
            StockKind::RequiresReplace => 2,
            StockKind::RequiresReplaceIfConfigured => 3,
            StockKind::RequiresReplaceIf(_) => 4,
        };
        NAMES.with(|names| names[position].clone())
    }

    fn span(&self) -> Option<Span> {
        self.span
    }
}

impl Modifier for StockModifier {
    fn modify(&self, request: &ModifierRequest, response: &mut ModifierResponse) {
        let copies_null = || request.resource.release.has(Behaviour::KeepStateCopiesNull);
        response.guard = Some(match &self.kind {
            StockKind::UseStateForUnknown => keep_state(request.state.is_null() && !copies_null(), request, response),
            StockKind::UseNonNullStateForUnknown => {
                keep_state(request.ty.reads_as_null(request.state), request, response)
            }
            replacing => require_replace(replacing, request, response),
        });
    }
}

fn keep_state(lacks_value: bool, request: &ModifierRequest, response: &mut ModifierResponse) -> Guard {
    if request.resource.state.is_null() {
        Guard::Creating
    } else if lacks_value {
        Guard::StateIsNull
    } else if request.plan.is_not_simulated() {
        Guard::Undecided
    } else if !request.plan.is_unknown() {
        Guard::PlanIsKnown
    } else if request.config.is_unknown() {
        Guard::ConfigIsUnknown
    } else {
        response.plan = request.state.clone();
        if request.state.is_null() { Guard::KeptNull } else { Guard::KeptState }
    }
}

fn require_replace(kind: &StockKind, request: &ModifierRequest, response: &mut ModifierResponse) -> Guard {
    if request.resource.state.is_null() {
        return Guard::Creating;
    }
    if matches!(kind, StockKind::RequiresReplaceIfConfigured) && request.config.is_null() {
        return Guard::NotConfigured;
    }
    match request.ty.children_equal(request.plan, request.state, &mut response.effects) {
        Some(true) => return Guard::SameAsState,
        Some(false) => {}
        None => {
            response.requires_replace = None;
            return Guard::Undecided;
        }
    }
    match kind {
        StockKind::RequiresReplaceIf(condition) => condition.modify(request, response),
        _ => response.requires_replace = Some(true),
    }
    match response.requires_replace {
        Some(true) => Guard::Differs,
        Some(false) => Guard::ConditionIsFalse,
        None => Guard::Undecided,
    }
}

/// `stringdefault.StaticString`, `listdefault.StaticValue` and the like.
pub struct StaticDefault {
    pub name: Str,
    pub value: Value,
    pub span: Option<Span>,
}

impl Hook for StaticDefault {
    fn name(&self) -> Str {
        self.name.clone()
    }

    fn span(&self) -> Option<Span> {
        self.span
    }
}

impl DefaultValue for StaticDefault {
    fn value(&self, _: &Path, _: &AttrType, _: &mut Effects) -> Value {
        self.value.clone()
    }
}
