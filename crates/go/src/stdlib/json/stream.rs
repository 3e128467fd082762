//! `json.Decoder` and `json.Encoder`.

use std::rc::Rc;

use planlens_golib::json::{self, Error};

use super::decode::{Options, unmarshal};
use super::{PATH, encode, failed, indent, syntax_error};
use crate::stdlib::{io, variable};
use crate::{Definition, Go, Native, Object, Pointer, Result, Str, Type, Value, native};

#[derive(Clone, Default)]
struct Decoder {
    /// Until the first use, which reads it all.
    reader: Option<Value>,
    text: Str,
    read: usize,
    options: Options,
}

#[derive(Clone)]
struct Encoder {
    writer: Value,
    escape_html: bool,
    layout: [String; 2],
}

pub fn decoder(reader: Value) -> Value {
    Value::new(Decoder { reader: Some(reader), ..Decoder::default() }).boxed()
}

pub fn encoder(writer: Value) -> Value {
    Value::new(Encoder::new(writer)).boxed()
}

pub fn decoder_type() -> Type {
    Type::host(PATH, "Decoder", || Definition::object(Decoder::default()).pointer_methods(decoder_method))
}

pub fn encoder_type() -> Type {
    Type::host(PATH, "Encoder", || Definition::object(Encoder::new(Value::NIL)).pointer_methods(encoder_method))
}

impl Object for Decoder {
    fn go_type(&self) -> Type {
        decoder_type()
    }
}

impl Object for Encoder {
    fn go_type(&self) -> Type {
        encoder_type()
    }
}

impl Encoder {
    fn new(writer: Value) -> Self {
        Self { writer, escape_html: true, layout: Default::default() }
    }
}

fn filled(go: &mut Go, this: &Pointer) -> Result<Decoder> {
    if let Some(reader) = this.update(|decoder: &mut Decoder| decoder.reader.take())? {
        let (text, error) = io::read_all(go, &reader)?;
        if failed(&error)? {
            return Err(crate::Stop::unsupported("decoding from a reader that fails"));
        }
        this.update(|decoder: &mut Decoder| decoder.text = text.into())?;
    }
    this.load().to::<&Decoder>().cloned()
}

fn decoder_method(name: &str) -> Option<Native> {
    Some(match name {
        "UseNumber" => native!(|this: Pointer| this.update(|this: &mut Decoder| this.options.use_number = true)?),
        "DisallowUnknownFields" => {
            native!(|this: Pointer| this.update(|this: &mut Decoder| this.options.refuse_unknown_fields = true)?)
        }
        "InputOffset" => native!(|this: Rc<Decoder>| this.read as i64),
        "More" => native!(|go, this: Pointer| {
            let decoder = filled(go, &this)?;
            !matches!(decoder.text[decoder.read..].trim_ascii_start(), [] | [b']' | b'}', ..])
        }),
        "Decode" => native!(|go, this: Pointer, target: &Value| {
            let decoder = filled(go, &this)?;
            let rest = &decoder.text[decoder.read..];
            match json::parse_first(rest) {
                Ok((node, length)) => {
                    this.update(|this: &mut Decoder| this.read += length)?;
                    unmarshal(go, &node, target, decoder.options)?
                }
                Err(Error::Ended(_)) if rest.trim_ascii().is_empty() => io::eof(go)?,
                Err(Error::Ended(_)) => variable(go, "io", "ErrUnexpectedEOF")?,
                Err(error) => syntax_error(error, rest.len())?.0,
            }
        }),
        _ => return None,
    })
}

fn encoder_method(name: &str) -> Option<Native> {
    Some(match name {
        "SetEscapeHTML" => native!(|this: Pointer, on: bool| this.update(|this: &mut Encoder| this.escape_html = on)?),
        "SetIndent" => native!(|this: Pointer, prefix: String, step: String| {
            this.update(|this: &mut Encoder| this.layout = [prefix, step])?
        }),
        "Encode" => native!(|go, this: Rc<Encoder>, value: &Value| {
            let text = match (encode::marshal(go, value, this.escape_html)?, &this.layout) {
                (Err(error), _) => return Ok(error.0),
                (Ok(text), [prefix, step]) if prefix.is_empty() && step.is_empty() => text,
                (Ok(text), [prefix, step]) => indent(&text, prefix, step)?,
            };
            io::write(go, &this.writer, (text + "\n").as_bytes())?.result(1)
        }),
        _ => return None,
    })
}
