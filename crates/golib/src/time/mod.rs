//! Go's times, at fixed offsets from UTC, with its layouts and durations.

mod duration;
mod format;
mod layout;
mod parse;

pub use duration::{DurationError, format_duration, parse_duration};
pub use parse::ParseError;

pub const RFC3339: &str = "2006-01-02T15:04:05Z07:00";
pub const RFC3339_NANO: &str = "2006-01-02T15:04:05.999999999Z07:00";

pub const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];
pub const WEEKDAYS: [&str; 7] = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];

pub const SECOND: i64 = 1_000_000_000;
const DAY: i64 = 86_400;
/// The Gregorian calendar repeats after 400 years of this many days.
const ERA: i64 = 146_097;
/// From the first of March in the year 0 to the Unix epoch.
const EPOCH_DAYS: i64 = 719_468;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Time {
    /// Seconds since 1970.
    pub unix: i64,
    pub nanos: u32,
    /// Seconds east of UTC.
    pub offset: i32,
    /// The zone's abbreviation, which may be empty.
    pub zone: String,
}

/// The first instant of the year 1.
impl Default for Time {
    fn default() -> Self {
        Self::from_date([1, 1, 1], [0; 3], 0)
    }
}

impl Time {
    /// A time in UTC.
    pub fn from_unix(nanos: i128) -> Self {
        let (unix, nanos) = (nanos.div_euclid(SECOND.into()) as i64, nanos.rem_euclid(SECOND.into()) as u32);
        Self { unix, nanos, offset: 0, zone: "UTC".into() }
    }

    /// A time in UTC. Parts that are out of range carry over, so the 32nd of January is in February.
    pub fn from_date([year, month, day]: [i64; 3], [hour, minute, second]: [i64; 3], nanos: i64) -> Self {
        // Years start in March here, so that the leap day comes last.
        let months = i128::from(year) * 12 + i128::from(month) - 3;
        let (year, month) = (months.div_euclid(12), months.rem_euclid(12));
        let leap_days = year.div_euclid(4) - year.div_euclid(100) + year.div_euclid(400);
        let days = year * 365 + leap_days + (153 * month + 2) / 5 + i128::from(day) - 1 - i128::from(EPOCH_DAYS);
        let seconds = ((days * 24 + i128::from(hour)) * 60 + i128::from(minute)) * 60 + i128::from(second);
        Self::from_unix(seconds.wrapping_mul(SECOND.into()).wrapping_add(nanos.into()))
    }

    pub fn unix_nanos(&self) -> i128 {
        i128::from(self.unix) * i128::from(SECOND) + i128::from(self.nanos)
    }

    pub fn add(&self, nanos: i128) -> Self {
        Self::from_unix(self.unix_nanos() + nanos).in_zone(self.offset, &self.zone)
    }

    /// The same instant on another zone's clock.
    pub fn in_zone(&self, offset: i32, zone: &str) -> Self {
        Self { offset, zone: zone.into(), ..*self }
    }

    /// The instant at which another zone's clock reads the same.
    pub fn moved_to_zone(&self, offset: i32, zone: &str) -> Self {
        Self { unix: self.local().wrapping_sub(offset.into()), ..self.in_zone(offset, zone) }
    }

    fn local(&self) -> i64 {
        self.unix.wrapping_add(self.offset.into())
    }

    /// The year, month and day.
    pub fn date(&self) -> [i64; 3] {
        let days = self.local().div_euclid(DAY) + EPOCH_DAYS;
        let (era, day) = (days.div_euclid(ERA), days.rem_euclid(ERA));
        let year = (day - day / 1460 + day / 36_524 - day / (ERA - 1)) / 365;
        let day = day - (365 * year + year / 4 - year / 100);
        let month = (5 * day + 2) / 153;
        [era * 400 + year + i64::from(month >= 10), (month + 2) % 12 + 1, day - (153 * month + 2) / 5 + 1]
    }

    /// The hour, minute and second.
    pub fn clock(&self) -> [i64; 3] {
        let seconds = self.local().rem_euclid(DAY);
        [seconds / 3600, seconds / 60 % 60, seconds % 60]
    }

    /// An index into [`WEEKDAYS`].
    pub fn weekday(&self) -> usize {
        (self.local().div_euclid(DAY) + 4).rem_euclid(7) as usize
    }

    pub fn year_day(&self) -> i64 {
        self.local().wrapping_sub(Self::from_date([self.date()[0], 1, 1], [0; 3], 0).unix) / DAY + 1
    }
}
