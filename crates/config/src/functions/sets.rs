use planlens_value::convert::{convert, unify};
use planlens_value::{Type, Value};

use super::builtin::{Parameter, Shape, any, function, of};
use super::{Builtin, Failure, Outcome, element_type, unknown};
use crate::limits::Limit;

const SET: Shape = Shape::Set(&Shape::Any);
const SETS: &[Parameter] = &[of("first_set", SET), of("other_sets", SET)];

pub const TABLE: &[Builtin] = &[
    function("setintersection", SETS, Shape::Any, |a| filtered(a, true)).variadic(),
    function("setproduct", &[any("sets").or_unknown().shallow()], Shape::Any, product).variadic(),
    function("setsubtract", &[of("a", SET), of("b", SET)], Shape::Any, |a| filtered(a, false)),
    function("setunion", SETS, Shape::Any, union).variadic(),
];

/// The sets, all of one type, and that type.
fn unified(sets: &[Value]) -> Result<(Vec<Value>, Type), Failure> {
    let has_a_say = |set: &&Value| set.is_pending() || !set.elements().is_empty() || element_type(set) != Type::Dynamic;
    let mut elements = sets.iter().filter(has_a_say).filter_map(|set| set.type_ref().element()).peekable();
    let element = if elements.peek().is_none() { Some(Type::Dynamic) } else { unify(elements) };
    let ty = Type::set(element.ok_or_else(|| Failure::call("the sets' elements must have one type"))?);
    let each = sets
        .iter()
        .enumerate()
        .map(|(at, set)| convert(set, &ty).map_err(|error| Failure::Argument(at, error.to_string())));
    Ok((each.collect::<Result<_, _>>()?, ty))
}

fn union(arguments: &[Value]) -> Outcome {
    let (sets, ty) = unified(arguments)?;
    if sets.iter().any(Value::is_pending) {
        return unknown(ty);
    }
    Ok(Value::sequence(ty, sets.iter().flat_map(Value::elements).cloned().collect()).normalized_set())
}

/// The elements of the first set that are in every other, or else in none.
fn filtered(arguments: &[Value], is_shared: bool) -> Outcome {
    let (sets, ty) = unified(arguments)?;
    if !sets.iter().all(Value::is_wholly_known) {
        return unknown(ty);
    }
    let holds = |set: &Value, value: &Value| {
        set.items().is_some_and(|items| items.candidates(value).any(|at| set.elements()[at].raw_equals(value)))
    };
    let kept = sets[0].elements().iter().filter(|value| sets[1..].iter().all(|set| holds(set, value) == is_shared));
    Ok(Value::sequence(ty, kept.cloned().collect()))
}

fn product(arguments: &[Value]) -> Outcome {
    if arguments.len() < 2 {
        return Err(Failure::call("at least two arguments are required"));
    }
    let factor_type = |(position, factor): (usize, &Value)| {
        let ty = factor.type_ref();
        let element = if ty.parts().is_empty() { Some(element_type(factor)) } else { unify(ty.parts()) };
        element.filter(|_| ty.is_sequence()).ok_or_else(|| Failure::argument(position, "a list or a set is required"))
    };
    let row = Type::tuple(arguments.iter().enumerate().map(factor_type).collect::<Result<_, _>>()?);
    let has_set = arguments.iter().any(|factor| matches!(factor.type_ref(), Type::Set(_)));
    let ty = if has_set { Type::set(row.clone()) } else { Type::list(row.clone()) };
    // Terraform does not work out a bound for a set that holds unknowns.
    let bound = |factor: &Value| if factor.is_pending() { factor.length_range().1 } else { factor.known_length() };
    let most = arguments.iter().try_fold(1_usize, |total, factor| Some(total.saturating_mul(bound(factor)?)));
    if arguments.iter().any(|factor| factor.is_pending() || factor.known_length().is_none()) {
        let length = most.filter(|most| *most <= 2048).map_or((0, None), |most| (most.min(1), Some(most)));
        return Ok(Value::pending(ty, arguments).with_length_range(length));
    }
    let count = most.unwrap_or_default();
    Limit::on_values(count.saturating_mul(arguments.len() + 1))?;
    let nth_row = |mut rest: usize| {
        let mut values = Vec::with_capacity(arguments.len());
        for factor in arguments.iter().rev().map(Value::elements) {
            values.push(factor[rest % factor.len()].clone());
            rest /= factor.len();
        }
        values.reverse();
        convert(&Value::tuple(values), &row).map_err(|error| Failure::Call(error.to_string()))
    };
    let rows = Value::sequence(ty, (0..count).map(nth_row).collect::<Result<_, _>>()?);
    Ok(if has_set { rows.normalized_set() } else { rows })
}
