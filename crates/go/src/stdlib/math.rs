//! Packages `math` and `math/bits`. Trigonometry is left out, since its last digit differs between libraries.

use std::f64::consts;

use planlens_golib::math::ln;

use crate::{Member, Native, Stop, Value, native};

pub fn member(name: &str) -> Option<Member> {
    limit(name).or_else(|| constant(name).map(Member::constant)).or_else(|| function(name).map(Member::from))
}

/// `MaxInt32` and the like.
fn limit(name: &str) -> Option<Member> {
    let (kind, width) = name.split_at(name.find(|digit: char| digit.is_ascii_digit()).unwrap_or(name.len()));
    let spare = 64 - ["8", "16", "32", "64", ""].iter().position(|known| *known == width).map(|at| 8 << at.min(3))?;
    Some(match kind {
        "MaxInt" => Member::constant(Value::int(i64::MAX >> spare)),
        "MinInt" => Member::constant(Value::int(i64::MIN >> spare)),
        "MaxUint" if spare == 0 => Member::constant(u64::MAX),
        "MaxUint" => Member::constant(Value::int((u64::MAX >> spare) as i64)),
        _ => return None,
    })
}

fn constant(name: &str) -> Option<f64> {
    Some(match name {
        "MaxFloat64" => f64::MAX,
        "MaxFloat32" => f32::MAX.into(),
        "SmallestNonzeroFloat64" => f64::from_bits(1),
        "SmallestNonzeroFloat32" => f32::from_bits(1).into(),
        "Pi" => consts::PI,
        "E" => consts::E,
        "Sqrt2" => consts::SQRT_2,
        "Ln2" => consts::LN_2,
        "Ln10" => consts::LN_10,
        "Log2E" => consts::LOG2_E,
        "Log10E" => consts::LOG10_E,
        _ => return None,
    })
}

fn function(name: &str) -> Option<Native> {
    let unary = |function: fn(f64) -> f64| native!(move |x: f64| function(x));
    let binary = |function: fn(f64, f64) -> f64| native!(move |x: f64, y: f64| function(x, y));
    Some(match name {
        "Abs" => unary(f64::abs),
        "Ceil" => unary(f64::ceil),
        "Floor" => unary(f64::floor),
        "Trunc" => unary(f64::trunc),
        "Round" => unary(f64::round),
        "RoundToEven" => unary(f64::round_ties_even),
        "Sqrt" => unary(f64::sqrt),
        "Log" => unary(ln),
        "Log2" => unary(log2),
        "Log10" => unary(|x| ln(x) * consts::LOG10_E),
        "Copysign" => binary(f64::copysign),
        "Mod" => binary(|x, y| x % y),
        "Max" => binary(max),
        "Min" => binary(|x, y| -max(-x, -y)),
        "Dim" => binary(|x, y| if x - y <= 0.0 { 0.0 } else { x - y }),
        "Pow" => native!(|x: f64, y: f64| match y {
            0.5 if x > 0.0 => x.sqrt(),
            _ if y.fract() == 0.0 && y.abs() <= 1024.0 && x.powi(y.abs() as i32).is_normal() => x.powi(y as i32),
            _ if x.is_normal() && x != 1.0 && x.powf(y).is_normal() => return Err(Stop::unsupported("such a power")),
            _ => x.powf(y),
        }),
        "Pow10" => native!(|exponent: i64| {
            let power = |exponent: i64| format!("1e{exponent}").parse().unwrap_or(f64::NAN);
            let (coarse, fine) = (power(exponent / 32 * 32), power((exponent % 32).abs()));
            if exponent < 0 { coarse / fine } else { coarse * fine }
        }),
        "Modf" => native!(|x: f64| (x.trunc(), x.fract().copysign(x))),
        "Inf" => native!(|sign: i64| if sign < 0 { f64::NEG_INFINITY } else { f64::INFINITY }),
        "NaN" => native!(|| f64::NAN),
        "IsNaN" => native!(|x: f64| x.is_nan()),
        "IsInf" => native!(|x: f64, sign: f64| x.is_infinite() && x.signum() * sign >= 0.0),
        "Signbit" => native!(|x: f64| x.is_sign_negative()),
        "Float64bits" => native!(|x: f64| x.to_bits()),
        "Float32bits" => native!(|x: f32| x.to_bits()),
        "Float64frombits" => native!(|bits: u64| f64::from_bits(bits)),
        "Float32frombits" => native!(|bits: u32| f32::from_bits(bits)),
        _ => return None,
    })
}

/// Infinity beats NaN, which beats all else, and zero beats negative zero.
fn max(x: f64, y: f64) -> f64 {
    if (x.is_nan() || y.is_nan()) && x.max(y) != f64::INFINITY {
        return f64::NAN;
    }
    if x == y && x.is_sign_positive() {
        x
    } else if x == y {
        y
    } else {
        x.max(y)
    }
}

/// Go takes the exponent apart first, so powers of two are exact.
fn log2(x: f64) -> f64 {
    if !x.is_normal() || x < 0.0 {
        return x.ln() * consts::LOG2_E;
    }
    let exponent = (x.to_bits() >> 52) as i32 - 1022;
    let fraction = f64::from_bits(x.to_bits() & !(0x7ff << 52) | 1022 << 52);
    f64::from(exponent) + if fraction == 0.5 { -1.0 } else { ln(fraction) * consts::LOG2_E }
}

pub fn bits_member(name: &str) -> Option<Member> {
    let verb = name.trim_end_matches(|digit: char| digit.is_ascii_digit());
    let width = name[verb.len()..].parse().unwrap_or(64).min(64);
    let count: fn(u64, u32) -> u32 = match verb {
        "UintSize" => return Some(Member::constant(64_isize)),
        "OnesCount" => |x, _| x.count_ones(),
        "Len" => |x, _| 64 - x.leading_zeros(),
        "LeadingZeros" => |x, width| (x.leading_zeros() + width).saturating_sub(64),
        "TrailingZeros" => |x, width| x.trailing_zeros().min(width),
        _ => return None,
    };
    Some(native!(move |x: u64| count(x, width) as usize).into())
}
