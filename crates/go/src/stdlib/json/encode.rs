//! `json.Marshal`.

use std::collections::BTreeMap;

use planlens_golib::json;

use super::{Fallible, checked, failed, fields, is_bytes, marshaler_error_type, number_type};
use crate::stdlib::base64::Encoding;
use crate::stdlib::fmt::format_float;
use crate::stdlib::text::{Text, quoted};
use crate::{Data, Error, Go, Kind, Result, Stop, Str, Type, Value};

pub fn marshal(go: &mut Go, value: &Value, escape_html: bool) -> Fallible<String> {
    let mut encoder = Encoder { out: String::new(), escape_html, error: None };
    encoder.value(go, value, false)?;
    Ok(encoder.error.map_or(Ok(encoder.out), Err))
}

struct Encoder {
    out: String,
    escape_html: bool,
    /// Nothing more is encoded after it.
    error: Option<Error>,
}

impl Encoder {
    /// Methods that take a pointer count only for an addressable value.
    fn value(&mut self, go: &mut Go, value: &Value, addressable: bool) -> Result<()> {
        if self.error.is_some() {
            return Ok(());
        }
        let is_null = value.known()?.is_nil() && matches!(value.ty.kind(), Kind::Pointer | Kind::Invalid);
        let receiver = if addressable && value.ty.name().is_some() { value.clone().boxed() } else { value.clone() };
        match ["MarshalJSON", "MarshalText"].into_iter().find(|method| !is_null && go.has_method(&receiver.ty, method))
        {
            Some(method) => self.by_method(go, &receiver, method, &value.ty),
            None => go.nested(|go| self.by_kind(go, value, addressable)),
        }
    }

    fn by_method(&mut self, go: &mut Go, receiver: &Value, method: &str, ty: &Type) -> Result<()> {
        let results = go.call_method(receiver, method, &[])?;
        let (text, mut error) = (results.result(0), results.result(1));
        if !failed(&error)? {
            let text: Text = text.to()?;
            if method == "MarshalText" {
                return self.string(go, &text);
            }
            match checked(&text)? {
                Ok(_) => {
                    json::compact(&mut self.out, text.utf8()?, self.escape_html);
                    return go.allocate(text.len());
                }
                Err(invalid) => error = invalid.0,
            }
        }
        let fields = [("method", Value::new(method)), ("typeName", Value::new(ty.to_string())), ("Err", error)];
        self.error = Some(Error(Value::structure(marshaler_error_type(), fields).boxed()));
        Ok(())
    }

    fn by_kind(&mut self, go: &mut Go, value: &Value, addressable: bool) -> Result<()> {
        go.allocate(16)?;
        match &value.data {
            _ if !is_supported(go, &value.ty) => self.refuse(format!("unsupported type: {}", value.ty)),
            Data::Nil => self.out += "null",
            Data::Bool(flag) => self.out += &flag.to_string(),
            Data::Int(_) | Data::Uint(_) => self.out += &value.to::<i128>()?.to_string(),
            Data::Float(number) => self.float(*number, value.ty.kind().bits()),
            Data::Str(_) if value.ty == number_type() => self.number(value.to()?),
            Data::Str(text) => self.string(go, text)?,
            Data::Pointer(pointer) => {
                self.value(go, &pointer.load(), pointer.target_type().kind() != Kind::Interface)?
            }
            Data::Slice(_) if is_bytes(go, &value.ty) => {
                self.string(go, Encoding::STANDARD.encode(&value.to::<Text>()?).as_bytes())?;
            }
            Data::Slice(_) | Data::Array(_) => {
                let addressable = (addressable || value.ty.kind() == Kind::Slice)
                    && value.ty.element().is_some_and(|element| element.kind() != Kind::Interface);
                self.out.push('[');
                for element in value.elements()? {
                    self.separate();
                    self.value(go, &element, addressable)?;
                }
                self.out.push(']');
            }
            Data::Map(_) => self.map(go, value)?,
            _ => self.structure(go, value, addressable)?,
        }
        Ok(())
    }

    fn refuse(&mut self, message: String) {
        self.error = Some(Error::new(format!("json: {message}")));
    }

    fn separate(&mut self) {
        if !self.out.ends_with(['[', '{']) {
            self.out.push(',');
        }
    }

