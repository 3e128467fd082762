//! An index of JSON text. `serde_json` checks the syntax and unescapes strings. This adds what it does not keep: where
//! each value stands, and a number's digits.

use std::borrow::Cow;
use std::ops::Range;
use std::rc::Rc;

use serde_json::value::RawValue;

use super::{Error, Excess, Fault};
use crate::{MAX_DEPTH, MAX_VALUES};

pub struct Document<'a> {
    text: &'a str,
    /// Every value and key, in the order in which they start.
    tokens: Cow<'a, [Token]>,
}

/// JSON text that keeps the index of the document that it was cut from, if any, and so is not parsed twice.
#[derive(Clone, Default)]
pub struct Excerpt {
    text: Rc<str>,
    tokens: Rc<Vec<Token>>,
}

#[derive(Clone)]
struct Token {
    start: u32,
    end: u32,
    /// The first token that is not inside this one.
    next: u32,
}

/// One value of a [`Document`], or one key.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    document: &'a Document<'a>,
    index: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Null,
    Bool,
    Number,
    String,
    Array,
    Object,
}

impl<'a> Document<'a> {
    /// Refuses more than [`MAX_DEPTH`] levels, so a reader may recurse freely.
    pub fn parse(text: &'a str) -> Result<Self, Error> {
        serde_json::from_str::<&RawValue>(text).map_err(|error| Error::syntax(text, &error))?;
        let bytes = text.as_bytes();
        let (mut tokens, mut open) = (Vec::<Token>::with_capacity(text.len() / 16), Vec::new());
        let (mut end, mut keys) = (0, 0);
        while let Some(&byte) = bytes.get(end) {
            let start = end;
            end += 1;
            match byte {
                b'"' => end = string_end(bytes, end),
                b'[' | b'{' => open.push(tokens.len()),
                b']' | b'}' => {
                    let (next, closed) = (tokens.len() as u32, &mut tokens[open.pop().unwrap_or_default()]);
                    (closed.end, closed.next) = (end as u32, next);
                    continue;
                }
                b':' | b',' | ..=b' ' => {
                    keys += usize::from(byte == b':');
                    end = after_spaces(bytes, end);
                    continue;
                }
                _ => end += bytes[end..].iter().take_while(|b| !matches!(b, b',' | b']' | b'}' | ..=b' ')).count(),
            }
            if open.len() > MAX_DEPTH {
                let message = format!("the JSON is nested past the limit of {MAX_DEPTH} levels");
                return Err(Error::new(Fault::Limit(Excess::Depth), message, start..end));
            }
            if tokens.len() - keys >= MAX_VALUES {
                return Err(too_many_values(start..end));
            }
            tokens.push(Token { start: start as u32, end: end as u32, next: tokens.len() as u32 + 1 });
        }
        Ok(Self { text, tokens: tokens.into() })
    }

    pub fn root(&self) -> Node<'_> {
        Node { document: self, index: 0 }
    }
}

impl Excerpt {
    pub fn new(text: &str) -> Self {
        Self { text: text.into(), tokens: Rc::default() }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn document(&self) -> Result<Document<'_>, Error> {
        match &self.tokens[..] {
            [] => Document::parse(&self.text),
            tokens => Ok(Document { text: &self.text, tokens: tokens.into() }),
        }
    }
}

pub(super) fn too_many_values(bytes: Range<usize>) -> Error {
    Error::new(Fault::Limit(Excess::Values), format!("the JSON is past the limit of {MAX_VALUES} values"), bytes)
}

/// Most of a state file is indentation, so this goes eight bytes at a time.
fn after_spaces(bytes: &[u8], mut at: usize) -> usize {
    while let Some(chunk) = bytes[at..].first_chunk() {
        let spaces = (u64::from_le_bytes(*chunk) ^ u64::from_le_bytes([b' '; 8])).trailing_zeros() as usize / 8;
        at += spaces;
        if spaces < 8 {
            break;
        }
    }
    at
}

