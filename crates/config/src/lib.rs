//! Terraform's configuration language.
//!
//! [`Module::parse`] reads the files of one module, once. [`Module::walk`] then evaluates it in dependency order, as
//! often as Terraform would, and hands each resource instance to a [`Host`]. This crate knows no Go and plans nothing.

mod host;
mod module;

pub use host::{Call, Expansion, Failed, Host, Instance, Lookup, Output, Phase, Trigger, Walked};
pub use module::{IgnoreChanges, Lifecycle, Module, Moved, ProviderName, Removed, Repetition, ResourceBlock};
