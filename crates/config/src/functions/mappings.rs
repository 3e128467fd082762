//! Functions of maps and objects.

use std::collections::BTreeMap;

use planlens_value::convert::convert;
use planlens_value::{Marks, Str, Type, Value};

use super::builtin::{STRINGS, Shape, any, function, of, text};
use super::{Builtin, Failure, Outcome, element_type, unknown};
use crate::eval::access::{child_at, named_child};

const LISTS: Shape = Shape::Map(&STRINGS);
const NOT_A_MAP: &str = "a map or an object is required";

pub const TABLE: &[Builtin] = &[
    function("keys", &[any("inputMap").or_unknown().shallow()], Shape::Any, keys),
    function("list", &[any("vals").or_null()], Shape::Any, |_| Err(Failure::call("it was removed; write tolist([…])")))
        .variadic(),
    function(
        "lookup",
        &[
            any("inputMap").or_unknown().shallow(),
            text("key").or_unknown().shallow(),
            any("default").or_null().or_unknown().marked(),
        ],
        Shape::Any,
        lookup,
    )
    .variadic()
    .maybe_null(),
    function("map", &[any("vals").or_null()], Shape::Any, |_| Err(Failure::call("it was removed; write tomap({…})")))
        .variadic(),
    function("merge", &[any("maps").or_null().shallow()], Shape::Any, merge).variadic(),
    function("transpose", &[of("values", LISTS).wholly_known()], LISTS, transpose),
    function("values", &[any("mapping").shallow()], Shape::Any, values),
    function("zipmap", &[of("keys", STRINGS).shallow(), any("values").shallow()], Shape::Any, zip),
];

/// The keys of a known map, or of any object.
fn names_of(mapping: &Value) -> &[Str] {
    mapping.type_ref().as_object().map_or(mapping.names(), |object| object.names())
}

fn entries_of(mapping: &Value) -> impl Iterator<Item = (Str, Value)> {
    names_of(mapping).iter().filter_map(|name| Some((name.clone(), named_child(mapping, name)?)))
}

fn keys(arguments: &[Value]) -> Outcome {
    let mapping = &arguments[0];
    let names = names_of(mapping).iter().cloned().map(Value::string).collect();
    match mapping.type_ref() {
        Type::Object(_) => Ok(Value::tuple(names)),
        Type::Map(_) if mapping.is_pending() => unknown(Type::list(Type::String)),
        Type::Map(_) => Ok(Value::list(Type::String, names)),
        _ => Err(Failure::argument(0, NOT_A_MAP)),
    }
}

fn values(arguments: &[Value]) -> Outcome {
    let mapping = &arguments[0];
    let values = entries_of(mapping).map(|(_, value)| value).collect();
    match mapping.type_ref() {
        Type::Object(_) => Ok(Value::tuple(values)),
        Type::Map(_) if mapping.is_pending() => unknown(Type::list(element_type(mapping))),
        Type::Map(_) => Ok(Value::list(element_type(mapping), values)),
        _ => Err(Failure::call(NOT_A_MAP)),
    }
}

fn lookup(arguments: &[Value]) -> Outcome {
    let (mapping, element) = (&arguments[0], element_type(&arguments[0]));
    if arguments.len() > 3 {
        return Err(Failure::call("it takes two or three arguments"));
    }
    if !mapping.type_ref().is_mapping() {
        return Err(Failure::argument(0, NOT_A_MAP));
    }
    let default = arguments.get(2).map(|default| convert(default, &element)).transpose();
    let default = default.map_err(|_| Failure::argument(2, "the default must have the type of the map's elements"))?;
    let Some(key) = arguments[1].as_str() else { return unknown(element) };
    let missing = Failure::call("there is no element with that key, and no default");
    let missing = if mapping.type_ref().as_object().is_some() { missing.blaming(0) } else { missing };
    let found = named_child(mapping, key).or(default).ok_or(missing)?;
    if mapping.is_pending() { unknown(found.ty()) } else { Ok(found) }
}

fn merge(arguments: &[Value]) -> Outcome {
    let is_untyped = |value: &Value| *value.type_ref() == Type::Dynamic;
    // Terraform checks types only as far as the first argument that has none.
    let is_stray = |value: &Value| !value.type_ref().is_mapping() && !is_untyped(value);
    let has_content = |value: &Value| value.is_present() && (value.items().is_none() || !value.elements().is_empty());
    if arguments.iter().take_while(|value| !is_untyped(value)).any(is_stray)
        || !arguments.iter().any(Value::is_pending)
            && arguments.iter().any(|value| is_stray(value) && has_content(value))
    {
        return Err(Failure::call("every argument must be a map or an object"));
    }
    let common =
        arguments.first().map(Value::type_ref).filter(|ty| arguments.iter().all(|other| other.type_ref() == *ty));
    let is_open = |mapping: &Value| mapping.is_pending() && mapping.type_ref().as_object().is_none();
    if arguments.iter().any(is_open) || arguments.iter().any(Value::is_pending) && arguments.iter().any(is_untyped) {
        return unknown(common.cloned().unwrap_or(Type::Dynamic));
    }
    let entries = arguments.iter().filter(|mapping| !mapping.is_null()).flat_map(entries_of).collect();
    let merged = match common {
        Some(Type::Map(element)) => Value::map(Type::clone(element), entries),
        _ => Value::object(entries),
    };
    if arguments.iter().any(Value::is_pending) { unknown(merged.ty()) } else { Ok(merged) }
}

fn transpose(arguments: &[Value]) -> Outcome {
    let mut holders: BTreeMap<Str, Vec<Value>> = BTreeMap::new();
    for (key, list) in arguments[0].entries() {
        if list.is_null() || list.elements().iter().any(Value::is_null) {
            return Err(Failure::call("neither a list nor its elements may be null"));
        }
        for name in list.elements().iter().filter_map(Value::as_str) {
            holders.entry(name.into()).or_default().push(Value::string(key.clone()));
        }
    }
    let entries = holders.into_iter().map(|(name, keys)| (name, Value::list(Type::String, keys)));
    Ok(Value::map(Type::list(Type::String), entries.collect()))
}

fn zip(arguments: &[Value]) -> Outcome {
    let (keys, values) = (&arguments[0], &arguments[1]);
    let ty = match values.type_ref() {
        Type::List(element) => Type::Map(element.clone()),
        Type::Tuple(_) => Type::Dynamic,
        _ => return Err(Failure::call("the values must be a list or a tuple")),
    };
    if !keys.is_wholly_known() || values.is_pending() && ty != Type::Dynamic {
        return unknown(ty);
    }
    let entry = |(position, key): (usize, &Value)| Some((key.as_str()?.into(), child_at(values, position)?));
    let entries: Option<Vec<_>> = keys.elements().iter().enumerate().map(entry).collect();
    let entries = entries.filter(|entries| Some(entries.len()) == values.known_length());
    let entries = entries.ok_or_else(|| Failure::call("each value needs one key, which is not null"))?;
    let marks = keys.elements().iter().fold(Marks::NONE, |all, key| all | key.marks());
    Ok(if ty == Type::Dynamic { Value::object(entries) } else { Value::map(element_type(values), entries) }
        .marked(marks))
}
