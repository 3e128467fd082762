use planlens_engine::{Attribute, Object};
use planlens_value::{Kind, Value};

use crate::syntax::is_identifier;

/// A collection longer than this gets a line for each element.
const WIDTH: usize = 60;

/// A value as a literal. Marks are ignored, so secrets are written out. What is not known becomes `null`.
pub fn to_hcl(value: &Value) -> String {
    let (open, close, ending) = match value.kind() {
        Kind::Null(_) | Kind::Unknown(_) | Kind::NotSimulated(_) => return "null".to_owned(),
        Kind::Bool(truth) => return truth.to_string(),
        Kind::Number(number) if number.is_infinite() => return format!("{} / 0", number.to_f64().signum()),
        Kind::Number(number) => return number.to_string(),
        Kind::String(text) => return quoted(text),
        Kind::List(_) | Kind::Set(_) | Kind::Tuple(_) => ("[", "]", ","),
        Kind::Map(_) | Kind::Object(_) if value.elements().is_empty() => return "{}".to_owned(),
        Kind::Map(_) | Kind::Object(_) => ("{ ", " }", ""),
    };
    let item = |(position, child): (usize, &Value)| match value.names().get(position) {
        Some(name) => format!("{} = {}", key(name), to_hcl(child)),
        None => to_hcl(child),
    };
    let items: Vec<String> = value.elements().iter().enumerate().map(item).collect();
    if items.iter().map(|item| item.len() + 2).sum::<usize>() <= WIDTH {
        return [open, &items.join(", "), close].concat();
    }
    let lines: String = items.iter().map(|item| ["\n  ", &item.replace('\n', "\n  "), ending].concat()).collect();
    [open.trim(), &lines, "\n", close.trim()].concat()
}

/// A nested attribute's value, or one of its elements, with only what a person would write.
pub(super) fn configured(value: &Value, attribute: &Attribute) -> String {
    to_hcl(&pruned(value, attribute))
}

fn pruned(value: &Value, attribute: &Attribute) -> Value {
    let each = || value.elements().iter().map(|element| pruned(element, attribute));
    match (&attribute.nested, value.kind()) {
        (Some(nested), Kind::Object(_)) => Value::object(
            settings(value, &nested.object).map(|(value, child)| (child.name.clone(), pruned(value, child))).collect(),
        ),
        (Some(_), Kind::Map(_)) => Value::object(value.names().iter().cloned().zip(each()).collect()),
        (Some(_), Kind::List(_) | Kind::Set(_) | Kind::Tuple(_)) => Value::tuple(each().collect()),
        _ => value.clone(),
    }
}

/// An argument, or one block for each object in the value.
pub(super) fn member(value: &Value, attribute: &Attribute) -> String {
    let Some(nested) = attribute.nested.as_ref().filter(|nested| nested.is_block) else {
        return format!("{} = {}", attribute.name, configured(value, attribute));
    };
    let objects = if matches!(value.kind(), Kind::Object(_)) { std::slice::from_ref(value) } else { value.elements() };
    let members = |object| Vec::from_iter(settings(object, &nested.object).map(|(value, child)| member(value, child)));
    Vec::from_iter(objects.iter().map(|object| block(&attribute.name, &members(object)))).join("\n")
}

pub(super) fn block(name: &str, members: &[String]) -> String {
    let lines: String = members.iter().flat_map(|member| member.lines()).flat_map(|line| ["\n  ", line]).collect();
    if lines.is_empty() { format!("{name} {{}}") } else { format!("{name} {{{lines}\n}}") }
}

/// The attributes of an object that are set, and can be.
fn settings<'a>(value: &'a Value, object: &'a Object) -> impl Iterator<Item = (&'a Value, &'a Attribute)> {
    let settable = object.attributes().iter().filter(|attribute| attribute.optional || !attribute.computed);
    settable.filter_map(|attribute| Some((value.get(&attribute.name).filter(|value| value.is_present())?, attribute)))
}

/// A bare `for` would start a `for` expression.
pub(super) fn key(name: &str) -> String {
    if is_identifier(name) && name.is_ascii() && name != "for" { name.to_owned() } else { quoted(name) }
}

fn quoted(text: &str) -> String {
    let mut written = String::from('"');
    for c in text.chars() {
        match c {
            '"' | '\\' | '\n' | '\r' | '\t' => written.extend(c.escape_default()),
            _ if c.is_control() => written += &format!("\\u{:04x}", u32::from(c)),
            _ => written.push(c),
        }
    }
    written.replace("${", "$${").replace("%{", "%%{") + "\""
}
