//! Packages `strings` and `bytes`, which have the same functions.

mod replace;
mod split;

use memchr::memmem;
use planlens_golib::unicode::{lower, title, upper};

use super::buffer::Buffer;
use super::text::{Text, encode, index, runes};
use super::unicode;
use crate::{Go, Member, Native, Result, Stop, Value, native};

pub fn member(name: &str) -> Option<Member> {
    Some(match name {
        "Builder" => Buffer::ty("strings", "Builder").into(),
        "Reader" => Buffer::ty("strings", "Reader").into(),
        "NewReader" => native!(|text: Text| Buffer::holding("strings", "Reader", &text)).into(),
        "Replacer" => replace::replacer_type().into(),
        "NewReplacer" => native!(|..pairs: Value| replace::replacer(&pairs)?).into(),
        _ => shared(name)?.into(),
    })
}

pub fn bytes_member(name: &str) -> Option<Member> {
    Some(match name {
        "Buffer" => Buffer::ty("bytes", "Buffer").into(),
        "Reader" => Buffer::ty("bytes", "Reader").into(),
        "NewBuffer" | "NewBufferString" => native!(|text: Text| Buffer::holding("bytes", "Buffer", &text)).into(),
        "NewReader" => native!(|text: Text| Buffer::holding("bytes", "Reader", &text)).into(),
        "Equal" => native!(|a: Text, b: Text| *a == *b).into(),
        "Runes" => native!(|text: Text| runes(&text).map(|(_, rune)| rune).collect::<Vec<_>>()).into(),
        _ => shared(name)?.into(),
    })
}

fn shared(name: &str) -> Option<Native> {
    search(name).or_else(|| trim(name)).or_else(|| split::function(name)).or_else(|| rewrite(name))
}

/// A set of runes, as the suffix of a function's name describes its second argument.
#[derive(Clone, Copy)]
enum Class {
    Space,
    Listed,
    Tested,
}

impl Class {
    fn holds(self, go: &mut Go, argument: &Value, rune: char) -> Result<bool> {
        match self {
            Self::Space => Ok(rune.is_whitespace()),
            Self::Listed => {
                let list: &[u8] = argument.to()?;
                go.spend(list.len() / 8)?;
                Ok(runes(list).any(|(_, listed)| listed == rune))
            }
            Self::Tested => go.call(argument, &[Value::new(rune)])?.to(),
        }
    }

    /// The first or last rune that is, or is not, in the class.
    fn find(self, go: &mut Go, text: &[u8], argument: &Value, side: Side, wanted: bool) -> Result<Option<Span>> {
        let mut rest = 0..text.len();
        while !rest.is_empty() {
            let (rune, size) = match side {
                Side::First => crate::utf8::decode(&text[rest.clone()]),
                Side::Last => unicode::decode_last(&text[rest.clone()]),
            };
            let (span, others) = match side {
                Side::First => (rest.start..rest.start + size, rest.start + size..rest.end),
                Side::Last => (rest.end - size..rest.end, rest.start..rest.end - size),
            };
            if self.holds(go, argument, rune)? == wanted {
                return Ok(Some(span));
            }
            rest = others;
        }
        Ok(None)
    }
}

type Span = std::ops::Range<usize>;

#[derive(Clone, Copy, PartialEq)]
enum Side {
    First,
    Last,
}

/// `Index`, `LastIndex` and `Contains`, each with the suffixes `Byte`, `Rune`, `Any` and `Func`.
fn search(name: &str) -> Option<Native> {
    let verbs = [("Index", Side::First), ("LastIndex", Side::Last), ("Contains", Side::First)];
    let (verb, side, suffix) = verbs.iter().find_map(|&(verb, side)| Some((verb, side, name.strip_prefix(verb)?)))?;
    let sought = ["", "Byte", "Rune", "Any", "Func"].into_iter().find(|&known| known == suffix)?;
    Some(native!(move |go, text: Text, argument: &Value| {
        let literal = |needle: &[u8]| match side {
            Side::First => memmem::find(&text, needle),
            Side::Last => memmem::rfind(&text, needle),
        };
        let position = match sought {
            "" => literal(&argument.to::<Text>()?),
            "Byte" => literal(&[argument.to()?]),
            "Rune" => {
                let wanted = char::from_u32(argument.to::<i32>()?.cast_unsigned());
                runes(&text).find(|(_, rune)| Some(*rune) == wanted).map(|(span, _)| span.start)
            }
            _ => {
                let class = if sought == "Any" { Class::Listed } else { Class::Tested };
                class.find(go, &text, argument, side, true)?.map(|span| span.start)
            }
        };
        if verb == "Contains" { Value::new(position.is_some()) } else { Value::new(index(position)) }
    }))
}

fn trim(name: &str) -> Option<Native> {
    let (class, left, right) = match name {
        "Trim" => (Class::Listed, true, true),
        "TrimLeft" => (Class::Listed, true, false),
        "TrimRight" => (Class::Listed, false, true),
        "TrimFunc" => (Class::Tested, true, true),
        "TrimLeftFunc" => (Class::Tested, true, false),
        "TrimRightFunc" => (Class::Tested, false, true),
        "TrimSpace" => (Class::Space, true, true),
        _ => return affix(name),
    };
    Some(native!(move |go, text: Text, ..argument: &Value| {
        let argument = argument.first().map_or(Value::NIL, |&argument| argument.clone());
        let mut kept = 0..text.len();
        if left {
            let Some(first) = class.find(go, &text, &argument, Side::First, false)? else {
                return Ok(text.ty().zero());
            };
            kept.start = first.start;
        }
        if right {
            kept.end = class.find(go, &text, &argument, Side::Last, false)?.map_or(kept.start, |last| last.end);
        }
        text.part(kept)
    }))
}

