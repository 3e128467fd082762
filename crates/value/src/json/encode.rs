use std::fmt::Write;

use crate::{Kind, Type, Value};

/// As `jsonencode` writes it. Marks are ignored, and what is unknown or not simulated comes out as null, so a caller
/// deals with those first.
pub fn encode(value: &Value) -> String {
    let mut out = String::new();
    write_value(&mut out, value, None);
    out
}

/// As a state file has it: like [`encode`], but a value at a dynamic place of `ty` is wrapped with its own type.
pub fn encode_as(value: &Value, ty: &Type) -> String {
    let mut out = String::new();
    write_value(&mut out, value, Some(ty));
    out
}

/// Such as `["list","string"]`.
pub fn encode_type(ty: &Type) -> String {
    let mut out = String::new();
    write_type(&mut out, ty);
    out
}

/// A quoted string as Go writes it, with the characters that are special in HTML escaped.
pub fn write_string(out: &mut String, text: &str) {
    let needs_escape = |c| matches!(c, '\0'..' ' | '"' | '\\' | '<' | '>' | '&' | '\u{2028}' | '\u{2029}');
    out.push('"');
    // With no early exit, this looks at many bytes at once.
    if text.bytes().fold(true, |is_plain, byte| is_plain & byte.is_ascii() & !needs_escape(byte.into())) {
        out.push_str(text);
        return out.push('"');
    }
    let mut written = 0;
    for (at, c) in text.char_indices().filter(|&(_, c)| needs_escape(c)) {
        out.push_str(&text[written..at]);
        written = at + c.len_utf8();
        _ = match c {
            '"' => out.write_str("\\\""),
            '\\' => out.write_str("\\\\"),
            '\x08' | '\t' | '\n' | '\x0c' | '\r' => write!(out, "\\{}", char::from(b"btn fr"[c as usize - 8])),
            _ => write!(out, "\\u{:04x}", u32::from(c)),
        };
    }
    out.push_str(&text[written..]);
    out.push('"');
}

/// An array, or an object if `is_object`, of these items. Each comes with its key, which an array ignores.
pub fn write_sequence<'a, T>(
    out: &mut String,
    is_object: bool,
    items: impl Iterator<Item = (&'a str, T)>,
    mut write_item: impl FnMut(&mut String, T),
) {
    out.push(if is_object { '{' } else { '[' });
    for (position, (key, item)) in items.enumerate() {
        if position > 0 {
            out.push(',');
        }
        if is_object {
            write_string(out, key);
            out.push(':');
        }
        write_item(out, item);
    }
    out.push(if is_object { '}' } else { ']' });
}

pub(super) fn write_value(out: &mut String, value: &Value, declared: Option<&Type>) {
    if declared == Some(&Type::Dynamic) && *value.type_ref() != Type::Dynamic {
        out.push_str(r#"{"value":"#);
        write_value(out, value, None);
        out.push_str(r#","type":"#);
        write_type(out, value.type_ref());
        return out.push('}');
    }
    match value.kind() {
        Kind::Null(_) | Kind::Unknown(_) | Kind::NotSimulated(_) => out.push_str("null"),
        Kind::Bool(value) => out.push_str(if *value { "true" } else { "false" }),
        // JSON has no infinity, but a string converts back to a number.
        Kind::Number(number) if number.is_infinite() => write_string(out, &number.to_string()),
        Kind::Number(number) => match number.as_i64().filter(|whole| *whole != 0) {
            Some(whole) => out.push_str(itoa::Buffer::new().format(whole)),
            None => write!(out, "{number}").unwrap_or_default(),
        },
        Kind::String(text) => write_string(out, text),
        _ => write_children(
            out,
            value,
            |_| true,
            write_string,
            |out, position, child| {
                write_value(out, child, declared.and_then(|ty| ty.parts().get(position).or(ty.element())));
            },
        ),
    }
}

/// Every element of an array, or the entries of an object that are to be kept.
pub(super) fn write_children(
    out: &mut String,
    value: &Value,
    is_kept: impl Fn(&Value) -> bool,
    write_key: impl Fn(&mut String, &str),
    write: impl Fn(&mut String, usize, &Value),
) {
    let (is_object, names) = (value.type_ref().is_mapping(), value.names());
    out.push(if is_object { '{' } else { '[' });
    let start = out.len();
    for (position, child) in value.elements().iter().enumerate().filter(|(_, child)| !is_object || is_kept(child)) {
        if out.len() > start {
            out.push(',');
        }
        if let Some(name) = names.get(position) {
            write_key(out, name);
            out.push(':');
        }
        write(out, position, child);
    }
    out.push(if is_object { '}' } else { ']' });
}

fn write_type(out: &mut String, ty: &Type) {
    let name = match ty {
        Type::Dynamic | Type::Bool | Type::Number | Type::String => return write_string(out, &ty.to_string()),
        Type::List(_) => "list",
        Type::Set(_) => "set",
        Type::Map(_) => "map",
        Type::Tuple(_) => "tuple",
        Type::Object(_) => "object",
    };
    _ = write!(out, "[\"{name}\",");
    match ty {
        Type::Object(object) => write_sequence(out, true, object.iter().map(|(name, ty)| (&**name, ty)), write_type),
        Type::Tuple(types) => write_sequence(out, false, types.iter().map(|ty| ("", ty)), write_type),
        _ => write_type(out, ty.element().unwrap_or(&Type::Dynamic)),
    }
    out.push(']');
}
