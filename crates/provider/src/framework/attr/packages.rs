//! The members of packages `attr`, `types` and `basetypes`.

use planlens_go::{Definition, Kind, Member, Type, Value, native};

use super::{construct, types, value_type};
use crate::framework::declare::{Table, from_table};
use crate::framework::{Family, import_path};

const ATTR: &Table = &[
    ("Type", "interface TerraformType ValueFromTerraform ValueType Equal String"),
    ("TypeWithAttributeTypes", "interface TerraformType WithAttributeTypes AttributeTypes"),
    ("TypeWithElementType", "interface TerraformType WithElementType ElementType"),
    ("TypeWithElementTypes", "interface TerraformType WithElementTypes ElementTypes"),
    ("TypeWithPlaintextDescription", "interface TerraformType Description"),
    ("TypeWithMarkdownDescription", "interface TerraformType MarkdownDescription"),
    ("Value", "interface Type ToTerraformValue Equal IsNull IsUnknown String"),
];

const BASE_TYPES: &Table = &[
    ("$Typable", "interface TerraformType ValueFromTerraform ValueFrom$"),
    ("$Valuable", "interface Type ToTerraformValue Equal IsNull IsUnknown String To$Value"),
    ("$ValuableWithSemanticEquals", "interface Type ToTerraformValue Equal To$Value $SemanticEquals"),
    ("ObjectAsOptions", "struct UnhandledNullAsEmpty bool, UnhandledUnknownAsEmpty bool"),
    ("CollectionLengthOptions", "struct UnhandledNullAsZero bool, UnhandledUnknownAsZero bool"),
];

pub fn attr(name: &str) -> Option<Member> {
    Some(match name {
        "NullValueString" => Member::constant("<null>"),
        "UnknownValueString" => Member::constant("<unknown>"),
        "UnsetValueString" => Member::constant("<unset>"),
        "ValueState" => state_type().into(),
        "ValueStateNull" => Value::integer(state_type(), 0).into(),
        "ValueStateUnknown" => Value::integer(state_type(), 1).into(),
        "ValueStateKnown" => Value::integer(state_type(), 2).into(),
        _ => return from_table(&import_path("attr"), name, ATTR),
    })
}

pub fn types(name: &str) -> Option<Member> {
    Some(match Family::split(name)? {
        (family, "") => value_type(family).into(),
        (family, "Type") if family.is_composite() => types::go_type(family).into(),
        (family, "Type") => types::go_type(family).zero().into(),
        (family, kind) => construct::function(family, kind)?.into(),
    })
}

pub fn basetypes(name: &str) -> Option<Member> {
    if let Some((family, kind)) = name.strip_prefix("New").and_then(Family::split) {
        return Some(construct::function(family, kind)?.into());
    }
    match Family::split(name) {
        Some((family, "Value")) => Some(value_type(family).into()),
        Some((family, "Type")) => Some(types::go_type(family).into()),
        _ => from_table(&import_path("types/basetypes"), name, BASE_TYPES),
    }
}

fn state_type() -> Type {
    Type::host(&import_path("attr"), "ValueState", || {
        Definition::new(Type::basic(Kind::Uint8)).methods(|name| {
            (name == "String").then(|| native!(|code: usize| *["null", "unknown"].get(code).unwrap_or(&"known")))
        })
    })
}
