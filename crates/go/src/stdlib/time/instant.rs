//! `time.Time`.

use std::rc::Rc;

use planlens_golib::time::{self, RFC3339, RFC3339_NANO, SECOND};

use super::duration::saturating;
use super::{LOCAL, Location, fixed, month, parsed, weekday, zone};
use crate::stdlib::text::{Text, append};
use crate::{Definition, Error, Native, Object, Pointer, Result, Type, Value, native};

#[derive(Clone, Default)]
pub struct Time(pub time::Time);

impl Object for Time {
    fn go_type(&self) -> Type {
        Type::host("time", "Time", || {
            Definition::object(Self::default()).methods(instant).methods(calendar).pointer_methods(unmarshal)
        })
    }

    fn identity(&self) -> Option<String> {
        Some(format!("{} {} {}", self.0.unix_nanos(), self.0.offset, self.0.zone))
    }
}

impl Time {
    /// For reading the calendar or the clock, which takes a known zone.
    pub fn wall(&self) -> Result<&time::Time> {
        fixed(&self.0.zone).map(|_| &self.0)
    }

    /// Go rounds the time since its zero, not since 1970.
    fn rounded_down(&self, step: i128, after_adding: i128) -> Self {
        let since_zero = self.0.unix_nanos() - time::Time::default().unix_nanos() + after_adding;
        Self(self.0.add(if step > 0 { after_adding - since_zero.rem_euclid(step) } else { 0 }))
    }
}

/// Methods that give the same in any zone.
fn instant(name: &str) -> Option<Native> {
    let ordered =
        |wanted| native!(move |this: &Time, other: &Time| this.0.unix_nanos().cmp(&other.0.unix_nanos()) == wanted);
    let since_1970 = |scale: i64| native!(move |this: &Time| this.0.unix_nanos().div_euclid(scale.into()) as i64);
    Some(match name {
        "Before" => ordered(std::cmp::Ordering::Less),
        "Equal" => ordered(std::cmp::Ordering::Equal),
        "After" => ordered(std::cmp::Ordering::Greater),
        "Compare" => native!(|this: &Time, other: &Time| this.0.unix_nanos().cmp(&other.0.unix_nanos()) as isize),
        "IsZero" => native!(|this: &Time| this.0.unix_nanos() == time::Time::default().unix_nanos()),
        "Unix" => since_1970(SECOND),
        "UnixMilli" => since_1970(1_000_000),
        "UnixMicro" => since_1970(1000),
        "UnixNano" => since_1970(1),
        "Nanosecond" => native!(|this: &Time| this.0.nanos as usize),
        "Add" => native!(|this: &Time, nanos: i128| Time(this.0.add(nanos))),
        "Sub" => native!(|this: &Time, other: &Time| saturating(this.0.unix_nanos() - other.0.unix_nanos())),
        "Truncate" => native!(|this: &Time, step: i128| this.rounded_down(step, 0)),
        "Round" => native!(|this: &Time, step: i128| this.rounded_down(step, step / 2)),
        "UTC" => native!(|this: &Time| Time(this.0.in_zone(0, "UTC"))),
        "Local" => native!(|this: &Time| Time(this.0.in_zone(0, LOCAL))),
        "In" => native!(|this: &Time, zone: Rc<Location>| Time(this.0.in_zone(zone.offset, &zone.name))),
        "Location" => native!(|go, this: &Time| zone(go, &this.0.zone, this.0.offset)?),
        _ => return None,
    })
}

fn calendar(name: &str) -> Option<Native> {
    let read = |part: fn(&time::Time) -> Value| native!(move |this: &Time| part(this.wall()?));
    Some(match name {
        "Year" => read(|time| Value::int(time.date()[0])),
        "Month" => read(|time| month(time.date()[1])),
        "Day" => read(|time| Value::int(time.date()[2])),
        "Hour" => read(|time| Value::int(time.clock()[0])),
        "Minute" => read(|time| Value::int(time.clock()[1])),
        "Second" => read(|time| Value::int(time.clock()[2])),
        "Weekday" => read(|time| weekday(time.weekday())),
        "YearDay" => read(|time| Value::int(time.year_day())),
        "Date" => read(|time| {
            let [year, number, day] = time.date();
            Value::tuple(vec![Value::int(year), month(number), Value::int(day)])
        }),
        "Clock" => read(|time| Value::tuple(time.clock().map(Value::int).into())),
        "ISOWeek" => read(|time| {
            let thursday = time.add((3 - (time.weekday() as i128 + 6) % 7) * 86_400 * i128::from(SECOND));
            Value::tuple(vec![Value::int(thursday.date()[0]), Value::int((thursday.year_day() + 6) / 7)])
        }),
        "Zone" => read(|time| Value::new((time.zone.as_str(), time.offset as isize))),
        "String" => read(|time| Value::new(time.format("2006-01-02 15:04:05.999999999 -0700 MST"))),
        "Format" => native!(|this: &Time, layout: &str| this.wall()?.format(layout)),
        "AppendFormat" => native!(|go, this: &Time, target: &Value, layout: &str| {
            append(go, target, this.wall()?.format(layout).as_bytes())?
        }),
        "MarshalText" | "MarshalJSON" => {
            let (quote, name) = (if name == "MarshalJSON" { "\"" } else { "" }, name.to_owned());
            native!(move |this: &Time| match this.wall()?.date() {
                [0..=9999, ..] => Ok([quote, &this.0.format(RFC3339_NANO), quote].concat().into_bytes()),
                _ => Err(Error::new(format!("Time.{name}: year outside of range [0,9999]"))),
            })
        }
        "AddDate" => native!(|this: &Time, years: i64, months: i64, days: i64| {
            let (time, [year, month, day]) = (this.wall()?, this.0.date());
            let date = [year.wrapping_add(years), month.wrapping_add(months), day.wrapping_add(days)];
            Time(time::Time::from_date(date, time.clock(), time.nanos.into()).moved_to_zone(time.offset, &time.zone))
        }),
        _ => return None,
    })
}

fn unmarshal(name: &str) -> Option<Native> {
    let quoted = name == "UnmarshalJSON";
    (quoted || name == "UnmarshalText").then(|| {
        native!(move |this: Pointer, text: Text| {
            let text = match (quoted, text.utf8()?) {
                (false, text) => text,
                (true, "null") => return Ok(Value::NIL),
                (true, text) => match text.strip_prefix('"').and_then(|text| text.strip_suffix('"')) {
                    Some(text) => text,
                    None => return Ok(Error::new("Time.UnmarshalJSON: input is not a JSON string").0),
                },
            };
            let (time, error) = parsed(time::Time::parse(RFC3339, text));
            this.store(Value::new(time));
            error
        })
    })
}
