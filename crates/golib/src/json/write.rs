//! Writing JSON.

use std::fmt::Write;

use super::parse::ESCAPES;

pub fn quote(out: &mut String, text: &[u8], escape_html: bool) {
    out.push('"');
    for chunk in text.utf8_chunks() {
        for rune in chunk.valid().chars() {
            match ESCAPES[..7].iter().find(|(_, meaning)| *meaning == rune) {
                Some(&(letter, _)) => out.extend(['\\', letter]),
                None => {
                    push(out, rune, rune < ' ' || !rune.is_ascii() && is_unsafe(rune) || escape_html && is_unsafe(rune))
                }
            }
        }
        out.extend(chunk.invalid().iter().map(|_| r"\ufffd"));
    }
    out.push('"');
}

fn is_unsafe(rune: char) -> bool {
    matches!(rune, '<' | '>' | '&' | '\u{2028}' | '\u{2029}')
}

fn push(out: &mut String, rune: char, escaped: bool) {
    let _ = if escaped { write!(out, r"\u{:04x}", rune as u32) } else { out.write_char(rune) };
}

/// The runes of valid JSON but for its spacing, each with whether it is punctuation.
fn significant(text: &str) -> impl Iterator<Item = (char, bool)> {
    let (mut in_string, mut escaped) = (false, false);
    text.chars().filter_map(move |rune| {
        in_string ^= rune == '"' && !escaped;
        escaped = rune == '\\' && !escaped;
        (in_string || !rune.is_whitespace()).then_some((rune, !in_string && "{}[],:".contains(rune)))
    })
}

/// The text must be valid JSON.
pub fn compact(out: &mut String, text: &str, escape_html: bool) {
    significant(text).for_each(|(rune, _)| push(out, rune, escape_html && is_unsafe(rune)));
}

/// The text must be valid JSON. `None` if the result would be longer than the limit.
pub fn indent(text: &str, prefix: &str, step: &str, limit: usize) -> Option<String> {
    let (mut out, mut depth, mut previous) = (String::new(), 0, None);
    for (rune, is_punctuation) in significant(text) {
        let mark = is_punctuation.then_some(rune);
        let (opened, closing) = (matches!(previous, Some('{' | '[')), matches!(mark, Some('}' | ']')));
        depth = depth + usize::from(opened) - usize::from(closing);
        if opened != closing || previous == Some(',') {
            (out.len().saturating_add(step.len().saturating_mul(depth)) <= limit).then_some(())?;
            out.extend(["\n", prefix].into_iter().chain(std::iter::repeat_n(step, depth)));
        }
        out.push(rune);
        out.extend((mark == Some(':')).then_some(' '));
        previous = mark;
    }
    Some(out + &text[text.trim_end().len()..])
}
