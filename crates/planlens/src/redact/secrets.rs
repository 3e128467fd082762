//! The texts that must not be shared.

use std::collections::BTreeSet;

use planlens_value::{Str, Value, normalize};

/// Anything shorter is too likely to occur by chance.
pub const DISTINCTIVE_LENGTH: usize = 4;

#[derive(Default)]
pub struct Secrets {
    pub values: BTreeSet<Str>,
    /// The keys of secret maps. They are replaced unless they are names too.
    pub keys: BTreeSet<Str>,
    /// The attribute names of every schema in use.
    pub names: BTreeSet<Str>,
}

impl Secrets {
    /// Each line is a secret of its own. That makes a heredoc equal to its quoted form whatever its indentation and
    /// line ends, and keeps a difference in white space.
    pub fn add(&mut self, text: &str) {
        for line in text.lines().map(str::trim) {
            let line = line.strip_prefix('-').filter(|digits| is_number(digits)).unwrap_or(line);
            if line.len() >= DISTINCTIVE_LENGTH || line.chars().any(char::is_alphanumeric) {
                self.values.insert(normalize(line));
            }
        }
    }

    /// For what only may be secret, or was computed from a secret. A small number is then a count or a length.
    pub fn add_unless_small(&mut self, text: &str) {
        if text.len() >= DISTINCTIVE_LENGTH || !is_number(text.trim_start_matches('-')) {
            self.add(text);
        }
    }

    pub fn add_key(&mut self, key: &str) {
        if key.len() >= DISTINCTIVE_LENGTH {
            self.keys.insert(normalize(key));
        }
    }
}

pub fn is_number(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_digit()) && text.parse::<f64>().is_ok()
}

/// A string's or a number's text. A boolean has no stand-in that would plan the same.
pub fn text_of(value: &Value) -> Option<String> {
    value.as_str().map(str::to_owned).or_else(|| Some(value.as_number()?.to_string()))
}
