//! Strings and byte slices, which most packages treat alike.

use std::ops::{Deref, Range};

use crate::{Data, FromGo, Go, Result, Slice, Stop, Str, Type, Value, utf8};

/// An argument that is a `string` or a `[]byte`. Results made from it are of the same kind.
pub struct Text<'a> {
    bytes: Str,
    source: &'a Value,
}

impl<'a> FromGo<'a> for Text<'a> {
    fn from_go(source: &'a Value) -> Result<Self> {
        let bytes = match &source.data {
            Data::Str(bytes) => bytes.clone(),
            _ => source.to::<Vec<u8>>()?.into(),
        };
        Ok(Self { bytes, source })
    }
}

impl Deref for Text<'_> {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes
    }
}

impl Text<'_> {
    fn is_string(&self) -> bool {
        matches!(self.source.data, Data::Str(_))
    }

    pub fn ty(&self) -> Type {
        if self.is_string() { Type::STRING } else { bytes_type() }
    }

    /// New text of this kind.
    pub fn like(&self, content: &[u8]) -> Value {
        if self.is_string() { Value::string(content) } else { bytes(content) }
    }

    /// A part of a byte slice shares its array.
    pub fn part(&self, range: Range<usize>) -> Value {
        match &self.source.data {
            Data::Slice(slice) => {
                Value { ty: bytes_type(), data: Data::Slice(slice.limited_window(range.clone(), range.end)) }
            }
            Data::Str(_) => Value::string(self.get(range).unwrap_or_default()),
            _ => bytes_type().zero(),
        }
    }

    pub fn parts(&self, ranges: Vec<Range<usize>>) -> Value {
        Value::slice(Type::slice(self.ty()), ranges.into_iter().map(|range| self.part(range)).collect())
    }

    pub fn utf8(&self) -> Result<&str> {
        str::from_utf8(self).map_err(|_| Stop::unsupported("text that is not UTF-8"))
    }
}

pub fn bytes_type() -> Type {
    Type::slice(Type::BYTE)
}

/// A `[]byte`.
pub fn bytes(content: &[u8]) -> Value {
    Value::new(content.to_vec())
}

/// A `[N]byte`.
pub fn byte_array(content: &[u8]) -> Value {
    Value::array(Type::array(content.len(), Type::BYTE), content.iter().copied().map(Value::new).collect())
}

/// Each rune with the bytes that it takes. An invalid byte is U+FFFD.
pub fn runes(text: &[u8]) -> impl Iterator<Item = (Range<usize>, char)> {
    utf8::characters(text).map(|(at, rune)| (at..at + utf8::decode(&text[at..]).1, rune))
}

/// A rune's bytes in UTF-8.
pub fn encode(rune: char) -> Vec<u8> {
    rune.to_string().into_bytes()
}

/// A position as Go reports it: -1 for none.
pub fn index(position: Option<usize>) -> isize {
    position.map_or(-1, usize::cast_signed)
}

/// Go's `%q`.
pub fn quoted(text: impl AsRef<[u8]>) -> String {
    super::fmt::quote(text.as_ref(), false)
}

/// Go's `append(target, content...)`.
pub fn append(go: &mut Go, target: &Value, content: &[u8]) -> Result<Value> {
    go.append(&target.clone().assigned_to(&bytes_type()), content.iter().copied().map(Value::new).collect())
}

/// Writes to the start of a slice, which must be long enough, and gives the count.
pub fn fill(target: &Slice, content: &[u8]) -> Result<usize> {
    if content.len() > target.len() {
        return Err(super::out_of_range(target.len(), target.len()));
    }
    content.iter().enumerate().for_each(|(at, &byte)| target.set(at, Value::new(byte)));
    Ok(content.len())
}
