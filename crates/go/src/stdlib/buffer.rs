//! `strings.Builder`, `bytes.Buffer` and both packages' `Reader`.

use std::rc::Rc;

use super::io;
use super::text::{Text, bytes, encode, fill};
use crate::{Definition, Go, Native, Object, Pointer, Result, Stop, Type, Value, native};

#[derive(Clone)]
pub struct Buffer {
    package: &'static str,
    name: &'static str,
    bytes: Vec<u8>,
    read: usize,
}

impl Object for Buffer {
    fn go_type(&self) -> Type {
        Self::ty(self.package, self.name)
    }
}

impl Buffer {
    pub fn ty(package: &'static str, name: &'static str) -> Type {
        Type::host(package, name, move || {
            let definition = Definition::object(Self { package, name, bytes: Vec::new(), read: 0 });
            match name {
                "Builder" => definition.pointer_methods(writing),
                "Reader" => definition.pointer_methods(reading),
                _ => definition.pointer_methods(buffer).pointer_methods(reading),
            }
        })
    }

    /// A pointer to a new buffer.
    pub fn holding(package: &'static str, name: &'static str, content: &[u8]) -> Value {
        Value::new(Self { package, name, bytes: content.to_vec(), read: 0 }).boxed()
    }

    fn unread(&self) -> &[u8] {
        self.bytes.get(self.read..).unwrap_or_default()
    }
}

/// Unlike a `Builder`, a nil `Buffer` can be printed.
fn buffer(name: &str) -> Option<Native> {
    if name != "String" {
        return writing(name);
    }
    Some(native!(|this: &Value| match this.is_nil() {
        true => Value::string("<nil>"),
        false => Value::string(this.to::<Rc<Buffer>>()?.unread()),
    }))
}

fn writing(name: &str) -> Option<Native> {
    Some(match name {
        "Write" | "WriteString" => native!(|go, this: Pointer, text: Text| write(go, &this, &text)?),
        "WriteRune" => native!(|go, this: Pointer, rune: char| write(go, &this, &encode(rune))?),
        "WriteByte" => native!(|go, this: Pointer, byte: u8| write(go, &this, &[byte])?.1),
        "String" => native!(|this: Rc<Buffer>| Value::string(this.unread())),
        "Bytes" => native!(|this: Rc<Buffer>| bytes(this.unread())),
        "Len" => native!(|this: Rc<Buffer>| this.unread().len()),
        "Grow" => native!(|| ()),
        "Reset" | "Truncate" => native!(|this: Pointer, ..length: usize| {
            let length = length.first().copied().unwrap_or(0);
            let truncate = |buffer: &mut Buffer| {
                (length <= buffer.unread().len()).then(|| buffer.bytes.truncate(buffer.read + length))
            };
            this.update(truncate)?.ok_or_else(|| Stop::panic("bytes.Buffer: truncation out of range"))?
        }),
        "ReadFrom" => native!(|go, this: Pointer, reader: &Value| {
            let (content, error) = io::read_all(go, reader)?;
            (write(go, &this, &content)?.0 as i64, error)
        }),
        _ => return None,
    })
}

fn reading(name: &str) -> Option<Native> {
    Some(match name {
        "Len" => native!(|this: Rc<Buffer>| this.unread().len()),
        "Size" => native!(|this: Rc<Buffer>| this.bytes.len() as i64),
        "Read" => native!(|go, this: Pointer, target: crate::Slice| {
            let content = take(&this, &|_| target.len())?;
            (fill(&target, &content)?, end_if(go, content.is_empty() && !target.is_empty())?)
        }),
        "ReadByte" => native!(|go, this: Pointer| {
            let byte = take(&this, &|_| 1)?.pop();
            (byte.unwrap_or(0), end_if(go, byte.is_none())?)
        }),
        "ReadRune" => native!(|go, this: Pointer| {
            let content = take(&this, &|rest| crate::utf8::decode(rest).1)?;
            let rune = if content.is_empty() { '\0' } else { crate::utf8::decode(&content).0 };
            (rune, content.len(), end_if(go, content.is_empty())?)
        }),
        "ReadString" => native!(|go, this: Pointer, delimiter: u8| {
            let content = take(&this, &|rest| memchr::memchr(delimiter, rest).map_or(usize::MAX, |at| at + 1))?;
            (Value::string(&content), end_if(go, content.last() != Some(&delimiter))?)
        }),
        "Next" => native!(|this: Pointer, count: usize| take(&this, &|_| count)?),
        _ => return None,
    })
}

fn write(go: &mut Go, this: &Pointer, content: &[u8]) -> Result<(usize, Value)> {
    go.allocate(content.len())?;
    this.update(|buffer: &mut Buffer| buffer.bytes.extend_from_slice(content))?;
    Ok((content.len(), Value::NIL))
}

/// Reads at most as many bytes as `count` asks for, given the unread ones.
pub fn take(this: &Pointer, count: &dyn Fn(&[u8]) -> usize) -> Result<Vec<u8>> {
    this.update(|buffer: &mut Buffer| {
        let unread = buffer.unread();
        let taken = unread.get(..count(unread)).unwrap_or(unread).to_vec();
        buffer.read += taken.len();
        taken
    })
}

fn end_if(go: &mut Go, ended: bool) -> Result<Value> {
    if ended { io::eof(go) } else { Ok(Value::NIL) }
}
