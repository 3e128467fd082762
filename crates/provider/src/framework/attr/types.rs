//! `attr.Type`, between Go's values and the engine's.

use std::rc::Rc;

use planlens_engine::{AttrType, Base};
use planlens_go::{Definition, Error, Go, Native, Result, Type, Value, native};
use planlens_value::{Path, Str};

use super::{Attr, attributes_of, text};
use crate::framework::path::GoPath;
use crate::framework::tftypes::{self, Terraform};
use crate::framework::{Failure, Family, Outcome, Raw, context, declare, diag, import_path, schema, type_in};
use crate::hooks::GoCustomType;
use crate::session::call_engine;

thread_local! {
    /// What a collection holds when its element type is nil.
    static MISSING: AttrType = Base::Dynamic.into();

    static UNFILLED: [AttrType; 13] = Family::ALL.map(|family| AttrType::from(match family {
        Family::Bool => Base::Bool,
        Family::Int32 => Base::Int32,
        Family::Int64 => Base::Int64,
        Family::Float32 => Base::Float32,
        Family::Float64 => Base::Float64,
        Family::Number => Base::Number,
        Family::String => Base::String,
        Family::Dynamic => Base::Dynamic,
        Family::List => Base::List(missing()),
        Family::Set => Base::Set(missing()),
        Family::Map => Base::Map(missing()),
        Family::Object => Base::Object(Vec::new()),
        Family::Tuple => Base::Tuple(Vec::new()),
    }));

    static GO_TYPES: [Type; 13] = Family::ALL.map(|family| {
        let path = import_path("types/basetypes");
        Type::host(&path.clone(), &format!("{}Type", family.word()), move || {
            let fields = match family {
                Family::Object => "struct AttrTypes map[string]attr.Type",
                Family::Tuple => "struct ElemTypes []attr.Type",
                _ if family.is_collection() => "struct ElemType attr.Type",
                _ => "struct",
            };
            Definition::new(declare::parse(&path, fields)).methods(move |name| method(family, name))
        })
    });
}

fn missing() -> AttrType {
    MISSING.with(AttrType::clone)
}

pub fn is_missing(ty: &AttrType) -> bool {
    MISSING.with(|missing| missing.is(ty))
}

/// The zero value of a family's type: all that there is to a primitive one.
pub fn unfilled(family: Family) -> AttrType {
    UNFILLED.with(|types| types[family as usize].clone())
}

/// `basetypes.StringType` and the like.
pub fn go_type(family: Family) -> Type {
    GO_TYPES.with(|types| types[family as usize].clone())
}

pub fn children(ty: &AttrType) -> Vec<&AttrType> {
    match ty.base() {
        Base::List(element) | Base::Set(element) | Base::Map(element) => vec![element],
        Base::Tuple(elements) => elements.iter().collect(),
        _ => attributes_of(ty).iter().map(|(_, ty)| ty).collect(),
    }
}

pub fn from_go(go: &mut Go, value: &Value) -> Result<AttrType> {
    if value.is_nil() {
        return Ok(missing());
    }
    go.nested(|go| match family_of(&value.known()?.ty) {
        Some(family) => filled(go, family, &within(value)),
        None => {
            let base = base_of_custom(go, value)?;
            let custom = GoCustomType::new(go, value, &base)?;
            Ok(AttrType::new(base.base().clone(), Some(Rc::new(custom))))
        }
    })
}

/// A type of this family, from its element type, attribute types or element types.
pub fn filled(go: &mut Go, family: Family, within: &Value) -> Result<AttrType> {
    go.spend(1)?;
    Ok(AttrType::from(match family {
        Family::List => Base::List(from_go(go, within)?),
        Family::Set => Base::Set(from_go(go, within)?),
        Family::Map => Base::Map(from_go(go, within)?),
        Family::Tuple => Base::Tuple(within.elements()?.iter().map(|ty| from_go(go, ty)).collect::<Result<_>>()?),
        Family::Object => {
            let mut attributes = Vec::new();
            for (name, ty) in within.entries()? {
                attributes.push((Str::from(name.to::<&str>()?), from_go(go, &ty)?));
            }
            Base::Object(attributes)
        }
        _ => return Ok(unfilled(family)),
    }))
}

pub fn to_go(ty: &AttrType) -> Value {
    if let Some(custom) = GoCustomType::of(ty) {
        return custom.value.clone();
    }
    if is_missing(ty) {
        return Value::NIL;
    }
    let go_type = go_type(Family::of(ty));
    match go_type.fields().first().map(|field| field.name.clone()) {
        Some(field) => Value::structure(go_type, [(&field, within_to_go(ty))]),
        None => go_type.zero(),
    }
}

/// The element type, attribute types or element types of a composite type.
pub fn within_to_go(ty: &AttrType) -> Value {
    let container = go_type(Family::of(ty)).fields().first().map_or(Type::ANY, |field| field.ty.clone());
    match ty.base() {
        Base::Tuple(elements) => Value::slice(container, elements.iter().map(to_go).collect()),
        Base::Object(attributes) => {
            let entries = attributes.iter().map(|(name, ty)| (Value::string(name.as_str()), to_go(ty)));
            Value::map(container, entries.collect()).unwrap_or(Value::NIL)
        }
        _ => ty.child_at(0).map_or(Value::NIL, to_go),
    }
}

