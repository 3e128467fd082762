//! Values as `terraform show -json` and the trace have them. They are written as text, so that no number is rounded.

use std::borrow::Cow;

use super::encode::{encode, write_sequence, write_string, write_value};
use crate::{Key, Kind, Marks, Path, Type, Value};

/// `before` or `after` of a change. As in Terraform, an unknown is left out of an object and is null in an array.
pub fn planned_json(value: &Value) -> String {
    text(value, write_planned)
}

/// `after_unknown`.
pub fn unknown_json(value: &Value) -> String {
    text(value, |out, value| write_mirror(out, value, Value::is_unknown))
}

/// `after_not_simulated`.
pub fn not_simulated_json(value: &Value) -> String {
    text(value, |out, value| write_mirror(out, value, Value::is_not_simulated))
}

/// `before_sensitive` or `after_sensitive`.
pub fn sensitive_json(value: &Value) -> String {
    text(value, |out, value| write_mirror(out, value, Value::is_sensitive))
}

/// A value of the trace, where a marker such as `{"$unknown":true}` stands for what cannot be shown.
pub fn traced_json(value: &Value) -> String {
    text(value, write_traced)
}

/// `replace_paths`.
pub fn paths_json(paths: &[Path]) -> String {
    let step = |key: &Key| match key {
        Key::Attribute(name) | Key::Entry(name) => Value::string(name.clone()),
        Key::Index(index) => Value::number(*index as i64),
        Key::Member { value, .. } => value.clone(),
    };
    encode(&Value::tuple(paths.iter().map(|path| Value::tuple(path.keys().into_iter().map(step).collect())).collect()))
}

fn text(value: &Value, write: fn(&mut String, &Value)) -> String {
    let mut out = String::with_capacity(32);
    write(&mut out, value);
    out
}

fn write_planned(out: &mut String, value: &Value) {
    match value.kind() {
        Kind::NotSimulated(_) => write_traced(out, value),
        _ if value.marks().contains(Marks::EPHEMERAL) => out.push_str("null"),
        _ if value.is_wholly_known() && !value.deep_marks().contains(Marks::EPHEMERAL) => write_value(out, value, None),
        Kind::Unknown(_) => out.push_str("null"),
        _ => write_children(out, value, &|child| !child.is_unknown(), &write_planned),
    }
}

/// The shape of the value, with `true` wherever it is flagged. An object leaves out what would be `false`.
fn write_mirror(out: &mut String, value: &Value, is_flagged: fn(&Value) -> bool) {
    // An unknown collection keeps its outer shape.
    let has_shape = |value: &Value| {
        let ty = value.type_ref();
        !value.is_null() && !ty.is_primitive() && *ty != Type::Dynamic
    };
    if is_flagged(value) || !has_shape(value) {
        return out.push_str(if is_flagged(value) { "true" } else { "false" });
    }
    let is_kept = |child: &Value| is_flagged(child) || has_shape(child);
    write_children(out, value, &is_kept, &|out, child| write_mirror(out, child, is_flagged));
}

fn write_traced(out: &mut String, value: &Value) {
    match value.kind() {
        Kind::NotSimulated(gap) => {
            out.push_str(r#"{"$not_simulated":"#);
            write_string(out, &gap.missing);
            out.push('}');
        }
        Kind::Null(_) => out.push_str("null"),
        Kind::Unknown(_) => out.push_str(r#"{"$unknown":true}"#),
        _ if value.marks().contains(Marks::EPHEMERAL) => out.push_str(r#"{"$ephemeral":true}"#),
        _ if value.marks().contains(Marks::SECRET) => out.push_str(r#"{"$sensitive":true}"#),
        Kind::Map(_) | Kind::Object(_) => {
            // A real key can never be taken for a marker.
            let escaped =
                |key| if str::starts_with(key, '$') { Cow::Owned(format!("${key}")) } else { Cow::Borrowed(key) };
            let keys: Vec<_> = value.names().iter().map(|key| escaped(key.as_str())).collect();
            write_sequence(out, true, keys.iter().map(|key| &**key).zip(value.elements()), write_traced);
        }
        Kind::List(_) | Kind::Set(_) | Kind::Tuple(_) => write_children(out, value, &|_| true, &write_traced),
        Kind::Bool(_) | Kind::Number(_) | Kind::String(_) => write_value(out, value, None),
    }
}

/// Every element of an array, or the entries of an object that are to be kept.
fn write_children(
    out: &mut String,
    value: &Value,
    is_kept: &dyn Fn(&Value) -> bool,
    write: &dyn Fn(&mut String, &Value),
) {
    let is_object = matches!(value.type_ref(), Type::Map(_) | Type::Object(_));
    let names = value.names().iter().map(|name| name.as_str()).chain(std::iter::repeat(""));
    write_sequence(
        out,
        is_object,
        names.zip(value.elements()).filter(|(_, child)| !is_object || is_kept(child)),
        write,
    );
}
