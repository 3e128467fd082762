//! Functions that pick from or rearrange lists and tuples.

use planlens_value::convert::{convert, unify};
use planlens_value::{Marks, Type, Value};

use super::builtin::{LIST, STRINGS, Shape, any, function, number, of};
use super::{Argument, Builtin, Failure, Outcome, element_type, is_indexed, strings, unknown};
use crate::eval::access::child_at;
use crate::limits::Limit;

pub const TABLE: &[Builtin] = &[
    function("chunklist", &[of("list", LIST).shallow(), number("size").shallow()], Shape::Any, chunks),
    function("compact", &[of("list", STRINGS).wholly_known()], STRINGS, |a| {
        Ok(strings(a[0].elements().iter().map(Value::text).filter(|text| !text.is_empty())))
    }),
    function("concat", &[any("seqs").shallow()], Shape::Any, concat).variadic(),
    function("distinct", &[of("list", LIST)], Shape::Any, distinct),
    function("element", &[any("list").shallow(), number("index")], Shape::Any, element).maybe_null(),
    function("flatten", &[any("list").shallow()], Shape::Any, flatten),
    function("reverse", &[any("list").shallow()], Shape::Any, reverse),
    function("slice", &[any("list").shallow(), number("start_index"), number("end_index")], Shape::Any, slice),
    function("sort", &[of("list", STRINGS).or_unknown()], STRINGS, sort),
];

/// The elements, or for an unknown tuple, an unknown for each. An unknown list has none to give.
fn elements_of(sequence: &Value) -> Option<Vec<Value>> {
    let length = if sequence.is_present() { sequence.elements().len() } else { sequence.type_ref().parts().len() };
    let is_open = sequence.is_pending() && sequence.type_ref().element().is_some();
    (!is_open).then(|| (0..length).filter_map(|position| child_at(sequence, position)).collect())
}

/// A tuple if the model is one, and otherwise a list.
fn like(model: &Value, values: Vec<Value>) -> Value {
    if model.type_ref().element().is_some() { Value::list(element_type(model), values) } else { Value::tuple(values) }
}

fn chunks(arguments: &[Value]) -> Outcome {
    let list = &arguments[0];
    if arguments.iter().any(Value::is_pending) {
        return unknown(Type::list(list.ty()));
    }
    let size = usize::try_from(arguments[1].whole()?).map_err(|_| Failure::call("the size cannot be negative"))?;
    let chunks = list.elements().chunks(if size == 0 { usize::MAX } else { size });
    Ok(Value::list(list.ty(), chunks.map(|chunk| like(list, chunk.to_vec())).collect()))
}

fn concat(arguments: &[Value]) -> Outcome {
    if arguments.is_empty() {
        return Err(Failure::call("at least one list is required"));
    }
    Limit::on_values(arguments.iter().map(Value::size).fold(0, usize::saturating_add))?;
    let are_lists = arguments.iter().all(|list| matches!(list.type_ref(), Type::List(_)));
    let common = unify(arguments.iter().map(Value::type_ref).filter(|_| are_lists));
    let mut values = Vec::new();
    for (position, list) in arguments.iter().enumerate() {
        if !is_indexed(list) {
            return Err(Failure::argument(position, "a list or a tuple is required"));
        }
        let ty = common.as_ref().unwrap_or(&Type::Dynamic);
        let list = convert(list, ty).map_err(|error| Failure::Argument(position, error.to_string()))?;
        let Some(more) = elements_of(&list) else { return unknown(ty.clone()) };
        values.extend(more);
    }
    Ok(match common {
        Some(ty) => Value::sequence(ty, values),
        None => Value::tuple(values),
    })
}

fn distinct(arguments: &[Value]) -> Outcome {
    let list = &arguments[0];
    let Some(items) = list.items().filter(|_| list.is_wholly_known()) else { return unknown(list.ty()) };
    let all = list.elements();
    let is_first = |(at, value): &(usize, &Value)| {
        items.candidates(value).find(|&other| all[other].raw_equals(value)) == Some(*at)
    };
    Ok(like(list, all.iter().enumerate().filter(is_first).map(|(_, value)| value.clone()).collect()))
}

/// The index wraps around.
fn element(arguments: &[Value]) -> Outcome {
    let (list, index) = (&arguments[0], &arguments[1]);
    if !is_indexed(list) {
        return Err(Failure::call("only a list or a tuple has indexes"));
    }
    if index.is_pending() || list.is_pending() && list.type_ref().element().is_some() {
        return unknown(element_type(list));
    }
    let position = index.whole()?.checked_rem_euclid(list.length_range().0 as i64);
    position.and_then(|position| child_at(list, position as usize)).ok_or_else(|| Failure::call("the list is empty"))
}

fn flatten(arguments: &[Value]) -> Outcome {
    /// False if the number of leaves is not known.
    fn gather(sequence: &Value, leaves: &mut Vec<Value>, marks: &mut Marks) -> bool {
        *marks |= sequence.marks();
        let mut is_known = sequence.is_present() && sequence.known_length().is_some();
        for element in sequence.elements() {
            if element.type_ref().is_sequence() && !element.is_null() {
                is_known &= gather(element, leaves, marks);
            } else {
                is_known &=
                    !element.is_pending() || *element.type_ref() != Type::Dynamic || element.marks().are_heeded();
                leaves.push(element.clone());
            }
        }
        is_known
    }
    let list = &arguments[0];
    if list.is_wholly_known() && !list.type_ref().is_sequence() {
        return Err(Failure::call("only a list, a set or a tuple can be flattened"));
    }
    let (mut leaves, mut marks) = (Vec::new(), Marks::NONE);
    let is_known = gather(list, &mut leaves, &mut marks);
    Ok(if is_known { Value::tuple(leaves) } else { Value::unknown(Type::Dynamic) }.marked(marks))
}

fn reverse(arguments: &[Value]) -> Outcome {
    let list = &arguments[0];
    if !list.type_ref().is_sequence() {
        return Err(Failure::argument(0, "a list or a tuple is required"));
    }
    let Some(values) = elements_of(list) else { return unknown(Type::list(element_type(list))) };
    Ok(like(list, values.into_iter().rev().collect()))
}

fn slice(arguments: &[Value]) -> Outcome {
    let list = &arguments[0];
    if !is_indexed(list) {
        return Err(Failure::argument(0, "a list or a tuple is required"));
    }
    let bound = |position: usize| {
        let index = arguments[position].whole().ok().and_then(|index| usize::try_from(index).ok());
        let index = index.filter(|index| list.known_length().is_none_or(|length| *index <= length));
        let is_sound = index.is_some() || arguments[position].is_pending();
        if is_sound { Ok(index) } else { Err(Failure::argument(position, "it is not an index within the list")) }
    };
    match (bound(1)?.zip(bound(2)?), elements_of(list)) {
        (Some((start, end)), _) if start > end => Err(Failure::argument(1, "the start is past the end")),
        (Some((start, end)), Some(values)) => Ok(like(list, values[start..end].to_vec())),
        _ => unknown(if list.type_ref().element().is_some() { list.ty() } else { Type::Dynamic }),
    }
}

fn sort(arguments: &[Value]) -> Outcome {
    let list = &arguments[0];
    if !list.is_wholly_known() {
        return Ok(Value::pending(list.ty(), [list]).with_length_range(list.length_range()));
    }
    let texts: Option<Vec<_>> = list.elements().iter().map(Value::as_str).collect();
    let mut texts = texts.ok_or_else(|| Failure::call("a null element cannot be sorted"))?;
    tiny_sort::stable::sort(&mut texts);
    Ok(strings(texts.into_iter()))
}
