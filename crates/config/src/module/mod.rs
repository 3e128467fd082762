//! The declarations of one module.

mod graph;
mod read;
mod reader;
mod refactoring;
mod resource;
mod subject;
mod variable;

use planlens_engine::{Address, Diagnostic, Lifecycle};
use planlens_source::{Sources, Span};
use planlens_value::{Path, Str};
use rustc_hash::FxHashMap;

pub(crate) use resource::relative_path;
pub(crate) use subject::{Kind, Subject, split_instance};
pub(crate) use variable::Variable;

use crate::constraint::Constraint;
use crate::shape::type_made_by;
use crate::syntax::{Body, Expr};

#[derive(Default)]
pub struct Module {
    /// Resource and data blocks, by address.
    pub resources: Vec<ResourceBlock>,
    pub moved: Vec<Moved>,
    pub removed: Vec<Removed>,
    /// Warnings of values that no variable takes. An apply reads the files again, and so repeats them.
    pub undeclared_values: Vec<Diagnostic>,
    /// Everything that a walk evaluates, as it was declared.
    pub(crate) nodes: Vec<Node>,
    /// Positions in `nodes`, each after all that it needs.
    pub(crate) order: Vec<usize>,
    pub(crate) by_name: FxHashMap<Str, usize>,
    /// The source address of each provider in `required_providers`.
    pub(crate) required_providers: FxHashMap<Str, Str>,
    pub(crate) implies_providers: bool,
}

pub(crate) struct Node {
    /// As a reference would write it: `var.region`, `demo_vm.x`.
    pub name: Str,
    pub span: Span,
    pub declared: Declared,
    /// The nodes to evaluate first.
    pub needs: Vec<usize>,
}

pub(crate) enum Declared {
    Variable(Box<Variable>),
    Local(Expr),
    /// Without a body if the module has no block for it.
    Provider(ProviderName, Option<Body>),
    Resource(Address),
    /// An `ephemeral` block. Opening one takes the API.
    Ephemeral,
    Output(Box<OutputBlock>),
    Check(Vec<Condition>),
}

pub(crate) struct OutputBlock {
    pub name: Str,
    pub value: Expr,
    pub constraint: Constraint,
    pub sensitive: bool,
    pub ephemeral: bool,
    pub preconditions: Vec<Condition>,
    pub depends_on: Vec<Expr>,
}

pub(crate) struct Condition {
    pub test: Expr,
    pub message: Expr,
}

pub struct ResourceBlock {
    pub address: Address,
    /// Its header: `resource "demo_vm" "x"`.
    pub span: Span,
    pub provider: ProviderName,
    pub repetition: Repetition,
    /// `create_before_destroy` is its own setting, or that of a resource that depends on it.
    pub lifecycle: Lifecycle,
    /// The resources whose pending changes put off the read of a data source.
    pub awaited: Vec<Address>,
    /// The resources that it names, itself or through locals.
    pub dependencies: Vec<Address>,
    /// Whether any expression could read its result.
    pub is_read: bool,
    pub(crate) written: Written,
}

impl ResourceBlock {
    /// What it sets for the provider's schema, each name with whether it is a block's.
    pub fn names(&self) -> impl Iterator<Item = (Str, bool)> {
        let Body { attributes, blocks, .. } = &self.written.body;
        let arguments = attributes.iter().map(|attribute| (attribute.name.clone(), false));
        arguments.chain(blocks.iter().map(|block| (type_made_by(block).into(), true)))
    }
}

/// The parts of a resource block that are evaluated.
#[derive(Default)]
pub(crate) struct Written {
    /// What is left for the provider's schema.
    pub body: Body,
    /// Its `count` or `for_each`.
    pub repetition: Option<Expr>,
    /// The name of its provider's node.
    pub provider: Str,
    pub depends_on: Vec<Expr>,
    pub ignore_changes: Vec<Expr>,
    pub triggers: Vec<Expr>,
    pub preconditions: Vec<Condition>,
    pub postconditions: Vec<Condition>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ProviderName {
    /// As the module calls it: `demo`.
    pub local: Str,
    /// In full: `registry.terraform.io/hashicorp/demo`.
    pub source: Str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repetition {
    Single,
    Count,
    ForEach,
}

/// If neither address has a key, every instance moves and keeps its key.
#[derive(Clone, Debug)]
pub struct Moved {
    pub from: Address,
    pub to: Address,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Removed {
    pub from: Address,
    /// False to forget the resource instead.
    pub destroy: bool,
    pub span: Span,
}

impl Module {
    /// If it has no `required_providers`, lets it call providers' functions all the same, and returns true.
    pub fn imply_providers(&mut self) -> bool {
        self.implies_providers = self.required_providers.is_empty();
        self.implies_providers
    }

    /// Reads `*.tf`, `*.tf.json`, `*.tfvars` and `*.tfvars.json`. After an error, the module must not be walked.
    pub fn parse(sources: &Sources) -> (Self, Vec<Diagnostic>) {
        read::module(sources)
    }

    /// The block of a resource or of one of its instances.
    pub fn resource(&self, address: &Address) -> Option<&ResourceBlock> {
        self.resources.get(self.resource_position(address)?)
    }

    /// Whether a block has this name, as a reference would write it.
    pub fn declares(&self, name: &str) -> bool {
        self.by_name.contains_key(name)
    }

    /// The expression that sets a path of a resource, or else the nearest one around it, or else the block's header.
    pub fn span_of(&self, address: &Address, path: &Path) -> Option<Span> {
        let block = self.resource(address)?;
        Some(crate::locate::locate(block, path).span())
    }

    pub(crate) fn provider_named(&self, local: &str) -> ProviderName {
        let implied = || match local {
            "terraform" => "terraform.io/builtin/terraform".into(),
            _ => read::source_address(local),
        };
        ProviderName {
            local: local.into(),
            source: self.required_providers.get(local).cloned().unwrap_or_else(implied),
        }
    }

    fn resource_position(&self, address: &Address) -> Option<usize> {
        let wanted = address.with_key(None);
        self.resources.binary_search_by(|block| block.address.cmp(&wanted)).ok()
    }
}
