//! Package `strconv`.

use std::num::IntErrorKind;

use super::fmt::{format_float, is_print, quote, quote_with};
use super::text::{append, encode};
use super::{error_type, variable};
use crate::{Error, Go, Member, Native, Result, Stop, Type, Value, native};

pub fn member(name: &str) -> Option<Member> {
    Some(match name {
        "IntSize" => Member::constant(64_isize),
        "ErrSyntax" => Member::value(Error::new("invalid syntax")),
        "ErrRange" => Member::value(Error::new("value out of range")),
        "NumError" => number_error_type().into(),
        _ => match name.strip_prefix("Append") {
            Some(what) => {
                let format = Value::new(formatter(what).or_else(|| formatter(&format!("Format{what}")))?);
                native!(move |go, target: &Value, ..arguments: Value| {
                    let text = go.call(&format, &arguments)?;
                    append(go, target, text.to()?)?
                })
                .into()
            }
            None => formatter(name).or_else(|| parser(name))?.into(),
        },
    })
}

fn formatter(name: &str) -> Option<Native> {
    let ascii = name.ends_with("ToASCII");
    Some(match name {
        "Itoa" => native!(|number: i64| number.to_string()),
        "FormatBool" => native!(|flag: bool| flag.to_string()),
        "FormatInt" | "FormatUint" => native!(|number: i128, base: i64| match base {
            2..=36 => num_bigint::BigInt::from(number).to_str_radix(base as u32),
            _ => return Err(Stop::panic("strconv: illegal AppendInt/FormatInt base")),
        }),
        "FormatFloat" => native!(|go, number: f64, verb: u8, precision: isize, bits: u32| {
            let precision = usize::try_from(precision).ok();
            go.allocate(precision.unwrap_or(0))?;
            format_float(number, verb, precision, bits)
        }),
        "Quote" | "QuoteToASCII" => native!(move |text: &[u8]| quote(text, ascii)),
        "QuoteRune" | "QuoteRuneToASCII" => native!(move |rune: char| quote_rune(rune, ascii)),
        _ => return None,
    })
}

pub fn quote_rune(rune: char, ascii: bool) -> String {
    quote_with('\'', &encode(rune), ascii)
}

fn parser(name: &str) -> Option<Native> {
    Some(match name {
        "Atoi" => {
            native!(|go, text: &str| { outcome(go, "Atoi", text, Type::INT, parse_integer(text, 10, 64, true))? })
        }
        "ParseInt" => native!(|go, text: &str, base: i64, bits: i64| {
            outcome(go, "ParseInt", text, Type::INT64, parse_integer(text, base, bits, true))?
        }),
        "ParseUint" => native!(|go, text: &str, base: i64, bits: i64| {
            outcome(go, "ParseUint", text, Type::UINT64, parse_integer(text, base, bits, false))?
        }),
        "ParseBool" => native!(|go, text: &str| match text {
            "1" | "t" | "T" | "true" | "TRUE" | "True" => (true, Value::NIL),
            "0" | "f" | "F" | "false" | "FALSE" | "False" => (false, Value::NIL),
            _ => (false, failure(go, "ParseBool", text, Fault::Syntax)?),
        }),
        "ParseFloat" => native!(|go, text: &str, bits: i64| parse_float(go, text, bits)?),
        "Unquote" => native!(|go, text: &str| match crate::syntax::unquote(text) {
            Some(content) => (Value::string(content), Value::NIL),
            None => (Value::string(""), variable(go, "strconv", "ErrSyntax")?),
        }),
        "IsPrint" => native!(|rune: char| is_print(rune)),
        "CanBackquote" => native!(|text: &str| {
            !text.contains(|rune: char| matches!(rune, '`' | '\u{feff}') || rune.is_ascii_control() && rune != '\t')
        }),
        _ => return None,
    })
}

pub enum Fault {
    Syntax,
    /// With the nearest number that fits.
    Range(i128),
    Argument(String),
}

