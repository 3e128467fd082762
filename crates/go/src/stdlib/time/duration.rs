//! `time.Duration`.

use planlens_golib::time::{SECOND, format_duration};

use crate::{Definition, Native, Type, Value, native};

pub fn duration(nanos: i64) -> Value {
    Value::integer(duration_type(), nanos.into())
}

pub fn duration_type() -> Type {
    Type::host("time", "Duration", || Definition::new(Type::INT64).methods(method))
}

/// The nearest duration to a count of nanoseconds.
pub fn saturating(nanos: i128) -> Value {
    duration(nanos.clamp(i64::MIN.into(), i64::MAX.into()) as i64)
}

pub fn unit(name: &str) -> Option<i64> {
    Some(match name {
        "Nanosecond" => 1,
        "Microsecond" => 1000,
        "Millisecond" => 1_000_000,
        "Second" => SECOND,
        "Minute" => 60 * SECOND,
        "Hour" => 3600 * SECOND,
        _ => return None,
    })
}

fn method(name: &str) -> Option<Native> {
    Some(match name {
        "String" => native!(|this: i64| format_duration(this)),
        "Abs" => native!(|this: i64| duration(this.saturating_abs())),
        "Truncate" => native!(|this: i64, step: i64| duration(if step > 0 { this - this % step } else { this })),
        "Round" => native!(|this: i128, step: i128| {
            saturating(if step > 0 { (this.abs() + step / 2) / step * step * this.signum() } else { this })
        }),
        _ => match unit(name.strip_suffix('s')?)? {
            scale @ ..SECOND => native!(move |this: i64| this / scale),
            scale => native!(move |this: i64| (this / scale) as f64 + (this % scale) as f64 / scale as f64),
        },
    })
}
