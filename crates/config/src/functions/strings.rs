use planlens_golib::unicode;
use planlens_value::{Type, Value, normalize};
use unicode_segmentation::UnicodeSegmentation;

use super::builtin::{STRINGS, Shape, function, number, of, text};
use super::{Argument, Builtin, Failure, Outcome, string, strings, unknown};
use crate::limits::Limit;

pub const TABLE: &[Builtin] = &[
    function("basename", &[text("path")], Shape::String, |a| Ok(string(base_name(a[0].text())))),
    function("chomp", &[text("str")], Shape::String, |a| Ok(string(a[0].text().trim_end_matches(['\r', '\n'])))),
    function("dirname", &[text("path")], Shape::String, |a| Ok(string(&folder_of(a[0].text())))),
    function("endswith", &[text("str"), text("suffix")], Shape::Bool, |a| {
        Ok(Value::bool(a[0].text().ends_with(a[1].text())))
    }),
    function("indent", &[number("spaces"), text("str")], Shape::String, indent),
    function("join", &[text("separator"), of("lists", STRINGS).wholly_known()], Shape::String, join).variadic(),
    function("lower", &[text("str")], Shape::String, |a| Ok(mapped(&a[0], unicode::lower))),
    function("split", &[text("separator"), text("str")], STRINGS, split),
    function("startswith", &[text("str").or_unknown(), text("prefix")], Shape::Bool, starts_with),
    function("strcontains", &[text("str"), text("substr")], Shape::Bool, |a| {
        Ok(Value::bool(a[0].text().contains(a[1].text())))
    })
    .maybe_null(),
    function("strrev", &[text("str")], Shape::String, |a| {
        Ok(string(&String::from_iter(characters(a[0].text()).rev())))
    }),
    function("substr", &[text("str"), number("offset"), number("length")], Shape::String, substring),
    function("title", &[text("str")], Shape::String, title),
    function("trim", &[text("str"), text("cutset")], Shape::String, |a| {
        Ok(string(a[0].text().trim_matches(|c| a[1].text().contains(c))))
    }),
    function("trimprefix", &[text("str"), text("prefix")], Shape::String, |a| {
        Ok(a[0].text().strip_prefix(a[1].text()).map_or(a[0].clone(), string))
    }),
    function("trimspace", &[text("str")], Shape::String, |a| Ok(string(a[0].text().trim()))),
    function("trimsuffix", &[text("str"), text("suffix")], Shape::String, |a| {
        Ok(a[0].text().strip_suffix(a[1].text()).map_or(a[0].clone(), string))
    }),
    function("upper", &[text("str")], Shape::String, |a| Ok(mapped(&a[0], unicode::upper))),
];

/// Terraform counts what a reader sees as one character: a letter with its accents, or a flag.
pub fn characters(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.graphemes(true)
}

/// Notes how an unknown string starts. The last character counts only if it is punctuation, since whatever follows may
/// combine with any other.
pub fn starting_with(value: Value, prefix: &str) -> Value {
    let prefix = normalize(prefix);
    let is_final = |last: &&str| {
        last.len() == 1 && last.contains(|c: char| c.is_ascii_punctuation() && !"<=>`".contains(c) || " \t".contains(c))
    };
    let doubtful = characters(&prefix).next_back().filter(|last| !is_final(last)).map_or(0, str::len);
    value.narrowed(|refinement| refinement.prefix = prefix[..prefix.len() - doubtful].into())
}

pub fn known_start(value: &Value) -> &str {
    value.as_str().or(value.refinement().map(|refinement| refinement.prefix.as_str())).unwrap_or_default()
}

fn mapped(value: &Value, change: fn(char) -> char) -> Value {
    string(&String::from_iter(value.text().chars().map(change)))
}

fn title(arguments: &[Value]) -> Outcome {
    let is_separator = |c: char| if c.is_ascii() { !c.is_alphanumeric() && c != '_' } else { c.is_whitespace() };
    let mut previous = ' ';
    let each = |c| if is_separator(std::mem::replace(&mut previous, c)) { unicode::title(c) } else { c };
    Ok(string(&String::from_iter(arguments[0].text().chars().map(each))))
}

fn indent(arguments: &[Value]) -> Outcome {
    let spaces = u64::try_from(arguments[0].whole()?).map_err(|_| Failure::call("the count cannot be negative"))?;
    let spaces = usize::try_from(spaces).unwrap_or(usize::MAX);
    let text = arguments[1].text();
    Limit::on_text(spaces.saturating_mul(text.split('\n').count()))?;
    Ok(string(&text.replace('\n', &format!("\n{}", " ".repeat(spaces)))))
}

fn join(arguments: &[Value]) -> Outcome {
    let (separator, lists) = (arguments[0].text(), &arguments[1..]);
    if lists.is_empty() {
        return Err(Failure::call("at least one list is required"));
    }
    if let Some(position) = lists.iter().position(|list| list.elements().iter().any(Value::is_null)) {
        return Err(Failure::argument(position + 1, "a null element cannot be joined"));
    }
    let parts: Vec<_> = lists.iter().flat_map(Value::elements).map(Value::text).collect();
    Limit::on_text(
        lists.iter().map(Value::text_size).fold(separator.len().saturating_mul(parts.len()), usize::saturating_add),
    )?;
    Ok(string(&parts.join(separator)))
}

fn split(arguments: &[Value]) -> Outcome {
    let (separator, text) = (arguments[0].text(), arguments[1].text());
    // An empty separator also matches at both ends, where Terraform finds nothing.
    let parts = || text.split(separator).filter(|part| !part.is_empty() || !separator.is_empty());
    Limit::on_values(parts().count())?;
    Ok(strings(parts()))
}

fn starts_with(arguments: &[Value]) -> Outcome {
    let (start, prefix) = (known_start(&arguments[0]), arguments[1].text());
    if arguments[0].is_pending() && start.len() < prefix.len() {
        return unknown(Type::Bool);
    }
    Ok(Value::bool(start.starts_with(prefix)))
}

fn substring(arguments: &[Value]) -> Outcome {
    let (text, offset, length) = (arguments[0].text(), arguments[1].whole()?, arguments[2].whole()?);
    let skipped = if offset < 0 { (offset + characters(text).count() as i64).max(0) } else { offset };
    // Counted from the end, a length of zero means all, as a negative one does.
    let taken = usize::try_from(length).ok().filter(|length| *length > 0 || offset >= 0).unwrap_or(usize::MAX);
    Ok(string(&String::from_iter(characters(text).skip(usize::try_from(skipped).unwrap_or(usize::MAX)).take(taken))))
}

fn base_name(path: &str) -> &str {
    path.rsplit('/').find(|part| !part.is_empty()).unwrap_or(if path.is_empty() { "." } else { "/" })
}

fn folder_of(path: &str) -> String {
    let root = if path.starts_with('/') { "/" } else { "" };
    let mut parts = Vec::new();
    for part in path.rsplit_once('/').unwrap_or_default().0.split('/') {
        match part {
            "" | "." => {}
            ".." if !root.is_empty() || parts.last().is_some_and(|last| *last != "..") => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    if root.is_empty() && parts.is_empty() { ".".to_owned() } else { format!("{root}{}", parts.join("/")) }
}
