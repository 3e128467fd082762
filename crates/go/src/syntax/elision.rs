//! The ways in which people mark code that they have left out of a quotation.

use planlens_source::Span;

use super::lexer::{Token, line_end};
use super::parser::Parser;

const DOTS: [char; 2] = ['.', '…'];
/// A comment that is longer is a sentence about the code, even if it starts with dots.
const MAX_WORDS: usize = 5;
/// Enough for a licence above the package clause.
const HEADER_BYTES: usize = 4096;

/// Whether the text lacks a package clause, and so is not a file that Go would compile.
pub fn is_fragment(text: &str) -> bool {
    !text[..text.floor_char_boundary(HEADER_BYTES)].lines().any(|line| line.starts_with("package "))
}

fn starts_with_dots(text: &str) -> bool {
    text.starts_with("...") || text.starts_with('…')
}

/// `...`, `... other attributes`, `[...]` or `<snip>`
pub(super) fn is_elision(line: &str) -> bool {
    let line = line.trim().trim_end_matches(',');
    let bracketed = line.strip_prefix(['[', '(', '<']).and_then(|rest| rest.strip_suffix([']', ')', '>']));
    let text = bracketed.unwrap_or(line).trim();
    (starts_with_dots(text) || bracketed == Some("snip"))
        && text.chars().all(|letter| letter.is_alphabetic() || DOTS.contains(&letter) || " ,".contains(letter))
}

fn is_eliding(comment: &str) -> bool {
    let comment = comment.trim_matches([' ', '\t', '\r', '/', '*']).to_ascii_lowercase();
    let words: Vec<_> = comment.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty()).collect();
    let has = |wanted: &[&str]| words.iter().any(|word| wanted.contains(word));
    let trails_off = comment.ends_with("...") || comment.ends_with('…');
    words.len() <= MAX_WORDS
        && (starts_with_dots(&comment)
            || has(&["omitted", "elided", "snip", "snipped"])
            || trails_off && has(&["other", "more", "rest", "remaining", "etc"]))
}

impl Parser<'_> {
    fn gap(&self) -> &str {
        self.text.get(self.previous_end..self.current.start).unwrap_or_default()
    }

    /// Passes a line that stands for some statements or elements.
    pub(super) fn elided_line(&mut self) -> Option<Span> {
        let may_start = matches!(self.token(), Token::Ellipsis | Token::Open(b'(' | b'[') | Token::Operator(_));
        let start = Some(self.current.start).filter(|_| may_start && self.gap().contains('\n'))?;
        let line = Some(self.text[start..line_end(self.text, start)].trim_end()).filter(|line| is_elision(line))?;
        self.seek(start + line.len());
        Some(self.span_of(start..start + line.len()))
    }

    /// A comment such as `// ...` before the current token. In a whole file, a comment is only a comment.
    pub(super) fn eliding_comment(&self) -> Option<Span> {
        let first = self.gap().find('/')?;
        let mut start = self.previous_end + first;
        for line in self.gap()[first..].split_inclusive('\n') {
            if is_eliding(line.trim_end()) {
                let indent = line.len() - line.trim_start().len();
                return is_fragment(self.text).then(|| self.span_of(start + indent..start + line.trim_end().len()));
            }
            start += line.len();
        }
        None
    }

    /// The dots with which the code ends. They stand for its closing brackets too.
    pub(super) fn cut_off(&self) -> Option<Span> {
        let read = self.text.get(..self.previous_end).filter(|_| self.token() == Token::End)?;
        let start = read.trim_end_matches(DOTS).len();
        starts_with_dots(&read[start..]).then(|| self.span_of(start..read.len()))
    }
}
