//! The framework's types and values: packages `attr`, `types` and `basetypes`.
//!
//! A base value is an [`Attr`]: a type and a Terraform value. Its children become Go values only when code asks for
//! them, so handing a value to a hook costs the same at any size.

pub mod construct;
mod methods;
pub mod packages;
pub mod text;
pub mod types;

use planlens_engine::{AttrType, Base};
use planlens_go::{Absence, Definition, Go, Items, Kind, Object, Opaque, Result, Stop, Type, Value};
use planlens_value::Path;

use super::tftypes::Terraform;
use super::{Failure, Family, Outcome, Raw, RawType, context, import_path};
use crate::hooks::GoCustomType;
use crate::session::Session;

/// A `basetypes.StringValue`, `basetypes.ListValue` or the like.
#[derive(Clone)]
pub struct Attr {
    /// Never custom itself.
    pub ty: AttrType,
    pub raw: Raw,
    /// The Go values that it was made from, where `ty` and `raw` could not give them back.
    children: Option<Items>,
}

impl Attr {
    pub fn new(ty: &AttrType, raw: Raw) -> Self {
        let ty = if ty.custom().is_some() { ty.base().clone().into() } else { ty.clone() };
        Self { ty, raw, children: None }
    }

    /// The null that a Go variable of this family starts as.
    pub fn zero(family: Family) -> Self {
        let ty = types::unfilled(family);
        Self::new(&ty, Raw::null(ty.terraform().clone()))
    }

    pub fn family(&self) -> Family {
        Family::of(&self.ty)
    }

    pub fn is_null(&self) -> bool {
        self.children.is_none() && self.ty.reads_as_null(&self.raw)
    }

    /// A dynamic value that holds a typed unknown is not unknown itself.
    pub fn is_unknown(&self) -> bool {
        let holds_type = self.ty.is_dynamic() && *self.raw.type_ref() != RawType::Dynamic;
        self.children.is_none() && self.raw.is_unknown() && !holds_type
    }

    /// Its elements or attributes in order, or what a dynamic value holds.
    pub fn children(&self, go: &mut Go) -> Result<Vec<Value>> {
        if let Some(children) = &self.children {
            return Ok(children.to_vec());
        }
        if self.is_null() || self.is_unknown() {
            return Ok(Vec::new());
        }
        if self.ty.is_dynamic() {
            return Ok(vec![base_to_go(&AttrType::of(self.raw.type_ref()), &self.raw)]);
        }
        go.spend(self.raw.elements().len())?;
        let children = self.raw.elements().iter().enumerate();
        children.map(|(at, child)| child_to_go(go, self.ty.child_at(at).unwrap_or(&self.ty), child)).collect()
    }

    /// Whether `raw` says all that there is to know of it, so that no provider code takes part in its methods.
    fn is_plain(&self) -> bool {
        self.children.is_none() && !self.ty.has_custom() && !self.raw.has_not_simulated()
    }
}

impl Object for Attr {
    fn go_type(&self) -> Type {
        value_type(self.family())
    }

    fn identity(&self) -> Option<String> {
        (!self.raw.has_not_simulated()).then(|| format!("{} {}", text::of_type(&self.ty), self.raw))
    }
}

/// `basetypes.StringValue` and the like.
pub fn value_type(family: Family) -> Type {
    thread_local! {
        static TYPES: [Type; 13] = Family::ALL.map(|family| {
            Type::host(&import_path("types/basetypes"), &format!("{}Value", family.word()), move || {
                let is_map = family == Family::Map;
                Definition::object(Attr::zero(family))
                    .methods(move |name| methods::find(family, name))
                    .returning(if is_map { &[("Elements", Kind::Map)] } else { &[("Elements", Kind::Slice)] })
            })
        });
    }
    TYPES.with(|types| types[family as usize].clone())
}

/// A value of a type's base. What is not simulated is opaque.
pub fn base_to_go(ty: &AttrType, raw: &Raw) -> Value {
    match opaque_in(raw).filter(|_| raw.is_not_simulated()) {
        Some(opaque) => Value::opaque(opaque),
        None => Value::new(Attr::new(ty, raw.clone())),
    }
}

/// The type's `ValueFromTerraform`.
pub fn to_go(go: &mut Go, ty: &AttrType, raw: &Raw) -> Outcome<Value> {
    match GoCustomType::of(ty) {
        Some(custom) if !raw.is_not_simulated() => custom.value_from(go, raw),
        _ => match ty.conversion_error(raw) {
            Some(problem) => Err(Failure::conversion(&Path::root(), problem)),
            None => Ok(base_to_go(ty, raw)),
        },
    }
}

/// The same for a child, which the framework would have converted along with its parent.
pub fn child_to_go(go: &mut Go, ty: &AttrType, raw: &Raw) -> Result<Value> {
    if ty.custom().is_none() {
        return Ok(base_to_go(ty, raw));
    }
    to_go(go, ty, raw).or_else(|failure| Err(Stop::unsupported(failure.into_text()?)))
}

/// An `attr.Value`'s `ToTerraformValue`. An opaque one is not simulated, and has the type that was expected.
pub fn raw_of(go: &mut Go, value: &Value, expected: &RawType) -> Outcome<Raw> {
    if let Some(attr) = value.as_object::<Attr>() {
        return Ok(attr.raw.clone());
    }
    if let Some(opaque) = value.as_opaque() {
        return Ok(Session::of(go)?.not_simulated(expected, opaque));
    }
    let results = go.call_method(value, "ToTerraformValue", &[context()])?;
    let converted = Failure::unless_error(go, &results)?;
    Ok(Terraform::raw_of(go, &converted, expected)?)
}

/// An `attr.Value`'s `Type`.
pub fn type_of(go: &mut Go, value: &Value) -> Result<AttrType> {
    if let Some(attr) = value.as_object::<Attr>() {
        return Ok(attr.ty.clone());
    }
    let ty = go.call_method(value.known()?, "Type", &[context()])?;
    types::from_go(go, &ty)
}

/// Whether a Go type implements `attr.Value`.
pub fn is_value_type(go: &Go, ty: &Type) -> bool {
    go.has_method(ty, "ToTerraformValue") && go.has_method(ty, "IsUnknown")
}

/// What stands for the first part of a value that is not simulated.
pub fn opaque_in(raw: &Raw) -> Option<Opaque> {
    let gap = raw.has_not_simulated().then(|| raw.first_not_simulated())??;
    Some(Opaque::new(gap.missing.as_str(), Absence::Unsupported, Default::default()))
}

/// Fails if any part of a value is not simulated.
pub fn simulated(raw: &Raw) -> Result<&Raw> {
    opaque_in(raw).map_or(Ok(raw), |opaque| Err(Stop::Missing(opaque)))
}

/// A composite value of this type. `names` are a map's keys.
pub fn compose(ty: &RawType, names: Vec<planlens_value::Str>, elements: Vec<Raw>) -> Result<Raw> {
    let raw = match ty {
        RawType::Map(element) => Raw::map(RawType::clone(element), names.into_iter().zip(elements).collect()),
        _ => Raw::sequence(ty.clone(), elements),
    };
    if raw.depth() > planlens_value::MAX_DEPTH {
        return Err(planlens_go::Limit::Depth.into());
    }
    if raw.size() > planlens_value::MAX_VALUES { Err(planlens_go::Limit::Memory.into()) } else { Ok(raw) }
}

/// The names and types of an object type's attributes. Empty for any other type.
pub fn attributes_of(ty: &AttrType) -> &[(planlens_value::Str, AttrType)] {
    if let Base::Object(attributes) = ty.base() { attributes } else { &[] }
}