fn string_end(bytes: &[u8], mut at: usize) -> usize {
    while let Some(found) = bytes.get(at..).and_then(|rest| memchr::memchr2(b'"', b'\\', rest)) {
        if bytes[at + found] == b'"' {
            return at + found + 1;
        }
        at += found + 2;
    }
    bytes.len()
}

impl<'a> Node<'a> {
    pub fn shape(self) -> Shape {
        match self.document.text.as_bytes()[self.token().start as usize] {
            b'n' => Shape::Null,
            b't' | b'f' => Shape::Bool,
            b'"' => Shape::String,
            b'[' => Shape::Array,
            b'{' => Shape::Object,
            _ => Shape::Number,
        }
    }

    pub fn bytes(self) -> Range<usize> {
        self.token().start as usize..self.token().end as usize
    }

    /// As it is written.
    pub fn text(self) -> &'a str {
        &self.document.text[self.bytes()]
    }

    pub fn excerpt(self) -> Excerpt {
        let Token { start: offset, next, .. } = *self.token();
        let moved = |Token { start, end, next }: &Token| Token {
            start: start - offset,
            end: end - offset,
            next: next - self.index,
        };
        let tokens = self.document.tokens[self.index as usize..next as usize].iter().map(moved).collect();
        Excerpt { text: self.text().into(), tokens: Rc::new(tokens) }
    }

    pub fn as_str(self) -> Option<Cow<'a, str>> {
        let inner = self.text().strip_prefix('"')?.strip_suffix('"')?;
        let unescaped =
            inner.bytes().any(|byte| byte == b'\\').then(|| serde_json::from_str(self.text()).ok()).flatten();
        Some(unescaped.map_or(Cow::Borrowed(inner), Cow::Owned))
    }

    /// An array's elements. Any other value has none.
    pub fn elements(self) -> impl Iterator<Item = Node<'a>> {
        self.children(Shape::Array)
    }

    /// An object's keys and values, as written, repeats included. Any other value has none.
    pub fn members(self) -> impl Iterator<Item = (Node<'a>, Node<'a>)> {
        let mut children = self.children(Shape::Object);
        std::iter::from_fn(move || children.next().zip(children.next()))
    }

    /// [`Node::members`], with the keys as text.
    pub fn entries(self) -> impl Iterator<Item = (Cow<'a, str>, Node<'a>)> {
        self.members().map(|(key, value)| (key.as_str().unwrap_or_default(), value))
    }

    /// Of a repeated key, the last counts.
    pub fn get(self, key: &str) -> Option<Node<'a>> {
        self.entries().filter(|(name, _)| name == key).last().map(|(_, value)| value)
    }

    /// Its text with one value a line, as Terraform lays out a state file.
    pub fn indented(self) -> String {
        let mut out = String::new();
        self.write_indented(&mut out, "\n");
        out + "\n"
    }

    /// An error of [`Fault::Mismatch`] at this value.
    pub fn mismatch(self, message: impl Into<String>) -> Error {
        Error::new(Fault::Mismatch, message, self.bytes())
    }

    fn write_indented(self, out: &mut String, new_line: &str) {
        let (open, close) = match self.shape() {
            Shape::Array => ('[', ']'),
            Shape::Object => ('{', '}'),
            _ => return out.push_str(self.text()),
        };
        let inner = format!("{new_line}  ");
        let elements = self.elements().map(|element| (None, element));
        let mut children = elements.chain(self.members().map(|(key, value)| (Some(key), value))).peekable();
        out.push(open);
        while let Some((key, value)) = children.next() {
            out.push_str(&inner);
            out.extend(key.into_iter().flat_map(|key| [key.text(), ": "]));
            value.write_indented(out, &inner);
            out.push_str(if children.peek().is_some() { "," } else { new_line });
        }
        out.push(close);
    }

    fn children(self, of: Shape) -> impl Iterator<Item = Node<'a>> {
        let end = if self.shape() == of { self.token().next } else { 0 };
        let at = move |index| (index < end).then_some(Node { index, ..self });
        std::iter::successors(at(self.index + 1), move |node| at(node.token().next))
    }

    fn token(self) -> &'a Token {
        &self.document.tokens[self.index as usize]
    }
}
