//! `big.Int`.

use std::rc::Rc;

use num_bigint::{BigInt, Sign};
use num_traits::{Euclid, Signed, ToPrimitive, Zero};
use planlens_go::{Definition, Go, Native, Object, Pointer, Result, Stop, Type, Value, native};

use super::{PATH, set};

/// Arithmetic takes more than linear time, so it is not simulated past this size.
const MAX_BITS: u64 = 1 << 16;

pub struct Int(pub BigInt);

impl Object for Int {
    fn go_type(&self) -> Type {
        go_type()
    }

    fn identity(&self) -> Option<String> {
        Some(self.0.to_string())
    }
}

pub fn go_type() -> Type {
    Type::host(PATH, "Int", || Definition::object(Int(BigInt::ZERO)).pointer_methods(setter).methods(getter))
}

/// Pays for work on a number of this size.
fn afford(go: &mut Go, bits: u64) -> Result<()> {
    if bits > MAX_BITS { Err(Stop::unsupported("so large a big.Int")) } else { go.spend(bits as usize / 4) }
}

fn setter(name: &str) -> Option<Native> {
    let divides = matches!(name, "Quo" | "Rem" | "Div" | "Mod");
    let arithmetic = |operation: fn(&BigInt, &BigInt) -> BigInt| {
        native!(move |go, this: Pointer, x: Rc<Int>, y: Rc<Int>| {
            afford(go, x.0.bits() + y.0.bits())?;
            if divides && y.0.is_zero() {
                return Err(Stop::panic("division by zero"));
            }
            set(this, Int(operation(&x.0, &y.0)))
        })
    };
    Some(match name {
        "Add" => arithmetic(|x, y| x + y),
        "Sub" => arithmetic(|x, y| x - y),
        "Mul" => arithmetic(|x, y| x * y),
        "Quo" => arithmetic(|x, y| x / y),
        "Rem" => arithmetic(|x, y| x % y),
        "Div" => arithmetic(Euclid::div_euclid),
        "Mod" => arithmetic(Euclid::rem_euclid),
        "And" => arithmetic(|x, y| x & y),
        "Or" => arithmetic(|x, y| x | y),
        "Set" => native!(|this: Pointer, x: Rc<Int>| set(this, Int(x.0.clone()))),
        "Neg" => native!(|this: Pointer, x: Rc<Int>| set(this, Int(-&x.0))),
        "Abs" => native!(|this: Pointer, x: Rc<Int>| set(this, Int(x.0.abs()))),
        "SetInt64" | "SetUint64" => native!(|this: Pointer, x: i128| set(this, Int(x.into()))),
        "Rsh" => native!(|this: Pointer, x: Rc<Int>, count: u32| set(this, Int(&x.0 >> count))),
        "Lsh" => native!(|go, this: Pointer, x: Rc<Int>, count: u32| {
            afford(go, x.0.bits() + u64::from(count))?;
            set(this, Int(&x.0 << count))
        }),
        "Exp" => native!(|go, this: Pointer, x: Rc<Int>, y: Rc<Int>, modulus: &Value| {
            let power = y.0.to_u32().filter(|_| modulus.is_nil()).ok_or_else(|| Stop::unsupported("such a power"))?;
            afford(go, x.0.bits() * u64::from(power))?;
            set(this, Int(x.0.pow(power)))
        }),
        "SetBytes" => native!(|go, this: Pointer, bytes: Vec<u8>| {
            afford(go, bytes.len() as u64 * 8)?;
            set(this, Int(BigInt::from_bytes_be(Sign::Plus, &bytes)))
        }),
        "SetString" => native!(|go, this: Pointer, text: &str, base: u32| {
            afford(go, text.len() as u64 * 5)?;
            let is_plain = base == 0 && !text.trim_start_matches(['+', '-']).starts_with('0') && !text.contains('_');
            let parsed = BigInt::parse_bytes(text.as_bytes(), radix(if is_plain { 10 } else { base })?);
            match parsed.filter(|_| !text.contains('_')) {
                Some(whole) => (Value::new(set(this, Int(whole))), true),
                None => (Type::pointer(go_type()).zero(), false),
            }
        }),
        _ => return None,
    })
}

fn radix(base: u32) -> Result<u32> {
    if (2..=36).contains(&base) { Ok(base) } else { Err(Stop::unsupported("such a base for a big.Int")) }
}

fn getter(name: &str) -> Option<Native> {
    let low_bits = |ty: Type| {
        native!(move |this: &Int| {
            let low = i128::from(this.0.iter_u64_digits().next().unwrap_or(0));
            Value::integer(ty.clone(), if this.0.is_negative() && ty == Type::INT64 { -low } else { low })
        })
    };
    let written = |go: &mut Go, this: &Int, base| {
        afford(go, this.0.bits()).and(radix(base)).map(|base| this.0.to_str_radix(base))
    };
    Some(match name {
        "Cmp" => native!(|this: &Int, other: Rc<Int>| this.0.cmp(&other.0) as isize),
        "Sign" => native!(|this: &Int| this.0.cmp(&BigInt::ZERO) as isize),
        "BitLen" => native!(|this: &Int| this.0.bits() as usize),
        "IsInt64" => native!(|this: &Int| this.0.to_i64().is_some()),
        "IsUint64" => native!(|this: &Int| this.0.to_u64().is_some()),
        "Int64" => low_bits(Type::INT64),
        "Uint64" => low_bits(Type::UINT64),
        "Bytes" => native!(|this: &Int| if this.0.is_zero() { Vec::new() } else { this.0.to_bytes_be().1 }),
        "String" | "Text" => {
            native!(move |go, this: &Int, ..base: u32| written(go, this, *base.first().unwrap_or(&10))?)
        }
        "MarshalText" | "MarshalJSON" => {
            native!(move |go, this: &Int| (written(go, this, 10)?.into_bytes(), Value::NIL))
        }
        "formatVerb" => native!(move |go, this: &Int, verb: char| match verb {
            'd' | 's' | 'v' => written(go, this, 10)?,
            'x' => written(go, this, 16)?,
            _ => return Err(Stop::unsupported("this verb for a big.Int")),
        }),
        _ => return None,
    })
}
