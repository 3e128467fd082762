//! Package `encoding/hex`.

use super::text::{Text, append, fill};
use super::variable;
use crate::{Definition, Error, Go, Member, Result, Slice, Type, Value, native};

pub fn member(name: &str) -> Option<Member> {
    let function = match name {
        "ErrLength" => return Some(Member::value(Error::new("encoding/hex: odd length hex string"))),
        "InvalidByteError" => return Some(invalid_byte_type().into()),
        "EncodedLen" => native!(|length: i64| Value::int(length.wrapping_mul(2))),
        "DecodedLen" => native!(|length: i64| Value::int(length / 2)),
        "EncodeToString" => native!(|content: Text| encode(&content)),
        "Encode" => native!(|target: Slice, content: Text| fill(&target, encode(&content).as_bytes())?),
        "AppendEncode" => native!(|go, target: &Value, content: Text| append(go, target, encode(&content).as_bytes())?),
        "DecodeString" => native!(|go, text: Text| decode(go, &text)?),
        "Decode" => native!(|go, target: Slice, text: Text| {
            let (content, error) = decode(go, &text)?;
            (fill(&target, &content)?, error)
        }),
        _ => return None,
    };
    Some(function.into())
}

pub fn encode(content: &[u8]) -> String {
    content
        .iter()
        .flat_map(|byte| [byte >> 4, byte & 15])
        .filter_map(|half| char::from_digit(half.into(), 16))
        .collect()
}

/// As much as is valid, and an error or nil.
fn decode(go: &mut Go, text: &[u8]) -> Result<(Vec<u8>, Value)> {
    let halves: Vec<_> = text.iter().map_while(|&digit| char::from(digit).to_digit(16)).collect();
    let error = match text.get(halves.len()) {
        Some(&invalid) => Value::integer(invalid_byte_type(), invalid.into()),
        None if text.len() % 2 == 1 => variable(go, "encoding/hex", "ErrLength")?,
        None => Value::NIL,
    };
    Ok((halves.as_chunks().0.iter().map(|[high, low]| (high << 4 | low) as u8).collect(), error))
}

fn invalid_byte_type() -> Type {
    Type::host("encoding/hex", "InvalidByteError", || {
        Definition::new(Type::BYTE).methods(|name| {
            (name == "Error")
                .then(|| native!(|go, this: char| go.format("encoding/hex: invalid byte: %#U", &[Value::new(this)])?))
        })
    })
}
