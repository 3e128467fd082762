//! Functions that change a value's type or marks.

use planlens_value::convert::convert;
use planlens_value::{Marks, Type, Value};

use super::builtin::{Parameter, Shape, any, function};
use super::{Builtin, Failure, Outcome, unknown};

const VALUE: &[Parameter] = &[any("value").or_null().or_unknown().marked()];
const SOURCE: &[Parameter] = &[any("v").or_null().marked()];

pub const TABLE: &[Builtin] = &[
    function("ephemeralasnull", VALUE, Shape::Any, |a| Ok(ephemeral_as_null(&a[0]))).maybe_null(),
    function("issensitive", VALUE, Shape::Bool, is_sensitive).maybe_null(),
    function("nonsensitive", VALUE, Shape::Any, |a| {
        Ok(a[0].clone().with_marks(a[0].marks().without(Marks::SENSITIVE)))
    })
    .maybe_null(),
    function("sensitive", VALUE, Shape::Any, |a| Ok(a[0].clone().marked(Marks::SENSITIVE))).maybe_null(),
    function("tobool", SOURCE, Shape::Any, |a| to(&a[0], &Type::Bool)).maybe_null(),
    function("tolist", SOURCE, Shape::Any, |a| to(&a[0], &Type::list(Type::Dynamic))).maybe_null(),
    function("tomap", SOURCE, Shape::Any, |a| to(&a[0], &Type::map(Type::Dynamic))).maybe_null(),
    function("tonumber", SOURCE, Shape::Any, |a| to(&a[0], &Type::Number)).maybe_null(),
    function("toset", SOURCE, Shape::Any, |a| to(&a[0], &Type::set(Type::Dynamic))).maybe_null(),
    function("tostring", SOURCE, Shape::Any, |a| to(&a[0], &Type::String)).maybe_null(),
];

fn to(value: &Value, ty: &Type) -> Outcome {
    let converted = convert(value, ty).map_err(|error| Failure::Argument(0, error.to_string()))?;
    Ok(if value.is_unknown() { Value::unknown(ty.clone()).marked(value.marks()) } else { converted })
}

fn is_sensitive(arguments: &[Value]) -> Outcome {
    let value = &arguments[0];
    if value.is_pending() && !value.is_sensitive() {
        unknown(Type::Bool)
    } else {
        Ok(Value::bool(value.is_sensitive()))
    }
}

fn ephemeral_as_null(value: &Value) -> Value {
    let marks = value.marks().without(Marks::EPHEMERAL);
    match value.marks().contains(Marks::EPHEMERAL) {
        true if value.is_unknown() => Value::pending(value.ty(), [value]).marked(marks),
        true => Value::null(value.ty()).marked(marks),
        false => value.with_elements(value.elements().iter().map(ephemeral_as_null).collect()),
    }
}