pub fn parse_integer(text: &str, base: i64, bits: i64, signed: bool) -> Result<i128, Fault> {
    let digits = text.strip_prefix(['+', '-']).filter(|_| signed).unwrap_or(text);
    let (radix, digits) = match base {
        _ if digits.is_empty() => return Err(Fault::Syntax),
        0 => literal(digits).ok_or(Fault::Syntax)?,
        2..=36 => (base as u32, digits.into()),
        _ => return Err(Fault::Argument(format!("invalid base {base}"))),
    };
    let bits = match bits {
        0 => 64,
        1..=64 => bits,
        _ => return Err(Fault::Argument(format!("invalid bit size {bits}"))),
    };
    let magnitude = match u64::from_str_radix(&digits, radix) {
        _ if digits.starts_with('+') => return Err(Fault::Syntax),
        Ok(magnitude) => magnitude.into(),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => i128::MAX,
        Err(_) => return Err(Fault::Syntax),
    };
    let number = if text.starts_with('-') { -magnitude } else { magnitude };
    let limit = 1_i128 << (bits - i64::from(signed));
    let nearest = number.clamp(-limit, limit - 1);
    if nearest == number { Ok(number) } else { Err(Fault::Range(nearest)) }
}

/// The radix and digits of an integer written as in Go source.
pub fn literal(text: &str) -> Option<(u32, String)> {
    let (radix, digits) = match text.to_ascii_lowercase().as_bytes() {
        [b'0', b'b', ..] => (2, &text[2..]),
        [b'0', b'o', ..] => (8, &text[2..]),
        [b'0', b'x', ..] => (16, &text[2..]),
        [b'0', ..] => (8, text),
        _ => (10, text),
    };
    let misplaced = text.starts_with('_') || text.ends_with('_') || text.contains("__");
    (!misplaced).then(|| (radix, digits.replace('_', "")))
}

/// The number, and an error or nil.
pub fn parse_float(go: &mut Go, text: &str, bits: i64) -> Result<(f64, Value)> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    if unsigned.starts_with("0x") || unsigned.starts_with("0X") {
        return Err(Stop::unsupported("parsing a hexadecimal float"));
    }
    let between_digits = |at: usize| {
        [at.wrapping_sub(1), at + 1].iter().all(|&at| text.as_bytes().get(at).is_some_and(u8::is_ascii_digit))
    };
    let plain = if text.match_indices('_').all(|(at, _)| between_digits(at)) { &text.replace('_', "") } else { text };
    let number = if bits == 32 { plain.parse::<f32>().map(f64::from) } else { plain.parse() };
    Ok(match number.ok().filter(|number| !number.is_nan() || unsigned == text) {
        Some(number) if number.is_infinite() && !unsigned.starts_with(['i', 'I']) => {
            (number, failure(go, "ParseFloat", text, Fault::Range(0))?)
        }
        Some(number) => (number, Value::NIL),
        None => (0.0, failure(go, "ParseFloat", text, Fault::Syntax)?),
    })
}

pub fn outcome(go: &mut Go, function: &str, text: &str, ty: Type, result: Result<i128, Fault>) -> Result<Value> {
    let (number, error) = match result {
        Ok(number) => (number, Value::NIL),
        Err(fault @ Fault::Range(nearest)) => (nearest, failure(go, function, text, fault)?),
        Err(fault) => (0, failure(go, function, text, fault)?),
    };
    Ok(Value::new((Value::integer(ty, number), error)))
}

fn failure(go: &mut Go, function: &str, text: &str, fault: Fault) -> Result<Value> {
    let cause = match fault {
        Fault::Syntax => variable(go, "strconv", "ErrSyntax")?,
        Fault::Range(_) => variable(go, "strconv", "ErrRange")?,
        Fault::Argument(message) => Error::new(message).0,
    };
    let fields = [("Func", Value::new(function)), ("Num", Value::new(text)), ("Err", cause)];
    Ok(Value::structure(number_error_type(), fields).boxed())
}

fn number_error_type() -> Type {
    error_type("strconv", "NumError", "strconv.%s: parsing %q: %v", &["Func", "Num", "Err"])
}
