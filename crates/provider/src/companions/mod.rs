//! Packages that providers use beside the framework, and that need its values.

pub mod big;
mod custom;
mod uuid;
mod validators;

use planlens_go::Member;

/// What the import paths of the framework's companion modules start with.
const MODULES: &str = "github.com/hashicorp/terraform-plugin-framework-";

pub fn member(path: &str, name: &str) -> Option<Member> {
    match path {
        big::PATH => return big::member(name),
        uuid::GOOGLE => return uuid::google(name),
        uuid::HASHICORP => return uuid::hashicorp(name),
        _ => {}
    }
    match path.strip_prefix(MODULES)?.split_once('/')? {
        ("validators", package) => validators::member(package, name),
        _ => custom::member(path, name),
    }
}

/// The import path that a package's name stands for in a fragment.
pub fn default_import(name: &str) -> Option<String> {
    let within = validators::package(name).map(|package| format!("validators/{package}"));
    match within.as_deref().or_else(|| custom::package(name)) {
        Some(within) => Some(format!("{MODULES}{within}")),
        None if name == "uuid" => Some(uuid::GOOGLE.into()),
        None => (name == "big").then(|| big::PATH.into()),
    }
}
