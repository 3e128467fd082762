//! What each byte of a file is, which decides whether a secret that occurs there is replaced.

mod hcl;
mod json;

use std::ops::Range;

pub use json::typed_value;
use regex_lite::Regex;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zone {
    /// Names, keywords and punctuation, which the scenario needs as they are.
    Code,
    /// Comments, keys and Go's literals, which may be names or values.
    Text,
    Value,
}

pub struct Layout(Vec<Zone>);

impl Layout {
    pub fn all(text: &str, zone: Zone) -> Self {
        Self(vec![zone; text.len()])
    }

    pub fn code(text: &str) -> Self {
        Self::all(text, Zone::Code)
    }

    /// Goes by tokens, since a fragment need not parse. Imports and Markdown fences are matched to be passed over.
    pub fn go(text: &str) -> Self {
        const TOKENS: &str = r#"```|\bimport\s*\([^)]*\)|\bimport\s.*|'(?:[^'\\\n]|\\.)+'|(//.*|/\*(?s:.*?)\*/|\b\d\w*)|"((?:[^"\\\n]|\\.)*)"|`([^`]*)`"#;
        let mut layout = Self::code(text);
        for token in Regex::new(TOKENS).iter().flat_map(|tokens| tokens.captures_iter(text)) {
            token.iter().skip(1).flatten().for_each(|inside| layout.paint(inside.range(), Zone::Text));
        }
        layout
    }

    /// None for a range that runs from one zone into another.
    pub fn zone(&self, range: &Range<usize>) -> Option<Zone> {
        let (first, rest) = self.0.get(range.clone())?.split_first()?;
        rest.iter().all(|zone| zone == first).then_some(*first)
    }

    pub fn holds_value(&self, range: Range<usize>) -> bool {
        self.0.get(range).is_some_and(|zones| zones.contains(&Zone::Value))
    }

    /// The words of the code, such as `schema.StringAttribute` or an import's path.
    pub fn names<'a>(&self, text: &'a str) -> impl Iterator<Item = &'a str> {
        let mut end = 0;
        let code = self.0.chunk_by(Zone::eq).filter_map(move |run| {
            end += run.len();
            text.get(end - run.len()..end).filter(|_| run[0] == Zone::Code)
        });
        let is_break = |character: char| !character.is_alphanumeric() && !matches!(character, '_' | '-' | '.' | '/');
        code.flat_map(move |code| code.split(is_break)).filter(|word| !word.is_empty())
    }

    fn paint(&mut self, range: Range<usize>, zone: Zone) {
        self.0.get_mut(range).unwrap_or_default().fill(zone);
    }
}
