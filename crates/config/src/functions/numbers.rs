use num_bigint::{BigInt, Sign};
use planlens_golib::math::ln;
use planlens_value::convert::convert;
use planlens_value::{Number, Type, Value};

use super::builtin::{Shape, any, function, number};
use super::{Argument, Builtin, Failure, Outcome, unknown};
use crate::limits::Limit;

/// Terraform's own limit.
const MAX_RANGE: usize = 1024;
const MAX_DIGITS: usize = 10_000;

pub const TABLE: &[Builtin] = &[
    function("abs", &[number("num").shallow()], Shape::Number, |a| {
        let number = read(&a[0]);
        Ok(Value::number(if number.is_negative() { number.negated() } else { number }))
    }),
    function("ceil", &[number("num")], Shape::Number, |a| rounded(&read(&a[0]), 1)),
    function("floor", &[number("num")], Shape::Number, |a| rounded(&read(&a[0]), -1)),
    function("log", &[number("num"), number("base")], Shape::Number, |a| floating(a, |x, base| ln(x) / ln(base))),
    function("max", &[number("numbers")], Shape::Number, |a| extreme(a.iter().rev().map(read).max())).variadic(),
    function("min", &[number("numbers")], Shape::Number, |a| extreme(a.iter().map(read).min())).variadic(),
    function("parseint", &[any("number"), number("base")], Shape::Any, parse_integer),
    function("pow", &[number("num"), number("power")], Shape::Number, |a| floating(a, power)),
    function("range", &[number("params")], Shape::List(&Shape::Number), range).variadic(),
    function("signum", &[number("num")], Shape::Number, |a| Ok(Value::number(a[0].whole()?.signum()))),
    function("sum", &[any("list")], Shape::Number, sum),
];

fn read(value: &Value) -> Number {
    value.as_number().cloned().unwrap_or(0.into())
}

/// To the next whole number in a direction, 1 or -1.
fn rounded(number: &Number, direction: i64) -> Outcome {
    let Some(whole) = number.to_big_int().filter(|_| !number.is_integer()) else {
        return Ok(Value::number(number.clone()));
    };
    let is_outward = number.cmp(&0.into()) == direction.cmp(&0);
    let whole = Number::from_big_int(if is_outward { whole + direction } else { whole })?;
    Ok(Value::number(whole.with_precision(number.precision())))
}

fn floating(arguments: &[Value], operation: fn(f64, f64) -> f64) -> Outcome {
    let [a, b] = [0, 1].map(|position| read(&arguments[position]));
    if [&a, &b].iter().any(|number| number.to_f64().is_infinite() && !number.is_infinite()) {
        return Err(Failure::call("a number is too large for 64 bits"));
    }
    Ok(Value::number(Number::from_f64(operation(a.to_f64(), b.to_f64()))?))
}

/// Go multiplies out the whole part of a power, which rounds otherwise than `powf`.
fn power(base: f64, exponent: f64) -> f64 {
    let exact = base.powf(exponent);
    if !exact.is_normal() || exponent.abs() > f64::from(i32::MAX) {
        return exact;
    }
    if exponent.abs() == 0.5 {
        return if exponent < 0.0 { 1.0 / base.sqrt() } else { base.sqrt() };
    }
    let mut whole = (exponent.abs() - 0.5).ceil().max(0.0) as u32;
    let fraction = exponent.abs() - f64::from(whole);
    let (mut result, mut square) = (if fraction == 0.0 { 1.0 } else { (fraction * ln(base)).exp() }, base);
    while whole > 0 {
        result *= if whole % 2 == 1 { square } else { 1.0 };
        (square, whole) = (square * square, whole / 2);
    }
    Some(if exponent < 0.0 { 1.0 / result } else { result }).filter(|result| result.is_normal()).unwrap_or(exact)
}

fn extreme(found: Option<Number>) -> Outcome {
    found.map(Value::number).ok_or_else(|| Failure::call("at least one number is required"))
}

fn parse_integer(arguments: &[Value]) -> Outcome {
    if *arguments[0].type_ref() != Type::String {
        return Err(Failure::argument(0, "a string is required"));
    }
    if arguments.iter().any(Value::is_pending) {
        return unknown(Type::Number);
    }
    let base =
        arguments[1].whole().ok().and_then(|base| u8::try_from(base).ok()).filter(|base| (2..=62).contains(base));
    let base = base.ok_or_else(|| Failure::argument(1, "the base must be a whole number from 2 to 62"))?;
    let text = arguments[0].text();
    if text.len() > MAX_DIGITS {
        return Err(Limit::Exponent.into());
    }
    // Past base 36, capital letters follow the small ones.
    let digit = |c: char| Some(c.to_digit(36)? as u8 + if base > 36 && c.is_ascii_uppercase() { 26 } else { 0 });
    let digits: Option<Vec<u8>> = text.strip_prefix(['+', '-']).unwrap_or(text).chars().map(digit).collect();
    let sign = if text.starts_with('-') { Sign::Minus } else { Sign::Plus };
    let parsed =
        digits.filter(|digits| !digits.is_empty()).and_then(|digits| BigInt::from_radix_be(sign, &digits, base.into()));
    Ok(Value::number(Number::from_big_int(
        parsed.ok_or_else(|| Failure::argument(0, "it is not an integer in that base"))?,
    )?))
}

fn range(arguments: &[Value]) -> Outcome {
    let zero = Number::from(0);
    let toward = |start: &Number, end: &Number| Number::from(if end < start { -1 } else { 1 });
    let (start, end, step) = match &Vec::from_iter(arguments.iter().map(read))[..] {
        [end] => (zero.with_precision(53), end.clone(), toward(&zero, end)),
        [start, end] => (start.clone(), end.clone(), toward(start, end)),
        [start, end, step] => (start.clone(), end.clone(), step.clone()),
        _ => return Err(Failure::call("it takes one, two or three numbers")),
    };
    let falls = step < zero;
    if if falls { end > start } else { end < start } {
        return Err(Failure::argument(1, "the step leads away from the end"));
    }
    let (mut values, mut next) = (Vec::new(), start);
    while if falls { next > end } else { next < end } {
        if values.len() == MAX_RANGE {
            return Err(Failure::Call(format!("it gives at most {MAX_RANGE} values")));
        }
        values.push(Value::number(next.clone()));
        next = next.plus(&step)?;
    }
    Ok(Value::list(Type::Number, values))
}

fn sum(arguments: &[Value]) -> Outcome {
    let list = &arguments[0];
    let unsuitable = || Failure::argument(0, "a list or set of one or more numbers is required");
    let (first, rest) =
        list.elements().split_first().filter(|_| list.type_ref().is_sequence()).ok_or_else(unsuitable)?;
    if !list.is_wholly_known() {
        return unknown(Type::Number);
    }
    let term =
        |value| convert(value, &Type::Number).ok().and_then(|value| value.as_number().cloned()).ok_or_else(unsuitable);
    rest.iter().try_fold(term(first)?, |total, value| Ok(total.plus(&term(value)?)?)).map(Value::number)
}
