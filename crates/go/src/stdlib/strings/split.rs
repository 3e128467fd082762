//! Cutting text into parts.

use memchr::memmem;

use super::{Class, Span};
use crate::stdlib::iter;
use crate::stdlib::text::{Text, runes};
use crate::{Go, Native, Result, Type, Value, native};

pub fn function(name: &str) -> Option<Native> {
    match name {
        "Count" => return Some(native!(|text: Text, part: Text| occurrences(&text, &part, usize::MAX).len())),
        "Cut" => {
            return Some(native!(|text: Text, separator: Text| match memmem::find(&text, &separator) {
                Some(at) => (text.part(0..at), text.part(at + separator.len()..text.len()), true),
                None => (text.part(0..text.len()), text.ty().zero(), false),
            }));
        }
        _ => {}
    }
    let lazy = name.ends_with("Seq") || name == "Lines";
    let how = ["Split", "SplitN", "SplitAfter", "SplitAfterN", "Fields", "FieldsFunc", "Lines"]
        .into_iter()
        .find(|&known| known == name.trim_end_matches("Seq"))?;
    Some(native!(move |go, text: Text, ..arguments: Value| {
        let argument = arguments.first().cloned().unwrap_or(Value::NIL);
        let spans = match how {
            "Fields" => fields(go, &text, Class::Space, &argument)?,
            "FieldsFunc" => fields(go, &text, Class::Tested, &argument)?,
            "Lines" => split(&text, b"\n", usize::MAX, true).into_iter().filter(|line| !line.is_empty()).collect(),
            _ => match arguments.get(1).map_or(Ok(-1), Value::to::<i64>)? {
                0 => return Ok(Type::slice(text.ty()).zero()),
                limit => {
                    let limit = limit.try_into().unwrap_or(usize::MAX);
                    split(&text, &argument.to::<Text>()?, limit, how.contains("After"))
                }
            },
        };
        go.allocate(spans.len().saturating_mul(size_of::<Value>()))?;
        let parts = text.parts(spans);
        if lazy { iter::sequence(text.ty(), parts.elements()?) } else { parts }
    }))
}

/// Empty text occurs around every rune.
pub fn occurrences(text: &[u8], part: &[u8], limit: usize) -> Vec<Span> {
    if part.is_empty() {
        return std::iter::once(0..0).chain(runes(text).map(|(span, _)| span.end..span.end)).take(limit).collect();
    }
    memmem::find_iter(text, part).map(|at| at..at + part.len()).take(limit).collect()
}

/// What separators leave of a text.
pub fn between(separators: Vec<Span>, length: usize, with_separator: bool) -> Vec<Span> {
    let mut start = 0;
    let part = |separator: Span| {
        std::mem::replace(&mut start, separator.end)..if with_separator { separator.end } else { separator.start }
    };
    separators.into_iter().chain(Some(length..length)).map(part).collect()
}

fn split(text: &[u8], separator: &[u8], limit: usize, with_separator: bool) -> Vec<Span> {
    if !separator.is_empty() {
        return between(occurrences(text, separator, limit - 1), text.len(), with_separator);
    }
    let mut spans: Vec<_> = runes(text).map(|(span, _)| span).take(limit).collect();
    if let Some(last) = spans.last_mut() {
        last.end = text.len();
    }
    spans
}

fn fields(go: &mut Go, text: &[u8], separators: Class, argument: &Value) -> Result<Vec<Span>> {
    let mut fields: Vec<Span> = Vec::new();
    for (span, rune) in runes(text) {
        if separators.holds(go, argument, rune)? {
            continue;
        }
        match fields.last_mut() {
            Some(last) if last.end == span.start => last.end = span.end,
            _ => fields.push(span),
        }
    }
    Ok(fields)
}
