//! Declares the many plain structs and interfaces from short texts.
//!
//! `struct Name string, Tags []tfsdk.Plan` lists fields, and `interface Schema Read` lists methods. Any other text is a
//! type. A qualified type is looked up as in a fragment, and `$` stands for a family's word.

use planlens_go::{Definition, Field, Member, Type};

use super::Family;

/// Rows of names, separated by spaces, and the text that declares each of them.
pub type Table = [(&'static str, &'static str)];

/// The type of this name in a table. `path` is the package's import path.
pub fn from_table(path: &str, name: &str, table: &Table) -> Option<Member> {
    let family = Family::split(name).map(|(family, _)| family).filter(|family| *family != Family::Tuple);
    let general = family.map(|family| family.generalize(name));
    let is_wanted = |listed: &str| listed == name || Some(listed) == general.as_deref();
    let (_, text) = *table.iter().find(|(names, _)| names.split(' ').any(is_wanted))?;
    let (own, word) = (path.to_owned(), family.map_or("", Family::word));
    Some(Type::host(path, name, move || Definition::new(parse(&own, &text.replace('$', word)))).into())
}

/// The type that a text describes, in the package with this import path.
pub fn parse(path: &str, text: &str) -> Type {
    if let Some(fields) = text.strip_prefix("struct") {
        let fields = fields.split(',').filter_map(|field| field.trim().split_once(' '));
        return Type::structure(fields.map(|(name, ty)| Field::new(name, parse(path, ty))).collect::<Vec<_>>());
    }
    if let Some(methods) = text.strip_prefix("interface") {
        return Type::interface(methods.split_whitespace().collect::<Vec<_>>());
    }
    if let Some((key, element)) = text.strip_prefix("map[").and_then(|rest| rest.split_once(']')) {
        return Type::map(parse(path, key), parse(path, element));
    }
    match (text, text.split_once('.')) {
        _ if text.starts_with("[]") => Type::slice(parse(path, &text[2..])),
        _ if text.starts_with('*') => Type::pointer(parse(path, &text[1..])),
        ("any", _) => Type::ANY,
        ("bool", _) => Type::BOOL,
        ("byte", _) => Type::BYTE,
        ("func", _) => Type::FUNC,
        ("int32", _) => Type::INT32,
        ("int64", _) => Type::INT64,
        ("string", _) => Type::STRING,
        (_, Some((package, name))) => as_type(super::default_import(package).and_then(|it| super::member(&it, name))),
        _ => as_type(super::member(path, text).or_else(|| crate::companions::member(path, text))),
    }
}

pub fn as_type(member: Option<Member>) -> Type {
    if let Some(Member::Type(ty)) = member { ty } else { Type::ANY }
}
