//! Terraform's configuration language.
//!
//! [`Module::parse`] reads the files of one module, once. [`Module::walk`] then evaluates it in dependency order, as
//! often as Terraform would, and hands each resource instance to a [`Host`]. This crate knows no Go and plans nothing.

mod constraint;
pub mod edit;
mod eval;
mod functions;
mod host;
mod limits;
mod locate;
mod module;
mod shape;
mod suggest;
pub mod syntax;
mod walk;

pub use eval::evaluate;
pub use host::{Call, Expansion, Host, Instance, Lookup, Output, Phase, Trigger, Walked};
pub use module::{Module, Moved, ProviderName, Removed, Repetition, ResourceBlock};
