//! The parts of package `tfprotov6` that state upgraders use.

use planlens_go::{Definition, Field, Member, Native, Result, Stop, Type, Value, native};
use planlens_value::{Path, json};

use super::{Terraform, types};
use crate::framework::declare::{from_table, parse};
use crate::framework::{Failure, Outcome, PROTOCOL, Raw, RawType};

pub fn member(name: &str) -> Option<Member> {
    Some(match name {
        "RawState" => raw_state_type().into(),
        "DynamicValue" => dynamic_value_type().into(),
        "NewDynamicValue" => {
            native!(|_, value: Value| (Value::structure(dynamic_value_type(), [("value", value)]), Value::NIL)).into()
        }
        _ => {
            return from_table(
                PROTOCOL,
                name,
                &[("UnmarshalOpts", "struct ValueFromJSONOpts tftypes.ValueFromJSONOpts")],
            );
        }
    })
}

/// A `*tfprotov6.RawState`.
pub fn raw_state(json: &str) -> Value {
    Value::structure(raw_state_type(), [("JSON", Value::new(json.as_bytes().to_vec()))]).boxed()
}

/// What a `*tfprotov6.DynamicValue` holds, as a value of this type.
pub fn dynamic_value(go: &mut planlens_go::Go, pointer: &Value, ty: &RawType) -> Outcome<Raw> {
    match pointer.field("JSON")?.is_nil() {
        true => Ok(Terraform::raw_of(go, &pointer.field("value")?, ty)?),
        false => decode(pointer, ty),
    }
}

pub fn read_json(text: &str, ty: &RawType) -> Result<Raw, json::Error> {
    json::Document::parse(text)?.root().decode_raw(ty)
}

fn decode(holder: &Value, ty: &RawType) -> Outcome<Raw> {
    read_json(&json_of(holder)?, ty).map_err(refusal)
}

fn refusal(error: json::Error) -> Failure {
    Failure::conversion(&Path::root(), error.to_string())
}

fn json_of(holder: &Value) -> Result<String> {
    Ok(String::from_utf8_lossy(&holder.field("JSON")?.to::<Vec<u8>>()?).into())
}

fn raw_state_type() -> Type {
    Type::host(PROTOCOL, "RawState", || {
        Definition::new(parse(PROTOCOL, "struct JSON []byte, Flatmap map[string]string")).methods(unmarshal)
    })
}

/// In place of MessagePack, it holds the value itself.
fn dynamic_value_type() -> Type {
    Type::host(PROTOCOL, "DynamicValue", || {
        Definition::new(Type::structure([Field::new("JSON", Type::slice(Type::BYTE)), Field::new("value", Type::ANY)]))
    })
}

fn unmarshal(name: &str) -> Option<Native> {
    fn run(this: &Value, ty: &Value, is_lenient: bool) -> Result<(Value, Value)> {
        let (ty, text) = (types::from_go(ty)?, json_of(this)?);
        let document = json::Document::parse(&text);
        if !is_lenient && document.as_ref().is_ok_and(|document| has_undefined(document.root(), &ty)) {
            return Err(Stop::unsupported("Unmarshal's error for an attribute that the type lacks"));
        }
        let decoded = document.and_then(|document| document.root().decode_raw(&ty)).map_err(refusal);
        Failure::with_error(decoded.map(|raw| Terraform::to_go(&ty, &raw)), Value::new(Terraform::default()))
    }
    Some(match name {
        "Unmarshal" => native!(|this: &Value, ty: &Value| run(this, ty, false)?),
        "UnmarshalWithOpts" => native!(|this: &Value, ty: &Value, options: &Value| {
            run(this, ty, options.field("ValueFromJSONOpts")?.field("IgnoreUndefinedAttributes")?.to()?)?
        }),
        _ => return None,
    })
}

fn has_undefined(node: json::Node, ty: &RawType) -> bool {
    match (ty.as_object(), ty.element()) {
        (Some(object), _) => node
            .entries()
            .any(|(name, child)| object.position(&name).is_none_or(|at| has_undefined(child, &object.types()[at]))),
        (_, Some(element)) => {
            node.elements().chain(node.entries().map(|(_, child)| child)).any(|child| has_undefined(child, element))
        }
        _ => false,
    }
}
