//! `big.Float`.

use std::rc::Rc;

use num_bigint::BigInt;
use num_traits::ToPrimitive;
use planlens_go::stdlib::fmt::format_float;
use planlens_go::{Definition, Go, Native, Object, Pointer, Result, Stop, Type, Value, native};
use planlens_value::{Number, NumberError};

use super::int::{self, Int};
use super::{PATH, accuracy, float_to_go, number_from_go, refusal, set};

/// Text is read to this precision, so no more can be had.
const MAX_BITS: u32 = 512;

pub struct Float {
    pub number: Number,
    /// A new `Float` has none, and takes that of the first result that it holds.
    has_precision: bool,
}

impl From<&Number> for Float {
    fn from(number: &Number) -> Self {
        Self { number: number.clone(), has_precision: true }
    }
}

impl Float {
    fn blank() -> Self {
        Self { number: 0.into(), has_precision: false }
    }

    fn precision(&self) -> Option<u32> {
        self.has_precision.then(|| self.number.precision())
    }
}

impl Object for Float {
    fn go_type(&self) -> Type {
        go_type()
    }

    fn identity(&self) -> Option<String> {
        Some(format!("{} {:?}", self.number, self.precision()))
    }
}

pub fn go_type() -> Type {
    Type::host(PATH, "Float", || Definition::object(Float::blank()).pointer_methods(setter).methods(getter))
}

/// `None` if the text is not a number.
pub fn parse(text: &str, base: i64, bits: u32) -> Result<Option<Number>> {
    let is_decimal = base == 10 || base == 0 && !text.contains(['x', 'X', 'b', 'B', 'o', 'O', '_']);
    if !is_decimal || text.contains(['p', 'P']) || bits > MAX_BITS {
        return Err(Stop::unsupported("such a base or precision for a big.Float"));
    }
    match Number::parse(text) {
        Ok(number) => Ok(Some(number.with_precision(if bits == 0 { 64 } else { bits }))),
        Err(NumberError::NotANumber) => Ok(None),
        Err(error) => Err(refusal(error)),
    }
}

fn own_precision(this: &Pointer) -> Result<Option<u32>> {
    Ok(this.load().to::<&Float>()?.precision())
}

/// Rounds to the receiver's precision, if it has one.
fn assign(this: Pointer, number: &Number) -> Result<Pointer> {
    let bits = own_precision(&this)?.unwrap_or(number.precision());
    Ok(set(this, Float::from(&number.with_precision(bits))))
}

fn setter(name: &str) -> Option<Native> {
    let arithmetic = |operation: fn(&Number, &Number) -> Result<Number, NumberError>| {
        native!(move |go, this: Pointer, x: Rc<Float>, y: Rc<Float>| {
            go.spend(16)?;
            let bits = own_precision(&this)?.or(x.precision().max(y.precision())).unwrap_or(64);
            // With this many spare bits, rounding twice gives what rounding once would.
            let wide = x.number.with_precision(4 * bits.max(x.number.precision()).max(y.number.precision()));
            set(this, Float::from(&operation(&wide, &y.number).map_err(refusal)?.with_precision(bits)))
        })
    };
    Some(match name {
        "Add" => arithmetic(Number::plus),
        "Sub" => arithmetic(Number::minus),
        "Mul" => arithmetic(Number::times),
        "Quo" => arithmetic(Number::divided_by),
        "Set" | "SetInt" => native!(|this: Pointer, x: &Value| assign(this, &number_from_go(x)?)?),
        "Copy" => native!(|this: Pointer, x: Rc<Float>| set(this, Float { number: x.number.clone(), ..*x })),
        "Neg" => native!(|this: Pointer, x: Rc<Float>| assign(this, &x.number.negated())?),
        "Abs" => native!(|this: Pointer, x: Rc<Float>| assign(this, &x.number.negated().max(x.number.clone()))?),
        "SetInt64" | "SetUint64" => {
            native!(|this: Pointer, x: i128| assign(this, &Number::from_big_int(x.into()).map_err(refusal)?)?)
        }
        "SetFloat64" => native!(|this: Pointer, x: f64| assign(this, &Number::from_f64(x).map_err(refusal)?)?),
        "SetMode" => native!(|this: Pointer, _: u8| this),
        "SetPrec" => native!(|this: Pointer, bits: u32| match bits {
            0 => set(this, Float::blank()),
            1..=MAX_BITS => {
                let rounded = this.load().to::<&Float>()?.number.with_precision(bits);
                set(this, Float::from(&rounded))
            }
            _ => return Err(Stop::unsupported("so great a precision")),
        }),
        "SetString" => native!(|this: Pointer, text: &str| match parse(text, 0, own_precision(&this)?.unwrap_or(0))? {
            Some(number) => (Value::new(assign(this, &number)?), true),
            None => (float_to_go(None), false),
        }),
        _ => return None,
    })
}

