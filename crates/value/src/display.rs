use std::fmt::{self, Write};

use crate::{Kind, Marks, Value};

/// One line in the style of HCL. Marked values are masked, unless the alternate form `{:#}` reveals the sensitive ones.
/// A precision, as in `{:.3}`, caps how many children of each value are shown.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.marks().contains(Marks::EPHEMERAL) && !self.is_null() {
            return f.write_str("(ephemeral value)");
        }
        if self.marks().contains(Marks::SECRET) && !f.alternate() {
            return f.write_str("(sensitive value)");
        }
        let (open, close) = match self.kind() {
            Kind::Null(_) => return f.write_str("null"),
            Kind::Unknown(_) => return f.write_str("(known after apply)"),
            Kind::NotSimulated(_) => return f.write_str("(not simulated)"),
            Kind::Bool(value) => return write!(f, "{value}"),
            Kind::Number(number) => return write!(f, "{number}"),
            Kind::String(text) => return f.write_str(&quote(text)),
            Kind::List(_) | Kind::Set(_) | Kind::Tuple(_) => ("[", "]"),
            Kind::Map(_) | Kind::Object(_) if self.elements().is_empty() => ("{", "}"),
            Kind::Map(_) | Kind::Object(_) => ("{ ", " }"),
        };
        f.write_str(open)?;
        for (position, child) in self.elements().iter().enumerate() {
            if position > 0 {
                f.write_str(", ")?;
            }
            if f.precision() == Some(position) {
                f.write_char('…')?;
                break;
            }
            match self.kind() {
                Kind::Map(_) => write!(f, "{} = ", quote(&self.names()[position]))?,
                Kind::Object(_) => write!(f, "{} = ", self.names()[position].escape_debug())?,
                _ => {}
            }
            child.fmt(f)?;
        }
        f.write_str(close)
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{self}")
    }
}

/// Text in double quotes as Go's `%q` writes it, which is how Terraform and the framework print strings.
pub fn quote(text: &str) -> String {
    let mut out = String::with_capacity(text.len() + 2);
    write_quoted(text, &mut out);
    out
}

pub(crate) fn write_quoted(text: &str, out: &mut String) {
    out.push('"');
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~') && byte != b'"' && byte != b'\\') {
        out.push_str(text);
    } else {
        text.chars().for_each(|c| write_escaped(c, out));
    }
    out.push('"');
}

fn write_escaped(c: char, out: &mut String) {
    let code = u32::from(c);
    _ = match c {
        '"' | '\\' => write!(out, "\\{c}"),
        '\x07'..='\r' => write!(out, "\\{}", char::from(b"abtnvfr"[code as usize - 7])),
        ' '..='~' => out.write_char(c),
        '\0'..='\x7f' => write!(out, "\\x{code:02x}"),
        _ if is_printable(c) => out.write_char(c),
        '\0'..='\u{ffff}' => write!(out, "\\u{code:04x}"),
        _ => write!(out, "\\U{code:08x}"),
    };
}

/// Rust's debug escaping knows which characters print. It escapes a combining mark only at the start of a string.
fn is_printable(c: char) -> bool {
    String::from_iter(['a', c]).escape_debug().nth(1) == Some(c)
}
