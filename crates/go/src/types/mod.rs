//! Go's types at run time.

mod cycles;
mod display;
mod named;

use std::rc::Rc;

pub use named::Definition;
pub(crate) use named::{Declared, Named};

use crate::{Opaque, Value};

/// The kind of a type's underlying type. Up to `Struct`, the numbers are those of `reflect.Kind`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// The type of [`Value::NIL`], and of several results taken together.
    Invalid,
    Bool,
    Int,
    Int8,
    Int16,
    Int32,
    Int64,
    Uint,
    Uint8,
    Uint16,
    Uint32,
    Uint64,
    Uintptr,
    Float32,
    Float64,
    Array = 17,
    Chan,
    Func,
    Interface,
    Map,
    Pointer,
    Slice,
    String,
    Struct,
    /// A struct whose private state is a Rust [`Object`](crate::Object).
    Object,
    /// A type whose declaration is missing.
    Opaque,
}

impl Kind {
    pub fn is_signed(self) -> bool {
        (Self::Int..=Self::Int64).contains(&self)
    }

    pub fn is_unsigned(self) -> bool {
        (Self::Uint..=Self::Uintptr).contains(&self)
    }

    pub fn is_integer(self) -> bool {
        (Self::Int..=Self::Uintptr).contains(&self)
    }

    pub fn is_float(self) -> bool {
        matches!(self, Self::Float32 | Self::Float64)
    }

    pub fn is_nillable(self) -> bool {
        (Self::Chan..=Self::Slice).contains(&self)
    }

    /// The width of a number.
    pub fn bits(self) -> u32 {
        match self {
            Self::Int8 | Self::Uint8 => 8,
            Self::Int16 | Self::Uint16 => 16,
            Self::Int32 | Self::Uint32 | Self::Float32 => 32,
            _ => 64,
        }
    }
}

/// Cheap to clone. `==` is Go's type identity, and `Display` is `%T`.
#[derive(Clone)]
pub struct Type(Repr);

#[derive(Clone)]
enum Repr {
    Basic(Kind),
    /// The type of an untyped constant, which passes for its default type.
    Untyped(Kind),
    Composite(Rc<Composite>),
    Named(Rc<Named>),
}

#[derive(PartialEq)]
enum Composite {
    Pointer(Type),
    Slice(Type),
    Array(usize, Type),
    Map(Type, Type),
    Chan(Type),
    Func(Signature),
    Struct(Vec<Field>),
    /// Sorted method names, an embedded interface that is missing, and the methods that return a slice or a map.
    Interface(Vec<Rc<str>>, Option<Opaque>, Vec<(Rc<str>, Kind)>),
    Opaque(Opaque),
}

#[derive(PartialEq)]
pub(crate) struct Signature {
    /// A variadic parameter has its slice type.
    pub parameters: Vec<Type>,
    pub results: Vec<Type>,
    pub variadic: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub name: Rc<str>,
    pub ty: Type,
    pub tag: Option<Rc<str>>,
    pub embedded: bool,
}

impl Field {
    pub fn new(name: &str, ty: Type) -> Self {
        Self { name: name.into(), ty, tag: None, embedded: false }
    }

    pub fn embed(ty: Type) -> Self {
        Self { embedded: true, ..Self::new(ty.name().unwrap_or_default(), ty.clone()) }
    }

    pub fn is_exported(&self) -> bool {
        self.name.starts_with(char::is_uppercase)
    }

    /// The value under a key of a conventional tag: `name,omitempty` for `json` in `json:"name,omitempty"`.
    pub fn tag(&self, key: &str) -> Option<&str> {
        lookup_tag(self.tag.as_deref()?, key)
    }
}

pub(crate) fn lookup_tag<'a>(mut tag: &'a str, key: &str) -> Option<&'a str> {
    loop {
        let (name, rest) = tag.trim_start_matches(' ').split_once(":\"")?;
        let end = rest.match_indices('"').map(|(at, _)| at).find(|&at| !rest[..at].ends_with('\\'))?;
        if name == key {
            return Some(&rest[..end]);
        }
        tag = &rest[end + 1..];
    }
}

