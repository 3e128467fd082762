//! What Terraform remembers between runs.

use std::collections::BTreeMap;

use planlens_engine::Address;
use planlens_engine::hooks::Private;
use planlens_source::Span;
use planlens_value::json::Excerpt;
use planlens_value::{Path, Str, Value};

#[derive(Clone, Default)]
pub struct State {
    pub instances: BTreeMap<Address, StoredInstance>,
    /// A sensitive output carries its mark.
    pub outputs: BTreeMap<Str, Value>,
}

#[derive(Clone, Default)]
pub struct StoredInstance {
    /// The provider's source address.
    pub provider: Str,
    /// None where the input does not say, which means the schema's own.
    pub schema_version: Option<i64>,
    /// JSON as a state file has it, since only the schema can tell its types.
    pub attributes: Excerpt,
    /// Whether `attributes` never wraps a dynamic value with its type, as in `terraform show -json`.
    pub plain: bool,
    /// `attributes` as a value, if they were written in this run. Unlike JSON, it can hold what is not simulated.
    pub value: Option<Value>,
    /// Where `attributes` stands in the input.
    pub span: Option<Span>,
    pub sensitive_paths: Vec<Path>,
    pub private: Private,
    pub tainted: bool,
    pub create_before_destroy: bool,
    pub dependencies: Vec<Str>,
}
