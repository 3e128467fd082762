use std::fmt;
use std::ops::Range;

use crate::{Key, Path};

/// It never quotes a value, which may be secret.
#[derive(Clone, Debug, thiserror::Error)]
pub struct Error {
    pub fault: Fault,
    /// A phrase such as `a list is required`.
    pub message: String,
    pub path: Path,
    /// Where in the text.
    pub bytes: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    Syntax,
    /// Sound JSON that is not of the type asked for.
    Mismatch,
    Limit(Excess),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Excess {
    Depth,
    Values,
    Exponent,
}

impl Error {
    pub fn new(fault: Fault, message: impl Into<String>, bytes: Range<usize>) -> Self {
        Self { fault, message: message.into(), path: Path::root(), bytes }
    }

    /// Names the cause where it is one that typing or pasting often brings.
    pub(super) fn syntax(text: &str, error: &serde_json::Error) -> Self {
        let line_start: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        let at = text.floor_char_boundary((line_start + error.column()).saturating_sub(1));
        let (before, rest) = text.split_at(at);
        let described = error.to_string();
        let message = match rest.chars().next() {
            _ if error.is_eof() => "the text ends before the JSON does",
            Some('“' | '”' | '‘' | '’' | '\'') => "JSON needs straight double quotes",
            Some('`') => "JSON cannot have backticks or Markdown fences",
            Some('/' | '#') => "JSON cannot have comments",
            Some('\u{a0}') => "this is a no-break space, where JSON needs a plain one",
            Some(']' | '}') if before.trim_end().ends_with(',') => "JSON cannot have a comma after the last item",
            _ => described.rsplit_once(" at line ").map_or(described.as_str(), |(message, _)| message),
        };
        Self::new(Fault::Syntax, message, at..text.ceil_char_boundary(at + 1))
    }

    /// The same error, seen from the parent value. The path ends at a map, whose keys may be secret.
    pub(super) fn within(self, key: Key) -> Self {
        if matches!(key, Key::Entry(_)) {
            return Self { path: Path::root(), ..self };
        }
        Self { path: std::iter::once(key).chain(self.path.keys().into_iter().cloned()).collect(), ..self }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if !self.path.is_root() {
            write!(f, "{}: ", self.path)?;
        }
        f.write_str(&self.message)
    }
}