impl Type {
    pub const BOOL: Self = Self::basic(Kind::Bool);
    pub const INT: Self = Self::basic(Kind::Int);
    pub const INT32: Self = Self::basic(Kind::Int32);
    pub const INT64: Self = Self::basic(Kind::Int64);
    pub const BYTE: Self = Self::basic(Kind::Uint8);
    pub const UINT64: Self = Self::basic(Kind::Uint64);
    pub const FLOAT32: Self = Self::basic(Kind::Float32);
    pub const FLOAT64: Self = Self::basic(Kind::Float64);
    pub const STRING: Self = Self::basic(Kind::String);
    pub const ANY: Self = Self::basic(Kind::Interface);
    /// A function whose signature is not recorded, as with every native function.
    pub const FUNC: Self = Self::basic(Kind::Func);
    pub(crate) const NIL: Self = Self::untyped(Kind::Invalid);

    /// The predeclared type of a boolean, numeric or string kind.
    pub const fn basic(kind: Kind) -> Self {
        Self(Repr::Basic(kind))
    }

    pub(crate) const fn untyped(kind: Kind) -> Self {
        Self(Repr::Untyped(kind))
    }

    pub fn error() -> Self {
        Self::host("", "error", || Definition::new(Self::interface(["Error"])))
    }

    pub fn pointer(target: Self) -> Self {
        Self::composite(Composite::Pointer(target.typed()))
    }

    pub fn slice(element: Self) -> Self {
        Self::composite(Composite::Slice(element.typed()))
    }

    pub fn array(length: usize, element: Self) -> Self {
        Self::composite(Composite::Array(length, element))
    }

    pub fn map(key: Self, element: Self) -> Self {
        Self::composite(Composite::Map(key, element))
    }

    pub fn structure(fields: impl Into<Vec<Field>>) -> Self {
        Self::composite(Composite::Struct(fields.into()))
    }

