//! What a provider offers: resources, data sources and functions.

use std::rc::Rc;

use planlens_source::Span;
use planlens_value::{Str, Type, Value};

use crate::Schema;
use crate::hooks::{Effects, ModifyPlan, Read, RunFunction, UpgradeState};

/// Loads each thing when it is first asked for, and keeps it.
pub trait Provider {
    /// Problems in loading it, such as a syntax error in its `Schema` method, go to `effects`.
    fn resource(&self, mode: Mode, type_name: &str, effects: &mut Effects) -> Option<Rc<Resource>>;

    fn function(&self, name: &str, effects: &mut Effects) -> Option<Rc<Function>>;

    /// The type names that it is known to have, for suggestions and for checking every schema of a small provider.
    fn type_names(&self, mode: Mode) -> Vec<Str>;

    /// The schema of its `provider` block, if the source has one.
    fn config_schema(&self) -> Option<Rc<Schema>>;

    /// Runs the provider's `Configure`, as far as it can be run, so that resources can read what it stores.
    fn configure(&self, config: &Value, effects: &mut Effects);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Mode {
    Data,
    Managed,
}

#[derive(Clone)]
pub struct Resource {
    pub mode: Mode,
    pub type_name: Str,
    pub schema: Rc<Schema>,
    pub modify_plan: Option<Rc<dyn ModifyPlan>>,
    pub read: Option<Rc<dyn Read>>,
    pub upgrade_state: Option<Rc<dyn UpgradeState>>,
    /// False for a resource that is built into Terraform, to which none of the framework's stages apply.
    pub uses_framework: bool,
    /// Its `Schema` method, or the fragment that stands for it.
    pub span: Option<Span>,
}

impl Resource {
    /// A framework resource with no optional methods.
    pub fn new(mode: Mode, type_name: impl Into<Str>, schema: Schema) -> Self {
        Self {
            mode,
            type_name: type_name.into(),
            schema: Rc::new(schema),
            modify_plan: None,
            read: None,
            upgrade_state: None,
            uses_framework: true,
            span: None,
        }
    }
}

#[derive(Clone)]
pub struct Function {
    pub name: Str,
    pub parameters: Vec<Parameter>,
    pub variadic: Option<Parameter>,
    pub returns: Type,
    pub body: Rc<dyn RunFunction>,
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: Str,
    pub ty: Type,
    pub allow_null: bool,
    pub allow_unknown: bool,
}

impl Function {
    /// The parameter that takes the argument at this position.
    pub fn parameter(&self, position: usize) -> Option<&Parameter> {
        self.parameters.get(position).or(self.variadic.as_ref())
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FunctionError {
    pub text: String,
    /// The position of the argument at fault, if the error names one.
    pub argument: Option<usize>,
}
