//! Functions that measure or search a collection.

use planlens_value::convert::{convert, unify};
use planlens_value::{Bound, Type, Value};

use super::builtin::{LIST, Shape, any, function, of};
use super::strings::{characters, known_start};
use super::{Builtin, Failure, Outcome, element_type, is_indexed, unknown};

const BOOLS: Shape = Shape::List(&Shape::Bool);

pub const TABLE: &[Builtin] = &[
    function("alltrue", &[of("list", BOOLS)], Shape::Bool, all_true),
    function("anytrue", &[of("list", BOOLS)], Shape::Bool, |a| any_of(a[0].elements().iter().map(truth))),
    function("coalesce", &[any("vals").or_null().or_unknown()], Shape::Any, coalesce).variadic(),
    function("coalescelist", &[any("vals").or_null().or_unknown()], Shape::Any, coalesce_lists).variadic(),
    function("contains", &[any("list"), any("value")], Shape::Bool, contains),
    function("index", &[any("list"), any("value")], Shape::Number, index_of),
    function("length", &[any("value").or_untyped().or_unknown().shallow()], Shape::Number, length),
    function("matchkeys", &[of("values", LIST), of("keys", LIST), of("searchset", LIST)], Shape::Any, match_keys),
    function("one", &[any("list")], Shape::Any, one).maybe_null(),
];

fn truth(value: &Value) -> Option<bool> {
    (!value.is_pending()).then(|| value.as_bool() == Some(true))
}

fn all_true(arguments: &[Value]) -> Outcome {
    let first_doubt = arguments[0].elements().iter().map(truth).find(|truth| *truth != Some(true));
    first_doubt.unwrap_or(Some(true)).map_or(unknown(Type::Bool), |truth| Ok(Value::bool(truth)))
}

fn any_of(truths: impl Iterator<Item = Option<bool>>) -> Outcome {
    let mut result = Value::bool(false);
    for truth in truths {
        match truth {
            Some(true) => return Ok(Value::bool(true)),
            Some(false) => {}
            None => result = Value::unknown(Type::Bool),
        }
    }
    Ok(result)
}

fn coalesce(arguments: &[Value]) -> Outcome {
    let mixed = || Failure::call("the arguments must have one type");
    let ty = unify(arguments.iter().map(Value::type_ref)).ok_or_else(mixed)?;
    for argument in arguments {
        let value = convert(argument, &ty).map_err(|_| mixed())?;
        if value.is_pending() {
            return Ok(Value::pending(ty, [argument]));
        }
        if !value.is_null() && (ty != Type::String || value.as_str() != Some("")) {
            return Ok(value);
        }
    }
    Err(Failure::call("every argument is null or an empty string"))
}

fn coalesce_lists(arguments: &[Value]) -> Outcome {
    let known = || arguments.iter().take_while(|argument| !argument.is_pending());
    if !known().all(is_indexed) {
        return Err(Failure::call("the arguments must be lists or tuples"));
    }
    match known().find(|list| !list.elements().is_empty()) {
        Some(list) => Ok(list.clone()),
        None if known().count() < arguments.len() => unknown(Type::Dynamic),
        None => Err(Failure::call("no argument has an element")),
    }
}

fn contains(arguments: &[Value]) -> Outcome {
    if !arguments[0].type_ref().is_sequence() {
        return Err(Failure::call("only a list, a set or a tuple can be searched"));
    }
    any_of(arguments[0].elements().iter().map(|element| arguments[1].equals(element)))
}

fn index_of(arguments: &[Value]) -> Outcome {
    if !is_indexed(&arguments[0]) {
        return Err(Failure::call("only a list or a tuple can be searched"));
    }
    let mut answers = arguments[0].elements().iter().map(|element| element.equals(&arguments[1])).zip(0..);
    match answers.find(|(answer, _)| *answer != Some(false)) {
        Some((Some(_), position)) => Ok(Value::number(position)),
        Some((None, _)) => unknown(Type::Number),
        None => Err(Failure::call("the list does not hold the value")),
    }
}

fn length(arguments: &[Value]) -> Outcome {
    let value = &arguments[0];
    let (least, most) = match value.type_ref() {
        Type::Dynamic => return unknown(Type::Number),
        Type::Bool | Type::Number => return Err(Failure::call("only a string or a collection has a length")),
        Type::String => {
            let count = characters(known_start(value)).count();
            (count, value.is_present().then_some(count))
        }
        _ => value.length_range(),
    };
    if most == Some(least) {
        return Ok(Value::number(least as i64));
    }
    let bound = |length: usize| Bound { limit: (length as i64).into(), inclusive: true };
    Ok(Value::unknown(Type::Number)
        .narrowed(|range| (range.lower, range.upper) = (Some(bound(least)), most.map(bound))))
}

fn match_keys(arguments: &[Value]) -> Outcome {
    let mixed = || Failure::call("the keys and the search set must have one type");
    let key_type = unify(arguments[1..].iter().map(Value::type_ref)).ok_or_else(mixed)?;
    let values = &arguments[0];
    if arguments.iter().any(Value::is_pending) {
        return unknown(values.ty());
    }
    let [keys, sought] = [1, 2].map(|position| convert(&arguments[position], &key_type).map_err(|_| mixed()));
    let (keys, sought) = (keys?, sought?);
    if values.elements().len() != keys.elements().len() {
        return Err(Failure::call("there must be as many keys as values"));
    }
    let is_decided = sought.elements().is_empty() || values.is_wholly_known() && keys.is_wholly_known();
    if !is_decided || sought.has_not_simulated() {
        return unknown(values.ty());
    }
    let mut found = Vec::new();
    for (key, value) in keys.elements().iter().zip(values.elements()) {
        match sought.elements().iter().map(|other| key.equals(other)).find(|answer| *answer != Some(false)) {
            // Terraform takes an unknown in the search set to mean that nothing matches.
            Some(None) => return Ok(Value::sequence(values.ty(), Vec::new())),
            Some(Some(_)) => found.push(value.clone()),
            None => {}
        }
    }
    Ok(Value::sequence(values.ty(), found))
}

fn one(arguments: &[Value]) -> Outcome {
    let list = &arguments[0];
    let ty = list.type_ref().parts().first().cloned().unwrap_or_else(|| element_type(list));
    let is_open = list.type_ref().element().is_some() && list.is_pending();
    match list.known_length().filter(|_| !is_open) {
        _ if !list.type_ref().is_sequence() => Err(Failure::argument(0, "a list, a set or a tuple is required")),
        Some(2..) => Err(Failure::argument(0, "it has more than one element")),
        Some(_) if list.is_present() => Ok(list.elements().first().cloned().unwrap_or(Value::null(ty))),
        _ => unknown(ty),
    }
}
