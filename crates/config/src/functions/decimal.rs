//! Numbers in the notations of `%e`, `%f` and `%g`, rounded from their exact values.

use num_bigint::BigInt;
use planlens_value::{Number, NumberError};

/// Unsigned: 0.DIGITS times ten to the `point`. The digits neither start nor end with a zero.
pub struct Decimal {
    digits: Vec<u8>,
    point: i64,
}

impl Decimal {
    /// The fewest digits that identify a finite number.
    pub fn shortest(number: &Number) -> Self {
        let text = number.to_string();
        let (whole, fraction) = text.split_once('.').unwrap_or((&text, ""));
        Self::new(&[whole, fraction].concat(), fraction.len())
    }

    /// Every binary fraction ends in decimal too.
    pub fn exact(number: &Number) -> Result<Self, NumberError> {
        const STEP: u32 = 62;
        let (mut scaled, mut places) = (number.clone(), 0);
        while !scaled.is_integer() {
            (scaled, places) = (scaled.times(&(1 << STEP).into())?, places + STEP);
        }
        let digits = scaled.to_big_int().unwrap_or_default() * BigInt::from(5).pow(places);
        Ok(Self::new(&digits.to_string(), places as usize))
    }

    fn new(digits: &str, places: usize) -> Self {
        let digits = digits.trim_start_matches(['-', '0']);
        let point = if digits.is_empty() { 1 } else { digits.len() as i64 - places as i64 };
        Self { digits: digits.trim_end_matches('0').into(), point }
    }

    pub fn fixed(mut self, places: usize) -> String {
        self.round(self.point + places as i64);
        let whole = if self.point > 0 { self.span(0..self.point) } else { "0".to_owned() };
        with_fraction(whole, &self.span(self.point..self.point + places as i64))
    }

    pub fn scientific(mut self, places: usize) -> String {
        self.round(1 + places as i64);
        format!("{}e{:+03}", with_fraction(self.span(0..1), &self.span(1..1 + places as i64)), self.point - 1)
    }

    /// Whichever notation suits the size, with at most this many digits and no trailing zeros.
    pub fn general(mut self, digits: Option<usize>) -> String {
        let digits = digits.map(|digits| digits.max(1) as i64);
        self.round(digits.unwrap_or(i64::MAX));
        let count = self.digits.len() as i64;
        let widest =
            digits.map_or(6, |digits| if digits > count && count >= self.point { count.max(1) } else { digits });
        let (exponent, places) = (self.point - 1, (count - self.point).max(0) as usize);
        if (-4..widest).contains(&exponent) { self.fixed(places) } else { self.scientific(count.max(1) as usize - 1) }
    }

    /// To this many digits. A tie goes to the even digit.
    fn round(&mut self, count: i64) {
        let Ok(count) = usize::try_from(count) else { return self.digits.clear() };
        let dropped = self.digits.split_off(count.min(self.digits.len()));
        let is_odd = self.digits.last().is_some_and(|digit| digit % 2 == 1);
        let rises = dropped.as_slice() > b"5" || dropped == b"5" && is_odd;
        while self.digits.pop_if(|digit| *digit == if rises { b'9' } else { b'0' }).is_some() {}
        match self.digits.last_mut() {
            Some(last) if rises => *last += 1,
            None if rises => (self.digits, self.point) = (vec![b'1'], self.point + 1),
            _ => {}
        }
    }

    fn span(&self, positions: std::ops::Range<i64>) -> String {
        let digit =
            |position| usize::try_from(position).ok().and_then(|at| self.digits.get(at)).map_or('0', |&d| d.into());
        positions.map(digit).collect()
    }
}

fn with_fraction(whole: String, fraction: &str) -> String {
    if fraction.is_empty() { whole } else { whole + "." + fraction }
}
