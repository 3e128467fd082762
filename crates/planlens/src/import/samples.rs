//! Values to try for an argument.

use planlens_engine::{AttrType, Base};
use planlens_value::{Number, Value};

/// Strings in the formats that providers most often ask for.
const FORMATS: [&str; 25] = [
    "example",
    "a",
    "1",
    "EXAMPLE",
    "example-name",
    "example_name",
    "123e4567-e89b-42d3-a456-426614174000",
    "0123456789abcdef01234567",
    "0123456789abcdef0123456789abcdef",
    "123456789012",
    "10.0.0.1",
    "10.0.0.0/24",
    "2001:db8::1",
    "2001:db8::/64",
    "example.com",
    "user@example.com",
    "https://example.com",
    "/example",
    "{}",
    "2030-01-02T03:04:05Z",
    "2030-01-02",
    "03:04",
    "1h",
    "1.0.0",
    "arn:aws:iam::123456789012:role/example",
];
const NUMBERS: [i64; 6] = [1, 0, 2, 10, 100, 1024];
/// How many of the values that a complaint mentions are tried.
const MAX_HINTS: usize = 6;
const MAX_LENGTH: i64 = 256;

pub(super) fn first_sample(ty: &AttrType) -> Value {
    match ty.base() {
        Base::Bool => Value::bool(true),
        Base::String | Base::Dynamic => Value::string(FORMATS[0]),
        Base::List(element) | Base::Set(element) | Base::Map(element) => collection(ty, &[first_sample(element)]),
        Base::Tuple(elements) => Value::tuple(elements.iter().map(first_sample).collect()),
        Base::Object(fields) => {
            Value::object(fields.iter().map(|(name, ty)| (name.clone(), first_sample(ty))).collect())
        }
        _ => Value::number(NUMBERS[0]),
    }
}

/// First those that a validator's complaint suggests: what it quotes, and the numbers and lengths that it mentions.
pub(super) fn samples(ty: &AttrType, complaint: &str) -> Vec<Value> {
    // The path of a set's element quotes all that is in it.
    let complaint = complaint.rsplit(")]").next().unwrap_or(complaint);
    let words = complaint.split([' ', ',', '[', ']', '"']).map(|word| word.trim_end_matches('.'));
    let numbers = words.filter_map(|word| Number::parse(word).ok()).filter(|n| !n.is_infinite()).take(MAX_HINTS);
    match ty.base() {
        Base::Bool => vec![Value::bool(false)],
        Base::String | Base::Dynamic => {
            let is_plain = |text: &&str| !text.contains(|c: char| c.is_control() || matches!(c, '\\' | '{'));
            let quoted = complaint.split(['"', '\'']).skip(1).step_by(2).filter(is_plain).take(MAX_HINTS);
            let lengths =
                numbers.filter_map(|number| number.as_i64()).filter(|length| (1..=MAX_LENGTH).contains(length));
            let filled = lengths.map(|length| Value::string("a".repeat(length as usize)));
            quoted.chain(FORMATS).map(Value::string).chain(filled).collect()
        }
        Base::List(element) | Base::Set(element) | Base::Map(element) => {
            let elements = samples(element, complaint);
            let longer = (2..=elements.len().min(MAX_HINTS)).map(|length| &elements[..length]);
            elements.chunks(1).chain(longer).map(|elements| collection(ty, elements)).collect()
        }
        Base::Tuple(_) | Base::Object(_) => Vec::new(),
        _ => numbers.chain(NUMBERS.map(Number::from)).map(Value::number).collect(),
    }
}

fn collection(ty: &AttrType, elements: &[Value]) -> Value {
    let Base::Map(element) = ty.base() else { return Value::sequence(ty.terraform().clone(), elements.to_vec()) };
    let entries = elements.iter().enumerate().map(|(at, value)| (format!("key{}", at + 1).into(), value.clone()));
    Value::map(element.terraform().clone(), entries.collect())
}
