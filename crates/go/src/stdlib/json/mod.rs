//! Package `encoding/json`.

mod decode;
mod encode;
mod fields;
mod stream;

use planlens_golib::json::{self, Error};

use super::text::{Text, bytes, bytes_type};
use super::{error_type, interface, io, strconv};
use crate::{Definition, Field, Go, Member, Pointer, Result, Stop, Type, Value, native};

const PATH: &str = "encoding/json";
/// The most that indenting may write.
const MAX_INDENTED: usize = 32 << 20;

/// A result, or the Go error that takes its place.
type Fallible<T> = Result<Result<T, crate::Error>>;

pub fn member(name: &str) -> Option<Member> {
    let function = match name {
        "Valid" => native!(|text: Text| checked(&text)?.is_ok()),
        "Marshal" => native!(|go, value: &Value| encode::marshal(go, value, true)?.map(String::into_bytes)),
        "MarshalIndent" => {
            native!(|go, value: &Value, prefix: &str, step: &str| match encode::marshal(go, value, true)? {
                Ok(text) => Ok(indent(&text, prefix, step)?.into_bytes()),
                Err(error) => Err(error),
            })
        }
        "Unmarshal" => native!(|go, text: Text, target: &Value| match checked(&text)? {
            Ok(node) => decode::unmarshal(go, &node, target, decode::Options::default())?,
            Err(error) => error.0,
        }),
        "Compact" | "Indent" => native!(|go, buffer: &Value, text: Text, ..layout: &str| {
            if let Err(error) = checked(&text)? {
                return Ok(error.0);
            }
            let mut result = String::new();
            match layout[..] {
                [prefix, step] => result = indent(text.utf8()?, prefix, step)?,
                _ => json::compact(&mut result, text.utf8()?, false),
            }
            io::write(go, buffer, result.as_bytes())?.result(1)
        }),
        "NewDecoder" => native!(|reader: Value| stream::decoder(reader)),
        "NewEncoder" => native!(|writer: Value| stream::encoder(writer)),
        _ => return declared_type(name).map(Member::from),
    };
    Some(function.into())
}

fn declared_type(name: &str) -> Option<Type> {
    Some(match name {
        "RawMessage" => Type::host(PATH, name, raw_message),
        "Number" => number_type(),
        "Decoder" => stream::decoder_type(),
        "Encoder" => stream::encoder_type(),
        "SyntaxError" => syntax_error_type(),
        "UnmarshalTypeError" => decode::type_error_type(),
        "MarshalerError" => marshaler_error_type(),
        _ => interface(PATH, name, &[("Marshaler", &["MarshalJSON"]), ("Unmarshaler", &["UnmarshalJSON"])])?,
    })
}

fn raw_message() -> Definition {
    Definition::new(bytes_type())
        .methods(|name| {
            (name == "MarshalJSON").then(|| {
                native!(|this: Value| {
                    (if this.is_nil() { bytes(b"null") } else { this.with_type(bytes_type()) }, Value::NIL)
                })
            })
        })
        .pointer_methods(|name| {
            (name == "UnmarshalJSON").then(|| {
                native!(|this: Pointer, text: Text| {
                    this.store(bytes(&text));
                    Value::NIL
                })
            })
        })
}

fn number_type() -> Type {
    Type::host(PATH, "Number", || {
        Definition::new(Type::STRING).methods(|name| {
            Some(match name {
                "String" => native!(|this: &[u8]| this),
                "Float64" => native!(|go, this: &str| strconv::parse_float(go, this, 64)?),
                "Int64" => native!(|go, this: &str| {
                    strconv::outcome(go, "ParseInt", this, Type::INT64, strconv::parse_integer(this, 10, 64, true))?
                }),
                _ => return None,
            })
        })
    })
}

fn checked(text: &[u8]) -> Fallible<json::Node<'_>> {
    json::parse(text).map_or_else(|error| syntax_error(error, text.len()).map(Err), |node| Ok(Ok(node)))
}

fn syntax_error(error: Error, length: usize) -> Result<crate::Error> {
    let invalid =
        |byte: u8, context| format!("invalid character {} {context}", strconv::quote_rune(byte.into(), false));
    let (message, offset) = match error {
        Error::Invalid(byte, offset, context) => (invalid(byte, context), offset),
        Error::Ended(Some(context)) => (invalid(b' ', context), length),
        Error::Ended(None) => ("unexpected end of JSON input".into(), length),
        Error::TooDeep => return Err(Stop::unsupported("JSON that is nested so deeply")),
    };
    let fields = [("msg", Value::new(message)), ("Offset", Value::new(offset as i64))];
    Ok(crate::Error(Value::structure(syntax_error_type(), fields).boxed()))
}

fn syntax_error_type() -> Type {
    Type::host(PATH, "SyntaxError", || {
        Definition::new(Type::structure([Field::new("msg", Type::STRING), Field::new("Offset", Type::INT64)]))
            .methods(|name| (name == "Error").then(|| native!(|this: &Value| this.field("msg")?)))
    })
}

fn marshaler_error_type() -> Type {
    error_type(PATH, "MarshalerError", "json: error calling %s for type %s: %v", &["method", "typeName", "Err"])
}

fn indent(text: &str, prefix: &str, step: &str) -> Result<String> {
    json::indent(text, prefix, step, MAX_INDENTED).ok_or_else(|| crate::Limit::Memory.into())
}

/// Whether the error that a call gave is not nil.
fn failed(error: &Value) -> Result<bool> {
    Ok(!error.known()?.is_nil())
}

/// Whether Go treats a slice as bytes, to be written in base64.
fn is_bytes(go: &Go, ty: &Type) -> bool {
    let is_byte =
        |ty: &Type| ty.kind() == crate::Kind::Uint8 && !go.has_method(&Type::pointer(ty.clone()), "MarshalJSON");
    ty.kind() == crate::Kind::Slice && ty.element().is_some_and(is_byte)
}
