//! Go's regular expressions, matched by `regex-lite`.
//!
//! A pattern is rewritten so that it means there what it means in Go. What cannot be is [`Error::Unsupported`].

mod class;
mod example;
mod translate;

use std::cell::OnceCell;

use regex_lite::Regex;

use crate::unicode;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// Go refuses the pattern: its reason, and the part at fault.
    #[error("error parsing regexp: {0}: `{1}`")]
    Syntax(&'static str, String),
    #[error("{0}")]
    Unsupported(&'static str),
}

/// A checked pattern. It is compiled on first use, since a schema may hold hundreds.
#[derive(Default)]
pub struct Regexp {
    source: String,
    translated: String,
    names: Vec<String>,
    has_categories: bool,
    ignores_case: bool,
    /// About how many states matching may visit for each byte.
    weight: usize,
    unsupported: Option<&'static str>,
    compiled: OnceCell<Option<Regex>>,
}

impl Regexp {
    /// Fails only as Go would. What is unsupported is reported on use.
    pub fn parse(source: &str) -> Result<Self, Error> {
        translate::translate(source)
    }

    pub fn source(&self) -> &str {
        &self.source
    }

    /// The name of each group, from the whole match on. It is empty if there is none.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// A bound on the work of one search through this text. Setting it up costs as much as a short text.
    pub fn cost(&self, text: &str) -> usize {
        self.weight.saturating_mul(text.len() + 64)
    }

    /// A matcher that treats this text as Go would. Its groups have Go's numbers, but no names.
    pub fn for_text(&self, text: &str) -> Result<&Regex, Error> {
        if let Some(feature) = self.unsupported {
            return Err(Error::Unsupported(feature));
        }
        if self.has_categories && text.chars().any(|rune| unicode::is_in("L", rune).is_none()) {
            return Err(Error::Unsupported("a Unicode class on a rare script"));
        }
        if self.ignores_case && self.folds_outside_ascii(text) {
            return Err(Error::Unsupported("ignoring case outside ASCII"));
        }
        let compiled = self.compiled.get_or_init(|| Regex::new(&self.translated).ok());
        compiled.as_ref().ok_or(Error::Unsupported("so large a regular expression"))
    }

    /// The matcher knows the cases of ASCII alone, but for Go, `ſ` is an `s` and the Kelvin sign a `k`.
    fn folds_outside_ascii(&self, text: &str) -> bool {
        let is_cased = |rune: char| !rune.is_ascii() && unicode::lower(rune) != unicode::upper(rune) || rune == 'ß';
        let is_wide = self.translated.contains(|rune: char| !rune.is_ascii() && rune != char::MAX);
        [text, &self.translated].iter().any(|text| text.contains(['ſ', '\u{212a}']))
            || is_wide && text.contains(is_cased)
    }

    pub fn is_match(&self, text: &str) -> Result<bool, Error> {
        Ok(self.for_text(text)?.is_match(text))
    }

    /// Replaces `$1`, `${1}`, `$name` and `$$` in a template, given the text of each group by number.
    pub fn expand<'a>(&self, mut template: &'a str, group: &dyn Fn(usize) -> Option<&'a str>) -> Vec<&'a str> {
        let mut parts = Vec::new();
        while let Some((before, after)) = template.split_once('$') {
            let inner = after.strip_prefix('{').unwrap_or(after);
            let length = inner.find(|rune: char| !rune.is_alphanumeric() && rune != '_').unwrap_or(inner.len());
            let (name, rest) = inner.split_at(length);
            let rest = if after.starts_with('{') { rest.strip_prefix('}') } else { Some(rest) };
            let number = name.parse().ok().filter(|_| name == "0" || !name.starts_with('0'));
            let by_name = || (0..self.names.len()).filter(|&at| self.names[at] == name).find_map(group);
            let (text, rest) = match rest.filter(|_| !name.is_empty()) {
                Some(rest) => (number.map_or_else(by_name, group).unwrap_or_default(), rest),
                None => ("$", after.strip_prefix('$').unwrap_or(after)),
            };
            parts.extend([before, text]);
            template = rest;
        }
        parts.push(template);
        parts
    }
}
