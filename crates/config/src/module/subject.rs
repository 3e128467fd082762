//! What the start of a reference names.

use planlens_engine::{Address, Diagnostic, InstanceKey};
use planlens_value::{Key, Path, Str, quote};

use crate::syntax::Reference;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Count,
    Each,
    Path,
    Terraform,
    This,
    Variable,
    Local,
    Module,
    Resource,
}

pub struct Subject {
    pub kind: Kind,
    /// In full: `count.index`, `data.demo_settings.x`.
    pub name: Str,
    /// How many steps of the reference the name takes.
    pub length: usize,
}

impl Subject {
    pub fn of(reference: &Reference) -> Result<Self, Box<Diagnostic>> {
        let root = reference.root.as_str();
        let error = |title, detail| Box::new(Diagnostic::error(title, detail).at(reference.span));
        let (kind, length) = match root {
            "self" => (Kind::This, 0),
            "count" => (Kind::Count, 1),
            "each" => (Kind::Each, 1),
            "path" => (Kind::Path, 1),
            "terraform" => (Kind::Terraform, 1),
            "var" => (Kind::Variable, 1),
            "local" => (Kind::Local, 1),
            "module" => (Kind::Module, 1),
            "data" | "ephemeral" | "resource" => (Kind::Resource, 2),
            "template" | "lazy" | "arg" => {
                return Err(error("Reserved symbol name", format!("Terraform keeps {} for later use.", quote(root))));
            }
            _ => (Kind::Resource, 1),
        };
        let mut name = Str::from(root);
        for step in 0..length {
            let pattern = if length == 2 { ".TYPE.NAME" } else { ".NAME" };
            let incomplete = || format!("A reference is written {root}{pattern}. If this is text, put it in quotes.");
            name.push('.');
            name.push_str(reference.name(step).ok_or_else(|| error("Invalid reference", incomplete()))?);
        }
        Ok(Self { kind, name: name.strip_prefix("resource.").map_or_else(|| name.clone(), Str::from), length })
    }
}

/// Divides what follows a resource's name into the key of an instance, if there is one, and a path within it.
pub fn split_instance(resource: &Address, keys: Vec<Key>) -> (Address, Path) {
    let key = match keys.first() {
        Some(Key::Index(index)) => Some(InstanceKey::Count(*index)),
        Some(Key::Entry(name)) => Some(InstanceKey::Each(name.clone())),
        _ => None,
    };
    let path = keys.into_iter().skip(usize::from(key.is_some())).collect();
    (resource.with_key(key), path)
}
