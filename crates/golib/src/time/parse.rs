//! `time.Parse`.

use std::fmt::{self, Write};

use super::layout::{Element, Unit, abbreviated, next_element};
use super::{MONTHS, Time, WEEKDAYS};

/// The fields of Go's `time.ParseError`.
#[derive(Clone, Debug)]
pub struct ParseError {
    pub layout: String,
    pub value: String,
    pub layout_element: String,
    pub value_element: String,
    pub message: String,
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [layout, value, wanted, found] =
            [&self.layout, &self.value, &self.layout_element, &self.value_element].map(|text| quote(text));
        match &*self.message {
            "" => write!(f, "parsing time {value} as {layout}: cannot parse {found} as {wanted}"),
            message => write!(f, "parsing time {value}{message}"),
        }
    }
}

/// Package `time` quotes byte by byte.
pub(super) fn quote(text: &str) -> String {
    let mut quoted = String::from('"');
    for byte in text.bytes() {
        let _ = match byte {
            b'"' | b'\\' => write!(quoted, "\\{}", char::from(byte)),
            b' '..=0x7f => quoted.write_char(char::from(byte)),
            _ => write!(quoted, "\\x{byte:02x}"),
        };
    }
    quoted + "\""
}

enum Fault {
    Mismatch,
    OutOfRange(&'static str),
}

#[derive(Default)]
struct Parser<'a> {
    rest: &'a str,
    year: i64,
    month: Option<i64>,
    day: Option<i64>,
    year_day: Option<i64>,
    clock: [i64; 3],
    nanos: i64,
    afternoon: Option<bool>,
    offset: Option<i32>,
    zone: &'a str,
}

impl Time {
    pub fn parse(layout: &str, text: &str) -> Result<Self, ParseError> {
        Self::parse_in(layout, text, 0, "UTC")
    }

    /// The given zone serves for text that names none.
    pub fn parse_in(layout: &str, text: &str, offset: i32, zone: &str) -> Result<Self, ParseError> {
        let error = |wanted: &str, found: &str, message: String| ParseError {
            layout: layout.into(),
            value: text.into(),
            layout_element: wanted.into(),
            value_element: found.into(),
            message,
        };
        let (mut parser, mut rest) = (Parser { rest: text, ..Parser::default() }, layout);
        loop {
            let next = next_element(&mut rest);
            let literal = next.map_or(rest, |(literal, ..)| literal);
            parser.literal(literal).ok_or_else(|| error(literal, parser.rest, String::new()))?;
            let Some((_, element, spelling)) = next else { break };
            let before = parser.rest;
            parser.element(element, spelling, rest).map_err(|fault| match fault {
                Fault::Mismatch => error(spelling, before, String::new()),
                Fault::OutOfRange(what) => error(spelling, parser.rest, format!(": {what} out of range")),
            })?;
        }
        if !parser.rest.is_empty() {
            return Err(error("", parser.rest, format!(": extra text: {}", quote(parser.rest))));
        }
        let time = parser.wall_clock().map_err(|message| error("", "", format!(": {message}")))?;
        Ok(match (parser.offset, parser.zone) {
            (_, "UTC") => time,
            (Some(given), name) if given == offset && (name.is_empty() || name == zone) && zone != "UTC" => {
                time.moved_to_zone(offset, zone)
            }
            (Some(given), name) => time.moved_to_zone(given, name),
            (None, name) if name.is_empty() || name == zone => time.moved_to_zone(offset, zone),
            (None, name) => {
                time.in_zone(name.strip_prefix("GMT").and_then(|hours| hours.parse().ok()).unwrap_or(0) * 3600, name)
            }
        })
    }
}

impl<'a> Parser<'a> {
    fn eat(&mut self, prefix: &str) -> Option<()> {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest)
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    /// Any run of spaces matches any other.
    fn literal(&mut self, mut literal: &str) -> Option<()> {
        while let Some(next) = literal.chars().next() {
            if next != ' ' || !self.rest.is_empty() {
                self.eat(&literal[..next.len_utf8()])?;
            }
            literal = &literal[next.len_utf8()..];
            if next == ' ' {
                (literal, self.rest) = (literal.trim_start_matches(' '), self.rest.trim_start_matches(' '));
            }
        }
        Some(())
    }

    fn number(&mut self, least: usize, most: usize) -> Result<i64, Fault> {
        let length = digits(self.rest).min(most);
        self.take(length).parse().ok().filter(|_| length >= least).ok_or(Fault::Mismatch)
    }

