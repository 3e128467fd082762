//! The declarations of one module.

use planlens_engine::{Address, Diagnostic};
use planlens_source::{Sources, Span};
use planlens_value::{Path, Str};

use crate::{Host, Phase, Walked};

#[derive(Default)]
pub struct Module {
    /// Resource and data blocks, by address.
    pub resources: Vec<ResourceBlock>,
    pub moved: Vec<Moved>,
    pub removed: Vec<Removed>,
}

pub struct ResourceBlock {
    pub address: Address,
    /// Its header: `resource "demo_vm" "x"`.
    pub span: Span,
    pub provider: ProviderName,
    pub repetition: Repetition,
    pub lifecycle: Lifecycle,
    /// The resources that it refers to or depends on, directly or through locals. Theirs are not included.
    pub dependencies: Vec<Address>,
    /// Those in its `depends_on`.
    pub depends_on: Vec<Address>,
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

#[derive(Clone, Debug, Default)]
pub struct Lifecycle {
    /// Its own setting, or that of a resource that depends on it.
    pub create_before_destroy: bool,
    pub prevent_destroy: bool,
    pub ignore_changes: IgnoreChanges,
}

#[derive(Clone, Debug)]
pub enum IgnoreChanges {
    All,
    /// As written, whatever the schema says: `.a` is an attribute, `["a"]` an entry and `[0]` an index.
    Paths(Vec<Path>),
}

impl Default for IgnoreChanges {
    fn default() -> Self {
        Self::Paths(Vec::new())
    }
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
    /// Reads `*.tf`, `*.tf.json`, `*.tfvars` and `*.tfvars.json`. After an error, the module must not be walked.
    pub fn parse(_sources: &Sources) -> (Self, Vec<Diagnostic>) {
        (Self::default(), vec![Diagnostic::unusable("Configuration cannot be read yet", "")])
    }

    /// The block of a resource or of one of its instances.
    pub fn resource(&self, address: &Address) -> Option<&ResourceBlock> {
        let wanted = address.with_key(None);
        self.resources.get(self.resources.binary_search_by(|block| block.address.cmp(&wanted)).ok()?)
    }

    /// The expression that sets a path of a resource, or else the nearest one around it, or else the block's header.
    pub fn span_of(&self, address: &Address, _path: &Path) -> Option<Span> {
        Some(self.resource(address)?.span)
    }

    /// Evaluates everything in dependency order, and skips whatever depends on a failure.
    pub fn walk(&self, _phase: Phase, _host: &mut dyn Host) -> Walked {
        Walked::default()
    }
}