    fn string(&mut self, go: &mut Go, text: &[u8]) -> Result<()> {
        go.allocate(text.len())?;
        json::quote(&mut self.out, text, self.escape_html);
        Ok(())
    }

    fn key(&mut self, go: &mut Go, key: &[u8]) -> Result<()> {
        self.separate();
        self.string(go, key)?;
        self.out.push(':');
        Ok(())
    }

    fn float(&mut self, number: f64, bits: u32) {
        let size = if bits == 32 { (1e-6_f32.into())..(1e21_f32.into()) } else { 1e-6..1e21 };
        let verb = if number == 0.0 || size.contains(&number.abs()) { b'f' } else { b'e' };
        let text = format_float(number, verb, None, bits).replace("e-0", "e-");
        if number.is_finite() { self.out += &text } else { self.refuse(format!("unsupported value: {text}")) }
    }

    fn number(&mut self, text: &str) {
        match json::parse(text.as_bytes()).map(|node| node.content) {
            Ok(json::Content::Number(number)) if number == text => self.out += text,
            _ if text.is_empty() => self.out.push('0'),
            _ => self.refuse(format!("invalid number literal {}", quoted(text))),
        }
    }

    fn map(&mut self, go: &mut Go, map: &Value) -> Result<()> {
        let mut sorted = BTreeMap::<Str, _>::new();
        for (key, value) in map.entries()? {
            let name = match key.ty.kind() {
                Kind::String => key.to()?,
                _ if go.has_method(&key.ty, "MarshalText") => {
                    go.call_method(&key, "MarshalText", &[])?.result(0).to::<Vec<u8>>()?.into()
                }
                _ => key.to::<i128>()?.to_string().as_bytes().into(),
            };
            sorted.insert(name, value);
        }
        self.out.push('{');
        for (name, value) in sorted {
            self.key(go, &name)?;
            self.value(go, &value, false)?;
        }
        self.out.push('}');
        Ok(())
    }

    fn structure(&mut self, go: &mut Go, structure: &Value, addressable: bool) -> Result<()> {
        self.out.push('{');
        for member in fields::members(&structure.ty)? {
            let reach = |value: Value, &index: &usize| Some(value.indirect().ok()?.part(index));
            let Some(value) = member.path.iter().try_fold(structure.clone(), reach) else { continue };
            let boxed = member.ty.kind() == Kind::Interface;
            let (omits_empty, omits_zero) = (member.has("omitempty"), member.has("omitzero"));
            let omitted = match boxed {
                true => (omits_empty || omits_zero) && value.is_nil(),
                false => omits_empty && is_empty(&value)? || omits_zero && is_zero(go, &value)?,
            };
            if omitted {
                continue;
            }
            self.key(go, member.name.as_bytes())?;
            let start = self.out.len();
            self.value(go, &value, addressable && !boxed)?;
            if member.is_quoted() && !value.is_nil() && !go.has_method(&value.ty, "MarshalJSON") {
                let inner = self.out.split_off(start);
                self.string(go, inner.as_bytes())?;
            }
        }
        self.out.push('}');
        Ok(())
    }
}

fn is_supported(go: &Go, ty: &Type) -> bool {
    let is_key =
        |key: &Type| key.kind() == Kind::String || key.kind().is_integer() || go.has_method(key, "MarshalText");
    !matches!(ty.kind(), Kind::Func | Kind::Chan) && ty.key().is_none_or(is_key)
}

fn is_empty(value: &Value) -> Result<bool> {
    Ok(match &value.data {
        Data::Slice(slice) => slice.is_empty(),
        Data::Array(items) => items.is_empty(),
        Data::Map(map) => map.count()? == 0,
        Data::Struct(_) | Data::Object(_) => false,
        _ => is_zero_value(value)?,
    })
}

fn is_zero(go: &mut Go, value: &Value) -> Result<bool> {
    if !value.is_nil() && go.has_method(&value.ty, "IsZero") {
        return go.call_method(value, "IsZero", &[])?.to();
    }
    is_zero_value(value)
}

fn is_zero_value(value: &Value) -> Result<bool> {
    match &value.data {
        Data::Struct(items) | Data::Array(items) => {
            items.iter().try_fold(true, |zero, item| Ok::<_, Stop>(zero && is_zero_value(item)?))
        }
        _ if value.known()?.is_nil() || value.ty.kind().is_nillable() => Ok(value.is_nil()),
        _ => value.equals(&value.ty.zero()),
    }
}
