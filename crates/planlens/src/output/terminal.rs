//! Keeps users' text from steering a terminal.

use std::fmt::Write;

/// Writes control characters as `\u001b` and the like, which JSON reads back as they were.
pub fn printable(text: String) -> String {
    let plain = text.bytes().take_while(|byte| matches!(byte, b' '..=b'~' | b'\n')).count();
    if !text[plain..].contains(is_control) {
        return text;
    }
    let mut out = String::with_capacity(text.len());
    for c in text.replace("\r\n", "\n").chars() {
        _ = if is_control(c) { write!(out, "\\u{:04x}", u32::from(c)) } else { out.write_char(c) };
    }
    out
}

/// Marks that reverse the direction of text count, since they can make one line read as another.
fn is_control(c: char) -> bool {
    c.is_control() && !matches!(c, '\n' | '\t') || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
