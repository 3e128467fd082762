//! `tftypes.Type`.

use planlens_go::{Definition, Limit, Member, Result, Stop, Type, Value, native};
use planlens_value::{MAX_DEPTH, Str};

use crate::framework::{RawType, TFTYPES, declare};

const DECLARATIONS: [(&str, &str); 6] = [
    ("primitive", "struct name string"),
    ("List", "struct ElementType Type"),
    ("Set", "struct ElementType Type"),
    ("Map", "struct ElementType Type"),
    ("Tuple", "struct ElementTypes []Type"),
    ("Object", "struct AttributeTypes map[string]Type, OptionalAttributes map[string]struct"),
];

pub fn member(name: &str) -> Option<Member> {
    match primitive(name) {
        Some(ty) => Some(to_go(&ty).into()),
        None => go_type(name).map(Member::from),
    }
}

pub fn to_go(ty: &RawType) -> Value {
    let (name, field) = match ty {
        RawType::List(_) | RawType::Set(_) | RawType::Map(_) => (word(ty), "ElementType"),
        RawType::Tuple(_) => ("Tuple", "ElementTypes"),
        RawType::Object(_) => ("Object", "AttributeTypes"),
        _ => ("primitive", "name"),
    };
    let go_type = go_type(name).unwrap_or(Type::ANY);
    let container = go_type.fields().first().map_or(Type::ANY, |field| field.ty.clone());
    let content = match ty {
        RawType::Tuple(elements) => Value::slice(container, elements.iter().map(to_go).collect()),
        RawType::Object(object) => {
            let entries = object.iter().map(|(name, ty)| (Value::string(name.as_str()), to_go(ty)));
            Value::map(container, entries.collect()).unwrap_or(Value::NIL)
        }
        _ => ty.element().map_or_else(|| Value::string(word(ty)), to_go),
    };
    Value::structure(go_type, [(field, content)])
}

pub fn from_go(value: &Value) -> Result<RawType> {
    read(value, 0)
}

fn read(value: &Value, depth: usize) -> Result<RawType> {
    if depth > MAX_DEPTH / 2 {
        return Err(Limit::Depth.into());
    }
    let inner = |value: &Value| read(value, depth + 1);
    let element = || inner(&value.field("ElementType")?);
    Ok(match value.known()?.ty.name() {
        Some("primitive") => primitive(value.field("name")?.to()?).unwrap_or(RawType::Dynamic),
        Some("List") => RawType::list(element()?),
        Some("Set") => RawType::set(element()?),
        Some("Map") => RawType::map(element()?),
        Some("Tuple") => {
            RawType::tuple(value.field("ElementTypes")?.elements()?.iter().map(inner).collect::<Result<_>>()?)
        }
        Some("Object") if !value.field("OptionalAttributes")?.entries()?.is_empty() => {
            return Err(Stop::unsupported("tftypes.Object.OptionalAttributes"));
        }
        Some("Object") => {
            let mut attributes = Vec::new();
            for (name, ty) in value.field("AttributeTypes")?.entries()? {
                attributes.push((Str::from(name.to::<&str>()?), inner(&ty)?));
            }
            RawType::object(attributes)
        }
        _ => return Err(value.mismatch("a tftypes.Type")),
    })
}

/// The type of the child at a position.
pub fn child(ty: &RawType, position: usize) -> &RawType {
    let found = match ty {
        RawType::Tuple(elements) => elements.get(position),
        RawType::Object(object) => object.types().get(position),
        _ => ty.element(),
    };
    found.unwrap_or(&RawType::Dynamic)
}

pub fn text(ty: &RawType) -> String {
    let within: Vec<_> = match ty {
        RawType::List(element) | RawType::Set(element) | RawType::Map(element) => vec![text(element)],
        RawType::Tuple(elements) => elements.iter().map(text).collect(),
        RawType::Object(object) => object.iter().map(|(name, ty)| format!("\"{name}\":{}", text(ty))).collect(),
        _ => return format!("tftypes.{}", word(ty)),
    };
    format!("tftypes.{}[{}]", word(ty), within.join(", "))
}

fn word(ty: &RawType) -> &'static str {
    match ty {
        RawType::Dynamic => "DynamicPseudoType",
        RawType::Bool => "Bool",
        RawType::Number => "Number",
        RawType::String => "String",
        RawType::List(_) => "List",
        RawType::Set(_) => "Set",
        RawType::Map(_) => "Map",
        RawType::Tuple(_) => "Tuple",
        RawType::Object(_) => "Object",
    }
}

fn primitive(name: &str) -> Option<RawType> {
    [RawType::Dynamic, RawType::Bool, RawType::Number, RawType::String].into_iter().find(|ty| word(ty) == name)
}

fn go_type(name: &str) -> Option<Type> {
    let (_, fields) = DECLARATIONS.into_iter().find(|(known, _)| *known == name)?;
    Some(Type::host(TFTYPES, name, move || {
        Definition::new(declare::parse(TFTYPES, fields)).methods(|name| {
            Some(match name {
                "Is" => native!(|this: &Value, other: &Value| {
                    this.ty == other.known()?.ty && (this.ty.name() != Some("primitive") || this.equals(other)?)
                }),
                "Equal" => native!(|this: &Value, other: &Value| {
                    this.ty == other.known()?.ty && from_go(this)? == from_go(other)?
                }),
                "UsableAs" => native!(|this: &Value, other: &Value| from_go(this)?.conforms_to(&from_go(other)?)),
                "String" => native!(|this: &Value| text(&from_go(this)?)),
                _ => return None,
            })
        })
    }))
}
