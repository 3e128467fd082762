//! Package `math/big`. A `Float` is one of Terraform's own numbers.

mod float;
mod int;

use float::Float;
use int::Int;
use planlens_go::{Definition, Member, Object, Pointer, Result, Stop, Type, Value, native};
use planlens_value::{Number, NumberError};

pub const PATH: &str = "math/big";

pub fn member(name: &str) -> Option<Member> {
    Some(match name {
        "Float" => float::go_type().into(),
        "Int" => int::go_type().into(),
        "Accuracy" => accuracy(std::cmp::Ordering::Equal).ty.into(),
        "Below" => accuracy(std::cmp::Ordering::Less).into(),
        "Exact" => accuracy(std::cmp::Ordering::Equal).into(),
        "Above" => accuracy(std::cmp::Ordering::Greater).into(),
        // The other modes are opaque, and so is whatever they are given to.
        "ToNearestEven" => Member::value(0_u8),
        "NewFloat" => native!(|value: f64| {
            float_to_go(Some(&Number::from_f64(value).map_err(|_| Stop::panic("NewFloat(NaN)"))?))
        })
        .into(),
        "NewInt" => native!(|value: i64| Value::new(Int(value.into())).boxed()).into(),
        "ParseFloat" => native!(|text: &str, base: i64, bits: u32, _: u8| match float::parse(text, base, bits)? {
            Some(number) => (float_to_go(Some(&number)), 10_isize, Value::NIL),
            None => (float_to_go(None), 0, planlens_go::stdlib::error(None)),
        })
        .into(),
        _ => return None,
    })
}

/// A `*big.Float`, which may be nil.
pub fn float_to_go(number: Option<&Number>) -> Value {
    number.map_or_else(|| Type::pointer(float::go_type()).zero(), |number| Value::new(Float::from(number)).boxed())
}

/// Whether this is `big.Float` or `big.Int`.
pub fn is_number_type(ty: &Type) -> bool {
    *ty == float::go_type() || *ty == int::go_type()
}

/// A `big.Float` or a `big.Int`, as `ty` asks. `None` if the number does not fit it.
pub fn number_to_go(number: &Number, ty: &Type) -> Option<Value> {
    if *ty == int::go_type() {
        return number.to_big_int().filter(|_| number.is_integer()).map(|whole| Value::new(Int(whole)));
    }
    is_number_type(ty).then(|| Value::new(Float::from(number)))
}

/// The number in a `big.Float` or a `big.Int`, or in a pointer to one.
pub fn number_from_go(value: &Value) -> Result<Number> {
    let value = value.indirect()?;
    match value.as_object() {
        Some(Int(whole)) => Number::from_big_int(whole.clone()).map_err(refusal),
        None => Ok(value.to::<&Float>()?.number.clone()),
    }
}

fn refusal(error: NumberError) -> Stop {
    match error {
        NumberError::Undefined => Stop::panic("the result of a big.Float operation is not a number"),
        _ => Stop::unsupported("a number with so large an exponent"),
    }
}

/// Sets a receiver and returns it, as most of the package's methods do.
fn set(this: Pointer, value: impl Object) -> Pointer {
    this.store(Value::new(value));
    this
}

/// How a rounded result compares with the exact one.
fn accuracy(order: std::cmp::Ordering) -> Value {
    let string = || native!(|this: i64| *["Below", "Exact", "Above"].get(this.wrapping_add(1) as usize).unwrap_or(&""));
    let ty = Type::host(PATH, "Accuracy", move || {
        Definition::new(Type::basic(planlens_go::Kind::Int8)).methods(move |name| (name == "String").then(string))
    });
    Value::integer(ty, order as i128)
}
