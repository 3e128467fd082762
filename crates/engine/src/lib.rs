//! The planning stages of Terraform and of terraform-plugin-framework, for one resource instance at a time.
//!
//! The engine knows no Go and no HCL. A provider's code reaches it through the traits in [`hooks`], and everything that
//! a stage does is recorded in a [`Trace`].

mod address;
mod change;
mod diagnostic;
mod framework;
pub mod hooks;
mod instance;
mod provider;
mod release;
mod run;
mod schema;
pub mod stock;
mod terraform;
mod trace;
mod walk;

pub use address::{Address, InstanceKey};
pub use change::{Action, ActionReason, Change};
pub use diagnostic::{Diagnostic, Fault, Severity, has_error};
pub use instance::{Instance, Lifecycle, Prior, Results, Stored, StoredAttributes, terraform_data};
pub use provider::{Function, FunctionError, Mode, Parameter, Provider, Resource};
pub use release::{Behaviour, Release};
pub use run::{Engine, Failed};
pub use schema::{AttrType, Attribute, Base, Nested, Nesting, Object, Schema, Traits};
pub use terraform::ignore_changes::IgnoreChanges;
pub use trace::*;
