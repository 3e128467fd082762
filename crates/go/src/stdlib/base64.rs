//! Package `encoding/base64`.

use base64::Engine;
use base64::alphabet::{STANDARD, URL_SAFE};
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

use super::text::{Text, append, fill};
use crate::{Definition, Member, Native, Object, Slice, Stop, Type, Value, native};

#[derive(Clone, Copy)]
pub struct Encoding {
    url: bool,
    padded: bool,
    strict: bool,
}

pub fn member(name: &str) -> Option<Member> {
    Some(match name {
        "StdEncoding" | "URLEncoding" | "RawStdEncoding" | "RawURLEncoding" => {
            Encoding { url: name.contains("URL"), padded: !name.starts_with("Raw"), strict: false }.pointer().into()
        }
        "StdPadding" => Member::value('='),
        "NoPadding" => Member::value(-1_i32),
        "Encoding" => Encoding::STANDARD.go_type().into(),
        "CorruptInputError" => corrupt_input_type().into(),
        _ => return None,
    })
}

impl Object for Encoding {
    fn go_type(&self) -> Type {
        Type::host("encoding/base64", "Encoding", || Definition::object(Self::STANDARD).methods(method))
    }
}

fn method(name: &str) -> Option<Native> {
    Some(match name {
        "EncodeToString" => native!(|this: &Encoding, content: Text| this.encode(&content)),
        "Encode" => native!(|this: &Encoding, target: Slice, content: Text| {
            fill(&target, this.encode(&content).as_bytes())?;
        }),
        "AppendEncode" => native!(|go, this: &Encoding, target: &Value, content: Text| {
            append(go, target, this.encode(&content).as_bytes())?
        }),
        "DecodeString" => native!(|this: &Encoding, text: Text| this.decode(&text)),
        "Decode" => native!(|this: &Encoding, target: Slice, text: Text| {
            let (content, error) = this.decode(&text);
            (fill(&target, &content)?, error)
        }),
        "EncodedLen" => native!(|this: &Encoding, length: usize| base64::encoded_len(length, this.padded).unwrap_or(0)),
        "DecodedLen" => native!(|this: &Encoding, length: usize| {
            length / 4 * 3 + if this.padded { 0 } else { length % 4 * 6 / 8 }
        }),
        "Strict" => native!(|this: &Encoding| Encoding { strict: true, ..*this }.pointer()),
        "WithPadding" => native!(|this: &Encoding, padding: i32| match padding {
            -1 | 0x3d => Encoding { padded: padding != -1, ..*this }.pointer(),
            _ => return Err(Stop::unsupported("padding other than =")),
        }),
        _ => return None,
    })
}

impl Encoding {
    pub const STANDARD: Self = Self { url: false, padded: true, strict: false };

    fn pointer(self) -> Value {
        Value::new(self).boxed()
    }

    fn engine(self) -> GeneralPurpose {
        let config = GeneralPurposeConfig::new()
            .with_encode_padding(self.padded)
            .with_decode_allow_trailing_bits(!self.strict)
            .with_decode_padding_mode(DecodePaddingMode::RequireNone);
        GeneralPurpose::new(if self.url { &URL_SAFE } else { &STANDARD }, config)
    }

    pub fn encode(self, content: &[u8]) -> String {
        self.engine().encode(content)
    }

    /// As much as is valid, and an error or nil. Go skips line breaks, and has its own idea of where a fault lies.
    pub fn decode(self, text: &[u8]) -> (Vec<u8>, Value) {
        let (places, symbols): (Vec<_>, Vec<u8>) =
            text.iter().enumerate().filter(|(_, byte)| !matches!(byte, b'\r' | b'\n')).unzip();
        let place = |at: usize| places.get(at).copied().unwrap_or(text.len());
        let extra = if self.url { b"-_" } else { b"+/" };
        let digits = symbols.iter().take_while(|byte| byte.is_ascii_alphanumeric() || extra.contains(byte)).count();
        let (loose, whole) = (digits % 4, digits / 4 * 4);
        let (mut valid, mut fault) = match (loose, &symbols[digits..]) {
            (0, []) => (digits, None),
            (2.., []) if !self.padded => (digits, None),
            (_, []) => (whole, Some(text.len() - loose)),
            (2, [b'=', b'=', rest @ ..]) | (3, [b'=', rest @ ..]) if self.padded => {
                (digits, (!rest.is_empty()).then(|| place(whole + 4)))
            }
            (2, [b'=']) if self.padded => (whole, Some(text.len())),
            (2, [b'=', ..]) if self.padded => (whole, Some(place(digits + 1) - 1)),
            _ => (whole, Some(place(digits))),
        };
        if self.engine().decode(&symbols[whole..valid]).is_err() {
            let end = if self.padded { place(whole + 4) } else { text.len() };
            (valid, fault) = (whole, Some(end + loose - 4));
        }
        let error = fault.map_or(Value::NIL, |at| Value::integer(corrupt_input_type(), at as i128));
        (self.engine().decode(&symbols[..valid]).unwrap_or_default(), error)
    }
}

fn corrupt_input_type() -> Type {
    Type::host("encoding/base64", "CorruptInputError", || {
        Definition::new(Type::INT64).methods(|name| {
            (name == "Error").then(|| native!(|this: i64| format!("illegal base64 data at input byte {this}")))
        })
    })
}
