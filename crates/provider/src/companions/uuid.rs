//! The UUID packages with which validators check identifiers. New ones are random, and so outside the simulation.

use planlens_go::{Definition, Error, Member, Stop, Type, Value, native};

pub const GOOGLE: &str = "github.com/google/uuid";
pub const HASHICORP: &str = "github.com/hashicorp/go-uuid";

const HYPHENS: [usize; 4] = [8, 13, 18, 23];

pub fn google(name: &str) -> Option<Member> {
    Some(match name {
        "UUID" => uuid_type().into(),
        "Nil" => uuid_type().zero().into(),
        "Parse" => native!(|text: &str| match parse(text) {
            Ok(bytes) => (to_go(bytes), Value::NIL),
            Err(problem) => (uuid_type().zero(), Error::new(problem).0),
        })
        .into(),
        "MustParse" => native!(|text: &str| {
            to_go(parse(text).map_err(|problem| Stop::panic(format!("uuid: Parse({text}): {problem}")))?)
        })
        .into(),
        "Validate" => native!(|text: &str| match parse(text) {
            _ if text.len() == 38 && !(text.starts_with('{') && text.ends_with('}')) => {
                Err(Error::new("invalid bracketed UUID format"))
            }
            parsed => parsed.map(drop).map_err(Error::new),
        })
        .into(),
        "New" | "NewString" | "NewRandom" | "NewUUID" | "NewV7" => Member::outside(),
        _ => return None,
    })
}

pub fn hashicorp(name: &str) -> Option<Member> {
    Some(match name {
        "ParseUUID" => native!(|text: &str| match text.len() {
            36 => hyphenated(text.as_bytes()).ok_or_else(|| Error::new("uuid is improperly formatted")),
            _ => Err(Error::new("uuid string is wrong length")),
        })
        .into(),
        "GenerateUUID" => Member::outside(),
        _ => return None,
    })
}

fn uuid_type() -> Type {
    Type::host(GOOGLE, "UUID", || {
        Definition::new(Type::array(16, Type::BYTE)).methods(|name| {
            (name == "String").then(|| {
                native!(|bytes: Vec<u8>| {
                    let mut text: String = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
                    HYPHENS.into_iter().for_each(|at| text.insert(at.min(text.len()), '-'));
                    text
                })
            })
        })
    })
}

fn to_go(bytes: Vec<u8>) -> Value {
    Value::array(uuid_type(), bytes.into_iter().map(Value::new).collect())
}

/// Also takes a URN, bare digits, and any one character on each side.
fn parse(text: &str) -> Result<Vec<u8>, String> {
    let bytes = text.as_bytes();
    let parsed = match bytes.len() {
        32 => decode(bytes),
        36 => hyphenated(bytes),
        38 => hyphenated(&bytes[1..37]),
        45 if bytes[..9].eq_ignore_ascii_case(b"urn:uuid:") => hyphenated(&bytes[9..]),
        45 => return Err(format!("invalid urn prefix: {:?}", String::from_utf8_lossy(&bytes[..9]))),
        length => return Err(format!("invalid UUID length: {length}")),
    };
    parsed.ok_or_else(|| "invalid UUID format".into())
}

fn hyphenated(text: &[u8]) -> Option<Vec<u8>> {
    let digits: Vec<u8> = text.iter().copied().filter(|&byte| byte != b'-').collect();
    decode(&digits).filter(|_| digits.len() == 32 && HYPHENS.iter().all(|&at| text[at] == b'-'))
}

fn decode(digits: &[u8]) -> Option<Vec<u8>> {
    let byte =
        |pair: &[u8]| pair.iter().try_fold(0, |high, &low| Some(high << 4 | char::from(low).to_digit(16)? as u8));
    digits.chunks(2).map(byte).collect()
}
