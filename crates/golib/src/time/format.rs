//! `Time.Format`.

use super::layout::{Element, Unit, abbreviated, next_element};
use super::{MONTHS, Time, WEEKDAYS};

impl Time {
    pub fn format(&self, mut layout: &str) -> String {
        let mut text = String::new();
        while let Some((literal, element, spelling)) = next_element(&mut layout) {
            text += literal;
            text += &self.element(element, spelling);
        }
        text + layout
    }

    fn element(&self, element: Element, spelling: &str) -> String {
        match element {
            Element::Number(unit, width, ' ') => format!("{:width$}", self.unit(unit)),
            Element::Number(unit, width, _) => {
                let number = self.unit(unit);
                format!("{number:00$}", width + usize::from(number < 0))
            }
            Element::MonthName(letters) => abbreviated(MONTHS[self.date()[1] as usize - 1], letters).into(),
            Element::WeekdayName(letters) => abbreviated(WEEKDAYS[self.weekday()], letters).into(),
            Element::Meridiem if self.clock()[0] < 12 => if spelling == "PM" { "AM" } else { "am" }.into(),
            Element::Meridiem => spelling.into(),
            Element::ZoneName if self.zone.is_empty() => self.element(Element::Offset, "-0700"),
            Element::ZoneName => self.zone.clone(),
            Element::Offset if self.offset == 0 && spelling.starts_with('Z') => "Z".into(),
            Element::Offset => {
                let (sign, seconds) = (if self.offset <= -60 { '-' } else { '+' }, self.offset.unsigned_abs());
                let colon = if spelling.contains(':') { ":" } else { "" };
                let mut text =
                    format!("{sign}{:02}{colon}{:02}{colon}{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
                text.truncate(spelling.len());
                text
            }
            Element::Fraction => {
                let mut text = format!("{}{:09}", &spelling[..1], self.nanos);
                text.truncate(spelling.len());
                if spelling.ends_with('9') {
                    text.trim_end_matches('0').trim_end_matches(['.', ',']).into()
                } else {
                    text
                }
            }
        }
    }

    fn unit(&self, unit: Unit) -> i64 {
        let ([year, month, day], [hour, minute, second]) = (self.date(), self.clock());
        match unit {
            Unit::Year => year,
            Unit::ShortYear => year.max(0) % 100,
            Unit::Month => month,
            Unit::Day => day,
            Unit::YearDay => self.year_day(),
            Unit::Hour => hour,
            Unit::ClockHour => (hour + 11) % 12 + 1,
            Unit::Minute => minute,
            Unit::Second => second,
        }
    }
}
