//! The standard library: a module for each package, with a function from a member's name to the member.

pub mod context;
pub mod errors;
pub mod fmt;
mod log;
mod reflect;

use crate::Member;

type Package = fn(&str) -> Option<Member>;

/// By import path. A fragment with no imports gets the first package whose path ends in the name that it uses.
const PACKAGES: &[(&str, Package)] = &[
    // One package a line.
    ("context", context::member),
    ("errors", errors::member),
    ("fmt", fmt::member),
    ("log", log::member),
    ("reflect", reflect::member),
];

pub(crate) fn member(path: &str, name: &str) -> Option<Member> {
    PACKAGES.iter().find(|(known, _)| *known == path)?.1(name)
}

pub(crate) fn default_import(name: &str) -> Option<&'static str> {
    PACKAGES.iter().map(|(path, _)| *path).find(|path| path.rsplit('/').next() == Some(name))
}

/// Other import paths start with a host name.
pub(crate) fn is_standard(path: &str) -> bool {
    path.split('/').next().is_some_and(|first| !first.contains('.'))
}

/// Whether the package exists to reach files, the network, the process or randomness.
pub(crate) fn is_outside(path: &str) -> bool {
    ["os", "runtime", "syscall"].contains(&path.split('/').next().unwrap_or(path))
        || ["crypto/rand", "io/ioutil", "math/rand", "math/rand/v2", "net/http"].contains(&path)
}
