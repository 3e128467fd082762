//! Encodings and hashes.

use std::fmt::Write;

use base64::Engine;
use base64::engine::{GeneralPurpose, general_purpose};
use md5::Md5;
use planlens_value::{Type, Value, json};
use sha1::Sha1;
use sha2::{Digest, Sha256, Sha512};

use super::builtin::{Parameter, Shape, any, function, text};
use super::strings::known_start;
use super::{Argument, Builtin, Failure, Outcome, csv, string, unknown, yaml};
use crate::limits::Limit;

const TEXT: &[Parameter] = &[text("str")];
const BASE64: GeneralPurpose =
    GeneralPurpose::new(&base64::alphabet::STANDARD, general_purpose::PAD.with_decode_allow_trailing_bits(true));

pub const TABLE: &[Builtin] = &[
    function("base64decode", TEXT, Shape::String, |a| decode(&from_base64(a[0].text())?, Encoding::Utf8)),
    function("base64encode", TEXT, Shape::String, |a| Ok(base64(a[0].text().as_bytes()))),
    function("base64sha256", TEXT, Shape::String, |a| Ok(base64(&Sha256::digest(a[0].text())))),
    function("base64sha512", TEXT, Shape::String, |a| Ok(base64(&Sha512::digest(a[0].text())))),
    function("csvdecode", TEXT, Shape::Any, csv::decode),
    function("jsondecode", TEXT, Shape::Any, json_decode).maybe_null(),
    function("jsonencode", &[any("val").or_null().or_unknown()], Shape::String, json_encode),
    function("md5", TEXT, Shape::String, |a| Ok(string(&hex(&Md5::digest(a[0].text()))))),
    function("sha1", TEXT, Shape::String, |a| Ok(string(&hex(&Sha1::digest(a[0].text()))))),
    function("sha256", TEXT, Shape::String, |a| Ok(string(&hex(&Sha256::digest(a[0].text()))))),
    function("sha512", TEXT, Shape::String, |a| Ok(string(&hex(&Sha512::digest(a[0].text()))))),
    function("textdecodebase64", &[text("source"), text("encoding")], Shape::String, text_decode),
    function("textencodebase64", &[text("string"), text("encoding")], Shape::String, text_encode),
    function("urlencode", TEXT, Shape::String, url_encode),
    function("uuidv5", &[text("namespace"), text("name")], Shape::String, uuid_v5),
    function("yamldecode", &[text("src")], Shape::Any, |a| a[0].as_str().map_or(unknown(Type::Dynamic), yaml::decode))
        .maybe_null(),
    function("yamlencode", &[any("value").or_null().wholly_known()], Shape::String, |a| yaml::encode(&a[0]))
        .maybe_null(),
];

#[derive(Clone, Copy)]
enum Encoding {
    Utf8,
    Utf16 { is_big_endian: bool },
    Latin1,
}

impl Encoding {
    fn named(name: &Value) -> Result<Self, Failure> {
        Ok(match name.text().to_ascii_uppercase().as_str() {
            "UTF-8" => Self::Utf8,
            "UTF-16LE" => Self::Utf16 { is_big_endian: false },
            "UTF-16BE" => Self::Utf16 { is_big_endian: true },
            "ISO-8859-1" | "LATIN1" => Self::Latin1,
            _ => return Err(Failure::not_simulated(Type::String)),
        })
    }
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().fold(String::new(), |text, byte| text + &format!("{byte:02x}"))
}

fn base64(bytes: &[u8]) -> Value {
    string(&BASE64.encode(bytes))
}

fn from_base64(text: &str) -> Result<Vec<u8>, Failure> {
    BASE64.decode(text.replace(['\r', '\n'], "")).map_err(|_| Failure::call("it is not valid base64"))
}

fn decode(bytes: &[u8], encoding: Encoding) -> Outcome {
    let text = match (encoding, bytes.as_chunks()) {
        (Encoding::Utf8, _) => String::from_utf8(bytes.to_vec()).ok(),
        (Encoding::Latin1, _) => Some(bytes.iter().copied().map(char::from).collect()),
        (Encoding::Utf16 { is_big_endian }, (pairs, odd)) => {
            let units = pairs.iter().copied().map(if is_big_endian { u16::from_be_bytes } else { u16::from_le_bytes });
            String::from_utf16(&Vec::from_iter(units)).ok().filter(|_| odd.is_empty())
        }
    };
    text.map(|text| string(&text)).ok_or_else(|| Failure::call("the decoded bytes are not text"))
}

