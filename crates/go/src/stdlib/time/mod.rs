//! Package `time`. The clock, the local zone and the zone database are outside the simulation.

mod duration;
mod instant;

use planlens_golib::time::{self, MONTHS, RFC3339, RFC3339_NANO, SECOND, WEEKDAYS};

pub use duration::{duration, duration_type};
pub use instant::Time;

use super::variable;
use crate::{Absence, Definition, Error, Go, Member, Native, Object, Opaque, Result, Stop, Type, Value, native};

const LAYOUTS: &[(&str, &str)] = &[
    ("Layout", "01/02 03:04:05PM '06 -0700"),
    ("ANSIC", "Mon Jan _2 15:04:05 2006"),
    ("UnixDate", "Mon Jan _2 15:04:05 MST 2006"),
    ("RubyDate", "Mon Jan 02 15:04:05 -0700 2006"),
    ("RFC822", "02 Jan 06 15:04 MST"),
    ("RFC822Z", "02 Jan 06 15:04 -0700"),
    ("RFC850", "Monday, 02-Jan-06 15:04:05 MST"),
    ("RFC1123", "Mon, 02 Jan 2006 15:04:05 MST"),
    ("RFC1123Z", "Mon, 02 Jan 2006 15:04:05 -0700"),
    ("RFC3339", RFC3339),
    ("RFC3339Nano", RFC3339_NANO),
    ("Kitchen", "3:04PM"),
    ("Stamp", "Jan _2 15:04:05"),
    ("StampMilli", "Jan _2 15:04:05.000"),
    ("StampMicro", "Jan _2 15:04:05.000000"),
    ("StampNano", "Jan _2 15:04:05.000000000"),
    ("DateTime", "2006-01-02 15:04:05"),
    ("DateOnly", "2006-01-02"),
    ("TimeOnly", "15:04:05"),
];

/// The name of the zone whose offset is not known.
const LOCAL: &str = "Local";

pub fn member(name: &str) -> Option<Member> {
    Some(match name {
        "Now" | "Since" | "Until" | "After" | "AfterFunc" | "Tick" | "NewTicker" | "NewTimer" => Member::outside(),
        "Time" => Time::default().go_type().into(),
        "Duration" => duration_type().into(),
        "Month" => month(0).ty.into(),
        "Weekday" => weekday(0).ty.into(),
        "Location" => Location::default().go_type().into(),
        "UTC" | LOCAL => location(name, 0).into(),
        _ => constant(name).or_else(|| function(name).map(Member::from))?,
    })
}

fn constant(name: &str) -> Option<Member> {
    let position = |names: &[&str]| names.iter().position(|known| *known == name);
    let layout = LAYOUTS.iter().find(|(known, _)| *known == name).map(|(_, layout)| Member::constant(*layout));
    let value = (duration::unit(name).map(duration))
        .or_else(|| position(&MONTHS).map(|index| month(index as i64 + 1)))
        .or_else(|| position(&WEEKDAYS).map(weekday));
    layout.or(value.map(Member::from))
}

fn function(name: &str) -> Option<Native> {
    let from_unix = |nanos: i128| Time(time::Time::from_unix(nanos).in_zone(0, LOCAL));
    Some(match name {
        "Sleep" => native!(|| ()),
        "ParseDuration" => native!(|text: &str| match time::parse_duration(text) {
            Ok(nanos) => (duration(nanos), Value::NIL),
            Err(error) => (duration(0), Error::new(error).0),
        }),
        "Parse" => native!(|layout: &str, text: &str| parsed(time::Time::parse(layout, text))),
        "ParseInLocation" => native!(|layout: &str, text: &str, zone: std::rc::Rc<Location>| {
            parsed(time::Time::parse_in(layout, text, zone.offset, fixed(&zone.name)?))
        }),
        "Unix" => native!(move |seconds: i128, nanos: i128| from_unix(seconds * i128::from(SECOND) + nanos)),
        "UnixMilli" => native!(move |count: i128| from_unix(count * 1_000_000)),
        "UnixMicro" => native!(move |count: i128| from_unix(count * 1000)),
        "Date" => native!(|year: i64,
                           month: i64,
                           day: i64,
                           hour: i64,
                           minute: i64,
                           second: i64,
                           nanos: i64,
                           zone: std::rc::Rc<Location>| {
            let time = time::Time::from_date([year, month, day], [hour, minute, second], nanos);
            Time(time.moved_to_zone(zone.offset, fixed(&zone.name)?))
        }),
        "FixedZone" => native!(|name: &str, offset: i32| location(name, offset)),
        "LoadLocation" => native!(|go, name: &str| match name {
            "" | "UTC" | LOCAL => (zone(go, if name.is_empty() { "UTC" } else { name }, 0)?, Value::NIL),
            _ => return Err(outside("the time zone database")),
        }),
        _ => return None,
    })
}

fn parsed(result: Result<time::Time, time::ParseError>) -> (Time, Value) {
    result.map_or_else(|error| (Time::default(), Error::new(error).0), |time| (Time(time), Value::NIL))
}

fn outside(what: &str) -> Stop {
    Stop::Missing(Opaque::new(what, Absence::Outside, Default::default()))
}

/// The name of a zone, unless it is the local one.
fn fixed(zone: &str) -> Result<&str> {
    if zone == LOCAL { Err(outside("the local time zone")) } else { Ok(zone) }
}

#[derive(Default)]
struct Location {
    name: String,
    offset: i32,
}

impl Object for Location {
    fn go_type(&self) -> Type {
        Type::host("time", "Location", || {
            Definition::object(Self::default())
                .methods(|name| (name == "String").then(|| native!(|this: &Location| this.name.as_str())))
        })
    }
}

fn location(name: &str, offset: i32) -> Value {
    Value::new(Location { name: name.into(), offset }).boxed()
}

/// As [`location`], but `time.UTC` and `time.Local` are themselves.
fn zone(go: &mut Go, name: &str, offset: i32) -> Result<Value> {
    if matches!(name, "UTC" | LOCAL) && offset == 0 { variable(go, "time", name) } else { Ok(location(name, offset)) }
}

fn month(number: i64) -> Value {
    Value::integer(enumeration("Month", &MONTHS, 1), number.into())
}

fn weekday(number: usize) -> Value {
    Value::integer(enumeration("Weekday", &WEEKDAYS, 0), number as i128)
}

fn enumeration(name: &'static str, names: &'static [&str], first: i64) -> Type {
    let string = move || {
        native!(move |this: i64| match (first..).zip(names).find(|(number, _)| *number == this) {
            Some((_, own)) => own.to_string(),
            None => format!("%!{name}({})", this.cast_unsigned()),
        })
    };
    Type::host("time", name, move || Definition::new(Type::INT).methods(move |name| (name == "String").then(string)))
}
