use planlens_golib::time::{RFC3339, Time, parse_duration};
use planlens_value::Value;

use super::builtin::{Shape, function, text};
use super::{Argument, Builtin, Failure, Outcome, string};

pub const TABLE: &[Builtin] = &[
    function("formatdate", &[text("format"), text("time")], Shape::String, format_date),
    function("timeadd", &[text("timestamp"), text("duration")], Shape::String, add).maybe_null(),
    function("timecmp", &[text("timestamp_a"), text("timestamp_b")], Shape::Number, compare),
];

/// Terraform's verbs, and Go's layouts for the same.
const VERBS: [(&str, &str); 22] = [
    ("YYYY", "2006"),
    ("YY", "06"),
    ("MMMM", "January"),
    ("MMM", "Jan"),
    ("MM", "01"),
    ("M", "1"),
    ("DD", "02"),
    ("D", "2"),
    ("EEEE", "Monday"),
    ("EEE", "Mon"),
    ("hh", "15"),
    ("HH", "03"),
    ("H", "3"),
    ("AA", "PM"),
    ("aa", "pm"),
    ("mm", "04"),
    ("m", "4"),
    ("ss", "05"),
    ("s", "5"),
    ("ZZZZZ", "-07:00"),
    ("ZZZZ", "-0700"),
    ("Z", "Z07:00"),
];

fn parse(value: &Value) -> Result<Time, Failure> {
    // Go alone would take an hour of one digit, and a comma before the fraction.
    let is_strict = value.text().get(13..14) == Some(":") && !value.text().contains(',');
    let time = Time::parse(RFC3339, value.text()).ok().filter(|_| is_strict);
    time.ok_or_else(|| Failure::call("a timestamp such as 2026-01-02T15:04:05Z is required"))
}

fn add(arguments: &[Value]) -> Outcome {
    let duration =
        parse_duration(arguments[1].text()).map_err(|_| Failure::call("a duration such as 1h30m is required"));
    Ok(string(&parse(&arguments[0])?.add(duration?.into()).format(RFC3339)))
}

fn compare(arguments: &[Value]) -> Outcome {
    let [a, b] = [0, 1].map(|position| parse(&arguments[position]).map_err(|failure| failure.blaming(position)));
    Ok(Value::number(a?.unix_nanos().cmp(&b?.unix_nanos()) as i64))
}

fn format_date(arguments: &[Value]) -> Outcome {
    let time = parse(&arguments[1]).map_err(|failure| failure.blaming(1))?;
    let (mut rest, mut result, mut is_quoted) = (arguments[0].text(), String::new(), false);
    while let Some(first) = rest.chars().next() {
        let mut length = first.len_utf8();
        if rest.starts_with("''") {
            result.push('\'');
            length = 2;
        } else if first == '\'' {
            is_quoted = !is_quoted;
        } else if first.is_ascii_alphabetic() && !is_quoted {
            length = rest.len() - rest.trim_start_matches(first).len();
            result +=
                &part(&time, &rest[..length]).ok_or_else(|| Failure::argument(0, "a run of letters is not a verb"))?;
        } else {
            result.push(first);
        }
        rest = &rest[length..];
    }
    if is_quoted { Err(Failure::argument(0, "a quote is not closed")) } else { Ok(string(&result)) }
}

fn part(time: &Time, verb: &str) -> Option<String> {
    match verb {
        "h" => Some(time.clock()[0].to_string()),
        "ZZZ" if time.offset == 0 => Some("UTC".to_owned()),
        "ZZZ" => part(time, "ZZZZ"),
        _ => VERBS.iter().find(|(name, _)| *name == verb).map(|(_, layout)| time.format(layout)),
    }
}