fn getter(name: &str) -> Option<Native> {
    let clamped = |ty: Type, least: i128, most: i128| {
        native!(move |this: &Float| {
            let whole = this.number.to_big_int().as_ref().and_then(BigInt::to_i128);
            let whole = whole.unwrap_or(this.number.to_f64() as i128).clamp(least, most);
            let order = Number::from_big_int(whole.into()).map_err(refusal)?.cmp(&this.number);
            (Value::integer(ty.clone(), whole), accuracy(order))
        })
    };
    let rounded = |ty: Type| {
        native!(move |this: &Float| {
            let bits = if ty == Type::FLOAT32 { f32::MANTISSA_DIGITS } else { f64::MANTISSA_DIGITS };
            let near = Value::float(ty.clone(), this.number.with_precision(bits).to_f64());
            let order = Number::from_f64(near.to()?).map_err(refusal)?.cmp(&this.number);
            (near, accuracy(order))
        })
    };
    Some(match name {
        "Cmp" => native!(|this: &Float, other: Rc<Float>| this.number.cmp(&other.number) as isize),
        "Sign" => native!(|this: &Float| this.number.cmp(&0.into()) as isize),
        "IsInt" => native!(|this: &Float| this.number.is_integer()),
        "IsInf" => native!(|this: &Float| this.number.is_infinite()),
        "Prec" => native!(|this: &Float| Value::integer(
            Type::basic(planlens_go::Kind::Uint),
            this.precision().unwrap_or(0).into()
        )),
        "Int64" => clamped(Type::INT64, i64::MIN.into(), i64::MAX.into()),
        "Uint64" => clamped(Type::UINT64, 0, u64::MAX.into()),
        "Float64" => rounded(Type::FLOAT64),
        "Float32" => rounded(Type::FLOAT32),
        "Int" => native!(|this: &Float, target: &Value| {
            let order =
                if this.number.is_integer() { std::cmp::Ordering::Equal } else { Number::from(0).cmp(&this.number) };
            let whole = match this.number.to_big_int().map(Int) {
                Some(whole) if target.is_nil() => Value::new(whole).boxed(),
                Some(whole) => Value::new(set(target.to()?, whole)),
                None => Type::pointer(int::go_type()).zero(),
            };
            (whole, accuracy(order))
        }),
        "String" => native!(|this: &Float| this.number.ten_digits().to_string()),
        "Text" => native!(|go, this: &Float, verb: u8, digits: isize| text(go, &this.number, verb, digits)?),
        "MarshalText" => native!(|go, this: &Float| (text(go, &this.number, b'g', -1)?.into_bytes(), Value::NIL)),
        "formatVerb" => native!(|go, this: &Float, verb: char, digits: isize| match verb {
            'v' | 'g' | 'G' => text(go, &this.number, if verb == 'G' { b'G' } else { b'g' }, digits)?,
            'e' | 'E' | 'f' => text(go, &this.number, verb as u8, if digits < 0 { 6 } else { digits })?,
            _ => format!("%!{verb}(*big.Float={})", this.number.ten_digits()),
        }),
        _ => return None,
    })
}

/// Goes by way of the nearest `float64`, wherever that gives the same digits.
fn text(go: &mut Go, number: &Number, verb: u8, digits: isize) -> Result<String> {
    let (near, digits) = (number.to_f64(), usize::try_from(digits).ok());
    go.allocate(digits.unwrap_or(0))?;
    let written = |value: f64| format_float(value, verb, digits, 64);
    let is_same = match digits {
        None if verb == b'f' => return Ok(number.to_string()),
        None => format_float(near, b'f', None, 64) == number.to_string(),
        Some(_) => number.as_f64().is_some() || written(near.next_down()) == written(near.next_up()),
    };
    if is_same && b"eEfgG".contains(&verb) {
        Ok(written(near))
    } else {
        Err(Stop::unsupported("so many digits of a big.Float"))
    }
}
