//! Layouts, which show how Go's reference time would be written.

/// A part of a time that is written as a number.
#[derive(Clone, Copy, PartialEq)]
pub enum Unit {
    Year,
    ShortYear,
    Month,
    Day,
    YearDay,
    Hour,
    ClockHour,
    Minute,
    Second,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Element {
    /// Padded to a width with a character.
    Number(Unit, usize, char),
    /// Cut to so many letters.
    MonthName(usize),
    WeekdayName(usize),
    Meridiem,
    ZoneName,
    Offset,
    Fraction,
}

use Element::*;

/// Where one spelling starts another, the longer is first.
const SPELLINGS: &[(&str, Element)] = &[
    ("January", MonthName(usize::MAX)),
    ("Jan", MonthName(3)),
    ("Monday", WeekdayName(usize::MAX)),
    ("Mon", WeekdayName(3)),
    ("MST", ZoneName),
    ("PM", Meridiem),
    ("pm", Meridiem),
    ("2006", Number(Unit::Year, 4, '0')),
    ("002", Number(Unit::YearDay, 3, '0')),
    ("__2", Number(Unit::YearDay, 3, ' ')),
    ("_2", Number(Unit::Day, 2, ' ')),
    ("01", Number(Unit::Month, 2, '0')),
    ("02", Number(Unit::Day, 2, '0')),
    ("03", Number(Unit::ClockHour, 2, '0')),
    ("04", Number(Unit::Minute, 2, '0')),
    ("05", Number(Unit::Second, 2, '0')),
    ("06", Number(Unit::ShortYear, 2, '0')),
    ("15", Number(Unit::Hour, 2, '0')),
    ("1", Number(Unit::Month, 1, '0')),
    ("2", Number(Unit::Day, 1, '0')),
    ("3", Number(Unit::ClockHour, 1, '0')),
    ("4", Number(Unit::Minute, 1, '0')),
    ("5", Number(Unit::Second, 1, '0')),
];

/// Takes the next element from a layout, with the literal text before it and its own spelling. Only literal text is
/// left if there is none.
pub fn next_element<'a>(layout: &mut &'a str) -> Option<(&'a str, Element, &'a str)> {
    let whole = *layout;
    whole.char_indices().find_map(|(at, _)| {
        let (length, element) = element_at(&whole[at..])?;
        *layout = &whole[at + length..];
        Some((&whole[..at], element, &whole[at..at + length]))
    })
}

fn element_at(text: &str) -> Option<(usize, Element)> {
    match text.as_bytes() {
        [b'-' | b'Z', ..] => {
            let form = ["070000", "07:00:00", "0700", "07:00", "07"].iter().find(|form| text[1..].starts_with(**form));
            Some((1 + form?.len(), Offset))
        }
        [b'.' | b',', digit @ (b'0' | b'9'), ..] => {
            let rest = text[1..].trim_start_matches(char::from(*digit));
            (!rest.starts_with(|next: char| next.is_ascii_digit())).then_some((text.len() - rest.len(), Fraction))
        }
        _ if text.starts_with("_2006") => None,
        _ => {
            let &(spelling, element) = SPELLINGS.iter().find(|(spelling, _)| text.starts_with(spelling))?;
            let in_word = text[spelling.len()..].starts_with(|next: char| next.is_ascii_lowercase());
            (!in_word || !matches!(element, MonthName(3) | WeekdayName(3))).then_some((spelling.len(), element))
        }
    }
}

pub fn abbreviated(name: &str, letters: usize) -> &str {
    name.get(..letters).unwrap_or(name)
}