    fn name(&mut self, names: &[&str], letters: usize) -> Result<i64, Fault> {
        let (number, name) = (1..)
            .zip(names.iter().map(|name| abbreviated(name, letters)))
            .find(|(_, name)| self.rest.get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name)))
            .ok_or(Fault::Mismatch)?;
        self.take(name.len());
        Ok(number)
    }

    fn element(&mut self, element: Element, spelling: &str, mut later: &str) -> Result<(), Fault> {
        match element {
            Element::Number(unit, width, padding) => {
                self.unit(unit, width, padding)?;
                // Seconds may have a fraction that the layout does not show.
                if unit == Unit::Second && !matches!(next_element(&mut later), Some((_, Element::Fraction, _))) {
                    self.fraction(usize::MAX);
                }
            }
            Element::MonthName(letters) => self.month = Some(self.name(&MONTHS, letters)?),
            Element::WeekdayName(letters) => drop(self.name(&WEEKDAYS, letters)?),
            Element::Meridiem => {
                let afternoon = self.eat(spelling).is_some();
                if !afternoon {
                    self.eat(if spelling == "PM" { "AM" } else { "am" }).ok_or(Fault::Mismatch)?;
                }
                self.afternoon = Some(afternoon);
            }
            Element::ZoneName => self.zone = self.take(zone_length(self.rest).ok_or(Fault::Mismatch)?),
            Element::Offset if spelling.starts_with('Z') && self.eat("Z").is_some() => self.zone = "UTC",
            Element::Offset => self.offset(spelling)?,
            Element::Fraction if spelling.ends_with('9') => drop(self.fraction(usize::MAX)),
            Element::Fraction if self.fraction(spelling.len() - 1) == spelling.len() - 1 => {}
            Element::Fraction => return Err(Fault::Mismatch),
        }
        Ok(())
    }

    fn unit(&mut self, unit: Unit, width: usize, padding: char) -> Result<(), Fault> {
        for _ in (1..width).filter(|_| padding == ' ') {
            self.eat(" ");
        }
        let number = self.number(if padding == ' ' || unit == Unit::Hour { 1 } else { width }, width.max(2))?;
        let within = |range: std::ops::RangeInclusive<i64>, what| {
            if range.contains(&number) { Ok(number) } else { Err(Fault::OutOfRange(what)) }
        };
        match unit {
            Unit::Year => self.year = number,
            Unit::ShortYear => self.year = number + if number >= 69 { 1900 } else { 2000 },
            Unit::Month => self.month = Some(within(1..=12, "month")?),
            Unit::Day => self.day = Some(number),
            Unit::YearDay => self.year_day = Some(number),
            Unit::Hour => self.clock[0] = within(0..=23, "hour")?,
            Unit::ClockHour => self.clock[0] = within(0..=12, "hour")?,
            Unit::Minute => self.clock[1] = within(0..=59, "minute")?,
            Unit::Second => self.clock[2] = within(0..=59, "second")?,
        }
        Ok(())
    }

    /// Reads a separator and at most so many digits, if they are there, and gives their count.
    fn fraction(&mut self, most: usize) -> usize {
        let length = self.rest.strip_prefix(['.', ',']).map_or(0, digits).min(most);
        if length > 0 {
            self.nanos = format!("{:0<9.9}", &self.take(length + 1)[1..]).parse().unwrap_or(0);
        }
        length
    }

    fn offset(&mut self, spelling: &str) -> Result<(), Fault> {
        let sign = self.rest.chars().next().filter(char::is_ascii).ok_or(Fault::Mismatch)?;
        self.take(1);
        let mut parts = [0; 3];
        for (at, part) in parts.iter_mut().enumerate().take(spelling.matches(char::is_numeric).count() / 2) {
            if at > 0 && spelling.contains(':') {
                self.eat(":").ok_or(Fault::Mismatch)?;
            }
            *part = self.number(2, 2)? as i32;
        }
        let seconds = match parts.into() {
            (_, _, 61..) => return Err(Fault::OutOfRange("time zone offset second")),
            (_, 61.., _) => return Err(Fault::OutOfRange("time zone offset minute")),
            (25.., _, _) => return Err(Fault::OutOfRange("time zone offset hour")),
            (hours, minutes, seconds) => (hours * 60 + minutes) * 60 + seconds,
        };
        self.offset = Some(match sign {
            '+' => seconds,
            '-' => -seconds,
            _ => return Err(Fault::Mismatch),
        });
        Ok(())
    }

    fn wall_clock(&self) -> Result<Time, &'static str> {
        let [hour, minute, second] = self.clock;
        let hour = match self.afternoon {
            Some(true) if hour < 12 => hour + 12,
            Some(false) if hour == 12 => 0,
            _ => hour,
        };
        let on = |month, day| Time::from_date([self.year, month, day], [hour, minute, second], self.nanos);
        let Some(year_day) = self.year_day else {
            let (month, day) = (self.month.unwrap_or(1), self.day.unwrap_or(1));
            return Some(on(month, day)).filter(|time| time.date()[2] == day).ok_or("day out of range");
        };
        let time = on(1, year_day);
        match time.date() {
            [year, ..] if year != self.year => Err("day-of-year out of range"),
            [_, month, _] if self.month.is_some_and(|given| given != month) => Err("day-of-year does not match month"),
            [.., day] if self.day.is_some_and(|given| given != day) => Err("day-of-year does not match day"),
            _ => Ok(time),
        }
    }
}

pub(super) fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// The length of what passes for a zone's abbreviation at the start of a text.
fn zone_length(text: &str) -> Option<usize> {
    let signed_hours = |text: &str| {
        let length = digits(text.strip_prefix(['+', '-'])?);
        text[1..=length].parse::<u8>().is_ok_and(|hours| hours <= 23).then_some(length + 1)
    };
    let capitals = text.bytes().take_while(u8::is_ascii_uppercase).count();
    match text.get(..3)? {
        "UTC" => Some(3),
        "GMT" => Some(3 + signed_hours(&text[3..]).unwrap_or(0)),
        _ if ["ChST", "MeST"].iter().any(|name| text.starts_with(name)) || &text[..capitals] == "WITA" => Some(4),
        _ if capitals == 3 || (4..=5).contains(&capitals) && text[..capitals].ends_with('T') => Some(capitals),
        _ => signed_hours(text),
    }
}