/// `Has`, `Trim` and `Cut`, each with `Prefix` and `Suffix`.
fn affix(name: &str) -> Option<Native> {
    let (verb, side) =
        name.strip_suffix("Prefix").zip(Some(Side::First)).or(name.strip_suffix("Suffix").zip(Some(Side::Last)))?;
    let verb = ["Has", "Trim", "Cut"].into_iter().find(|&known| known == verb)?;
    Some(native!(move |text: Text, affix: Text| {
        let rest = match side {
            Side::First => text.starts_with(&affix).then(|| affix.len()..text.len()),
            Side::Last => text.ends_with(&affix).then(|| 0..text.len() - affix.len()),
        };
        let found = Value::new(rest.is_some());
        let rest = || text.part(rest.unwrap_or(0..text.len()));
        match verb {
            "Has" => found,
            "Trim" => rest(),
            _ => Value::new((rest(), found)),
        }
    }))
}

fn rewrite(name: &str) -> Option<Native> {
    Some(match name {
        "Clone" => native!(|text: Text| text.like(&text)),
        "Compare" => native!(|a: Text, b: Text| a.cmp(&b) as isize),
        "EqualFold" => native!(|a: Text, b: Text| unicode::equal_fold(&a, &b)),
        "ToLower" => native!(|text: Text| mapped(&text, &mut |rune| Ok(Some(lower(rune))))?),
        "ToUpper" => native!(|text: Text| mapped(&text, &mut |rune| Ok(Some(upper(rune))))?),
        "ToTitle" => native!(|text: Text| mapped(&text, &mut |rune| Ok(Some(title(rune))))?),
        "Title" => native!(|text: Text| {
            let mut starts_word = true;
            mapped(&text, &mut |rune| {
                let result = if starts_word { title(rune) } else { rune };
                starts_word = rune.is_whitespace() || rune.is_ascii() && !rune.is_alphanumeric() && rune != '_';
                Ok(Some(result))
            })?
        }),
        "Map" => native!(|go, mapping: &Value, text: Text| mapped(&text, &mut |rune| {
            let result = go.call(mapping, &[Value::new(rune)])?;
            if result.to::<i64>()? < 0 { Ok(None) } else { result.to().map(Some) }
        })?),
        "ToValidUTF8" => native!(|go, text: Text, replacement: Text| {
            let mut valid: Vec<_> = text.utf8_chunks().map(|chunk| chunk.valid().as_bytes()).collect();
            valid.extend(text.utf8_chunks().last().filter(|chunk| !chunk.invalid().is_empty()).map(|_| &b""[..]));
            let last = valid.len().saturating_sub(1);
            let runs = valid.iter().enumerate().filter(|&(at, run)| !run.is_empty() || at == 0 || at == last);
            text.like(&join(go, &runs.map(|(_, run)| *run).collect::<Vec<_>>(), &replacement)?)
        }),
        "Repeat" => native!(|go, text: Text, count: i64| {
            let package = if text.ty() == crate::Type::STRING { "strings" } else { "bytes" };
            let count = u64::try_from(count).map_err(|_| Stop::panic(format!("{package}: negative Repeat count")))?;
            let count = usize::try_from(count).unwrap_or(usize::MAX);
            go.allocate(text.len().saturating_mul(count))?;
            text.like(&text.repeat(count))
        }),
        "Join" => native!(|go, parts: &Value, separator: Text| {
            let parts = parts.elements()?;
            let parts = parts.iter().map(Value::to).collect::<Result<Vec<Text>>>()?;
            separator.like(&join(go, &parts.iter().map(|part| &**part).collect::<Vec<_>>(), &separator)?)
        }),
        "Replace" | "ReplaceAll" => native!(|go, text: Text, old: Text, new: Text, ..limit: i64| {
            let limit = limit.first().and_then(|&limit| limit.try_into().ok()).unwrap_or(usize::MAX);
            let kept = split::between(split::occurrences(&text, &old, limit), text.len(), false);
            text.like(&join(go, &kept.into_iter().map(|span| &text[span]).collect::<Vec<_>>(), &new)?)
        }),
        _ => return None,
    })
}

fn mapped(text: &Text, mapping: &mut dyn FnMut(char) -> Result<Option<char>>) -> Result<Value> {
    let mut result = Vec::with_capacity(text.len());
    for (_, rune) in runes(text) {
        match mapping(rune)? {
            Some(ascii @ ..='\x7f') => result.push(ascii as u8),
            other => result.extend(other.map(encode).unwrap_or_default()),
        }
    }
    Ok(text.like(&result))
}

fn join(go: &mut Go, parts: &[&[u8]], separator: &[u8]) -> Result<Vec<u8>> {
    go.allocate(parts.iter().fold(0_usize, |size, part| size.saturating_add(part.len() + separator.len())))?;
    Ok(parts.join(separator))
}
