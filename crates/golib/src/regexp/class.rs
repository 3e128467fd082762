//! Character classes, which are written out as plain ranges.

use super::Error;
use super::translate::Translator;
use crate::unicode;

type Ranges = Vec<(char, char)>;

/// Each name with the bounds of its ranges.
const ASCII_CLASSES: &[(&str, &str)] = &[
    ("d", "09"),
    ("s", "\t\n\x0c\r  "),
    ("w", "09AZ__az"),
    ("alnum", "09AZaz"),
    ("alpha", "AZaz"),
    ("ascii", "\0\x7f"),
    ("blank", "\t\t  "),
    ("cntrl", "\0\x1f\x7f\x7f"),
    ("digit", "09"),
    ("graph", "!~"),
    ("lower", "az"),
    ("print", " ~"),
    ("punct", "!/:@[`{~"),
    ("space", "\t\r  "),
    ("upper", "AZ"),
    ("word", "09AZ__az"),
    ("xdigit", "09AFaf"),
];

impl Translator<'_> {
    pub fn bracketed_class(&mut self) -> Result<(), Error> {
        let start = self.rest;
        self.eat("[");
        let negated = self.eat("^");
        let (mut ranges, mut first) = (Vec::new(), true);
        while std::mem::take(&mut first) || !self.eat("]") {
            if self.rest.is_empty() {
                return Err(self.error("missing closing ]", start));
            }
            match self.posix_class()? {
                Some(class) => ranges.extend(class),
                None => match self.escaped_class()? {
                    Some(class) => ranges.extend(class),
                    None => ranges.push(self.range()?),
                },
            }
        }
        self.write_class(ranges, negated);
        Ok(())
    }

    fn range(&mut self) -> Result<(char, char), Error> {
        let start = self.rest;
        let low = self.literal()?;
        let has_high = self.rest.len() > 1 && !self.rest.starts_with("-]") && self.eat("-");
        let high = if has_high { self.literal()? } else { low };
        if high < low { Err(self.error("invalid character class range", start)) } else { Ok((low, high)) }
    }

    fn posix_class(&mut self) -> Result<Option<Ranges>, Error> {
        let start = self.rest;
        let Some((name, rest)) = start.strip_prefix("[:").and_then(|rest| rest.split_once(":]")) else {
            return Ok(None);
        };
        self.rest = rest;
        let ranges = Some(name.strip_prefix('^').unwrap_or(name)).filter(|name| name.len() > 1).and_then(ascii_class);
        let ranges = ranges.ok_or_else(|| self.error("invalid character class range", start))?;
        Ok(Some(self.complement_if(name.starts_with('^'), ranges)))
    }

    /// `\d`, `\pL`, `\P{Lu}` and the like.
    pub fn escaped_class(&mut self) -> Result<Option<Ranges>, Error> {
        let start = self.rest;
        let &[b'\\', letter @ (b'd' | b'D' | b's' | b'S' | b'w' | b'W' | b'p' | b'P'), ..] = start.as_bytes() else {
            return Ok(None);
        };
        self.rest = &start[2..];
        let negated = letter.is_ascii_uppercase();
        if let Some(ranges) = ascii_class(&start[1..2].to_ascii_lowercase()) {
            return Ok(Some(self.complement_if(negated, ranges)));
        }
        let name = if self.eat("{") {
            let (name, rest) = self.rest.split_once('}').unwrap_or_default();
            self.rest = rest;
            name
        } else {
            self.next();
            &start[2..start.len() - self.rest.len()]
        };
        if name.is_empty() {
            return Err(self.error("invalid character class range", start));
        }
        let ranges = category(name.strip_prefix('^').unwrap_or(name)).unwrap_or_else(|| {
            self.regexp.unsupported = Some("a Unicode class other than the general categories");
            Vec::new()
        });
        self.regexp.has_categories = true;
        Ok(Some(self.complement_if(negated != name.starts_with('^'), ranges)))
    }

    pub fn write_class(&mut self, ranges: Ranges, negated: bool) {
        self.write(if negated { "[^" } else { "[" });
        for (low, high) in ranges {
            self.write_literal(low);
            self.write("-");
            self.write_literal(high);
        }
        self.write("]");
    }

    fn complement_if(&mut self, negated: bool, ranges: Ranges) -> Ranges {
        if !negated {
            return ranges;
        }
        let holds = |rune| ranges.iter().any(|&(low, high)| (low..=high).contains(&rune));
        // Go would add the other case before taking the complement, and the matcher does it after.
        if self.regexp.ignores_case && holds('a') != holds('A') {
            self.regexp.unsupported = Some("a negated class of one case, with case ignored");
        }
        runs(ranges.iter().copied(), &|rune| !holds(rune))
    }
}

fn ascii_class(name: &str) -> Option<Ranges> {
    let (_, bounds) = ASCII_CLASSES.iter().find(|(known, _)| *known == name)?;
    Some(bounds.as_bytes().as_chunks().0.iter().map(|&[low, high]| (char::from(low), char::from(high))).collect())
}

/// Right for the runes that have a known category.
fn category(name: &str) -> Option<Ranges> {
    unicode::is_in(name, 'a')?;
    let blocks = unicode::blocks().map(|block| block.into_inner());
    let single = ('\0'..='\u{52f}').chain('Ḁ'..='ỿ').chain(['\u{2028}']).map(|rune| (rune, rune));
    let by_case = if name.len() > 1 { usize::MAX } else { 0 };
    Some(runs(blocks.chain(single.take(by_case)), &|rune| unicode::is_in(name, rune) == Some(true)))
}

/// The runes that pass a test, whose answer changes only at the edges of the given ranges.
fn runs(edges: impl Iterator<Item = (char, char)>, test: &dyn Fn(char) -> bool) -> Ranges {
    let after = |rune: char| (rune..=char::MAX).nth(1).unwrap_or(rune);
    let mut starts: Vec<_> = edges.flat_map(|(low, high)| [low, after(high)]).collect();
    tiny_sort::stable::sort(&mut starts);
    let (mut ranges, mut open) = (Vec::new(), None);
    for start in std::iter::once('\0').chain(starts) {
        if test(start) {
            open = open.or(Some(start));
        } else if let Some(low) = open.take() {
            ranges.push((low, (low..start).next_back().unwrap_or(low)));
        }
    }
    ranges.extend(open.map(|low| (low, char::MAX)));
    ranges
}
