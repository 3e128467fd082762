//! Durations, as counts of nanoseconds.

use super::SECOND;
use super::parse::{digits, quote};

const UNITS: [(&str, i64); 8] = [
    ("h", 3600 * SECOND),
    ("m", 60 * SECOND),
    ("s", SECOND),
    ("ms", 1_000_000),
    ("µs", 1000),
    ("ns", 1),
    ("us", 1000),
    ("μs", 1000),
];

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("time: {0}")]
pub struct DurationError(String);

/// `time.ParseDuration`.
pub fn parse_duration(text: &str) -> Result<i64, DurationError> {
    let error = |fault: &str| DurationError(format!("{fault} duration {}", quote(text)));
    let mut rest = text.strip_prefix(['+', '-']).unwrap_or(text);
    if rest == "0" {
        return Ok(0);
    }
    let mut total = 0_i128;
    loop {
        let (whole, after) = rest.split_at(digits(rest));
        let (fraction, after) = after.strip_prefix('.').map_or(("", after), |after| after.split_at(digits(after)));
        let (unit, after) = after.split_at(after.find(|next| matches!(next, '.' | '0'..='9')).unwrap_or(after.len()));
        let count = format!("0{whole}").parse::<u64>().ok().filter(|_| whole.len() + fraction.len() > 0);
        let count = count.filter(|&count| count <= 1 << 63).ok_or_else(|| error("invalid"))?;
        let Some(&(_, scale)) = UNITS.iter().find(|(name, _)| *name == unit) else {
            return Err(error(&if unit.is_empty() {
                "missing unit in".into()
            } else {
                format!("unknown unit {} in", quote(unit))
            }));
        };
        let fraction = &fraction[..fraction.len().min(18)];
        let part = fraction.parse().unwrap_or(0.0) * (scale as f64 / 10_f64.powi(fraction.len() as i32));
        total += i128::from(count) * i128::from(scale) + part as i128;
        let signed = if text.starts_with('-') { -total } else { total };
        let duration = i64::try_from(signed).map_err(|_| error("invalid"))?;
        if after.is_empty() {
            return Ok(duration);
        }
        rest = after;
    }
}

/// `Duration.String`.
pub fn format_duration(duration: i64) -> String {
    let mut text = String::from(if duration < 0 { "-" } else { "" });
    let whole = duration.unsigned_abs();
    let mut rest = whole;
    for (unit, scale) in UNITS.map(|(unit, scale)| (unit, scale.unsigned_abs())) {
        if whole < scale {
            continue;
        }
        if scale <= SECOND.unsigned_abs() {
            let number = format!("{}.{:02$}", rest / scale, rest % scale, scale.ilog10() as usize);
            return text + number.trim_end_matches('0').trim_end_matches('.') + unit;
        }
        text += &format!("{}{unit}", rest / scale);
        rest %= scale;
    }
    "0s".into()
}
