//! The standard library: a module for each package, with a function from a member's name to the member.

pub mod context;
pub mod errors;

use crate::Member;

type Package = fn(&str) -> Option<Member>;

/// By import path. A fragment with no imports gets the first package whose path ends in the name that it uses.
const PACKAGES: &[(&str, Package)] = &[
    // One package a line.
    ("context", context::member),
    ("errors", errors::member),
];

pub(crate) fn member(path: &str, name: &str) -> Option<Member> {
    PACKAGES.iter().find(|(known, _)| *known == path)?.1(name)
}

pub(crate) fn default_import(name: &str) -> Option<&'static str> {
    PACKAGES.iter().map(|(path, _)| *path).find(|path| path.rsplit('/').next() == Some(name))
}
