//! Terraform's numbers: binary floating point of up to 512 bits, where each number remembers its precision.

mod binary;

use std::cell::OnceCell;
use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use num_bigint::BigInt;

use binary::Binary;

/// The precision of a number that was parsed from text.
const TEXT_BITS: u32 = 512;
const INT_BITS: u32 = 64;
const FLOAT_BITS: u32 = 53;
/// Terraform prints every digit of a number, so an exponent costs as much as its value.
const MAX_DECIMAL_EXPONENT: i64 = 10_000;

#[derive(Clone)]
pub struct Number(Repr);

/// A number takes the first form that can hold it.
#[derive(Clone)]
enum Repr {
    Int {
        value: Packed<i64>,
        bits: u32,
    },
    /// Equal to zero, but printed with its sign.
    NegativeZero {
        bits: u32,
    },
    /// Of a Go `float64`'s precision, or infinite.
    Float(Packed<f64>),
    Big(Rc<Big>),
}

/// Aligned as a pointer is in wasm, which makes every value there a quarter smaller.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
struct Packed<T>(T);

struct Big {
    value: Binary,
    bits: u32,
    text: OnceCell<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NumberError {
    #[error("a number is required")]
    NotANumber,
    #[error("a number's exponent is past the limit of {MAX_DECIMAL_EXPONENT}")]
    OutOfRange,
    #[error("the result is undefined, as for zero divided by zero")]
    Undefined,
}

impl Number {
    /// Decimal text with an optional sign, fraction and exponent, or `Inf`.
    pub fn parse(text: &str) -> Result<Self, NumberError> {
        if let Ok(value) = text.parse() {
            return Ok(Self::int(value, TEXT_BITS).signed_if_zero(text.starts_with('-')));
        }
        let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
        let sign = if text.starts_with('-') { -1 } else { 1 };
        if matches!(unsigned, "Inf" | "inf") {
            return Self::from_f64(f64::from(sign) * f64::INFINITY);
        }
        let (decimal, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
        let (whole, fraction) = decimal.split_once('.').unwrap_or((decimal, ""));
        let digits = [whole, fraction].concat();
        let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
        if !is_digits(&digits) || !is_digits(exponent.strip_prefix(['+', '-']).unwrap_or(exponent)) {
            return Err(NumberError::NotANumber);
        }
        let exponent = exponent.parse::<i32>().map_err(|_| NumberError::OutOfRange)?;
        if i64::from(exponent).abs().max(digits.len() as i64) > MAX_DECIMAL_EXPONENT {
            return Err(NumberError::OutOfRange);
        }
        let digits: BigInt = digits.parse().map_err(|_| NumberError::NotANumber)?;
        Self::rounded(Binary::from_decimal(digits * sign, exponent - fraction.len() as i32, TEXT_BITS), TEXT_BITS)
            .map(|number| number.signed_if_zero(sign < 0))
    }

    /// A number that is only to be shown, and prints as it was written: `1.50` stays `1.50`.
    pub fn spelled(text: &str) -> Self {
        let value = Self::parse(text).ok().and_then(|number| number.binary()).unwrap_or(Binary::new(0.into(), 0));
        Self(Repr::Big(Rc::new(Big { value, bits: TEXT_BITS, text: text.to_owned().into() })))
    }

    pub fn from_f64(value: f64) -> Result<Self, NumberError> {
        if value.is_nan() {
            return Err(NumberError::Undefined);
        }
        let is_int = value.fract() == 0.0 && (i64::MIN as f64..i64::MAX as f64).contains(&value);
        Ok(if is_int { Self::int(value as i64, FLOAT_BITS) } else { Self::float(value) }
            .signed_if_zero(value.is_sign_negative()))
    }

    pub fn from_big_int(value: BigInt) -> Result<Self, NumberError> {
        let bits = (value.bits() as u32).max(INT_BITS);
        Self::rounded(Binary::new(value, 0), bits)
    }

    /// Bits of precision.
    pub fn precision(&self) -> u32 {
        match &self.0 {
            Repr::Int { bits, .. } | Repr::NegativeZero { bits } => *bits,
            Repr::Float(_) => FLOAT_BITS,
            Repr::Big(big) => big.bits,
        }
    }

    pub fn with_precision(&self, bits: u32) -> Self {
        self.binary().and_then(|value| Self::rounded(value, bits).ok()).unwrap_or_else(|| self.clone())
    }

    pub fn is_infinite(&self) -> bool {
        matches!(self.0, Repr::Float(_)) && self.to_f64().is_infinite()
    }

    pub fn is_integer(&self) -> bool {
        self.as_i64().is_some() || self.binary().is_some_and(|value| value.is_integer())
    }

    /// Only if exact.
    pub fn as_i64(&self) -> Option<i64> {
        match self.0 {
            Repr::Int { value, .. } => Some(value.0),
            Repr::NegativeZero { .. } => Some(0),
            _ => None,
        }
    }

    /// Whether it has a minus sign, as even a zero may.
    pub fn is_negative(&self) -> bool {
        matches!(self.0, Repr::NegativeZero { .. }) || self.sign() < 0.0
    }

    /// Only if exact.
    pub fn as_f64(&self) -> Option<f64> {
        Some(self.to_f64()).filter(|&near| Self::from_f64(near).is_ok_and(|near| near == *self))
    }

    /// The nearest `f64`.
    pub fn to_f64(&self) -> f64 {
        match &self.0 {
            Repr::Int { value, .. } => value.0 as f64,
            Repr::NegativeZero { .. } => -0.0,
            Repr::Float(value) => value.0,
            Repr::Big(big) => big.value.to_f64(),
        }
    }

    /// Rounded toward zero. An infinity has none.
    pub fn to_big_int(&self) -> Option<BigInt> {
        self.binary().map(|value| value.truncated())
    }

    /// Terraform's equality: a `float64` 0.1 and a 512-bit 0.1 differ, but both read `0.1`.
    pub fn reads_same(&self, other: &Self) -> bool {
        if self.is_integer() || other.is_integer() { self == other } else { self.to_string() == other.to_string() }
    }

    /// What arrives when this number is sent between Terraform and a provider, in either direction.
    pub fn transmitted(&self) -> Self {
        if let Some(value) = self.as_i64() {
            return value.into();
        }
        match self.as_f64() {
            Some(exact) if !self.is_integer() => Self::float(exact),
            _ => self.stored(),
        }
    }

    /// What is read back once this number has been written as text, as in a state file.
    pub fn stored(&self) -> Self {
        match self.0 {
            Repr::Int { value, .. } => Self::int(value.0, TEXT_BITS),
            _ if self.precision() == TEXT_BITS => self.clone(),
            _ => Self::parse(&self.to_string()).unwrap_or_else(|_| self.clone()),
        }
    }

    /// Go's `%.10g`, which is how it prints a `big.Float` by default.
    pub fn ten_digits(&self) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            let near = self.to_f64();
            if self.as_i64().is_some() && near.abs() < 1e10 || near.is_infinite() {
                return fmt::Display::fmt(self, f);
            }
            let scientific = format!("{near:.9e}");
            let (digits, exponent) = scientific.split_once('e').unwrap_or_default();
            match exponent.parse::<i32>().unwrap_or_default() {
                -4..10 => write!(f, "{}", scientific.parse().unwrap_or(near)),
                exponent => write!(f, "{}e{exponent:+03}", digits.trim_end_matches('0').trim_end_matches('.')),
            }
        })
    }

    fn int(value: i64, bits: u32) -> Self {
        Self(Repr::Int { value: Packed(value), bits })
    }

    fn float(value: f64) -> Self {
        Self(Repr::Float(Packed(value)))
    }

    fn binary(&self) -> Option<Binary> {
        match &self.0 {
            Repr::Int { value, .. } => Some(Binary::new(value.0.into(), 0)),
            Repr::NegativeZero { .. } => Some(Binary::new(0.into(), 0)),
            Repr::Float(value) => Binary::from_f64(value.0),
            Repr::Big(big) => Some(big.value.clone()),
        }
    }

    fn signed_if_zero(self, is_negative: bool) -> Self {
        match self.0 {
            Repr::Int { value: Packed(0), bits } if is_negative => Self(Repr::NegativeZero { bits }),
            _ => self,
        }
    }

    fn rounded(value: Binary, bits: u32) -> Result<Self, NumberError> {
        let value = value.rounded(bits);
        if value.magnitude().abs() > MAX_DECIMAL_EXPONENT * 7 {
            return Err(NumberError::OutOfRange);
        }
        Ok(match value.as_i64() {
            Some(value) => Self::int(value, bits),
            None if bits == FLOAT_BITS && value.to_f64().is_normal() => Self::float(value.to_f64()),
            None => Self(Repr::Big(Rc::new(Big { value, bits, text: OnceCell::new() }))),
        })
    }
}

