use std::cell::OnceCell;
use std::rc::Rc;

use planlens_value::{Key, Str, Type};

use crate::hooks::CustomType;

/// A framework `attr.Type`: finer than Terraform's type, and perhaps with provider code attached.
#[derive(Clone)]
pub struct AttrType(Rc<Inner>);

struct Inner {
    base: Base,
    custom: Option<Rc<dyn CustomType>>,
    terraform: Type,
    has_custom: bool,
    has_checks: bool,
    has_int32: bool,
    /// Finding out runs the provider's code, and most types are made only to be compared.
    has_semantics: OnceCell<bool>,
}

#[derive(Clone)]
pub enum Base {
    Bool,
    Int32,
    Int64,
    Float32,
    Float64,
    Number,
    String,
    Dynamic,
    List(AttrType),
    Set(AttrType),
    Map(AttrType),
    Tuple(Vec<AttrType>),
    /// Sorted by name once it is in an [`AttrType`].
    Object(Vec<(Str, AttrType)>),
}

impl AttrType {
    pub fn new(mut base: Base, custom: Option<Rc<dyn CustomType>>) -> Self {
        if let Base::Object(attributes) = &mut base {
            tiny_sort::stable::sort_by(attributes, |a, b| a.0.cmp(&b.0));
        }
        let of = |ty: &AttrType| ty.terraform().clone();
        let terraform = match &base {
            Base::Bool => Type::Bool,
            Base::Int32 | Base::Int64 | Base::Float32 | Base::Float64 | Base::Number => Type::Number,
            Base::String => Type::String,
            Base::Dynamic => Type::Dynamic,
            Base::List(element) => Type::list(of(element)),
            Base::Set(element) => Type::set(of(element)),
            Base::Map(element) => Type::map(of(element)),
            Base::Tuple(elements) => Type::tuple(elements.iter().map(of).collect()),
            Base::Object(attributes) => Type::object(attributes.iter().map(|(n, ty)| (n.clone(), of(ty))).collect()),
        };
        let has_custom = custom.is_some() || base.any_child(Self::has_custom);
        let is_checked = matches!(base, Base::Int32 | Base::Int64 | Base::Float32 | Base::Float64 | Base::Set(_));
        let has_checks = has_custom || is_checked || base.any_child(Self::has_checks);
        let has_int32 = matches!(base, Base::Int32) || base.any_child(Self::has_int32);
        Self(Rc::new(Inner {
            base,
            custom,
            terraform,
            has_custom,
            has_checks,
            has_int32,
            has_semantics: OnceCell::new(),
        }))
    }

    /// The type that the framework gives to the content of a dynamic value.
    pub fn of(ty: &Type) -> Self {
        Self::from(match ty {
            Type::Dynamic => Base::Dynamic,
            Type::Bool => Base::Bool,
            Type::Number => Base::Number,
            Type::String => Base::String,
            Type::List(element) => Base::List(Self::of(element)),
            Type::Set(element) => Base::Set(Self::of(element)),
            Type::Map(element) => Base::Map(Self::of(element)),
            Type::Tuple(elements) => Base::Tuple(elements.iter().map(Self::of).collect()),
            Type::Object(object) => Base::Object(object.iter().map(|(n, ty)| (n.clone(), Self::of(ty))).collect()),
        })
    }

    pub fn base(&self) -> &Base {
        &self.0.base
    }

    pub fn custom(&self) -> Option<&Rc<dyn CustomType>> {
        self.0.custom.as_ref()
    }

    pub fn terraform(&self) -> &Type {
        &self.0.terraform
    }

    /// Whether both are one type in memory.
    pub fn is(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }

    pub fn is_dynamic(&self) -> bool {
        matches!(self.base(), Base::Dynamic)
    }

    /// Whether this type, or one within it, is custom.
    pub fn has_custom(&self) -> bool {
        self.0.has_custom
    }

    /// Whether the framework could refuse a value that has the right Terraform type.
    pub fn has_checks(&self) -> bool {
        self.0.has_checks
    }

    /// Whether this type, or one within it, is too narrow for some `i64`.
    pub(super) fn has_int32(&self) -> bool {
        self.0.has_int32
    }

    /// Whether this type, or one within it, has semantic equality. Floats have their own.
    pub fn has_semantics(&self) -> bool {
        *self.0.has_semantics.get_or_init(|| {
            matches!(self.base(), Base::Float32 | Base::Float64)
                || self.custom().is_some_and(|custom| custom.has_semantic_equality())
                || self.base().any_child(Self::has_semantics)
        })
    }

    /// The type of the child at a position: any element of a collection, or an attribute in order of name.
    pub fn child_at(&self, position: usize) -> Option<&AttrType> {
        match self.base() {
            Base::List(element) | Base::Set(element) | Base::Map(element) => Some(element),
            Base::Tuple(elements) => elements.get(position),
            Base::Object(attributes) => attributes.get(position).map(|attribute| &attribute.1),
            _ => None,
        }
    }

    pub fn child(&self, key: &Key) -> Option<&AttrType> {
        match (self.base(), key) {
            (Base::List(_) | Base::Tuple(_), Key::Index(index)) => self.child_at(*index),
            (Base::Set(element), Key::Member { .. }) | (Base::Map(element), Key::Entry(_)) => Some(element),
            (Base::Object(_), Key::Attribute(name)) => self.child_at(self.terraform().as_object()?.position(name)?),
            _ => None,
        }
    }
}

impl From<Base> for AttrType {
    fn from(base: Base) -> Self {
        Self::new(base, None)
    }
}

impl Base {
    /// The word in the framework's names for this type, as in `Int64Attribute`, or lowercased, `int64planmodifier`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Bool => "Bool",
            Self::Int32 => "Int32",
            Self::Int64 => "Int64",
            Self::Float32 => "Float32",
            Self::Float64 => "Float64",
            Self::Number => "Number",
            Self::String => "String",
            Self::Dynamic => "Dynamic",
            Self::List(_) => "List",
            Self::Set(_) => "Set",
            Self::Map(_) => "Map",
            Self::Tuple(_) => "Tuple",
            Self::Object(_) => "Object",
        }
    }

    pub fn any_child(&self, test: fn(&AttrType) -> bool) -> bool {
        match self {
            Self::List(element) | Self::Set(element) | Self::Map(element) => test(element),
            Self::Tuple(elements) => elements.iter().any(test),
            Self::Object(attributes) => attributes.iter().any(|attribute| test(&attribute.1)),
            _ => false,
        }
    }
}
