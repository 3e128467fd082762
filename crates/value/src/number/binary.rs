//! Exact binary fractions, and rounding them to a precision.

use std::cmp::Ordering;

use num_bigint::{BigInt, BigUint, Sign};
use num_traits::float::FloatCore;
use num_traits::{Signed, ToPrimitive, Zero};

/// `mantissa × 2^exponent`, with an odd mantissa unless it is zero.
#[derive(Clone)]
pub struct Binary {
    mantissa: BigInt,
    exponent: i64,
}

impl Binary {
    pub fn new(mantissa: BigInt, exponent: i64) -> Self {
        match mantissa.trailing_zeros() {
            Some(zeros) => Self { mantissa: mantissa >> zeros, exponent: exponent + zeros as i64 },
            None => Self { mantissa, exponent: 0 },
        }
    }

    pub fn from_f64(value: f64) -> Option<Self> {
        let (mantissa, exponent, sign) = value.integer_decode();
        value.is_finite().then(|| Self::new((mantissa as i64 * i64::from(sign)).into(), exponent.into()))
    }

    /// `digits × 10^exponent`, close enough to be rounded to `bits`.
    pub fn from_decimal(digits: BigInt, exponent: i32, bits: u32) -> Self {
        let (digits, scale) = (Self::new(digits, 0), Self::new(BigInt::from(10).pow(exponent.unsigned_abs()), 0));
        if exponent < 0 { digits.divided_by(&scale, bits) } else { digits.times(&scale) }
    }

    pub fn is_integer(&self) -> bool {
        self.exponent >= 0
    }

    pub fn significant_bits(&self) -> u32 {
        self.mantissa.bits() as u32
    }

    /// The power of two just above the absolute value.
    pub fn magnitude(&self) -> i64 {
        self.exponent + i64::from(self.significant_bits())
    }

    pub fn as_i64(&self) -> Option<i64> {
        (self.is_integer() && self.magnitude() <= 64).then(|| self.truncated().to_i64()).flatten()
    }

    pub fn truncated(&self) -> BigInt {
        BigInt::from_biguint(self.mantissa.sign(), shifted(self.mantissa.magnitude(), self.exponent))
    }

    pub fn to_f64(&self) -> f64 {
        let near = self.clone().rounded(53);
        // In two halves, since the whole power of two may not fit where the result does.
        let half = |exponent: i64| 2.0_f64.powi(exponent.clamp(-1022, 1023) as i32);
        near.mantissa.to_i64().unwrap_or_default() as f64
            * half(near.exponent / 2)
            * half(near.exponent - near.exponent / 2)
    }

    /// To the nearest, and ties to even.
    pub fn rounded(self, bits: u32) -> Self {
        let Some(extra @ 1..) = self.mantissa.bits().checked_sub(bits.into()) else { return self };
        let digits = self.mantissa.magnitude();
        // The mantissa is odd, so it is a tie only when a single bit is dropped.
        let up = digits.bit(extra - 1) && (extra > 1 || digits.bit(1));
        let kept = (digits >> extra) + u32::from(up);
        Self::new(BigInt::from_biguint(self.mantissa.sign(), kept), self.exponent + extra as i64)
    }

    pub fn negated(&self) -> Self {
        Self { mantissa: -&self.mantissa, exponent: self.exponent }
    }

    pub fn plus(&self, other: &Self) -> Self {
        let exponent = self.exponent.min(other.exponent);
        let aligned = |number: &Self| &number.mantissa << (number.exponent - exponent) as u64;
        Self::new(aligned(self) + aligned(other), exponent)
    }

    pub fn times(&self, other: &Self) -> Self {
        Self::new(&self.mantissa * &other.mantissa, self.exponent + other.exponent)
    }

    /// Close enough to be rounded to `bits`: a last bit stands for any remainder. The divisor must not be zero.
    pub fn divided_by(&self, other: &Self, bits: u32) -> Self {
        let shift = u64::from(bits) + other.mantissa.bits() + 2;
        let dividend = self.mantissa.magnitude() << shift;
        let quotient = &dividend / other.mantissa.magnitude();
        let inexact = &quotient * other.mantissa.magnitude() != dividend;
        let sign = self.mantissa.sign() * other.mantissa.sign();
        let mantissa = BigInt::from_biguint(sign, (quotient << 1_u64) + u32::from(inexact));
        Self::new(mantissa, self.exponent - other.exponent - shift as i64 - 1)
    }

    pub fn compare(&self, other: &Self) -> Ordering {
        self.plus(&other.negated()).mantissa.sign().cmp(&Sign::NoSign)
    }

    /// The shortest decimal within half a unit in the last of `bits` places.
    pub fn shortest_decimal(&self, bits: u32) -> String {
        let half_unit = self.magnitude() - i64::from(bits) - 1;
        let halves = self.mantissa.magnitude() << (self.exponent - half_unit) as u64;
        // Scaled by ten to this power, the number and both ends of its interval are whole.
        let places = (-half_unit).max(0) as usize;
        let scale = shifted(&BigUint::from(10_u32).pow(places as u32), half_unit);
        let exact = &halves * &scale;
        let width = (&exact + &scale).to_string().len() + 1;
        let [low, own, high] =
            [&exact - &scale, exact.clone(), &exact + &scale].map(|n| format!("{n:0width$}").into_bytes());
        let ends_count = !halves.bit(1);
        let zeros = |digits: &[u8]| digits.iter().all(|&digit| digit == b'0');

        let mut digits = own.clone();
        for at in 0..width {
            let down = low[at] != own[at] || ends_count && zeros(&low[at + 1..]);
            let up = high[at] != own[at] && (ends_count || high[at] > own[at] + 1 || !zeros(&high[at + 1..]));
            if down || up {
                let past_half = match own[at + 1..].split_first() {
                    Some((b'5', rest)) if zeros(rest) => own[at] % 2 == 1,
                    next => next.is_some_and(|(&digit, _)| digit >= b'5'),
                };
                digits[at + 1..].fill(b'0');
                if up && (!down || past_half) && !zeros(&own[at + 1..]) {
                    let carry = digits[..=at].iter().rposition(|&digit| digit != b'9').unwrap_or(0);
                    digits[carry] += 1;
                    digits[carry + 1..].fill(b'0');
                }
                break;
            }
        }
        let digits = format!("{:0>1$}", String::from_utf8_lossy(&digits), places + 1);
        let (whole, fraction) = digits.split_at(digits.len() - places);
        let (whole, fraction) = (whole.trim_start_matches('0'), fraction.trim_end_matches('0'));
        let sign = if self.mantissa.is_negative() { "-" } else { "" };
        let point = if fraction.is_empty() { "" } else { "." };
        format!("{sign}{whole:0>1}{point}{fraction}")
    }
}

fn shifted(value: &BigUint, left: i64) -> BigUint {
    match left {
        _ if value.is_zero() => BigUint::ZERO,
        0.. => value << left as u64,
        _ => value >> left.unsigned_abs(),
    }
}