/// Arithmetic as in Terraform: the result has the greater precision of the two.
impl Number {
    pub fn negated(&self) -> Self {
        match self.binary() {
            Some(value) => Self::rounded(value.negated(), self.precision())
                .map_or_else(|_| self.clone(), |number| number.signed_if_zero(!self.is_negative())),
            None => Self::float(-self.to_f64()),
        }
    }

    pub fn plus(&self, other: &Self) -> Result<Self, NumberError> {
        self.combine(other, i64::checked_add, |a, b| a + b, |a, b, bits| (a.plus(b), bits))
            .map(|sum| sum.signed_if_zero(self.is_negative() && other.is_negative()))
    }

    pub fn minus(&self, other: &Self) -> Result<Self, NumberError> {
        self.combine(other, i64::checked_sub, |a, b| a - b, |a, b, bits| (a.plus(&b.negated()), bits))
            .map(|difference| difference.signed_if_zero(self.is_negative() && !other.is_negative()))
    }

    /// A product gains the precision that it needs, up to 512 bits.
    pub fn times(&self, other: &Self) -> Result<Self, NumberError> {
        self.combine(
            other,
            i64::checked_mul,
            |a, b| a * b,
            |a, b, bits| {
                let product = a.times(b).rounded(TEXT_BITS);
                let bits = bits.max(product.significant_bits());
                (product, bits)
            },
        )
        .map(|product| product.signed_if_zero(self.is_negative() != other.is_negative()))
    }

