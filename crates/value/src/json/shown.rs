//! Values as `terraform show -json` and the trace have them. They are written as text, so that no number is rounded.

use super::encode::{encode, write_children, write_string, write_value};
use crate::{Key, Kind, Marks, Path, Type, Value};

/// `before` or `after` of a change. As in Terraform, an unknown is left out of an object and is null in an array.
pub fn planned_json(value: &Value) -> String {
    text(value, write_planned)
}

/// `after_unknown`.
pub fn unknown_json(value: &Value) -> String {
    text(value, |out, value| write_mirror(out, value, Flag::Unknown))
}

/// `after_not_simulated`.
pub fn not_simulated_json(value: &Value) -> String {
    text(value, |out, value| write_mirror(out, value, Flag::NotSimulated))
}

/// `before_sensitive` or `after_sensitive`.
pub fn sensitive_json(value: &Value) -> String {
    text(value, |out, value| write_mirror(out, value, Flag::Sensitive))
}

/// See [`write_traced`].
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
    let mut out = String::with_capacity(32 + 8 * value.size());
    write(&mut out, value);
    out
}

fn write_planned(out: &mut String, value: &Value) {
    match value.kind() {
        Kind::NotSimulated(_) => write_traced(out, value),
        _ if value.marks().contains(Marks::EPHEMERAL) => out.push_str("null"),
        _ if value.is_wholly_known() && !value.deep_marks().contains(Marks::EPHEMERAL) => write_value(out, value, None),
        Kind::Unknown(_) => out.push_str("null"),
        _ => write_children(
            out,
            value,
            |child| !child.is_unknown(),
            write_string,
            |out, _, child| write_planned(out, child),
        ),
    }
}

#[derive(Clone, Copy)]
enum Flag {
    Unknown,
    NotSimulated,
    Sensitive,
}

/// The shape of the value, with `true` wherever it is flagged. An object leaves out what would be `false`.
fn write_mirror(out: &mut String, value: &Value, flag: Flag) {
    let is_flagged = |value: &Value| match flag {
        Flag::Unknown => value.is_unknown(),
        Flag::NotSimulated => value.is_not_simulated(),
        Flag::Sensitive => value.is_sensitive(),
    };
    // An unknown collection keeps its outer shape.
    let has_shape = |value: &Value| {
        let ty = value.type_ref();
        !value.is_null() && !ty.is_primitive() && *ty != Type::Dynamic
    };
    if is_flagged(value) || !has_shape(value) {
        return out.push_str(if is_flagged(value) { "true" } else { "false" });
    }
    let is_kept = |child: &Value| is_flagged(child) || has_shape(child);
    write_children(out, value, is_kept, write_string, |out, _, child| write_mirror(out, child, flag));
}

/// A value of the trace, where a marker such as `{"$unknown":true}` stands for what cannot be shown.
pub fn write_traced(out: &mut String, value: &Value) {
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
        Kind::Bool(_) | Kind::Number(_) | Kind::String(_) => write_value(out, value, None),
        _ => write_children(out, value, |_| true, write_traced_key, |out, _, child| write_traced(out, child)),
    }
}

/// A real key can never be taken for a marker.
fn write_traced_key(out: &mut String, key: &str) {
    if key.starts_with('$') { write_string(out, &format!("${key}")) } else { write_string(out, key) }
}