/// `a.Equal(b)`.
pub fn equal(go: &mut Go, a: &AttrType, b: &AttrType) -> Result<bool> {
    if let Some(custom) = GoCustomType::of(a) {
        return go.call_method(&custom.value, "Equal", &[to_go(b)])?.to();
    }
    if a.is(b) && !a.has_custom() && !a.terraform().has_dynamic() {
        return Ok(true);
    }
    if b.custom().is_some() || is_missing(a) || is_missing(b) || Family::of(a) != Family::of(b) {
        return Ok(false);
    }
    if a.terraform() != b.terraform() {
        return Ok(false);
    }
    for (a, b) in children(a).into_iter().zip(children(b)) {
        if !equal(go, a, b)? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The checks that the framework makes whenever it converts a value.
pub fn validate(go: &mut Go, ty: &AttrType, raw: &Raw, path: &Path) -> Outcome<()> {
    if !ty.has_checks() {
        return Ok(());
    }
    Failure::check(call_engine(go, &mut |effects| ty.check(raw, path, effects))?)
}

/// The type's `String`.
pub fn text_of(go: &mut Go, ty: &AttrType) -> Result<String> {
    if let Some(custom) = GoCustomType::of(ty) {
        return go.call_method(&custom.value, "String", &[])?.to();
    }
    let within = children(ty).into_iter().map(|child| text_of(go, child)).collect::<Result<_>>()?;
    Ok(text::of_type_with(ty, within))
}

fn family_of(ty: &Type) -> Option<Family> {
    GO_TYPES.with(|types| Some(Family::ALL[types.iter().position(|known| known == ty)?]))
}

/// The base type that a custom one embeds, or else the nearest to its Terraform type.
fn base_of_custom(go: &mut Go, value: &Value) -> Result<AttrType> {
    let overrides = go.method_span(&value.ty, "TerraformType").is_some();
    let embedded = schema::embedded(value, &|ty| family_of(ty).is_some())?;
    let base = embedded.map(|embedded| from_go(go, &embedded)).transpose()?;
    if let Some(base) = base.clone().filter(|_| !overrides) {
        return Ok(base);
    }
    let terraform = tftypes::types::from_go(&go.call_method(value, "TerraformType", &[context()])?)?;
    Ok(base.filter(|base| *base.terraform() == terraform).unwrap_or_else(|| AttrType::of(&terraform)))
}

/// The one field of a composite type, which says what is within it.
fn within(ty: &Value) -> Value {
    ty.ty.fields().first().and_then(|field| ty.field(&field.name).ok()).unwrap_or(Value::NIL)
}

fn method(family: Family, name: &str) -> Option<Native> {
    let rebuild = |within: &Value, this: &Value| {
        let field = this.ty.fields().first().map(|field| field.name.clone()).unwrap_or_default();
        Value::structure(this.ty.clone(), [(&field, within.clone())])
    };
    Some(match (family.generalize(name).as_str(), family) {
        _ if name == "String" => native!(|go, this: &Value| {
            let ty = from_go(go, this)?;
            text_of(go, &ty)?
        }),
        ("Equal", _) => native!(|go, this: &Value, other: &Value| {
            other.known()?.ty == this.ty && {
                let (a, b) = (from_go(go, this)?, from_go(go, other)?);
                equal(go, &a, &b)?
            }
        }),
        ("TerraformType", _) => native!(|go, this: &Value| tftypes::types::to_go(from_go(go, this)?.terraform())),
        ("ValueType", _) => native!(|go, this: &Value| {
            let ty = from_go(go, this)?;
            Attr::new(&ty, Raw::null(ty.terraform().clone()))
        }),
        ("ValueFromTerraform", _) => native!(|go, this: &Value, _, input: &Terraform| {
            let ty = from_go(go, this)?;
            Failure::with_error(input.conformed_to(&ty).and_then(|raw| super::to_go(go, &ty, &raw)), Value::NIL)?
        }),
        ("ValueFrom$", _) => native!(|_, _, value: Value| (value, diag::to_go(Vec::new()))),
        ("ApplyTerraform5AttributePathStep", _) => native!(|go, this: &Value, step: &Value| {
            match from_go(go, this)?.child(&tftypes::path::step_from_go(step)?) {
                Some(child) => (to_go(child), Value::NIL),
                None => (Value::NIL, Error::new(format!("cannot apply step {} to {}", step.ty, this.ty)).0),
            }
        }),
        ("Validate", Family::Int32 | Family::Int64 | Family::Float32 | Family::Float64)
        | ("Validate", Family::List | Family::Set | Family::Map) => {
            native!(|go, this: &Value, _, input: &Terraform, path: &GoPath| {
                let ty = from_go(go, this)?;
                Failure::diagnostics_of(input.conformed_to(&ty).and_then(|raw| validate(go, &ty, &raw, &path.path)))?
            })
        }
        ("ElementType", Family::List | Family::Set | Family::Map)
        | ("AttributeTypes", Family::Object)
        | ("ElementTypes", Family::Tuple) => native!(|this: &Value| within(this)),
        ("WithElementType", Family::List | Family::Set | Family::Map)
        | ("WithAttributeTypes", Family::Object)
        | ("WithElementTypes", Family::Tuple) => native!(move |this: &Value, within: &Value| rebuild(within, this)),
        _ => return None,
    })
}

/// `attr.Value`.
pub fn value_interface() -> Type {
    thread_local! {
        static TYPE: Type = type_in("attr", "Value");
    }
    TYPE.with(Type::clone)
}
