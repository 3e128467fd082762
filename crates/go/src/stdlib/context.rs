//! Package `context`.

use crate::{Definition, Member, Type, Value, native};

pub fn member(name: &str) -> Option<Member> {
    Some(match name {
        "Background" | "TODO" => native!(|| background()).into(),
        _ => return None,
    })
}

pub fn background() -> Value {
    Type::host("context", "backgroundCtx", || Definition::new(Type::structure([]))).zero()
}
