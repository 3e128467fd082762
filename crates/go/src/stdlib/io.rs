//! The part of package `io` that works on memory.

use super::buffer::{self, Buffer};
use super::text::{Text, bytes};
use super::{interface, variable};
use crate::{Definition, Error, Field, Go, Member, Result, Slice, Type, Value, native};

const INTERFACES: &[(&str, &[&str])] = &[
    ("Reader", &["Read"]),
    ("Writer", &["Write"]),
    ("Closer", &["Close"]),
    ("ReadCloser", &["Read", "Close"]),
    ("WriteCloser", &["Write", "Close"]),
    ("ReadWriter", &["Read", "Write"]),
    ("StringWriter", &["WriteString"]),
];

pub fn member(name: &str) -> Option<Member> {
    Some(match name {
        "EOF" => Member::value(Error::new("EOF")),
        "ErrUnexpectedEOF" => Member::value(Error::new("unexpected EOF")),
        "Discard" => Type::host("io", "discard", || {
            Definition::new(Type::structure([]))
                .methods(|name| (name == "Write").then(|| native!(|_, text: Text| (text.len(), Value::NIL))))
        })
        .zero()
        .into(),
        "NopCloser" => native!(|reader: Value| Value::structure(nop_closer(), [("Reader", reader)])).into(),
        "WriteString" => native!(|go, writer: &Value, text: &[u8]| write(go, writer, text)?).into(),
        "ReadAll" => native!(|go, reader: &Value| read_all(go, reader)?).into(),
        "Copy" => native!(|go, writer: &Value, reader: &Value| {
            let (content, error) = read_all(go, reader)?;
            let written = write(go, writer, &content)?;
            (written.result(0).to::<i64>()?, if error.is_nil() { written.result(1) } else { error })
        })
        .into(),
        _ => interface("io", name, INTERFACES)?.into(),
    })
}

fn nop_closer() -> Type {
    Type::host("io", "nopCloser", || {
        Definition::new(Type::structure([Field::embed(interface("io", "Reader", INTERFACES).unwrap_or(Type::ANY))]))
            .methods(|name| (name == "Close").then(|| native!(|| Value::NIL)))
    })
}

pub fn eof(go: &mut Go) -> Result<Value> {
    variable(go, "io", "EOF")
}

/// The results of the writer's `Write`.
pub fn write(go: &mut Go, writer: &Value, content: &[u8]) -> Result<Value> {
    go.call_method(writer, "Write", &[bytes(content)])
}

/// All that a reader has left, and the error that ended it early.
pub fn read_all(go: &mut Go, reader: &Value) -> Result<(Vec<u8>, Value)> {
    if reader.indirect()?.as_object::<Buffer>().is_some() {
        return Ok((buffer::take(&reader.to()?, &<[u8]>::len)?, Value::NIL));
    }
    let (mut content, chunk) = (Vec::new(), [bytes(&[0; 512])]);
    loop {
        let results = go.call_method(reader, "Read", &chunk)?;
        let read = chunk[0].to::<Slice>()?.window(0..results.result(0).to()?);
        go.allocate(read.len() + 1)?;
        for byte in read.to_vec() {
            content.push(byte.to()?);
        }
        let error = results.result(1);
        if !error.known()?.is_nil() {
            return Ok((content, if error.equals(&eof(go)?)? { Value::NIL } else { error }));
        }
    }
}