    /// Interfaces are told apart, and satisfied, by the names of their methods.
    pub fn interface<'a>(methods: impl AsRef<[&'a str]>) -> Self {
        Self::partial_interface(methods.as_ref().iter().map(|&name| name.into()).collect(), None, Vec::new())
    }

    pub(crate) fn partial_interface(
        mut methods: Vec<Rc<str>>,
        missing: Option<Opaque>,
        containers: Vec<(Rc<str>, Kind)>,
    ) -> Self {
        tiny_sort::stable::sort(&mut methods);
        methods.dedup();
        if methods.is_empty() && missing.is_none() {
            return Self::ANY;
        }
        Self::composite(Composite::Interface(methods, missing, containers))
    }

    pub(crate) fn channel(element: Self) -> Self {
        Self::composite(Composite::Chan(element))
    }

    pub(crate) fn function(signature: Signature) -> Self {
        Self::composite(Composite::Func(signature))
    }

    pub fn opaque(opaque: Opaque) -> Self {
        Self::composite(Composite::Opaque(opaque))
    }

    fn composite(composite: Composite) -> Self {
        Self(Repr::Composite(Rc::new(composite)))
    }

    pub fn underlying(&self) -> &Self {
        match &self.0 {
            Repr::Named(named) => named.underlying(),
            _ => self,
        }
    }

    fn shape(&self) -> Option<&Composite> {
        match &self.underlying().0 {
            Repr::Composite(composite) => Some(composite),
            _ => None,
        }
    }

    pub fn kind(&self) -> Kind {
        match &self.0 {
            Repr::Basic(kind) | Repr::Untyped(kind) => *kind,
            Repr::Named(named) => named.underlying().kind(),
            Repr::Composite(composite) => match **composite {
                Composite::Pointer(_) => Kind::Pointer,
                Composite::Slice(_) => Kind::Slice,
                Composite::Array(..) => Kind::Array,
                Composite::Map(..) => Kind::Map,
                Composite::Chan(_) => Kind::Chan,
                Composite::Func(_) => Kind::Func,
                Composite::Struct(_) => Kind::Struct,
                Composite::Interface(..) => Kind::Interface,
                Composite::Opaque(_) => Kind::Opaque,
            },
        }
    }

    /// What a pointer points to, or what a slice, array, map or channel holds.
    pub fn element(&self) -> Option<&Self> {
        match self.shape()? {
            Composite::Pointer(element)
            | Composite::Slice(element)
            | Composite::Array(_, element)
            | Composite::Map(_, element)
            | Composite::Chan(element) => Some(element),
            _ => None,
        }
    }

    /// What a pointer points to.
    pub fn target(&self) -> Option<&Self> {
        if let Composite::Pointer(target) = self.shape()? { Some(target) } else { None }
    }

    pub fn key(&self) -> Option<&Self> {
        if let Composite::Map(key, _) = self.shape()? { Some(key) } else { None }
    }

    pub fn array_length(&self) -> Option<usize> {
        if let Composite::Array(length, _) = self.shape()? { Some(*length) } else { None }
    }

    /// Empty unless this is a struct.
    pub fn fields(&self) -> &[Field] {
        if let Some(Composite::Struct(fields)) = self.shape() { fields } else { &[] }
    }

    pub fn field_index(&self, name: &str) -> Option<usize> {
        self.fields().iter().position(|field| &*field.name == name)
    }

    /// Empty unless this is an interface.
    pub fn interface_methods(&self) -> &[Rc<str>] {
        if let Some(Composite::Interface(methods, ..)) = self.shape() { methods } else { &[] }
    }

    /// The methods of an interface that return a slice or a map.
    pub(crate) fn interface_containers(&self) -> &[(Rc<str>, Kind)] {
        if let Some(Composite::Interface(.., containers)) = self.shape() { containers } else { &[] }
    }

    pub(crate) fn signature(&self) -> Option<&Signature> {
        if let Composite::Func(signature) = self.shape()? { Some(signature) } else { None }
    }

    /// What is missing from this type's declaration: all of it, or an interface that it embeds.
    pub fn as_opaque(&self) -> Option<&Opaque> {
        match self.shape()? {
            Composite::Opaque(opaque) | Composite::Interface(_, Some(opaque), _) => Some(opaque),
            _ => None,
        }
    }

    pub(crate) fn as_named(&self) -> Option<&Rc<Named>> {
        if let Repr::Named(named) = &self.0 { Some(named) } else { None }
    }

    /// Quicker than `==`, and true of most equal types.
    pub(crate) fn is(&self, other: &Self) -> bool {
        match (&self.0, &other.0) {
            (Repr::Basic(a), Repr::Basic(b)) => a == b,
            (Repr::Named(a), Repr::Named(b)) => Rc::ptr_eq(a, b),
            (Repr::Composite(a), Repr::Composite(b)) => Rc::ptr_eq(a, b),
            _ => false,
        }
    }

    pub(crate) fn is_named(&self) -> bool {
        self.as_named().is_some()
    }

    /// The name of a declared type, without its package or type arguments.
    pub fn name(&self) -> Option<&str> {
        Some(&self.as_named()?.name)
    }

    /// The import path of a declared type's package.
    pub fn package(&self) -> Option<&str> {
        Some(&self.as_named()?.package)
    }

    pub(crate) fn is_untyped(&self) -> bool {
        matches!(self.0, Repr::Untyped(_))
    }

    /// The default type of an untyped constant, and any other type as it is.
    pub(crate) fn typed(self) -> Self {
        match self.0 {
            Repr::Untyped(Kind::Invalid) => Self::ANY,
            Repr::Untyped(kind) => Self::basic(kind),
            _ => self,
        }
    }

    pub fn zero(&self) -> Value {
        Value::zero(self, &mut (1 << 20), 0)
    }
}

impl PartialEq for Type {
    fn eq(&self, other: &Self) -> bool {
        match (&self.0, &other.0) {
            (Repr::Basic(a) | Repr::Untyped(a), Repr::Basic(b) | Repr::Untyped(b)) => a == b,
            (Repr::Named(a), Repr::Named(b)) => a.is_same(b),
            (Repr::Composite(a), Repr::Composite(b)) => match (&**a, &**b) {
                (Composite::Opaque(a), Composite::Opaque(b)) => a.name() == b.name(),
                _ => Rc::ptr_eq(a, b) || a == b,
            },
            _ => false,
        }
    }
}
