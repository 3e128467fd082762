//! Package `errors`.

use crate::{Definition, Field, Member, Type, Value, native};

pub fn member(name: &str) -> Option<Member> {
    Some(match name {
        "New" => native!(|message: &[u8]| new(message)).into(),
        _ => return None,
    })
}

pub fn new(message: &[u8]) -> Value {
    let ty = Type::host("errors", "errorString", || {
        Definition::new(Type::structure([Field::new("s", Type::STRING)]))
            .methods(|name| (name == "Error").then(|| native!(|this: &Value| this.field("s")?)))
    });
    Value::structure(ty, [("s", Value::string(message))]).boxed()
}
