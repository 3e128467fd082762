//! Packages `unicode` and `unicode/utf8`.

use planlens_golib::unicode::{self, fold, lower, title, upper};

use super::text::{Text, encode, runes};
use crate::{Definition, Field, Member, Native, Result, Slice, Stop, Type, Value, native};

/// The known classes, each after its long name.
const CLASSES: &[(&str, &str)] = &[
    ("Letter", "L"),
    ("Upper", "Lu"),
    ("Lower", "Ll"),
    ("Digit", "Nd"),
    ("Number", "N"),
    ("Mark", "M"),
    ("Punct", "P"),
    ("Symbol", "S"),
    ("Space", "Z"),
    ("Other", "C"),
    ("Zs", "Zs"),
    ("Cc", "Cc"),
];

pub fn member(name: &str) -> Option<Member> {
    Some(match name {
        "MaxRune" => Member::constant(char::MAX),
        "MaxASCII" => Member::constant('\x7f'),
        "MaxLatin1" => Member::constant('\u{ff}'),
        "ReplacementChar" => Member::constant(char::REPLACEMENT_CHARACTER),
        "RangeTable" => table_type().into(),
        _ => match CLASSES.iter().find(|(long, short)| name == *long || name == *short) {
            Some((_, class)) => Value::structure(table_type(), [("class", Value::new(*class))]).boxed().into(),
            None => function(name)?.into(),
        },
    })
}

fn table_type() -> Type {
    Type::host("unicode", "RangeTable", || Definition::new(Type::structure([Field::new("class", Type::STRING)])))
}

fn function(name: &str) -> Option<Native> {
    let mapping = |mapping: fn(char) -> char| {
        native!(move |rune: i32| char::from_u32(rune.cast_unsigned()).map_or(rune, |rune| mapping(rune) as i32))
    };
    Some(match name {
        "ToLower" => mapping(lower),
        "ToUpper" => mapping(upper),
        "ToTitle" => mapping(title),
        "IsSpace" => native!(|rune: char| rune.is_whitespace()),
        "IsControl" => native!(|rune: char| rune.is_control()),
        "IsPrint" => native!(|rune: char| super::fmt::is_print(rune)),
        "IsGraphic" => native!(|rune: char| super::fmt::is_print(rune) || is_in("Zs", rune)?),
        "Is" => native!(|table: &Value, rune: char| is_in(table.field("class")?.to()?, rune)?),
        "In" => native!(|rune: char, ..tables: &Value| {
            let mut found = false;
            for table in tables {
                found |= is_in(table.field("class")?.to()?, rune)?;
            }
            found
        }),
        _ => {
            let (_, class) = CLASSES.iter().find(|(long, _)| name.strip_prefix("Is") == Some(long))?;
            native!(move |rune: char| is_in(class, rune)?)
        }
    })
}

fn is_in(class: &str, rune: char) -> Result<bool> {
    unicode::is_in(class, rune).ok_or_else(|| Stop::unsupported(format!("the Unicode category of {rune:?}")))
}

pub fn equal_fold(a: &[u8], b: &[u8]) -> bool {
    let folded = |text| runes(text).map(|(_, rune)| fold(rune));
    folded(a).eq(folded(b))
}

pub fn decode_last(text: &[u8]) -> (char, usize) {
    let tail = &text[text.len().saturating_sub(4)..];
    runes(tail).last().map_or((char::REPLACEMENT_CHARACTER, 0), |(span, rune)| (rune, span.len()))
}

pub fn utf8_member(name: &str) -> Option<Member> {
    let valid = |rune: i32| char::from_u32(rune.cast_unsigned());
    let function = match name {
        "RuneError" => return Some(Member::constant(char::REPLACEMENT_CHARACTER)),
        "MaxRune" => return Some(Member::constant(char::MAX)),
        "RuneSelf" => return Some(Member::constant(0x80_isize)),
        "UTFMax" => return Some(Member::constant(4_isize)),
        "RuneCount" | "RuneCountInString" => native!(|text: Text| runes(&text).count()),
        "Valid" | "ValidString" => native!(|text: Text| text.utf8().is_ok()),
        "ValidRune" => native!(move |rune: i32| valid(rune).is_some()),
        "RuneLen" => native!(move |rune: i32| super::text::index(valid(rune).map(char::len_utf8))),
        "RuneStart" => native!(|byte: u8| byte & 0xc0 != 0x80),
        "DecodeRune" | "DecodeRuneInString" => native!(|text: Text| {
            runes(&text).next().map_or((char::REPLACEMENT_CHARACTER, 0), |(span, rune)| (rune, span.len()))
        }),
        "DecodeLastRune" | "DecodeLastRuneInString" => native!(|text: Text| decode_last(&text)),
        "AppendRune" => native!(|go, target: &Value, rune: char| super::text::append(go, target, &encode(rune))?),
        "EncodeRune" => native!(|target: Slice, rune: char| super::text::fill(&target, &encode(rune))?),
        _ => return None,
    };
    Some(function.into())
}
