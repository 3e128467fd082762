//! Declarations that many packages make in the same way.

use crate::{Absence, Definition, Field, Go, Member, Opaque, Result, Stop, Type, Value, native};

/// One of a package's interfaces, from a table of names and methods.
pub fn interface(package: &str, name: &str, table: &'static [(&str, &[&str])]) -> Option<Type> {
    let (_, methods) = table.iter().find(|(known, _)| *known == name)?;
    Some(Type::host(package, name, || Definition::new(Type::interface(*methods))))
}

/// An error struct whose message formats its fields in order. They are strings, but for a wrapped `Err`.
pub fn error_type(package: &str, name: &str, format: &'static str, fields: &'static [&str]) -> Type {
    Type::host(package, name, move || {
        let field = |&name| Field::new(name, if name == "Err" { Type::error() } else { Type::STRING });
        Definition::new(Type::structure(fields.iter().map(field).collect::<Vec<_>>())).methods(move |name| match name {
            "Error" => Some(native!(move |go, this: &Value| {
                go.format(format, &fields.iter().map(|name| this.field(name)).collect::<Result<Vec<_>>>()?)?
            })),
            "Unwrap" if fields.contains(&"Err") => Some(native!(|this: &Value| this.field("Err")?)),
            _ => None,
        })
    })
}

/// An error whose message is opaque if it is not known.
pub fn error(message: Option<String>) -> Value {
    let unknown = || Value::opaque(Opaque::new("the message of this error", Absence::Unsupported, Default::default()));
    let ty = error_type("errors", "errorMessage", "%s", &["message"]);
    Value::structure(ty, [("message", message.map_or_else(unknown, Value::new))])
}

/// A package's variable, such as `io.EOF`, with the identity that Go code sees.
pub fn variable(go: &mut Go, package: &str, name: &str) -> Result<Value> {
    match go.member(package, name)? {
        Some(Member::Value(value)) => Ok(value),
        _ => Err(Stop::unsupported(name)),
    }
}

pub fn out_of_range(index: usize, length: usize) -> Stop {
    Stop::runtime_error(format!("index out of range [{index}] with length {length}"))
}
