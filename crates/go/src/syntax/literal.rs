//! The values of number, rune and string literals.

use num_bigint::BigInt;

use crate::value::Exact;
use crate::{Data, Kind, Type, Value, utf8};

/// The bytes of a string or rune literal, quotes included: Go's `strconv.Unquote`.
pub fn unquote(literal: &str) -> Option<Vec<u8>> {
    let quote = literal.chars().next().filter(|quote| "\"'`".contains(*quote))?;
    let mut rest = literal[1..].strip_suffix(quote)?;
    if quote == '`' {
        return (!rest.contains('`')).then(|| rest.bytes().filter(|&byte| byte != b'\r').collect());
    }
    let mut bytes = Vec::with_capacity(rest.len());
    while let Some(at) = rest.find(['\\', '\n', quote]) {
        bytes.extend(&rest.as_bytes()[..at]);
        rest = escape(rest[at..].strip_prefix('\\')?, quote, &mut bytes)?;
    }
    bytes.extend(rest.as_bytes());
    (quote == '"' || (!bytes.is_empty() && utf8::decode(&bytes).1 == bytes.len())).then_some(bytes)
}

/// Reads what follows a backslash, and returns the text after it.
fn escape<'a>(text: &'a str, quote: char, bytes: &mut Vec<u8>) -> Option<&'a str> {
    let letter = text.chars().next()?;
    let (digits, radix) = match letter {
        'x' => (1..3, 16),
        'u' => (1..5, 16),
        'U' => (1..9, 16),
        '0'..='7' => (0..3, 8),
        _ => {
            bytes.push(if letter == quote {
                quote as u8
            } else {
                b"\x07\x08\x0c\n\r\t\x0b\\"["abfnrtv\\".find(letter)?]
            });
            return Some(&text[1..]);
        }
    };
    let code = text
        .get(digits.clone())?
        .chars()
        .try_fold(0, |code: u32, digit| Some(code * radix + digit.to_digit(radix)?))?;
    match letter {
        'u' | 'U' => bytes.extend(char::from_u32(code)?.encode_utf8(&mut [0; 4]).as_bytes()),
        _ => bytes.push(code.try_into().ok()?),
    }
    Some(&text[digits.end..])
}

pub fn string(literal: &str) -> Option<Value> {
    let inner = &literal.as_bytes()[1..literal.len() - 1];
    let plain = !inner.contains(&b'\\') && !inner.contains(&b'\r');
    let bytes = if plain { inner.into() } else { unquote(literal)?.into() };
    Some(Value { ty: Type::untyped(Kind::String), data: Data::Str(bytes) })
}

pub fn rune(literal: &str) -> Option<Value> {
    let code = match unquote(literal)?[..] {
        [byte] => byte.into(),
        ref bytes => utf8::decode(bytes).0 as i64,
    };
    Some(Value { ty: Type::untyped(Kind::Int32), data: Data::Int(code) })
}

pub fn number(literal: &str) -> Option<Value> {
    const LONGEST: usize = 1000;
    if let Some(number) = literal.parse().ok().filter(|_| literal == "0" || !literal.starts_with('0')) {
        return Some(Value { ty: Type::untyped(Kind::Int), data: Data::Int(number) });
    }
    let text = literal.replace('_', "").to_ascii_lowercase();
    let (radix, digits) = match text.split_at_checked(2) {
        Some(("0x", digits)) => (16, digits),
        Some(("0o", digits)) => (8, digits),
        Some(("0b", digits)) => (2, digits),
        _ if text.starts_with('0') && !text.contains(['.', 'e']) => (8, &*text),
        _ => (10, &*text),
    };
    let (marker, base, per_digit) = if radix == 16 { ('p', 2, 4) } else { ('e', 10, 1) };
    let kind = if digits.contains(['.', marker]) { Kind::Float64 } else { Kind::Int };
    let (mantissa, exponent) = digits.split_once(marker).filter(|_| text.len() < LONGEST).unwrap_or((digits, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let exponent = i32::from(exponent.parse::<i16>().ok()?) - per_digit * fraction.len() as i32;
    if text.len() >= LONGEST || exponent.unsigned_abs() as usize > 2 * LONGEST {
        return None;
    }
    let mantissa = BigInt::parse_bytes([whole, fraction].concat().as_bytes(), radix)?;
    let power = |exponent: i32| BigInt::from(base).pow(exponent.max(0).unsigned_abs());
    Exact::constant(kind, mantissa * power(exponent), power(-exponent)).ok()
}
