//! `String` of types and values, where no provider code takes part.

use planlens_engine::{AttrType, Base};
use planlens_value::{Kind, Str, quote};

use super::types::is_missing;
use crate::framework::Raw;

pub fn of_value(ty: &AttrType, raw: &Raw) -> String {
    match (raw.kind(), ty.base()) {
        (Kind::Null(_), _) => "<null>".into(),
        (Kind::Unknown(_), _) => "<unknown>".into(),
        (Kind::NotSimulated(_), _) => "(not simulated)".into(),
        (Kind::Bool(flag), _) => flag.to_string(),
        (Kind::String(text), _) => quote(text),
        (Kind::Number(number), Base::Int32 | Base::Int64) => number.to_string(),
        (Kind::Number(number), Base::Float32) => format!("{:.6}", number.to_f64() as f32),
        (Kind::Number(number), Base::Float64) => format!("{:.6}", number.to_f64()),
        (Kind::Number(number), _) => number.ten_digits().to_string(),
        _ => {
            let children = raw.elements().iter().enumerate();
            of_composite(raw, children.map(|(at, child)| of_value(ty.child_at(at).unwrap_or(ty), child)).collect())
        }
    }
}

/// The text of a collection, tuple or object, from those of its children.
pub fn of_composite(raw: &Raw, children: Vec<String>) -> String {
    let named = |label: fn(&Str) -> String| {
        let entries = raw.names().iter().zip(&children).map(|(name, child)| format!("{}:{child}", label(name)));
        format!("{{{}}}", entries.collect::<Vec<_>>().join(","))
    };
    match raw.kind() {
        Kind::Map(_) => named(|key| quote(key)),
        Kind::Object(_) => named(|name| format!("\"{name}\"")),
        _ => format!("[{}]", children.join(",")),
    }
}

/// A custom type within it shows as its name.
pub fn of_type(ty: &AttrType) -> String {
    match ty.custom() {
        Some(custom) => custom.name().into(),
        None => of_type_with(ty, super::types::children(ty).into_iter().map(of_type).collect()),
    }
}

/// The text of a base type, from those of the types within it.
pub fn of_type_with(ty: &AttrType, mut children: Vec<String>) -> String {
    if is_missing(ty) {
        return "!!! MISSING TYPE !!!".into();
    }
    for ((name, _), child) in super::attributes_of(ty).iter().zip(&mut children) {
        *child = format!("\"{name}\":{child}");
    }
    match ty.base() {
        Base::List(_) | Base::Set(_) | Base::Map(_) | Base::Tuple(_) | Base::Object(_) => {
            format!("types.{}Type[{}]", ty.base().name(), children.join(", "))
        }
        base => format!("basetypes.{}Type", base.name()),
    }
}