fn text_decode(arguments: &[Value]) -> Outcome {
    let encoding = Encoding::named(&arguments[1])?;
    from_base64(arguments[0].text()).and_then(|bytes| decode(&bytes, encoding)).map_err(|failure| failure.blaming(0))
}

fn text_encode(arguments: &[Value]) -> Outcome {
    let text = arguments[0].text();
    let bytes = match Encoding::named(&arguments[1])? {
        Encoding::Utf8 => Some(text.as_bytes().to_vec()),
        Encoding::Latin1 => text.chars().map(|c| u8::try_from(c).ok()).collect(),
        Encoding::Utf16 { is_big_endian } => Some(
            text.encode_utf16().flat_map(if is_big_endian { u16::to_be_bytes } else { u16::to_le_bytes }).collect(),
        ),
    };
    bytes.map(|bytes| base64(&bytes)).ok_or_else(|| Failure::argument(0, "the encoding lacks one of its characters"))
}

fn url_encode(arguments: &[Value]) -> Outcome {
    let mut encoded = String::new();
    for byte in arguments[0].text().bytes() {
        match byte {
            b' ' => encoded.push('+'),
            _ if byte.is_ascii_alphanumeric() || b"-_.~".contains(&byte) => encoded.push(byte.into()),
            _ => _ = write!(encoded, "%{byte:02X}"),
        }
    }
    Ok(string(&encoded))
}

fn uuid_v5(arguments: &[Value]) -> Outcome {
    const DNS: u128 = 0x6ba7b810_9dad_11d1_80b4_00c04fd430c8;
    let namespace = match arguments[0].text() {
        "dns" => Some(DNS),
        "url" => Some(DNS + (1 << 96)),
        "oid" => Some(DNS + (2 << 96)),
        "x500" => Some(DNS + (4 << 96)),
        written => {
            let digits = written.trim_start_matches("urn:uuid:").replace(['-', '{', '}'], "");
            u128::from_str_radix(&digits, 16).ok().filter(|_| digits.len() == 32)
        }
    };
    let namespace = namespace.ok_or_else(|| Failure::call("the namespace must be dns, url, oid, x500 or a UUID"))?;
    let mut hash = Sha1::new_with_prefix(namespace.to_be_bytes()).chain_update(arguments[1].text()).finalize();
    (hash[6], hash[8]) = (hash[6] & 0x0f | 0x50, hash[8] & 0x3f | 0x80);
    Ok(string(&[0..4, 4..6, 6..8, 8..10, 10..16].map(|group| hex(&hash[group])).join("-")))
}

fn json_encode(arguments: &[Value]) -> Outcome {
    let value = &arguments[0];
    let opening = match value.type_ref() {
        _ if value.is_wholly_known() => return to_json(value).map(|text| string(&text)),
        _ if !value.is_never_null() => "",
        Type::String => "\"",
        ty if ty.is_mapping() => "{",
        ty if ty.is_sequence() => "[",
        _ => "",
    };
    Ok(Value::unknown(Type::String).narrowed(|refinement| refinement.prefix = opening.into()))
}

pub fn to_json(value: &Value) -> Result<String, Failure> {
    fn has_infinity(value: &Value) -> bool {
        value.as_number().is_some_and(|number| number.is_infinite()) || value.elements().iter().any(has_infinity)
    }
    if has_infinity(value) { Err(Failure::call("JSON has no infinity")) } else { Ok(json::encode(value)) }
}

fn json_decode(arguments: &[Value]) -> Outcome {
    if let Some(text) = arguments[0].as_str() {
        return json::decode_implied(text).map_err(|error| match error.fault {
            json::Fault::Limit(json::Excess::Depth) => Limit::Depth.into(),
            json::Fault::Limit(json::Excess::Values) => Limit::Values.into(),
            json::Fault::Limit(json::Excess::Exponent) => Limit::Exponent.into(),
            _ => Failure::Call(format!("the text is not valid JSON, at byte {}", error.bytes.start)),
        });
    }
    unknown(match known_start(&arguments[0]).trim().chars().next() {
        None | Some('{' | '[' | 'n') => Type::Dynamic,
        Some('"') => Type::String,
        Some('t' | 'f') => Type::Bool,
        Some('-' | '.' | '0'..='9') => Type::Number,
        Some(_) => return Err(Failure::argument(0, "no JSON starts as this text does")),
    })
}
