//! What a walk needs from the code that plans, and what it gives back.

use std::rc::Rc;

use planlens_engine::hooks::Missing;
use planlens_engine::{Address, Diagnostic, Failed, Function, FunctionError, InstanceKey, Resource, Schema};
use planlens_source::Span;
use planlens_value::{Path, Str, Value};

use crate::{ProviderName, ResourceBlock};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Every variable and resource is unknown, and no block is expanded.
    Validate,
    Plan,
    Apply,
}

/// The answer to a search in a provider.
pub enum Lookup<T> {
    Found(T),
    /// The provider has no such thing. The walk reports that as Terraform does.
    Absent,
    /// Its source is not at hand. The walk calls [`Host::missing`], and whatever reads it is not simulated.
    NotSimulated,
    /// It could not be loaded, and the host has said why.
    Failed,
}

/// The host keeps its own diagnostics.
pub trait Host {
    /// Asked once per block in each walk.
    fn resource(&mut self, block: &ResourceBlock) -> Lookup<Rc<Resource>>;

    /// Without a schema, the arguments of a `provider` block go unchecked.
    fn provider_schema(&mut self, provider: &ProviderName) -> Option<Rc<Schema>>;

    /// Called before the provider's first resource, also when the module has no block for it. Without a schema, the
    /// configuration is an object of whatever arguments were written.
    fn configure(&mut self, provider: &ProviderName, config: &Value, span: Option<Span>) -> Result<(), Failed>;

    fn function(&mut self, provider: &ProviderName, name: &str) -> Lookup<Rc<Function>>;

    fn call(&mut self, call: &Call) -> Result<Value, FunctionError>;

    /// Called before the block's instances, except in validation.
    fn expanded(&mut self, block: &ResourceBlock, expansion: &Expansion) -> Result<(), Failed>;

    /// Gives the value that references to the instance see. Validation makes one call per block, without a key, and
    /// references then see an unknown whatever the answer is.
    fn instance(&mut self, instance: &Instance) -> Result<Value, Failed>;

    /// What references see of a block that need not be evaluated. `is_reached` says that it depends on one that
    /// [changes](Self::changes).
    fn unchanged(&mut self, _: &ResourceBlock, _is_reached: bool) -> Option<Value> {
        None
    }

    /// Of a block that has been walked.
    fn changes(&self, _: &ResourceBlock) -> bool {
        false
    }

    /// An output that the plan knew in full is not evaluated again by the apply.
    fn saved_output(&mut self, _name: &str) -> Option<Value> {
        None
    }

    /// Something could not be run, such as a function that reads a file. Its result is not simulated.
    fn missing(&mut self, missing: Missing);
}

/// A call of a provider's function.
pub struct Call<'a> {
    pub provider: &'a ProviderName,
    pub function: &'a Rc<Function>,
    /// As written: `provider::demo::pick`.
    pub name: &'a Str,
    /// Of the right number and types, with their marks, and null only where that is allowed. They may hold unknowns, but
    /// nothing that is not simulated.
    pub arguments: &'a [Value],
    pub span: Span,
    /// What the expression belongs to, such as `output.name` or `demo_vm.x[0]`.
    pub within: &'a Str,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expansion {
    /// In order. A block without `count` or `for_each` has the one key `None`.
    Keys(Vec<Option<InstanceKey>>),
    /// The `count` or `for_each` depends on this, which could not be run. No instance follows.
    NotSimulated(Str),
}

pub struct Instance<'a> {
    pub block: &'a ResourceBlock,
    pub resource: &'a Rc<Resource>,
    pub address: &'a Address,
    /// Of the schema's type, with the marks that its expressions gave it.
    pub config: &'a Value,
    /// Empty in validation.
    pub triggers: &'a [Trigger],
}

/// One element of `replace_triggered_by`.
#[derive(Clone, Debug)]
pub struct Trigger {
    /// Without a key, every instance of the resource.
    pub address: Address,
    /// The root when it names no attribute.
    pub path: Path,
    pub span: Span,
}

#[derive(Debug, Default)]
pub struct Walked {
    /// By name. Those that failed or were skipped are absent.
    pub outputs: Vec<Output>,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Clone, Debug)]
pub struct Output {
    pub name: Str,
    /// Marked as a whole if it is declared sensitive, and otherwise free of any mark that Terraform sees.
    pub value: Value,
    pub span: Span,
}
