//! Untyped numeric constants, which Go computes exactly.

use std::cmp::Ordering;
use std::rc::Rc;

use num_bigint::BigInt;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::{Data, Value};
use crate::syntax::ast::Operator;
use crate::{Kind, Result, Stop, Type};

const MAX_BITS: u64 = 8192;

/// A fraction with a positive denominator. Only the interpreter sees one.
pub struct Exact {
    numerator: BigInt,
    denominator: BigInt,
    pub(crate) nearest: f64,
}

impl Exact {
    /// An untyped constant whose default type has the given kind.
    pub(crate) fn constant(kind: Kind, numerator: BigInt, denominator: BigInt) -> Result<Value> {
        if numerator.bits().max(denominator.bits()) > MAX_BITS {
            return Err(Stop::invalid("this constant is too large"));
        }
        crate::meter::charge(10 + (numerator.bits() + denominator.bits()) as usize / 16, 0);
        let data = match numerator.to_i64() {
            Some(number) if kind.is_integer() => Data::Int(number),
            _ => Data::Exact(Rc::new(Self { nearest: nearest(&numerator, &denominator), numerator, denominator })),
        };
        Ok(Value { ty: Type::untyped(kind), data })
    }

    /// The low bits of the whole part.
    pub(crate) fn truncated(&self) -> i128 {
        let whole = &self.numerator / &self.denominator;
        whole.to_i128().or_else(|| (whole & BigInt::from(u64::MAX)).to_i128()).unwrap_or(0)
    }

    fn parts(value: &Value) -> Result<(BigInt, BigInt)> {
        Ok(match &value.data {
            Data::Exact(exact) => (exact.numerator.clone(), exact.denominator.clone()),
            Data::Float(number) => {
                let (mantissa, exponent, sign) = num_traits::Float::integer_decode(*number);
                (
                    BigInt::from(i64::from(sign) * mantissa as i64) << exponent.max(0),
                    BigInt::one() << (-exponent).max(0),
                )
            }
            _ => (value.to::<i128>()?.into(), BigInt::one()),
        })
    }

    pub(crate) fn order(left: &Value, right: &Value) -> Result<Ordering> {
        let ((a, b), (c, d)) = (Self::parts(left)?, Self::parts(right)?);
        Ok((a * d).cmp(&(c * b)))
    }

    pub(crate) fn compute(operator: Operator, left: &Value, right: &Value) -> Result<Value> {
        let ((a, b), (c, d)) = (Self::parts(left)?, Self::parts(right)?);
        let is_shift = matches!(operator, Operator::ShiftLeft | Operator::ShiftRight);
        let kind = if is_shift { left.ty.kind() } else { left.ty.kind().max(right.ty.kind()) };
        let (numerator, denominator) = match operator {
            Operator::Add => (a * &d + c * &b, b * d),
            Operator::Subtract => (a * &d - c * &b, b * d),
            Operator::Star => (a * c, b * d),
            Operator::Divide | Operator::Remainder if c.is_zero() => {
                return Err(Stop::runtime_error("integer divide by zero"));
            }
            Operator::Divide if kind.is_float() => (a * d * c.signum(), b * c.abs()),
            _ => {
                let (left, right) = (a / b, c / d);
                // Only a count that is not constant can be larger, and it shifts every bit out of any integer.
                let count = right.to_usize().unwrap_or(usize::MAX).min(1100);
                let whole = match operator {
                    Operator::Divide => left / right,
                    Operator::Remainder => left % right,
                    Operator::BitAnd => left & right,
                    Operator::BitOr => left | right,
                    Operator::Xor => left ^ right,
                    Operator::BitClear => left & !right,
                    Operator::ShiftLeft => left << count,
                    _ => left >> count,
                };
                return Self::constant(if kind == Kind::Int32 { kind } else { Kind::Int }, whole, BigInt::one());
            }
        };
        Self::constant(kind, numerator, denominator)
    }
}

fn nearest(numerator: &BigInt, denominator: &BigInt) -> f64 {
    // A quotient of 60 bits or more, whose last bit says whether anything was cut off, rounds as the fraction does.
    let shift = 62 + denominator.bits() as i32 - numerator.bits() as i32;
    let (above, below) = (numerator.abs() << shift.max(0), denominator << (-shift).max(0));
    let quotient = (&above / &below).to_u64().unwrap_or(0) | u64::from(!(above % below).is_zero());
    let magnitude = quotient as f64 * 2_f64.powi(-shift / 2) * 2_f64.powi(-shift - -shift / 2);
    if numerator.is_negative() { -magnitude } else { magnitude }
}
