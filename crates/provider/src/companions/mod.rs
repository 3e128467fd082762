//! Packages that providers use beside the framework, and that need its values.

pub mod big;

use planlens_go::Member;

pub fn member(path: &str, name: &str) -> Option<Member> {
    match path {
        "math/big" => big::member(name),
        _ => None,
    }
}

/// The import path that a package's name stands for in a fragment.
pub fn default_import(name: &str) -> Option<String> {
    (name == "big").then(|| "math/big".into())
}