    /// Anything but zero, divided by zero, is infinite.
    pub fn divided_by(&self, other: &Self) -> Result<Self, NumberError> {
        if other.as_i64() == Some(0) {
            return Self::from_f64(self.sign() / other.to_f64());
        }
        let exactly = |a: i64, b: i64| a.checked_div(b).filter(|_| a % b == 0);
        self.combine(other, exactly, |a, b| a / b, |a, b, bits| (a.divided_by(b, bits), bits))
            .map(|quotient| quotient.signed_if_zero(self.is_negative() != other.is_negative()))
    }

    /// Has the sign of `self`. Modulo zero, a number is itself.
    pub fn modulo(&self, other: &Self) -> Result<Self, NumberError> {
        if other.as_i64() == Some(0) {
            return Ok(self.clone());
        }
        if self.is_infinite() || other.is_infinite() {
            return Err(NumberError::Undefined);
        }
        let whole = Binary::new(self.divided_by(other)?.to_big_int().unwrap_or_default(), 0);
        let multiple = Self::rounded(whole, self.precision())?.times(other)?.with_precision(self.precision());
        self.minus(&multiple)
    }

    fn combine(
        &self,
        other: &Self,
        small: fn(i64, i64) -> Option<i64>,
        infinite: fn(f64, f64) -> f64,
        exact: fn(&Binary, &Binary, u32) -> (Binary, u32),
    ) -> Result<Self, NumberError> {
        let bits = self.precision().max(other.precision());
        if let Some(value) = self.as_i64().zip(other.as_i64()).and_then(|(a, b)| small(a, b))
            && bits >= INT_BITS
        {
            return Ok(Self::int(value, bits));
        }
        match (self.binary(), other.binary()) {
            (Some(a), Some(b)) => {
                let (value, bits) = exact(&a, &b, bits);
                Self::rounded(value, bits)
            }
            _ => Self::from_f64(infinite(self.sign(), other.sign())),
        }
    }

    /// -1, 0, 1 or an infinity: all that matters of a number beside an infinity.
    fn sign(&self) -> f64 {
        if self.is_infinite() { self.to_f64() } else { f64::from(self.cmp(&0.into()) as i8) }
    }
}

impl From<i64> for Number {
    fn from(value: i64) -> Self {
        Self::int(value, INT_BITS)
    }
}

impl Ord for Number {
    fn cmp(&self, other: &Self) -> Ordering {
        if let (Some(a), Some(b)) = (self.as_i64(), other.as_i64()) {
            return a.cmp(&b);
        }
        match (self.binary(), other.binary()) {
            (Some(a), Some(b)) => a.compare(&b),
            (Some(_), None) => 0.0_f64.total_cmp(&other.to_f64()),
            (None, Some(_)) => self.to_f64().total_cmp(&0.0),
            (None, None) => self.to_f64().total_cmp(&other.to_f64()),
        }
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Number {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other) == Ordering::Equal
    }
}

impl Eq for Number {}

/// Coarse enough that numbers which read the same hash the same.
impl Hash for Number {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.as_i64().map_or_else(|| self.to_f64().to_bits().swap_bytes(), i64::cast_unsigned).hash(state);
    }
}

/// The shortest decimal that identifies the number at its precision, without an exponent.
impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            Repr::Int { value, .. } => f.write_str(itoa::Buffer::new().format(value.0)),
            Repr::NegativeZero { .. } => f.write_str("-0"),
            Repr::Float(value) if self.is_infinite() => f.write_str(if value.0 > 0.0 { "+Inf" } else { "-Inf" }),
            Repr::Float(_) => write!(f, "{}", self.to_f64()),
            Repr::Big(ref big) => f.write_str(big.text.get_or_init(|| big.value.shortest_decimal(big.bits))),
        }
    }
}

impl fmt::Debug for Number {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
