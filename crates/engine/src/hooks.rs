//! The points at which the engine calls a provider's code.
//!
//! Values arrive as the framework has them: without marks or refinements, with empty list and set blocks null, and with
//! sets in the order that they were given. A hook that cannot be run in full says so in [`Effects::missing`], and makes
//! whatever it could have changed [not simulated](planlens_value::Value::not_simulated).

use std::any::Any;
use std::collections::BTreeMap;
use std::rc::Rc;

use planlens_source::Span;
use planlens_value::{Path, Str, Value};

use crate::{AttrType, Diagnostic, FunctionError, Guard, Release, Schema, has_error};

/// What a call did, besides giving its result.
#[derive(Clone, Debug, Default)]
pub struct Effects {
    /// A panic is an error here, and a runaway is unusable input, each at its line.
    pub diagnostics: Vec<Diagnostic>,
    /// The statements that ran, each once.
    pub lines: Vec<Span>,
    /// The `return`, or the closing brace, that ended the call.
    pub returned_at: Option<Span>,
    /// What it logged or printed.
    pub output: String,
    /// What could not be run, if it could have changed the result.
    pub missing: Option<Missing>,
    /// It ranged over a map, so the real result may vary from run to run.
    pub used_map_order: bool,
}

impl Effects {
    pub fn failed(&self) -> bool {
        has_error(&self.diagnostics)
    }

    pub fn is_empty(&self) -> bool {
        let Self { diagnostics, lines, returned_at, output, missing, .. } = self;
        diagnostics.is_empty() && lines.is_empty() && output.is_empty() && returned_at.is_none() && missing.is_none()
    }
}

/// Code that could not be run.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Missing {
    /// As the source names it, such as `helpers.Normalize`.
    pub name: Str,
    /// Where it is used.
    pub span: Option<Span>,
}

/// The provider's keys in a resource's private state.
pub type Private = BTreeMap<Str, Rc<[u8]>>;

/// `req.Config`, `req.State` and `req.Plan`. Those that a call does not have are null.
#[derive(Clone)]
pub struct Snapshot {
    pub schema: Rc<Schema>,
    pub release: Release,
    pub config: Value,
    pub state: Value,
    pub plan: Value,
}

/// What every hook tells the trace about itself.
pub trait Hook: Any {
    /// Such as `UseStateForUnknown`, or the name of a custom modifier's type.
    fn name(&self) -> Str;
    /// The expression in the schema that made it, or the method's declaration.
    fn span(&self) -> Option<Span>;
}

pub struct ModifierRequest<'a> {
    pub resource: &'a Snapshot,
    pub path: &'a Path,
    /// The values are of this type's base, as `req.ConfigValue` is.
    pub ty: &'a AttrType,
    pub config: &'a Value,
    pub state: &'a Value,
    pub plan: &'a Value,
}

pub struct ModifierResponse<'a> {
    /// Starts as the request's.
    pub plan: Value,
    /// Starts as `Some(false)`. `None` is not simulated.
    pub requires_replace: Option<bool>,
    pub private: &'a mut Private,
    /// The condition on which a stock modifier decided.
    pub guard: Option<Guard>,
    pub effects: Effects,
}

pub trait Modifier: Hook {
    fn modify(&self, request: &ModifierRequest, response: &mut ModifierResponse);
}

pub trait DefaultValue: Hook {
    /// Not simulated if it cannot be run.
    fn value(&self, path: &Path, ty: &AttrType, effects: &mut Effects) -> Value;
}

/// For a resource's own validators, the path is the root and the value is the whole configuration.
pub struct ValidatorRequest<'a> {
    pub resource: &'a Snapshot,
    pub path: &'a Path,
    pub ty: &'a AttrType,
    pub config: &'a Value,
    /// The value is sensitive, write-only or ephemeral, at least in part, so no message of ours may quote it.
    pub is_secret: bool,
}

pub trait Validator: Hook {
    fn validate(&self, request: &ValidatorRequest, effects: &mut Effects);
    /// Its `Description`, which validators that wrap others quote.
    fn description(&self) -> String;

    /// A string that it accepts, where its complaints would not lead to one.
    fn example(&self) -> Option<String> {
        None
    }
}

/// An `attr.Type` of the provider's own. Each method builds the custom value from a raw one with `ValueFromTerraform`,
/// unless it says otherwise, and results are raw again. The defaults are those of the embedded base type.
pub trait CustomType: Hook {
    /// Nothing but the trip through `ValueFromTerraform` and `ToTerraformValue`.
    fn round_trip(&self, value: &Value, _: &mut Effects) -> Value {
        value.clone()
    }

    /// `ToStringValue`, `ToObjectValue` and the like: what modifiers and validators are handed.
    fn to_base(&self, value: &Value, _: &mut Effects) -> Value {
        value.clone()
    }

    /// `ValueFromString`, `ValueFromObject` and the like, on a base value: what becomes of a modifier's result.
    fn wrap_base(&self, value: &Value, _: &mut Effects) -> Value {
        value.clone()
    }

    /// The value's `ValidateAttribute`, or else the type's own `Validate`. False if the provider wrote neither, so that
    /// the base type's checks apply. A collection asks only the type of its elements, and never the values.
    fn validate(&self, _: &Value, _: &Path, _is_element: bool, _: &mut Effects) -> bool {
        false
    }

    /// The value's `Equal`. `None` is not simulated.
    fn equal(&self, a: &Value, b: &Value, _: &mut Effects) -> Option<bool> {
        Some(a == b)
    }

    fn has_semantic_equality(&self) -> bool {
        false
    }

    /// `new.StringSemanticEquals(prior)` and the like, of two present values. `None` is not simulated.
    fn semantically_equal(&self, _new: &Value, _prior: &Value, _: &mut Effects) -> Option<bool> {
        Some(false)
    }
}

pub struct PlanResponse<'a> {
    /// Starts as the request's.
    pub plan: Value,
    /// Starts empty. `None` is not simulated.
    pub requires_replace: Option<Vec<Path>>,
    pub private: &'a mut Private,
    /// `resp.Deferred` was set.
    pub deferred: bool,
    /// Starts as those of the defaults and modifiers, which the hook may drop. Its own go in `effects`.
    pub warnings: Vec<Diagnostic>,
    pub effects: Effects,
}

impl<'a> PlanResponse<'a> {
    pub(crate) fn new(plan: &Value, private: &'a mut Private, warnings: Vec<Diagnostic>) -> Self {
        let (plan, requires_replace) = (plan.clone(), Some(Vec::new()));
        Self { plan, requires_replace, private, deferred: false, warnings, effects: Effects::default() }
    }
}

pub trait ModifyPlan: Hook {
    fn modify_plan(&self, request: &Snapshot, response: &mut PlanResponse);
}

pub trait Read: Hook {
    /// The new state, null if the resource is gone. A resource is given its state, and a data source its configuration.
    /// If the call needs the API, it names that in [`Effects::missing`] and the engine ignores all else that it did.
    fn read(&self, request: &Snapshot, private: &mut Private, effects: &mut Effects) -> Value;
}

pub trait UpgradeState: Hook {
    /// State of the current schema, from the JSON attributes of an older version. `None` with no error: there is no
    /// upgrader for that version.
    fn upgrade(&self, version: i64, json: &str, schema: &Rc<Schema>, effects: &mut Effects) -> Option<Value>;
}

pub trait RunFunction: Hook {
    /// Arguments have their parameters' types, and variadic ones follow singly.
    fn run(&self, arguments: &[Value], effects: &mut Effects) -> Result<Value, FunctionError>;
}
